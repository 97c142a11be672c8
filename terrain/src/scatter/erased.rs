//! Instances that were taken out, each named by its spot.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem, Spot,
    json::{Object, ValidationError},
    limits,
    map_file::{Family, MapFields},
};

use super::{Plant, sow::is_seeded};
use crate::{Map, geometry::Position, grid::TileIndex, units::json_number};

/// A spot in whole millimetres.
pub type SpotKey = (i64, i64);

pub fn key_of(position: Position) -> SpotKey {
    (position.x.round() as i64, position.z.round() as i64)
}

/// Each family's erased spots, for looking up.
pub struct Erased([HashSet<SpotKey>; 4]);

impl Erased {
    pub fn read(fields: &MapFields) -> Self {
        Self(
            Family::ALL.map(|family| spots(fields, family).iter().map(|&spot| key_of(spot.into())).collect()),
        )
    }

    pub fn holds(&self, family: Family, plant: &Plant) -> bool {
        let spots = &self.0[family as usize];
        !spots.is_empty() && spots.contains(&plant.key())
    }

    /// The spots that one has and the other lacks.
    pub fn difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Position> + 'a {
        let spots = self.0.iter().zip(&other.0).flat_map(|(ours, theirs)| ours.symmetric_difference(theirs));
        spots.map(|&(x, z)| Position { x: x as f64, z: z as f64 })
    }
}

fn spots(fields: &MapFields, family: Family) -> &[Spot] {
    fields.terrain.as_ref().and_then(|block| block.erased.get(family.name())).map_or(&[], Vec::as_slice)
}

impl Map {
    pub(crate) fn erased_spots(&self, family: Family) -> &[Spot] {
        spots(&self.plan.fields, family)
    }

    /// The erased spots that still name an instance. One that is only flooded, thinned out or too steep
    /// for now keeps its spot, or it would stand again when that passes.
    pub(crate) fn live_spots(&self, family: Family) -> Vec<Spot> {
        self.erased_spots(family).iter().copied().filter(|&spot| self.is_live(family, spot)).collect()
    }

    pub(crate) fn is_live(&self, family: Family, spot: Spot) -> bool {
        is_seeded(self, family, Position::from(spot).rounded())
    }

    /// The erased spots at which an instance would stand now.
    fn working_spots(&self, family: Family) -> Vec<Spot> {
        let (cells, mut tiles) = (self.grid_spec().cells(), HashMap::new());
        let is_live = |spot: &Spot| {
            let position = Position::from(*spot).rounded();
            let (column, row) = cells.nearest(position);
            let plants =
                tiles.entry(TileIndex::holding(column, row)).or_insert_with_key(|&index| self.sown(index));
            plants[family as usize].binary_search_by_key(&key_of(position), Plant::key).is_ok()
        };
        self.erased_spots(family).iter().copied().filter(is_live).collect()
    }

    /// How many instances the erased spots take out. A spot may be listed twice.
    pub(crate) fn erased_count(&self, family: Family) -> usize {
        self.working_spots(family).into_iter().map(|spot| key_of(spot.into())).collect::<HashSet<_>>().len()
    }

    /// Drops the spots that name nothing. A family in which none names anything keeps them all: they
    /// may be another engine's, or the seed may be put back.
    pub(crate) fn without_stale_spots(mut self) -> Result<Self, ValidationError> {
        for family in Family::ALL {
            let live = self.live_spots(family);
            if !live.is_empty() && live.len() < self.erased_spots(family).len() {
                self = self.with_erased(family, &live)?;
            }
        }
        Ok(self)
    }

    pub(crate) fn with_erased(&self, family: Family, spots: &[Spot]) -> Result<Self, ValidationError> {
        if spots.len() > limits::INSTANCES.max(self.erased_spots(family).len()) {
            let detail = format!(
                "{} spots are over the limit of {}: clear so wide a place with multiplier 0",
                spots.len(),
                limits::INSTANCES
            );
            return Err(ValidationError::at(&["terrain", "erased", family.name()], Problem::limit(detail)));
        }
        self.with_block(|block| {
            let mut erased: Object =
                block.get("erased").and_then(Value::as_object).cloned().unwrap_or_default();
            if spots.is_empty() {
                erased.shift_remove(family.name());
            } else {
                // A family has one place among the others, so that an undo puts it back where it was.
                let is_later =
                    |name: &String| Family::named(name).is_ok_and(|it| it as usize >= family as usize);
                let held = erased.keys().position(|name| name == family.name());
                erased.shift_insert(
                    held.or_else(|| erased.keys().position(is_later)).unwrap_or(erased.len()),
                    family.name().into(),
                    spots.iter().map(|spot| json!([json_number(spot.x), json_number(spot.z)])).collect(),
                );
            }
            if erased.is_empty() {
                block.shift_remove("erased")
            } else {
                block.insert("erased".into(), erased.into())
            };
        })
    }
}
