mod compaction;
mod conflicts;
mod steps;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub use conflicts::CommitBeneath;
use spawnite_protocol::{Problem, Revision};
use spawnite_terrain::{Map, Patch, WriteSet};
pub use steps::DraftBase;

use super::{
    squashed::{MapVersion, SquashCache, Squashed},
    state::{ROOT, State, UndoAction},
    store::{DraftStore, Packed, Update, damaged},
};
use crate::{
    history::{answers::Receipt, from_json, now_in_milliseconds, to_json},
    undo::{Overlaps, union},
};

/// Unsaved work on one map: a stack of patches, and an undo list that moves its top.
///
/// Undo and redo only move the top, so undoing a sample's first write uncovers whatever is committed
/// there. Once a step has been saved, undoing it pushes its old values as a new node.
///
/// The nodes' and the steps' patches stay in the store until one is needed.
#[derive(Clone)]
pub struct Draft {
    pub id: i64,
    pub state: State,
    /// As [`DraftStore::list`] gave it when this was last stored or loaded.
    pub writes: i64,
    /// By node: the commits that have written over it.
    conflicts: BTreeMap<u32, Overlaps>,
    /// Where its own actor has undone or redone commits beneath it, which is no conflict.
    own_reversals: Option<WriteSet>,
    /// It always has the top's.
    squashed: SquashCache,
    /// Of the nodes' patches.
    write_sets: BTreeMap<u32, Arc<WriteSet>>,
    /// Of the patches that wrote entries.
    outlines: BTreeMap<u32, Arc<Patch>>,
    unstored: BTreeMap<u32, Arc<Packed>>,
}

impl Draft {
    pub fn new(id: i64, state: State) -> Self {
        let (conflicts, squashed, write_sets, outlines, unstored) = Default::default();
        Self {
            id,
            state,
            writes: 0,
            conflicts,
            own_reversals: None,
            squashed,
            write_sets,
            outlines,
            unstored,
        }
    }

    /// Also gives the answer to its latest request that had an id.
    pub fn load(store: &DraftStore, id: i64, writes: i64) -> Result<(Self, Option<Receipt>), Problem> {
        let (state, receipt) = store.state(id)?;
        let state = from_json(&state).ok().filter(State::is_whole).ok_or_else(damaged)?;
        let mut draft = Self { writes, ..Self::new(id, state) };
        let of_nodes: BTreeSet<u32> = draft.state.node_patches().collect();
        for number in draft.state.patches() {
            let write_set = store.write_set(id, number)?;
            if write_set.has_entries() {
                draft.outlines.extend(store.patch(id, number)?.outline().map(|it| (number, Arc::new(it))));
            }
            draft
                .write_sets
                .extend(of_nodes.contains(&number).then(|| (number, Arc::new(write_set.compacted()))));
        }
        draft.squash_top(store)?;
        Ok((draft, receipt))
    }

    /// Stores it as one of a map's drafts, and removes others in the same step.
    pub fn store(
        &mut self,
        store: &DraftStore,
        map: &str,
        removed: &[i64],
        receipt: Option<&Receipt>,
    ) -> Result<(), Problem> {
        let update = Update {
            id: self.id,
            branch: &self.state.branch,
            state: to_json(&self.state),
            new_patches: self.unstored.iter().map(|(number, packed)| (*number, &**packed)).collect(),
            kept_patches: self.state.patches(),
        };
        self.writes = store.write(map, Some(update), removed, receipt)?;
        self.unstored.clear();
        Ok(())
    }

    /// Differs after any change to it, and from that of any other draft.
    pub fn version(&self) -> String {
        format!("{:x}-{}", self.id, self.state.changes)
    }

    pub fn is_saved(&self) -> bool {
        self.state.top == ROOT
    }

    /// Its unsaved work, to be applied in this order.
    pub fn patches(&self) -> impl Iterator<Item = &Patch> + Clone {
        self.squashed
            .get(self.state.top)
            .into_iter()
            .flat_map(|squashed| squashed.patches.iter().map(Arc::as_ref))
    }

    /// The unsaved nodes' numbers, newest first, each with the revision that it was made on.
    pub fn nodes(&self) -> impl Iterator<Item = (u32, Revision)> {
        self.state.stack(self.state.top).map(|number| (number, self.state.nodes[&number].since))
    }

    pub fn patch(&self, number: u32, store: &DraftStore) -> Result<Patch, Problem> {
        match self.unstored.get(&number) {
            Some(packed) => packed.unpack().ok_or_else(damaged),
            None => store.patch(self.id, number),
        }
    }

    pub fn unsaved(&self) -> Option<WriteSet> {
        union(self.patches().map(Patch::write_set))
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.state.undo.last().map(|step| &*step.summary)
    }

    /// The number of the patch of the step that undo would take back.
    pub fn latest_step(&self) -> Option<u32> {
        Some(self.state.undo.last()?.patch)
    }

    /// The summary of the one step that is all its unsaved work, if there is such a step.
    pub fn only_step(&self) -> Option<&str> {
        let last = self.state.undo.last().filter(|step| matches!(step.action, UndoAction::Top(ROOT)))?;
        (self.state.unsaved_steps() == 1).then_some(&*last.summary)
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.state.redo.last().map(|step| &*step.summary)
    }

    /// The revision after which commits can conflict with it.
    pub fn since(&self) -> Revision {
        self.state.nodes.values().map(|node| node.since).fold(self.state.last_saved, Revision::min)
    }

    /// The map with the draft applied, if that was made on this version of the map.
    pub fn known_preview(&self, version: MapVersion) -> Option<Map> {
        self.squashed.preview(self.state.top, version)
    }

    pub fn remember_preview(&mut self, version: MapVersion, preview: &Map) {
        self.squashed.remember_preview(self.state.top, version, preview);
    }

    pub fn note_change(&mut self) {
        (self.state.updated, self.state.changes) = (now_in_milliseconds(), self.state.changes + 1);
    }

    /// Squashes the stack up to the top, starting from the nearest node that is cached.
    fn squash_top(&mut self, store: &DraftStore) -> Result<(), Problem> {
        let nearest = self.state.stack(self.state.top).find(|&number| self.squashed.get(number).is_some());
        let missing: Vec<u32> =
            self.state.stack(self.state.top).take_while(|&it| Some(it) != nearest).collect();
        let mut squashed: Squashed =
            nearest.and_then(|number| self.squashed.get(number)).cloned().unwrap_or_default();
        let tops: BTreeSet<u32> = self.state.tops().collect();
        for number in missing.into_iter().rev() {
            squashed = squashed.under(self.patch(number, store)?);
            if tops.contains(&number) {
                self.squashed.put(number, squashed.clone());
            }
        }
        Ok(())
    }

    fn put_patch(&mut self, number: u32, patch: &Patch) {
        self.unstored.insert(number, Arc::new(Packed::of(patch)));
        self.outlines.extend(patch.outline().map(|outline| (number, Arc::new(outline))));
    }

    /// Drops whatever no step or node refers to.
    fn prune(&mut self) {
        self.state.drop_unreachable_nodes();
        let (patches, tops) = (self.state.patches(), self.state.tops().collect::<BTreeSet<_>>());
        self.squashed.retain(|number| tops.contains(&number));
        self.conflicts.retain(|number, _| patches.contains(number));
        self.write_sets.retain(|number, _| patches.contains(number));
        self.outlines.retain(|number, _| patches.contains(number));
        self.unstored.retain(|number, _| patches.contains(number));
    }
}
