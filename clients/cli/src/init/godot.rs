//! Installs the add-on in a Godot project, or brings it up to date.

use std::path::Path;

use include_dir::{Dir, include_dir};
use spawnite_protocol::{discovery::MAPS_FOLDER, text::Text};

use super::{
    Changes, first_map,
    godot_files::{self, ADDON, COMPANIONS, Files},
    project_godot,
};
use crate::{
    failure::{Failure, Outcome},
    local_file::{read_if_there, replace},
};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../godot/addons/spawnite");

pub const PROJECT: &str = "project.godot";
/// Godot imports nothing from a folder that has this file. The add-on reads such files as they are.
const IGNORE: &str = ".gdignore";
const BUILD_FOLDER: &str = "public/terrain";

pub fn install(game: &Path, changes: &mut Changes) -> Outcome<()> {
    // Before any file is written, so that a refusal changes nothing.
    let project = with_plugin_enabled(&game.join(PROJECT))?;
    godot_files::update(game, &files(), changes)?;
    for path in [MAPS_FOLDER, BUILD_FOLDER].map(|folder| format!("{folder}/{IGNORE}")) {
        if !game.join(&path).exists() {
            replace(&game.join(&path), b"")?;
            changes.done.push(format!("wrote {path}"));
        }
    }
    if let Some(bytes) = project {
        replace(&game.join(PROJECT), &bytes)?;
        changes.done.push(format!("enabled the plugin in {PROJECT}"));
    }
    let map = first_map(game);
    changes.next.extend(map.is_none().then(|| "spawnite add map island --from meadow".into()));
    changes.next.extend([
        "open the project in Godot, or reload it if it is open".into(),
        format!("add a SpawniteTerrain node, and set its map to \"{}\"", map.as_deref().unwrap_or("island")),
        "the rest is in spawnited's docs/guide/godot.md, and a whole game in its examples/godot".into(),
    ]);
    Ok(())
}

fn files() -> Files {
    let is_source = |path: &str| !COMPANIONS.iter().any(|ending| path.ends_with(ending));
    let own = spawnite_built_in::files_in(&SOURCES).into_iter().filter(|(path, _)| is_source(path));
    let built_in = spawnite_built_in::files().into_iter().chain([(IGNORE, &[][..])]);
    let built_in = built_in.map(|(path, bytes)| (format!("built-in/{path}"), bytes));
    own.map(|(path, bytes)| (path.into(), bytes)).chain(built_in).collect()
}

/// The project file's new bytes, unless it has the plugin already.
fn with_plugin_enabled(path: &Path) -> Outcome<Option<Vec<u8>>> {
    let refusal = |cause: String| Failure::file(format!("{} {cause}", path.display()));
    let bytes = read_if_there(path)?.unwrap_or_default();
    let text =
        Text::decode(&bytes).map_err(|error| refusal(format!("is broken ({error}): mend it first")))?;
    let content = project_godot::with_plugin(&text.content, &format!("res://{ADDON}/plugin.cfg"));
    Ok(content.map_err(refusal)?.map(|content| text.encode(&content)))
}
