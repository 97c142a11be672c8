//! Adding a model, by the command and by MCP.

use serde_json::json;

use crate::{bridge::Bridge, game::Game};

pub const DRACO: &[u8] = include_bytes!("../models/draco.glb");

/// The side file of [`gltf`].
pub const CORNERS: [u8; 9] = [0, 0, 0, 2, 0, 0, 0, 3, 1];

/// A model of one triangle.
pub fn gltf(uri: &str) -> String {
    json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 9 }], "buffers": [{ "uri": uri, "byteLength": 9 }],
    })
    .to_string()
}

#[test]
fn the_command_copies_a_model_under_a_free_name() {
    let game = Game::flat();
    game.write("art/Old Well.glb", DRACO);
    game.write("art/well.glb", include_bytes!("../models/meshopt.glb"));
    game.write("art/torn.glb", &DRACO[..500]);
    game.run("add model art/well.glb").exits(0).prints("added \"well\" as public/models/well.glb");
    let answer = Bridge::start(&game, "", "agent")
        .answer("add_model", json!({ "file": "art/Old Well.glb", "name": "well" }));
    assert_eq!(answer["models"][0]["path"], "models/well-2.glb");
    assert_eq!(answer["models"][0]["bounds"]["max"], json!([1.0, 2.0, 0.5]));
    game.run("map place --model well-2 --at 0,0").exits(0);
    game.run("add model art/torn.glb").exits(1).complains("\"torn.glb\": it is not a readable glTF 2");
    game.run("add model art/lost.glb").complains("check the path");
}

#[cfg(unix)]
#[test]
fn side_files_come_along_but_an_agent_brings_none_from_outside_the_game() {
    let (game, elsewhere) = (Game::flat(), Game::empty());
    game.write("art/sail.gltf", gltf("data/sail.bin"));
    game.write("art/data/sail.bin", CORNERS);
    game.run("add model art/sail.gltf").exits(0).prints("public/models/sail/sail.gltf, with 1 side file");
    assert!(game.has("public/models/sail/data/sail.bin"));

    elsewhere.write("theirs.bin", CORNERS);
    std::os::unix::fs::symlink(elsewhere.path().join("theirs.bin"), game.path().join("art/link.bin"))
        .unwrap();
    game.write("art/thief.gltf", gltf("link.bin"));
    let refusal =
        Bridge::start(&game, "", "agent").call("add_model", json!({ "file": "art/thief.gltf" })).unwrap_err();
    assert!(refusal.contains("outside the game") && !game.has("public/models/thief"), "{refusal}");
}
