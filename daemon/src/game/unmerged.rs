//! A map with conflicts is left as valid JSON, so only git knows that its merge is unfinished.

use std::{path::Path, process::Command};

use spawnite_protocol::reads::{Finding, Severity};
use spawnite_system::names::composed;
use spawnite_terrain::MapFile;

use super::{MapName, Repository};

/// An error for the map, and one for materials.json, at `materials_path`, if git has it unmerged.
pub fn unmerged(materials_path: &Path, map: &MapName) -> Vec<Finding> {
    let (Some(folder), Some(materials)) = (materials_path.parent(), materials_path.file_name()) else {
        return Vec::new();
    };
    // On a Mac with no developer tools, running git opens a dialog.
    if Repository::around(folder).is_none() {
        return Vec::new();
    }
    let names =
        [map.file_name(), MapFile::folder_name(map.as_ref()), materials.to_string_lossy().into_owned()];
    let mut git = Command::new("git");
    git.args(["--literal-pathspecs", "-c", "core.fsmonitor=false", "ls-files", "--unmerged", "-z", "--"]);
    // A daemon that a git hook started would otherwise ask about that hook's index for ever.
    for variable in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    // With no git, nothing is listed.
    let listed =
        git.args(&names).current_dir(folder).output().map(|output| output.stdout).unwrap_or_default();
    let listed = composed(&String::from_utf8_lossy(&listed));
    let finding = |name: &String| Finding {
        code: "unmerged".into(),
        severity: Severity::Error,
        detail: format!(
            "git has {name} unmerged, so it may lack one side's work: resolve the merge, and `git add` the file once it is right"
        ),
        fix: None,
    };
    let is_listed =
        |name: &&String| ['\0', '/'].iter().any(|end| listed.contains(&format!("\t{}{end}", composed(name))));
    names.iter().filter(is_listed).map(finding).collect()
}
