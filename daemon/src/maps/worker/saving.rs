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
    disk::{Stamp, WriteError, Writer},
    drafts::CommitBeneath,
    game::AssetCache,
    history::{
        answers::Receipt,
        commits::{NewCommit, Origin, Wrote},
    },
    maps::{
        GameContext,
        commit::write_problem,
        deltas::{Delta, Heading},
    },
};

/// What a write leaves to be done once its clients are answered.
pub struct Saved {
    pub warning: Option<Notice>,
    /// Closing the old file frees its blocks, which takes about as long as a small commit.
    _replaced: Option<fs::File>,
}

impl MapWorker {
    /// Puts a file in place, and shows its commits to readers. None if someone else changed the file first.
    pub fn save(
        &mut self,
        file: MapFile,
        revision: Revision,
        commits: Vec<Pending>,
        receipts: &[Receipt],
    ) -> Result<Option<Saved>, Problem> {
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
        let (now, path) = (&self.now, &self.path);
        let (repository, lull) = (self.context.game.repository(), Cell::default());
        let is_unchanged = || {
            repository.iter().for_each(|repository| lull.set(repository.wait()));
            let same_contents = || {
                now.file.as_ref().zip(fs::read(path).ok()).is_some_and(|(file, bytes)| holds(file, &bytes))
            };
            (!now.file_state.doubtful || same_contents())
                && Stamp::at(path).is_ok_and(|stamp| stamp == now.file_state.stamp)
        };
        let written = match self.writer.write(&file.pieces(), &is_unchanged) {
            Ok(written) => written,
            Err(error) => {
                self.settle(false);
                return if matches!(error, WriteError::Overtaken) {
                    Ok(None)
                } else {
                    Err(write_problem(&shown_path, error))
                };
            }
        };
        let committed = SystemTime::now();
        repository.iter().for_each(|repository| self.note_risk(self.now.revision, repository, lull.get()));

        let (is_first, saved_draft) =
            (self.now.file.is_none(), commits.iter().find_map(|commit| commit.origin.draft));
        commits.iter().zip(deltas).for_each(|(commit, delta)| self.note(commit, delta));
        self.now.revision = revision;
        self.now.file = Some(file);
        self.now.file_state = written.file_state;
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
        commits.iter().for_each(|commit| self.announce(&commit.heading));
        tracing::debug!(
            micros = committed.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros(),
            "committed"
        );
        self.record();
        self.settle(true);
        for commit in commits.iter().filter(|commit| commit.origin.kind != CommitKind::Edit) {
            self.review_requests(Some(commit.record.write_set()));
        }
        Ok(Some(Saved { warning: written.warning, _replaced: written.replaced }))
    }

    /// The same for a commit that changes materials.json, and leaves the map's file as it is.
    pub fn save_shared_materials(
        &mut self,
        heading: Heading,
        origin: &Origin,
        change: &SharedMaterialsChange,
        receipt: Option<Receipt>,
    ) -> Result<Option<Saved>, Problem> {
        let (context, branch) = (Arc::clone(&self.context), self.now.branch.clone());
        let GameContext { game, asset_cache, lock, checkpoint, .. } = &*context;
        let refusal = |error| write_problem(&AssetCache::shown_materials_path(), error);
        lock.hold().map_err(|error| refusal(WriteError::Failed(error.into())))?;
        let commit = NewCommit {
            revision: heading.revision,
            follows: self.now.revision,
            actor: &heading.actor,
            branch: &branch,
            summary: &heading.summary,
            origin,
            changed: Default::default(),
            wrote: Wrote::Look(change),
        };
        let last_seen = || self.revision_file.read().map(|last| last.fingerprint);
        let fingerprint = self.now.file.as_ref().map(MapFile::fingerprint).or_else(last_seen);
        self.stage_rows(&[commit], receipt.as_slice(), fingerprint)?;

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
        self.settle(written.is_ok());
        let warning = match written {
            Ok(warning) => warning,
            Err(WriteError::Overtaken) => return Ok(None),
            Err(error) => return Err(refusal(error)),
        };

        self.announce(&heading);
        let follows = std::mem::replace(&mut self.now.revision, heading.revision);
        if let Some(unchanged) = self.now.map().map(|map| Change::between(map, map)) {
            self.now.deltas.push(Delta::new(follows, heading, &unchanged));
        }
        self.record();
        self.refresh();
        if origin.kind != CommitKind::Edit {
            self.review_requests(None);
        }
        self.publish();
        Ok(Some(Saved { warning, _replaced: None }))
    }

    pub(super) fn deltas_of(&self, commits: &[Pending]) -> Vec<Delta> {
        let follows =
            [self.now.revision].into_iter().chain(commits.iter().map(|commit| commit.heading.revision));
        commits
            .iter()
            .zip(follows)
            .map(|(commit, follows)| Delta::new(follows, commit.heading.clone(), &commit.change))
            .collect()
    }

    pub(super) fn log(&mut self, commit: &Pending, delta: Delta) {
        self.announce(&commit.heading);
        self.note(commit, delta);
    }

    fn note(&mut self, Pending { heading, change, record, origin }: &Pending, delta: Delta) {
        let Heading { revision, actor, .. } = heading;
        if !origin.by_value {
            let is_reversal = origin.kind != CommitKind::Edit;
            let commit =
                CommitBeneath { actor, revision: *revision, write_set: record.write_set(), is_reversal };
            self.now.drafts.note_commit(&commit, &self.now.branch, origin.draft, change.after());
        }
        self.now.revision = *revision;
        self.now.deltas.push(delta);
    }

    fn announce(&self, Heading { revision, actor, summary }: &Heading) {
        tracing::info!("{} {revision} by {actor}: {summary}", self.now.name);
    }
}
