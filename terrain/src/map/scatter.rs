//! The instances that stand on a map.

use std::sync::Arc;

use spawnite_protocol::{
    map_file::Family,
    surface::{Instance, ScatterKind},
};

use super::Map;
use crate::{
    Millimetres,
    document::Channel,
    evaluator::Scatter,
    grid::{Tile, TileIndex},
    scatter::{Kind, Plant, Plants, SowingGround, sow},
};

impl Map {
    /// What the placement puts on a tile of cells, erased or not.
    pub(crate) fn sown(&self, index: TileIndex) -> Arc<Plants> {
        if let Some(shown) = self.as_shown() {
            return shown.sown(index);
        }
        let (Scatter { planting, memo, .. }, cells) = (&*self.evaluator.scatter, self.grid_spec().cells());
        let multipliers = |kind: &Kind| {
            let painted = |channel| Some(&**self.grid(channel)?.tiles.get(index)?);
            [painted(Channel::Scatter(kind.family)), kind.channel.and_then(painted)]
        };
        let ground = || SowingGround {
            surroundings: self.surroundings(&planting.needs, cells, index),
            ruled: (self.evaluator.surface.rules.zones.len() > 1).then(|| self.ruled(index)),
            holes: self.tile(Channel::Holes, index),
            surfacing: Tile::or_blank(self.surfacing().and_then(|grid| grid.tiles.get(index))),
            multipliers: planting.kinds.iter().map(multipliers).collect(),
            steep_above: self.evaluator.surface.rules.steep_above,
        };
        memo.get(&self.inputs(&memo.dependencies), index, || sow(planting, cells, index, ground))
    }

    /// What stands on a tile of cells.
    pub(crate) fn standing(&self, index: TileIndex, families: &[Family]) -> Vec<Plant> {
        let sown = self.sown(index);
        let of_family = |&family: &Family| {
            let erased = self.document.erased(family);
            sown[family as usize].iter().filter(move |plant| !erased.holds(plant.key()))
        };
        families.iter().flat_map(of_family).copied().collect()
    }

    pub(crate) fn scatter_kinds(&self) -> Vec<ScatterKind> {
        let listed = |kind: &Kind| ScatterKind {
            name: kind.name.clone(),
            family: kind.family,
            model: kind.model.clone(),
            draw_distance: kind.draw_distance,
            collision: Some(kind.collision),
        };
        self.evaluator.scatter.planting.kinds.iter().map(listed).collect()
    }

    pub(crate) fn instance(&self, plant: &Plant) -> Instance {
        let kind = &self.evaluator.scatter.planting.kinds[usize::from(plant.kind)];
        Instance {
            family: kind.family,
            kind: kind.name.clone(),
            spot: plant.position.spot(),
            y: Millimetres(plant.height).metres(),
            yaw: f64::from(plant.yaw),
            pitch: (plant.pitch != 0).then_some(plant.pitch.into()),
            roll: (plant.roll != 0).then_some(plant.roll.into()),
            scale: f64::from(plant.scale) / 1000.0,
        }
    }
}
