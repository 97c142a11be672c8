//! An undo that moves the ground or the grid, under work that was done on them since.

use serde_json::{Value, json};

use crate::{
    rig::{Daemon, Game, raise, with},
    undo::{by, undo},
};

fn pad() -> Value {
    json!({ "tool": "flatten", "rect": [[-6, -6], [6, 6]], "level": 5 })
}

fn region(at: [i32; 2]) -> Value {
    let hilly = json!({ "center": at, "radius": 10, "hills": { "amplitude": 6, "wavelength": 12 } });
    json!({ "tool": "fields", "set": { "regions": { "knolls": hilly } } })
}

fn groundworks() -> [Value; 3] {
    [
        json!({ "tool": "generate", "style": "ridge", "seed": 4 }),
        region([0, 0]),
        json!({ "tool": "resize", "size": 97 }),
    ]
}

#[track_caller]
fn assert_level_and_editable(daemon: &Daemon) {
    assert_eq!([-5, 0, 5].map(|at| daemon.height(at, at)), [5.0; 3]);
    daemon.edit(raise(20, 20)).ok();
}

#[test]
fn it_is_an_overlap_and_with_force_the_later_work_keeps_its_heights() {
    for groundwork in groundworks() {
        let game = Game::flat();
        let daemon = game.start();
        by(&daemon, "ana", groundwork.clone());
        by(&daemon, "bo", pad());
        let refusal = undo(&daemon, "ana").json(409);
        assert!(
            refusal["code"] == "overlap" && refusal["overlaps"][0]["actor"] == "bo",
            "{groundwork}: {refusal}"
        );
        let forced = daemon.post("/maps/field/undo", json!({ "actor": "ana", "force": true })).ok();
        let notices = forced["notices"].as_array().unwrap();
        assert!(notices.iter().any(|it| it["code"] == "kept-later-work" && it["actor"] == "bo"), "{forced}");
        assert!(notices.iter().all(|it| it["code"] != "overwrote"), "{forced}");
        assert_level_and_editable(&daemon);
    }
}

#[test]
fn later_work_that_a_forced_undo_crops_is_overwritten_and_not_kept() {
    let game = Game::flat();
    let daemon = game.start();
    by(&daemon, "ana", json!({ "tool": "resize", "size": 97 }));
    by(&daemon, "bo", pad());
    by(&daemon, "cy", raise(44, 44));
    let forced = daemon.post("/maps/field/undo", json!({ "actor": "ana", "force": true })).ok();
    let notices = forced["notices"].as_array().unwrap().iter().map(|it| [&it["code"], &it["actor"]]);
    assert_eq!(json!(notices.collect::<Vec<_>>()), json!([["overwrote", "cy"], ["kept-later-work", "bo"]]));
}

#[test]
fn a_requests_undo_spares_that_work_too() {
    for groundwork in groundworks() {
        let game = Game::flat();
        let daemon = game.start();
        daemon.post("/requests", json!({ "words": "Hills", "map": "field", "at": [0, 0] })).json(201);
        daemon.post("/requests/1/take", json!({ "actor": "ana" })).ok();
        by(&daemon, "ana", groundwork.clone());
        by(&daemon, "bo", pad());
        assert!(daemon.post("/requests/1/undo", "").ok()["spared"].is_object(), "{groundwork}");
        assert_level_and_editable(&daemon);
    }
}

#[test]
fn it_goes_ahead_where_the_later_work_lies_elsewhere_or_has_been_undone() {
    let game = Game::flat();
    let daemon = game.start();
    by(&daemon, "ana", region([22, -22]));
    by(&daemon, "bo", pad());
    undo(&daemon, "ana").ok();
    assert_level_and_editable(&daemon);

    let game = Game::flat();
    let daemon = game.start();
    by(&daemon, "ana", region([0, 0]));
    by(&daemon, "bo", pad());
    undo(&daemon, "bo").ok();
    undo(&daemon, "ana").ok();
    assert_eq!(daemon.height(2, 2), 0.0);
}

#[test]
fn it_is_an_overlap_where_a_pad_on_another_layer_would_move() {
    let game = Game::flat();
    let daemon = game.start();
    by(&daemon, "ana", json!({ "tool": "sculpt", "at": [0, 0], "radius": 8, "height": 9 }));
    by(&daemon, "bo", json!({ "tool": "layer", "action": "add", "name": "pads" }));
    by(&daemon, "bo", with(pad(), json!({ "layer": "pads" })));
    undo(&daemon, "ana").refused(409, "overlap").says("bo");
    assert_level_and_editable(&daemon);
}
