//! Recording commits in the history, around the write that makes them.

use spawnite_protocol::{Problem, edit::EditOptions};
use spawnite_terrain::{Change, Patch};

use super::MapWorker;
use crate::{
    history::{
        answers::{self, Receipt},
        commits::{self, NewCommit, Origin, Wrote},
    },
    maps::deltas::Heading,
};

/// A commit that the file is about to hold.
pub struct Pending {
    pub heading: Heading,
    pub change: Change,
    pub record: Patch,
    pub origin: Origin,
}

impl Pending {
    pub fn new(heading: Heading, change: Change, origin: Origin) -> Self {
        Self { heading, record: Patch::of(&change), change, origin }
    }
}

/// How busy a map's queue is.
#[derive(Clone, Copy)]
pub enum Pace {
    Working,
    Idle,
    Stopping,
}

impl MapWorker {
    /// The receipt of an earlier request with this one's id.
    pub fn recall(&mut self, options: &EditOptions) -> Result<Option<Receipt>, Problem> {
        let Some(id) = answers::id_of(options) else { return Ok(None) };
        // The answers to a failed write must go first, or a retry would be told that it had landed.
        let has_failed = self.unsettled == Some(false);
        self.history.with(|db| {
            if has_failed {
                commits::abandon(db)?;
            }
            answers::recall(db, id)
        })
    }

    /// Records commits, and the answers to them, as pending.
    pub fn stage(
        &mut self,
        pending: &[Pending],
        receipts: &[Receipt],
        fingerprint: u128,
    ) -> Result<(), Problem> {
        let branch = self.now.branch.clone();
        let follows =
            [self.now.revision].into_iter().chain(pending.iter().map(|commit| commit.heading.revision));
        let rows =
            pending.iter().zip(follows).map(|(Pending { heading, change, record, origin }, follows)| {
                NewCommit {
                    revision: heading.revision,
                    follows,
                    actor: &heading.actor,
                    branch: &branch,
                    summary: &heading.summary,
                    origin,
                    changed: change.changed(),
                    wrote: Wrote::Map(record),
                }
            });
        self.stage_rows(&rows.collect::<Vec<_>>(), receipts, Some(fingerprint))
    }

    pub(super) fn stage_rows(
        &mut self,
        rows: &[NewCommit],
        receipts: &[Receipt],
        fingerprint: Option<u128>,
    ) -> Result<(), Problem> {
        let left_over = self.unsettled;
        self.history.with(|db| {
            left_over
                .map_or(Ok(()), |landed| if landed { commits::confirm(db) } else { commits::abandon(db) })?;
            commits::stage(db, rows, fingerprint)?;
            answers::keep(db, receipts)
        })?;
        self.unsettled = None;
        Ok(())
    }

    /// Says whether the file took the pending commits. If that cannot be stored, it is tried again later.
    pub fn settle(&mut self, landed: bool) {
        let settled =
            self.history.with(|db| if landed { commits::confirm(db) } else { commits::abandon(db) });
        self.unsettled = settled.inspect_err(|problem| tracing::warn!("{problem}")).err().map(|_| landed);
    }

    /// Renews the baseline if it is too far behind. That costs about as much as one commit.
    pub fn keep_baseline_up(&mut self, pace: Pace) {
        let most_behind = match pace {
            Pace::Working => 500,
            // Fewer than the commits that never expire.
            Pace::Idle => 7,
            Pace::Stopping => 0,
        };
        let is_recent = self.baseline_at.is_some_and(|(generation, revision)| {
            generation == self.history.generation
                && self.now.revision.0.saturating_sub(revision.0) <= most_behind
        });
        if !is_recent && self.now.close_reason.is_none() {
            self.renew_baseline();
        }
    }

    /// Due at once for a file that the daemon did not write, whose layout no commit tells of.
    pub fn renew_baseline(&mut self) {
        let Some(file) = &self.now.file else { return };
        self.history
            .keep_baseline(self.now.revision, file)
            .unwrap_or_else(|problem| tracing::warn!("{problem}"));
        self.baseline_at = Some((self.history.generation, self.now.revision));
    }

    /// Mends what a failed or a lost database left undone.
    pub fn keep_history_up(&mut self) {
        if let Some(landed) = self.unsettled {
            self.settle(landed);
        }
        if self.now.file.is_some() && self.history.is_gone() && self.history.with(|_| Ok(())).is_ok() {
            self.publish();
        }
    }
}
