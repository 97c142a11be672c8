//! Undoing commits from the history, as a new commit of the map's file or of materials.json.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rusqlite::Connection;
use spawnite_protocol::{
    Code, Notice, NoticeCode, Problem, Revision,
    drafts::Overlap,
    history::{Commit, CommitKind},
    wording::list,
};
use spawnite_terrain::{Map, Outcome, SharedMaterialsEdit, WriteSet};

use super::{
    Undo,
    choose::refusal,
    overlaps::Overlaps,
    reversal::{OnOverlap, Reversal},
    step::{Evidence, LaterWork, Step, later_commits},
    verbs,
};
use crate::{
    game::Branch,
    history::{
        Found, History, Sql,
        commits::{self, Origin, StoredCommit},
    },
};

/// The commits that an undo reverses, newest first, and what to record of the commit that reverses them.
struct Plan<P> {
    steps: Vec<Step<P>>,
    summary: String,
    origin: Origin,
}

impl Undo {
    /// `map` is at `revision`.
    pub fn on_map(
        &self,
        history: &mut History,
        (map, revision): (&Map, Revision),
        branch: &Branch,
        actor: &str,
    ) -> Result<(Outcome, Origin), Problem> {
        let patch_of = |db: &Connection, target: &StoredCommit| match target.patch(db)? {
            Some(patch) => Ok(Ok(patch)),
            None if target.is_of_shared_materials() => Ok(Err(target_changed())),
            None => {
                let what = "was made while the map was not open, and what it replaced was not kept: restore the file from git";
                refusal(Code::Expired, target.commit.revision, what)
            }
        };
        let Plan { steps, summary, origin } = history
            .with(|db| self.plan(db, Some(revision), branch, actor, patch_of, StoredCommit::write_set))??;
        let on_overlap = if self.force { OnOverlap::Overwrite } else { OnOverlap::Refuse };
        let reversal = steps.iter().try_fold(Reversal::new(map, on_overlap), Reversal::undo)?;
        let mut warnings = self.check_overlaps(&reversal.overwritten, &reversal.displaced)?;
        if warnings.is_empty() && !reversal.outdated.is_empty() {
            let place = reversal.outdated.footprint().text;
            let message =
                format!("this lay on work that has since been undone, and brings that back on {place}");
            warnings.push(NoticeCode::RestoredUndoneWork.notice(message));
        }
        let mut outcome = Outcome::of(reversal.refit_displaced()?.change, summary)?;
        outcome.warnings.extend(warnings);
        Ok((outcome, origin))
    }

    /// `bytes` is materials.json as it is, and those returned are what it becomes. None is no file.
    pub fn on_shared_materials(
        &self,
        history: &mut History,
        mut bytes: Option<Vec<u8>>,
        branch: &Branch,
        actor: &str,
    ) -> Result<(SharedMaterialsEdit, Vec<Notice>, Origin), Problem> {
        let patch_of =
            |_: &Connection, target: &StoredCommit| Ok(target.shared_materials()?.ok_or_else(target_changed));
        let write_set_of = |later: &StoredCommit| Ok(later.shared_materials()?.map(|it| it.write_set()));
        let Plan { steps, summary, origin } =
            history.with(|db| self.plan(db, None, branch, actor, patch_of, write_set_of))??;
        let mut overwritten = Overlaps::default();
        for step in &steps {
            let changed = step.patch.written_values_changed(bytes.as_deref())?;
            overwritten.add_all(&step.overlaps(&step.patch.write_set(), &changed));
            bytes = step.patch.undo(bytes.as_deref())?;
        }
        let warnings = self.check_overlaps(&overwritten, &Overlaps::default())?;
        Ok((SharedMaterialsEdit { bytes, summary, names: Vec::new() }, warnings, origin))
    }

