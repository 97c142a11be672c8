use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use spawnite_protocol::Revision;

use crate::game::{Game, MapName};

/// The last revision served of a map, and its file's fingerprint then. With it, an edit made while
/// the daemon was stopped still takes a revision of its own.
pub struct RevisionFile {
    path: PathBuf,
}

#[derive(Clone, Copy)]
pub struct LastRevision {
    pub revision: Revision,
    pub fingerprint: u128,
    /// The name's map was renamed or deleted, so a later one has no history to miss.
    pub is_retired: bool,
}

impl RevisionFile {
    pub fn of(game: &Game, name: &MapName) -> Self {
        Self { path: game.state_folder().join("maps").join(format!("{name}.revision")) }
    }

    /// None if the file is missing, or it is damaged.
    pub fn read(&self) -> Option<LastRevision> {
        let text = fs::read_to_string(&self.path).ok()?;
        let mut words = text.split_whitespace();
        Some(LastRevision {
            revision: Revision(words.next()?.parse().ok()?),
            fingerprint: u128::from_str_radix(words.next()?, 16).ok()?,
            is_retired: words.next() == Some("gone"),
        })
    }

    pub fn retire(&self) -> io::Result<()> {
        self.read().map_or(Ok(()), |last| self.write_line(last.revision, last.fingerprint, "gone"))
    }

    pub fn write(&self, revision: Revision, fingerprint: u128) -> io::Result<()> {
        self.write_line(revision, fingerprint, "held")
    }

    /// Overwrites one line of fixed width, unsynced. A line lost to a crash is rebuilt from the
    /// map's file, which holds the revision of every commit but an outside edit.
    fn write_line(&self, revision: Revision, fingerprint: u128, state: &str) -> io::Result<()> {
        let open = || File::options().write(true).create(true).truncate(false).open(&self.path);
        let mut file =
            open().or_else(|_| self.path.parent().map_or(Ok(()), fs::create_dir).and_then(|()| open()))?;
        file.write_all(format!("{:020} {fingerprint:032x} {state}\n", revision.0).as_bytes())
    }
}
