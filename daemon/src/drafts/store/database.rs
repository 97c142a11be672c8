//! One copy of a game's drafts, in SQLite.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rusqlite::{Connection, OptionalExtension, ffi, params};

use crate::{
    disk::Identity,
    history::{Sql, failure, now_in_milliseconds},
};

const FILE: &str = "drafts.db";
const LOG: &str = "drafts.db-wal";
const LOG_INDEX: &str = "drafts.db-shm";
const VERSION: u32 = 1;

/// A draft's row. Its JSON stays text, so that a copy never depends on reading it.
#[derive(Clone)]
pub struct Row {
    pub id: i64,
    pub writes: i64,
    pub owner: String,
    pub receipt: Option<String>,
    pub state: String,
}

pub struct Database {
    pub connection: Connection,
    pub folder: PathBuf,
    files: [Option<Identity>; 2],
}

impl Database {
    pub fn exists_in(folder: &Path) -> bool {
        folder.join(FILE).exists()
    }

    pub fn open(folder: &Path) -> Sql<Self> {
        if !Self::exists_in(folder) {
            Self::delete(folder);
            // Opening says why, if this fails.
            let _ = fs::create_dir_all(folder);
        }
        let mut connection = Connection::open(folder.join(FILE))?;
        let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version > VERSION {
            return Err(failure(ffi::SQLITE_CANTOPEN, "a newer spawnited wrote them, so upgrade this one"));
        }
        // A step survives the process being killed. A power cut may take the newest few.
        connection.execute_batch(
            "PRAGMA auto_vacuum = FULL; PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL;
            PRAGMA journal_size_limit = 8388608; PRAGMA checkpoint_fullfsync = ON",
        )?;
        if version == 0 {
            let transaction = connection.transaction()?;
            transaction.execute_batch(include_str!("schema.sql"))?;
            transaction.commit()?;
        }
        // The first read makes the log.
        connection.query_one("SELECT count(*) FROM drafts", [], |_| Ok(()))?;
        Ok(Self { connection, folder: folder.into(), files: identities(folder) })
    }

    /// Whether its files have been deleted or replaced. It can still be read then.
    pub fn is_gone(&self) -> bool {
        self.files[0].is_none() || identities(&self.folder) != self.files
    }

    /// A database in place of one that is gone, with all that this one holds.
    pub fn remade(&self) -> Sql<Self> {
        // Without its log, what is left of this one is no database.
        if identities(&self.folder)[0] == self.files[0] {
            Self::delete(&self.folder);
        }
        let mut new = Self::open(&self.folder)?;
        new.take_from(&self.connection).map(|()| new)
    }

    /// Moves a damaged one out of the way, and says where to.
    pub fn set_aside(folder: &Path) -> Option<PathBuf> {
        let aside = folder.join(format!("damaged-{}", now_in_milliseconds()));
        fs::create_dir(&aside).ok()?;
        let [moved, ..] = [FILE, LOG, LOG_INDEX].map(|file| fs::rename(folder.join(file), aside.join(file)));
        moved.ok().map(|()| aside)
    }

    /// Takes each draft that another copy has a later state of. One that cannot be read stops no other.
    pub fn take_from(&mut self, other: &Connection) -> Sql<()> {
        let ours = writes_of(&self.connection)?;
        let is_later = |(id, writes): &(i64, i64)| !ours.iter().any(|own| own.0 == *id && own.1 >= *writes);
        let taken = writes_of(other)?
            .into_iter()
            .filter(is_later)
            .map(|(id, _)| row(other, id)?.map_or(Ok(()), |row| self.copy(other, &row)));
        taken.collect::<Vec<_>>().into_iter().collect()
    }

    /// Stores a row with its patches from another database.
    pub fn copy(&mut self, other: &Connection, row: &Row) -> Sql<()> {
        let transaction = self.connection.transaction()?;
        remove(&transaction, row.id)?;
        put(&transaction, row)?;
        let mut query = other.prepare("SELECT number, touch, record FROM draft_records WHERE draft = ?")?;
        for patch in query.query_map([row.id], |row| <(u32, Vec<u8>, Vec<u8>)>::try_from(row))? {
            let (number, write_set, values) = patch?;
            put_patch(&transaction, row.id, number, &write_set, &values)?;
        }
        transaction.commit()
    }

    fn delete(folder: &Path) {
        [FILE, LOG, LOG_INDEX].into_iter().for_each(|file| drop(fs::remove_file(folder.join(file))));
    }
}

fn identities(folder: &Path) -> [Option<Identity>; 2] {
    [FILE, LOG].map(|file| Identity::at(&folder.join(file)))
}

fn writes_of(db: &Connection) -> Sql<Vec<(i64, i64)>> {
    db.prepare("SELECT id, writes FROM drafts")?.query_map([], |row| row.try_into())?.collect()
}

pub fn row(db: &Connection, id: i64) -> Sql<Option<Row>> {
    let read = |row: &rusqlite::Row| {
        let (writes, owner, receipt, state) = row.try_into()?;
        Ok(Row { id, writes, owner, receipt, state })
    };
    let mut query = db.prepare_cached("SELECT writes, owner, receipt, state FROM drafts WHERE id = ?")?;
    query.query_one([id], read).optional()
}

pub fn put(db: &Connection, Row { id, writes, owner, receipt, state }: &Row) -> Sql<()> {
    let mut insert = db.prepare_cached("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)")?;
    insert.execute(params![id, writes, owner, receipt, state]).map(drop)
}

pub fn put_patch(db: &Connection, id: i64, number: u32, write_set: &[u8], values: &[u8]) -> Sql<()> {
    let mut insert = db.prepare_cached("INSERT OR REPLACE INTO draft_records VALUES (?, ?, ?, ?)")?;
    insert.execute(params![id, number, write_set, values]).map(drop)
}

pub fn remove(db: &Connection, id: i64) -> Sql<()> {
    db.execute("DELETE FROM drafts WHERE id = ?", [id])?;
    db.execute("DELETE FROM draft_records WHERE draft = ?", [id]).map(drop)
}
