//! While an agent handles a request, its edits go to that request's draft, and onto its list of edits.

use spawnite_protocol::{Code, NoticeCode, Problem, edit::EditAnswer, requests::RequestEdit};
use spawnite_terrain::Patch;

use super::{FileTarget, Submission, Work, draft::DraftTarget, pipeline::commit_one};
use crate::{
    maps::{Maps, Queue, worker::MapWorker},
    requests::{HeldRequest, Requests},
    running::internal_fault,
    undo::{Revert, verbs},
};

/// An edit that the draft cannot take goes to the file, unless it named the draft itself.
pub fn commit_in_request_draft(
    worker: &mut MapWorker,
    name: String,
    submission: Submission,
) -> Result<EditAnswer, Problem> {
    worker.refresh();
    let (held, is_named) =
        (submission.request.clone().ok_or_else(internal_fault)?, submission.options.draft.is_some());
    let latest_step = |worker: &MapWorker| {
        let draft = &worker.now.drafts.get(&name, &worker.now.branch)?.draft;
        Some((draft.id, draft.latest_step()?))
    };
    let why_not = if !is_named && worker.now.draft_of(&held).is_none() {
        "is gone, or on another git branch"
    } else {
        let (before, mut target) = (latest_step(worker), DraftTarget::new(name.clone()));
        let answer = commit_one(worker, &mut target, submission.clone());
        if is_named || !target.needs_the_file {
            let mut answer = answer?;
            answer.warnings.extend((!is_named).then(|| held.edit_note()));
            if let Some((id, number)) = latest_step(worker).filter(|step| Some(*step) != before) {
                let patch = Some(worker.context.drafts.patch(id, number));
                list_edit(&worker.context.requests, &held, &submission.actor, &mut answer, patch);
            }
            return Ok(answer);
        }
        "cannot hold a change of the map's base or grid"
    };
    let mut answer = commit_one(worker, &mut FileTarget::default(), submission)?;
    answer.warnings.push(held.commit_note(why_not));
    Ok(answer)
}

/// Adds an edit to a request's list, or warns that it could not. A draft's step comes with its patch.
pub fn list_edit(
    requests: &Requests,
    held: &HeldRequest,
    actor: &str,
    answer: &mut EditAnswer,
    patch: Option<Result<Patch, Problem>>,
) {
    let (summary, revision) = (answer.summary.clone(), patch.is_none().then_some(answer.revision));
    let edit = RequestEdit { actor: actor.into(), summary, revision, undone: false, withdrawn: false };
    if let Err(problem) =
        patch.transpose().and_then(|patch| requests.note_edit(held.id, edit, patch.as_ref()))
    {
        let message = format!("the request's undo will not reach this edit, since {problem}");
        answer.warnings.push(NoticeCode::NotListed.notice(message));
    }
}

impl Maps {
    /// An agent's plain undo or redo reaches its own latest edit, never the creator's steps in their draft.
    pub(super) async fn undo_own_edit(
        &self,
        queue: &Queue,
        held: &HeldRequest,
        mut submission: Submission,
        is_redo: bool,
        force: bool,
    ) -> Result<EditAnswer, Problem> {
        let (requests, is_dry_run, (verb, done)) =
            (&self.context.requests, submission.options.dry_run, verbs(is_redo));
        let standing = held.edits.iter().rposition(|edit| !edit.undone);
        let index = if is_redo { Some(standing.map_or(0, |last| last + 1)) } else { standing };
        submission.options.draft = match index.and_then(|index| Some((index, held.edits.get(index)?))) {
            None if held.draft.is_some() => {
                let detail = format!(
                    "{} has nothing to {verb} for request {}: answer it first, to reach earlier edits",
                    submission.actor, held.id
                );
                return Err(Problem::new(Code::NothingToUndo, detail));
            }
            Some((index, RequestEdit { revision: None, summary, .. })) => {
                let mut revert = Revert::new(format!("{done} an edit: {summary}"), is_redo, force);
                revert.push(requests.patch(held.id, index)?);
                submission.work = Work::Revert(revert);
                queue.read().await?.draft_of(held).map(Into::into)
            }
            _ => None,
        };
        let answer = self.dispatch(queue, submission).await?;
        if let Some(index) = index.filter(|_| !is_dry_run) {
            requests.mark_withdrawn(held.id, index, !is_redo);
        }
        Ok(answer)
    }
}
