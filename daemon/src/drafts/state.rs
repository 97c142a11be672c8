//! A draft's stack of layers and its undo list, which name their records by number. It is stored as JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use spawnite_protocol::Revision;

use crate::{game::Branch, history::now_in_milliseconds};

/// The number of no layer: a draft whose top is this has nothing unsaved.
pub const BARE: u32 = 0;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub name: String,
    pub actor: String,
    pub branch: Branch,
    /// Milliseconds since 1970.
    pub updated: i64,
    /// Counts the changes to it.
    #[serde(default)]
    pub changes: u64,
    pub last_saved: Revision,
    pub(super) top: u32,
    pub(super) layers: BTreeMap<u32, Layer>,
    pub(super) undo: Vec<Step>,
    pub(super) redo: Vec<Step>,
    pub(super) numbered: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Layer {
    pub beneath: u32,
    /// A later commit that writes its samples conflicts with it.
    pub since: Revision,
    /// For a saved step reversed: the record of where the map no longer held that step's values.
    pub outdated: Option<u32>,
    /// How many steps were joined to make it, or 0 if it is as its step made it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub joined: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub summary: String,
    pub record: u32,
    /// Once it is saved, reversing it conflicts with any later commit on its samples.
    pub since: Revision,
    pub way_back: WayBack,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum WayBack {
    /// Make this layer the top.
    Top(u32),
    /// The map has taken it in, so its values must be laid on.
    Saved,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl State {
    pub fn new(name: &str, actor: &str, branch: &Branch, revision: Revision) -> Self {
        Self {
            name: name.into(),
            actor: actor.into(),
            branch: branch.clone(),
            updated: now_in_milliseconds(),
            changes: 0,
            last_saved: revision,
            top: BARE,
            layers: BTreeMap::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            numbered: BARE,
        }
    }

    /// For a map whose revisions have been numbered anew.
    pub fn renumber(&mut self, new: impl Fn(Revision) -> Revision) {
        let layers = self.layers.values_mut().map(|layer| &mut layer.since);
        let steps = self.undo.iter_mut().chain(&mut self.redo).map(|step| &mut step.since);
        layers.chain(steps).chain([&mut self.last_saved]).for_each(|revision| *revision = new(*revision));
    }

    /// Whether every stack leads down to the map.
    pub(super) fn is_whole(&self) -> bool {
        let is_layer = |number| number == BARE || self.layers.contains_key(&number);
        self.layers.iter().all(|(number, layer)| layer.beneath < *number && is_layer(layer.beneath))
            && self.tops().all(is_layer)
    }

    /// A layer and all beneath it, from the top down.
    pub(super) fn stack(&self, top: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(top), |number| Some(self.layers.get(number)?.beneath))
            .take_while(|&number| number != BARE)
    }

    pub(super) fn unsaved_steps(&self) -> usize {
        self.stack(self.top).map(|number| self.layers[&number].joined.max(1)).sum()
    }

    /// The top, and each layer that undo or redo could make the top.
    pub(super) fn tops(&self) -> impl Iterator<Item = u32> {
        let way_back = |step: &Step| if let WayBack::Top(top) = step.way_back { Some(top) } else { None };
        self.steps().filter_map(way_back).chain([self.top])
    }

    /// The records of the layers, which conflicts are judged by.
    pub(super) fn layer_records(&self) -> impl Iterator<Item = u32> {
        self.layers.iter().flat_map(|(number, layer)| [*number].into_iter().chain(layer.outdated))
    }

    pub(super) fn records(&self) -> BTreeSet<u32> {
        self.layer_records().chain(self.steps().map(|step| step.record)).collect()
    }

    /// Lets go of the layers that nothing leads to any more.
    pub(super) fn drop_unreachable_layers(&mut self) {
        let mut reached = BTreeSet::new();
        for top in self.tops() {
            self.stack(top).find(|&number| !reached.insert(number));
        }
        self.layers.retain(|number, _| reached.contains(number));
    }

    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.undo.iter().chain(&self.redo)
    }
}
