//! Undo and redo. A redo is the undo of an undo, and both are new commits.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::Connection;
use spawnite_protocol::{
    Code, Notice, NoticeCode, Problem, Revision,
    drafts::Overlap,
    edit::{Edit, KeepHeights, Resample, Tool},
    history::{Commit, CommitKind},
    wording::list,
};
use spawnite_terrain::{Change, Engine, Map, Outcome, Patch, WriteSet};

use super::{
    FILE_ACTOR, History, Overlaps, Sql,
    commits::{self, Origin, Stored},
    targets::{Found, moved_on, refusal},
};
use crate::game::Branch;

#[derive(Clone)]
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
    targets: Vec<(Commit, Patch)>,
    since: Vec<Stored>,
    write_sets: BTreeMap<Revision, WriteSet>,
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
        let (mut unexpected, mut is_unsettled) = (WriteSet::none(now.map.grid_spec()), false);
        for (target, record) in &case.targets {
            unexpected.add(&record.written_values_changed(change.after()));
            overlaps.add_all(&Self::overlaps(&case, target, record, change.after(), now));
            if self.force || overlaps.is_empty() {
                let step = record.undo(change.after()).map_err(|problem| {
                    problem.within(format!("revision {} cannot be undone", target.revision))
                })?;
                let displaced = Self::displaced(&case, target, record, &step, now);
                is_unsettled |= !displaced.is_empty() && step.moves_base_or_grid();
                overlaps.add_all(&displaced);
                change = change.then(step);
            }
        }
        let warnings = self.judge(&overlaps)?;
        let (summary, origin) = tell(&case.targets.iter().map(|(target, _)| target).collect::<Vec<_>>());
        let mut outcome = Outcome::of(if is_unsettled { settled(change)? } else { change }, summary)?;
        outcome.warnings.extend(warnings);
        if overlaps.is_empty() && !unexpected.is_empty() {
            let place = unexpected.footprint().text;
            let message =
                format!("this lay on work that has since been undone, and brings that back on {place}");
            outcome.warnings.push(NoticeCode::RestoredUndoneWork.notice(message));
        }
        Ok((outcome, origin))
    }

    /// Refuses overlaps, or with force, warns of them.
    pub(super) fn judge(&self, overlaps: &Overlaps) -> Result<Vec<Notice>, Problem> {
        let told = overlaps.told();
        if !self.force && !told.is_empty() {
            return Err(Problem::overlap(
                told,
                "undo that first, or give force to go ahead and lose that work there",
            ));
        }
        Ok(told.iter().map(Overlap::overwritten).collect())
    }

    /// The later commits whose work an undo of the target could lose. Those that are `going` go with it.
    pub(super) fn rivals<'a>(
        target: &Commit,
        since: &'a [Stored],
        going: &[Revision],
        branch: &Branch,
    ) -> Vec<&'a Stored> {
        Self::later_commits(target, since, going, branch)
            .into_iter()
            .filter(|it| it.is_known_on(branch))
            .collect()
    }

    /// The same, with those that are otherwise judged by their values.
    fn later_commits<'a>(
        target: &Commit,
        since: &'a [Stored],
        going: &[Revision],
        branch: &Branch,
    ) -> Vec<&'a Stored> {
        // Undos and redos of work that is older than the target. Such a redo only puts back what the target found.
        let (mut of_older_work, mut rivals) = (BTreeSet::new(), Vec::new());
        for later in since.iter().filter(|later| later.commit.revision > target.revision) {
            let commit = &later.commit;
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
            if stands && later.is_on(branch) && !going.contains(&commit.revision) {
                rivals.push(later);
            }
        }
        rivals
    }

    fn overlaps(case: &Case, target: &Commit, record: &Patch, map: &Map, now: &Standing) -> Overlaps {
        let going: Vec<Revision> = case.targets.iter().map(|(target, _)| target.revision).collect();
        let mut overlaps = Overlaps::default();
        for Stored { commit, .. } in Self::rivals(target, &case.since, &going, now.branch) {
            if let Some(write_set) = case.write_sets.get(&commit.revision) {
                overlaps.add(&commit.actor, Some(commit.revision), &record.write_set().meeting(write_set));
            }
        }
        let mut later = case.since.iter().filter(|later| later.commit.revision > target.revision);
        let known_through = later.try_fold(target.revision, |last, later| {
            (later.follows == last && later.is_known_on(now.branch)).then_some(later.commit.revision)
        });
        if overlaps.is_empty() && known_through != Some(now.revision) {
            overlaps.add(FILE_ACTOR, None, &record.written_values_changed(map));
        }
        overlaps
    }

    /// The later work that would be deformed, since undoing the target moves the ground or the grid under it.
    fn displaced(case: &Case, target: &Commit, record: &Patch, step: &Change, now: &Standing) -> Overlaps {
        let mut overlaps = Overlaps::default();
        let going: Vec<Revision> = case.targets.iter().map(|(target, _)| target.revision).collect();
        for Stored { commit, .. } in Self::later_commits(target, &case.since, &going, now.branch) {
            if let Some(write_set) = case.write_sets.get(&commit.revision) {
                let displaced = write_set.displaced_by(step).without(record.write_set());
                overlaps.add(&commit.actor, Some(commit.revision), &displaced);
            }
        }
        // What was changed while the map was not open may have no touch.
        let is_unknown = |later: &Stored| {
            later.commit.revision > target.revision
                && !later.is_of_shared_materials()
                && !case.write_sets.contains_key(&later.commit.revision)
        };
        if step.moves_base_or_grid() && case.since.iter().any(is_unknown) {
            overlaps.add_unexplained(
                WriteSet::all_edited(step.before()).displaced_by(step).without(record.write_set()),
            );
        }
        overlaps
    }

    /// All that stands of what was written on a branch after a commit, but for the commits that are `going`.
    pub fn later_work(
        db: &Connection,
        target: &Commit,
        going: &[Revision],
        branch: &Branch,
    ) -> Sql<Option<WriteSet>> {
        let (since, mut all) = (commits::after(db, target.revision)?, None);
        for later in Self::later_commits(target, &since, going, branch) {
            if let Some(write_set) = later.write_set()?.filter(|write_set| !write_set.is_whole()) {
                all.get_or_insert_with(|| write_set.clone()).add(&write_set);
            }
        }
        Ok(all)
    }

    fn gather(&self, db: &Connection, now: &Standing, actor: &str) -> Found<Case> {
        let stored = match self.targets(db, now.branch, actor)? {
            Ok(stored) => stored,
            Err(problem) => return Ok(Err(problem)),
        };
        let mut targets = Vec::new();
        for target in stored {
            match target.record(db)? {
                Some(record) => targets.push((target.commit, record)),
                None if target.is_of_shared_materials() => return Ok(Err(moved_on())),
                None => {
                    let what = "was made while the map was not open, and what it replaced was not kept: restore the file from git";
                    return refusal(Code::Expired, target.commit.revision, what);
                }
            }
        }
        let since = commits::after(db, targets.last().map_or(now.revision, |(oldest, _)| oldest.revision))?;
        let mut write_sets = BTreeMap::new();
        for later in &since {
            write_sets.extend(later.write_set()?.map(|write_set| (later.commit.revision, write_set)));
        }
        Ok(Ok(Case { targets, since, write_sets }))
    }
}

