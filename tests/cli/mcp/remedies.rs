//! A refusal advises a tool call, never a command.

use std::{fs, path::Path};

use serde_json::json;

use crate::{bridge::Bridge, game::Game};

#[test]
fn the_call_that_a_refusal_advises_gets_past_it() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    let edit = json!({ "tool": "sculpt", "at": [0, 0], "layer": "old \"roads\"" });
    for action in [None, Some("lock"), Some("hide")] {
        if let Some(action) = action {
            bridge
                .call("edit_terrain", json!({ "tool": "layer", "action": action, "name": edit["layer"] }))
                .unwrap();
        }
        let refusal = bridge.call("edit_terrain", edit.clone()).unwrap_err();
        let (tool, arguments) = refusal.split_once("hint: call ").unwrap().1.split_once(' ').unwrap();
        bridge.call(tool, serde_json::from_str(arguments).unwrap()).unwrap();
        bridge.call("edit_terrain", edit.clone()).unwrap();
    }
}

#[test]
fn a_warning_advises_a_call_too() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    bridge.answer("edit_terrain", json!({ "tool": "sea", "clear": true }));
    let answer = bridge.answer("edit_terrain", json!({ "tool": "sculpt", "at": [0, 0], "height": -5 }));
    assert!(answer["warnings"][0].as_str().unwrap().contains("hint: call edit_terrain"), "{answer}");
    assert_eq!(answer.get("notices"), None);
}

/// The daemon's and the terrain's sentences reach every client, in warnings and findings as well as refusals.
#[test]
fn no_sentence_of_the_daemon_or_the_terrain_names_a_command() {
    fn search(path: &Path, found: &mut Vec<String>) {
        if path.is_dir() {
            return fs::read_dir(path).unwrap().for_each(|entry| search(&entry.unwrap().path(), found));
        }
        let text = fs::read_to_string(path).unwrap_or_default();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        found.extend(
            code.filter(|line| line.contains("`spawnite ")).map(|line| format!("{}: {line}", path.display())),
        );
    }
    let mut found = Vec::new();
    for folder in ["protocol/src", "terrain/src", "daemon/src"] {
        search(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut found);
    }
    assert!(found.is_empty(), "give these a remedy instead: {found:#?}");
}
