//! What the daemon reads from the game's model files, and adding more.

use std::{fs, os::unix::fs::symlink};

use serde_json::{Value, json};

use crate::rig::{Daemon, Game, Reply, eventually};

/// A triangle 2 m wide and 3 m high, in bytes that are also text.
const BUFFER: &str = "\0\0\0\x02\0\0\0\x03\x01";

/// It draws `BUFFER`, which it looks for at `uri`.
fn gltf(uri: &str, more: Value) -> String {
    let model = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 9 }], "buffers": [{ "uri": uri, "byteLength": 9 }],
    });
    crate::rig::with(model, more).to_string()
}

fn model(daemon: &Daemon, name: &str) -> Value {
    daemon.get(&format!("/models?name={name}")).ok()["models"][0].take()
}

fn add(daemon: &Daemon, query: &str, files: &[(&str, &str)]) -> Reply {
    let part = |(name, text): &(&str, &str)| {
        format!(
            "--edge\r\nContent-Disposition: form-data; name=\"file\"; filename=\"{name}\"\r\n\r\n{text}\r\n"
        )
    };
    let form = files.iter().map(part).collect::<String>() + "--edge--\r\n";
    daemon.request(
        "POST",
        &format!("/models{query}"),
        &[("Content-Type", "multipart/form-data; boundary=edge")],
        &form,
    )
}

fn with_a_sail() -> Game {
    let game = Game::flat();
    game.put("public/boat/sail.gltf", &gltf("../data/sail.bin", json!({})));
    game.put("public/data/sail.bin", BUFFER);
    game.change(|map| {
        map["props"] =
            json!({ "a": { "model": "sail", "at": [0, 0] }, "b": { "model": "sail", "at": [5, 0] } })
    });
    game
}

#[test]
fn bounds_come_from_the_file_and_a_change_to_a_side_file_reaches_those_who_follow() {
    let game = with_a_sail();
    let daemon = game.start();
    let mut socket = daemon.follow();
    socket.ask(json!({ "type": "ground", "views": [{ "level": 0, "channels": ["props"] }] }), "ground");
    let before = model(&daemon, "sail");
    assert_eq!(before["bounds"], json!({ "min": [0.0, 0.0, 0.0], "max": [2.0, 3.0, 1.0] }));
    assert_eq!(model(&daemon, "sail")["version"], before["version"]);

    let told = socket.catch_up().seen("ground-models").last().map(|frame| frame["version"].clone()).unwrap();
    game.put("public/data/sail.bin", &BUFFER.replace('\x03', "\x07"));
    socket.until(|frame| frame["type"] == "ground-models" && frame["version"] != told);
    let after = model(&daemon, "sail");
    assert!(after["bounds"]["max"][1] == 7.0 && after["version"] != before["version"], "{after}");
    assert_eq!(daemon.get("/models?name=oar").ok(), json!({ "models": [] }));
}

#[test]
fn a_broken_model_is_one_finding_and_one_warning_of_a_build_until_it_is_mended() {
    let game = with_a_sail();
    fs::remove_file(game.path("public/data/sail.bin")).unwrap();
    let daemon = game.start();
    let says = "model \"sail\": public/boat/sail.gltf: it needs public/data/sail.bin: put that file there";
    assert_eq!(daemon.findings(), [format!("warning broken-model: {says}")]);
    assert_eq!(daemon.post("/build", "{}").ok()["warnings"], json!([says]));

    game.put("public/data/sail.bin", BUFFER);
    eventually("the model is mended", || daemon.findings().is_empty());
    assert_eq!(daemon.post("/build", "{}").ok()["warnings"], json!([]));
    let read = |file: &str| -> Value {
        serde_json::from_slice(&fs::read(game.path(&format!("public/terrain/{file}"))).unwrap()).unwrap()
    };
    let manifest = read("manifest.json");
    assert!(manifest["sources"]["public/data/sail.bin"].is_string(), "{manifest}");
    let bounds = json!({ "min": [0.0, 0.0, 0.0], "max": [2.0, 3.0, 1.0] });
    let built = read(manifest["maps"]["field"].as_str().unwrap());
    let (file, served) =
        (built["models"][0]["triangles"].as_str().unwrap(), daemon.get("/models/triangles?name=sail"));
    assert_eq!(
        built["models"],
        json!([{ "name": "sail", "path": "boat/sail.gltf", "bounds": bounds, "triangles": file }])
    );
    assert_eq!(fs::read(game.path(&format!("public/terrain/{file}"))).unwrap(), served.body);
    daemon.get("/models/triangles?name=sial").refused(422, "unknown-model").says("sail");
}

#[test]
fn no_model_makes_the_daemon_read_outside_the_public_folder() {
    let game = Game::flat();
    game.put("secret.bin", BUFFER);
    let absolute = game.path("secret.bin").display().to_string();
    let uris = [
        "../secret.bin",
        "%2e%2e/secret.bin",
        "..\\secret.bin",
        &absolute,
        &format!("file://{absolute}"),
        "link.bin",
    ];
    for (number, uri) in uris.iter().enumerate() {
        game.put(&format!("public/m{number}.gltf"), &gltf(uri, json!({})));
    }
    symlink("../secret.bin", game.path("public/link.bin")).unwrap();
    let models = game.start().get("/models").ok()["models"].take();
    assert_eq!(models.as_array().unwrap().len(), uris.len());
    for model in models.as_array().unwrap() {
        assert!(model["bounds"].is_null() && model["problem"].is_string(), "{model}");
    }
}

