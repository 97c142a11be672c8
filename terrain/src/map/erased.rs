//! Instances that were taken out, each named by its spot.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    sync::{Arc, PoisonError},
};

use spawnite_protocol::{Problem, Spot, json::ValidationError, limits, map_file::Family};

use super::Map;
use crate::{
    document::{SpotKey, key_of, position_of},
    geometry::Position,
    grid::TileIndex,
    scatter::{Kind, Plant, is_seeded},
};

impl Map {
    pub(crate) fn erased_spots(&self, family: Family) -> &[Spot] {
        &self.document.erased(family).list
    }

    /// The erased spots that still name an instance. One that is only flooded, thinned out or too steep
    /// for now keeps its spot, or it would stand again when that passes.
    pub(crate) fn live_spots(&self, family: Family) -> Vec<Spot> {
        let stale = self.stale_spots(family);
        self.erased_spots(family)
            .iter()
            .copied()
            .filter(|&spot| !stale.contains(&key_of(spot.into())))
            .collect()
    }

    pub(crate) fn is_live(&self, family: Family, position: Position) -> bool {
        self.is_seeded(|kind| kind.family == family, position)
    }

    /// Whether a spot names an instance of some kinds.
    pub(crate) fn is_seeded(&self, is_meant: impl Fn(&Kind) -> bool, position: Position) -> bool {
        is_seeded(&self.evaluator.scatter.planting, self.grid_spec().extent(), is_meant, position.rounded())
    }

    /// The others. Every write asks, so it looks only at the spots that came or went since the last.
    fn stale_spots(&self, family: Family) -> Arc<BTreeSet<SpotKey>> {
        let kept = || self.evaluator.scatter.stale_spots.lock().unwrap_or_else(PoisonError::into_inner);
        let (spots, (known, mut stale)) = (self.document.erased(family), kept()[family as usize].clone());
        for key in known.difference(spots) {
            if spots.holds(key) && !self.is_live(family, position_of(key)) {
                Arc::make_mut(&mut stale).insert(key);
            } else if stale.contains(&key) {
                Arc::make_mut(&mut stale).remove(&key);
            }
        }
        kept()[family as usize] = (Arc::clone(spots), Arc::clone(&stale));
        stale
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
            if !self.stale_spots(family).is_empty()
                && let live = self.live_spots(family)
                && !live.is_empty()
            {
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
        self.edited(|edit| edit.set_erased(family, spots))
    }
}
