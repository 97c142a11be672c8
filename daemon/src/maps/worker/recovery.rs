//! A map's first load: finding out what happened since a daemon last had it.

use spawnite_protocol::{Problem, Revision};
use spawnite_terrain::{Change, MapFile, Patch};

use super::MapWorker;
use crate::{
    game::read_if_there,
    history::{
        FILE_ACTOR,
        commits::{self, CommitPatch, NewCommit, Newest, Origin},
    },
    running::guarded,
};

impl MapWorker {
    /// Confirms or drops what a dead daemon left pending, and gives the file its revision.
    pub(super) fn recover(&mut self, file: &MapFile) -> Revision {
        let (own, fingerprint, revision_file) =
            (file.revision().unwrap_or_default(), file.fingerprint(), self.revision_file.read());
        if let Some(pending) = self.pending_map_commit() {
            // Someone may have edited the file since, but then it still has the revision that was written.
            self.finish_pending(
                pending.fingerprint == Some(fingerprint)
                    || own == pending.revision
                    || revision_file.is_some_and(|last| last.revision >= pending.revision),
            );
        }
        let as_cached = self.as_cached.take();
        match self.last_served() {
            None => own,
            Some((last, seen)) if seen == Some(fingerprint) => own.max(last),
            // Until now the file had never loaded, and only materials.json was changed through it.
            Some((last, None)) if revision_file.is_none() => own.max(last),
            Some((last, _)) if revision_file.is_some_and(|last| last.is_retired) => own.max(last.next()),
            Some((last, seen)) => {
                let library = file.map().library();
                let cached = as_cached.filter(|cached| seen == Some(cached.fingerprint()));
                // The baseline is then known to be that, and only the regions that differ are copied to it.
                if let Some(Err(problem)) = cached.as_ref().map(|it| self.history.keep_baseline(last, it)) {
                    tracing::warn!("{problem}");
                }
                let before = cached.or_else(|| {
                    seen.and_then(|seen| guarded(|| Ok(self.history.rebuild(seen, library))).ok()?)
                });
                self.record_unseen_edit(own.max(last.next()), last, before.as_ref(), file)
            }
        }
    }

    /// Lets a map whose file has yet to load take a commit of materials.json, which may be what fixes it.
    pub fn resume_without_a_file(&mut self) -> Result<(), Problem> {
        if self.now.file.is_none() {
            // Only the file can say whether such a commit landed.
            self.pending_map_commit().map_or(Ok(()), |_| self.now.readable().map(drop))?;
            self.now.revision = self.last_served().map(|(revision, _)| revision).unwrap_or_default();
        }
        Ok(())
    }

    /// A pending commit of materials.json is confirmed or dropped on the way, by what that file holds.
    fn pending_map_commit(&mut self) -> Option<Newest> {
        let pending = self.newest().filter(|newest| newest.is_pending)?;
        let shared_materials = self
            .history
            .with(|db| commits::find(db, pending.revision)?.map_or(Ok(None), |it| it.shared_materials()));
        let Ok(Some(change)) = shared_materials else { return Some(pending) };
        let now = read_if_there(&self.context.asset_cache.materials_path());
        self.finish_pending(now.is_ok_and(|now| change.has_reached(now.as_deref())));
        None
    }

    fn newest(&mut self) -> Option<Newest> {
        self.history.with(|db| commits::newest(db)).inspect_err(|problem| tracing::warn!("{problem}")).ok()?
    }

    /// The last revision that the history or the revision file knows of, and the file's fingerprint then.
    fn last_served(&mut self) -> Option<(Revision, Option<u128>)> {
        let in_history = self.newest().map(|newest| (newest.revision, newest.fingerprint));
        let in_revision_file = self.revision_file.read().map(|last| (last.revision, Some(last.fingerprint)));
        in_history.into_iter().chain(in_revision_file).max_by_key(|(revision, _)| *revision)
    }

    fn record_unseen_edit(
        &mut self,
        revision: Revision,
        follows: Revision,
        before: Option<&MapFile>,
        file: &MapFile,
    ) -> Revision {
        let change = before.map(|before| Change::between(before.map(), file.map()));
        let patch = change.as_ref().map(Patch::of);
        let branch = self.now.branch.clone();
        let commit = NewCommit {
            revision,
            follows,
            actor: FILE_ACTOR,
            branch: &branch,
            summary: &format!("{} was changed while it was not open", self.now.name.file_name()),
            origin: &Origin { by_value: true, ..Origin::EDIT },
            changed: change.as_ref().map(Change::changed).unwrap_or_default(),
            patch: patch.as_ref().map_or(CommitPatch::Unknown, CommitPatch::Map),
        };
        match self.stage_rows(&[commit], &[], Some(file.fingerprint())) {
            Ok(()) => self.finish_pending(true),
            Err(problem) => tracing::warn!("{problem}"),
        }
        revision
    }
}
