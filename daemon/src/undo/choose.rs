//! Which commits an undo or a redo reverses.

use std::collections::BTreeSet;

use rusqlite::{Connection, OptionalExtension, params};
use spawnite_protocol::{Code, Problem, RemedyAction, Revision, history::CommitKind};

use super::{Undo, chain::Chain};
use crate::{
    game::Branch,
    history::{
        Found, Sql,
        commits::{self, StoredCommit, number},
        damage,
    },
};

pub(super) fn refusal<T>(code: Code, revision: Revision, what: &str) -> Found<T> {
    Ok(Err(Problem::new(code, format!("revision {revision} {what}"))))
}

impl Undo {
    /// Whether it would reverse a change to materials.json.
    pub fn is_of_shared_materials(&self, db: &Connection, branch: &Branch, actor: &str) -> Sql<bool> {
        Ok(self
            .targets(db, branch, actor)?
            .is_ok_and(|targets| targets.iter().any(StoredCommit::is_of_shared_materials)))
    }

    /// Newest first.
    pub(super) fn targets(&self, db: &Connection, branch: &Branch, actor: &str) -> Found<Vec<StoredCommit>> {
        let asked: BTreeSet<Revision> = match &self.revisions {
            Some(revisions) => revisions.iter().copied().collect(),
            None => match self.latest(db, branch, actor)? {
                Some(revision) => [revision].into(),
                None => return self.nothing_left(db, actor).map(Err),
            },
        };
        let (mut ends, mut passed, mut along) = (Vec::new(), BTreeSet::new(), Vec::new());
        for revision in asked {
            let mut chain = match self.chain_from(db, revision)? {
                Ok(chain) => chain,
                Err(problem) => return Ok(Err(problem)),
            };
            passed.extend(chain.iter().map(|link| link.commit.revision));
            for StoredCommit { commit, .. } in &chain[1..] {
                along.extend(commit.reverses.iter().map(|&other| (revision, commit.revision, other)));
            }
            ends.extend(chain.pop());
        }
        // A commit is reversed whole, so all that went with a revision must have been asked for.
        if let Some((revision, by, other)) = along.into_iter().find(|(.., other)| !passed.contains(other)) {
            let what = format!(
                "was reversed together with revision {other}, by revision {by}, so the two go together"
            );
            return refusal(Code::NothingToUndo, revision, &what);
        }
        ends.sort_by_key(|end| std::cmp::Reverse(end.commit.revision));
        ends.dedup_by_key(|end| end.commit.revision);
        if let Some(StoredCommit { commit, .. }) = ends.iter().find(|end| !end.is_on(branch)) {
            let name = Branch(commit.branch.clone());
            let what = format!("was made on the git branch {}: switch to it first", name.name());
            return refusal(Code::NothingToUndo, commit.revision, &what);
        }
        if let Some(shared_materials) = ends.iter().find(|end| end.is_of_shared_materials())
            && !ends.iter().all(StoredCommit::is_of_shared_materials)
        {
            let what =
                "changed materials.json, which is a file of its own: reverse it apart from the map's edits";
            return refusal(Code::InvalidRequest, shared_materials.commit.revision, what);
        }
        Ok(Ok(ends))
    }

    /// The links of a revision's [`Chain`], if it can be undone or redone as asked.
    fn chain_from(&self, db: &Connection, revision: Revision) -> Found<Vec<StoredCommit>> {
        let Some(first) = commits::find(db, revision)? else {
            let expired: i64 = db.query_one("SELECT expired_through FROM state", [], |row| row.get(0))?;
            return if number(revision) <= expired {
                refusal(Code::Expired, revision, "has expired from the history: restore the file from git")
            } else {
                let problem = Problem::new(
                    Code::UnknownRevision,
                    format!("revision {revision} is not in this map's history"),
                );
                Ok(Err(problem.remedy(RemedyAction::ReadHistory, "read it for those that are")))
            };
        };
        // To redo an undo is to undo it.
        let must_stand = !self.is_redo || first.commit.kind == CommitKind::Undo;
        let chain = Chain::starting_at(db, first)?.ok_or_else(|| damage("a commit's undo is lost"))?;
        let last = chain.0.last().map_or(revision, |link| link.commit.revision);
        match (!chain.is_undone(), must_stand) {
            (true, false) => refusal(Code::NothingToUndo, revision, "still stands, so it cannot be redone"),
            (false, true) => {
                let what = format!("is already undone, by revision {last}: undo that one to bring it back");
                refusal(Code::NothingToUndo, revision, &what)
            }
            _ => Ok(Ok(chain.0)),
        }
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
        let see = "its history shows whose edits are whose";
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
                Problem::new(Code::NothingToUndo, format!("{actor} has nothing to undo on this map"))
                    .remedy(RemedyAction::ReadHistory, see)
            }
        })
    }
}
