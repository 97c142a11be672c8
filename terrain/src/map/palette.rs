//! The palette: the names that paint indexes. It is never renumbered, so old rows stay as they are.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use spawnite_protocol::{Code, Problem, RemedyAction, json::ValidationError, limits, wording::list};

use super::Map;
use crate::{
    document::{Grids, TerrainBlock},
    grid::{Grid, Tile},
    json::Json,
    materials::MaterialId,
};

/// How many samples name each slot, carried from snapshot to snapshot by counting the tiles that differ.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SlotUse(Vec<isize>);

impl SlotUse {
    pub fn after(&self, before: &Grids, after: &Grids) -> Self {
        let mut counts = self.clone();
        if before.is_shared_with(after) {
            return counts;
        }
        let gone = before.keys().filter(|channel| !after.contains_key(channel));
        for channel in after.keys().chain(gone).filter(|channel| channel.is_indexed()) {
            match (before.get(channel), after.get(channel)) {
                (Some(old), Some(new)) if old.size() == new.size() => {
                    for index in old.tiles.unshared(&new.tiles) {
                        counts.add(old.tile(index), -1);
                        counts.add(new.tile(index), 1);
                    }
                }
                (old, new) => {
                    let mut add_all =
                        |grid: &Grid, sign| grid.tiles.iter().for_each(|(_, tile)| counts.add(tile, sign));
                    old.into_iter().for_each(|grid| add_all(grid, -1));
                    new.into_iter().for_each(|grid| add_all(grid, 1));
                }
            }
        }
        counts
    }

    fn add(&mut self, tile: &Tile, sign: isize) {
        for run in tile.0.as_flattened().chunk_by(|one, other| one == other) {
            if let Ok(slot) = usize::try_from(run[0]) {
                self.0.resize(self.0.len().max(slot + 1), 0);
                self.0[slot] += sign * run.len() as isize;
            }
        }
    }

    pub fn is_used(&self, slot: usize) -> bool {
        self.0.get(slot).is_some_and(|&count| count > 0)
    }
}

impl Map {
    /// The materials that the paint or the fields name.
    pub(crate) fn materials_in_use(&self) -> BTreeSet<MaterialId> {
        let painted =
            self.evaluator.palette.iter().enumerate().filter(|(slot, _)| self.slot_use.is_used(*slot));
        painted
            .filter_map(|(_, material)| *material)
            .chain(self.evaluator.surface.rules.materials())
            .chain(self.evaluator.features.materials.iter().copied())
            .collect()
    }

    pub(crate) fn too_many_materials(&self) -> Option<Problem> {
        let used = self.materials_in_use();
        (used.len() > limits::MATERIALS_IN_USE).then(|| {
            let names: Vec<&str> = used.iter().map(|&id| &*self.evaluator.catalogue.get(id).name).collect();
            Problem::limit(format!(
                "a map uses {} materials at most, and this makes {} ({})",
                limits::MATERIALS_IN_USE,
                used.len(),
                list(&names, "and")
            ))
            .remedy(RemedyAction::RemoveMaterial, "remove one, and replace it with another")
        })
    }

    /// Refuses paint in a material that does not exist.
    pub(crate) fn check_palette(&self) -> Result<(), ValidationError> {
        let names = self.document.terrain.palette.iter().enumerate();
        names.filter(|(slot, _)| self.slot_use.is_used(*slot)).try_for_each(|(slot, name)| {
            self.evaluator.catalogue.id(name).map(drop).map_err(|problem| {
                let detail = format!(
                    "cells are painted with the {problem}. Define it again, in the map or for the whole game"
                );
                ValidationError::at(
                    &["terrain", "palette", &slot.to_string()],
                    Problem::new(Code::UnknownMaterial, detail),
                )
            })
        })
    }

    pub(crate) fn with_palette(&self, names: &[String]) -> Result<Self, ValidationError> {
        if names == self.document.terrain.palette {
            return Ok(self.clone());
        }
        let palette = if names.is_empty() { Json::Null } else { Json::of(&names) };
        self.edited(|edit| edit.set_json(TerrainBlock::palette(), palette))
    }

    pub(crate) fn without_trailing_slots(&self) -> Result<Self, ValidationError> {
        let names = &self.document.terrain.palette;
        self.with_palette(
            &names[..(0..names.len()).rfind(|&slot| self.slot_use.is_used(slot)).map_or(0, |last| last + 1)],
        )
    }
}
