//! The light that the land as a whole takes from a spot: the shadows of far mountains, and the sky that a valley hides.

use super::vector::Vector;
use crate::{
    geometry::{Extent, mix},
    pictures::ground::Sheet,
};
use spawnite_protocol::Spot;

const MOST_SPANS: f64 = 256.0;
/// Half the sides of the squares, in samples, whose mean height tells a hollow.
const REACHES: [usize; 3] = [2, 7, 24];

pub struct LandShade {
    origin: Spot,
    /// Metres between samples.
    step: f64,
    columns: usize,
    /// The height under which other ground hides the sun.
    ceilings: Vec<f64>,
    /// From 0 in the open to 1 in a chasm.
    occlusion: Vec<f64>,
}

impl LandShade {
    /// `sheet` holds the whole map, and the sun is toward a corner such as `[-1, 1]`, the south-west.
    pub fn new(sheet: &Sheet, map: Extent, [east, south]: [f32; 2], sun_rise: f64) -> Self {
        let (origin, end) = (map.min.spot(), map.max.spot());
        let step = ((end.x - origin.x).max(end.z - origin.z) / MOST_SPANS).max(sheet.step);
        let [columns, rows] =
            [end.x - origin.x, end.z - origin.z].map(|it| ((it / step).ceil() as usize).max(1) + 1);
        let spot = |at: usize| {
            Spot::new(origin.x + (at % columns) as f64 * step, origin.z + (at / columns) as f64 * step)
        };
        let heights: Vec<f64> = (0..columns * rows).map(|at| sheet.at(spot(at)).height.into()).collect();

        let (mut ceilings, drop) = (heights.clone(), step * 2.0_f64.sqrt() * sun_rise);
        for row in (0..rows).map(|row| if south < 0.0 { row } else { rows - 1 - row }) {
            for column in 0..columns {
                let sunward =
                    [column.wrapping_add_signed(east as isize), row.wrapping_add_signed(south as isize)];
                if sunward[0] < columns && sunward[1] < rows {
                    let at = sunward[1] * columns + sunward[0];
                    ceilings[row * columns + column] = ceilings[at].max(heights[at]) - drop;
                }
            }
        }

        let mut sunk = vec![0.0; heights.len()];
        for reach in REACHES {
            let around = averaged(&averaged(&heights, columns, reach), rows, reach);
            for ((sunk, around), height) in sunk.iter_mut().zip(around).zip(&heights) {
                *sunk += (around - height) / (reach as f64 * step);
            }
        }
        let occlusion = sunk.into_iter().map(|it| it.max(0.0) / (it.max(0.0) + 0.35)).collect();
        Self { origin, step, columns, ceilings, occlusion }
    }

    /// How far a point is in shadow, and how occluded, each from 0 to 1.
    pub fn at(&self, point: Vector) -> [f32; 2] {
        let place = |metres: f64, samples: usize| {
            let at = (metres / self.step).clamp(0.0, (samples - 1) as f64);
            let first = (at as usize).min(samples - 2);
            (first, at - first as f64)
        };
        let (column, x) = place(point.x - self.origin.x, self.columns);
        let (row, z) = place(point.z - self.origin.z, self.ceilings.len() / self.columns);
        let read = |values: &[f64]| {
            let line = |row: usize| {
                mix(values[row * self.columns + column], values[row * self.columns + column + 1], x)
            };
            mix(line(row), line(row + 1), z)
        };
        // Half a sample is spared, since the ground between samples is finer than they are.
        let shadow = ((read(&self.ceilings) - point.y) / self.step - 0.5).clamp(0.0, 1.0);
        [shadow as f32, read(&self.occlusion) as f32]
    }
}

/// The running mean along each line, transposed. Its window narrows at the ends, so an even slope stays as it is.
fn averaged(values: &[f64], length: usize, reach: usize) -> Vec<f64> {
    let (lines, mut means) = (values.len() / length, vec![0.0; values.len()]);
    for (index, line) in values.chunks(length).enumerate() {
        let mut sums = vec![0.0; length + 1];
        (0..length).for_each(|at| sums[at + 1] = sums[at] + line[at]);
        for at in 0..length {
            let half = reach.min(at).min(length - 1 - at);
            means[at * lines + index] = (sums[at + half + 1] - sums[at - half]) / (2 * half + 1) as f64;
        }
    }
    means
}
