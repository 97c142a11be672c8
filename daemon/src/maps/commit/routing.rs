//! Decides, once, who a write is by and where it goes.

use spawnite_protocol::{
    Problem,
    edit::{EditAnswer, EditOptions},
};

use super::{
    FileTarget, Submission, Work, Written, draft::DraftTarget, for_request::commit_in_request_draft,
    pipeline::commit_one,
};
use crate::{
    maps::{Maps, Queue},
    running,
    undo::Undo,
};

enum Destination {
    File,
    Draft(String),
    /// The draft of the creator whose request the actor holds.
    RequestDraft(String),
    SharedMaterials,
}

impl Maps {
    /// Answers once the work is stored. `default_actor` stands unless the options name another.
    pub async fn submit(
        &self,
        queue: &Queue,
        work: Work,
        options: EditOptions,
        default_actor: &str,
    ) -> Result<EditAnswer, Problem> {
        self.write(queue, work, options, default_actor).await.map(|written| written.answer)
    }

    /// The same, with the change that it made.
    pub async fn write(
        &self,
        queue: &Queue,
        work: Work,
        options: EditOptions,
        default_actor: &str,
    ) -> Result<Written, Problem> {
        let submission = Submission::new(work, options, default_actor);
        let slot = submission.change.clone();
        let answer = self.route(queue, submission).await?;
        Ok(Written { answer, change: slot.lock().take() })
    }

    async fn route(&self, queue: &Queue, mut submission: Submission) -> Result<EditAnswer, Problem> {
        let Submission { work, options, actor, .. } = &submission;
        let is_shared = work.shared_material().is_some();
        if is_shared && options.draft.is_some() {
            return Err(Problem::invalid(
                "a draft holds one map's edits, and materials.json is the game's: leave draft or game out",
            ));
        }
        if let Some(held) = self.context.requests.held_by(actor, queue.name()) {
            let names_no_other_draft = options.draft.is_none() || options.draft == held.draft;
            if let Work::Undo(Undo { revisions: None, is_redo, force }) = *work
                && names_no_other_draft
            {
                return self.undo_own_edit(queue, &held, submission, is_redo, force).await;
            }
            if work.is_an_edit() && !(is_shared && options.dry_run) {
                held.check_wanted()?;
                submission.request = names_no_other_draft.then_some(held);
            }
        }
        self.dispatch(queue, submission).await
    }

    /// Sends a submission, whose actor and request are known, to its destination.
    pub(in crate::maps) async fn dispatch(
        &self,
        queue: &Queue,
        submission: Submission,
    ) -> Result<EditAnswer, Problem> {
        let answer = match Destination::of(queue, &submission).await? {
            Destination::File if submission.work.is_an_edit() => queue.commit_in_group(submission).await,
            // An undo and a save are judged against the commits before them, which must be stored by then.
            Destination::File => {
                queue
                    .commit_alone(submission, |worker, it| commit_one(worker, &mut FileTarget::default(), it))
                    .await
            }
            Destination::Draft(name) => {
                queue
                    .commit_alone(submission, |worker, it| {
                        commit_one(worker, &mut DraftTarget::new(name), it)
                    })
                    .await
            }
            Destination::RequestDraft(name) => {
                queue.commit_alone(submission, |worker, it| commit_in_request_draft(worker, name, it)).await
            }
            Destination::SharedMaterials => self.commit_to_shared_materials(queue, &submission).await,
        };
        answer.inspect(|_| running::note_written())
    }
}

impl Destination {
    async fn of(queue: &Queue, submission: &Submission) -> Result<Self, Problem> {
        let request_draft = submission.request.as_ref().and_then(|held| held.draft.clone());
        Ok(match (&submission.work, request_draft, submission.options.draft.clone()) {
            (Work::Save(_), ..) => Self::File,
            (work, ..) if work.shared_material().is_some() => Self::SharedMaterials,
            (_, Some(name), _) => Self::RequestDraft(name),
            (_, _, Some(name)) => Self::Draft(name),
            (Work::Undo(undo), ..) => {
                let (undo, actor) = (undo.clone(), submission.actor.clone());
                let is_shared = queue.call(move |worker| {
                    worker.refresh();
                    worker.history.with(|db| undo.is_of_shared_materials(db, &worker.now.branch, &actor))
                });
                if is_shared.await? { Self::SharedMaterials } else { Self::File }
            }
            _ => Self::File,
        })
    }
}
