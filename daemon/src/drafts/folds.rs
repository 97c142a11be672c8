//! A draft's layers joined into as few records as they allow. Only these are in memory, so a draft costs
//! what it covers, however many steps it took.

use std::{collections::BTreeMap, sync::Arc};

use spawnite_terrain::Record;

/// For the folds of layers other than the top, which make undo and redo immediate.
const SPARE_BYTES: usize = 24 << 20;

/// A layer and all beneath it, lowest first.
#[derive(Clone, Default)]
pub struct Fold {
    pub records: Arc<[Arc<Record>]>,
    /// What it does not share with the fold beneath.
    bytes: usize,
}

impl Fold {
    /// With one more layer on top.
    pub fn under(&self, layer: Record) -> Self {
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
pub struct Folds(BTreeMap<u32, Fold>);

impl Folds {
    pub fn get(&self, layer: u32) -> Option<&Fold> {
        self.0.get(&layer)
    }

    /// Lets go of the furthest from it, if there is no room for them all.
    pub fn put(&mut self, layer: u32, fold: Fold) {
        self.0.insert(layer, fold);
        let mut bytes: usize = self.0.values().map(|fold| fold.bytes).sum();
        while bytes > SPARE_BYTES
            && let Some(&furthest) =
                self.0.keys().filter(|&&it| it != layer).max_by_key(|it| it.abs_diff(layer))
        {
            bytes -= self.0.remove(&furthest).map_or(0, |fold| fold.bytes);
        }
    }

    pub fn retain(&mut self, is_wanted: impl Fn(u32) -> bool) {
        self.0.retain(|&layer, _| is_wanted(layer));
    }
}
