//! Commits that are made while git is at work. Git reads a file, and later writes it without looking again.
//!
//! So a commit waits for git to finish. Where git outlasts that wait, or starts at the very moment of the
//! commit, the commit is made again on top of whatever git then writes.

use std::{fs, path::PathBuf, time::SystemTime};

use spawnite_protocol::{Problem, Revision, edit::OnBaseMove, history::Commit};
use spawnite_terrain::{Change, Map, NameCollisions, Patch};

use super::{MapWorker, Pending, WriteResult};
use crate::{
    game::{GitStamp, IndexLock, Repository},
    history::{
        FILE_ACTOR, Sql,
        commits::{self, Origin},
    },
    maps::deltas::CommitHeader,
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

    /// To be called after a write, with the revision before it and git's stamp when it was made.
    pub(super) fn note_risk(&mut self, since: Revision, repository: &Repository, stamp: GitStamp) {
        if self.at_risk.is_some() {
            return;
        }
        let has_started = repository.has_changed_since(stamp);
        let lock = if has_started { None } else { self.follow_lock(since) };
        self.at_risk = (has_started || lock.is_some()).then_some(AtRisk {
            since,
            lock,
            replaced: None,
            is_overwritten: false,
        });
    }

    /// To be called before a commit is answered. A git that started with it is seen to its end, so that a
    /// `git reset --hard` that follows the answer is never taken for that one.
    pub fn wait_out_racing_git(&mut self) {
        if let Some(AtRisk { since, lock: None, is_overwritten: false, .. }) = self.at_risk {
            self.wait_for_git();
            let lock = self.follow_lock(since);
            self.refresh();
            match (&mut self.at_risk, lock) {
                (Some(risk), Some(lock)) => risk.lock = Some(lock),
                (Some(risk), None) if risk.is_overwritten => {}
                (_, lock) => {
                    lock.into_iter().for_each(IndexLock::forget);
                    self.end_risk();
                }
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
                Ok(true) => risk.lock.into_iter().for_each(IndexLock::forget),
                Ok(false) => self.at_risk = Some(risk),
                Err(problem) => {
                    tracing::warn!("git overwrote the edits after revision {}: {problem}", risk.since)
                }
            }
            self.publish();
        }
    }

    pub(super) fn is_locked_by_git(&self) -> bool {
        self.at_risk.as_ref().and_then(|risk| risk.lock.as_ref()).is_some_and(IndexLock::is_held)
    }

    fn end_risk(&mut self) {
        self.at_risk.take().and_then(|risk| risk.lock).into_iter().for_each(IndexLock::forget);
        self.publish();
    }

    /// Takes up where a daemon that stopped while git was at work left off.
    pub(super) fn resume_risk(&mut self) {
        self.at_risk = self.remembered_risk();
    }

    fn remembered_risk(&self) -> Option<AtRisk> {
        let link = fs::read_dir(self.locks_folder()?).ok()?.next()?.ok()?;
        let since = Revision(link.file_name().to_str()?.parse().ok()?);
        let lock = Some(self.context.game.repository()?.remembered_index_lock(link.path()));
        Some(AtRisk { since, lock, replaced: None, is_overwritten: false })
    }

    fn follow_lock(&self, since: Revision) -> Option<IndexLock> {
        self.context.game.repository()?.follow_index_lock(&self.locks_folder()?.join(since.to_string()))
    }

    /// It holds at most one link, which is named for the revision that the risk began after.
    fn locks_folder(&self) -> Option<PathBuf> {
        let game = &self.context.game;
        Some(game.repository()?.private_folder(game.root())?.join("locks").join(self.now.name.as_ref()))
    }

    /// False if the file changed again first.
    fn commit_again(&mut self, since: Revision) -> Result<bool, Problem> {
        let lost = self.history.with(|db| {
            let by_clients =
                commits::after(db, since)?.into_iter().filter(|it| it.commit.actor != FILE_ACTOR);
            by_clients.map(|stored| Ok((stored.patch(db)?, stored.commit))).collect::<Sql<Vec<_>>>()
        })?;
        let mut lost: Vec<_> =
            lost.into_iter().filter_map(|(patch, commit)| Some((patch?, commit))).collect();
        let (file, revision) = (self.now.writable()?.clone(), self.now.revision);
        let as_they_are = replay(&lost, file.map(), revision)?;
        if as_they_are.last().is_none_or(|last| Change::between(file.map(), last.change.after()).is_empty()) {
            return Ok(true);
        }
        // Git may have brought other props and layers of the names that these added.
        let patches = lost.iter().map(|(patch, _)| patch);
        let again = match NameCollisions::find(patches.clone(), patches, file.map()) {
            None => as_they_are,
            Some(collisions) => {
                lost.iter_mut().for_each(|(patch, _)| *patch = collisions.rename_in(patch));
                replay(&lost, file.map(), revision)?
            }
        };
        let Some(last) = again.last() else { return Ok(true) };
        let (file, revision) =
            (file.rewritten_to_fit(last.change.after(), last.header.revision)?, last.header.revision);
        Ok(matches!(self.save(file, revision, again, &[])?, WriteResult::Stored(_)))
    }
}

/// The commits' values written over a map that is at this revision.
fn replay(commits: &[(Patch, Commit)], map: &Map, mut revision: Revision) -> Result<Vec<Pending>, Problem> {
    let mut again = Vec::<Pending>::new();
    for (patch, Commit { actor, summary, .. }) in commits {
        let map = again.last().map_or(map, |last| last.change.after());
        let change = match patch.reversed().undo(map) {
            Ok(change) if change.moves_base_or_grid() || patch.base_moved(map).is_empty() => change,
            _ => patch.apply_to(map, OnBaseMove::KeepHeights)?,
        };
        if !change.is_empty() {
            let theirs = patch.covered_values_changed(map).meeting(&patch.written_values_changed(map));
            let over =
                (!theirs.is_empty()).then(|| format!(", over what git wrote on {}", theirs.footprint().text));
            revision = revision.next();
            let summary = summary.clone() + &over.unwrap_or_default();
            // Drafts met the first of it, and must not meet it twice.
            let origin = Origin { by_value: true, ..Origin::EDIT };
            again.push(Pending::new(
                CommitHeader { revision, actor: actor.clone(), summary },
                change,
                origin,
            ));
        }
    }
    Ok(again)
}
