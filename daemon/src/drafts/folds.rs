//! A draft's layers joined into as few records as they allow. Only these are in memory, so a draft costs
//! what it covers, however many steps it took.

use std::{collections::BTreeMap, sync::Arc};

use spawnite_protocol::Revision;
use spawnite_terrain::{Map, Patch};

/// Differs between any two states of a map whose ground may.
pub type Edition = (Revision, u64);

/// For the folds of layers other than the top, which make undo and redo immediate.
const SPARE_BYTES: usize = 24 << 20;

/// A layer and all beneath it, lowest first.
#[derive(Clone, Default)]
pub struct Fold {
    pub records: Arc<[Arc<Patch>]>,
    /// What it does not share with the fold beneath.
    bytes: usize,
}

impl Fold {
    /// With one more layer on top.
    pub fn under(&self, layer: Patch) -> Self {
        let sample_bytes = layer.sample_bytes();
        let (beneath, top) =
            match self.records.split_last().and_then(|(last, rest)| Some((rest, last.then(&layer)?))) {
                Some(joined) => joined,
                None => (&self.records[..], layer),
            };
        let bytes = sample_bytes + top.field_bytes();
        Self { records: beneath.iter().cloned().chain([Arc::new(top)]).collect(), bytes }
    }
}

/// The folds that are at hand, by their top layer's number.
#[derive(Clone, Default)]
pub struct Folds {
    folds: BTreeMap<u32, Fold>,
    /// Some of them laid over the map at `edition`.
    previews: BTreeMap<u32, Map>,
    edition: Edition,
}

impl Folds {
    pub fn get(&self, layer: u32) -> Option<&Fold> {
        self.folds.get(&layer)
    }

    /// Lets go of the furthest from it, if there is no room for them all.
    pub fn put(&mut self, layer: u32, fold: Fold) {
        self.folds.insert(layer, fold);
        let mut bytes: usize = self.folds.values().map(|fold| fold.bytes).sum();
        while bytes > SPARE_BYTES
            && let Some(&furthest) =
                self.folds.keys().filter(|&&it| it != layer).max_by_key(|it| it.abs_diff(layer))
        {
            bytes -= self.folds.remove(&furthest).map_or(0, |fold| fold.bytes);
        }
    }

    pub fn retain(&mut self, is_wanted: impl Fn(u32) -> bool) {
        self.folds.retain(|&layer, _| is_wanted(layer));
        self.previews.retain(|layer, _| self.folds.contains_key(layer));
    }

    pub fn preview(&self, layer: u32, edition: Edition) -> Option<Map> {
        self.previews.get(&layer).filter(|_| edition == self.edition).cloned()
    }

    pub fn remember_preview(&mut self, layer: u32, edition: Edition, preview: &Map) {
        if std::mem::replace(&mut self.edition, edition) != edition {
            self.previews.clear();
        }
        self.previews.extend(self.folds.contains_key(&layer).then(|| (layer, preview.clone())));
    }
}
