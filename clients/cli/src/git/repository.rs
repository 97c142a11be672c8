//! The user's own `git`, run in a folder.

use std::{
    ffi::OsStr,
    path::PathBuf,
    process::{Command, Output},
};

use spawnite_protocol::discovery::MAPS_FOLDER;
use spawnite_terrain::{MapFile, RegionList};

use crate::{
    daemon::Target,
    failure::{Failure, Outcome},
};

/// Paths that it takes and gives are from its folder, which need not be the repository's top.
#[derive(Clone)]
pub struct Repository {
    pub folder: PathBuf,
}

impl Repository {
    pub fn of_game(target: &Target) -> Outcome<Self> {
        let repository = Self { folder: target.game()? };
        let asked = repository.attempt(["rev-parse", "--show-toplevel"])?;
        if asked.status.success() {
            return Ok(repository);
        }
        Err(Failure::git(format!(
            "git finds no repository that holds {} ({}): run `git init` there, or name the game with --game",
            repository.folder.display(),
            first_error_line(&asked)
        )))
    }

    /// Where git runs a driver: at the top of the repository.
    pub fn here() -> Self {
        Self { folder: ".".into() }
    }

    pub fn command(&self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut git = Command::new("git");
        git.arg("--literal-pathspecs").args(words).current_dir(&self.folder);
        git
    }

    /// Fails only if git cannot be run.
    pub fn attempt(&self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome<Output> {
        self.command(words)
            .output()
            .map_err(|error| Failure::git(format!("git cannot be run ({error}): install it on the PATH")))
    }

    pub fn ask(&self, words: &[&str]) -> Outcome<Vec<u8>> {
        let output = self.attempt(words)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        Err(Failure::git(format!("`git {}` failed: {}", words.join(" "), first_error_line(&output))))
    }

    pub fn line(&self, words: &[&str]) -> Outcome<String> {
        Ok(String::from_utf8_lossy(&self.ask(words)?).trim_end().to_owned())
    }

    /// The id of the commit that a revision names.
    pub fn commit(&self, revision: &str) -> Option<String> {
        let commit = format!("{revision}^{{commit}}");
        self.line(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]).ok()
    }

    /// The lines of an `ls-files` or `ls-tree` that are about plain files in the game's maps folder or a folder of regions,
    /// each as its last word before the path, and the file's name.
    pub fn list_maps(&self, words: &[&str]) -> Outcome<Vec<(String, String)>> {
        let folder = format!("{MAPS_FOLDER}/");
        let listed = self.ask(&[words, &["--", &folder]].concat())?;
        let entry = |line: &[u8]| {
            let (facts, path) = str::from_utf8(line).ok()?.split_once('\t')?;
            let name = path.strip_prefix(&folder).filter(|name| {
                (is_map_file(name) || map_of_region(name).is_some()) && facts.starts_with("100")
            })?;
            Some((facts.rsplit(' ').next()?.to_owned(), name.to_owned()))
        };
        Ok(listed.split(|&byte| byte == 0).filter_map(entry).collect())
    }

    /// Whether git's own folder has a file or a folder of this name.
    pub fn has_file(&self, name: &str) -> bool {
        self.line(&["rev-parse", "--git-path", name]).is_ok_and(|path| self.folder.join(path).exists())
    }

    pub fn is_rebasing(&self) -> bool {
        ["rebase-merge", "rebase-apply"].into_iter().any(|name| self.has_file(name))
    }

    /// What a person must know of "ours" and "theirs" just now.
    pub fn swapped_sides(&self) -> Option<&'static str> {
        self.is_rebasing().then_some(
            "In this rebase, ours is the branch that you are rebasing onto, and theirs is your own commit.",
        )
    }
}

pub fn is_map_file(name: &str) -> bool {
    name.ends_with(".json") && !name.starts_with('.') && !name.contains('/')
}

/// The map whose folder of regions a path from the maps' folder is in.
pub fn map_of_region(name: &str) -> Option<&str> {
    let (folder, file) = name.split_once('/')?;
    folder.strip_suffix(&MapFile::folder_name("")).filter(|_| is_map_file(file) || file == RegionList::INDEX)
}

/// The map that a path from the maps' folder is part of, or else the path itself.
pub fn map_of(name: &str) -> &str {
    map_of_region(name).unwrap_or(name.strip_suffix(".json").unwrap_or(name))
}

/// A file's path from the maps' folder.
pub fn file_name(path: &str) -> &str {
    let mut starts = path.rmatch_indices('/').map(|(at, _)| &path[at + 1..]).chain([path]);
    let (own, with_folder) = (starts.next().unwrap_or(path), starts.next());
    with_folder.filter(|name| map_of_region(name).is_some()).unwrap_or(own)
}

pub fn first_error_line(output: &Output) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr);
    stderr.lines().next().unwrap_or("it gave no reason").trim_start_matches("fatal: ").to_owned()
}