/// A change that moved the base or the grid under later work, with that work kept where and as high as it was.
pub fn settled(mut change: Change) -> Result<Change, Problem> {
    for tool in [Tool::Resample(Resample {}), Tool::KeepHeights(KeepHeights {})] {
        let edit = Edit { tool, place: None, layer: None };
        let next = spawnite_terrain::run(change.after(), &[edit], Engine::default())?.change;
        change = change.then(next);
    }
    Ok(change)
}

/// The summary and the origin of the commit that reverses these: `undid revision 5: raised 109 points`.
pub(super) fn tell(targets: &[&Commit]) -> (String, Origin) {
    let is_redo = targets.iter().any(|target| target.kind == CommitKind::Undo);
    let (verb, kind) = if is_redo { ("redid", CommitKind::Redo) } else { ("undid", CommitKind::Undo) };
    let originals = targets
        .iter()
        .flat_map(|it| if it.kind == CommitKind::Undo { it.reverses.clone() } else { vec![it.revision] });
    let revisions: Vec<String> =
        originals.collect::<BTreeSet<_>>().iter().map(|revision| revision.to_string()).collect();
    let summary = match (targets, &revisions[..]) {
        ([Commit { kind: CommitKind::Edit, summary, .. }], [revision]) => {
            format!("{verb} revision {revision}: {summary}")
        }
        ([Commit { summary, .. }], [revision]) => format!(
            "{verb} revision {revision}: {}",
            summary.split_once(": ").map_or(&**summary, |(_, what)| what)
        ),
        _ => format!("{verb} revisions {}", list(&revisions, "and")),
    };
    (
        summary,
        Origin { kind, reverses: targets.iter().map(|target| target.revision).collect(), ..Origin::EDIT },
    )
}
