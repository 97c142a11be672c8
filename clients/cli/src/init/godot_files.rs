//! The add-on's folder in a game. An update removes only what was installed, and loses nothing that a user wrote.

use std::{collections::BTreeMap, fs, path::Path};

use flate2::Crc;

use super::Changes;
use crate::{
    failure::Outcome,
    local_file::{io_failure, read_if_there, replace},
};

pub const ADDON: &str = "addons/spawnite";
/// The endings of the files that Godot keeps beside a resource. Scenes refer to what is in them.
pub const COMPANIONS: [&str; 2] = [".uid", ".import"];
/// Each line has the checksum and the path of a file as it was installed.
const INSTALLED: &str = ".installed";

/// By their paths in the add-on's folder.
pub type Files = BTreeMap<String, &'static [u8]>;

pub fn update(game: &Path, files: &Files, changes: &mut Changes) -> Outcome<()> {
    let folder = game.join(ADDON);
    let list = read_if_there(&folder.join(INSTALLED))?.map(|it| String::from_utf8_lossy(&it).into_owned());
    let lines = || list.iter().flat_map(|list| list.lines());
    let installed: BTreeMap<&str, &str> =
        lines().filter_map(|line| line.split_once(' ')).map(|(sum, path)| (path, sum)).collect();

    // First, since a name that now differs only in case is the same file on Windows and macOS.
    for (path, sum) in installed.iter().filter(|(path, _)| !files.contains_key(**path)) {
        if is_file_within(&folder, path) && checksum_of(&folder.join(path))?.as_deref() == Some(sum) {
            remove(&folder, path)?;
            changes.done.push(format!("removed {ADDON}/{path}, which the add-on no longer has"));
        }
    }
    let (mut is_changed, mut new_lines) = (false, Vec::new());
    for (path, bytes) in files {
        let (held, sum) = (checksum_of(&folder.join(path))?, checksum(bytes));
        new_lines.push(format!("{sum} {path}"));
        if held.as_ref() == Some(&sum) {
            continue;
        }
        if held.is_some() && held.as_deref() != installed.get(&**path).copied() {
            let copy = set_aside(&folder, path)?;
            changes.warnings.push(format!("{ADDON}/{path} had changes of your own: yours is now {copy}"));
        }
        replace(&folder.join(path), bytes)?;
        is_changed = true;
    }
    if is_changed {
        let verb = if list.is_some() { "updated" } else { "wrote" };
        changes.done.push(format!("{verb} {ADDON}: commit it with the game"));
    }
    if !lines().eq(&new_lines) {
        replace(&folder.join(INSTALLED), (new_lines.join("\n") + "\n").as_bytes())?;
    }
    Ok(())
}

/// It ignores the line ends that git may give a checkout.
fn checksum(bytes: &[u8]) -> String {
    let mut sum = Crc::new();
    bytes.split(|&byte| byte == b'\r').for_each(|run| sum.update(run));
    format!("{:08x}", sum.sum())
}

fn checksum_of(file: &Path) -> Outcome<Option<String>> {
    Ok(read_if_there(file)?.as_deref().map(checksum))
}

/// The list is committed with the game, so anyone may have written it.
fn is_file_within(folder: &Path, path: &str) -> bool {
    let real = folder.join(path).canonicalize().ok().zip(folder.canonicalize().ok());
    real.is_some_and(|(file, folder)| file.starts_with(folder) && file.is_file())
}

/// Renames a file to a free name that Godot does not load, and gives that.
fn set_aside(folder: &Path, path: &str) -> Outcome<String> {
    let mut copy = format!("{path}.orig");
    while folder.join(&copy).exists() {
        copy.push_str(".orig");
    }
    fs::rename(folder.join(path), folder.join(&copy)).map_err(|error| io_failure(folder, &error))?;
    Ok(copy)
}

/// With its companions, and the folders that this empties.
fn remove(folder: &Path, path: &str) -> Outcome<()> {
    let file = folder.join(path);
    fs::remove_file(&file).map_err(|error| io_failure(&file, &error))?;
    for ending in COMPANIONS {
        let _ = fs::remove_file(folder.join(format!("{path}{ending}")));
    }
    let _ = file.ancestors().skip(1).take_while(|it| *it != folder).try_for_each(fs::remove_dir);
    Ok(())
}
