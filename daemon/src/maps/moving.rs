//! Moving a map's files to another name, or to the bin.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use spawnite_system::{held, names, sync};
use spawnite_terrain::MapFile;

use super::worker::MapWorker;
use crate::{
    disk::{Identity, write_copy},
    game::{Game, MapName},
    history,
};

pub fn name_in_bin(name: &MapName) -> String {
    format!("{}-{}", history::now_in_milliseconds(), name.file_name())
}

pub fn folder_for(file: &str) -> String {
    MapFile::folder_name(file.trim_end_matches(".json"))
}

/// The region files have both names while the map's own file moves, so that a crash leaves one whole map.
pub fn rename(game: &Game, old: &MapName, new: &MapName) -> io::Result<()> {
    let (from, to) = (game.regions_folder(old), game.regions_folder(new));
    let move_own = || move_without_replacing(&game.map_path(old), &game.map_path(new));
    if !from.is_dir() {
        return move_own();
    }
    if Identity::at(&from) == Identity::at(&to) {
        return move_own().and_then(|()| held::rename(&from, &to));
    }
    if game.map_path(new).exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    if to.exists() {
        move_folder(&to, &game.state_folder().join("bin").join(folder_for(&name_in_bin(new))))?;
    }
    link_folder(&from, &to).and_then(|()| move_own()).inspect_err(|_| drop(fs::remove_dir_all(&to)))?;
    fs::remove_dir_all(&from)
        .unwrap_or_else(|error| tracing::warn!("{} could not be removed: {error}", from.display()));
    Ok(())
}

/// Gives each file a second name, or a copy where there can be none.
fn link_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let (source, target) = entry.map(|entry| (entry.path(), to.join(entry.file_name())))?;
        if source.is_dir() {
            link_folder(&source, &target)?;
        } else if fs::hard_link(&source, &target).is_err() {
            fs::copy(&source, &target)?;
            sync::file(&fs::File::options().write(true).open(&target)?)?;
        }
    }
    sync::folder(to)
}

fn move_folder(from: &Path, to: &Path) -> io::Result<()> {
    link_folder(from, to).and_then(|()| fs::remove_dir_all(from))
}

fn move_without_replacing(from: &Path, to: &Path) -> io::Result<()> {
    let is_other_spelling = names::are_namesakes(&from.to_string_lossy(), &to.to_string_lossy());
    // A link fails where the name is taken, which a rename would overwrite. On Windows, a program
    // that holds the file would keep both names from being removed.
    if !cfg!(windows) && fs::hard_link(from, to).is_ok() {
        held::remove_file(from).inspect_err(|_| drop(fs::remove_file(to)))
    } else if !to.exists() || (is_other_spelling && Identity::at(from) == Identity::at(to)) {
        held::rename(from, to)
    } else {
        Err(io::ErrorKind::AlreadyExists.into())
    }
}

pub fn bin(worker: &MapWorker, from: &Path, to: PathBuf) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    let (folder, binned) =
        (worker.context.game.regions_folder(&worker.now.name), to.with_extension("regions"));
    match &worker.now.file {
        // The file went first, and the daemon holds all that is left of it.
        Some(file) if worker.now.file_state.stamp.is_none() => write_copy(&to, file, None)?,
        _ if folder.is_dir() => {
            link_folder(&folder, &binned)
                .and_then(|()| bin_own(from, to))
                .inspect_err(|_| drop(fs::remove_dir_all(&binned)))?;
            fs::remove_dir_all(&folder)
                .unwrap_or_else(|error| tracing::warn!("{} could not be removed: {error}", folder.display()));
        }
        _ => bin_own(from, to)?,
    }
    Ok(())
}

fn bin_own(from: &Path, to: PathBuf) -> io::Result<()> {
    // A copy serves for a symbolic link, and across filesystems.
    if !from.is_symlink() && fs::rename(from, &to).is_ok() {
        return Ok(());
    }
    let (bytes, mut copy) = (held::read(from)?, fs::File::create(&to)?);
    let moved =
        copy.write_all(&bytes).and_then(|()| sync::file(&copy)).and_then(|()| held::remove_file(from));
    moved.inspect_err(|_| drop(fs::remove_file(to)))
}
