//! The built-in models and textures, as any client gets them.

use std::{fs, path::Path};

use crate::rig::Game;

#[test]
fn every_file_that_the_index_names_is_served_as_it_is_committed() {
    let game = Game::flat();
    let daemon = game.start();
    let index = daemon.get("/built-in/index.json").ok().to_string();
    let paths: Vec<_> = index.split('"').filter(|word| word.contains('/')).collect();
    assert!(paths.contains(&"models/treeRound.glb") && paths.contains(&"textures/sand/sand-stylised.webp"));
    for path in paths {
        let reply = daemon.get(&format!("/built-in/{path}"));
        let content_type = if path.ends_with(".glb") { "model/gltf-binary" } else { "image/webp" };
        assert_eq!((reply.status, reply.header("content-type")), (200, content_type), "{path}");
        let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("clients/ts/built-in").join(path);
        assert!(reply.body == fs::read(committed).unwrap(), "{path}");
    }
    for missing in ["models", "models/oak.glb"] {
        daemon.get(&format!("/built-in/{missing}")).refused(404, "not-found").says("index.json");
    }
}

#[test]
fn a_client_keeps_its_copy() {
    let game = Game::flat();
    let daemon = game.start();
    let first = daemon.get("/built-in/models/box.glb");
    let again = |path| daemon.request("GET", path, &[("If-None-Match", first.header("etag"))], "").status;
    assert_eq!([again("/built-in/models/box.glb"), again("/built-in/models/cone.glb")], [304, 200]);
}
