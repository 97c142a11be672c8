//! A map at one moment: its document and its grids, and what the evaluator derives from them.

mod block;
mod conditions;
mod copies;
mod erased;
mod features;
mod heights;
mod inputs;
mod layers;
mod palette;
mod props;
mod sampled;
mod scatter;
mod sea;
mod sum;
mod surface;
mod waters;

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

pub use block::{in_usual_order, outline};
pub use features::View;
pub use palette::SlotUse;
pub use props::ALIGNED_REACH;
use serde_json::Value;
use spawnite_protocol::{Code, Problem, RemedyAction, json::ValidationError, wording::count};
pub use sum::{sum_of_tile, terms};

use crate::{
    Library, Millimetres,
    document::{Channel, Document, DocumentEdit, Grids},
    evaluator::{Evaluator, Slot},
    features::Fit,
    grid::{Grid, GridSpec, Marks, Tile, TileIndex},
    json::Json,
    surface::Scope,
    waters::Wet,
};

/// A snapshot of a map. It never changes, and a clone shares nearly all of it.
#[derive(Clone)]
pub struct Map {
    pub(crate) document: Arc<Document>,
    /// The grids that the file has, on the block's grid.
    pub(crate) grids: Grids,
    pub(crate) evaluator: Arc<Evaluator>,
    /// The visible layers' heights and the stamps added up, if there is more than the bottom layer.
    pub(crate) sum: Option<Grid>,
    pub(crate) slot_use: SlotUse,
    moved_points: Arc<OnceLock<Marks>>,
    /// For describe's summary of the whole snapshot.
    pub(crate) survey: Arc<Slot>,
    wet: Arc<OnceLock<Wet>>,
    fit: Arc<OnceLock<Arc<Fit>>>,
    sculpting: Arc<OnceLock<Grid>>,
    view: View,
}

impl Map {
    /// A map with no grids yet. `earlier` lends all that it has worked out and that still holds.
    pub(crate) fn read(
        json: Json,
        library: &Arc<Library>,
        earlier: Option<&Self>,
    ) -> Result<Self, ValidationError> {
        let document = Arc::new(Document::read(json, earlier.map(|map| &*map.document))?);
        let evaluator =
            Evaluator::of(&document, library, earlier.map(|map| (&*map.document, &map.evaluator)))?;
        let (grids, slot_use, moved_points, survey, wet, fit, sculpting, view) = Default::default();
        let sum = sum::sum((&document, &evaluator), &grids, None);
        Ok(Self {
            document,
            grids,
            evaluator,
            sum,
            slot_use,
            moved_points,
            survey,
            wet,
            fit,
            sculpting,
            view,
        })
    }

    /// A later state of this map, with another's fields. It costs only what differs.
    pub(crate) fn with(&self, fields_of: &Self, grids: Grids) -> Self {
        let slot_use = self.slot_use.after(&self.grids, &grids);
        self.with_counted(fields_of, grids, slot_use)
    }

    /// The same, for grids whose paint has been counted already.
    pub(crate) fn with_counted(&self, fields_of: &Self, grids: Grids, slot_use: SlotUse) -> Self {
        let document = Arc::clone(&fields_of.document);
        let evaluator = fields_of.evaluator.over(&document, &grids);
        let sum = sum::sum((&document, &evaluator), &grids, Some(self));
        let ((moved_points, survey, wet, fit, sculpting), view) = (Default::default(), self.view);
        Self { document, grids, evaluator, sum, slot_use, moved_points, survey, wet, fit, sculpting, view }
    }

    pub(crate) fn with_grids(&self, grids: Grids) -> Self {
        self.with(self, grids)
    }

    /// The same grids under a changed document.
    pub(crate) fn edited(&self, change: impl FnOnce(&mut DocumentEdit)) -> Result<Self, ValidationError> {
        let mut edit = DocumentEdit::new(&self.document);
        change(&mut edit);
        self.with_json(edit.json)
    }

    pub(crate) fn with_json(&self, json: Json) -> Result<Self, ValidationError> {
        if json.is_shared_with(self.json()) {
            return Ok(self.with_grids(self.grids.clone()));
        }
        Ok(self.with(&Self::read(json, self.library(), Some(self))?, self.grids.clone()))
    }

    /// The same map in a game whose materials or models have changed.
    pub fn with_library(&self, library: &Arc<Library>) -> Result<Self, Problem> {
        let map = self.with(&Self::read(self.json().clone(), library, Some(self))?, self.grids.clone());
        map.check_palette()?;
        Ok(map)
    }

    /// True only if the two cannot differ but in their grids.
    pub(crate) fn shares_fields_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.document, &other.document) && Arc::ptr_eq(&self.evaluator, &other.evaluator)
    }

    /// What the names in a mask can refer to.
    pub(crate) fn scope(&self) -> Scope<'_> {
        Scope {
            document: &self.document,
            catalogue: &self.evaluator.catalogue,
            features: &self.evaluator.features,
        }
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.evaluator.library
    }

    pub fn grid_spec(&self) -> GridSpec {
        self.document.spec
    }

    /// The file's JSON without `revision` and the grids.
    pub fn json(&self) -> &Json {
        self.document.json()
    }

    /// A plain copy of that.
    pub fn fields(&self) -> Value {
        self.json().to_value()
    }

    /// The memory that its edited samples take, on every layer. A tile takes none until it is loaded.
    pub fn sample_bytes(&self) -> usize {
        let slots = self.grids.values().chain(&self.sum).flat_map(|grid| grid.tiles.slots());
        slots.filter_map(|(_, slot)| slot.loaded().map(Arc::as_ptr)).collect::<BTreeSet<_>>().len()
            * size_of::<Tile>()
    }

    /// The map's own sea, or one below the lowest point of the base.
    pub fn sea(&self) -> Millimetres {
        let default = || Millimetres(self.evaluator.base.lowest().0 - self.sea_margin().0);
        self.document.sea.map_or_else(default, Millimetres::from_metres)
    }

    /// How far the default sea lies under the base. Eroded land drains off the map at its lowest point, and a river's bed there must stay dry.
    pub(crate) fn sea_margin(&self) -> Millimetres {
        Millimetres(if self.document.generator == Some(2) { 20_000 } else { 1000 })
    }

    /// A grid, if the file has it and it lies on the map's own grid. `Channel::Height` gives the
    /// offsets of this view's ground, so that whatever reads the ground reads the composite.
    pub(crate) fn grid(&self, channel: Channel) -> Option<&Grid> {
        let grid = if channel == Channel::Height { self.offsets_in_view() } else { self.grids.get(&channel) };
        grid.filter(|_| self.document.block_spec == self.document.spec)
    }

    pub(crate) fn tile(&self, channel: Channel, index: TileIndex) -> &Tile {
        Tile::or_blank(self.grid(channel).and_then(|grid| grid.tiles.get(index)))
    }

    /// Why the ground cannot be edited until someone decides what becomes of the edits.
    pub fn obstacle(&self) -> Option<Problem> {
        self.grid_mismatch().or_else(|| self.base_moved())
    }

    pub fn grid_mismatch(&self) -> Option<Problem> {
        let Document { spec, block_spec, .. } = &*self.document;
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
        let old_base = self.evaluator.old_base.as_ref()?;
        let moved =
            self.moved_points.get_or_init(|| self.evaluator.base.moved_from(old_base, &self.edited_points()));
        (!moved.is_empty()).then_some(moved)
    }
}
