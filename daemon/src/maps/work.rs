use std::sync::Arc;

use parking_lot::Mutex;
use spawnite_protocol::{
    Problem,
    edit::{Edit, OnBaseMove},
};
use spawnite_terrain::{Change, Drag, Engine, Map, Outcome, Progress};

use super::{importing::ImportWork, revert::Revert};
use crate::{history::undo::Undo, thread_pools::watched};

/// Is left the change that some edits made, so that it can be pictured off the map's queue.
pub type Witness = Arc<Mutex<Option<Change>>>;

/// What a client can ask a map's queue to commit.
pub enum Work {
    Edits(Vec<Edit>, Progress, Option<Witness>),
    /// Shared with its socket, which keeps it if the commit is refused.
    Stroke(Arc<Mutex<Drag>>),
    Import(ImportWork),
    /// A tool with a fault in it.
    #[cfg(test)]
    Panic,
    Undo(Undo),
    Revert(Revert),
    /// Saves the draft that the options name.
    Save {
        force: bool,
        crop: bool,
        on_base_move: Option<OnBaseMove>,
    },
}

impl Work {
    /// Whether it needs nothing but the map.
    pub fn is_an_edit(&self) -> bool {
        !matches!(self, Self::Undo(_) | Self::Save { .. })
    }

    /// Runs the tools on a map. An undo and a save have none.
    pub fn run_on(&self, map: &Map) -> Result<Outcome, Problem> {
        match self {
            Self::Edits(edits, progress, witness) => {
                // The tools move the bar themselves.
                let run = || spawnite_terrain::run_watched(map, edits, Engine::default(), progress);
                let outcome = watched(&progress.muted(), run)?;
                progress.check()?;
                witness.iter().for_each(|witness| *witness.lock() = Some(outcome.change.clone()));
                Ok(outcome)
            }
            Self::Stroke(stroke) => {
                let mut stroke = stroke.lock();
                stroke.rebase(map)?;
                stroke.finish()
            }
            #[cfg(test)]
            Self::Panic => panic!("a fault in a tool"),
            Self::Import(import) => import.run_on(map),
            Self::Revert(revert) => revert.run_on(map),
            Self::Undo(_) | Self::Save { .. } => Ok(Outcome::nothing(map, "there is no tool to run")),
        }
    }
}
