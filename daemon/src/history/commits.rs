//! A commit is recorded as pending before the map's file is replaced, and confirmed after. If the
//! daemon dies between the two, the file says which it is.

use std::sync::LazyLock;

use rusqlite::{Connection, OptionalExtension, Row, params};
use spawnite_protocol::{
    Revision,
    edit::Changed,
    history::{Commit, CommitKind},
    wording::name_of,
};
use spawnite_terrain::{Patch, SharedMaterialsChange, WriteSet};

use super::{Sql, damage, from_json, now_in_milliseconds, rfc_3339, to_json};
use crate::game::Branch;

/// However large they are.
const ALWAYS_KEPT: i64 = 10;
/// What a row takes besides its text and its change.
const BYTES_PER_ROW: usize = 200;

/// The most that one map's commits and baseline take.
pub(super) static MOST_BYTES: LazyLock<i64> = LazyLock::new(|| {
    let asked = std::env::var("SPAWNITE_HISTORY_MIB").ok().and_then(|text| text.parse::<f64>().ok());
    (asked.unwrap_or(256.0) * 1024.0 * 1024.0) as i64
});

/// How a commit came about.
#[derive(Clone)]
pub struct Origin {
    pub kind: CommitKind,
    pub reverses: Vec<Revision>,
    /// The draft that it saved.
    pub draft: Option<i64>,
    /// git made it, or it was made while the daemon was stopped. Only values tell what it conflicts with.
    pub by_value: bool,
}

impl Origin {
    pub const EDIT: Self =
        Self { kind: CommitKind::Edit, reverses: Vec::new(), draft: None, by_value: false };
}

/// A commit on its way into the history.
pub struct NewCommit<'a> {
    pub revision: Revision,
    pub follows: Revision,
    pub actor: &'a str,
    pub branch: &'a Branch,
    pub summary: &'a str,
    pub origin: &'a Origin,
    pub changed: Changed,
    pub patch: CommitPatch<'a>,
}

