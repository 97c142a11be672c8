//! Undo and redo, for commits, for a draft's saved steps and for all that an agent did for a request.
//!
//! Each is a list of [`Step`]s: a patch to reverse, and what is known of the work done since. A [`Reversal`] checks
//! each against that work and applies its old values. A redo is the undo of an undo.

mod chain;
mod choose;
mod of_commits;
mod overlaps;
mod reversal;
mod revert;
mod step;

pub use chain::Chain;
pub use overlaps::{Overlaps, union};
pub use reversal::{OnOverlap, Reversal};
pub use revert::Revert;
use spawnite_protocol::Revision;
pub use step::{Step, written_since};

/// A client's request to undo or redo.
#[derive(Clone)]
pub struct Undo {
    pub is_redo: bool,
    /// Default: the actor's latest.
    pub revisions: Option<Vec<Revision>>,
    pub force: bool,
}

/// `undo` and `undid`, or `redo` and `redid`.
pub fn verbs(is_redo: bool) -> (&'static str, &'static str) {
    if is_redo { ("redo", "redid") } else { ("undo", "undid") }
}
