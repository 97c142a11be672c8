//! Keeps each request's list of edits true to the map, however they come to be undone or redone.

use std::cmp::Ordering;

use spawnite_protocol::requests::AgentRequest;
use spawnite_terrain::{Map, Patch, WriteSet};

use super::MapWorker;
use crate::{history::commits, undo::Chain};

impl MapWorker {
    /// To be called after a change that may have taken edits back or restored them. `near` is all that it wrote.
    pub fn review_requests(&mut self, near: Option<&WriteSet>) {
        let list = self.context.requests.list();
        let name = self.now.name.to_string();
        for request in list.requests.iter().filter(|it| it.map == name && !it.edits.is_empty()) {
            if near.is_none_or(|near| self.may_affect(request, near)) {
                let undone = self.find_undone(request);
                self.context.requests.correct(request.id, &undone);
            }
        }
    }

    fn may_affect(&mut self, request: &AgentRequest, near: &WriteSet) -> bool {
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

    /// For each edit, whether it is undone, where that can be known.
    fn find_undone(&mut self, request: &AgentRequest) -> Vec<Option<bool>> {
        let draft = request.draft.as_ref().and_then(|name| self.now.drafts.get(name, &self.now.branch));
        let Some(mut map) = draft.and_then(|view| view.preview().ok()).or(self.now.map()).cloned() else {
            return Vec::new();
        };
        let (mut undone, mut by_history) = (vec![None; request.edits.len()], vec![None; request.edits.len()]);
        // An edit hides the older ones that it lies over, so each that stands is peeled off.
        for index in (0..undone.len()).rev() {
            let (patch, is_undone) = self.look_up(request, index);
            (undone[index], by_history[index]) =
                (patch.as_ref().and_then(|it| is_gone_from(it, &map)), is_undone);
            if let Some(Ok(change)) = patch.filter(|_| undone[index] == Some(false)).map(|it| it.undo(&map)) {
                map = change.after().clone();
            }
        }
        // An undone edit's old values are those of the undone ones beneath it, so those are put back.
        let open = undone.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
        for (index, is_undone) in undone.iter_mut().enumerate().take(open) {
            let Some(patch) = self.look_up(request, index).0 else { continue };
            *is_undone = is_undone.or_else(|| is_gone_from(&patch, &map));
            if let Some(Ok(change)) = is_undone.map(|_| patch.reversed().undo(&map)) {
                map = change.after().clone();
            }
        }
        undone.into_iter().zip(by_history).map(|(by_value, by_history)| by_value.or(by_history)).collect()
    }

    /// An edit's patch, and for a commit, whether the history has it as undone.
    fn look_up(&mut self, request: &AgentRequest, index: usize) -> (Option<Patch>, Option<bool>) {
        let edit = &request.edits[index];
        if edit.revision.is_none() {
            return (self.context.requests.patch(request.id, index).ok(), None);
        }
        let found =
            self.history.with(|db| match Chain::of_edit(db, edit)?.filter(|chain| !chain.0.is_empty()) {
                Some(chain) => Ok((chain.0[0].patch(db)?, Some(chain.is_undone()))),
                None => Ok((None, None)),
            });
        found.unwrap_or_default()
    }
}

/// Whether a map has more of a patch's old values than of its new ones. None where it has neither.
fn is_gone_from(patch: &Patch, map: &Map) -> Option<bool> {
    let (not_new, not_old) = (patch.written_values_changed(map), patch.covered_values_changed(map));
    let [old, new] = [not_new.without(&not_old), not_old.without(&not_new)].map(|write_set| {
        let footprint = write_set.footprint();
        footprint.points + footprint.cells + footprint.instances + footprint.entries.len()
    });
    Some(old.cmp(&new)).filter(|it| it.is_ne()).map(Ordering::is_gt)
}
