use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::{Place, Stamp, StampMode},
    wording::{count, quoted},
};

use super::{
    Canvas, GroundTool,
    moves::{By, Toward},
};
use crate::{
    Change, Map, Millimetres,
    features::{Imprint, StampParameters},
    geometry::Position,
    grid::{TILE, TileIndex},
    place::{Field, Footprint, TileWeights, extent_of},
};

pub struct Stamper {
    name: String,
    imprint: Imprint,
}

impl Stamper {
    pub fn new(tool: &Stamp, place: &Place, map: &Map) -> Result<Self, Problem> {
        let Stamp { seed, yaw, mode, height, level, .. } = *tool;
        let (landform, image) = (tool.landform(), tool.image.as_ref());
        let given = StampParameters { landform, image, seed, yaw, mode, height, level };
        Ok(Self { name: landform.into(), imprint: Imprint::new(&given, extent_of(place, &map.document)?)? })
    }

    /// Gives each point of a tile what `value` makes of its position and the ground's height there.
    fn fill(
        &self,
        map: &Map,
        (index, tile): (TileIndex, &mut TileWeights),
        value: impl Fn(&mut Imprint, Position, f64) -> f64,
    ) {
        let (points, mut imprint) = (map.grid_spec().points(), self.imprint.clone());
        let part = index.rect().intersection(points.whole());
        for ((column, row), ground) in part.samples().zip(map.heights(part)) {
            tile.0[row % TILE][column % TILE] =
                value(&mut imprint, points.position(column, row), ground.into()) as f32;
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
        if self.imprint.mode == StampMode::Add {
            let rises =
                |index, tile: &mut _| self.fill(&found, (index, tile), |it, at, _| it.rise_at(at) * strength);
            canvas.move_heights(footprint, &By(rises));
        } else {
            let levels = |index, tile: &mut _| self.fill(&found, (index, tile), Imprint::height_over);
            canvas.move_heights(footprint, &Toward { strength: Some(strength), levels });
        }
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let points = count(change.changed().points, "point");
        format!("stamped {} on {points}, moving them by up to {}", quoted(&self.name), change.furthest_move())
    }

    fn figures(&self, change: &Change, field: &Field) -> Option<String> {
        top_and_floor(change.after(), field)
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        let side = match self.imprint.mode {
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

/// The highest and the lowest ground that a stamp covers.
pub fn top_and_floor(map: &Map, field: &Field) -> Option<String> {
    let (points, mut extremes) = (field.lattice, None);
    for index in field.bounds().tiles() {
        let Some(weights) = field.weights(index) else { continue };
        let part = index.rect().intersection(points.whole());
        let covered =
            part.samples().zip(map.heights(part)).filter(|((x, z), _)| weights.0[z % TILE][x % TILE] > 0.0);
        for point in covered.map(|(sample, height)| (height, sample)) {
            let [top, floor] = extremes.unwrap_or([point; 2]);
            extremes = Some([top.max(point), floor.min(point)]);
        }
    }
    let [top, floor] = extremes?.map(|(height, (column, row))| {
        format!("{} at {}", Millimetres(height), points.position(column, row).spot())
    });
    Some(format!("its top is {top}, and its floor {floor}"))
}
