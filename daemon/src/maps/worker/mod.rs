//! The one owner of a map. Each file here gives it one of its duties.

mod creating;
mod drafts;
mod git;
mod loading;
mod recording;
mod recovery;
mod regions;
mod requests;
mod saving;
mod tile_cache;

use std::{fs::File, path::PathBuf, sync::Arc, time::Instant};

pub use creating::map_exists;
pub use recording::{Activity, Pending};
pub use saving::WriteResult;
use spawnite_protocol::{Revision, discovery::MAPS_FOLDER};
use spawnite_terrain::MapFile;
use tokio::sync::watch;

use super::{CloseReason, GameContext, Snapshot, deltas::DeltaLog};
use crate::{
    disk::{FileState, FolderState, Journal, TileCache, Writer},
    drafts::Drafts,
    game::MapName,
    history::{History, RevisionFile},
};

/// Keeps one map's snapshot and its file in step. Only that map's queue thread has it.
pub struct MapWorker {
    pub now: Snapshot,
    path: PathBuf,
    writer: Writer,
    journal: Journal,
    /// The region files that the map in hand was read from or written to.
    loaded_folder: FolderState,
    /// What the map in hand loads its tiles from.
    tile_cache: Option<TileCache>,
    /// The map as that had it, until the first load has been compared with it.
    as_cached: Option<MapFile>,
    /// When each of the folder's files was last looked at.
    scanned: Option<Instant>,
    /// Another map has drafts that were made under this one's name.
    awaits_drafts: bool,
    /// The file that the last commit replaced. Closing it takes about as long as a small commit, so that waits for the answer.
    pub replaced_file: Option<File>,
    revision_file: RevisionFile,
    pub history: History,
    /// Whether pending commits landed, if that is not yet recorded in the history.
    pub pending_result: Option<bool>,
    at_risk: Option<git::AtRisk>,
    /// The generation of the history that was last given a baseline, and the map's revision then.
    baseline_at: Option<(u64, Revision)>,
    /// The epoch that the revision file was last written in.
    revision_file_epoch: String,
    pub context: Arc<GameContext>,
    readers: watch::Sender<Option<Arc<Snapshot>>>,
}

impl MapWorker {
    pub fn open(
        name: MapName,
        context: Arc<GameContext>,
        readers: watch::Sender<Option<Arc<Snapshot>>>,
    ) -> Self {
        let game = &context.game;
        let (path, revision_file) = (game.map_path(&name), RevisionFile::of(game, &name));
        let writer = Writer::new(path.clone(), game.state_folder().join("maps"), context.checkpoint.clone());
        let journal = Journal::new(game.maps_folder(), name.as_ref(), context.checkpoint.clone());
        let history = History::new(
            game,
            &context.lock,
            &name,
            revision_file.read().is_some_and(|last| !last.is_retired),
        );
        let now = Snapshot {
            name,
            revision: Revision::default(),
            opened_at: Revision::default(),
            file: None,
            built_in: false,
            file_problem: None,
            file_state: FileState { stamp: None, doubtful: true },
            folder_state: FolderState::default(),
            deltas: DeltaLog::default(),
            assets: context.asset_cache.current(),
            asset_reloads: 0,
            branch: game.branch(),
            drafts: Drafts::default(),
            history_warning: None,
            drafts_warning: None,
            is_at_risk: false,
            note: None,
            close_reason: None,
        };
        let mut worker = Self {
            now,
            path,
            writer,
            journal,
            loaded_folder: FolderState::default(),
            tile_cache: None,
            as_cached: None,
            scanned: None,
            awaits_drafts: false,
            replaced_file: None,
            revision_file,
            history,
            pending_result: None,
            at_risk: None,
            baseline_at: None,
            revision_file_epoch: String::new(),
            context,
            readers,
        };
        worker.resume_risk();
        worker.refresh();
        worker
    }

    /// A new epoch means a new state folder, which has no record of the revision being served.
    pub fn restore_revision_file(&mut self) {
        if self.revision_file_epoch != self.context.lock.epoch() {
            self.write_revision_file();
        }
    }

    /// Tells readers that the map has gone from this name.
    pub fn close(&mut self, close_reason: CloseReason) {
        let _ = self.revision_file.retire();
        self.now.close_reason = Some(close_reason);
        self.publish();
    }

    /// The revision of a file that arrives whole. It never goes back, even across a restart.
    pub fn revision_for(&mut self, file: &MapFile) -> Revision {
        if self.now.file.is_some() {
            file.revision().unwrap_or_default().max(self.now.revision.next())
        } else {
            self.recover(file)
        }
    }

    pub fn shown_path(&self) -> String {
        format!("{MAPS_FOLDER}/{}", self.now.name.file_name())
    }

    fn write_revision_file(&mut self) {
        self.revision_file_epoch = self.context.lock.epoch();
        if let Some(file) = &self.now.file
            && let Err(error) = self.revision_file.write(self.now.revision, file.fingerprint())
        {
            tracing::warn!("the revision of {} could not be recorded: {error}", self.now.name);
        }
    }

    pub fn publish(&mut self) {
        self.now.history_warning.clone_from(&self.history.warning);
        self.now.is_at_risk = self.at_risk.is_some();
        self.readers.send_replace(Some(Arc::new(self.now.clone())));
    }
}

fn holds(file: &MapFile, bytes: &[u8]) -> bool {
    file.pieces().into_iter().try_fold(bytes, <[u8]>::strip_prefix).is_some_and(<[u8]>::is_empty)
}
