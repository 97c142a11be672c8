//! The request that an agent is working on, and the list of what it does for it.

use spawnite_protocol::{
    Code, Notice, NoticeCode, Problem,
    requests::{AgentRequest, RequestEdit, RequestState},
};
use spawnite_terrain::{Patch, WriteSet};

use super::Requests;

/// A request that an agent has taken and not yet answered.
#[derive(Clone)]
pub struct HeldRequest {
    pub id: u64,
    pub draft: Option<String>,
    pub edits: Vec<RequestEdit>,
    creator: String,
    is_cancelled: bool,
}

impl HeldRequest {
    /// An agent that has not noticed a cancelling would otherwise go on, outside the draft.
    pub fn check_wanted(&self) -> Result<(), Problem> {
        let Self { id, creator, .. } = self;
        let detail = format!(
            "{creator} cancelled request {id}, so this was not done: stop work on it, and answer it to edit this map again"
        );
        if self.is_cancelled { Err(Problem::new(Code::Cancelled, detail)) } else { Ok(()) }
    }

    pub fn read_note(&self) -> Notice {
        let Self { id, creator, .. } = self;
        let message = format!("this shows {creator}'s unsaved edits too, since you hold request {id}");
        NoticeCode::ShowsDraft.notice(message).actor(creator).names(&self.draft)
    }

    pub fn edit_note(&self) -> Notice {
        let Self { id, creator, .. } = self;
        let message =
            format!("your edits join {creator}'s unsaved edits, since you hold request {id}: they save them");
        NoticeCode::JoinedDraft.notice(message).actor(creator).names(&self.draft)
    }

    /// `why` ends a sentence about the draft.
    pub fn commit_note(&self, why: &str) -> Notice {
        let Self { id, creator, .. } = self;
        let message = format!("this went to the file, since {creator}'s draft for request {id} {why}");
        NoticeCode::WentToFile.notice(message).actor(creator).names(&self.draft)
    }
}

impl Requests {
    /// The request about a map that an actor has taken and not answered.
    pub fn held_by(&self, actor: &str, map: &str) -> Option<HeldRequest> {
        let list = self.list();
        let is_held =
            |it: &&AgentRequest| it.agent.as_deref() == Some(actor) && it.answer.is_none() && it.map == map;
        let AgentRequest { id, draft, edits, creator, state, .. } =
            list.requests.iter().find(is_held)?.clone();
        self.hear_from(actor);
        Some(HeldRequest { id, draft, edits, creator, is_cancelled: state == RequestState::Cancelled })
    }

    /// An edit of a draft comes with its patch. A commit's is in the history.
    pub fn note_edit(&self, id: u64, edit: RequestEdit, patch: Option<&Patch>) -> Result<(), Problem> {
        let noted = self.update(id, |request| {
            patch.map_or(Ok(()), |patch| self.folder.write_patch(id, request.edits.len(), patch))?;
            request.edits.push(edit);
            Ok(())
        });
        noted.map(drop)
    }

    pub fn mark_undone(&self, id: u64, indices: Vec<usize>, undone: bool) {
        self.update_edits(id, |index, edit| {
            if indices.contains(&index) {
                edit.undone = undone;
            }
        });
    }

    /// The agent has taken one of its edits back, or made it again.
    pub fn mark_withdrawn(&self, id: u64, withdrawn_index: usize, withdrawn: bool) {
        self.update_edits(id, |index, edit| {
            if index == withdrawn_index {
                (edit.undone, edit.withdrawn) = (withdrawn, withdrawn);
            }
        });
    }

    /// Takes, for each edit, whether the map shows it as undone.
    pub fn correct(&self, id: u64, undone: &[Option<bool>]) {
        self.update_edits(id, |index, edit| {
            edit.undone = undone.get(index).copied().flatten().unwrap_or(edit.undone);
            edit.withdrawn &= edit.undone;
        });
    }

    fn update_edits(&self, id: u64, update: impl Fn(usize, &mut RequestEdit)) {
        let updated = self.update(id, |request| {
            request.edits.iter_mut().enumerate().for_each(|(index, edit)| update(index, edit));
            Ok(())
        });
        let _ = updated.inspect_err(|problem| tracing::warn!("{problem}"));
    }

    pub fn write_set(&self, id: u64, index: usize) -> Option<WriteSet> {
        Some(self.folder.read_write_set(id, index)?.0)
    }

    pub fn patch(&self, id: u64, index: usize) -> Result<Patch, Problem> {
        self.folder.read_patch(id, index).ok_or_else(|| {
            let detail =
                format!("what request {id} replaced has gone from .spawnite: use the draft's own undo");
            Problem::new(Code::Expired, detail)
        })
    }
}
