//! Moves samples to another grid.

use std::ops::Range;

use super::{Grid, Lattice, Rect};
use crate::{
    geometry::{Extent, Position, ease},
    progress::{Steps, checkpoint},
};

/// The millimetres that the edits move by where the points of one grid would fall midway between the other's,
/// and so blur. Going back to the old grid moves them back.
pub fn shift(old: Lattice, new: Lattice) -> Position {
    let (fine, coarse) = (old.step.min(new.step), old.step.max(new.step));
    let rest = |length: f64| (length / fine - (length / fine).round()).abs();
    let along = |axis: fn(Position) -> f64| {
        if rest(coarse) > 1e-6 || rest(axis(new.map_extent.max - old.map_extent.max)) < 0.25 {
            return 0.0;
        }
        let lies_between = (2.0 * axis(new.map_extent.max) / fine).round().rem_euclid(2.0) == 1.0;
        if lies_between { fine / 2.0 } else { -fine / 2.0 }
    };
    Position { x: along(|it| it.x), z: along(|it| it.z) }
}

impl Grid {
    /// Points blend. A sample of a cell belongs to that cell, and is taken from the nearest.
    pub fn resampled(&self, old: Lattice, new: Lattice, blends: bool) -> Self {
        let sample = |position: Position| {
            if !blends {
                let (column, row) = old.nearest(position);
                return self.get(column, row);
            }
            let around = old.around(position).into_iter().filter(|(_, share)| *share > 1e-9);
            let edited =
                around.filter_map(|((column, row), share)| Some(f64::from(self.get(column, row)?) * share));
            edited.reduce(|sum, part| sum + part).map(|offset| offset.round_ties_even() as i32)
        };
        let (mut resampled, shift) = (Self::new(new.size), shift(old, new));
        let steps = Steps::filling(0.5, self.tiles.indices().count());
        for index in self.tiles.indices() {
            steps.advance();
            let Extent { min, max } = old.extent_of(index.rect()).grown(old.step);
            let on_old_map =
                Extent { min: old.map_extent.clamp(min) + shift, max: old.map_extent.clamp(max) + shift };
            for (column, row) in new.within(on_old_map).samples() {
                resampled.set(column, row, sample(new.position(column, row) - shift));
            }
        }
        resampled
    }
}

/// New ground takes at least this many points to ease back to the base, and this many times its own height.
const SHORTEST_EASE: f64 = 16.0;
const RUN_PER_RISE: f64 = 4.0;

impl Grid {
    /// Carries the offsets along the edges of `old` out over the points beyond it, fading to nothing.
    pub fn ease_out(&mut self, old: Rect, step: f64) {
        let whole = self.size().whole();
        for (edge, beyond) in [
            (old.left, (0..old.left).rev().collect()),
            (old.right - 1, Vec::from_iter(old.right..whole.right)),
        ] {
            self.ease_side(old.rows(), edge, &beyond, step, |row, column| (column, row));
        }
        // These take in the new columns, and so fill the corners.
        for (edge, beyond) in [
            (old.top, (0..old.top).rev().collect()),
            (old.bottom - 1, Vec::from_iter(old.bottom..whole.bottom)),
        ] {
            self.ease_side(whole.columns(), edge, &beyond, step, |column, row| (column, row));
        }
    }

    /// `point` gives the column and the row of a place along the edge, on one of the lines beside it.
    fn ease_side(
        &mut self,
        along: Range<usize>,
        edge: usize,
        beyond: &[usize],
        step: f64,
        point: impl Fn(usize, usize) -> (usize, usize),
    ) {
        let offset = |(column, row)| f64::from(self.get(column, row).unwrap_or(0));
        let offsets: Vec<f64> = along.clone().map(|place| offset(point(place, edge))).collect();
        let length = |offset: f64| (RUN_PER_RISE * offset.abs() / step).max(SHORTEST_EASE);
        let longest = offsets.iter().map(|&offset| length(offset)).fold(0.0, f64::max);
        for (&line, away) in beyond.iter().zip(1_usize..).take(longest as usize) {
            checkpoint();
            // Blurred more the further it goes, so that small bumps do not run on as furrows.
            let blurred = blurred(&blurred(&offsets, away / 3), away / 2);
            for (place, offset) in along.clone().zip(blurred) {
                let eased = (offset * ease(1.0 - away as f64 / length(offset))).round_ties_even() as i32;
                let (column, row) = point(place, line);
                self.set(column, row, Some(eased).filter(|&eased| eased != 0));
            }
        }
    }
}

/// The mean of the values within a reach of each.
fn blurred(values: &[f64], reach: usize) -> Vec<f64> {
    // Whole millimetres, so that the sums are exact and a change at one spot has no effect far from it.
    let mut sums = vec![0.0];
    values.iter().for_each(|value| sums.push(sums[sums.len() - 1] + value));
    let mean = |place: usize| {
        let (from, to) = (place.saturating_sub(reach), values.len().min(place + reach + 1));
        ((sums[to] - sums[from]) / (to - from) as f64).round_ties_even()
    };
    (0..values.len()).map(mean).collect()
}
