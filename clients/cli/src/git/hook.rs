//! The hook that git runs when a branch has moved. A merge driver sees one file, and no fast-forward at all.
//!
//! Git LFS has `post-merge` for itself, and that misses rebases and merges that had conflicts.

use std::{fs, io, path::Path, process::ExitCode};

use clap::{Arg, ArgMatches, Command};
use spawnite_system::paths;

use super::{broken::broken_since, repository::Repository};
use crate::{
    ReadLibrary,
    failure::Outcome,
    local_file::{io_failure, read_if_there, replace},
    terminal::note,
};

pub const NAME: &str = "branch-moved";
const HOOK: &str = "reference-transaction";
const HEADING: &str =
    "#!/bin/sh\n# Written by `spawnited git install`: says which of a map's requirements a merge broke.\n";
/// How the reflog begins for moves that bring in no other branch's work.
const OWN_WORK: [&str; 3] = ["commit:", "commit (amend):", "reset:"];

pub fn command() -> Command {
    let given = ["old", "new", "ref"].map(|name| Arg::new(name).required(true));
    Command::new(NAME).hide(true).about("Judge the maps' requirements after a merge, for git").args(given)
}

pub fn run(matches: &ArgMatches, read_library: ReadLibrary) -> ExitCode {
    let [old, new, name] =
        ["old", "new", "ref"].map(|it| matches.get_one::<String>(it).map_or("", String::as_str));
    let git = Repository::here();
    if let Some(old) = before_a_merge(&git, [old, new], name) {
        let earlier = Vec::from_iter([old].into_iter().chain(git.commit(&format!("{new}^2"))));
        match broken_since(&git, &earlier, new, read_library) {
            Ok(lines) => lines.iter().for_each(|line| note(line)),
            Err(failure) => note(&format!("the maps' requirements were not judged: {}", failure.detail())),
        }
    }
    ExitCode::SUCCESS
}

/// The commit that a branch was at, if it is the one on disk and has just taken in other work.
fn before_a_merge(git: &Repository, [old, new]: [&str; 2], name: &str) -> Option<String> {
    let subject = git.line(&["reflog", "show", "-1", "--format=%gs", name, "--"]).unwrap_or_default();
    if OWN_WORK.iter().any(|start| subject.starts_with(start)) && !git.has_file("SQUASH_MSG") {
        return None;
    }
    let old = match git.line(&["symbolic-ref", "--quiet", "HEAD"]) {
        // It is all zeros, and so no commit, for a branch that is only made or packed.
        Ok(current) if current == name => git.commit(old),
        // A rebase ends before it checks its branch out again, and may not say where that was.
        Err(_) if git.is_rebasing() => git.commit(&format!("{name}@{{1}}")),
        _ => None,
    };
    old.filter(|old| old != new && git.commit("HEAD").is_some_and(|head| head == new))
}

/// Whether it changed, or else a warning that the hook's place is another's.
pub fn install(git: &Repository, program: &str) -> Outcome<Result<bool, String>> {
    // Git runs it for every ref, so the shell sorts those out. It may also pass on paths that hold only where it runs it.
    let script = format!(
        r#"{HEADING}[ "$1" = committed ] && command -v {program} >/dev/null || exit 0
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE head
while read -r old new ref; do
  case "$new $ref" in *[!0]*" refs/heads/"*) ;; *) continue ;; esac
  case ${{head:=$(git symbolic-ref --quiet HEAD || git rev-parse HEAD)}} in
    "$ref" | "$new") {program} git {NAME} -- "$old" "$new" "$ref" ;;
  esac
done
"#
    );
    let place = |words: &[&str]| {
        let path = git.folder.join(git.line(&[&["rev-parse"], words].concat())?);
        paths::resolved(&path).map_err(|error| io_failure(&path, &error))
    };
    let path = place(&["--git-path", "hooks"])?.join(HOOK);
    // A folder of hooks elsewhere serves other repositories too.
    let is_own =
        [place(&["--git-common-dir"])?, place(&["--show-toplevel"])?].iter().any(|it| path.starts_with(it));
    let old = read_if_there(&path)?;
    if !is_own || old.as_ref().is_some_and(|old| !old.starts_with(HEADING.as_bytes())) {
        return Ok(Err(format!(
            "{} is not this program's to write, so a merge will not say which requirements it broke: \
             run `spawnited map check` after each",
            path.display()
        )));
    }
    let is_new = old.as_deref() != Some(script.as_bytes());
    if is_new {
        replace(&path, script.as_bytes())?;
        make_runnable(&path).map_err(|error| io_failure(&path, &error))?;
    }
    Ok(Ok(is_new))
}

#[cfg(unix)]
fn make_runnable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

/// Git for Windows goes by a script's first line.
#[cfg(not(unix))]
fn make_runnable(path: &Path) -> io::Result<()> {
    fs::metadata(path).map(drop)
}
