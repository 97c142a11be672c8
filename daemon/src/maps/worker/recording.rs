//! Recording commits in the history, around the write that makes them.

use spawnite_protocol::{Problem, edit::EditOptions};
use spawnite_terrain::{Change, Patch};

use super::MapWorker;
use crate::{
    history::{
        answers::{self, Receipt},
        commits::{self, CommitPatch, NewCommit, Origin},
    },
    maps::deltas::CommitHeader,
};

/// A commit that the file is about to hold.
pub struct Pending {
    pub header: CommitHeader,
    pub change: Change,
    pub patch: Patch,
    pub origin: Origin,
}

impl Pending {
    pub fn new(header: CommitHeader, change: Change, origin: Origin) -> Self {
        Self { header, patch: Patch::of(&change), change, origin }
    }
}

/// How busy a map's queue is.
#[derive(Clone, Copy)]
pub enum Activity {
    Working,
    Idle,
    Stopping,
}

impl MapWorker {
    /// The receipt of an earlier request with this one's id.
    pub fn find_receipt(&mut self, options: &EditOptions) -> Result<Option<Receipt>, Problem> {
        let Some(id) = answers::id_of(options) else { return Ok(None) };
        // The answers to a failed write must go first, or a retry would be told that it had landed.
        let has_failed = self.pending_result == Some(false);
        self.history.with(|db| {
            if has_failed {
                commits::abandon(db)?;
            }
            answers::find_receipt(db, id)
        })
    }

    /// Records the answers to requests that changed nothing. If that fails, a retry runs again and does no harm.
    pub fn keep_receipts(&mut self, receipts: &[Receipt]) {
        if !receipts.is_empty() {
            let _ = self.stage_rows(&[], receipts, None);
        }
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
            [self.now.revision].into_iter().chain(pending.iter().map(|commit| commit.header.revision));
        let rows = pending.iter().zip(follows).map(|(Pending { header, change, patch, origin }, follows)| {
            NewCommit {
                revision: header.revision,
                follows,
                actor: &header.actor,
                branch: &branch,
                summary: &header.summary,
                origin,
                changed: change.changed(),
                patch: CommitPatch::Map(patch),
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
        let left_over = self.pending_result;
        self.history.with(|db| {
            left_over
                .map_or(Ok(()), |landed| if landed { commits::confirm(db) } else { commits::abandon(db) })?;
            commits::stage(db, rows, fingerprint)?;
            answers::keep(db, receipts)
        })?;
        self.pending_result = None;
        Ok(())
    }

    /// Confirms the pending commits if the file took them, and drops them if not. If that cannot be stored, it is tried again later.
    pub fn finish_pending(&mut self, landed: bool) {
        let finished =
            self.history.with(|db| if landed { commits::confirm(db) } else { commits::abandon(db) });
        self.pending_result =
            finished.inspect_err(|problem| tracing::warn!("{problem}")).err().map(|_| landed);
    }

    /// Renews the baseline if it is too far behind. That costs about as much as one commit.
    pub fn renew_stale_baseline(&mut self, activity: Activity) {
        let most_behind = match activity {
            Activity::Working => 500,
            // Fewer than the commits that never expire.
            Activity::Idle => 7,
            Activity::Stopping => 0,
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

    /// Finishes what a failed or a lost database left undone.
    pub fn repair_history(&mut self) {
        if let Some(landed) = self.pending_result {
            self.finish_pending(landed);
        }
        if self.now.file.is_some() && self.history.is_gone() && self.history.with(|_| Ok(())).is_ok() {
            self.publish();
        }
    }
}
