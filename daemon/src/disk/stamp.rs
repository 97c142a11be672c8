use std::{
    fs::{self, File, Metadata},
    io,
    path::Path,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};

/// Tells one file from another that has taken its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    node: (u64, u64),
    /// A freed inode's number is soon used again.
    created: Option<SystemTime>,
}

impl Identity {
    /// Of a file or a folder, if it is there.
    #[cfg(not(windows))]
    pub fn at(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().as_ref().map(Self::of)
    }

    #[cfg(windows)]
    pub fn at(path: &Path) -> Option<Self> {
        Self::of_open(winapi_util::Handle::from_path_any(path).ok()?.as_file())
    }

    /// Windows numbers only an open file, and passes a creation time on to the next file of the same name.
    pub fn of_open(file: &File) -> Option<Self> {
        let identity = file.metadata().ok().as_ref().map(Self::of);
        #[cfg(windows)]
        let identity = identity.zip(winapi_util::file::information(file).ok()).map(|(identity, facts)| {
            Self { node: (facts.volume_serial_number(), facts.file_index()), ..identity }
        });
        identity
    }

    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let node =
            (std::os::unix::fs::MetadataExt::dev(metadata), std::os::unix::fs::MetadataExt::ino(metadata));
        #[cfg(not(unix))]
        let node = (0, 0);
        Self { node, created: metadata.created().ok() }
    }
}

/// What a file's metadata says of its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp {
    identity: Identity,
    length: u64,
    pub modified: Option<SystemTime>,
    /// Moves even when a tool puts the modified time back.
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let changed = (
            std::os::unix::fs::MetadataExt::ctime(metadata),
            std::os::unix::fs::MetadataExt::ctime_nsec(metadata),
        );
        #[cfg(not(unix))]
        let changed = (0, 0);
        Self {
            identity: Identity::of(metadata),
            length: metadata.len(),
            modified: metadata.modified().ok(),
            changed,
        }
    }

    /// None where there is no file.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        match fs::metadata(path) {
            Ok(metadata) => Ok(metadata.is_file().then(|| Self::of(&metadata))),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    /// It changes when a file in the folder comes, goes or is replaced. None where there is no folder.
    pub fn of_folder(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().filter(Metadata::is_dir).as_ref().map(Self::of)
    }

    /// A rename moves the time of the last change, and nothing else.
    pub fn is_but_for_a_rename(self, other: Self) -> bool {
        self == Self { changed: self.changed, ..other }
    }

    /// File times move in ticks, so a second write within the tick of the first leaves them as they were.
    fn is_within_its_tick(self) -> bool {
        let Some(modified) = self.modified else { return true };
        let whole_seconds = modified.duration_since(UNIX_EPOCH).is_ok_and(|since| since.subsec_nanos() == 0);
        let tick = Duration::from_millis(if whole_seconds { 2000 } else { 20 });
        modified.elapsed().unwrap_or_else(|ahead| ahead.duration()) < tick
    }
}

/// A file as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileState {
    pub stamp: Option<Stamp>,
    /// The same stamp does not prove the same contents, which must be compared.
    pub doubtful: bool,
}

impl FileState {
    /// To be taken before the file is read, so that a write during the read is not missed.
    pub fn take(path: &Path) -> io::Result<Self> {
        let stamp = Stamp::at(path)?;
        Ok(Self { stamp, doubtful: stamp.is_some_and(Stamp::is_within_its_tick) })
    }

    /// Of a file that was given this time as it was written. Any other time is someone else's, or a coarse clock's.
    pub fn written(stamp: Option<Stamp>, modified: SystemTime) -> Self {
        Self { stamp, doubtful: stamp.is_none_or(|stamp| stamp.modified != Some(modified)) }
    }

    /// True if the file is surely as it was.
    pub fn still_holds(self, path: &Path) -> bool {
        !self.doubtful && Stamp::at(path).is_ok_and(|stamp| stamp == self.stamp)
    }
}