#[test]
fn a_gltf_never_takes_the_name_of_a_glb() {
    let game = Game::flat();
    for file in ["a/tree.glb", "a/tree.gltf", "well.glb", "well.gltf", "b/cart.gltf"] {
        game.put(&format!("public/{file}"), "");
    }
    let models = game.start().get("/models").ok();
    let named = models["models"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{} {}", it["name"], it["path"]).replace('"', ""));
    let expected =
        ["a/tree a/tree.gltf", "cart b/cart.gltf", "tree a/tree.glb", "well well.glb", "well.gltf well.gltf"];
    assert_eq!(Vec::from_iter(named), expected);
}

#[test]
fn an_added_model_is_kept_with_its_side_files_and_replaces_and_renames_nothing() {
    let game = with_a_sail();
    let daemon = game.start();
    let text = gltf("shape%201.bin", json!({ "images": [{ "uri": "../maps/cloth.png" }] }));
    let files = [("sail.gltf", &*text), ("shape 1.bin", BUFFER), ("Cloth.png", "png"), ("notes.txt", "")];
    let answer = add(&daemon, "", &files).ok();
    let kept = ["maps/cloth.png", "model/sail-2.gltf", "model/shape 1.bin"]
        .map(|it| format!("public/models/sail-2/{it}"));
    assert_eq!(
        (&answer["models"][0]["name"], game.files("public/models")),
        (&json!("sail-2"), kept.to_vec())
    );
    assert_eq!(
        (&answer["models"][0]["bounds"]["max"], answer["models"][0].get("problem")),
        (&json!([2.0, 3.0, 1.0]), None)
    );
    assert_eq!(model(&daemon, "sail")["path"], "boat/sail.gltf");

    let again = add(&daemon, "", &files).ok();
    assert_eq!((&again["models"][0]["name"], &again["written"]), (&json!("sail-2"), &json!([])));
    let other = add(&daemon, "", &[files[0], files[1], ("cloth.png", "another")]).ok();
    assert_eq!(other["models"][0]["name"], "sail-3");
    assert_eq!(fs::read_to_string(game.path(&kept[0])).unwrap(), "png");
    daemon.edit(json!({ "tool": "place", "props": [{ "model": "sail-3", "at": [1, 1] }] })).ok();
}

#[test]
fn a_manifest_gains_the_added_model_and_keeps_all_else() {
    let game = Game::flat();
    game.put(
        "src/models.json",
        "{\n  // Ours.\n  \"cart\": { \"path\": \"cart.glb\", \"idle\": false }\n}\n",
    );
    let daemon = game.start();
    let whole = gltf("data:application/octet-stream;base64,AAAAAgAAAAMB", json!({}));
    let answer = daemon.post("/models?name=../Old%20Cart", &whole).ok();
    assert_eq!(answer["written"], json!(["public/models/Old-Cart.gltf", "src/models.json"]));
    assert!(
        fs::read_to_string(game.path("src/models.json"))
            .unwrap()
            .contains("// Ours.\n  \"cart\": { \"path\"")
    );
    assert_eq!(
        [&model(&daemon, "Old-Cart")["path"], &model(&daemon, "cart")["idle"]],
        [&json!("models/Old-Cart.gltf"), &json!(false)]
    );
}

#[test]
fn files_that_cannot_be_added_are_refused_with_the_fix_and_nothing_is_written() {
    let game = Game::flat();
    let daemon = game.start();
    let naming = |uri: &str| gltf("it.bin", json!({ "images": [{ "uri": uri }] }));
    let good = gltf("it.bin", json!({}));
    for (text, words) in [
        ("{".into(), "\"it.gltf\": it is not a readable glTF 2"),
        (gltf("lost.bin", json!({})), "it needs lost.bin: add the two together"),
        (naming("page.html"), "cannot be kept beside it"),
        (naming("../../../../../../up.png"), "cannot be kept beside it"),
        (naming(".git/x.png"), "cannot be kept beside it"),
    ] {
        let files = [
            ("good.gltf", &*good),
            ("it.gltf", &text),
            ("it.bin", BUFFER),
            ("page.html", ""),
            ("up.png", ""),
            ("x.png", ""),
        ];
        add(&daemon, "", &files).refused(400, "invalid-request").says(words);
    }
    add(&daemon, "", &[("it.fbx", "")]).refused(400, "invalid-request").says(".glb or a .gltf");
    assert!(!game.path("public").exists());

    game.put("art/keep.txt", "");
    fs::create_dir(game.path("public")).unwrap();
    symlink("../art", game.path("public/models")).unwrap();
    add(&daemon, "", &[("good.gltf", &good), ("it.bin", BUFFER)])
        .refused(400, "invalid-request")
        .says("not a link");
    assert_eq!(game.files("art"), ["art/keep.txt"]);
}
