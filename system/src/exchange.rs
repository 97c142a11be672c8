//! Renames that replace nothing. Where the system or the filesystem has none, they fail as `Unsupported`.

use std::{io, path::Path};

/// Swaps two files' names in one step.
pub fn swap(one: &Path, other: &Path) -> io::Result<()> {
    rename(one, other, true)
}

/// Fails as `AlreadyExists` if the name is taken.
pub fn rename_new(from: &Path, to: &Path) -> io::Result<()> {
    rename(from, to, false)
}

#[cfg(any(target_os = "linux", target_vendor = "apple"))]
fn rename(from: &Path, to: &Path, is_swap: bool) -> io::Result<()> {
    use rustix::{
        fs::{CWD, RenameFlags, renameat_with},
        io::Errno,
    };
    let flags = if is_swap { RenameFlags::EXCHANGE } else { RenameFlags::NOREPLACE };
    renameat_with(CWD, from, CWD, to, flags).map_err(|error| {
        let is_unsupported = [Errno::INVAL, Errno::NOSYS, Errno::NOTSUP].contains(&error);
        if is_unsupported { io::ErrorKind::Unsupported.into() } else { error.into() }
    })
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
fn rename(_: &Path, _: &Path, _: bool) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
