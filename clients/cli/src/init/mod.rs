//! `init`: adds the runtime to a Vite project, or the add-on to a Godot one, from what this program carries.

mod godot;
mod godot_files;
mod package_json;
mod project_godot;
mod runtime_package;
mod vite;
mod vite_config;

use std::{fs, path::Path};

use clap::Command;
use serde_json::json;
use spawnite_protocol::discovery::MAPS_FOLDER;

use crate::{daemon::Target, failure::Outcome, requests::Report};

pub const NAME: &str = "init";

pub fn command() -> Command {
    Command::new(NAME)
        .about("Add the runtime to a Vite project or the add-on to a Godot one, or bring it up to date")
}

/// What it did to the game, and what it had to leave to the user.
#[derive(Default)]
struct Changes {
    done: Vec<String>,
    warnings: Vec<String>,
    next: Vec<String>,
}

/// `runtime` is the npm package, with no textures.
pub fn run(target: &Target, runtime: &[u8]) -> Outcome<Report> {
    // A project made inside another game's folder is the one meant, though it has no maps yet.
    let is_here = ["package.json", godot::PROJECT].iter().any(|name| Path::new(name).is_file());
    let game = Target { game: target.game.clone().or(is_here.then(|| ".".into())), url: None }.game()?;
    let (is_godot, mut changes) = (game.join(godot::PROJECT).is_file(), Changes::default());
    if is_godot {
        godot::install(&game, &mut changes)?;
    }
    if !is_godot || vite::is_project(&game) {
        vite::install(&game, runtime, &mut changes)?;
    }

    let Changes { done, warnings, next } = changes;
    let summary = if done.is_empty() { "nothing was changed".into() } else { done.join("\n") };
    let text = format!("{summary}\n\nNext:\n  {}", next.join("\n  "));
    let answer = json!({ "changes": done, "warnings": warnings, "next": next });
    Ok(Report { warnings, ..Report::new(text, answer.to_string()) })
}

fn first_map(game: &Path) -> Option<String> {
    let files = fs::read_dir(game.join(MAPS_FOLDER)).into_iter().flatten().flatten();
    let names = files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned()));
    names.filter(|name| name != "materials").min()
}
