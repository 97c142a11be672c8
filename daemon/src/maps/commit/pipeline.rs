//! The one sequence that every write follows: look for a retry, check, run, store and answer.
//!
//! Edits that are waiting run one after another, take a revision each, and share one write.

use std::time::{Duration, Instant};

use spawnite_protocol::{
    Code, Notice, Problem, RemedyAction, Revision,
    edit::{Changed, EditAnswer},
};
use spawnite_terrain::Outcome;

use super::{Submission, for_request::list_edit};
use crate::{
    disk::{WriteError, write_problem},
    history::answers::{Receipt, id_of},
    maps::worker::{MapWorker, WriteResult},
    running::{guarded, internal_fault},
};

/// A group takes no more edits after this long, so that its first is not kept waiting.
const GROUP_TIME: Duration = Duration::from_millis(50);
/// How often a group is run again on a file that someone else keeps changing.
pub const TRIES: usize = 8;

/// Where writes are stored. It holds those that are staged.
pub trait Target {
    /// What a submission would write.
    type Write;

    /// Catches up with the disk, and forgets what an earlier try staged.
    fn begin(&mut self, worker: &mut MapWorker) -> Result<(), Problem>;

    /// The map's revision once the staged writes are stored, or why the target takes none.
    fn revision(&self, worker: &MapWorker) -> Result<Revision, Problem> {
        Ok(worker.now.revision)
    }

    /// Runs a submission on top of the staged writes, and changes nothing. None if there is nothing to store.
    fn run(
        &mut self,
        worker: &mut MapWorker,
        submission: &Submission,
    ) -> Result<(EditAnswer, Option<Self::Write>), Problem>;

    /// Keeps a write for [`Self::store`], and gives its answer the revision that it takes, if any.
    fn stage(&mut self, write: Self::Write, actor: &str, answer: &mut EditAnswer);

    /// Stores the staged writes together with the answers to them, and shows them to readers.
    fn store(&mut self, worker: &mut MapWorker, receipts: &[Receipt]) -> Result<WriteResult, Problem>;

    /// The file to name if another program keeps changing it.
    fn shown_path(&self, worker: &MapWorker) -> String {
        worker.shown_path()
    }
}

/// Commits `first` and as many as `more` has waiting. Gives their answers in order.
pub fn commit(
    worker: &mut MapWorker,
    target: &mut impl Target,
    first: Submission,
    mut more: impl FnMut() -> Option<Submission>,
) -> Vec<Result<EditAnswer, Problem>> {
    let mut group = vec![first];
    for _ in 0..TRIES {
        if let Err(problem) = target.begin(worker) {
            return vec![Err(problem); group.len()];
        }
        let (mut attempt, started) = (Attempt::default(), Instant::now());
        group.iter().for_each(|submission| attempt.run(worker, target, submission));
        while started.elapsed() < GROUP_TIME
            && let Some(submission) = more()
        {
            attempt.run(worker, target, &submission);
            group.push(submission);
        }
        if let Some(answers) = attempt.store(worker, target, &group) {
            return answers;
        }
    }
    vec![Err(write_problem(&target.shown_path(worker), WriteError::Overtaken)); group.len()]
}

pub fn commit_one(
    worker: &mut MapWorker,
    target: &mut impl Target,
    submission: Submission,
) -> Result<EditAnswer, Problem> {
    commit(worker, target, submission, || None).pop().unwrap_or_else(|| Err(internal_fault()))
}

/// One try at a group, none of which is on disk yet.
#[derive(Default)]
struct Attempt {
    answers: Vec<Result<EditAnswer, Problem>>,
    receipts: Vec<Receipt>,
    /// The places in `answers` of the submissions that staged a write.
    staged: Vec<usize>,
}

impl Attempt {
    fn run(&mut self, worker: &mut MapWorker, target: &mut impl Target, submission: &Submission) {
        let answer = guarded(|| {
            let (options, _listed) = (&submission.options, submission.ticket.start()?);
            let in_this_group = self.receipts.iter().find(|it| Some(&*it.id) == id_of(options)).cloned();
            if let Some(first) =
                in_this_group.map_or_else(|| worker.find_receipt(options), |it| Ok(Some(it)))?
            {
                return first.replay(options);
            }
            check_revision(worker.now.name.as_ref(), target.revision(worker)?, options.revision)?;
            let (mut answer, write) = target.run(worker, submission)?;
            if options.dry_run {
                answer.warnings.push(Notice::dry_run());
            } else if let Some(write) = write {
                target.stage(write, &submission.actor, &mut answer);
                self.staged.push(self.answers.len());
            }
            self.receipts.extend(Receipt::of(options, &answer));
            Ok(answer)
        });
        self.answers.push(answer);
    }

    /// None if someone else changed the file first.
    fn store(
        mut self,
        worker: &mut MapWorker,
        target: &mut impl Target,
        group: &[Submission],
    ) -> Option<Vec<Result<EditAnswer, Problem>>> {
        let Some(&first) = self.staged.first() else {
            worker.keep_receipts(&self.receipts);
            return Some(self.answers);
        };
        // Whatever ran on top of a write fails with it.
        match target.store(worker, &self.receipts) {
            Ok(WriteResult::Overtaken) => return None,
            Ok(WriteResult::Stored(warning)) => {
                self.answers[first..].iter_mut().flatten().for_each(|it| it.warnings.extend(warning.clone()));
            }
            Err(problem) => self.answers[first..].fill(Err(problem)),
        }
        for index in self.staged {
            if let (Some(held), Ok(answer @ EditAnswer { draft: None, .. })) =
                (&group[index].request, &mut self.answers[index])
            {
                list_edit(&worker.context.requests, held, &group[index].actor, answer, None);
            }
        }
        Some(self.answers)
    }
}

/// The answer that says what an outcome did to a map at `revision`.
pub fn answer_to(map: &str, revision: Revision, outcome: &Outcome) -> EditAnswer {
    let Outcome { change, summary, steps, warnings, names, copies } = outcome;
    EditAnswer {
        map: map.into(),
        revision,
        changed: if change.is_empty() { Changed::default() } else { change.changed() },
        summary: summary.clone(),
        steps: steps.clone(),
        unchanged: change.is_empty(),
        warnings: warnings.clone(),
        names: names.clone(),
        copies: copies.clone(),
        draft: None,
        requirements: None,
        picture: None,
    }
}

pub fn check_revision(name: &str, current: Revision, expected: Option<Revision>) -> Result<(), Problem> {
    let Some(expected) = expected.filter(|&expected| expected != current) else { return Ok(()) };
    let cause = format!("{name} is at revision {current}, not {expected}");
    let advice = "read it again, or leave revision out to edit on top of whatever is there";
    let problem =
        Problem::new(Code::StaleRevision, cause).remedy_for(RemedyAction::SetParameter, "revision", advice);
    Err(Problem { revision: Some(current), ..problem })
}
