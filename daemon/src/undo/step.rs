//! A patch to reverse, and how to find the later work that reversing it would lose.

use std::{collections::BTreeSet, sync::Arc};

use rusqlite::Connection;
use spawnite_protocol::{
    Revision,
    history::{Commit, CommitKind},
};
use spawnite_terrain::{Change, Patch, WriteSet};

use super::overlaps::{Overlaps, union};
use crate::{
    game::Branch,
    history::{
        FILE_ACTOR, Sql,
        commits::{self, StoredCommit},
    },
};

pub struct Step<P = Patch> {
    pub(super) patch: P,
    /// The commit that made the patch, if the history chose it.
    pub(super) revision: Option<Revision>,
    pub(super) later: Vec<LaterWork>,
    pub(super) evidence: Evidence,
    /// A later change was made while the map was closed, and what it wrote is unknown.
    pub(super) has_unknown_change: bool,
}

/// A later commit that has not been undone.
pub(super) struct LaterWork {
    pub actor: String,
    pub revision: Option<Revision>,
    pub write_set: Arc<WriteSet>,
    /// It conflicts only where the values differ, as a change by git does.
    pub by_value: bool,
}

/// What shows that a step has been written over.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    /// `later` has every change since.
    FullHistory,
    /// The values are compared if `later` shows no overlap.
    PartialHistory,
    /// The values are always compared.
    Values,
}

impl<P> Step<P> {
    /// Who has written over the patch. `changed` is where its values no longer stand.
    pub(super) fn overlaps(&self, written: &WriteSet, changed: &WriteSet) -> Overlaps {
        let mut overlaps = Overlaps::default();
        for later in self.later.iter().filter(|later| !later.by_value) {
            overlaps.add(&later.actor, later.revision, &written.meeting(&later.write_set));
        }
        if self.evidence == Evidence::Values
            || (self.evidence == Evidence::PartialHistory && overlaps.is_empty())
        {
            overlaps.add_unexplained(changed.clone());
        }
        overlaps
    }
}

impl Step {
    /// A step that is judged by its values, so it need not be in the history. `later` is what its undo must not deform.
    pub fn by_value(patch: Patch, later: Option<Arc<WriteSet>>) -> Self {
        let work =
            |write_set| LaterWork { actor: FILE_ACTOR.into(), revision: None, write_set, by_value: true };
        let later = Vec::from_iter(later.map(work));
        Self { patch, revision: None, later, evidence: Evidence::Values, has_unknown_change: false }
    }

    /// The later work that `undo` deforms without writing it, by moving the ground or the grid under it.
    pub(super) fn displaced_by(&self, undo: &Change) -> Overlaps {
        let displaced = |work: &WriteSet| work.displaced_by(undo).without(self.patch.write_set());
        let mut overlaps = Overlaps::default();
        for later in &self.later {
            overlaps.add(&later.actor, later.revision, &displaced(&later.write_set));
        }
        if self.has_unknown_change && undo.moves_base_or_grid() {
            overlaps.add_unexplained(displaced(&WriteSet::all_edited(undo.before())));
        }
        overlaps
    }
}

/// The commits of `since` whose work an undo of `target` could lose. Those in `going` are undone with it.
pub(super) fn later_commits<'a>(
    target: &Commit,
    since: &'a [StoredCommit],
    going: &[Revision],
    branch: &Branch,
) -> Vec<&'a StoredCommit> {
    // Undos and redos of work older than the target. Such a redo only puts back what the target found.
    let (mut of_older_work, mut standing) = (BTreeSet::new(), Vec::new());
    for later in since.iter().filter(|later| later.commit.revision > target.revision) {
        let commit = &later.commit;
        let is_older = |reversed: &Revision| {
            of_older_work.contains(reversed)
                || (commit.kind == CommitKind::Undo && *reversed < target.revision)
        };
        if commit.kind != CommitKind::Edit && commit.reverses.iter().all(is_older) {
            of_older_work.insert(commit.revision);
            continue;
        }
        // A commit that was undone, and its undo, cancel out.
        let stands = commit.kind != CommitKind::Undo && commit.undone_by.is_none();
        if stands && later.is_on(branch) && !going.contains(&commit.revision) {
            standing.push(later);
        }
    }
    standing
}

/// All that the [`later_commits`] wrote, apart from changes of the grid.
pub fn written_since(
    db: &Connection,
    target: &Commit,
    going: &[Revision],
    branch: &Branch,
) -> Sql<Option<WriteSet>> {
    let since = commits::after(db, target.revision)?;
    let written = later_commits(target, &since, going, branch).into_iter().map(StoredCommit::write_set);
    Ok(union(written.collect::<Sql<Vec<_>>>()?.into_iter().flatten().filter(|it| !it.is_whole())))
}
