//! Loading what others have done to a map's file, and to the files that it draws on.

use std::{fs, io, sync::Arc, thread, time::Duration};

use bytes::Bytes;
use spawnite_protocol::{Code, Problem, RemedyAction};
use spawnite_system::held;
use spawnite_terrain::{Change, MapFile, merge::in_brief};

use super::{MapWorker, Pending, holds};
use crate::{
    disk::{FileState, FolderReader, FolderState},
    history::{FILE_ACTOR, commits::Origin},
    maps::{Snapshot, built_in, deltas::CommitHeader},
    running::guarded,
};

/// How long a save that truncates or unlinks first is given to finish, before the file counts as broken.
const SAVE_GRACE: Duration = Duration::from_millis(40);

impl MapWorker {
    /// Loads whatever has happened to the file.
    pub fn refresh(&mut self) {
        self.drop_if_incomplete();
        self.restore_revision_file();
        self.repair_history();
        self.reload_assets();
        let was_locked = self.is_locked_by_git();
        self.load_changed_file();
        if self.drop_if_incomplete() {
            self.load_changed_file();
        }
        self.repair_after_git(was_locked);
    }

    fn load_changed_file(&mut self) {
        let have_regions_changed = self.have_regions_changed();
        if self.now.file_state.still_holds(&self.path) && !have_regions_changed {
            let branch = self.context.game.branch();
            let have_drafts_returned =
                self.awaits_drafts && !self.context.drafts.may_return_to(self.now.name.as_ref());
            if std::mem::replace(&mut self.now.branch, branch) != self.now.branch || have_drafts_returned {
                self.load_drafts();
                self.review_requests(None);
                self.publish();
            }
            return;
        }
        // Git writes them one at a time.
        if !self.now.folder_state.files.is_empty() {
            self.wait_for_git();
        }
        let (mut file_state, mut folder_state, mut loaded) = self.load_whole();
        if loaded.is_err() && self.now.file.is_some() && self.now.file_problem.is_none() {
            thread::sleep(SAVE_GRACE);
            (file_state, folder_state, loaded) = self.load_whole();
        }
        let is_news = self.now.file.is_some() && matches!(loaded, Ok(Some(_)));
        let modified = file_state.stamp.and_then(|stamp| stamp.modified).max(folder_state.modified());
        let written = self.context.game.repository().zip(modified.filter(|_| is_news));
        let by_git = written.is_some_and(|(repository, modified)| repository.wrote(modified));
        let old_branch = std::mem::replace(&mut self.now.branch, self.context.game.branch());
        let by_value = by_git || old_branch != self.now.branch;
        let has_changed = std::mem::replace(&mut self.now.file_state, file_state).stamp != file_state.stamp
            || (have_regions_changed && !matches!(loaded, Ok(None)));
        self.now.folder_state = folder_state;
        let (was_loaded, is_other_file) = (self.now.file.is_some(), matches!(loaded, Ok(Some(_))));
        if has_changed {
            self.note_replaced(modified, by_git);
        }
        self.now.built_in &= file_state.stamp.is_none();
        match loaded {
            Ok(file) => {
                self.now.file_problem = None;
                self.now.built_in = file_state.stamp.is_none() && (file.is_some() || self.now.built_in);
                file.into_iter().for_each(|file| self.adopt(file, by_value));
                self.loaded_folder = self.now.folder_state.clone();
            }
            Err(problem) => {
                if self.now.file_problem.as_ref() != Some(&problem) {
                    tracing::warn!("{problem}");
                }
                self.now.file_problem = Some(problem);
            }
        }
        if was_loaded {
            self.load_drafts()
        } else {
            self.reload_drafts()
        }
        self.resolve_name_collisions();
        if is_other_file || old_branch != self.now.branch {
            self.review_requests(None);
        }
        self.publish();
    }

    /// Applies a change to the game's materials or models. The file is read again only if they
    /// break it, which that reading then gives a line for, or may have mended it.
    fn reload_assets(&mut self) {
        let assets = self.context.asset_cache.current();
        if Arc::ptr_eq(&assets, &self.now.assets) {
            return;
        }
        let reloaded = self.now.file.as_ref().and_then(|file| file.with_library(&assets.library).ok());
        let is_whole = reloaded.is_some() && self.now.file_problem.is_none();
        self.now.file = reloaded.or(self.now.file.take());
        self.move_drafts();
        (self.now.assets, self.now.asset_reloads) = (assets, self.now.asset_reloads + 1);
        if is_whole { self.publish() } else { self.now.file_state.doubtful = true }
    }

