//! `git install`: .gitattributes says which files are maps, and the repository's config what to run.

use std::{
    env,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use clap::Command;
use serde_json::json;
use spawnite_protocol::{discovery::MAPS_FOLDER, text::to_utf8};
use spawnite_system::paths::{plain, quoted_for_sh};

use super::{
    diff_driver, hook,
    merge_driver::{self, ANCESTORS_FLAG, PLACEHOLDERS},
    repository::{Repository, is_map_file},
};
use crate::{
    daemon::Target,
    failure::{Failure, Outcome},
    local_file::{read_if_there, replace},
    requests::Report,
};

pub const NAME: &str = "install";
const PROGRAM: &str = "spawnited";
const DRIVER: &str = "spawnite";

pub fn command() -> Command {
    Command::new(NAME).about("Set up the merge and diff drivers, and the hook that judges requirements after a merge. Run it once in each clone")
}

pub fn run(target: &Target) -> Outcome<Report> {
    let (git, program) = (Repository::of_game(target)?, program()?);
    // The game's own .gitattributes serves wherever in the repository the game lies.
    let attributed = add_attributes(&git.folder.join(".gitattributes"), &format!("{MAPS_FOLDER}/*.json"))?;
    let overridden = overridden(&git)?;
    let mut configured = overridden.is_none() && override_lfs(&git)?;
    for (key, value) in settings(&program) {
        if git.line(&["config", "--local", "--get", &key]).ok().as_ref() != Some(&value) {
            git.ask(&["config", "--local", "--replace-all", &key, &value])?;
            configured = true;
        }
    }
    let hooked = hook::install(&git, &program)?;
    configured |= hooked == Ok(true);
    let lines = [
        Some(format!(
            "git {} merges and compares maps with {program}",
            if configured || attributed { "now" } else { "already" }
        )),
        attributed
            .then(|| "Commit .gitattributes, and run `spawnited git install` in each other clone.".into()),
    ];
    let warnings = Vec::from_iter(overridden.into_iter().chain(hooked.err()));
    let answer = json!({ "program": program, "changed": configured || attributed, "warnings": warnings });
    Ok(Report {
        warnings,
        ..Report::new(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"), answer.to_string())
    })
}

fn settings(program: &str) -> [(String, String); 6] {
    let (merge, ancestors) = (format!("merge.{DRIVER}"), format!("merge.{DRIVER}-ancestors"));
    // Git expands `%` in a merge driver's line, and not in a diff driver's.
    let merger = format!("{} git {}", program.replace('%', "%%"), merge_driver::NAME);
    [
        (format!("{merge}.name"), "spawnited's merge of maps".into()),
        (format!("{merge}.driver"), format!("{merger} -- {PLACEHOLDERS}")),
        (format!("{merge}.recursive"), format!("{DRIVER}-ancestors")),
        (format!("{ancestors}.name"), "spawnited's merge of a map's common ancestors".into()),
        (format!("{ancestors}.driver"), format!("{merger} --{ANCESTORS_FLAG} -- {PLACEHOLDERS}")),
        (format!("diff.{DRIVER}.command"), format!("{program} git {} --", diff_driver::NAME)),
    ]
}

/// Gives a pattern the drivers in a file of attributes. True if it changed.
fn add_attributes(path: &Path, pattern: &str) -> Outcome<bool> {
    let line = format!("{pattern} merge={DRIVER} diff={DRIVER}");
    let mut bytes = to_utf8(&read_if_there(path)?.unwrap_or_default());
    let text = String::from_utf8_lossy(&bytes);
    if text.lines().any(|known| known.split_whitespace().eq(line.split_whitespace())) {
        return Ok(false);
    }
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let lead = if text.is_empty() || text.ends_with('\n') { "" } else { end };
    bytes.extend(format!("{lead}{line}{end}").bytes());
    replace(path, &bytes).map(|()| true)
}

/// `git lfs track` names drivers of its own in .gitattributes, after our line or in its place. The
/// repository's info/attributes outranks that, whichever is run first. True if it changed.
fn override_lfs(git: &Repository) -> Outcome<bool> {
    let (file, game) = (
        git.line(&["rev-parse", "--git-path", "info/attributes"])?,
        git.line(&["rev-parse", "--show-prefix"])?,
    );
    // Escaped once as a pattern, and again as a quoted string.
    let escape = |character: char| match character {
        '*' | '?' | '[' => format!(r"\\{character}"),
        '\\' => r"\\\\".into(),
        '"' | '\n' | '\t' => character.escape_default().to_string(),
        _ => character.into(),
    };
    let game: String = game.chars().map(escape).collect();
    add_attributes(&git.folder.join(file), &format!("\"/{game}{MAPS_FOLDER}/*.json\""))
}

/// Warns of a driver that someone chose for a file in the maps' folder, in place of ours or of Git LFS's.
fn overridden(git: &Repository) -> Outcome<Option<String>> {
    let tracked = git
        .list_maps(&["ls-files", "--stage", "-z"])?
        .into_iter()
        .map(|(_, name)| name)
        .filter(|name| is_map_file(name));
    let maps: Vec<String> = std::iter::once("map.json".into())
        .chain(tracked)
        .map(|name| format!("{MAPS_FOLDER}/{name}"))
        .collect();
    let words =
        ["check-attr", "-z", "merge", "diff", "--"].into_iter().chain(maps.iter().map(String::as_str));
    let attributes = git.line(&words.collect::<Vec<_>>())?;
    let attributes: Vec<&str> = attributes.split('\0').collect();
    let other = attributes.as_chunks().0.iter().find(|[_, _, driver]| ![DRIVER, "lfs"].contains(driver));
    Ok(other.map(|[map, ..]| {
        format!(
            "another attributes line overrides the drivers: find it with `git check-attr --all {map}`, \
             remove it, and install again"
        )
    }))
}

/// The program as git's shell is to read it: its name if the PATH has it, or else its quoted path.
fn program() -> Outcome<String> {
    let name = format!("{PROGRAM}{}", env::consts::EXE_SUFFIX);
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    if folders.iter().any(|folder| folder.is_absolute() && folder.join(&name).is_file()) {
        return Ok(PROGRAM.into());
    }
    let own = env::current_exe().ok();
    let path = own.as_ref().map(|own| own.with_file_name(&name)).filter(|beside| beside.is_file()).or(own);
    let quoted = path.as_ref().and_then(|path| Some(quoted_for_sh(plain(path).to_str()?, MAIN_SEPARATOR)));
    quoted.ok_or_else(|| Failure::file(format!("git cannot be told where {PROGRAM} is: put it on the PATH")))
}
