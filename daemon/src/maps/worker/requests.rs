//! Keeps each request's list of edits true to the map, however they come to be undone or redone.

use std::cmp::Ordering;

use rusqlite::Connection;
use spawnite_protocol::{
    history::CommitKind,
    requests::{AgentRequest, RequestEdit},
};
use spawnite_terrain::{Map, Patch, WriteSet};

use super::MapWorker;
use crate::history::{
    Sql,
    commits::{self, Stored},
};

/// An edit's commit, and the undos and redos that followed it in turn.
pub struct Chain(pub Vec<Stored>);

impl Chain {
    /// None if it has expired, and empty if the edit made no commit.
    pub fn of(db: &Connection, edit: &RequestEdit) -> Sql<Option<Self>> {
        let Some(revision) = edit.revision else { return Ok(Some(Self(Vec::new()))) };
        let Some(first) = commits::find(db, revision)? else { return Ok(None) };
        // An edit that changed nothing is answered with the map's revision, which may be a neighbour's.
        if first.commit.actor != edit.actor || first.commit.kind != CommitKind::Edit {
            return Ok(Some(Self(Vec::new())));
        }
        let mut chain = vec![first];
        while let Some(next) =
            chain.last().and_then(|it| it.commit.undone_by.filter(|&by| by > it.commit.revision))
        {
            let Some(next) = commits::find(db, next)? else { return Ok(None) };
            chain.push(next);
        }
        Ok(Some(Self(chain)))
    }

    pub fn is_undone(&self) -> bool {
        self.0.len().is_multiple_of(2)
    }
}

impl MapWorker {
    /// To be called after a change that may have taken edits back or restored them. `near` is all that it wrote.
    pub fn review_requests(&mut self, near: Option<&WriteSet>) {
        let list = self.context.requests.list();
        let name = self.now.name.to_string();
        for request in list.requests.iter().filter(|it| it.map == name && !it.edits.is_empty()) {
            if near.is_none_or(|near| self.may_bear_on(request, near)) {
                let verdicts = self.judge(request);
                self.context.requests.correct(request.id, &verdicts);
            }
        }
    }

    fn may_bear_on(&mut self, request: &AgentRequest, near: &WriteSet) -> bool {
        request.edits.iter().enumerate().any(|(index, edit)| {
            let write_set = match edit.revision {
                None => self.context.requests.write_set(request.id, index),
                Some(revision) => {
                    let write_set = self
                        .history
                        .with(|db| commits::find(db, revision)?.map_or(Ok(None), |it| it.write_set()));
                    write_set.ok().flatten()
                }
            };
            write_set.is_some_and(|write_set| !write_set.meeting(near).is_empty())
        })
    }

    /// For each edit, whether it is undone, where that can be told.
    fn judge(&mut self, request: &AgentRequest) -> Vec<Option<bool>> {
        let draft = request.draft.as_ref().and_then(|name| self.now.drafts.get(name, &self.now.branch));
        let Some(mut map) = draft.and_then(|view| view.preview().ok()).or(self.now.map()).cloned() else {
            return Vec::new();
        };
        let (mut verdicts, mut by_history) =
            (vec![None; request.edits.len()], vec![None; request.edits.len()]);
        // An edit hides the older ones that it lies over, so each that stands is peeled off.
        for index in (0..verdicts.len()).rev() {
            let (record, is_undone) = self.look_up(request, index);
            (verdicts[index], by_history[index]) =
                (record.as_ref().and_then(|it| is_gone_from(it, &map)), is_undone);
            if let Some(Ok(change)) =
                record.filter(|_| verdicts[index] == Some(false)).map(|it| it.undo(&map))
            {
                map = change.after().clone();
            }
        }
        // An undone edit's old values are those of the undone ones beneath it, so those are put back.
        let open = verdicts.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
        for (index, verdict) in verdicts.iter_mut().enumerate().take(open) {
            let Some(record) = self.look_up(request, index).0 else { continue };
            *verdict = verdict.or_else(|| is_gone_from(&record, &map));
            if let Some(Ok(change)) = verdict.map(|_| record.reversed().undo(&map)) {
                map = change.after().clone();
            }
        }
        verdicts.into_iter().zip(by_history).map(|(by_value, by_history)| by_value.or(by_history)).collect()
    }

    /// An edit's record, and for a commit, whether the history has it as undone.
    fn look_up(&mut self, request: &AgentRequest, index: usize) -> (Option<Patch>, Option<bool>) {
        let edit = &request.edits[index];
        if edit.revision.is_none() {
            return (self.context.requests.record(request.id, index).ok(), None);
        }
        let found = self.history.with(|db| match Chain::of(db, edit)?.filter(|chain| !chain.0.is_empty()) {
            Some(chain) => Ok((chain.0[0].record(db)?, Some(chain.is_undone()))),
            None => Ok((None, None)),
        });
        found.unwrap_or_default()
    }
}

/// Whether a map has more of a record's old values than of its new ones. None where it has neither.
fn is_gone_from(record: &Patch, map: &Map) -> Option<bool> {
    let (not_new, not_old) = (record.written_values_changed(map), record.covered_values_changed(map));
    let [old, new] = [not_new.without(&not_old), not_old.without(&not_new)].map(|write_set| {
        let footprint = write_set.footprint();
        footprint.points + footprint.cells + footprint.instances + footprint.entries.len()
    });
    Some(old.cmp(&new)).filter(|it| it.is_ne()).map(Ordering::is_gt)
}
