//! Commits to the map's file.

use spawnite_protocol::{Problem, Revision, edit::EditAnswer};
use spawnite_terrain::{Change, Map};

use super::{
    Submission, Work,
    cropping::check_drafts_fit,
    pipeline::{Target, answer_to},
    save::prepare_save,
};
use crate::{
    history::{answers::Receipt, commits::Origin},
    maps::{
        deltas::CommitHeader,
        worker::{MapWorker, Pending, WriteResult},
    },
};

#[derive(Default)]
pub struct FileTarget {
    commits: Vec<Pending>,
    /// A draft whose work the map holds already, so that saving it takes no commit.
    saved_draft: Option<i64>,
}

impl FileTarget {
    /// The map as the staged commits leave it, and its revision.
    fn head(&self, worker: &MapWorker) -> Result<(Map, Revision), Problem> {
        Ok(match self.commits.last() {
            Some(last) => (last.change.after().clone(), last.header.revision),
            None => (worker.now.writable()?.map().clone(), worker.now.revision),
        })
    }
}

impl Target for FileTarget {
    type Write = (Change, Origin);

    fn begin(&mut self, worker: &mut MapWorker) -> Result<(), Problem> {
        *self = Self::default();
        worker.wait_for_git();
        worker.refresh();
        Ok(())
    }

    fn revision(&self, worker: &MapWorker) -> Result<Revision, Problem> {
        Ok(self.head(worker)?.1)
    }

    fn run(
        &mut self,
        worker: &mut MapWorker,
        submission: &Submission,
    ) -> Result<(EditAnswer, Option<Self::Write>), Problem> {
        let (Submission { work, options, actor, .. }, (map, revision)) = (submission, self.head(worker)?);
        let (outcome, origin) = match work {
            Work::Undo(undo) => {
                undo.on_map(&mut worker.history, (&map, revision), &worker.now.branch, actor)?
            }
            Work::Save(save) => prepare_save(worker, options.draft.as_deref().unwrap_or_default(), *save)?,
            Work::Revert(revert) => (revert.run_on(&map)?, revert.origin()),
            edit => (edit.run_on(&map)?, Origin::EDIT),
        };
        *submission.change.lock() = Some(outcome.change.clone());
        let mut answer = answer_to(worker.now.name.as_ref(), revision, &outcome);
        answer.warnings.extend(check_drafts_fit(&worker.now, work, &outcome.change)?);
        // An undo that finds the old values already back must still be recorded as done.
        answer.unchanged &= origin.reverses.is_empty();
        let is_a_write = !answer.unchanged || origin.draft.is_some();
        Ok((answer, is_a_write.then_some((outcome.change, origin))))
    }

    fn stage(&mut self, (change, origin): Self::Write, actor: &str, answer: &mut EditAnswer) {
        if answer.unchanged {
            self.saved_draft = origin.draft;
        } else {
            self.commits.push(Pending::new(CommitHeader::next(actor, answer), change, origin));
        }
    }

    fn store(&mut self, worker: &mut MapWorker, receipts: &[Receipt]) -> Result<WriteResult, Problem> {
        if let Some(id) = self.saved_draft {
            worker.keep_receipts(receipts);
            worker.mark_saved(id);
            worker.publish();
            return Ok(WriteResult::Stored(Vec::new()));
        }
        let (map, revision) = self.head(worker)?;
        let file = worker.now.writable()?.rewritten_to_fit(&map, revision);
        let result =
            file.and_then(|file| worker.save(file, revision, std::mem::take(&mut self.commits), receipts));
        if !matches!(result, Ok(WriteResult::Overtaken)) {
            worker.wait_out_racing_git();
        }
        result
    }
}