    /// The map's new state, with its region files. None if that is the state already held.
    fn load_whole(&mut self) -> (FileState, FolderState, Result<Option<MapFile>, Problem>) {
        if let Err(error) = self.journal.finish() {
            let detail = format!(
                "the last edit's files cannot be moved into place beside {} ({error}): check the folders' permissions",
                self.shown_path()
            );
            let file_state = FileState { doubtful: true, ..self.now.file_state };
            return (file_state, self.now.folder_state.clone(), Err(Problem::new(Code::FileInvalid, detail)));
        }
        let (file_state, loaded) = self.load();
        if let (Ok(Some(bare)), None) = (&loaded, &self.now.file)
            && let Some((file, folder_state)) = self.open_cached(bare)
        {
            return (file_state, folder_state, Ok(Some(file)));
        }
        let (reader, held) =
            (FolderReader::new(self.regions_folder(), self.loaded_folder.clone()), self.now.file.as_ref());
        let with_regions = |file: MapFile| {
            let (has_regions, folder) =
                (file.regions().is_some(), MapFile::folder_name(self.now.name.as_ref()));
            let file = guarded(|| file.with_regions(&folder, &reader, held)).map_err(|mut problem| {
                let advice = ". A region file that loaded here before it was damaged can be written back: set the map's storage to regions";
                problem.detail.extend(held.map(|_| advice));
                problem
            })?;
            let is_held = |held: &MapFile| {
                held.fingerprint() == file.fingerprint()
                    && Arc::ptr_eq(held.map().library(), file.map().library())
            };
            Ok((!(has_regions && held.is_some_and(is_held))).then_some(file))
        };
        let loaded = loaded.and_then(|file| file.map_or(Ok(None), with_regions));
        (file_state, reader.into_state(), loaded)
    }

    /// The same for its own file.
    fn load(&self) -> (FileState, Result<Option<MapFile>, Problem>) {
        let Snapshot { name, file: held, built_in, assets, .. } = &self.now;
        let unreadable = |error: io::Error| {
            Problem::new(
                Code::FileInvalid,
                format!("{} cannot be read ({error}): check its permissions", self.shown_path()),
            )
        };
        let parse = |bytes: Bytes| {
            guarded(|| MapFile::take(&name.file_name(), bytes, &assets.library, self.now.map()))
                .map(Some)
                .map_err(|mut problem| {
                    // A material may be unknown only because the file that defines it is broken.
                    problem
                        .detail
                        .extend(assets.materials_problem.iter().map(|other| format!(". Also, {other}")));
                    problem
                })
        };
        let file_state = match FileState::take(&self.path) {
            Ok(file_state) => file_state,
            Err(error) => return (FileState { stamp: None, doubtful: true }, Err(unreadable(error))),
        };
        let bytes = file_state.stamp.map(|_| self.read());
        let loaded = match (bytes, held) {
            (Some(Ok(bytes)), Some(held))
                if Arc::ptr_eq(held.map().library(), &assets.library)
                    && held.regions().is_none()
                    && holds(held, &bytes) =>
            {
                Ok(None)
            }
            (Some(Ok(bytes)), _) => parse(bytes),
            // A program that holds the file lets go of it without a trace.
            (Some(Err(error)), _) => {
                return (FileState { doubtful: true, ..file_state }, Err(unreadable(error)));
            }
            (None, None) => built_in::text(name).map_or(Ok(None), |text| parse(text.into())),
            (None, Some(_)) if *built_in => Ok(None),
            (None, Some(_)) => Err(Problem::new(Code::FileMissing, format!("{} is gone", self.shown_path()))
                .remedy_for(
                    RemedyAction::RestoreMap,
                    name.as_ref(),
                    &format!("restore it, or add the map {name} from {name} to write it back as it last was"),
                )),
        };
        (file_state, loaded)
    }

    /// A file that is already known to be unreadable is not waited for again.
    fn read(&self) -> io::Result<Bytes> {
        if self.now.file_problem.is_some() { fs::read(&self.path) } else { held::read(&self.path) }
            .map(Bytes::from)
    }

    /// An outside edit becomes a commit by `file`. One that changed only the layout takes no revision.
    fn adopt(&mut self, file: MapFile, by_value: bool) {
        let is_as_last_served = self
            .revision_file
            .read()
            .is_some_and(|last| !last.is_retired && last.fingerprint == file.fingerprint());
        if !is_as_last_served && !self.now.built_in {
            let restored = self.context.drafts.restore(self.now.name.as_ref(), file.fingerprint());
            restored.unwrap_or_else(|problem| tracing::warn!("{problem}"));
        }
        let revision = self.revision_for(&file);
        // This may bake the base twice. It is done once, here, so that no socket does it on an async thread.
        file.map().obstacle();
        let is_first = self.now.file.is_none();
        match self.now.map().map(|held| Change::between(held, file.map())) {
            Some(change) if change.is_empty() && file.revision().unwrap_or_default() <= self.now.revision => {
            }
            Some(change) => {
                let what = Some(in_brief(&change)).filter(|it| !it.is_empty()).map(|it| format!(": {it}"));
                let summary = format!(
                    "{} was changed {}{}",
                    self.now.name.file_name(),
                    if by_value { "by git" } else { "on disk" },
                    what.unwrap_or_default()
                );
                let header = CommitHeader { revision, actor: FILE_ACTOR.into(), summary };
                let commit = [Pending::new(header, change, Origin { by_value, ..Origin::EDIT })];
                match self.stage(&commit, &[], file.fingerprint()) {
                    Ok(()) => self.finish_pending(true),
                    Err(problem) => tracing::warn!("{problem}"),
                }
                commit
                    .iter()
                    .zip(self.deltas_of(&commit))
                    .for_each(|(commit, delta)| self.log(commit, delta));
            }
            None => (self.now.revision, self.now.opened_at) = (revision, revision),
        }
        self.now.file = Some(file);
        self.write_revision_file();
        // The first is left until readers have the map.
        if !is_first {
            self.renew_baseline();
        }
    }
}
