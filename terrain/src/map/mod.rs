//! A map at one moment.

mod block;
mod channel;
mod grids;
mod heights;
mod key_order;
mod layers;
mod palette;
mod plan;
mod props;
mod sum;

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

pub use block::{BASE_KEYS, HEADER_KEYS, outline, remove_grid};
pub use channel::{Channel, HOLE};
pub use grids::Grids;
pub use heights::slope_squared_at;
pub use key_order::{ORDERED_TABLES, is_ordered, is_reordered, same_at};
pub use layers::{Alpha, Layer, LayerId, check_room_for, deduplicate_layer_names, free_name};
use palette::SlotUse;
pub use plan::{Plan, SCHEMA};
pub use props::check_form;
use serde_json::Value;
use spawnite_protocol::{
    Code, Problem, RemedyAction,
    json::ValidationError,
    wording::{count, quoted},
};
pub use sum::{sum_of_tile, terms};

use crate::{
    Library, Millimetres,
    grid::{Grid, GridSpec, Marks, Tile, TileIndex},
    reads::Survey,
    waters::Wet,
};

/// A snapshot of a map. It never changes, and a clone shares nearly all of it.
#[derive(Clone)]
pub struct Map {
    pub(crate) plan: Arc<Plan>,
    /// The grids that the file has, on the block's grid.
    pub(crate) grids: Grids,
    /// The visible layers' heights added up, if there is more than the bottom one.
    pub(crate) sum: Option<Grid>,
    pub(crate) slot_use: SlotUse,
    moved_points: Arc<OnceLock<Marks>>,
    pub(crate) survey: Arc<OnceLock<Survey>>,
    pub(crate) wet: Arc<OnceLock<Wet>>,
}

impl Map {
    pub(crate) fn new(plan: Arc<Plan>, grids: Grids) -> Self {
        let slot_use = SlotUse::default().after(&Grids::new(), &grids);
        let sum = sum::sum(&plan, &grids, None);
        Self::of_parts(plan, grids, sum, slot_use)
    }

    /// A later state of this map. It costs only what differs.
    pub(crate) fn with(&self, plan: Arc<Plan>, grids: Grids) -> Self {
        let slot_use = self.slot_use.after(&self.grids, &grids);
        let sum = sum::sum(&plan, &grids, Some(self));
        Self::of_parts(plan, grids, sum, slot_use)
    }

    fn of_parts(plan: Arc<Plan>, grids: Grids, sum: Option<Grid>, slot_use: SlotUse) -> Self {
        let (moved_points, survey, wet) = Default::default();
        Self { plan, grids, sum, slot_use, moved_points, survey, wet }
    }

    /// The same grids under other fields.
    pub(crate) fn with_json(&self, json: Value) -> Result<Self, ValidationError> {
        let plan = Plan::read(json, Arc::clone(&self.plan.library), Some(&self.plan))?;
        Ok(self.with(Arc::new(plan), self.grids.clone()))
    }

    /// The same map in a game whose materials or models have changed.
    pub fn with_library(&self, library: &Arc<Library>) -> Result<Self, Problem> {
        let plan = Plan::read(self.fields().clone(), Arc::clone(library), Some(&self.plan))?;
        let map = self.with(Arc::new(plan), self.grids.clone());
        map.check_palette()?;
        Ok(map)
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.plan.library
    }

    pub fn grid_spec(&self) -> GridSpec {
        self.plan.spec
    }

    /// The file's JSON without `revision` and the grids.
    pub fn fields(&self) -> &Value {
        &self.plan.json
    }

    /// The memory that its edited samples take, on every layer.
    pub fn sample_bytes(&self) -> usize {
        let tiles = self.grids.values().chain(&self.sum).flat_map(|grid| grid.tiles.iter());
        tiles.map(|(_, tile)| Arc::as_ptr(tile)).collect::<BTreeSet<_>>().len() * size_of::<Tile>()
    }

    /// The map's own sea, or one a metre below the lowest point of the base.
    pub fn sea(&self) -> Millimetres {
        self.plan
            .fields
            .sea
            .map_or_else(|| Millimetres(self.plan.base.lowest().0 - 1000), Millimetres::from_metres)
    }

    /// A grid, if the file has it and it lies on the map's own grid. `Channel::Height` gives the
    /// sum of the layers' heights, so that whatever reads the ground reads the composite.
    pub(crate) fn grid(&self, channel: Channel) -> Option<&Grid> {
        let grid = if channel == Channel::Height { self.offsets() } else { self.grids.get(&channel) };
        grid.filter(|_| self.plan.block_spec == self.plan.spec)
    }

    pub(crate) fn tile(&self, channel: Channel, index: TileIndex) -> &Tile {
        Tile::or_blank(self.grid(channel).and_then(|grid| grid.tiles.get(index)))
    }

    /// Why the ground cannot be edited until someone decides what becomes of the edits.
    pub fn obstacle(&self) -> Option<Problem> {
        self.grid_mismatch().or_else(|| self.base_moved())
    }

    pub fn grid_mismatch(&self) -> Option<Problem> {
        let Plan { spec, block_spec, .. } = &*self.plan;
        (spec != block_spec).then(|| {
            let cause = format!("the edits were made on a {block_spec}, and this is now a {spec}");
            let advice = "use the resample tool to lay them on the new grid, or put size and cell back";
            Problem::new(Code::GridMismatch, cause).remedy(RemedyAction::Resample, advice)
        })
    }

    pub(crate) fn base_moved(&self) -> Option<Problem> {
        let moved = self.moved_points()?;
        let cause = format!(
            "the base moved under {} near {}",
            count(moved.count(), "edited point"),
            self.grid_spec().points().extent_of(moved.bounds()).centre().spot(),
        );
        let advice = "use the keep-heights tool to give them back their heights, or move-with-ground to let them \
            ride on the new ground";
        Some(Problem::new(Code::BaseMoved, cause).remedy(RemedyAction::SettleBase, advice))
    }

    /// The edited points whose base is not what it was at the last write, if there are any.
    pub(crate) fn moved_points(&self) -> Option<&Marks> {
        let old_base = self.plan.old_base.as_ref()?;
        let moved =
            self.moved_points.get_or_init(|| self.plan.base.moved_from(old_base, &self.edited_points()));
        (!moved.is_empty()).then_some(moved)
    }
}

/// Refuses a name that could not be shown in a list or typed in a command.
pub fn check_name(of: &str, name: &str) -> Result<(), Problem> {
    const LONGEST: usize = 100;
    if name.trim().is_empty() || name.chars().count() > LONGEST || name.contains(char::is_control) {
        return Err(Problem::invalid(format!(
            "{} cannot name {of}: give 1 to {LONGEST} characters on one line",
            quoted(name)
        )));
    }
    Ok(())
}

/// A name without its number.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(stem, _)| stem)
}
