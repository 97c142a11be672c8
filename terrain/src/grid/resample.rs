//! Moves samples to another grid.

use super::{Grid, Lattice};
use crate::{
    geometry::{Extent, Position},
    progress::Steps,
};

/// The millimetres, east and south alike, that the edits move by where the points of one grid would fall midway
/// between the other's, and so blur. Going back to the old grid moves them back.
pub fn shift(old: Lattice, new: Lattice) -> f64 {
    let (fine, coarse) = (old.step.min(new.step), old.step.max(new.step));
    let rest = |length: f64| (length / fine - (length / fine).round()).abs();
    if rest(coarse) > 1e-6 || rest(new.map_extent.max.x - old.map_extent.max.x) < 0.25 {
        return 0.0;
    }
    let has_odd_cells = (2.0 * new.map_extent.max.x / fine).round() % 2.0 == 1.0;
    if has_odd_cells { fine / 2.0 } else { -fine / 2.0 }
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
        let (mut resampled, shift) = (Self::new(new.side), shift(old, new));
        let shift = Position { x: shift, z: shift };
        let steps = Steps::filling(0.5, self.tiles.iter().count());
        for (index, _) in self.tiles.iter() {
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
