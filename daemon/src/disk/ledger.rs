use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use spawnite_protocol::Revision;

use crate::game::{Game, MapName};

/// The last revision served of a map, and its file's fingerprint then. With it, an edit made while
/// the daemon was stopped still takes a revision of its own.
pub struct Ledger {
    path: PathBuf,
}

impl Ledger {
    /// The fingerprint of a name whose map was renamed or deleted.
    pub const NO_MAP: u128 = 0;

    pub fn of(game: &Game, name: &MapName) -> Self {
        Self { path: game.state_folder().join("maps").join(format!("{name}.revision")) }
    }

    /// None if there is no record, or it is damaged.
    pub fn read(&self) -> Option<(Revision, u128)> {
        let text = fs::read_to_string(&self.path).ok()?;
        let (revision, fingerprint) = text.trim_end().split_once(' ')?;
        Some((Revision(revision.parse().ok()?), u128::from_str_radix(fingerprint, 16).ok()?))
    }

    /// Overwrites one line of fixed width, unsynced. A record lost to a crash is rebuilt from the
    /// map's file, which holds the revision of every commit but an outside edit.
    pub fn record(&self, revision: Revision, fingerprint: u128) -> io::Result<()> {
        let open = || File::options().write(true).create(true).truncate(false).open(&self.path);
        let mut file =
            open().or_else(|_| self.path.parent().map_or(Ok(()), fs::create_dir).and_then(|()| open()))?;
        file.write_all(format!("{:020} {fingerprint:032x}\n", revision.0).as_bytes())
    }
}
