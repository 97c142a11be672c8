//! An agent's work while it holds a request: it goes to the creator's draft, and onto the request's list.

use spawnite_protocol::{
    Code, Notice, NoticeCode, Problem, Revision,
    edit::{EditAnswer, EditOptions},
    requests::RequestEdit,
};

use super::{
    DraftAction, GameContext, Maps, Queue, Snapshot, Work, drafting, revert::Revert, worker::MapWorker,
};
use crate::{history::undo::Undo, requests::Held};

impl Snapshot {
    /// The request's draft, unless it has been discarded or parked.
    pub fn draft_of<'a>(&self, held: &'a Held) -> Option<&'a str> {
        held.draft.as_deref().filter(|name| self.drafts.get(name, &self.branch).is_some())
    }
}

impl Queue {
    pub(super) async fn submit_for(
        &self,
        held: Held,
        mut work: Work,
        options: EditOptions,
        actor: &str,
    ) -> Result<EditAnswer, Problem> {
        held.check_wanted()?;
        let mut why_committed = None;
        if options.draft.is_some() && options.draft != held.draft {
            return self.enqueue(work, options, actor).await;
        } else if held.draft.is_some() {
            let (held, options, actor) = (held.clone(), options.clone(), actor.to_owned());
            match self.call(move |worker| in_draft(worker, &held, work, options, &actor)).await? {
                Drafted::Done(answer) => return Ok(answer),
                Drafted::Unfit(back, why) => (work, why_committed) = (back, Some(why)),
            }
        }
        let (before, is_dry) = (self.latest().await?.revision, options.dry_run);
        let mut answer = self.enqueue(work, options, actor).await?;
        answer.warnings.extend(why_committed.map(|why| held.commit_note(why)));
        if !is_dry {
            self.note_commit(&held, actor, before, &mut answer);
        }
        Ok(answer)
    }

    /// `before` tells a commit from an edit that changed nothing, and from a retry.
    pub(super) fn note_commit(&self, held: &Held, actor: &str, before: Revision, answer: &mut EditAnswer) {
        if answer.revision > before {
            let edit = listed(actor, answer, Some(answer.revision));
            answer.warnings.extend(self.context.requests.note_edit(held.id, edit, None).err().map(unlisted));
        }
    }
}

impl Maps {
    /// An agent's plain undo or redo reaches its own latest edit, never the creator's steps in their draft.
    pub(super) async fn undo_for(
        &self,
        held: Held,
        queue: &Queue,
        undo: Undo,
        options: EditOptions,
        actor: &str,
    ) -> Result<EditAnswer, Problem> {
        let (requests, is_redo, is_dry) = (&self.context.requests, undo.is_redo, options.dry_run);
        let standing = held.edits.iter().rposition(|edit| !edit.undone);
        let index = if is_redo { Some(standing.map_or(0, |last| last + 1)) } else { standing };
        let (verb, done) = if is_redo { ("redo", "redid") } else { ("undo", "undid") };
        let answer = match index.and_then(|index| Some((index, held.edits.get(index)?))) {
            None if held.draft.is_some() => {
                let detail = format!(
                    "{actor} has nothing to {verb} for request {}: answer it first, to reach earlier edits",
                    held.id
                );
                return Err(Problem::new(Code::NothingToUndo, detail));
            }
            Some((index, RequestEdit { revision: None, summary, .. })) => {
                let record = requests.record(held.id, index)?;
                let revert = Revert {
                    records: vec![if is_redo { record.reversed() } else { record }],
                    ..Revert::new(format!("{done} an edit: {summary}"), is_redo, undo.force)
                };
                let draft = queue.read().await?.draft_of(&held).map(Into::into);
                queue.enqueue(Work::Revert(revert), EditOptions { draft, ..options }, actor).await?
            }
            _ => self.undo_in_history(queue, undo, EditOptions { draft: None, ..options }, actor).await?,
        };
        index
            .filter(|_| !is_dry)
            .into_iter()
            .for_each(|index| requests.mark_withdrawn(held.id, index, !is_redo));
        Ok(answer)
    }
}

enum Drafted {
    Done(EditAnswer),
    /// The work again, and why the draft cannot take it.
    Unfit(Work, &'static str),
}

fn in_draft(
    worker: &mut MapWorker,
    held: &Held,
    work: Work,
    options: EditOptions,
    actor: &str,
) -> Result<Drafted, Problem> {
    worker.refresh();
    let is_named = options.draft.is_some();
    if !is_named && worker.now.draft_of(held).is_none() {
        return Ok(Drafted::Unfit(work, "is gone, or on another git branch"));
    }
    let latest_step = |worker: &MapWorker| {
        let draft = &worker.now.drafts.get(held.draft.as_deref()?, &worker.now.branch)?.draft;
        Some((draft.id, draft.latest_step()?))
    };
    let (before, action) = (latest_step(worker), DraftAction::Work(work));
    let acted = drafting::act(worker, &action, &EditOptions { draft: held.draft.clone(), ..options }, actor);
    let mut answer = match (acted, action) {
        (Err(problem), DraftAction::Work(work))
            if !is_named && problem.fault.parameter.as_deref() == Some("draft") =>
        {
            return Ok(Drafted::Unfit(work, "cannot hold a change of the map's base or grid"));
        }
        (acted, _) => acted?,
    };
    answer.warnings.extend((!is_named).then(|| held.edit_note()));
    if let Some((id, number)) = latest_step(worker).filter(|step| Some(*step) != before) {
        let GameContext { drafts, requests, .. } = &*worker.context;
        let noted = drafts
            .record(id, number)
            .and_then(|record| requests.note_edit(held.id, listed(actor, &answer, None), Some(&record)));
        answer.warnings.extend(noted.err().map(unlisted));
    }
    Ok(Drafted::Done(answer))
}

fn listed(actor: &str, answer: &EditAnswer, revision: Option<Revision>) -> RequestEdit {
    RequestEdit {
        actor: actor.into(),
        summary: answer.summary.clone(),
        revision,
        undone: false,
        withdrawn: false,
    }
}

fn unlisted(problem: Problem) -> Notice {
    NoticeCode::NotListed.notice(format!("the request's undo will not reach this edit, since {problem}"))
}
