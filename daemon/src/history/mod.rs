//! One map's history: its commits and the answers to requests that had an id, in SQLite.
//!
//! The map's file is the truth and this is not, so a database that cannot be used is set aside and
//! the map carries on with a new one.

mod adopt;
pub mod answers;
mod baseline;
pub mod commits;
mod page;
mod revision_file;
mod rewind;

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Instant, SystemTime, UNIX_EPOCH},
};

pub use page::read_page;
pub use revision_file::RevisionFile;
pub use rewind::rewind;
use rusqlite::{Connection, ErrorCode, Transaction};
use spawnite_protocol::{Code, Problem};
use spawnite_system::held;

use crate::{
    disk::Identity,
    game::{Game, GameLock, MapName},
};

pub const FILE: &str = "history.sqlite";
/// The actor of a change that no client made.
pub const FILE_ACTOR: &str = "file";
/// Each takes the schema up a version. A change to it, or to the bytes of a write set or a patch, needs another.
const MIGRATIONS: &[&str] = &[
    include_str!("schema/1.sql"),
    include_str!("schema/2.sql"),
    include_str!("schema/3.sql"),
    include_str!("schema/4.sql"),
];

pub type Sql<T> = rusqlite::Result<T>;
/// The result of a query that may also refuse the request.
pub type Found<T> = Sql<Result<T, Problem>>;

/// A folder of its own, so that the database and its write-ahead log move together.
pub fn folder_of(game: &Game, name: &MapName) -> PathBuf {
    game.state_folder().join("history").join(name.as_ref())
}

pub fn now_in_milliseconds() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as i64
}

pub fn rfc_3339(milliseconds: i64) -> String {
    /// The end of the year 9999, past which there is no such form.
    const LAST: i64 = 253_402_300_799_999;
    humantime::format_rfc3339_millis(
        UNIX_EPOCH + std::time::Duration::from_millis(milliseconds.clamp(0, LAST) as u64),
    )
    .to_string()
}

/// Only the map's queue thread has this. Readers open the database themselves.
pub struct History {
    lock: Arc<GameLock>,
    folder: PathBuf,
    name: MapName,
    open: Option<(Connection, Identity)>,
    /// There ought to be a database already.
    expected: bool,
    /// The region files that the baseline has, so that only those that change are copied again.
    baseline_regions: Option<spawnite_terrain::RegionList>,
    /// Counts the databases opened. Whatever was stored in an earlier one is gone.
    pub generation: u64,
    /// Says that an earlier history was lost.
    pub warning: Option<String>,
}

impl History {
    pub fn new(game: &Game, lock: &Arc<GameLock>, name: &MapName, expected: bool) -> Self {
        Self {
            lock: Arc::clone(lock),
            folder: folder_of(game, name),
            name: name.clone(),
            open: None,
            expected,
            baseline_regions: None,
            generation: 0,
            warning: None,
        }
    }

    /// Runs one transaction. If the database proves damaged, it is run again on a new one.
    pub fn with<T>(&mut self, work: impl Fn(&Transaction) -> Sql<T>) -> Result<T, Problem> {
        let attempt = |history: &mut Self| {
            let transaction = history.connection()?.transaction()?;
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        };
        let started = Instant::now();
        let result = attempt(self).or_else(|error| {
            if is_damage(&error) && self.set_aside(&error).is_ok() { attempt(self) } else { Err(error) }
        });
        tracing::debug!(micros = started.elapsed().as_micros() as u64, "transaction");
        result.map_err(|error| {
            let fix = "check the disk's free space and the permissions of .spawnite, and try again";
            Problem::new(
                Code::WriteFailed,
                format!(
                    "the history of {} could not be written ({error}), and nothing was changed: {fix}",
                    self.name
                ),
            )
        })
    }

    /// Whether the open database is no longer the one on disk, as after `git clean`.
    pub fn is_gone(&self) -> bool {
        self.open
            .as_ref()
            .is_some_and(|(_, identity)| Identity::at(&self.folder.join(FILE)) != Some(*identity))
    }

