//! What a map may name of the game's other files: its models and its textures.

use std::{fs, os::unix::fs::symlink};

use serde_json::{Value, json};

use crate::rig::{Game, raise, with};

fn place(model: &str) -> Value {
    json!({ "tool": "place", "props": [{ "model": model, "position": [0, 0] }] })
}

fn texture(path: &str) -> Value {
    json!({ "tool": "material", "name": "rock", "texture": path })
}

#[test]
fn with_no_manifest_the_glb_files_serve_by_name_or_by_path_where_two_share_one() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(place("well")).refused(422, "unknown-model").says("src/models.json");
    for file in ["props/well.glb", "a/tree.glb", "b/tree.GLB", "notes.txt", ".cache/old.glb"] {
        game.put(&format!("public/{file}"), "");
    }
    assert_eq!(daemon.edit(place("well")).ok()["names"], json!(["well"]));
    assert_eq!(daemon.edit(place("well")).ok()["names"], json!(["well-2"]));
    assert_eq!(daemon.read("props")["models"], json!(["a/tree", "b/tree", "well"]));
    daemon.edit(place("wel")).refused(422, "unknown-model").says("did you mean \"well\"");
}

#[test]
fn a_manifest_wins_over_the_glb_files_and_is_read_as_it_is_now() {
    let game = Game::flat();
    game.put("public/well.glb", "");
    fs::write(game.path("public/v.glb"), include_bytes!("../models/draco.glb")).unwrap();
    let daemon = game.start();
    daemon.edit(place("well")).ok();
    game.put("src/models.json", r#"{ "villager": { "path": "v.glb", "licence": "CC0" } }"#);
    let mut socket = daemon.follow();
    socket.ask(json!({ "type": "edit", "edit": place("villager") }), "answer");
    daemon.edit(place("well")).refused(422, "unknown-model").says("villager");

    let findings = daemon.findings();
    assert!(
        findings.len() == 1 && findings[0].starts_with("warning unknown-model: prop \"well\""),
        "{findings:?}"
    );
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 3);
}

#[test]
fn a_broken_manifest_stops_only_the_edits_that_name_a_model() {
    let game = Game::flat();
    let daemon = game.start();
    for broken in ["{\n\"well\": }", "{\n\"well\": { \"path\": \"../well.glb\" } }"] {
        game.put("src/models.json", broken);
        daemon.edit(place("well")).refused(409, "file-invalid").says("models.json, line 2");
        assert!(daemon.findings()[0].starts_with("error file-invalid: models.json, line 2"));
        assert!(daemon.read("props")["warnings"][0].as_str().unwrap().starts_with("models.json, line 2"));
        daemon.edit(json!({ "tool": "place", "props": [{ "kind": "box", "at": [0, 0] }] })).ok();
    }
    game.put("src/models.json", r#"{ "well": { "path": "well.glb" } }"#);
    fs::create_dir(game.path("public")).unwrap();
    fs::write(game.path("public/well.glb"), include_bytes!("../models/draco.glb")).unwrap();
    daemon.edit(place("well")).ok();
    assert_eq!(daemon.findings(), [""; 0]);
}

#[test]
fn a_texture_that_is_not_there_yet_is_taken_with_a_warning() {
    let game = Game::flat();
    let daemon = game.start();
    assert!(
        daemon.edit(texture("t/lava.png")).ok()["warnings"][0]
            .as_str()
            .unwrap()
            .contains("public/t/lava.png")
    );
    assert!(daemon.findings()[0].starts_with("warning missing-texture"));
    game.put("public/t/lava.png", "");
    assert_eq!(daemon.findings(), [""; 0]);
    symlink("t/lava.png", game.path("public/alias.png")).unwrap();
    assert_eq!(daemon.edit(texture("alias.png")).ok()["warnings"], json!([]));
}

#[test]
fn a_texture_outside_the_public_folder_is_refused_by_its_spelling_or_its_link() {
    let game = Game::flat();
    game.put("art/lava.png", "");
    fs::create_dir(game.path("public")).unwrap();
    symlink("../art/lava.png", game.path("public/linked.png")).unwrap();
    symlink("../art", game.path("public/art")).unwrap();
    let daemon = game.start();
    for path in ["linked.png", "art/lava.png", "../art/lava.png"] {
        let by_fields = json!({ "tool": "fields", "set": { "materials": { "rock": { "texture": path } } } });
        let in_a_batch = json!({ "edits": [raise(0, 0), texture(path)] });
        for edit in [texture(path), with(texture(path), json!({ "game": true })), by_fields, in_a_batch] {
            daemon.edit(edit).refused(400, "invalid-request").says("public folder");
        }
    }
    assert_eq!((daemon.revision(), game.files("src")), (0, vec!["src/maps/field.json".into()]));

    game.change(|map| map["materials"] = json!({ "rock": { "texture": "linked.png" } }));
    assert!(daemon.findings()[0].starts_with("error texture-outside: material rock"));
}
