//! Groups, lines and properties, through drafts, the socket and the game's types.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::rig::{Game, draft::Draft, with};

fn village() -> Value {
    let hut =
        |x: i32| json!({ "kind": "box", "position": [x, 0], "scale": 3, "pad": true, "group": "village" });
    json!({ "edits": [
        { "tool": "sculpt", "at": [0, 0], "radius": 14, "height": 3 },
        { "tool": "place", "props": [hut(-6), hut(6), { "name": "log", "kind": "cylinder", "at": [0, 9], "align": true }] },
        { "tool": "line", "name": "pen", "along": [[-9, 5], [9, 5]], "kind": "fence", "group": "village" },
        { "tool": "region", "name": "gate", "set": { "polygon": [[0, 0], [4, 0], [0, 4]], "group": "village" } },
    ] })
}

#[test]
fn a_draft_moves_a_group_as_one_step_and_shares_a_props_properties_with_a_commit() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(village()).ok();
    let (before, ana) = (game.json("field"), Draft(&daemon, "ana"));
    ana.edit(json!({ "tool": "transform", "groups": ["village"], "move": [0, -9] }));
    let fields = daemon.read("fields?draft=ana&keys=regions")["fields"].take();
    assert_eq!(
        fields,
        json!({ "regions": { "gate": { "polygon": [[0, -9], [4, -9], [0, -5]], "group": "village" } } })
    );
    ana.run("undo");

    let setting = |set: Value| json!({ "tool": "properties", "props": ["log"], "set": set });
    ana.edit(setting(json!({ "a": 1 })));
    ana.edit(setting(json!({ "b": 2 })));
    daemon.edit(setting(json!({ "c": 3 }))).ok();
    assert_eq!(ana.rivals(), json!([]));
    ana.save().ok();
    let after = game.json("field");
    assert_eq!(after["props"]["log"]["properties"], json!({ "a": 1, "b": 2, "c": 3 }));
    assert_eq!((&after["props"]["box"], &after["regions"]), (&before["props"]["box"], &before["regions"]));
}

#[test]
fn a_socket_that_is_sent_changes_holds_what_the_export_does() {
    let game = Game::flat();
    let daemon = game.start();
    let (mut socket, mut held) = (daemon.follow(), BTreeMap::new());
    let by_name = |props: &Value| -> BTreeMap<String, Value> {
        props.as_array().unwrap().iter().map(|it| (it["name"].as_str().unwrap().into(), it.clone())).collect()
    };
    socket
        .ask(json!({ "type": "ground", "views": [{ "level": 0, "channels": ["prop-changes"] }] }), "ground");
    for (edit, is_sent_whole) in [
        (village(), false),
        (json!({ "tool": "sculpt", "at": [1, 8], "radius": 5, "height": 2 }), false),
        (json!({ "tool": "feature", "name": "pen", "set": { "spacing": 6 } }), false),
        (json!({ "tool": "transform", "groups": ["village"], "turn": 40 }), false),
        (json!({ "tool": "group", "name": "village", "hidden": true }), true),
        (json!({ "tool": "group", "name": "village", "hidden": false }), true),
        (json!({ "tool": "remove", "groups": ["village"] }), false),
    ] {
        daemon.edit(edit.clone()).ok();
        if is_sent_whole {
            held = by_name(&socket.next("ground-props")["props"]);
        } else {
            let frame = socket.next("ground-prop-changes");
            held.retain(|name: &String, _| !frame["removed"].as_array().unwrap().contains(&json!(name)));
            held.extend(by_name(&frame["changed"]));
        }
        assert_eq!(held, by_name(&daemon.read("export/objects")["props"]), "after {edit}");
    }
}

#[test]
fn the_games_types_are_read_again_when_their_file_changes() {
    let game = Game::flat();
    let daemon = game.start();
    let spawn = |team: &str| {
        daemon.edit(json!({ "tool": "properties", "ofMap": true, "set": { "type": "arena", "team": team } }))
    };
    assert_eq!(daemon.get("/property-types").ok()["types"], json!({}));
    let types = json!({ "arena": { "fields": { "team": { "type": "choice", "choices": ["red"] } } } });
    game.put("src/property-types.json", &types.to_string());
    assert_eq!(daemon.get("/property-types").ok()["types"], types);
    spawn("rad").refused(422, "invalid-properties").says("did you mean \"red\"");

    game.put("src/property-types.json", "{");
    spawn("rad").refused(422, "invalid-properties");
    assert!(spawn("red").ok()["revision"] == 1 && daemon.findings().concat().contains("property-types.json"));
}

#[test]
fn a_draft_holds_paths_and_regions_that_move_the_base_under_sculpting() {
    for choice in ["keep-heights", "move-with-ground"] {
        let land = r#"{ "size": 64, "seed": 2, "hills": { "amplitude": 12, "wavelength": 20 } }"#;
        let (game, twin) = (Game::with_field(land), Game::with_field(land));
        let (daemon, direct) = (game.start(), twin.start());
        let raise = |x: i32, z: i32| json!({ "tool": "sculpt", "at": [x, z], "radius": 4, "height": 1 });
        let settled = |edit: Value| with(edit, json!({ "onBaseMove": choice }));
        let edits = [
            raise(9, 1),
            settled(
                json!({ "tool": "path", "name": "way", "set": { "points": [[-20, 0], [20, 0]], "halfWidth": 3, "group": "a" } }),
            ),
            raise(-9, 1),
            settled(
                json!({ "tool": "region", "set": { "polygon": [[-20, -9], [-4, -9], [-9, 9]], "hills": {} } }),
            ),
            settled(json!({ "tool": "transform", "groups": ["a"], "move": [0, 2] })),
            raise(0, 2),
        ];
        [&daemon, &direct].iter().for_each(|it| drop(it.edit(raise(0, 0)).ok()));
        let before = daemon.heights();
        for edit in edits {
            Draft(&daemon, "ana").edit(edit.clone());
            direct.edit(edit).ok();
        }
        // A commit and a restart each make the draft's ground again from its patches.
        [&daemon, &direct].iter().for_each(|it| drop(it.edit(json!({ "tool": "sea", "level": -9 })).ok()));
        daemon.stop();
        let daemon = game.start();
        let (ana, drafted) = (Draft(&daemon, "ana"), |name: &str| {
            daemon.read(&format!("heights?draft={name}"))["heights"].take()
        });
        assert!(
            drafted("ana") == direct.read("heights")["heights"] && daemon.heights() == before,
            "{choice}"
        );
        assert_eq!(ana.state()["problem"], Value::Null);
        ana.save().ok();
        assert!(daemon.heights() == direct.heights() && daemon.read("check")["ok"] == true, "{choice}");

        (0..6).for_each(|_| drop(ana.run("undo")));
        ana.save().ok();
        assert!(daemon.heights() == before && daemon.read("check")["ok"] == true, "{choice}");
    }
}
