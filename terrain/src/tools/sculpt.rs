use fearless_simd::prelude::*;
use spawnite_protocol::{
    Problem,
    edit::{Place, Sculpt},
    wording::count,
};

use super::{Canvas, GroundTool};
use crate::{
    Change,
    kernel::{Lanes, Movement},
    place::Footprint,
    units::exact_millimetres,
};

pub struct Sculptor {
    /// Millimetres added at full weight and strength.
    rise: f64,
    once: bool,
}

impl Sculptor {
    pub fn new(tool: &Sculpt, place: &Place) -> Self {
        let rise = exact_millimetres(tool.height.unwrap_or(place.brush.radius / 10.0));
        Self { rise: if tool.lower { -rise } else { rise }, once: tool.height.is_some() }
    }
}

impl GroundTool for Sculptor {
    fn is_once(&self) -> bool {
        self.once
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        // Dabs add up, so a whole one just past the last would leave a lump.
        let share = if let Footprint::Dab(dab) = footprint { dab.share } else { 1.0 };
        canvas.move_heights(footprint, &Rise((self.rise * (footprint.strength() * share)) as f32));
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let verb = if self.rise < 0.0 { "lowered" } else { "raised" };
        format!("{verb} {} by up to {}", count(change.changed().points, "point"), change.furthest_move())
    }
}

struct Rise(f32);

impl Movement for Rise {
    #[inline(always)]
    fn offsets<S: Simd>(&self, lanes: Lanes<S>) -> S::i32s {
        lanes.moved_by(lanes.weight * self.0)
    }
}
