use rayon::prelude::*;

use crate::progress::{Steps, checkpoint};

/// One level of an 8-bit image, in 16-bit levels.
const STEP: f32 = 257.0;
/// Wide at first, to cross a broad terrace, and then finer, to round off the corners that holding leaves.
const REACHES: [usize; 8] = [16, 8, 8, 4, 4, 2, 1, 1];

/// Finds smooth ground that would round to an 8-bit image. No sample moves by over half a step, so peaks and cliffs stay.
pub fn smooth_terraces(levels: &mut [u16], width: usize) {
    let height = levels.len() / width;
    let mut smooth: Vec<f32> = levels.iter().map(|&level| level.into()).collect();
    let steps = Steps::filling(0.5, REACHES.len());
    for reach in REACHES {
        steps.advance();
        smooth = blurred_and_turned(&blurred_and_turned(&smooth, width, reach), height, reach);
        smooth.par_iter_mut().zip(&*levels).for_each(|(smooth, &level)| {
            *smooth = smooth.clamp(f32::from(level) - STEP / 2.0, f32::from(level) + STEP / 2.0);
        });
    }
    levels.iter_mut().zip(smooth).for_each(|(level, smooth)| *level = smooth.round() as u16);
}

/// Each row's running mean, as a column. The window shrinks evenly at the ends, so a slope stays one there.
fn blurred_and_turned(samples: &[f32], width: usize, reach: usize) -> Vec<f32> {
    let blur = |row: &[f32]| {
        checkpoint();
        let mut sums = vec![0.0; width + 1];
        row.iter().enumerate().for_each(|(at, &sample)| sums[at + 1] = sums[at] + f64::from(sample));
        let mean = |at: usize| {
            let reach = reach.min(at).min(width - 1 - at);
            ((sums[at + reach + 1] - sums[at - reach]) / (2 * reach + 1) as f64) as f32
        };
        (0..width).map(mean).collect()
    };
    let rows: Vec<Vec<f32>> = samples.par_chunks(width).map(blur).collect();
    (0..width).into_par_iter().flat_map_iter(|column| rows.iter().map(move |row| row[column])).collect()
}
