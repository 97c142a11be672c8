//! Listing, making and exporting maps.

use std::thread;

use serde_json::{Value, json};

use crate::rig::{Daemon, Game, Socket, raise, values, with};

/// Each map's name, and whether it is built in.
fn listed(daemon: &Daemon) -> Value {
    let list = daemon.get("/maps").ok();
    list["maps"].as_array().unwrap().iter().map(|map| json!([map["name"], map["builtIn"]])).collect()
}

#[test]
fn an_empty_folder_has_the_built_in_maps_and_the_first_edit_of_one_writes_it() {
    let game = Game::empty();
    let daemon = game.start();
    assert_eq!(listed(&daemon), json!([["meadow", true], ["grid", true]]));
    assert_eq!(daemon.get("/maps/meadow").ok()["size"], 256.0);
    assert_eq!(daemon.get("/maps/meadow/check").ok()["problems"], json!([]));
    daemon.post("/maps/meadow/terrain", with(raise(0, 0), json!({ "dryRun": true }))).ok();
    daemon.post("/maps/grid/terrain", json!({ "tool": "reset", "all": true })).ok();
    assert!(!game.path("src").exists());

    let mut socket = Socket::open(&daemon, "/maps/meadow/ws");
    socket.next("snapshot");
    assert_eq!(daemon.post("/maps/meadow/terrain", raise(12, 40)).ok()["revision"], 1);
    socket.next("delta");
    assert_eq!(game.files("src"), ["src/maps/meadow.json"]);
    assert!(game.json("meadow")["regions"]["beach"].is_object());
    assert_eq!(values(socket.mirror.map), values(game.json("meadow")));
    assert_eq!(listed(&daemon), json!([["meadow", false], ["grid", true]]));
}

#[test]
fn a_file_put_into_the_game_is_a_map_at_once_and_wins_over_a_built_in() {
    let game = Game::empty();
    let daemon = game.start();
    let mut socket = Socket::open(&daemon, "/maps/meadow/ws");
    socket.next("snapshot");
    for name in ["meadow", "草原 2", "materials"] {
        game.write(name, "{ \"size\": 8 }");
    }
    socket.next("delta");
    assert_eq!(socket.mirror.map, json!({ "size": 8 }));
    assert_eq!(daemon.post("/maps/%E8%8D%89%E5%8E%9F%202/terrain", raise(0, 0)).ok()["map"], "草原 2");
    assert_eq!(listed(&daemon), json!([["meadow", false], ["草原 2", false], ["grid", true]]));
}

#[test]
fn a_new_map_is_fresh_or_a_copy_with_its_own_count() {
    let game = Game::flat();
    let daemon = game.start();
    let made = daemon.post("/maps", json!({ "name": "isle", "size": 32, "cell": 0.5, "sea": -2 })).json(201);
    assert!(made["revision"] == 0 && made["cell"] == 0.5, "{made}");
    let file = game.json("isle");
    assert!(file["size"] == 32 && file["cell"] == 0.5 && file["sea"] == -2, "{file}");
    daemon.post("/maps", json!({ "name": "odd", "size": 10, "cell": 3 })).refused(400, "invalid-request");

    daemon.edit(raise(3, 4)).ok();
    game.change(|map| map["notes"] = json!("saved a moment ago"));
    assert_eq!(daemon.post("/maps", json!({ "name": "copy", "from": "field" })).json(201)["revision"], 0);
    assert_eq!(values(game.json("copy")), values(game.json("field")));
    assert_eq!(daemon.post("/maps/copy/terrain", raise(3, 4)).ok()["revision"], 1);
    assert_eq!(daemon.height(3, 4), 1.0);

    daemon.post("/maps", json!({ "name": "lawn", "from": "meadow" })).json(201);
    assert!(daemon.get("/maps/lawn/export/r32").body == daemon.get("/maps/meadow/export/r32").body);
    assert!(!game.map_path("meadow").exists());
}

#[test]
fn a_new_map_never_replaces_another_even_on_a_disk_blind_to_case() {
    let game = Game::flat();
    game.write("broken", "{");
    let daemon = game.start();
    for name in ["field", "Field", "broken", "Meadow"] {
        daemon.post("/maps", json!({ "name": name })).refused(409, "map-exists");
    }
    let daemon = &daemon;
    let made = thread::scope(|scope| {
        let make = |size| {
            scope.spawn(move || (daemon.post("/maps", json!({ "name": "race", "size": size })).status, size))
        };
        [8, 16, 24, 32, 40, 48].map(make).map(|it| it.join().unwrap())
    });
    let size = game.json("race")["size"].clone();
    assert!(made.iter().all(|&(status, asked)| status == if size == asked { 201 } else { 409 }), "{made:?}");
    assert_eq!(game.text("broken"), "{");
}

#[test]
fn r32_is_every_height_in_metres_with_the_north_row_first() {
    let game = Game::with_field(r#"{ "size": 100, "cell": 0.5, "hills": { "amplitude": 9 } }"#);
    let daemon = game.start();
    daemon.edit(json!({ "tool": "flatten", "at": [10, -20], "radius": 0.1, "level": 77.125 })).ok();
    let (export, heights) = (daemon.get("/maps/field/export/r32"), daemon.heights());
    assert_eq!(
        [export.header("content-type"), export.header("spawnite-revision")],
        ["application/octet-stream", "1"]
    );
    assert_eq!((heights.len(), heights[60 * 201 + 120]), (201 * 201, 77.125));
    for (x, z) in [(-50, -50), (50, -50), (-50, 50), (50, 50), (7, 31)] {
        assert_eq!(heights[((z + 50) * 2 * 201 + (x + 50) * 2) as usize], daemon.height(x, z) as f32);
    }
}
