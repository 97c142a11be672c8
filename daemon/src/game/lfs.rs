//! Whether Git LFS holds a map, which lifts a host's limit on its size.

use std::{path::Path, process::Command};

use super::Repository;

pub fn is_in_lfs(file: &Path) -> bool {
    let (Some(folder), Some(name)) = (file.parent(), file.file_name()) else { return false };
    // On a Mac with no developer tools, running git opens a dialog.
    if Repository::around(folder).is_none() {
        return false;
    }
    let mut git = Command::new("git");
    git.args(["-c", "core.fsmonitor=false", "check-attr", "-z", "filter", "--"])
        .arg(name)
        .current_dir(folder);
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    git.output().is_ok_and(|output| output.stdout.ends_with(b"\0filter\0lfs\0"))
}
