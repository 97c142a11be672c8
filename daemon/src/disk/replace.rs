//! Replaces or removes a file only if it is still the one that was last seen.
//!
//! No system compares and renames in one step. So the file is taken out of its place first and compared
//! afterwards, and is put back if it turns out to be someone's save.

use std::{
    fs::{self, Metadata},
    io::{self, ErrorKind},
    path::Path,
};

use spawnite_system::exchange;

use super::Stamp;

/// False if `target` is no longer `seen`, and then it is left alone. Either way, whatever is at `new`
/// afterwards can go.
pub fn replace(new: &Path, target: &Path, seen: Option<&Metadata>) -> io::Result<bool> {
    let mut ours = fs::metadata(new)?;
    let moved = if seen.is_some() { exchange::swap(new, target) } else { exchange::rename_new(new, target) };
    match moved {
        Ok(()) if seen.is_none_or(|seen| is_at(seen, new)) => return Ok(true),
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::Unsupported => {
            return fs::rename(new, target).map(|()| true);
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => return Ok(false),
        Err(error) => return Err(error),
    }
    // Each swap back may displace a still later save, which must then be the one to stay.
    loop {
        let theirs = fs::metadata(new)?;
        match exchange::swap(new, target) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(false),
            swapped => swapped?,
        }
        if is_at(&ours, new) {
            return Ok(false);
        }
        ours = theirs;
    }
}

/// False if `target` is no longer `seen`, and then it is left alone. `aside` is a free name beside it.
pub fn remove(target: &Path, aside: &Path, seen: &Metadata) -> io::Result<bool> {
    fs::rename(target, aside)?;
    let is_as_seen = is_at(seen, aside);
    if !is_as_seen {
        replace(aside, target, None)?;
    }
    let _ = fs::remove_file(aside);
    Ok(is_as_seen)
}

fn is_at(file: &Metadata, path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| Stamp::of(&found).is_but_for_a_rename(Stamp::of(file)))
}
