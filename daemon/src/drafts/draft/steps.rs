//! A draft's steps: adding, undoing and saving them.

use std::sync::Arc;

use spawnite_protocol::{Problem, Revision, limits};
use spawnite_terrain::{Change, Map, Patch, WriteSet};

use super::Draft;
use crate::{
    drafts::{
        state::{Node, ROOT, Step, UndoAction},
        store::DraftStore,
    },
    undo::{self, OnOverlap, Reversal, union},
};

/// The committed map and its revision, and the draft applied to it.
pub struct DraftBase<'a> {
    pub committed: &'a Map,
    pub revision: Revision,
    pub preview: &'a Map,
}

impl Draft {
    /// Takes a change that was made on its preview, as one step.
    pub fn write(&mut self, change: &Change, summary: &str, base: &DraftBase) -> Result<(), Problem> {
        if self.state.unsaved_steps() >= limits::UNSAVED_STEPS {
            return Err(Problem::limit(format!(
                "the draft holds {} unsaved steps, which is the limit: save it",
                limits::UNSAVED_STEPS
            )));
        }
        let (patch, old_top) = (Patch::of(change), self.state.top);
        self.push_node(change, patch.write_set().clone(), base.revision, None, base);
        self.add_step(&patch, summary, base.revision, old_top);
        Ok(())
    }

    /// Drops the unsaved work, as one step.
    pub fn reset(&mut self, base: &DraftBase) {
        let since = self.nodes().map(|(_, since)| since).fold(base.revision, Revision::min);
        let old_top = self.move_top(ROOT);
        let patch = Patch::of(&Change::between(base.preview, base.committed));
        self.add_step(&patch, "dropped the unsaved edits", since, old_top);
    }

    /// Drops the unsaved work and the undo list.
    pub fn reload(&mut self) {
        self.move_top(ROOT);
        (self.state.undo, self.state.redo, self.own_reversals) = Default::default();
        self.prune();
    }

    /// Undoes or redoes a step, and returns its summary. None if there is no such step.
    pub fn step(
        &mut self,
        is_redo: bool,
        base: &DraftBase,
        store: &DraftStore,
    ) -> Result<Option<String>, Problem> {
        let Some(mut step) = if is_redo { &mut self.state.redo } else { &mut self.state.undo }.pop() else {
            return Ok(None);
        };
        let old_top = self.state.top;
        match step.action {
            UndoAction::Top(top) => {
                self.move_top(top);
                self.squash_top(store)?;
            }
            UndoAction::Saved => {
                let (patch, map) = (self.patch(step.patch, store)?, base.preview);
                let patch = if is_redo { patch.reversed() } else { patch };
                let Reversal { change, overwritten, .. } =
                    Reversal::new(map, OnOverlap::Overwrite).undo(&undo::Step::by_value(patch, None))?;
                // The undo is unsaved work, so what it overwrites is a conflict for its save.
                let outdated =
                    overwritten.write_set().map(|it| self.add_node_patch(&Patch::over(map, map, it)));
                self.push_node(&change, WriteSet::of(&change), step.since, outdated, base);
            }
        }
        step.action = UndoAction::Top(old_top);
        let summary = step.summary.clone();
        if is_redo { &mut self.state.undo } else { &mut self.state.redo }.push(step);
        self.prune();
        Ok(Some(summary))
    }

    /// The map holds its work now. The undo list stays.
    pub fn saved(&mut self, revision: Revision, store: &DraftStore) {
        let has_conflict = |number: &u32| self.conflicts.contains_key(number);
        let overruled =
            union(self.state.stack(self.state.top).filter(has_conflict).map(|it| &*self.write_sets[&it]));
        self.move_top(ROOT);
        (self.state.last_saved, self.own_reversals) = (revision, None);
        for step in self.state.undo.iter_mut().chain(&mut self.state.redo) {
            // A conflict that a forced save overruled is not raised again.
            let meets = |all: &WriteSet| {
                store.write_set(self.id, step.patch).is_ok_and(|it| !all.meeting(&it).is_empty())
            };
            if overruled.as_ref().is_some_and(meets) {
                step.since = revision;
            }
            step.action = UndoAction::Saved;
        }
        self.prune();
    }

    fn push_node(
        &mut self,
        change: &Change,
        write_set: WriteSet,
        since: Revision,
        outdated: Option<u32>,
        base: &DraftBase,
    ) {
        let patch = Patch::over(base.committed, change.after(), write_set);
        let (number, parent) = (self.add_node_patch(&patch), self.state.top);
        self.state.nodes.insert(number, Node { parent, since, outdated, joined: 0 });
        self.squashed.put(number, self.squashed.get(parent).cloned().unwrap_or_default().under(patch));
        self.move_top(number);
    }

    fn add_step(&mut self, patch: &Patch, summary: &str, since: Revision, old_top: u32) {
        let (patch, action) = (self.add_patch(patch), UndoAction::Top(old_top));
        self.state.undo.push(Step { summary: summary.into(), patch, since, action });
        self.state.undo.drain(..self.state.undo.len().saturating_sub(limits::DRAFT_UNDO_STEPS));
        self.state.redo.clear();
        self.prune();
    }

    /// Returns the old top.
    fn move_top(&mut self, top: u32) -> u32 {
        self.note_change();
        std::mem::replace(&mut self.state.top, top)
    }

    fn add_node_patch(&mut self, patch: &Patch) -> u32 {
        let number = self.add_patch(patch);
        self.write_sets.insert(number, Arc::new(patch.write_set().clone().compacted()));
        number
    }

    fn add_patch(&mut self, patch: &Patch) -> u32 {
        self.state.last_number += 1;
        self.put_patch(self.state.last_number, patch);
        self.state.last_number
    }
}
