//! Replaces a map's file atomically. The rename is the commit: before it nothing has changed, and
//! after it nothing can fail the write.

use std::{
    fs::{self, File, Metadata},
    io::{self, IoSlice, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use spawnite_protocol::{Notice, NoticeCode};
use spawnite_system::{held, sync};

use super::{FileState, Stamp, replace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteStep {
    MakeFolders,
    Create,
    Write,
    SetPermissions,
    Sync,
    Compare,
    Rename,
    SyncFolder,
    /// Putting one file of a journal in place.
    Move,
}

/// Runs before each step, and fails it by returning an error. Tests fail every step in turn through this.
pub type Checkpoint = Arc<dyn Fn(WriteStep) -> io::Result<()> + Send + Sync>;

#[derive(Debug)]
pub enum WriteError {
    /// Someone else changed the file first.
    Overtaken,
    Failed(io::Error),
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

pub struct Written {
    pub file_state: FileState,
    pub warning: Option<Notice>,
    /// The file that was replaced. The system frees its blocks when this is dropped, which takes
    /// long enough to be worth doing after the client is answered.
    pub replaced: Option<File>,
}

/// Writes one map's file.
pub struct Writer {
    path: PathBuf,
    /// Where the temporary file goes, until it proves to be on another filesystem than the map.
    scratch: Option<PathBuf>,
    checkpoint: Checkpoint,
}

impl Writer {
    pub fn new(path: PathBuf, scratch: PathBuf, checkpoint: Checkpoint) -> Self {
        Self { path, scratch: Some(scratch), checkpoint }
    }

    /// `is_unchanged` is asked just before the rename.
    pub fn write(
        &mut self,
        pieces: &[&[u8]],
        is_unchanged: &dyn Fn() -> bool,
    ) -> Result<Written, WriteError> {
        match self.attempt(pieces, is_unchanged) {
            Err(WriteError::Failed(error)) if error.kind() == io::ErrorKind::CrossesDevices => {
                self.scratch = None
            }
            // Something swept the temporary file or its folder away.
            Err(WriteError::Failed(error)) if error.kind() == io::ErrorKind::NotFound => {}
            done => return done,
        }
        self.attempt(pieces, is_unchanged)
    }

    /// Removes the file, as the undo of its first write does.
    pub fn remove(&self, is_unchanged: &dyn Fn() -> bool) -> Result<Written, WriteError> {
        let target = through_links(&self.path);
        let seen = fs::metadata(&target).map_err(|_| WriteError::Overtaken)?;
        let aside = target.with_file_name(self.temporary_name());
        self.commit(is_unchanged, || replace::remove(&target, &aside, &seen))?;
        let warning = self.sync_or_warn(target.parent().unwrap_or(&target));
        Ok(Written { file_state: FileState { stamp: None, doubtful: false }, warning, replaced: None })
    }

    fn attempt(&self, pieces: &[&[u8]], is_unchanged: &dyn Fn() -> bool) -> Result<Written, WriteError> {
        let target = through_links(&self.path);
        let folder = target.parent().unwrap_or(&target);
        let scratch = self.scratch.as_deref().unwrap_or(folder);
        let temporary = scratch.join(self.temporary_name());
        let mut replaced = File::open(&target).ok();
        let old = replaced.as_ref().map_or_else(|| fs::metadata(&target), File::metadata).ok();

        self.step(WriteStep::MakeFolders, || {
            [folder, scratch].into_iter().filter(|it| !it.is_dir()).try_for_each(fs::create_dir_all)
        })?;
        let committed = self.stage(&temporary, pieces, old.as_ref()).and_then(|(file, modified)| {
            // On Windows only NTFS replaces an open file, so it may be this that holds it.
            self.commit(is_unchanged, || {
                replace::replace(&temporary, &target, old.as_ref()).inspect_err(|_| replaced = None)
            })?;
            Ok((file, modified))
        });
        let _ = fs::remove_file(&temporary);
        let (file, modified) = committed?;

        let stamp = file.metadata().ok().map(|metadata| Stamp::of(&metadata));
        let file_state = FileState::written(stamp, modified);
        let warning = self.sync_or_warn(folder);
        let rescue = replaced.as_ref().zip(old).and_then(|(file, old)| self.rescue(file, &old, scratch));
        let warning = rescue
            .into_iter()
            .chain(warning)
            .reduce(|first, second| Notice { message: format!("{first}; {second}"), ..first });
        Ok(Written { file_state, warning, replaced })
    }

    fn temporary_name(&self) -> String {
        format!(".{}.tmp", self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    /// Compares before every try, since a program that holds the file may be saving it.
    pub(super) fn commit(
        &self,
        is_unchanged: &dyn Fn() -> bool,
        mut act: impl FnMut() -> io::Result<bool>,
    ) -> Result<(), WriteError> {
        let is_done = held::patiently(|| match self.step(WriteStep::Compare, || Ok(is_unchanged()))? {
            true => self.step(WriteStep::Rename, &mut act),
            false => Ok(false),
        })?;
        if is_done { Ok(()) } else { Err(WriteError::Overtaken) }
    }

    pub(super) fn sync_or_warn(&self, folder: &Path) -> Option<Notice> {
        self.step(WriteStep::SyncFolder, || sync::folder(folder)).err().map(|error| {
            NoticeCode::NotSynced.notice(format!(
                "the edit is saved, but its folder was not synced ({error}), so a power cut could undo it"
            ))
        })
    }

    /// A program that had the old file open may have saved into it since. Then that file is kept, and the
    /// warning says where.
    fn rescue(&self, mut replaced: &File, before: &Metadata, folder: &Path) -> Option<Notice> {
        let after = replaced.metadata().ok()?;
        if (after.len(), after.modified().ok()) == (before.len(), before.modified().ok()) {
            return None;
        }
        let name = self.path.file_name()?.to_string_lossy();
        let millisecond = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let copy = folder.join(format!("{name}.{millisecond}.overwritten"));
        let fix = match File::create(&copy).and_then(|mut copy| io::copy(&mut replaced, &mut copy)) {
            Ok(_) => format!("save it again, or take it from {}", copy.display()),
            Err(error) => format!("save it again, since no copy could be kept ({error})"),
        };
        let warning = format!(
            "another program saved {name} at the instant of this write, which replaced its save: {fix}"
        );
        tracing::warn!("{warning}");
        Some(NoticeCode::SaveReplaced.notice(warning))
    }

    pub(super) fn stage(
        &self,
        temporary: &Path,
        pieces: &[&[u8]],
        old: Option<&Metadata>,
    ) -> Result<(File, SystemTime), WriteError> {
        let mut file = self.step(WriteStep::Create, || {
            File::create_new(temporary).or_else(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => {
                    held::remove_file(temporary).and_then(|()| File::create_new(temporary))
                }
                _ => Err(error),
            })
        })?;
        self.step(WriteStep::Write, || write_pieces(&mut file, pieces))?;
        self.step(WriteStep::SetPermissions, || old.map_or(Ok(()), |old| copy_permissions(old, &file)))?;
        // A time finer than the system's tick, so that any later write shows as another time. Where
        // the filesystem does not keep it, its state is doubtful and contents are compared instead.
        let modified = SystemTime::now();
        let _ = file.set_modified(modified);
        self.step(WriteStep::Sync, || sync::file(&file))?;
        Ok((file, modified))
    }

    pub(super) fn step<T>(&self, step: WriteStep, act: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        (self.checkpoint)(step).and_then(|()| act())
    }
}

/// Writes a file that nobody else edits: whole and synced, or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let mut writer = Writer { path: path.into(), scratch: None, checkpoint: Arc::new(|_| Ok(())) };
    writer.write(&[bytes], &|| true).map(drop)
}

/// The file that a path leads to, even if it is not there yet.
pub(super) fn through_links(path: &Path) -> PathBuf {
    let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(40).last().unwrap_or_default()
}

fn write_pieces(file: &mut File, pieces: &[&[u8]]) -> io::Result<()> {
    // Windows has no vectored write, and would make a call for each piece.
    if cfg!(windows) {
        let mut gathered = io::BufWriter::with_capacity(1 << 20, file);
        return pieces.iter().try_for_each(|piece| gathered.write_all(piece)).and_then(|()| gathered.flush());
    }
    let mut slices: Vec<IoSlice> =
        pieces.iter().filter(|piece| !piece.is_empty()).map(|piece| IoSlice::new(piece)).collect();
    let mut rest = &mut slices[..];
    while !rest.is_empty() {
        match file.write_vectored(rest) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(written) => IoSlice::advance_slices(&mut rest, written),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn copy_permissions(old: &Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away. For anyone else it stays theirs, as any editor's save would.
        let _ =
            fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
    file.set_permissions(old.permissions())
}
