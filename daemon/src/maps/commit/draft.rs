//! Writes to a draft. They run on the map's thread, so they are ordered with its commits.

use std::sync::Arc;

use spawnite_protocol::{Code, Problem, RemedyAction, edit::EditAnswer, limits};
use spawnite_terrain::{Change, Map, Outcome, WriteSet};

use super::{
    DraftAction, Submission, Work,
    pipeline::{Target, answer_to},
};
use crate::{
    disk::{WriteError, write_problem},
    drafts::{Draft, DraftBase, DraftView, State},
    history::answers::{self, Receipt},
    maps::{
        Snapshot,
        worker::{MapWorker, WriteResult},
    },
    running::internal_fault,
    undo::verbs,
};

pub struct DraftTarget {
    name: String,
    staged: Option<DraftWrite>,
    /// The edit was refused because it changes the base or the grid.
    pub needs_the_file: bool,
}

/// A draft as a submission leaves it.
pub struct DraftWrite {
    before: Arc<DraftView>,
    /// None discards it.
    draft: Option<Draft>,
    preview: Option<Map>,
    /// A draft with nothing unsaved that it replaces, or that goes to make room.
    evicted: Option<i64>,
    /// It now holds older work, whose conflicts must be read from the history.
    needs_catch_up: bool,
    review: Review,
}

/// Which agents' requests a write may have undone or redone.
enum Review {
    None,
    Within(WriteSet),
    All,
}

impl DraftTarget {
    pub fn new(name: String) -> Self {
        Self { name, staged: None, needs_the_file: false }
    }

    /// Adds an edit to the draft as one step.
    fn edit(
        &mut self,
        worker: &MapWorker,
        draft: &mut Draft,
        base: &DraftBase,
        outcome: &Outcome,
    ) -> Result<(), Problem> {
        if outcome.change.is_empty() {
            return Ok(());
        }
        // A draft's heights are offsets from the committed land, on the committed grid.
        if !outcome.change.fits_a_draft() {
            self.needs_the_file = true;
            let problem =
                Problem::invalid("this changes the map's base or its grid, which a draft cannot hold");
            return Err(problem
                .remedy_for(RemedyAction::SetParameter, "draft", "send it without draft")
                .parameter("draft"));
        }
        draft.write(&outcome.change, &outcome.summary, base)?;
        draft.remember_preview(worker.now.version(), outcome.change.after());
        draft.compact(&worker.context.drafts)
    }
}

impl Target for DraftTarget {
    type Write = DraftWrite;

    fn begin(&mut self, worker: &mut MapWorker) -> Result<(), Problem> {
        // `git clean` may have removed the folder that drafts are stored in.
        worker
            .context
            .lock
            .hold()
            .map_err(|error| write_problem(".spawnite", WriteError::Failed(error.into())))?;
        worker.refresh();
        Ok(())
    }

    fn run(
        &mut self,
        worker: &mut MapWorker,
        submission: &Submission,
    ) -> Result<(EditAnswer, Option<DraftWrite>), Problem> {
        let (Submission { work, actor, .. }, now) = (submission, &worker.now);
        let committed = now.readable()?.map();
        let (before, mut evicted) = match work {
            Work::Draft(action) => (action.find_draft(now, &self.name)?, None),
            edit if edit.is_an_edit() && now.drafts.get(&self.name, &now.branch).is_none() => {
                new_draft(now, &self.name, actor)?
            }
            _ => (Arc::clone(now.drafts.find(&self.name, &now.branch)?), None),
        };
        let mut draft = Draft::clone(&before.draft);
        // Work from before `git init` joins the first branch that it is worked on.
        if draft.state.branch.0.is_none() {
            draft.state.branch = now.branch.clone();
        }
        let base =
            DraftBase { committed, revision: now.revision, preview: before.preview().unwrap_or(committed) };
        let is_discard = matches!(work, Work::Draft(DraftAction::Discard(_)));
        let (outcome, preview) = match work {
            Work::Undo(undo) => {
                let (verb, done) = verbs(undo.is_redo);
                let nothing = || {
                    Problem::new(
                        Code::NothingToUndo,
                        format!("the draft {} has nothing to {verb}", self.name),
                    )
                };
                let summary = draft.step(undo.is_redo, &base, &worker.context.drafts)?.ok_or_else(nothing)?;
                new_preview(now, &mut draft, &base, format!("{done} a step: {summary}"))
            }
            Work::Draft(action) => {
                let summary;
                (summary, evicted) = action.apply(now, &mut draft, &base, actor)?;
                match is_discard {
                    true => (Outcome::of(Change::between(committed, committed), summary)?, None),
                    false => new_preview(now, &mut draft, &base, summary),
                }
            }
            edit => {
                let outcome = edit.run_on(before.preview()?)?;
                self.edit(worker, &mut draft, &base, &outcome)?;
                let preview = outcome.change.after().clone();
                (outcome, Some(preview))
            }
        };
        *submission.change.lock() = Some(outcome.change.clone());
        let mut answer = answer_to(now.name.as_ref(), now.revision, &outcome);
        answer.draft = Some(draft.state.name.clone());
        answer.unchanged &= work.is_an_edit();
        let review = match work {
            Work::Draft(DraftAction::Take(..) | DraftAction::Discard(_)) => Review::All,
            Work::Draft(_) | Work::Undo(_) => Review::Within(WriteSet::of(&outcome.change)),
            _ => Review::None,
        };
        let needs_catch_up = matches!(work, Work::Undo(_) | Work::Draft(DraftAction::Take(..)));
        let draft = (!is_discard).then_some(draft);
        Ok((answer, Some(DraftWrite { before, draft, preview, evicted, needs_catch_up, review })))
    }

