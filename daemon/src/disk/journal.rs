//! Replaces several of a map's files at once.
//!
//! The new ones are staged in a hidden folder beside the map. That folder's rename is the commit: after it they are
//! moved into place, by the next daemon if need be. It is not in the state folder, whose loss must never cost a map.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use spawnite_protocol::{Notice, NoticeCode};
use spawnite_system::{held, sync};
use spawnite_terrain::MapFile;
use xxhash_rust::xxh3::xxh3_128;

use super::{
    Checkpoint, FileState, Seen, Stamp, WriteError, Writer, write_whole,
    writer::{WriteStep, through_links},
};

const COMMITTED: &str = ".commit";
const LIST: &str = "files";

/// What becomes of one file.
#[derive(Serialize, Deserialize)]
pub struct Replacement {
    /// Its name in the folder of regions, or None for the map's own.
    pub region: Option<String>,
    /// The hash of what it holds, or None if there is no such file. One that holds anything else is left alone.
    pub old: Option<u128>,
    pub removes: bool,
}

pub struct Journal {
    maps: PathBuf,
    map: String,
    writer: Writer,
}

impl Journal {
    pub fn new(maps: PathBuf, map: &str, checkpoint: Checkpoint) -> Self {
        Self { writer: Writer::new(maps.clone(), maps.clone(), checkpoint), maps, map: map.into() }
    }

    /// The maps that have a commit yet to be moved into place.
    pub fn unfinished(maps: &Path) -> Vec<String> {
        let names = fs::read_dir(maps)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|it| it.file_name().into_string().ok());
        names.filter_map(|name| Some(name.strip_prefix('.')?.strip_suffix(COMMITTED)?.into())).collect()
    }

    /// `text` gives each new file, and `is_unchanged` is asked just before the commit. It gives what each file is now.
    pub fn commit(
        &self,
        files: &[Replacement],
        text: &(dyn Fn(Option<&str>) -> Vec<u8> + Sync),
        is_unchanged: &dyn Fn() -> bool,
    ) -> Result<(Vec<Option<Seen>>, Option<Notice>), WriteError> {
        self.finish()?;
        let staging = self.hidden(".staging");
        let staged = self.stage(&staging, files, text).and_then(|staged| {
            let rename = || fs::rename(&staging, self.hidden(COMMITTED)).map(|()| true);
            self.writer.commit(is_unchanged, rename).map(|()| staged)
        });
        let staged = staged.inspect_err(|_| drop(fs::remove_dir_all(&staging)))?;
        let not_synced = self.writer.sync_or_warn(&self.maps);
        let unfinished = self.finish().err().map(|error| {
            NoticeCode::NotSynced.notice(format!(
                "the edit is saved, but some of its files are not yet in place ({error}): commit nothing to git until the map takes edits again"
            ))
        });
        let seen = |(file, staged): (&Replacement, Option<(SystemTime, u128)>)| {
            let (modified, hash) = staged?;
            Some(Seen {
                state: FileState::written(Stamp::at(&self.target(file)).ok().flatten(), modified),
                hash: Some(hash),
            })
        };
        Ok((files.iter().zip(staged).map(seen).collect(), unfinished.or(not_synced)))
    }

    /// Moves into place what a commit has left, and drops what a dead daemon had only staged.
    pub fn finish(&self) -> io::Result<()> {
        let (journal, folder) = (self.hidden(COMMITTED), self.maps.join(MapFile::folder_name(&self.map)));
        let _ = fs::remove_dir_all(self.hidden(".staging"));
        if !journal.is_dir() {
            return Ok(());
        }
        // The list goes only after the files have.
        let list = read_if_there(&journal.join(LIST))?;
        let files: Vec<Replacement> =
            list.map(|list| serde_json::from_slice(&list)).transpose()?.unwrap_or_default();
        let mut is_whole = true;
        for file in &files {
            is_whole &= self.writer.step(WriteStep::Move, || self.put_in_place(&journal, file))?;
        }
        if fs::remove_dir(&folder).is_err() && folder.is_dir() {
            sync::folder(&folder)?;
        }
        if files.iter().any(|file| file.region.is_none()) {
            sync::folder(&self.maps)?;
        }
        if is_whole {
            return fs::remove_dir_all(journal);
        }
        let kept =
            self.hidden(&format!(".{}.unapplied", UNIX_EPOCH.elapsed().unwrap_or_default().as_millis()));
        tracing::warn!(
            "some files of {} were changed before an edit reached them, and its versions are in {}",
            self.map,
            kept.display()
        );
        fs::rename(journal, kept)
    }

    fn hidden(&self, suffix: &str) -> PathBuf {
        self.maps.join(format!(".{}{suffix}", self.map))
    }

    fn target(&self, file: &Replacement) -> PathBuf {
        through_links(&match &file.region {
            Some(name) => self.maps.join(MapFile::folder_name(&self.map)).join(name),
            None => self.maps.join(format!("{}.json", self.map)),
        })
    }

    fn stage(
        &self,
        staging: &Path,
        files: &[Replacement],
        text: &(dyn Fn(Option<&str>) -> Vec<u8> + Sync),
    ) -> Result<Vec<Option<(SystemTime, u128)>>, WriteError> {
        self.writer.step(WriteStep::MakeFolders, || {
            fs::create_dir_all(staging)?;
            fs::write(staging.join(".gitignore"), "*\n")
        })?;
        let stage = |file: &Replacement| {
            let (bytes, old) = (text(file.region.as_deref()), fs::metadata(self.target(file)).ok());
            let (_, modified) = self.writer.stage(&staged_in(staging, file), &[&bytes], old.as_ref())?;
            Ok((modified, xxh3_128(&bytes)))
        };
        let list = || {
            self.writer.stage(&staging.join(LIST), &[&serde_json::to_vec(files).unwrap_or_default()], None)
        };
        let (staged, list): (Result<Vec<_>, WriteError>, Result<(File, _), _>) = rayon::join(
            || files.par_iter().map(|file| (!file.removes).then(|| stage(file)).transpose()).collect(),
            list,
        );
        list?;
        self.writer.step(WriteStep::Sync, || sync::folder(staging))?;
        staged
    }

    /// False if someone has changed the file since the commit.
    fn put_in_place(&self, journal: &Path, file: &Replacement) -> io::Result<bool> {
        if file
            .region
            .as_ref()
            .is_some_and(|name| Path::new(name).file_name().is_none_or(|own| own != name.as_str()))
        {
            return Ok(false);
        }
        let (staged, target) = (staged_in(journal, file), self.target(file));
        if !file.removes && !staged.exists() {
            return Ok(true);
        }
        let held = read_if_there(&target)?.map(|bytes| xxh3_128(&bytes));
        if held != file.old {
            return Ok(file.removes || held == Some(xxh3_128(&fs::read(staged)?)));
        }
        if file.removes {
            return held.map_or(Ok(()), |_| held::remove_file(&target)).map(|()| true);
        }
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        match held::rename(&staged, &target) {
            // A link may lead to another filesystem.
            Err(error) if error.kind() == ErrorKind::CrossesDevices => {
                match write_whole(&target, &fs::read(&staged)?) {
                    Err(WriteError::Failed(error)) => Err(error),
                    written => Ok(written.is_ok()),
                }
            }
            moved => moved.map(|()| true),
        }
    }
}

fn staged_in(journal: &Path, file: &Replacement) -> PathBuf {
    journal.join(file.region.as_deref().unwrap_or("map.json"))
}

pub(super) fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match held::read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        read => read.map(Some),
    }
}
