//! What a client can ask a map to write.

use std::sync::Arc;

use parking_lot::Mutex;
use spawnite_protocol::{
    Problem,
    edit::{Edit, EditOptions, Material, OnBaseMove, Tool},
};
use spawnite_terrain::{Change, Drag, Engine, Map, Outcome, Progress};

use super::DraftAction;
use crate::{
    maps::importing::ImportWork,
    requests::HeldRequest,
    running::{self, Ticket},
    thread_pools::watched,
    undo::{Revert, Undo},
};

/// Receives the change that some work made, so that it can be drawn and judged off the map's thread.
type ChangeSlot = Arc<Mutex<Option<Change>>>;

#[derive(Clone)]
pub enum Work {
    Edits(Vec<Edit>, Progress),
    /// Shared with its socket, which keeps it if the commit is refused.
    Stroke(Arc<Mutex<Drag>>),
    Import(ImportWork),
    /// A tool with a fault in it.
    #[cfg(test)]
    Panic,
    Undo(Undo),
    Revert(Revert),
    /// Saves the draft that the options name.
    Save(SaveOptions),
    /// Acts on the draft that the options name.
    Draft(DraftAction),
}

#[derive(Clone, Copy)]
pub struct SaveOptions {
    pub force: bool,
    pub crop: bool,
    pub on_base_move: Option<OnBaseMove>,
}

/// Work, and who it is for.
#[derive(Clone)]
pub struct Submission {
    pub work: Work,
    pub options: EditOptions,
    pub actor: String,
    /// The agent's request whose list of edits this joins.
    pub request: Option<HeldRequest>,
    pub ticket: Ticket,
    pub change: ChangeSlot,
}

impl Submission {
    pub fn new(work: Work, options: EditOptions, default_actor: &str) -> Self {
        running::label(&options);
        let actor = options.actor.clone().unwrap_or_else(|| default_actor.into());
        Self {
            work,
            options,
            actor,
            request: None,
            ticket: Ticket::for_current_request(),
            change: ChangeSlot::default(),
        }
    }
}

impl Work {
    /// Whether it needs nothing but the map.
    pub fn is_an_edit(&self) -> bool {
        !matches!(self, Self::Undo(_) | Self::Save(_) | Self::Draft(_))
    }

    /// The tool, if this is an edit of materials.json.
    pub fn shared_material(&self) -> Option<&Material> {
        let Self::Edits(edits, ..) = self else { return None };
        match &edits[..] {
            [Edit { tool: Tool::Material(tool), .. }] if tool.game => Some(tool),
            _ => None,
        }
    }

    /// Runs an edit on a map.
    pub fn run_on(&self, map: &Map) -> Result<Outcome, Problem> {
        match self {
            Self::Edits(edits, progress) => {
                // The tools move the bar themselves.
                let run = || spawnite_terrain::run_watched(map, edits, Engine::default(), progress);
                let outcome = watched(&progress.muted(), run)?;
                progress.check().map(|()| outcome)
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
            // Their targets run these.
            Self::Undo(_) | Self::Save(_) | Self::Draft(_) => Err(running::internal_fault()),
        }
    }
}
