//! Group commit: the edits that are waiting run one after another, take a revision each, and share
//! one write.

use std::{
    panic::{self, AssertUnwindSafe},
    time::{Duration, Instant},
};

use spawnite_protocol::{
    Code, Problem, RemedyAction, Revision,
    edit::{EditAnswer, EditOptions},
};
use spawnite_system::held;
use spawnite_terrain::{Change, MapFile};
use tokio::sync::oneshot;

use super::{
    Work,
    deltas::Heading,
    round::Round,
    worker::{MapWorker, Pending, Saved},
};
use crate::{disk::WriteError, history::commits::Origin, running::Ticket};

/// A group takes no more edits after this long, so that its first is not kept waiting.
const GROUP_TIME: Duration = Duration::from_millis(50);
/// How often a group is run again on a file that someone else keeps changing.
pub const TRIES: usize = 8;

pub struct Submission {
    pub work: Work,
    pub options: EditOptions,
    pub actor: String,
    pub reply: oneshot::Sender<Result<EditAnswer, Problem>>,
    pub ticket: Ticket,
}

/// Commits `first` and as many as `more` has waiting, and answers them all.
pub fn commit(worker: &mut MapWorker, first: Submission, mut more: impl FnMut() -> Option<Submission>) {
    let mut group = vec![first];
    for _ in 0..TRIES {
        worker.wait_for_git();
        worker.refresh();
        let mut round = Round::new(worker);
        let started = Instant::now();
        group.iter().for_each(|submission| round.run(worker, submission));
        while started.elapsed() < GROUP_TIME
            && let Some(submission) = more()
        {
            round.run(worker, &submission);
            group.push(submission);
        }

        let Round { map, revision, commits, receipts, mut answers, first_commit, saved_draft } = round;
        let Some(first_commit) = first_commit else {
            if !receipts.is_empty() {
                // Nothing changed, so a retry that is run again does no harm.
                let _ = worker.stage(&[], &receipts, 0);
            }
            if let Some(id) = saved_draft {
                worker.mark_saved(id);
                worker.publish();
            }
            return answer(group, answers);
        };
        let file = map.and_then(|map| worker.now.writable()?.rewritten(&map, revision));
        let Some(saved) = file.and_then(|file| worker.save(file, revision, commits, &receipts)).transpose()
        else {
            continue;
        };
        worker.outlast_git();
        // Whatever ran on top of a commit shares its fate.
        for answer in &mut answers[first_commit..] {
            match (&saved, &mut *answer) {
                (Ok(Saved { warning, .. }), Ok(answer)) => answer.warnings.extend(warning.clone()),
                (Ok(_), Err(_)) => {}
                (Err(problem), _) => *answer = Err(problem.clone()),
            }
        }
        return answer(group, answers);
    }
    refuse(group, &write_problem(&worker.shown_path(), WriteError::Overtaken));
}

/// Writes a map that has no file.
pub fn create(worker: &mut MapWorker, file: &MapFile, actor: &str) -> Result<(), Problem> {
    worker.refresh();
    if worker.now.file_state.stamp.is_some() {
        return Err(exists(worker.now.name.as_ref()));
    }
    worker.context.drafts.give_up_name(worker.now.name.as_ref(), &worker.now.branch)?;
    // A copy starts its own count.
    let at = |revision| match file.revision() {
        Some(own) if own != revision => file.rewritten(file.map(), revision),
        _ => Ok(file.clone()),
    };
    let change = worker.now.map().map(|held| Change::between(held, file.map()));
    let change = change.map(|change| (!change.is_empty()).then_some(change));
    let revision = match change {
        Some(None) => worker.now.revision,
        _ => worker.revision_for(&at(Revision::default())?),
    };
    let heading = Heading { revision, actor: actor.into(), summary: format!("made {}", worker.now.name) };
    let commits = change.flatten().map(|change| Pending::new(heading, change, Origin::EDIT));
    worker
        .save(at(revision)?, revision, commits.into_iter().collect(), &[])?
        .ok_or_else(|| exists(worker.now.name.as_ref()))?;
    worker.renew_baseline();
    Ok(())
}

pub fn check_revision(name: &str, current: Revision, expected: Option<Revision>) -> Result<(), Problem> {
    let Some(expected) = expected.filter(|&expected| expected != current) else { return Ok(()) };
    let cause = format!("{name} is at revision {current}, not {expected}");
    let advice = "read it again, or leave revision out to edit on top of whatever is there";
    let problem =
        Problem::new(Code::StaleRevision, cause).remedy_for(RemedyAction::SetParameter, "revision", advice);
    Err(Problem { revision: Some(current), ..problem })
}

pub fn exists(name: &str) -> Problem {
    Problem::new(Code::MapExists, format!("the game already has a map {name}: choose another name"))
        .parameter("name")
}

/// Runs a job so that a panic in it costs that job alone.
pub fn guarded<T>(job: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    panic::catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|_| Err(crate::running::internal_fault()))
}

pub fn write_problem(path: &str, error: WriteError) -> Problem {
    match error {
        WriteError::Overtaken => Problem::new(
            Code::Busy,
            format!("another program keeps changing {path}: try again once it has finished"),
        ),
        WriteError::Failed(error) => {
            tracing::error!("{path} could not be written: {error}");
            let fix = match held::is_held(&error) {
                true => "close the program that has it open, or make it writable, and try again",
                false => "check the disk's free space and the folder's permissions, and try again",
            };
            Problem::new(
                Code::WriteFailed,
                format!("{path} could not be written ({error}), and is as it was: {fix}"),
            )
        }
    }
}

fn answer(group: Vec<Submission>, answers: Vec<Result<EditAnswer, Problem>>) {
    // A client that has gone needs no answer.
    group.into_iter().zip(answers).for_each(|(submission, answer)| drop(submission.reply.send(answer)));
}

fn refuse(group: Vec<Submission>, problem: &Problem) {
    let answers = vec![Err(problem.clone()); group.len()];
    answer(group, answers);
}
