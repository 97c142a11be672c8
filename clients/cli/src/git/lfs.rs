//! Git hands a merge driver what it stores, which for a file in Git LFS is only a pointer to the content.

use std::{
    io::{Seek, Write},
    process::Output,
};

use spawnite_terrain::{MapFile, merge::Sides};

use super::repository::{Repository, first_error_line};
use crate::failure::{Failure, Outcome};

/// What a version holds: the content that it points to, or else the version itself.
pub fn content(git: &Repository, path: &str, version: Vec<u8>) -> Outcome<Vec<u8>> {
    if !MapFile::is_lfs_pointer(&version) {
        return Ok(version);
    }
    let output = filter(git, "smudge", path, &version)?;
    if output.status.success() && !MapFile::is_lfs_pointer(&output.stdout) {
        return Ok(output.stdout);
    }
    Err(Failure::git(format!(
        "Git LFS cannot give a version of {path} ({}): install git-lfs, run `git lfs fetch --all`, and try again",
        first_error_line(&output)
    )))
}

/// The content of a file as a checkout would write it. `place` is a commit, or `:1` to `:3` for a stage of the index.
pub fn read(git: &Repository, place: &str, path: &str) -> Outcome<Vec<u8>> {
    content(git, path, git.ask(&["cat-file", "--filters", &format!("{place}:./{path}")])?)
}

/// Stores content in Git LFS, and gives the pointer to it.
pub fn pointer(git: &Repository, path: &str, content: &[u8]) -> Outcome<Vec<u8>> {
    let output = filter(git, "clean", path, content)?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(Failure::git(format!(
        "Git LFS cannot store {path} ({}): check the disk's room",
        first_error_line(&output)
    )))
}

/// Whether a merge's result belongs in Git LFS. A side that moved the file in or out decides.
pub fn holds_merge_of(versions: Sides<&[u8]>) -> bool {
    let held = versions.map(MapFile::is_lfs_pointer);
    if held.ours == held.ancestor { held.theirs } else { held.ours }
}

fn filter(git: &Repository, name: &str, path: &str, input: &[u8]) -> Outcome<Output> {
    let run = || {
        // From a file, since writing to one pipe while git fills the other would hang.
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        // Settings that spare a checkout some downloads must not keep the content from a merge.
        let words = ["-c", "lfs.fetchinclude=", "-c", "lfs.fetchexclude=", "lfs", name, "--", path];
        git.command(words).env_remove("GIT_LFS_SKIP_SMUDGE").stdin(file).output()
    };
    run().map_err(|error| Failure::git(format!("`git lfs {name}` cannot be run ({error}): install git-lfs")))
}
