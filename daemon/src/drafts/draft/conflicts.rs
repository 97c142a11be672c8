//! Where commits have written over a draft's work, or taken the names that it added.

use std::sync::Arc;

use spawnite_protocol::{Problem, Revision};
use spawnite_terrain::{Map, NameCollisions, WriteSet};

use super::Draft;
use crate::{
    drafts::{squashed::SquashCache, store::DraftStore},
    undo::Overlaps,
};

/// A commit, as a draft above it needs to know it.
pub struct CommitBeneath<'a> {
    pub actor: &'a str,
    pub revision: Revision,
    pub write_set: &'a WriteSet,
    /// It is an undo or a redo.
    pub is_reversal: bool,
}

impl Draft {
    /// The draft with a commit's conflicts noted, if it has any. Undone nodes count, since they may be redone.
    pub fn after_commit(&self, commit: &CommitBeneath) -> Option<Self> {
        let earlier = self.state.nodes.iter().filter(|(_, node)| node.since < commit.revision);
        let met = earlier.map(|(number, _)| (*number, self.write_sets[number].meeting(commit.write_set)));
        let mut draft = None;
        for (node, write_set) in met.filter(|(_, met)| !met.is_empty()) {
            let draft = draft.get_or_insert_with(|| self.clone());
            if commit.is_reversal && commit.actor == self.state.actor {
                draft.own_reversals.get_or_insert_with(|| write_set.clone()).add(&write_set);
            } else {
                draft.conflicts.entry(node).or_default().add(
                    commit.actor,
                    Some(commit.revision),
                    &write_set.compacted(),
                );
            }
        }
        draft
    }

    /// For a draft that is brought to another branch, whose commits are not the ones that it met.
    pub fn forget_conflicts(&mut self) {
        (self.conflicts, self.own_reversals) = Default::default();
    }

    /// Who has written over its unsaved work.
    pub fn overlaps(&self, committed: &Map) -> Overlaps {
        let mut all = Overlaps::default();
        let mut nodes: Vec<u32> = self.state.stack(self.state.top).collect();
        nodes.reverse();
        nodes
            .iter()
            .filter_map(|number| self.conflicts.get(number))
            .for_each(|conflicts| all.add_all(conflicts));
        // What git did, or what was done while the daemon was stopped, shows in the values alone.
        let outdated = nodes.iter().filter_map(|number| self.state.nodes[number].outdated);
        let outdated = outdated.map(|number| WriteSet::clone(&self.write_sets[&number]));
        for write_set in outdated.chain(self.patches().map(|patch| patch.covered_values_changed(committed))) {
            all.add_unexplained(
                self.own_reversals.iter().fold(write_set, |write_set, own| write_set.without(own)),
            );
        }
        all
    }

    /// The draft with new names for the props and edit layers that it added, if the map has gained others of those names.
    pub fn without_name_collisions(&self, map: &Map, store: &DraftStore) -> Result<Option<Self>, Problem> {
        let nodes = self.state.nodes.keys().filter_map(|number| self.outlines.get(number));
        let Some(collisions) =
            NameCollisions::find(nodes.map(Arc::as_ref), self.outlines.values().map(Arc::as_ref), map)
        else {
            return Ok(None);
        };
        let (mut draft, given_up) =
            (Self { squashed: SquashCache::default(), ..self.clone() }, collisions.given_up());
        for number in self.state.patches() {
            if collisions.is_in(&store.write_set(self.id, number)?) {
                let renamed = collisions.rename_in(&store.patch(self.id, number)?);
                draft
                    .write_sets
                    .entry(number)
                    .and_modify(|it| *it = Arc::new(renamed.write_set().clone().compacted()));
                draft.put_patch(number, &renamed);
            }
        }
        draft.conflicts.values_mut().for_each(|conflicts| conflicts.forget(&given_up));
        draft.conflicts.retain(|_, conflicts| !conflicts.is_empty());
        draft.squash_top(store)?;
        Ok(Some(draft))
    }
}
