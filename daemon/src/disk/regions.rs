//! A map's folder of region files: reading it, and telling when it has changed.

use std::{
    collections::HashMap,
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use spawnite_protocol::{Code, Problem};
use spawnite_system::held;
use spawnite_terrain::{Library, MapFile, RegionList, RegionSource};
use xxhash_rust::xxh3::xxh3_128;

use super::{FileState, Stamp, journal::read_if_there};

/// A file as it was last read or written.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    pub state: FileState,
    /// None if it was not there.
    pub hash: Option<u128>,
}

impl Seen {
    /// Of a file as it is now, with what it holds.
    pub fn read(path: &Path) -> io::Result<(Self, Option<Vec<u8>>)> {
        let (state, bytes) = (FileState::take(path)?, read_if_there(path)?);
        Ok((Self { state, hash: bytes.as_deref().map(xxh3_128) }, bytes))
    }

    pub fn is_at(self, path: &Path) -> bool {
        self.state.still_holds(path)
            || (self.state.doubtful && Self::read(path).is_ok_and(|(now, _)| now.hash == self.hash))
    }
}

/// A folder as it was last seen. It has no files for a map that has no region files.
#[derive(Clone, Default, PartialEq)]
pub struct FolderState {
    pub stamp: Option<Stamp>,
    pub files: Arc<HashMap<String, Seen>>,
}

impl FolderState {
    /// It looks at the folder alone, and so misses a file that is saved in place.
    pub fn seems_to_hold(&self, folder: &Path) -> bool {
        self.files.is_empty() || Stamp::of_folder(folder) == self.stamp
    }

    /// True if each file is surely as it was.
    pub fn still_holds(&self, folder: &Path) -> bool {
        self.files.iter().all(|(name, seen)| seen.state.still_holds(&folder.join(name)))
    }

    /// When any of it last changed.
    pub fn modified(&self) -> Option<SystemTime> {
        let stamps = self.files.values().filter_map(|seen| seen.state.stamp).chain(self.stamp);
        stamps.filter_map(|stamp| stamp.modified).max()
    }
}

/// Reads a folder, and notes each file that it is asked for.
pub struct FolderReader {
    folder: PathBuf,
    stamp: Option<Stamp>,
    /// What the earlier map was read from.
    earlier: FolderState,
    seen: Mutex<HashMap<String, Seen>>,
}

impl FolderReader {
    pub fn new(folder: PathBuf, earlier: FolderState) -> Self {
        Self { stamp: Stamp::of_folder(&folder), folder, earlier, seen: Mutex::default() }
    }

    pub fn into_state(self) -> FolderState {
        let files = self.seen.into_inner();
        FolderState { stamp: self.stamp.filter(|_| !files.is_empty()), files: Arc::new(files) }
    }
}

impl RegionSource for FolderReader {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let read = Seen::read(&self.folder.join(name));
        // A program that holds a file lets go of it without a trace.
        let unread = Seen { state: FileState { stamp: None, doubtful: true }, hash: None };
        self.seen.lock().insert(name.into(), read.as_ref().map_or(unread, |(seen, _)| *seen));
        read.map(|(_, bytes)| bytes).map_err(|error| {
            let folder = self.folder.file_name().unwrap_or_default().display();
            Problem::new(
                Code::FileInvalid,
                format!("{folder}/{name} cannot be read ({error}): check its permissions"),
            )
        })
    }

    fn is_unchanged(&self, name: &str) -> bool {
        let seen =
            self.earlier.files.get(name).filter(|seen| seen.state.still_holds(&self.folder.join(name)));
        seen.map(|seen| self.seen.lock().insert(name.into(), *seen)).is_some()
    }
}

fn folder_beside(path: &Path) -> PathBuf {
    path.with_file_name(MapFile::folder_name(&path.file_stem().unwrap_or_default().to_string_lossy()))
}

/// A map that no queue has, or None if it does not load.
pub fn read_map(path: &Path, library: &Arc<Library>) -> Option<MapFile> {
    let reader = FolderReader::new(folder_beside(path), FolderState::default());
    MapFile::take("", fs::read(path).ok()?, library, None).ok()?.with_regions("", &reader, None).ok()
}

/// Writes a map with any region files, and syncs nothing. `held` are those that the folder has already.
pub fn write_copy(path: &Path, file: &MapFile, held: Option<&RegionList>) -> io::Result<()> {
    let (folder, temporary) = (folder_beside(path), path.with_extension("new"));
    if held.is_none() || file.regions().is_none() {
        let _ = fs::remove_dir_all(&folder);
    }
    if let Some(list) = file.regions() {
        let changes = RegionList::changes(held, Some(list));
        fs::create_dir_all(&folder)?;
        changes
            .written
            .iter()
            .try_for_each(|name| fs::write(folder.join(name), file.region_file(name).unwrap_or_default()))?;
        changes.removed.iter().try_for_each(|name| fs::remove_file(folder.join(name)))?;
    }
    let write = || {
        let mut copy = BufWriter::with_capacity(1 << 20, fs::File::create(&temporary)?);
        file.pieces().iter().try_for_each(|piece| copy.write_all(piece))?;
        copy.flush()?;
        held::rename(&temporary, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&temporary)))
}
