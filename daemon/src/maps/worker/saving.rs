//! Putting commits in their file, and showing them to readers.

use std::{
    cell::Cell,
    fs,
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use spawnite_protocol::{Notice, Problem, Revision, history::CommitKind};
use spawnite_terrain::{Change, MapFile, SharedMaterialsChange};

use super::{MapWorker, Pending, holds};
use crate::{
    disk::{Stamp, WriteError, Writer, write_problem},
    drafts::CommitBeneath,
    game::AssetCache,
    history::{
        answers::Receipt,
        commits::{CommitPatch, NewCommit, Origin},
    },
    maps::{
        GameContext,
        deltas::{CommitHeader, Delta},
        storage::moved_to_regions,
    },
};

pub enum WriteResult {
    /// With the warnings for each client whose write it holds.
    Stored(Vec<Notice>),
    /// Someone else changed the file first.
    Overtaken,
}

impl MapWorker {
    /// Puts a file in place, and shows its commits to readers.
    pub fn save(
        &mut self,
        file: MapFile,
        revision: Revision,
        commits: Vec<Pending>,
        receipts: &[Receipt],
    ) -> Result<WriteResult, Problem> {
        let shown_path = self.shown_path();
        self.context
            .lock
            .hold()
            .map_err(|error| write_problem(&shown_path, WriteError::Failed(error.into())))?;
        let context = Arc::clone(&self.context);
        let _admitted = context.asset_cache.admit(self.now.map(), file.map())?;
        self.stage(&commits, receipts, file.fingerprint())?;
        // Made now, so that between the commit and its subscribers there is only the sending.
        let deltas = self.deltas_of(&commits);
        let (held, file_state, path) = (self.now.file.clone(), self.now.file_state, &self.path.clone());
        let (repository, stamp) = (self.context.game.repository(), Cell::default());
        let is_unchanged = || {
            repository.iter().for_each(|repository| stamp.set(repository.wait()));
            let same_contents =
                || held.as_ref().zip(fs::read(path).ok()).is_some_and(|(file, bytes)| holds(file, &bytes));
            (!file_state.doubtful || same_contents())
                && Stamp::at(path).is_ok_and(|stamp| stamp == file_state.stamp)
        };
        let (written, folder_state) = match self.write_files(&file, &is_unchanged) {
            Ok(written) => written,
            Err(error) => {
                self.doubt_regions();
                self.finish_pending(false);
                return if matches!(error, WriteError::Overtaken) {
                    Ok(WriteResult::Overtaken)
                } else {
                    Err(write_problem(&shown_path, error))
                };
            }
        };
        let committed = SystemTime::now();
        repository.iter().for_each(|repository| self.note_risk(self.now.revision, repository, stamp.get()));

        let (is_first, saved_draft) =
            (self.now.file.is_none(), commits.iter().find_map(|commit| commit.origin.draft));
        commits.iter().zip(deltas).for_each(|(commit, delta)| self.note(commit, delta));
        self.now.revision = revision;
        let has_moved = held.is_some_and(|held| held.regions().is_none()) && file.regions().is_some();
        self.now.file = Some(file);
        self.now.file_state = written.file_state;
        (self.now.folder_state, self.loaded_folder) = (folder_state.clone(), folder_state);
        (self.now.built_in, self.now.file_problem) = (false, None);
        if is_first {
            self.reload_drafts()
        } else {
            self.move_drafts()
        }
        saved_draft.into_iter().for_each(|id| self.mark_saved(id));
        self.resolve_name_collisions();
        // Subscribers need not wait for the bookkeeping. The client does, so that its next request finds it done.
        self.publish();
        commits.iter().for_each(|commit| self.announce(&commit.header));
        tracing::debug!(
            micros = committed.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros(),
            "committed"
        );
        self.write_revision_file();
        self.finish_pending(true);
        for commit in commits.iter().filter(|commit| commit.origin.kind != CommitKind::Edit) {
            self.review_requests(Some(commit.patch.write_set()));
        }
        self.replaced_file = written.replaced;
        // The commits alone do not tell where the grids moved.
        self.baseline_at = self.baseline_at.filter(|_| !has_moved);
        Ok(WriteResult::Stored(
            written.warning.into_iter().chain(has_moved.then(|| moved_to_regions(&self.now.name))).collect(),
        ))
    }

    /// The same for a commit that changes materials.json, and leaves the map's file as it is.
    pub fn save_shared_materials(
        &mut self,
        header: CommitHeader,
        origin: &Origin,
        change: &SharedMaterialsChange,
        receipts: &[Receipt],
    ) -> Result<WriteResult, Problem> {
        let (context, branch) = (Arc::clone(&self.context), self.now.branch.clone());
        let GameContext { game, asset_cache, lock, checkpoint, .. } = &*context;
        let refusal = |error| write_problem(&AssetCache::shown_materials_path(), error);
        lock.hold().map_err(|error| refusal(WriteError::Failed(error.into())))?;
        let commit = NewCommit {
            revision: header.revision,
            follows: self.now.revision,
            actor: &header.actor,
            branch: &branch,
            summary: &header.summary,
            origin,
            changed: Default::default(),
            patch: CommitPatch::SharedMaterials(change),
        };
        let last_seen = || self.revision_file.read().map(|last| last.fingerprint);
        let fingerprint = self.now.file.as_ref().map(MapFile::fingerprint).or_else(last_seen);
        self.stage_rows(&[commit], receipts, fingerprint)?;

        let path = asset_cache.materials_path();
        let mut writer = Writer::new(path.clone(), game.state_folder().join("maps"), checkpoint.clone());
        let is_unchanged = || {
            self.wait_for_git();
            fs::read(&path).ok() == change.before
        };
        let written = match &change.after {
            after if *after == change.before => Ok(None),
            Some(bytes) => writer.write(&[bytes], &is_unchanged).map(|written| written.warning),
            None => writer.remove(&is_unchanged).map(|written| written.warning),
        };
        self.finish_pending(written.is_ok());
        let warning = match written {
            Ok(warning) => warning,
            Err(WriteError::Overtaken) => return Ok(WriteResult::Overtaken),
            Err(error) => return Err(refusal(error)),
        };

        self.announce(&header);
        let follows = std::mem::replace(&mut self.now.revision, header.revision);
        if let Some(unchanged) = self.now.map().map(|map| Change::between(map, map)) {
            self.now.deltas.push(Delta::new(follows, header, &unchanged));
        }
        self.write_revision_file();
        self.refresh();
        if origin.kind != CommitKind::Edit {
            self.review_requests(None);
        }
        self.publish();
        Ok(WriteResult::Stored(Vec::from_iter(warning)))
    }

    pub(super) fn deltas_of(&self, commits: &[Pending]) -> Vec<Delta> {
        let follows =
            [self.now.revision].into_iter().chain(commits.iter().map(|commit| commit.header.revision));
        commits
            .iter()
            .zip(follows)
            .map(|(commit, follows)| Delta::new(follows, commit.header.clone(), &commit.change))
            .collect()
    }

    pub(super) fn log(&mut self, commit: &Pending, delta: Delta) {
        self.announce(&commit.header);
        self.note(commit, delta);
    }

    fn note(&mut self, Pending { header, change, patch, origin }: &Pending, delta: Delta) {
        let CommitHeader { revision, actor, .. } = header;
        if !origin.by_value {
            let is_reversal = origin.kind != CommitKind::Edit;
            let commit =
                CommitBeneath { actor, revision: *revision, write_set: patch.write_set(), is_reversal };
            self.now.drafts.note_commit(&commit, &self.now.branch, origin.draft, change.after());
        }
        self.now.revision = *revision;
        self.now.deltas.push(delta);
    }

    fn announce(&self, CommitHeader { revision, actor, summary }: &CommitHeader) {
        tracing::info!("{} {revision} by {actor}: {summary}", self.now.name);
    }
}