    /// `head` is the file's revision. materials.json has none, since other maps' commits and hand edits change it
    /// without entering this history.
    fn plan<P>(
        &self,
        db: &Connection,
        head: Option<Revision>,
        branch: &Branch,
        actor: &str,
        patch_of: impl Fn(&Connection, &StoredCommit) -> Found<P>,
        write_set_of: impl Fn(&StoredCommit) -> Sql<Option<WriteSet>>,
    ) -> Found<Plan<P>> {
        let targets = match self.targets(db, branch, actor)? {
            Ok(targets) => targets,
            Err(problem) => return Ok(Err(problem)),
        };
        let going: Vec<Revision> = targets.iter().map(|target| target.commit.revision).collect();
        let since = going.last().map_or(Ok(Vec::new()), |&oldest| commits::after(db, oldest))?;
        let mut write_sets = BTreeMap::new();
        for later in &since {
            write_sets.extend(write_set_of(later)?.map(|it| (later.commit.revision, Arc::new(it))));
        }
        let later_work = |later: &StoredCommit| {
            let Commit { actor, revision, .. } = &later.commit;
            let (write_set, by_value) = (Arc::clone(write_sets.get(revision)?), !later.is_known_on(branch));
            Some(LaterWork { actor: actor.clone(), revision: Some(*revision), write_set, by_value })
        };
        let mut steps = Vec::new();
        for target in &targets {
            let patch = match patch_of(db, target)? {
                Ok(patch) => patch,
                Err(problem) => return Ok(Err(problem)),
            };
            let revision = target.commit.revision;
            let newer = || since.iter().filter(|later| later.commit.revision > revision);
            let known_through = newer().try_fold(revision, |last, later| {
                (later.follows == last && later.is_known_on(branch)).then_some(later.commit.revision)
            });
            let evidence = match head {
                None => Evidence::Values,
                Some(_) if known_through == head => Evidence::FullHistory,
                Some(_) => Evidence::PartialHistory,
            };
            let has_unknown_change = newer()
                .any(|it| !it.is_of_shared_materials() && !write_sets.contains_key(&it.commit.revision));
            let later = later_commits(&target.commit, &since, &going, branch)
                .into_iter()
                .filter_map(later_work)
                .collect();
            steps.push(Step { patch, revision: Some(revision), later, evidence, has_unknown_change });
        }
        let is_redo = targets.iter().any(|target| target.commit.kind == CommitKind::Undo);
        let kind = if is_redo { CommitKind::Redo } else { CommitKind::Undo };
        let summary = format!("{} {}", verbs(is_redo).1, describe(db, &targets)?);
        Ok(Ok(Plan { steps, summary, origin: Origin { kind, reverses: going, ..Origin::EDIT } }))
    }

    /// Refuses overlaps or, with force, warns of them.
    fn check_overlaps(&self, overwritten: &Overlaps, displaced: &Overlaps) -> Result<Vec<Notice>, Problem> {
        let mut all = overwritten.clone();
        all.add_all(displaced);
        if !self.force && !all.is_empty() {
            let advice = "undo that first, or give force to go ahead and lose that work there";
            return Err(Problem::overlap(all.to_response(), advice));
        }
        let mut kept = displaced.clone();
        overwritten.write_set().inspect(|lost| kept.forget(lost));
        let kept = kept.to_response().into_iter().map(|Overlap { actor, footprint, .. }| {
            let message =
                format!("this kept {actor}'s work on {} as it was, over the changed ground", footprint.text);
            NoticeCode::KeptLaterWork.notice(message).actor(&actor)
        });
        Ok(overwritten.to_response().iter().map(Notice::overwrote).chain(kept).collect())
    }
}

/// While an undo waited in the queue, its latest commit became one of the other file.
fn target_changed() -> Problem {
    Problem::new(Code::Busy, "the history changed while this undo waited its turn: try again")
}

/// `revision 5: raised 109 points`, or `revisions 5 and 6`.
fn describe(db: &Connection, targets: &[StoredCommit]) -> Sql<String> {
    let originals = targets.iter().flat_map(|StoredCommit { commit, .. }| match commit.kind {
        CommitKind::Undo => commit.reverses.clone(),
        _ => vec![commit.revision],
    });
    let revisions: Vec<String> = originals.collect::<BTreeSet<_>>().iter().map(ToString::to_string).collect();
    let ([target], [revision]) = (targets, &revisions[..]) else {
        return Ok(format!("revisions {}", list(&revisions, "and")));
    };
    // However often an edit is undone and redone, it keeps its own summary.
    let mut first = target.commit.clone();
    while let [reversed] = first.reverses[..]
        && let Some(earlier) = commits::find(db, reversed)?.filter(|_| reversed < first.revision)
    {
        first = earlier.commit;
    }
    Ok(format!("revision {revision}: {}", first.summary))
}
