//! The lowest of more samples than can be read.

use rayon::prelude::*;

use super::{GridSize, Rect};

/// How many of the lattice's hollows are searched.
const CANDIDATES: usize = 48;
/// A search reads this many samples each way from its best so far, and then looks that many times closer.
const SPREAD: usize = 4;

/// Reads a lattice of `lines` each way, and then ever closer round its deepest hollows and some hinted samples.
/// `read` gives the values where some columns and rows cross.
pub fn lowest_found(
    size: GridSize,
    lines: usize,
    hints: &[(usize, usize)],
    read: impl Fn(&[usize], &[usize]) -> Vec<i32> + Sync,
) -> i32 {
    let stride = size.longer().div_ceil(lines);
    let [columns, rows] = [size.columns, size.rows]
        .map(|count| Vec::from_iter((0..count - 1).step_by(stride).chain([count - 1])));
    let values: Vec<i32> = rows.par_chunks(16).flat_map_iter(|rows| read(&columns, rows)).collect();
    let lattice = GridSize { columns: columns.len(), rows: rows.len() };
    let value = |(column, row): (usize, usize)| values[row * lattice.columns + column];
    let is_a_hollow = |&(column, row): &(usize, usize)| {
        let around = Rect::new(column..column + 1, row..row + 1).grown(1, lattice);
        around.samples().all(|other| value(other) >= value((column, row)))
    };
    let mut hollows = Vec::from_iter(lattice.whole().samples().filter(is_a_hollow));
    hollows.sort_by_key(|&it| value(it));
    let starts = hollows.iter().take(CANDIDATES).map(|&(column, row)| (columns[column], rows[row]));
    let search = |mut best: (usize, usize)| {
        let (mut step, mut lowest) = (stride, i32::MAX);
        while step > 1 || lowest == i32::MAX {
            step = step.div_ceil(SPREAD);
            let [columns, rows] = [(best.0, size.columns), (best.1, size.rows)].map(|(middle, count)| {
                let line =
                    |index: usize| (middle + index * step).saturating_sub(SPREAD * step).min(count - 1);
                Vec::from_iter((0..=2 * SPREAD).map(line))
            });
            let found = read(&columns, &rows).into_iter().zip(0_usize..).min().unwrap_or_default();
            (lowest, best) = (found.0, (columns[found.1 % columns.len()], rows[found.1 / columns.len()]));
        }
        lowest
    };
    Vec::from_iter(starts.chain(hints.iter().copied())).into_par_iter().map(search).min().unwrap_or(0)
}
