use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::{Place, Stamp, StampMode},
    wording::{count, quoted},
};

use super::{
    Canvas, GroundTool,
    moves::{By, Toward},
    stamp_shapes::StampShape,
};
use crate::{
    Change, Map, Millimetres,
    geometry::{Extent, Position, Turn},
    grid::{TILE, TileIndex},
    place::{Footprint, TileWeights, extent_of},
    units::exact_millimetres,
};

pub struct Stamper {
    name: String,
    shape: StampShape,
    /// The box round the place, which the stamp is fitted to.
    fitted: Extent,
    turn: Turn,
    mode: StampMode,
    /// Millimetres.
    height: f64,
    level: f64,
}

impl Stamper {
    pub fn new(tool: &Stamp, place: &Place, map: &Map) -> Result<Self, Problem> {
        let ((shape, proportion), fitted) = (StampShape::of(tool)?, extent_of(place, &map.document)?);
        let half = (fitted.max - fitted.min) * 0.5;
        let most = 2.0 * f64::from(Millimetres::LIMIT.0);
        Ok(Self {
            name: tool.name().into(),
            shape,
            fitted,
            turn: Turn::by(tool.yaw.unwrap_or(0.0)),
            mode: tool.mode,
            height: tool.height.map_or((half.x.min(half.z) * proportion).min(most), exact_millimetres),
            level: exact_millimetres(tool.level.unwrap_or(0.0)),
        })
    }

    /// Gives each point of a tile what `value` makes of the stamp's height there and the ground's.
    fn fill(&self, map: &Map, index: TileIndex, tile: &mut TileWeights, value: impl Fn(f64, f64) -> f64) {
        let (points, mut shape) = (map.grid_spec().points(), self.shape.clone());
        let (part, half) =
            (index.rect().intersection(points.whole()), (self.fitted.max - self.fitted.min) * 0.5);
        for ((column, row), ground) in part.samples().zip(map.heights(part)) {
            let from_middle = points.position(column, row) - self.fitted.centre();
            let on_stamp =
                Position { x: from_middle.x / half.x.max(1.0), z: from_middle.z / half.z.max(1.0) };
            let height = self.height * shape.height(self.turn.undo(on_stamp));
            tile.0[row % TILE][column % TILE] = value(height, f64::from(ground)) as f32;
        }
    }
}

impl GroundTool for Stamper {
    fn is_once(&self) -> bool {
        true
    }

    fn hangs_on_the_whole_line(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let (found, strength) = (canvas.origin.clone(), footprint.strength());
        let choose = match self.mode {
            StampMode::Max => f64::max,
            StampMode::Min => f64::min,
            StampMode::Set => |stamp, _| stamp,
            StampMode::Add => {
                let rises =
                    |index, tile: &mut _| self.fill(&found, index, tile, |height, _| height * strength);
                canvas.move_heights(footprint, &By(rises));
                return Ok(());
            }
        };
        let levels = |index, tile: &mut _| {
            self.fill(&found, index, tile, |height, ground| choose(self.level + height, ground))
        };
        canvas.move_heights(footprint, &Toward { strength: Some(strength), levels });
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let points = count(change.changed().points, "point");
        format!("stamped {} on {points}, moving them by up to {}", quoted(&self.name), change.furthest_move())
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        let side = match self.mode {
            StampMode::Max => "under the ground there: raise",
            StampMode::Min => "above the ground there: lower",
            StampMode::Add | StampMode::Set => return None,
        };
        (change.furthest_move().0 == 0).then(|| {
            NoticeCode::NoPointMoved
                .notice(format!("no point moved, since all of the stamp lies {side} level"))
        })
    }
}
