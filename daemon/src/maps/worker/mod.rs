//! The one owner of a map. Each file here gives it one of its duties.

mod drafts;
mod git;
mod loading;
mod recording;
mod recovery;
mod requests;
mod saving;

use std::{path::PathBuf, sync::Arc};

pub use recording::Pace;
pub use recording::Pending;
pub use requests::Chain;
pub use saving::Saved;
use spawnite_protocol::{Revision, discovery::MAPS_FOLDER};
use spawnite_terrain::MapFile;
use tokio::sync::watch;

use super::{CloseReason, GameContext, Snapshot, deltas::DeltaLog};
use crate::{
    disk::{FileState, Writer},
    drafts::Drafts,
    game::MapName,
    history::{History, RevisionFile},
};

/// Keeps one map's snapshot and its file in step. Only that map's queue thread has it.
pub struct MapWorker {
    pub now: Snapshot,
    path: PathBuf,
    writer: Writer,
    revision_file: RevisionFile,
    pub history: History,
    /// Whether pending commits landed, while the history has yet to be told.
    pub unsettled: Option<bool>,
    at_risk: Option<git::AtRisk>,
    /// The generation of the history that was last given a baseline, and the map's revision then.
    baseline_at: Option<(u64, Revision)>,
    /// The epoch that the revision file was last written in.
    recorded_in: String,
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
        let history = History::new(
            game,
            &context.lock,
            &name,
            revision_file.read().is_some_and(|last| !last.is_retired),
        );
        let now = Snapshot {
            name,
            revision: Revision::default(),
            file: None,
            built_in: false,
            file_problem: None,
            file_state: FileState { stamp: None, doubtful: true },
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
            revision_file,
            history,
            unsettled: None,
            at_risk: None,
            baseline_at: None,
            recorded_in: String::new(),
            context,
            readers,
        };
        worker.resume_risk();
        worker.refresh();
        worker
    }

    /// A new epoch means a new state folder, which has no record of the revision being served.
    pub fn record_if_lost(&mut self) {
        if self.recorded_in != self.context.lock.epoch() {
            self.record();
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

    fn record(&mut self) {
        self.recorded_in = self.context.lock.epoch();
        if let Some(file) = &self.now.file
            && let Err(error) = self.revision_file.record(self.now.revision, file.fingerprint())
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
