//! Undo and redo. A redo is the undo of an undo, and both are new commits.

use std::collections::BTreeSet;

use rusqlite::Connection;
use spawnite_protocol::{
    Problem, Revision,
    history::{Commit, CommitKind},
    wording::list,
};
use spawnite_terrain::{Change, Map, Outcome, Record, Touch};

use super::{
    FILE_ACTOR, History, Overlaps, Sql,
    commits::{self, Origin, Stored},
};
use crate::game::Branch;

pub struct Undo {
    pub is_redo: bool,
    /// Left out, the actor's latest.
    pub revisions: Option<Vec<Revision>>,
    pub force: bool,
}

/// The map that an undo is for, as it stands.
pub struct Standing<'a> {
    pub map: &'a Map,
    pub revision: Revision,
    pub branch: &'a Branch,
}

/// The commits to reverse, newest first, and every commit since the oldest of them.
struct Case {
    targets: Vec<(Commit, Record)>,
    since: Vec<(Stored, Option<Touch>)>,
}

impl Undo {
    pub fn prepare(
        &self,
        history: &mut History,
        now: &Standing,
        actor: &str,
    ) -> Result<(Outcome, Origin), Problem> {
        let case = history.with(|db| self.gather(db, now, actor))??;
        let (mut change, mut overlaps) = (Change::between(now.map, now.map), Overlaps::default());
        let mut unexpected = Touch::none(now.map.frame());
        for (target, record) in &case.targets {
            unexpected.add(&record.written_values_changed(change.after()));
            overlaps.add_all(&Self::overlaps(&case, target, record, change.after(), now));
            if self.force || overlaps.is_empty() {
                let step = record.undo(change.after()).map_err(|problem| {
                    problem.within(format!("revision {} cannot be undone", target.revision))
                })?;
                change = change.then(step);
            }
        }
        if !self.force && !overlaps.is_empty() {
            return Err(Problem::overlap(
                overlaps.told(),
                "undo that first, or give force to go ahead and lose that work there",
            ));
        }
        let is_redo = case.targets.iter().any(|(target, _)| target.kind == CommitKind::Undo);
        let mut outcome = Outcome::of(change, summarise(&case.targets, is_redo))?;
        outcome.warnings.extend(
            overlaps
                .told()
                .iter()
                .map(|it| format!("this overwrote {}'s work on {}", it.actor, it.footprint.text)),
        );
        if overlaps.is_empty() && !unexpected.is_empty() {
            let place = unexpected.footprint().text;
            outcome.warnings.push(format!(
                "this lay on work that has since been undone, and brings that back on {place}"
            ));
        }
        let reverses = case.targets.iter().map(|(target, _)| target.revision).collect();
        Ok((
            outcome,
            Origin {
                kind: if is_redo { CommitKind::Redo } else { CommitKind::Undo },
                reverses,
                ..Origin::EDIT
            },
        ))
    }

    fn overlaps(case: &Case, target: &Commit, record: &Record, map: &Map, now: &Standing) -> Overlaps {
        let (mut overlaps, mut last, mut is_all_known) = (Overlaps::default(), target.revision, true);
        // Undos and redos of work that is older than the target. Such a redo only puts back what the target found.
        let mut of_older_work = BTreeSet::new();
        for (later, touch) in case.since.iter().filter(|(later, _)| later.commit.revision > target.revision) {
            let commit = &later.commit;
            let is_known = !later.by_value && later.is_on(now.branch);
            is_all_known &= is_known && later.follows == std::mem::replace(&mut last, commit.revision);
            let is_older = |reversed: &Revision| {
                of_older_work.contains(reversed)
                    || (commit.kind == CommitKind::Undo && *reversed < target.revision)
            };
            if commit.kind != CommitKind::Edit && commit.reverses.iter().all(is_older) {
                of_older_work.insert(commit.revision);
                continue;
            }
            // A commit that was undone, and its undo, cancel out.
            let stands = commit.kind != CommitKind::Undo && commit.undone_by.is_none();
            let is_going = case.targets.iter().any(|(target, _)| target.revision == commit.revision);
            if let Some(touch) = touch.as_ref().filter(|_| is_known && stands && !is_going) {
                overlaps.add(&commit.actor, Some(commit.revision), &record.touch().meeting(touch));
            }
        }
        if overlaps.is_empty() && !(is_all_known && last == now.revision) {
            overlaps.add(FILE_ACTOR, None, &record.written_values_changed(map));
        }
        overlaps
    }

    fn gather(&self, db: &Connection, now: &Standing, actor: &str) -> Sql<Result<Case, Problem>> {
        let targets = match self.targets(db, now.branch, actor)? {
            Ok(targets) => targets,
            Err(problem) => return Ok(Err(problem)),
        };
        let since = commits::after(db, targets.last().map_or(now.revision, |(oldest, _)| oldest.revision))?;
        let since =
            since.into_iter().map(|later| later.touch().map(|touch| (later, touch))).collect::<Sql<_>>()?;
        Ok(Ok(Case { targets, since }))
    }
}

/// `undid revision 5: raised 109 points by up to 0.3 m near (12, 40)`
fn summarise(targets: &[(Commit, Record)], is_redo: bool) -> String {
    let verb = if is_redo { "redid" } else { "undid" };
    let originals = targets.iter().flat_map(|(it, _)| {
        if it.kind == CommitKind::Undo { it.reverses.clone() } else { vec![it.revision] }
    });
    let revisions: Vec<String> =
        originals.collect::<BTreeSet<_>>().iter().map(|revision| revision.to_string()).collect();
    match (targets, &revisions[..]) {
        ([(Commit { kind: CommitKind::Edit, summary, .. }, _)], [revision]) => {
            format!("{verb} revision {revision}: {summary}")
        }
        ([(Commit { summary, .. }, _)], [revision]) => format!(
            "{verb} revision {revision}: {}",
            summary.split_once(": ").map_or(&**summary, |(_, what)| what)
        ),
        _ => format!("{verb} revisions {}", list(&revisions, "and")),
    }
}