    fn stage(&mut self, write: DraftWrite, _: &str, _: &mut EditAnswer) {
        self.staged = Some(write);
    }

    fn store(&mut self, worker: &mut MapWorker, receipts: &[Receipt]) -> Result<WriteResult, Problem> {
        let DraftWrite { before, mut draft, preview, evicted, needs_catch_up, review } =
            self.staged.take().ok_or_else(internal_fault)?;
        let (context, map) = (Arc::clone(&worker.context), worker.now.name.to_string());
        let removed: Vec<i64> =
            evicted.into_iter().chain(draft.is_none().then_some(before.draft.id)).collect();
        let _admitted =
            preview.as_ref().map(|new| context.asset_cache.admit(before.preview().ok(), new)).transpose()?;
        match &mut draft {
            Some(draft) => draft.store(&context.drafts, &map, &removed, receipts.first())?,
            None => drop(context.drafts.write(&map, None, &removed, None)?),
        }
        // If this fails, the draft has the receipt too, and gives it to the history when it next loads.
        if !receipts.is_empty()
            && let Err(problem) = worker.history.with(|db| answers::keep(db, receipts))
        {
            tracing::warn!("{problem}");
        }
        worker.now.drafts.retain(|draft| !removed.contains(&draft.id));
        if let Some(draft) = draft {
            if draft.state.name != self.name {
                context.requests.follow_draft(&map, &self.name, &draft.state.name);
            }
            let draft = if needs_catch_up { worker.catch_up(draft) } else { draft };
            worker.show_draft(draft, preview);
        }
        worker.resolve_name_collisions();
        match review {
            Review::None => {}
            Review::Within(write_set) => worker.review_requests(Some(&write_set)),
            Review::All => worker.review_requests(None),
        }
        worker.publish();
        Ok(WriteResult::Stored(Vec::new()))
    }
}

/// An empty draft, and the one that must go to make room for it.
fn new_draft(now: &Snapshot, name: &str, actor: &str) -> Result<(Arc<DraftView>, Option<i64>), Problem> {
    let mut evicted = None;
    if now.drafts.iter().count() >= limits::DRAFTS {
        let saved = now.drafts.iter().map(|view| &view.draft).filter(|draft| draft.is_saved());
        let stalest = saved.min_by_key(|draft| draft.state.updated).ok_or_else(|| {
            Problem::limit(format!(
                "{} drafts hold unsaved work on this map, which is the limit: save or discard some",
                limits::DRAFTS
            ))
        })?;
        evicted = Some(stalest.id);
    }
    let id = getrandom::u64().map_err(|_| internal_fault())? as i64;
    let draft = Draft::new(id, State::new(name, actor, &now.branch, now.revision));
    Ok((Arc::new(DraftView::new(Arc::new(draft), now.committed(), None)), evicted))
}

/// What changed in a draft's preview when its top moved, and the new preview, unless the draft no longer fits the map.
fn new_preview(
    now: &Snapshot,
    draft: &mut Draft,
    base: &DraftBase,
    summary: String,
) -> (Outcome, Option<Map>) {
    let view = DraftView::new(
        Arc::new(draft.clone()),
        Ok(base.committed.clone()),
        draft.known_preview(now.version()),
    );
    let preview = view.preview().ok().cloned();
    preview.iter().for_each(|preview| draft.remember_preview(now.version(), preview));
    let change = Change::between(base.preview, preview.as_ref().unwrap_or(base.committed));
    (Outcome::new(change, summary), preview)
}
