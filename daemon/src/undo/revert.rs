//! Undoing an agent's edits by their values, so it does not matter whether they have been saved since.

use std::sync::Arc;

use spawnite_protocol::{Problem, Revision, history::CommitKind};
use spawnite_terrain::{Map, Outcome, Patch, WriteSet};

use super::{
    reversal::{OnOverlap, Reversal},
    step::Step,
};
use crate::history::commits::Origin;

#[derive(Clone)]
pub struct Revert {
    /// In the order to undo them.
    patches: Vec<Patch>,
    /// The commits among them.
    pub reverses: Vec<Revision>,
    /// What others have committed since, which a change of the base or the grid must not deform.
    pub later_work: Option<Arc<WriteSet>>,
    pub is_redo: bool,
    pub force: bool,
    summary: String,
}

impl Revert {
    pub fn new(summary: String, is_redo: bool, force: bool) -> Self {
        Self { patches: Vec::new(), reverses: Vec::new(), later_work: None, is_redo, force, summary }
    }

    /// Adds the patch of an edit, as it was first made.
    pub fn push(&mut self, patch: Patch) {
        self.patches.push(if self.is_redo { patch.reversed() } else { patch });
    }

    pub fn reverse(&self, map: &Map) -> Result<Reversal, Problem> {
        let on_overlap = if self.force { OnOverlap::Overwrite } else { OnOverlap::Spare };
        self.patches.iter().try_fold(Reversal::new(map, on_overlap), |reversal, patch| {
            reversal.undo(&Step::by_value(patch.clone(), self.later_work.clone()))?.refit_displaced()
        })
    }

    pub fn run_on(&self, map: &Map) -> Result<Outcome, Problem> {
        Outcome::of(self.reverse(map)?.change, self.summary.clone())
    }

    pub fn origin(&self) -> Origin {
        let kind = match (self.reverses.is_empty(), self.is_redo) {
            (true, _) => CommitKind::Edit,
            (false, true) => CommitKind::Redo,
            (false, false) => CommitKind::Undo,
        };
        Origin { kind, reverses: self.reverses.clone(), ..Origin::EDIT }
    }
}
