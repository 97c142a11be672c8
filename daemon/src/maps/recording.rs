//! The keeper's dealings with the history: recording commits around a write, and recovering at the start.

use std::sync::Arc;

use spawnite_protocol::{Problem, Revision, edit::EditOptions};
use spawnite_terrain::{Change, MapFile, Record};

use super::{deltas::Heading, keeper::Keeper};
use crate::{
    drafts::{self, Draft, DraftView},
    history::{
        FILE_ACTOR,
        answers::{self, Receipt},
        commits::{self, NewCommit, Origin},
        draft_store,
    },
};

/// A commit that the file is about to hold.
pub struct Pending {
    pub heading: Heading,
    pub change: Change,
    pub record: Record,
    pub origin: Origin,
}

impl Pending {
    pub fn new(heading: Heading, change: Change, origin: Origin) -> Self {
        Self { heading, record: Record::of(&change), change, origin }
    }
}

impl Keeper {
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
        let follows =
            [self.now.revision].into_iter().chain(pending.iter().map(|commit| commit.heading.revision));
        let rows =
            pending.iter().zip(follows).map(|(Pending { heading, change, record, origin }, follows)| {
                NewCommit {
                    revision: heading.revision,
                    follows,
                    actor: &heading.actor,
                    branch: &self.now.branch,
                    summary: &heading.summary,
                    origin,
                    changed: change.changed(),
                    record: Some(record),
                }
            });
        let (rows, left_over): (Vec<NewCommit>, _) = (rows.collect(), self.unsettled);
        self.history.with(|db| {
            left_over
                .map_or(Ok(()), |landed| if landed { commits::confirm(db) } else { commits::abandon(db) })?;
            commits::stage(db, &rows, fingerprint)?;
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

    /// At the map's first load: settles what a dead daemon left pending, and gives the file its revision.
    pub fn recover(&mut self, file: &MapFile) -> Revision {
        let (own, fingerprint, ledger) =
            (file.revision().unwrap_or_default(), file.fingerprint(), self.ledger.read());
        let newest = |keeper: &mut Self| {
            keeper
                .history
                .with(|db| commits::newest(db))
                .inspect_err(|problem| tracing::warn!("{problem}"))
                .ok()
                .flatten()
        };
        if let Some((pending, expected, true)) = newest(self) {
            // Someone may have edited the file since, but then it still has the revision that was written.
            self.settle(
                expected == Some(fingerprint)
                    || own == pending
                    || ledger.is_some_and(|(last, _)| last >= pending),
            );
        }
        let known = newest(self).map(|(revision, fingerprint, _)| (revision, fingerprint)).into_iter();
        match known
            .chain(ledger.map(|(revision, fingerprint)| (revision, Some(fingerprint))))
            .max_by_key(|(revision, _)| *revision)
        {
            None => own,
            Some((last, seen)) if seen == Some(fingerprint) => own.max(last),
            Some((last, _)) if self.ledger.is_retired() => own.max(last.next()),
            Some((last, _)) => self.record_unseen_edit(own.max(last.next()), last, fingerprint),
        }
    }

    /// Reads the map's drafts, once it has loaded.
    pub fn load_drafts(&mut self) {
        let Some(map) = self.now.map().cloned() else { return };
        let stored = self.history.with(|db| {
            draft_store::load_all(db)?.into_iter().map(|draft| drafts::catch_up(db, draft)).collect()
        });
        let stored: Vec<Draft> =
            stored.inspect_err(|problem| tracing::warn!("{problem}")).unwrap_or_default();
        stored.into_iter().for_each(|draft| self.now.drafts.put(DraftView::new(Arc::new(draft), &map, None)));
        self.stored_in = self.history.generation;
    }

    /// A draft's work is in the map now.
    pub fn mark_saved(&mut self, id: i64) {
        let (Some(view), Some(map)) =
            (self.now.drafts.iter().find(|view| view.draft.id == id), self.now.map())
        else {
            return;
        };
        let (mut draft, map) = (Draft::clone(&view.draft), map.clone());
        draft.saved(self.now.revision);
        // If this fails, the commit itself tells the next start.
        let _ = self
            .history
            .with(|db| draft_store::store(db, &draft))
            .inspect_err(|problem| tracing::warn!("{problem}"));
        self.now.drafts.put(DraftView::new(Arc::new(draft), &map, None));
    }

    /// Mends what a failed or a lost database left undone. The drafts in memory go into a new one.
    pub fn keep_history_up(&mut self) {
        if let Some(landed) = self.unsettled {
            self.settle(landed);
        }
        if self.now.file.is_some() && (self.history.is_gone() || self.stored_in != self.history.generation) {
            let drafts = &self.now.drafts;
            if self
                .history
                .with(|db| drafts.iter().try_for_each(|view| draft_store::store(db, &view.draft)))
                .is_ok()
            {
                self.stored_in = self.history.generation;
                self.publish();
            }
        }
    }

    fn record_unseen_edit(&mut self, revision: Revision, follows: Revision, fingerprint: u128) -> Revision {
        let commit = [NewCommit {
            revision,
            follows,
            actor: FILE_ACTOR,
            branch: &self.now.branch,
            summary: &format!("{} was changed while the daemon was stopped", self.now.name.file_name()),
            origin: &Origin { by_value: true, ..Origin::EDIT },
            changed: Default::default(),
            record: None,
        }];
        let recorded = self
            .history
            .with(|db| commits::stage(db, &commit, fingerprint).and_then(|()| commits::confirm(db)));
        recorded.unwrap_or_else(|problem| tracing::warn!("{problem}"));
        revision
    }
}
