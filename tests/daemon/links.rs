//! No path in a map or a request follows a symbolic link out of the game.

use std::{fs, os::unix::fs::symlink};

use serde_json::json;
use tempfile::TempDir;

use crate::rig::Game;

const SURVEY: &str = "ncols 2 nrows 2 cellsize 4 1 2 3 4";

#[test]
fn a_heightmap_may_be_linked_from_inside_the_game_and_not_from_outside() {
    let (game, outside) = (Game::flat(), TempDir::new().unwrap());
    fs::write(outside.path().join("land.asc"), SURVEY).unwrap();
    game.put("art/land.asc", SURVEY);
    symlink("../../art/land.asc", game.path("src/maps/inside.asc")).unwrap();
    symlink(outside.path().join("land.asc"), game.path("src/maps/outside.asc")).unwrap();
    symlink(outside.path(), game.path("src/maps/folder")).unwrap();
    let daemon = game.start();
    let using = |file| daemon.edit(json!({ "tool": "fields", "set": { "heightmap": { "file": file } } }));
    for file in ["outside.asc", "folder/land.asc"] {
        using(file).refused(400, "invalid-request").says("leads out of the game");
    }
    using("inside.asc").ok();
    assert_eq!(daemon.height(0, 0), 2.5);
    game.change(|map| map["heightmap"]["file"] = "outside.asc".into());
    assert!(daemon.findings()[0].contains("leads out of the game"));
}

#[test]
fn an_import_and_a_build_replace_a_link_where_their_file_goes() {
    let (game, outside) = (Game::flat(), TempDir::new().unwrap());
    let daemon = game.start();
    let write = |map: &str| {
        daemon.post(&format!("/maps/{map}/import?name=land.asc"), SURVEY).ok();
        daemon.post("/build", "{}").ok();
    };
    write("one");
    let image = format!("src/maps/{}", game.json("one")["heightmap"]["file"].as_str().unwrap());
    for (number, file) in game.files("public").into_iter().chain([image]).enumerate() {
        fs::remove_file(game.path(&file)).unwrap();
        symlink(outside.path().join(number.to_string()), game.path(&file)).unwrap();
    }
    write("two");
    assert_eq!(fs::read_dir(outside.path()).unwrap().count(), 0);
}

#[test]
fn models_and_stamps_outside_the_game_are_not_listed() {
    let (game, outside) = (Game::flat(), TempDir::new().unwrap());
    for file in ["secret.glb", "secret.png"] {
        fs::write(outside.path().join(file), "").unwrap();
    }
    game.put("public/hut.glb", "");
    symlink(outside.path().join("secret.glb"), game.path("public/secret.glb")).unwrap();
    symlink(outside.path(), game.path("stamps")).unwrap();
    let daemon = game.start();
    let listed = daemon.get("/models").ok().to_string() + &daemon.get("/stamps").ok().to_string();
    assert!(listed.contains("hut") && !listed.contains("secret"), "{listed}");
}
