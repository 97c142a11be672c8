//! Collects runs of samples into a grid that may have fewer of them.

/// A sample with less than this share of data under it is a void.
const LEAST_COVER: f32 = 1e-3;

/// A source sample's share in three outputs in a row.
#[derive(Clone, Copy, Default)]
struct Shares {
    first: usize,
    weights: [f32; 3],
}

/// Corners lie on corners. Each output is the mean of the ground about it, in a box that shrinks evenly at the
/// edges, so an even slope stays exactly that.
pub struct Reducer {
    size: [usize; 2],
    /// For columns and for rows. None where the sizes are equal.
    shares: Option<[Vec<Shares>; 2]>,
    /// Both are empty until the first run, so that a file that fails at once costs no memory.
    values: Vec<f32>,
    cover: Vec<f32>,
    line: Vec<[f64; 2]>,
}

impl Reducer {
    /// `to` is no larger than `from`.
    pub fn new(from: [usize; 2], to: [usize; 2]) -> Self {
        let shares = (from != to).then(|| [0, 1].map(|axis| shares(from[axis], to[axis])));
        Self { size: to, shares, values: Vec::new(), cover: Vec::new(), line: Vec::new() }
    }

    pub fn add(&mut self, column: usize, row: usize, run: &[f32]) {
        let [width, height] = self.size;
        let Some([across, down]) = &self.shares else {
            self.values.resize(width * height, f32::NAN);
            let pairs = self.values[row * width + column..].iter_mut().zip(run);
            return pairs.for_each(|(held, &value)| *held = if value.is_nan() { *held } else { value });
        };
        self.values.resize(width * height, 0.0);
        self.cover.resize(width * height, 0.0);
        let across = &across[column..column + run.len()];
        let Some((first, last)) = across.first().zip(across.last()) else { return };
        self.line.clear();
        self.line.resize(last.first + 3 - first.first, [0.0; 2]);
        for (shares, &value) in across.iter().zip(run).filter(|(_, value)| !value.is_nan()) {
            for ([sum, cover], weight) in
                self.line[shares.first - first.first..].iter_mut().zip(shares.weights)
            {
                *sum += f64::from(weight) * f64::from(value);
                *cover += f64::from(weight);
            }
        }
        for (target, weight) in (down[row].first..height).zip(down[row].weights).filter(|it| it.1 > 0.0) {
            let span = target * width + first.first..(target + 1) * width;
            let outputs = self.values[span.clone()].iter_mut().zip(&mut self.cover[span]);
            for ((value, cover), [line_sum, line_cover]) in outputs.zip(&self.line).filter(|it| it.1[1] > 0.0)
            {
                // A running mean, which keeps level ground exactly level.
                let added = line_cover * f64::from(weight);
                let total = f64::from(*cover) + added;
                *value += ((line_sum / line_cover - f64::from(*value)) * added / total) as f32;
                *cover = total as f32;
            }
        }
    }

    /// NaN where there was no data. Empty if there was no run.
    pub fn finish(mut self) -> Vec<f32> {
        let voids = self.values.iter_mut().zip(self.cover).filter(|(_, cover)| *cover < LEAST_COVER);
        voids.for_each(|(void, _)| *void = f32::NAN);
        self.values
    }
}

fn shares(from: usize, to: usize) -> Vec<Shares> {
    let (last, step) = ((from - 1) as f64, (from - 1) as f64 / (to - 1).max(1) as f64);
    // The area under a sample's triangle of influence, from its left end to an offset from the sample.
    let area = |offset: f64| match offset.clamp(-1.0, 1.0) {
        left @ ..0.0 => (1.0 + left).powi(2) / 2.0,
        right => 1.0 - (1.0 - right).powi(2) / 2.0,
    };
    let weight = |sample: usize, output: usize| match output as f64 * step - sample as f64 {
        _ if output >= to => 0.0,
        _ if from == to => f64::from(sample == output),
        _ if output == 0 => f64::from(sample == 0),
        _ if output == to - 1 => f64::from(sample as f64 == last),
        centre => (area(centre + step / 2.0) - area(centre - step / 2.0)) / step,
    };
    let of = |sample: usize| {
        let first = (((sample as f64 - 1.0) / step.max(1.0) + 0.5).max(0.0) as usize).min(to - 1);
        Shares { first, weights: [0, 1, 2].map(|next| weight(sample, first + next) as f32) }
    };
    (0..from).map(of).collect()
}
