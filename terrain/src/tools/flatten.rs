use fearless_simd::prelude::*;
use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::{Direction, Flatten, Place, Sculpt},
    wording::count,
};

use super::{Canvas, GroundTool};
use crate::{
    Change, Map, Millimetres,
    kernel::{Lanes, Movement},
    place::{Field, Footprint},
};

pub struct Flattener {
    /// None until an area's mean is known.
    level: Option<Millimetres>,
    direction: Direction,
    /// How far above the level clay is built, or below it.
    thickness: Millimetres,
}

impl Flattener {
    pub fn new(tool: &Flatten, place: &Place, map: &Map) -> Self {
        let at_start = || {
            let start = place.stroke()?.first()?;
            Some(Millimetres(map.height_at(start.spot.into()).round_ties_even() as i32))
        };
        Self {
            level: tool.level.map(Millimetres::from_metres).or_else(at_start),
            direction: tool.direction,
            thickness: Millimetres(0),
        }
    }

    /// Sculpt's clay is a flatten in one direction, to a plane a little off the ground.
    pub fn clay(tool: &Sculpt, place: &Place, map: &Map) -> Self {
        let metres = tool.height.unwrap_or(place.brush.radius / 10.0) * if tool.lower { -1.0 } else { 1.0 };
        let direction = if metres < 0.0 { Direction::Lower } else { Direction::Raise };
        Self {
            thickness: Millimetres::from_metres(metres),
            ..Self::new(&Flatten { level: None, direction }, place, map)
        }
    }

    fn plane(&self) -> Millimetres {
        Millimetres(self.level.unwrap_or_default().0 + self.thickness.0)
    }
}

impl GroundTool for Flattener {
    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        if let (None, Footprint::Field(field, _)) = (self.level, footprint) {
            self.level = Some(mean_height(&canvas.map, field));
        }
        let (least, most) = match self.direction {
            Direction::Both => (i32::MIN, i32::MAX),
            Direction::Raise => (0, i32::MAX),
            Direction::Lower => (i32::MIN, 0),
        };
        let level = self.plane().0;
        canvas.move_heights(footprint, &Toward { level, strength: footprint.strength() as f32, least, most });
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let verb = match self.thickness.0.signum() {
            1 => "built up",
            -1 => "cut down",
            _ => "flattened",
        };
        format!("{verb} {} toward {}", count(change.changed().points, "point"), self.plane())
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        let side = match self.direction {
            Direction::Both => "at",
            Direction::Raise => "at or above",
            Direction::Lower => "at or below",
        };
        (change.furthest_move().0 == 0).then(|| {
            NoticeCode::NoPointMoved
                .notice(format!("no point moved: the ground there is already {side} {}", self.plane()))
        })
    }
}

/// Each point counts by its weight.
fn mean_height(map: &Map, field: &Field) -> Millimetres {
    let (mut sum, mut total) = (0.0, 0.0);
    for index in field.bounds().tiles() {
        let Some(weights) = field.weights(index) else { continue };
        for (&weight, height) in weights.0.as_flattened().iter().zip(map.heights(index.rect())) {
            sum += f64::from(weight) * f64::from(height);
            total += f64::from(weight);
        }
    }
    Millimetres((sum / total).round_ties_even() as i32)
}

struct Toward {
    level: i32,
    strength: f32,
    /// The bounds of a move, which give it its direction.
    least: i32,
    most: i32,
}

impl Movement for Toward {
    const READS_BENEATH: bool = true;

    #[inline(always)]
    fn offsets<S: Simd>(&self, lanes: Lanes<S>) -> S::i32s {
        let gap = (S::i32s::splat(lanes.simd, self.level) - lanes.beneath - lanes.offset)
            .max(self.least)
            .min(self.most);
        let share = lanes.weight * self.strength;
        // The whole way is taken in integers, since f32 cannot hold every gap.
        share.simd_ge(1.0).select(lanes.offset + gap, lanes.moved_by(share * gap.to_float::<S::f32s>()))
    }
}