    /// Closes the database and moves it.
    pub fn move_to(&mut self, folder: &Path) -> io::Result<()> {
        self.open = None;
        // Windows moves no folder while a file in it is open, as it is for a reader of the history.
        held::rename(&self.folder, folder)
    }

    fn connection(&mut self) -> Sql<&mut Connection> {
        let open = match (self.is_gone(), self.open.take()) {
            (false, Some(open)) => open,
            (_, gone) => {
                drop(gone);
                self.connect()?
            }
        };
        Ok(&mut self.open.insert(open).0)
    }

    fn connect(&mut self) -> Sql<(Connection, Identity)> {
        // `git clean` may have taken the state folder, and another daemon may have made the new one.
        let held = self.lock.hold();
        held.map_err(|error| failure(rusqlite::ffi::SQLITE_CANTOPEN, &io::Error::from(error).to_string()))?;
        let path = self.folder.join(FILE);
        if fs::metadata(&path).map_or(true, |metadata| metadata.len() == 0) {
            if self.expected {
                self.warn("was missing");
            }
            // A log left without its database belongs to no other.
            let _ = fs::remove_dir_all(&self.folder);
        }
        // One level at a time, so that a game that has been deleted is not made again.
        self.folder
            .ancestors()
            .take(2)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .for_each(|folder| drop(fs::create_dir(folder)));
        let mut connection = Connection::open(&path)?;
        // A commit survives the process being killed. A power cut may take the newest few, never the map's.
        connection.execute_batch(
            "PRAGMA synchronous = NORMAL; PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 8388608;
            PRAGMA checkpoint_fullfsync = ON",
        )?;
        migrate(&mut connection)?;
        (self.expected, self.generation) = (true, self.generation + 1);
        Ok((connection, Identity::at(&path).ok_or(rusqlite::Error::InvalidPath(path))?))
    }

    fn set_aside(&mut self, error: &rusqlite::Error) -> io::Result<()> {
        let aside = format!(".{}.damaged-{}", self.name, now_in_milliseconds());
        self.move_to(&self.folder.with_file_name(&aside))?;
        self.expected = false;
        self.warn(&format!("could not be read ({error}), and was set aside as .spawnite/history/{aside}"));
        Ok(())
    }

    fn warn(&mut self, what: &str) {
        let warning = format!(
            "the history of {} {what}. The map is whole, but its earlier edits cannot be undone",
            self.name
        );
        tracing::warn!("{warning}");
        self.warning = Some(warning);
    }
}

fn migrate(connection: &mut Connection) -> Sql<()> {
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let newer = || damage(&format!("its schema is version {version}, from a newer spawnited"));
    let due = MIGRATIONS.get(version as usize..).ok_or_else(newer)?;
    let transaction = connection.transaction()?;
    due.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
    transaction.commit()
}

/// For stored bytes that do not read back.
pub fn damage(what: &str) -> rusqlite::Error {
    failure(rusqlite::ffi::SQLITE_CORRUPT, what)
}

pub fn failure(code: i32, what: &str) -> rusqlite::Error {
    rusqlite::Error::SqliteFailure(rusqlite::ffi::Error::new(code), Some(what.into()))
}

/// All but the errors that the disk or another program causes, which a new database would not fix.
pub fn is_damage(error: &rusqlite::Error) -> bool {
    use ErrorCode::*;
    let passing = [
        DiskFull,
        SystemIoFailure,
        CannotOpen,
        ReadOnly,
        PermissionDenied,
        DatabaseBusy,
        DatabaseLocked,
        OutOfMemory,
        TooBig,
        FileLockingProtocolFailed,
    ];
    !matches!(error, rusqlite::Error::InvalidPath(_))
        && error.sqlite_error_code().is_none_or(|code| !passing.contains(&code))
}

pub fn from_json<T: serde::de::DeserializeOwned>(text: &str) -> Sql<T> {
    serde_json::from_str(text).map_err(|_| damage("a row holds broken JSON"))
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
