//! Undo and redo. A redo is the undo of an undo, and both are new commits.

use rusqlite::{Connection, OptionalExtension, params};
use spawnite_protocol::{
    Code, Problem, Revision,
    history::{Commit, CommitKind},
    wording::list,
};
use spawnite_terrain::{Change, Map, Outcome, Record, Touch};

use super::{
    FILE_ACTOR, History, Overlaps, Sql,
    commits::{self, Origin, Stored, number},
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
        for (target, record) in &case.targets {
            overlaps.add_all(&self.overlaps(&case, target, record, change.after(), now, actor));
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

    fn overlaps(
        &self,
        case: &Case,
        target: &Commit,
        record: &Record,
        map: &Map,
        now: &Standing,
        actor: &str,
    ) -> Overlaps {
        let (mut overlaps, mut last, mut is_all_known) = (Overlaps::default(), target.revision, true);
        for (later, touch) in case.since.iter().filter(|(later, _)| later.commit.revision > target.revision) {
            let commit = &later.commit;
            let is_known = !later.by_value && later.is_on(now.branch);
            is_all_known &= is_known && later.follows == std::mem::replace(&mut last, commit.revision);
            // A commit that was undone, and its undo, cancel out. An actor's own redos are in order.
            let stands = commit.kind != CommitKind::Undo && commit.undone_by.is_none();
            let is_going = case.targets.iter().any(|(target, _)| target.revision == commit.revision);
            let is_own_redo = self.revisions.is_none() && commit.actor == actor;
            if let Some(touch) = touch.as_ref().filter(|_| is_known && stands && !is_going && !is_own_redo) {
                overlaps.add(&commit.actor, Some(commit.revision), &record.touch().meeting(touch));
            }
        }
        if overlaps.is_empty() && !(is_all_known && last == now.revision) {
            overlaps.add(FILE_ACTOR, None, &record.written_values_changed(map));
        }
        overlaps
    }

    fn gather(&self, db: &Connection, now: &Standing, actor: &str) -> Sql<Result<Case, Problem>> {
        let mut revisions = match &self.revisions {
            Some(revisions) => revisions.clone(),
            None => match self.latest(db, now.branch, actor)? {
                Some(revision) => vec![revision],
                None => return self.nothing_left(db, actor).map(Err),
            },
        };
        revisions.sort_by(|one, other| other.cmp(one));
        revisions.dedup();
        let mut targets = Vec::new();
        for &revision in &revisions {
            match self.target(db, revision, now)? {
                Ok(target) => targets.push(target),
                Err(problem) => return Ok(Err(problem)),
            }
        }
        let since = commits::after(db, revisions.last().copied().unwrap_or(now.revision))?;
        let since =
            since.into_iter().map(|later| later.touch().map(|touch| (later, touch))).collect::<Sql<_>>()?;
        Ok(Ok(Case { targets, since }))
    }

    /// The actor's newest commit that stands, or for a redo, its newest undo since its last edit.
    fn latest(&self, db: &Connection, branch: &Branch, actor: &str) -> Sql<Option<Revision>> {
        let query = "SELECT revision, kind FROM commits
            WHERE actor = ?1 AND (?2 IS NULL OR branch IS NULL OR branch = ?2)
                AND iif(?3, kind = 'edit' OR (kind = 'undo' AND undone_by IS NULL), kind != 'undo' AND undone_by IS NULL)
            ORDER BY revision DESC LIMIT 1";
        let found: Option<(i64, String)> =
            db.query_one(query, params![actor, branch.0, self.is_redo], |row| row.try_into()).optional()?;
        Ok(found
            .filter(|(_, kind)| !self.is_redo || kind == "undo")
            .map(|(revision, _)| Revision(revision as u64)))
    }

    fn nothing_left(&self, db: &Connection, actor: &str) -> Sql<Problem> {
        let has_expired = db.prepare("SELECT 1 FROM expired_actors WHERE actor = ?")?.exists([actor])?;
        let see = "`spawnite map history` shows whose edits are whose";
        Ok(match (self.is_redo, has_expired) {
            (true, _) => Problem::new(
                Code::NothingToUndo,
                format!("{actor} has nothing to redo: an undo can be redone until its actor edits again"),
            ),
            (false, true) => Problem::new(
                Code::Expired,
                format!(
                    "the earlier edits of {actor} have expired from the history: restore the file from git"
                ),
            ),
            (false, false) => {
                Problem::new(Code::NothingToUndo, format!("{actor} has nothing to undo on this map: {see}"))
            }
        })
    }

    fn target(
        &self,
        db: &Connection,
        revision: Revision,
        now: &Standing,
    ) -> Sql<Result<(Commit, Record), Problem>> {
        let query = format!("SELECT {} FROM commits WHERE revision = ?", Stored::COLUMNS);
        let refusal = |code, what: String| Ok(Err(Problem::new(code, format!("revision {revision} {what}"))));
        let Some(stored) = db.query_one(&query, [number(revision)], Stored::read).optional()? else {
            return match number(revision)
                <= db.query_one("SELECT expired_through FROM state", [], |row| row.get(0))?
            {
                true => {
                    refusal(Code::Expired, "has expired from the history: restore the file from git".into())
                }
                false => refusal(
                    Code::UnknownRevision,
                    "is not in this map's history: `spawnite map history` lists those that are".into(),
                ),
            };
        };
        match (stored.commit.undone_by, stored.record(db)?) {
            (Some(undo), _) if self.is_redo && stored.commit.kind != CommitKind::Undo => self.target(db, undo, now),
            (Some(undo), _) => refusal(Code::NothingToUndo, format!("is already undone, by revision {undo}: undo that one to bring it back")),
            _ if self.is_redo && stored.commit.kind != CommitKind::Undo => refusal(Code::NothingToUndo, "still stands, so it cannot be redone".into()),
            _ if !stored.is_on(now.branch) => {
                refusal(Code::NothingToUndo, format!("was made on the git branch {}: switch to it first", Branch(stored.commit.branch).name()))
            }
            (_, None) => refusal(Code::Expired, "was made while the daemon was stopped, so what it replaced is not known: restore the file from git".into()),
            (_, Some(record)) => Ok(Ok((stored.commit, record))),
        }
    }
}

/// `undid revision 5: raised 109 points by up to 0.3 m near (12, 40)`
fn summarise(targets: &[(Commit, Record)], is_redo: bool) -> String {
    let verb = if is_redo { "redid" } else { "undid" };
    let originals = targets.iter().rev().flat_map(|(it, _)| {
        if it.kind == CommitKind::Undo { it.reverses.clone() } else { vec![it.revision] }
    });
    let revisions: Vec<String> = originals.map(|revision| revision.to_string()).collect();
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
