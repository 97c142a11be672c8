use spawnite_protocol::{Notice, NoticeCode, Problem, edit::Terrace, wording::count};

use super::{Canvas, GroundTool, moves::Toward};
use crate::{
    Change, Millimetres,
    grid::{TILE, TileIndex},
    place::{Footprint, TileWeights},
};

pub struct Terracer {
    step: Millimetres,
    sharpness: f64,
}

impl Terracer {
    pub fn new(tool: &Terrace) -> Self {
        let step = Millimetres::from_metres(tool.step.unwrap_or(2.0)).max(Millimetres(1));
        Self { step, sharpness: tool.sharpness.unwrap_or(0.7) }
    }

    /// Treads lie at whole steps from 0, and each riser is centred between two.
    fn terraced(&self, height: i32) -> f32 {
        let (step, over) = (f64::from(self.step.0), height.rem_euclid(self.step.0));
        let past_the_middle = (f64::from(over) / step - 0.5) / (1.0 - self.sharpness).max(1e-9);
        let climbed = if self.sharpness < 1.0 { past_the_middle + 0.5 } else { past_the_middle.signum() };
        (f64::from(height - over) + step * climbed.clamp(0.0, 1.0)).round_ties_even() as f32
    }
}

impl GroundTool for Terracer {
    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        // The steps are those of the ground that the edit found. Else each dab would sharpen the last one's.
        let found = canvas.origin.clone();
        let levels = |index: TileIndex, tile: &mut TileWeights| {
            let part = index.rect().intersection(footprint.bounds());
            for ((column, row), height) in part.samples().zip(found.heights(part)) {
                tile.0[row % TILE][column % TILE] = self.terraced(height);
            }
        };
        canvas.move_heights(footprint, &Toward { strength: Some(footprint.strength()), levels });
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        format!("terraced {} in steps of {}", count(change.changed().points, "point"), self.step)
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        (change.furthest_move().0 == 0).then(|| {
            NoticeCode::NoPointMoved.notice("no point moved: the ground there is already on the steps")
        })
    }
}
