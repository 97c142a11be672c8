use spawnite_protocol::{Code, Problem};

/// Programs mark a void with the lowest number that they have, even where the format has no way to say so.
const DEEPEST_MARK: f32 = -32_767.0;
const HIGHEST_MARK: f32 = 1e30;

pub fn is_void(value: f32) -> bool {
    !(value > DEEPEST_MARK && value < HIGHEST_MARK)
}

/// Gives each sample with no data the mean of its known neighbours, from the rim of each void inward, and counts them.
pub fn fill_voids(metres: &mut [f32], width: usize) -> Result<usize, Problem> {
    let mut is_waiting: Vec<bool> = metres.iter().map(|&it| is_void(it)).collect();
    let (count, height) = (is_waiting.iter().filter(|&&it| it).count(), metres.len() / width);
    if count == metres.len() {
        return Err(Problem::new(
            Code::UnreadableImage,
            "no sample of the file has data: give another part of the survey",
        ));
    }
    if count == 0 {
        return Ok(0);
    }
    metres
        .iter_mut()
        .zip(&is_waiting)
        .filter(|(_, is_void)| **is_void)
        .for_each(|(void, _)| *void = f32::NAN);
    let around = |at: usize| {
        let span = |index: usize, side: usize| index.saturating_sub(1)..side.min(index + 2);
        span(at / width, height)
            .flat_map(move |row| span(at % width, width).map(move |column| row * width + column))
    };
    let mut rim: Vec<usize> =
        (0..metres.len()).filter(|&at| is_waiting[at] && around(at).any(|near| !is_waiting[near])).collect();
    rim.iter().for_each(|&at| is_waiting[at] = false);
    while !rim.is_empty() {
        let mean = |&at: &usize| {
            let known = around(at).map(|near| f64::from(metres[near])).filter(|it| !it.is_nan());
            let (sum, count) = known.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
            (sum / count) as f32
        };
        let means: Vec<f32> = rim.iter().map(mean).collect();
        rim.iter().zip(means).for_each(|(&at, mean)| metres[at] = mean);
        rim =
            rim.into_iter().flat_map(around).filter(|&near| std::mem::take(&mut is_waiting[near])).collect();
    }
    Ok(count)
}
