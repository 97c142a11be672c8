//! Commits that are made while git is at work. Git reads a file, and later writes it without looking again.
//!
//! So a commit waits for git to finish. Where git outlasts that wait, or starts at the very moment of the
//! commit, the commit is made again on top of whatever git then writes.

use std::time::SystemTime;

use spawnite_protocol::{Problem, Revision, edit::OnBaseMove};
use spawnite_terrain::Change;

use super::{MapWorker, Pending};
use crate::{
    game::{IndexLock, Lull, Repository},
    history::{
        FILE_ACTOR, Sql,
        commits::{self, Origin},
    },
    maps::deltas::Heading,
};

/// The commits that a running git command may be about to overwrite.
pub struct AtRisk {
    /// They are those after this revision.
    since: Revision,
    /// The lock of a git that was waited for in vain. It may be slow, dead, or waiting for a commit message.
    lock: Option<IndexLock>,
    /// When another program last replaced the file.
    replaced: Option<SystemTime>,
    /// It is certain that git did.
    is_overwritten: bool,
}

impl MapWorker {
    pub fn wait_for_git(&self) {
        self.context.game.repository().as_ref().map(Repository::wait);
    }

    /// To be called after a write, with the revision before it and the lull that it was made in.
    pub(super) fn note_risk(&mut self, since: Revision, repository: &Repository, lull: Lull) {
        if self.at_risk.is_some() {
            return;
        }
        let has_started = repository.has_stirred_since(lull);
        let lock = if has_started { None } else { repository.index_lock() };
        self.at_risk = (has_started || lock.is_some()).then_some(AtRisk {
            since,
            lock,
            replaced: None,
            is_overwritten: false,
        });
        self.now.is_at_risk = self.at_risk.is_some();
    }

    /// To be called before a commit is answered. A git that started with it is seen to its end, so that a
    /// `git reset --hard` that follows the answer is never taken for that one.
    pub fn outlast_git(&mut self) {
        if self.at_risk.as_ref().is_some_and(|risk| risk.lock.is_none() && !risk.is_overwritten) {
            self.wait_for_git();
            let lock = self.context.game.repository().and_then(|repository| repository.index_lock());
            self.refresh();
            match (&mut self.at_risk, lock) {
                (Some(risk), _) if risk.is_overwritten => {}
                (Some(risk), Some(lock)) => risk.lock = Some(lock),
                _ => self.end_risk(),
            }
        }
    }

    pub(super) fn note_replaced(&mut self, modified: Option<SystemTime>, by_git: bool) {
        if let Some(risk) = &mut self.at_risk {
            risk.replaced = modified;
            risk.is_overwritten |= risk.lock.is_none() && by_git;
        }
    }

    /// Makes the commits that git overwrote again, once the file takes edits. `was_locked` is whether
    /// the lock still stood before the file was last looked at.
    pub(super) fn repair_after_git(&mut self, was_locked: bool) {
        let Some(risk) = &mut self.at_risk else { return };
        let written = risk.lock.as_ref().zip(risk.replaced);
        risk.is_overwritten |= written.is_some_and(|(lock, replaced)| lock.was_written_since(replaced));
        if !risk.is_overwritten {
            if risk.lock.is_some() && !was_locked {
                self.end_risk();
            }
        } else if self.now.writable().is_ok()
            && let Some(risk) = self.at_risk.take()
        {
            match self.commit_again(risk.since) {
                Ok(true) => {}
                Ok(false) => self.at_risk = Some(risk),
                Err(problem) => {
                    tracing::warn!("git overwrote the edits after revision {}: {problem}", risk.since)
                }
            }
            self.now.is_at_risk = self.at_risk.is_some();
            self.publish();
        }
    }

    pub(super) fn is_locked_by_git(&self) -> bool {
        self.at_risk.as_ref().and_then(|risk| risk.lock.as_ref()).is_some_and(IndexLock::is_held)
    }

    fn end_risk(&mut self) {
        (self.at_risk, self.now.is_at_risk) = (None, false);
        self.publish();
    }

    /// False if the file changed again first.
    fn commit_again(&mut self, since: Revision) -> Result<bool, Problem> {
        let lost = self.history.with(|db| {
            let by_clients =
                commits::after(db, since)?.into_iter().filter(|it| it.commit.actor != FILE_ACTOR);
            by_clients.map(|stored| Ok((stored.record(db)?, stored.commit))).collect::<Sql<Vec<_>>>()
        })?;
        let file = self.now.writable()?.clone();
        let (mut map, mut revision, mut again) = (file.map().clone(), self.now.revision, Vec::new());
        for (record, commit) in lost.into_iter().filter_map(|(record, commit)| Some((record?, commit))) {
            let change = match record.reversed().undo(&map) {
                Ok(change) if change.moves_the_footing() || record.base_moved(&map).is_empty() => change,
                _ => record.lay_over(&map, OnBaseMove::KeepHeights)?,
            };
            if !change.is_empty() {
                (map, revision) = (change.after().clone(), revision.next());
                let heading = Heading { revision, actor: commit.actor, summary: commit.summary };
                // Drafts met the first of it, and must not meet it twice.
                again.push(Pending::new(heading, change, Origin { by_value: true, ..Origin::EDIT }));
            }
        }
        if Change::between(file.map(), &map).is_empty() {
            return Ok(true);
        }
        Ok(self.save(file.rewritten(&map, revision)?, revision, again, &[])?.is_some())
    }
}
