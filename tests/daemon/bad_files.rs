//! Files that are broken, missing, or at odds with their own edits.

use std::fs;

use serde_json::{Value, json};

use crate::rig::{Game, Socket, eventually, field_with_sea, raise};

const CONFLICTED: &str =
    "{\n    \"size\": 64,\n<<<<<<< HEAD\n    \"sea\": 1\n=======\n    \"sea\": 2\n>>>>>>> hill\n}\n";

#[test]
fn a_broken_file_serves_its_last_good_state_says_so_refuses_writes_and_is_left_alone() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(raise(0, 0)).ok();
    let good = game.text("field");
    game.save("field", CONFLICTED);

    daemon.edit(raise(0, 0)).refused(409, "file-invalid").says("field.json").says("line 3").says("column 1");
    daemon.post("/maps", json!({ "name": "copy", "from": "field" })).refused(409, "file-invalid");
    let points = daemon.post("/maps/field/query", json!({ "points": [[0, 0]] })).ok();
    for read in [daemon.describe(), daemon.get("/maps/field/query?at=0,0").ok(), points] {
        assert_eq!(read["revision"], 1);
        assert!(read["warnings"][0].as_str().unwrap().contains("line 3"), "{read}");
    }
    assert_eq!([daemon.height(0, 0), daemon.heights()[32 * 65 + 32].into()], [1.0, 1.0]);
    assert_eq!(daemon.get("/maps/field/export/r32").header("spawnite-problem"), "file-invalid");
    assert_eq!(daemon.get("/maps").ok()["maps"][0]["problem"]["code"], "file-invalid");
    let check = daemon.get("/maps/field/check").ok();
    assert_eq!([&check["ok"], &check["problems"][0]["code"]], [&json!(false), &json!("file-invalid")]);
    assert_eq!(game.text("field"), CONFLICTED);

    game.save("field", good);
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 2);
    assert_eq!(daemon.describe()["warnings"], json!([]));
    assert_eq!(daemon.get("/maps/field/export/r32").header("spawnite-problem"), "");
}

#[test]
fn a_file_that_never_loaded_gets_its_message_and_stops_no_other_map() {
    let game = Game::flat();
    let deep = format!("{{\"size\": 8, \"notes\": {}{}}}", "[".repeat(100_000), "]".repeat(100_000));
    let files = [
        ("meadow", CONFLICTED.as_bytes()),
        ("empty", b""),
        ("list", b"[]"),
        ("twice", b"{\"size\": 8, \"size\": 8}"),
        ("huge", b"{\"size\": 1e9}"),
        ("short", br#"{"size": 1, "terrain": {"size": 1, "cell": 1, "height": [". .", "."]}}"#),
        ("latin", b"{\"size\": 8, \"caf\xe9\": 1}"),
        ("deep", deep.as_bytes()),
    ];
    files.iter().for_each(|(name, bytes)| game.write(name, bytes));
    let daemon = game.start();
    let listed = daemon.get("/maps").ok();
    for (name, bytes) in files {
        daemon
            .get(&format!("/maps/{name}"))
            .refused(409, "file-invalid")
            .says(&format!("{name}.json"))
            .says("line");
        daemon.post(&format!("/maps/{name}/terrain"), raise(0, 0)).refused(409, "file-invalid");
        let entry = listed["maps"].as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap();
        assert_eq!(entry["problem"]["code"], "file-invalid");
        assert!(fs::read(game.map_path(name)).unwrap() == bytes);
    }
    daemon.edit(raise(0, 0)).ok();
}

#[test]
fn a_socket_on_a_file_that_never_loaded_gets_its_snapshot_once_it_does() {
    let game = Game::with_field(CONFLICTED);
    let daemon = game.start();
    let mut socket = Socket::open(&daemon, "/maps/field/ws");
    assert_eq!(socket.next("status")["problem"]["code"], "file-invalid");
    game.save("field", field_with_sea(2));
    assert_eq!(socket.next("snapshot")["map"]["sea"], 2);
    assert_eq!(socket.next("status")["problem"], Value::Null);
}

#[test]
fn a_map_whose_file_vanishes_does_not_fall_back_to_the_built_in_and_can_be_written_back() {
    let game = Game::empty();
    game.write("meadow", field_with_sea(3));
    let daemon = game.start();
    daemon.post("/maps/meadow/terrain", raise(0, 0)).ok();
    let text = game.text("meadow");
    fs::remove_file(game.map_path("meadow")).unwrap();

    daemon.post("/maps/meadow/terrain", raise(0, 0)).refused(409, "file-missing").says("meadow.json");
    let described = daemon.get("/maps/meadow").ok();
    assert!(described["size"] == 64.0 && described["warnings"] != json!([]), "{described}");
    assert_eq!(daemon.get("/maps/meadow/check").ok()["problems"][0]["code"], "file-missing");
    assert_eq!(daemon.get("/maps").ok()["maps"][0]["builtIn"], false);
    assert!(!game.map_path("meadow").exists());

    daemon.post("/maps", json!({ "name": "meadow", "from": "meadow" })).json(201);
    assert_eq!(game.text("meadow"), text);
    assert_eq!(daemon.post("/maps/meadow/terrain", raise(0, 0)).ok()["revision"], 2);
}

#[test]
fn status_frames_tell_each_obstacle_as_it_comes_and_goes() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(raise(30, 0)).ok();
    let mut socket = daemon.follow();
    assert_eq!(socket.catch_up().seen("status").len(), 0);

    for (key, value, code, way_out) in
        [("rim", 8, "base-moved", "keep-heights"), ("size", 128, "grid-mismatch", "resample")]
    {
        game.change(|map| map[key] = json!(value));
        assert_eq!(socket.next("status")["problem"]["code"], code);
        assert_eq!(daemon.follow().next("status")["problem"]["code"], code);
        daemon.edit(raise(0, 0)).refused(409, code).says(way_out);
        assert_eq!(daemon.get("/maps/field/check").ok()["ok"], false);
        socket.assert_mirrors(&daemon, &game);

        daemon.edit(json!({ "tool": way_out })).ok();
        assert_eq!(socket.next("status")["problem"], Value::Null);
        socket.assert_mirrors(&daemon, &game);
    }

    let good = game.text("field");
    game.save("field", CONFLICTED);
    assert_eq!(socket.next("status")["problem"]["code"], "file-invalid");
    game.save("field", good);
    assert_eq!(socket.next("status")["problem"], Value::Null);
    eventually("check passes", || daemon.get("/maps/field/check").ok()["ok"] == true);
}

#[test]
fn a_map_saved_as_utf_16_opens_untouched_and_an_edit_writes_it_as_utf_8() {
    let text = "{\r\n  \"size\": 8, // café\r\n  \"sea\": -3\r\n}\r\n";
    let written = [None, Some(u16::to_le_bytes as fn(u16) -> [u8; 2]), Some(u16::to_be_bytes)].map(|order| {
        let encode = |text: &str| match order {
            Some(order) => format!("\u{feff}{text}").encode_utf16().flat_map(order).collect(),
            None => text.as_bytes().to_vec(),
        };
        let game = Game::flat();
        game.write("field", encode(text));
        let daemon = game.start();
        assert_eq!(daemon.revision(), 0);
        assert_eq!(fs::read(game.map_path("field")).unwrap(), encode(text));
        daemon.edit(raise(0, 0)).ok();
        game.text("field")
    });
    assert!(written[0].contains("café\r\n") && written.iter().all(|text| *text == written[0]), "{written:?}");
}