/// What it takes to undo a commit.
pub enum CommitPatch<'a> {
    Map(&'a Patch),
    SharedMaterials(&'a SharedMaterialsChange),
    /// What it replaced is not known.
    Unknown,
}

/// The newest commit.
#[derive(Clone, Copy)]
pub struct Newest {
    pub revision: Revision,
    /// Of the map's file after it, where that is known.
    pub fingerprint: Option<u128>,
    pub is_pending: bool,
}

/// A commit as it is stored, without its values.
pub struct StoredCommit {
    pub commit: Commit,
    pub follows: Revision,
    pub draft: Option<i64>,
    by_value: bool,
    write_set: Option<Vec<u8>>,
    shared_materials: Option<Vec<u8>>,
}

impl StoredCommit {
    pub const COLUMNS: &str = "revision, follows, time, actor, branch, kind, reverses, undone_by, draft, by_value, summary, changed, touch, look";

    pub fn read(row: &Row) -> Sql<Self> {
        let commit = Commit {
            revision: revision(row.get(0)?),
            time: rfc_3339(row.get(2)?),
            actor: row.get(3)?,
            branch: row.get(4)?,
            kind: from_json(&to_json(&row.get::<_, String>(5)?))?,
            reverses: from_json(&row.get::<_, String>(6)?)?,
            undone_by: row.get::<_, Option<i64>>(7)?.map(revision),
            summary: row.get(10)?,
            changed: from_json(&row.get::<_, String>(11)?)?,
        };
        Ok(Self {
            commit,
            follows: revision(row.get(1)?),
            draft: row.get(8)?,
            by_value: row.get(9)?,
            write_set: row.get(12)?,
            shared_materials: row.get(13)?,
        })
    }

    pub fn is_on(&self, branch: &Branch) -> bool {
        branch.admits(&Branch(self.commit.branch.clone()))
    }

    /// Whether its write set, and not values alone, tells what it conflicts with on a branch.
    pub fn is_known_on(&self, branch: &Branch) -> bool {
        !self.by_value && self.is_on(branch)
    }

    /// It changed materials.json, and not the map.
    pub fn is_of_shared_materials(&self) -> bool {
        self.shared_materials.is_some()
    }

    pub fn shared_materials(&self) -> Sql<Option<SharedMaterialsChange>> {
        let read = |bytes| {
            SharedMaterialsChange::from_bytes(bytes).ok_or_else(|| damage("a commit's change is damaged"))
        };
        self.shared_materials.as_deref().map(read).transpose()
    }

    pub fn write_set(&self) -> Sql<Option<WriteSet>> {
        self.write_set
            .as_ref()
            .map(|bytes| WriteSet::from_bytes(bytes).ok_or_else(|| damage("a commit's write set is damaged")))
            .transpose()
    }

    pub fn patch(&self, db: &Connection) -> Sql<Option<Patch>> {
        let Some(write_set) = self.write_set()? else { return Ok(None) };
        let bytes: Vec<u8> = db.query_one(
            "SELECT record FROM commits WHERE revision = ?",
            [number(self.commit.revision)],
            |row| row.get(0),
        )?;
        Patch::from_bytes(write_set, &bytes).map(Some).ok_or_else(|| damage("a commit's change is damaged"))
    }
}

pub fn number(revision: Revision) -> i64 {
    revision.0.min(i64::MAX as u64) as i64
}

pub(super) fn revision(number: i64) -> Revision {
    Revision(number.max(0) as u64)
}

/// Records commits as pending. `fingerprint` is that of the file that will hold them.
pub fn stage(db: &Connection, commits: &[NewCommit], fingerprint: Option<u128>) -> Sql<()> {
    let Some(first) = commits.first() else { return Ok(()) };
    db.prepare_cached("UPDATE state SET pending_from = ?, fingerprint = ?")?
        .execute(params![number(first.revision), fingerprint.map(|it| format!("{it:x}"))])?;
    let mut insert = db.prepare_cached(
        "INSERT OR REPLACE INTO commits VALUES (?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for NewCommit { revision, follows, actor, branch, summary, origin, changed, patch } in commits {
        let (write_set, values, shared_materials) = match patch {
            CommitPatch::Map(patch) => (Some(patch.write_set().to_bytes()), Some(patch.to_bytes()), None),
            CommitPatch::SharedMaterials(change) => (None, None, Some(change.to_bytes())),
            CommitPatch::Unknown => (None, None, None),
        };
        let bytes = (BYTES_PER_ROW
            + summary.len()
            + [&write_set, &values, &shared_materials].into_iter().flatten().map(Vec::len).sum::<usize>())
            as i64;
        let (kind, reverses, time) =
            (name_of(&origin.kind), to_json(&origin.reverses), now_in_milliseconds());
        insert.execute(params![
            number(*revision),
            number(*follows),
            time,
            actor,
            branch.0,
            kind,
            reverses,
            origin.draft,
            origin.by_value,
            summary,
            to_json(changed),
            bytes,
            write_set,
            values,
            shared_materials,
        ])?;
    }
    Ok(())
}

/// The file holds the pending commits.
pub fn confirm(db: &Connection) -> Sql<()> {
    let mut pending = db.prepare_cached(
        "SELECT revision, reverses, commits.bytes FROM commits, state WHERE revision >= pending_from",
    )?;
    let pending: Vec<(i64, String, i64)> =
        pending.query_map([], |row| row.try_into())?.collect::<Sql<_>>()?;
    for (undo, reverses, _) in &pending {
        for undone in from_json::<Vec<i64>>(reverses)? {
            db.execute("UPDATE commits SET undone_by = ? WHERE revision = ?", [*undo, undone])?;
        }
    }
    let added: i64 = pending.iter().map(|(_, _, bytes)| bytes).sum();
    let mut finish =
        db.prepare_cached("UPDATE state SET pending_from = NULL, bytes = bytes + ? RETURNING bytes")?;
    expire(db, finish.query_one([added], |row| row.get(0))?)
}

/// The file does not hold the pending commits.
pub fn abandon(db: &Connection) -> Sql<()> {
    db.execute_batch(
        "DELETE FROM commits WHERE revision >= (SELECT pending_from FROM state);
         DELETE FROM answers WHERE revision >= (SELECT pending_from FROM state);
         UPDATE state SET pending_from = NULL, fingerprint = NULL WHERE pending_from IS NOT NULL",
    )
}

pub fn newest(db: &Connection) -> Sql<Option<Newest>> {
    let query = "SELECT revision, fingerprint, pending_from IS NOT NULL FROM commits, state ORDER BY revision DESC LIMIT 1";
    let read = |row: &Row| {
        let fingerprint =
            row.get::<_, Option<String>>(1)?.and_then(|text| u128::from_str_radix(&text, 16).ok());
        Ok(Newest { revision: revision(row.get(0)?), fingerprint, is_pending: row.get(2)? })
    };
    db.query_one(query, [], read).optional()
}

pub fn find(db: &Connection, revision: Revision) -> Sql<Option<StoredCommit>> {
    let query = format!("SELECT {} FROM commits WHERE revision = ?", StoredCommit::COLUMNS);
    db.prepare_cached(&query)?.query_one([number(revision)], StoredCommit::read).optional()
}

/// Every commit after a revision, oldest first.
pub fn after(db: &Connection, since: Revision) -> Sql<Vec<StoredCommit>> {
    let query = format!("SELECT {} FROM commits WHERE revision > ? ORDER BY revision", StoredCommit::COLUMNS);
    db.prepare_cached(&query)?.query_map([number(since)], StoredCommit::read)?.collect()
}

/// Lets the oldest commits go until the rest fit.
pub(super) fn expire(db: &Connection, mut bytes: i64) -> Sql<()> {
    while bytes > *MOST_BYTES {
        let mut take_oldest = db.prepare_cached(
            "DELETE FROM commits WHERE revision = (SELECT min(revision) FROM commits)
                AND EXISTS (SELECT 1 FROM commits LIMIT 1 OFFSET ?)
             RETURNING revision, bytes, actor, kind != 'undo' AND undone_by IS NULL",
        )?;
        let oldest: Option<(i64, i64, String, bool)> =
            take_oldest.query_one([ALWAYS_KEPT], |row| row.try_into()).optional()?;
        let Some((revision, freed, actor, stood)) = oldest else { break };
        bytes -= freed;
        db.prepare_cached("UPDATE state SET bytes = ?, expired_through = ?")?.execute([bytes, revision])?;
        if stood {
            db.prepare_cached("INSERT OR IGNORE INTO expired_actors VALUES (?)")?.execute([actor])?;
        }
    }
    Ok(())
}
