use spawnite_protocol::{
    Problem,
    edit::Scale,
    wording::{count, number},
};

use super::{Canvas, GroundTool, moves::By};
use crate::{
    Change, Map, Millimetres,
    grid::{TILE, TileIndex},
    place::{Field, Footprint, TileWeights},
};

pub struct Scaler {
    factor: f64,
    /// None where it is the place's lowest ground, until that is known.
    level: Option<Millimetres>,
    finds_its_level: bool,
}

impl Scaler {
    pub fn new(tool: &Scale, map: &Map) -> Self {
        let level = tool.level.or(map.document.sea).map(Millimetres::from_metres);
        Self { factor: tool.factor, level, finds_its_level: level.is_none() }
    }
}

impl GroundTool for Scaler {
    fn is_once(&self) -> bool {
        true
    }

    fn hangs_on_the_whole_line(&self) -> bool {
        self.finds_its_level
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let (Footprint::Field(field, _), found) = (footprint, canvas.origin.clone()) else { return Ok(()) };
        let level = self.level.get_or_insert_with(|| lowest(&found, field)).0;
        let (share, most) =
            ((self.factor - 1.0) * footprint.strength(), 4.0 * f64::from(Millimetres::LIMIT.0));
        let rises = |index: TileIndex, tile: &mut TileWeights| {
            let part = index.rect().intersection(footprint.bounds());
            for ((column, row), height) in part.samples().zip(found.heights(part)) {
                tile.0[row % TILE][column % TILE] =
                    (f64::from(height - level) * share).clamp(-most, most) as f32;
            }
        };
        canvas.move_heights(footprint, &By(rises));
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let (points, level) = (count(change.changed().points, "point"), self.level.unwrap_or_default());
        let furthest = change.furthest_move();
        format!("scaled {points} by {} about {level}, moving them by up to {furthest}", number(self.factor))
    }
}

fn lowest(map: &Map, field: &Field) -> Millimetres {
    let of_tile = |index: TileIndex| {
        let (weights, part) = (field.weights(index)?, index.rect().intersection(field.bounds()));
        let heights = part.samples().zip(map.heights(part));
        heights.filter(|((column, row), _)| weights.0[row % TILE][column % TILE] > 0.0).map(|it| it.1).min()
    };
    Millimetres(field.bounds().tiles().filter_map(of_tile).min().unwrap_or(0))
}
