//! A draft's nodes joined into as few patches as they allow. Only these are in memory, so a draft costs
//! what it covers, however many steps it took.

use std::{collections::BTreeMap, sync::Arc};

use spawnite_protocol::Revision;
use spawnite_terrain::{Map, Patch};

/// Differs between any two states of a map whose ground may.
pub type MapVersion = (Revision, u64);

/// The cache for nodes other than the top, which makes undo and redo immediate.
const SPARE_BYTES: usize = 24 << 20;

/// A node and all beneath it, lowest first.
#[derive(Clone, Default)]
pub struct Squashed {
    pub patches: Arc<[Arc<Patch>]>,
    /// What it does not share with its parent.
    bytes: usize,
}

impl Squashed {
    /// With one more node on top.
    pub fn under(&self, patch: Patch) -> Self {
        let sample_bytes = patch.sample_bytes();
        let (lower, top) =
            match self.patches.split_last().and_then(|(last, rest)| Some((rest, last.then(&patch)?))) {
                Some(joined) => joined,
                None => (&self.patches[..], patch),
            };
        let bytes = sample_bytes + top.field_bytes();
        Self { patches: lower.iter().cloned().chain([Arc::new(top)]).collect(), bytes }
    }
}

/// Squashed stacks, by their top node's number.
#[derive(Clone, Default)]
pub struct SquashCache {
    squashed: BTreeMap<u32, Squashed>,
    /// Some of them applied to the map at `version`.
    previews: BTreeMap<u32, Map>,
    version: MapVersion,
}

impl SquashCache {
    pub fn get(&self, node: u32) -> Option<&Squashed> {
        self.squashed.get(&node)
    }

    /// Evicts the furthest from it, if there is no room for them all.
    pub fn put(&mut self, node: u32, entry: Squashed) {
        self.squashed.insert(node, entry);
        let mut bytes: usize = self.squashed.values().map(|entry| entry.bytes).sum();
        while bytes > SPARE_BYTES
            && let Some(&furthest) =
                self.squashed.keys().filter(|&&it| it != node).max_by_key(|it| it.abs_diff(node))
        {
            bytes -= self.squashed.remove(&furthest).map_or(0, |entry| entry.bytes);
        }
    }

    pub fn retain(&mut self, is_wanted: impl Fn(u32) -> bool) {
        self.squashed.retain(|&node, _| is_wanted(node));
        self.previews.retain(|node, _| self.squashed.contains_key(node));
    }

    pub fn preview(&self, node: u32, version: MapVersion) -> Option<Map> {
        self.previews.get(&node).filter(|_| version == self.version).cloned()
    }

    pub fn remember_preview(&mut self, node: u32, version: MapVersion, preview: &Map) {
        if std::mem::replace(&mut self.version, version) != version {
            self.previews.clear();
        }
        self.previews.extend(self.squashed.contains_key(&node).then(|| (node, preview.clone())));
    }
}
