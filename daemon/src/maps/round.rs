use spawnite_protocol::{
    Notice, Problem, Revision,
    edit::{Changed, EditAnswer},
};
use spawnite_terrain::{Map, Outcome};

use super::{
    Work,
    commit::{Submission, check_revision, guarded},
    cropping::check_drafts_fit,
    deltas::Heading,
    drafting,
    worker::{MapWorker, Pending},
};
use crate::history::{
    answers::{Receipt, id_of},
    commits::Origin,
    undo::Standing,
};

/// One try at a group: the map as its edits leave it, none of which is on disk yet.
pub struct Round {
    /// Or why the map takes no edits. A retry is still answered then.
    pub map: Result<Map, Problem>,
    pub revision: Revision,
    pub commits: Vec<Pending>,
    pub receipts: Vec<Receipt>,
    pub answers: Vec<Result<EditAnswer, Problem>>,
    /// Where in `answers` the first commit is.
    pub first_commit: Option<usize>,
    /// A draft that was saved, whether or not that changed the map.
    pub saved_draft: Option<i64>,
}

impl Round {
    pub fn new(worker: &MapWorker) -> Self {
        Self {
            map: worker.now.writable().map(|file| file.map().clone()),
            revision: worker.now.revision,
            commits: Vec::new(),
            receipts: Vec::new(),
            answers: Vec::new(),
            first_commit: None,
            saved_draft: None,
        }
    }

    pub fn run(&mut self, worker: &mut MapWorker, submission: &Submission) {
        let answer = guarded(|| {
            let (options, _listed) = (&submission.options, submission.ticket.start()?);
            let in_this_group =
                self.receipts.iter().find(|receipt| Some(&*receipt.id) == id_of(options)).cloned();
            if let Some(first) =
                in_this_group.map_or_else(|| worker.recall(options), |receipt| Ok(Some(receipt)))?
            {
                return first.replay(options);
            }
            let (mut outcome, origin) = self.prepare(worker, submission)?;
            outcome.warnings.extend(check_drafts_fit(&worker.now, &submission.work, &outcome.change)?);
            let answer = self.take(worker.now.name.as_ref(), submission, outcome, origin);
            self.receipts.extend(Receipt::of(options, &answer));
            Ok(answer)
        });
        self.answers.push(answer);
    }

    fn prepare(&self, worker: &mut MapWorker, submission: &Submission) -> Result<(Outcome, Origin), Problem> {
        let (map, options) = (self.map.as_ref().map_err(Clone::clone)?, &submission.options);
        check_revision(worker.now.name.as_ref(), self.revision, options.revision)?;
        match &submission.work {
            Work::Undo(undo) => undo.prepare(
                &mut worker.history,
                &Standing { map, revision: self.revision, branch: &worker.now.branch },
                &submission.actor,
            ),
            Work::Save { force, crop, on_base_move } => drafting::prepare_save(
                worker,
                options.draft.as_deref().unwrap_or_default(),
                *force,
                *crop,
                *on_base_move,
            ),
            Work::Revert(revert) => Ok((revert.run_on(map)?, revert.origin())),
            work => Ok((work.run_on(map)?, Origin::EDIT)),
        }
    }

    fn take(&mut self, name: &str, submission: &Submission, outcome: Outcome, origin: Origin) -> EditAnswer {
        let Outcome { change, summary, mut warnings, names } = outcome;
        let is_empty = change.is_empty();
        let unchanged = is_empty && origin.reverses.is_empty();
        let changed = if is_empty { Changed::default() } else { change.changed() };
        if submission.options.dry_run {
            warnings.push(Notice::dry_run());
        } else {
            self.saved_draft = origin.draft;
            // An undo that finds the old values already back must still be marked as done.
            if !unchanged {
                let heading = Heading {
                    revision: self.revision.next(),
                    actor: submission.actor.clone(),
                    summary: summary.clone(),
                };
                let commit = Pending::new(heading, change, origin);
                (self.map, self.revision) = (Ok(commit.change.after().clone()), commit.heading.revision);
                self.commits.push(commit);
                self.first_commit.get_or_insert(self.answers.len());
            }
        }
        EditAnswer {
            map: name.into(),
            revision: self.revision,
            changed,
            summary,
            unchanged,
            warnings,
            names,
            draft: None,
            picture: None,
        }
    }
}
