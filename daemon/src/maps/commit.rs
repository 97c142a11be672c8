//! Group commit: the edits that are waiting run one after another, take a revision each, and share
//! one write.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use spawnite_protocol::{
    Code, Problem, Revision,
    edit::{Changed, Edit, EditAnswer, EditOptions},
};
use spawnite_terrain::{Change, Engine, Map, MapFile, Outcome, Stroke};
use tokio::sync::oneshot;

use super::{
    deltas::Heading,
    keeper::{Keeper, Pending, Saved},
};
use crate::disk::WriteError;

/// A group takes no more edits after this long, so that its first is not kept waiting.
const GROUP_TIME: Duration = Duration::from_millis(50);
/// How often a group is run again on a file that someone else keeps changing.
pub const TRIES: usize = 8;
pub const DRY_RUN: &str = "this was a dry run, so nothing was changed";

pub enum Work {
    Edits(Vec<Edit>),
    /// Shared with its socket, which keeps it if the commit is refused.
    Stroke(Arc<Mutex<Stroke>>),
}

pub struct Submission {
    pub work: Work,
    pub options: EditOptions,
    pub actor: String,
    pub reply: oneshot::Sender<Result<EditAnswer, Problem>>,
}

/// Commits `first` and as many as `more` has waiting, and answers them all.
pub fn commit(keeper: &mut Keeper, first: Submission, mut more: impl FnMut() -> Option<Submission>) {
    let mut group = vec![first];
    for _ in 0..TRIES {
        keeper.refresh();
        let file = match keeper.now.writable() {
            Ok(file) => file.clone(),
            Err(problem) => return refuse(group, &problem),
        };
        let mut round = Round::new(keeper, &file);
        let started = Instant::now();
        group.iter().for_each(|submission| round.run(submission));
        while started.elapsed() < GROUP_TIME
            && let Some(submission) = more()
        {
            round.run(&submission);
            group.push(submission);
        }

        let Round { map, revision, commits, mut answers, first_commit, .. } = round;
        let Some(first_commit) = first_commit else { return answer(group, answers) };
        let saved = match file.rewritten(&map, revision).map(|file| keeper.save(file, revision, commits)) {
            Ok(Err(WriteError::Overtaken)) => continue,
            Ok(written) => written.map_err(|error| write_problem(&keeper.shown_path(), error)),
            Err(problem) => Err(problem),
        };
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
    refuse(group, &write_problem(&keeper.shown_path(), WriteError::Overtaken));
}

/// Writes a map that has no file.
pub fn create(keeper: &mut Keeper, file: &MapFile, actor: &str) -> Result<(), Problem> {
    keeper.refresh();
    if keeper.now.sighting.stamp.is_some() {
        return Err(exists(keeper.now.name.as_ref()));
    }
    // A copy starts its own count.
    let at = |revision| match file.revision() {
        Some(own) if own != revision => file.rewritten(file.map(), revision),
        _ => Ok(file.clone()),
    };
    let change = keeper.now.map().map(|held| Change::between(held, file.map()));
    let change = change.map(|change| (!change.is_empty()).then_some(change));
    let revision = match change {
        Some(None) => keeper.now.revision,
        _ => keeper.revision_for(&at(Revision::default())?),
    };
    let heading = Heading { revision, actor: actor.into(), summary: format!("made {}", keeper.now.name) };
    let commits = change.flatten().map(|change| Pending { heading, change });
    keeper
        .save(at(revision)?, revision, commits.into_iter().collect())
        .map(drop)
        .map_err(|error| write_problem(&keeper.shown_path(), error))
}

pub fn check_revision(name: &str, current: Revision, expected: Option<Revision>) -> Result<(), Problem> {
    let Some(expected) = expected.filter(|&expected| expected != current) else { return Ok(()) };
    let detail = format!(
        "{name} is at revision {current}, not {expected}: read it again, or leave revision out to edit on top of whatever is there"
    );
    Err(Problem { revision: Some(current), ..Problem::new(Code::StaleRevision, detail) })
}

pub fn exists(name: &str) -> Problem {
    Problem::new(Code::MapExists, format!("the game already has a map {name}: choose another name"))
}

/// Runs a job so that a panic in it costs that job alone.
pub fn guarded<T>(job: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    panic::catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|_| Err(crate::http::internal_fault()))
}

/// One try at a group: the map as its edits leave it, none of which is on disk yet.
struct Round {
    name: String,
    map: Map,
    revision: Revision,
    commits: Vec<Pending>,
    answers: Vec<Result<EditAnswer, Problem>>,
    first_commit: Option<usize>,
}

impl Round {
    fn new(keeper: &Keeper, file: &MapFile) -> Self {
        let (name, revision) = (keeper.now.name.to_string(), keeper.now.revision);
        Self {
            name,
            map: file.map().clone(),
            revision,
            commits: Vec::new(),
            answers: Vec::new(),
            first_commit: None,
        }
    }

    fn run(&mut self, submission: &Submission) {
        let answer = guarded(|| self.outcome(submission)).map(|outcome| self.take(submission, outcome));
        self.answers.push(answer);
    }

    fn outcome(&self, submission: &Submission) -> Result<Outcome, Problem> {
        check_revision(&self.name, self.revision, submission.options.revision)?;
        match &submission.work {
            Work::Edits(edits) => spawnite_terrain::run(&self.map, edits, Engine::default()),
            Work::Stroke(stroke) => {
                let mut stroke = stroke.lock();
                stroke.rebase(&self.map)?;
                stroke.finish()
            }
        }
    }

    fn take(
        &mut self,
        submission: &Submission,
        Outcome { change, summary, mut warnings, names }: Outcome,
    ) -> EditAnswer {
        let is_empty = change.is_empty();
        let changed = if is_empty { Changed::default() } else { change.changed() };
        if submission.options.dry_run {
            warnings.push(DRY_RUN.into());
        } else if !is_empty {
            (self.map, self.revision) = (change.after().clone(), self.revision.next());
            let heading = Heading {
                revision: self.revision,
                actor: submission.actor.clone(),
                summary: summary.clone(),
            };
            self.commits.push(Pending { heading, change });
            self.first_commit.get_or_insert(self.answers.len());
        }
        EditAnswer { map: self.name.clone(), revision: self.revision, changed, summary, warnings, names }
    }
}

pub fn write_problem(path: &str, error: WriteError) -> Problem {
    match error {
        WriteError::Overtaken => Problem::new(
            Code::Busy,
            format!("another program keeps changing {path}: try again once it has finished"),
        ),
        WriteError::Failed(error) => {
            tracing::error!("{path} could not be written: {error}");
            let fix = "check the disk's free space and the folder's permissions, and try again";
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
