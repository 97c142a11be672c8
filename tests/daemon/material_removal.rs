//! Removing one of the game's materials while its maps are being edited.

use std::thread;

use serde_json::{Value, json};

use crate::rig::*;

fn game_with_lava() -> Game {
    let game = Game::with_field(r#"{ "size": 256, "hills": { "amplitude": 30 } }"#);
    game.write("other", r#"{ "size": 16 }"#);
    game
}

fn lava(fields: Value) -> Value {
    with(json!({ "tool": "material", "game": true, "name": "lava" }), fields)
}

fn paint() -> Value {
    json!({ "tool": "fill", "rect": [[0, 0], [2, 2]], "material": "lava" })
}

fn await_listed(daemon: &Daemon, is_wanted: impl Fn(&Value) -> bool) {
    eventually("the request is listed", || {
        daemon.get("/work").ok()["work"].as_array().unwrap().iter().any(&is_wanted)
    });
}

#[track_caller]
fn assert_all_load(daemon: &Daemon) {
    for map in ["field", "other"] {
        daemon.post(&format!("/maps/{map}/terrain"), raise(0, 0)).ok();
    }
}

#[test]
fn a_removal_or_an_undo_that_waited_sees_what_another_map_painted_meanwhile() {
    for (path, body) in
        [("terrain", lava(json!({ "remove": true, "id": "gone" }))), ("undo", json!({ "id": "gone" }))]
    {
        let game = game_with_lava();
        let daemon = game.start();
        daemon.edit(lava(json!({ "from": "rock" }))).ok();
        daemon.get("/maps/other").ok();
        thread::scope(|scope| {
            scope.spawn(|| {
                daemon.edit(json!({ "tool": "hydro", "all": true, "passes": 100_000, "id": "rain" }))
            });
            await_listed(&daemon, |entry| entry["done"].as_f64() > Some(0.0));
            let removal = scope.spawn(|| daemon.post(&format!("/maps/field/{path}"), body));
            await_listed(&daemon, |entry| entry["id"] == "gone");
            daemon.post("/maps/other/terrain", paint()).ok();
            daemon.request("DELETE", "/work/rain", &[], "").ok();
            removal.join().unwrap().refused(409, "material-in-use").says("other");
        });
        assert_all_load(&daemon);
    }
}

#[test]
fn a_long_edit_that_paints_with_a_material_and_its_removal_never_both_land() {
    let game = game_with_lava();
    let daemon = game.start();
    daemon.edit(lava(json!({ "from": "rock" }))).ok();
    let edits = json!([paint(), { "tool": "hydro", "all": true, "passes": 300 }]);
    thread::scope(|scope| {
        let batch = scope.spawn(|| daemon.edit(json!({ "edits": edits })).status);
        eventually("the batch has painted", || {
            batch.is_finished() || daemon.get("/work").ok()["work"][0]["done"].as_f64() >= Some(0.5)
        });
        let removal = daemon.post("/maps/other/terrain", lava(json!({ "remove": true }))).status;
        let outcome = [batch.join().unwrap(), removal];
        assert!([[503, 200], [503, 409], [200, 409]].contains(&outcome), "{outcome:?}");
    });
    assert_all_load(&daemon);
}

#[test]
fn paint_and_a_removal_sent_together_never_both_land() {
    let game = game_with_lava();
    let daemon = game.start();
    for round in 0..12 {
        let name = json!(format!("lava-{round}"));
        daemon.edit(lava(json!({ "name": name, "from": "rock" }))).ok();
        let outcome = thread::scope(|scope| {
            let removal = scope.spawn(|| daemon.edit(lava(json!({ "name": name, "remove": true }))).status);
            thread::sleep(std::time::Duration::from_millis(round));
            [
                daemon.post("/maps/other/terrain", with(paint(), json!({ "material": name }))).status,
                removal.join().unwrap(),
            ]
        });
        assert_eq!(outcome.iter().filter(|&&status| status == 200).count(), 1, "{outcome:?}");
    }
    assert_all_load(&daemon);
}

#[test]
fn a_draft_that_could_not_do_without_it_holds_it_even_on_a_map_that_is_not_open() {
    let game = game_with_lava();
    let daemon = game.start();
    daemon.edit(lava(json!({ "from": "rock" }))).ok();
    let ground = json!({ "tool": "fields", "set": { "ground": { "base": "lava" } }, "draft": "sketch" });
    daemon.post("/maps/other/terrain", ground).ok();
    daemon.stop();
    let daemon = game.start();
    daemon
        .edit(lava(json!({ "remove": true })))
        .refused(409, "material-in-use")
        .says("draft sketch of the map other");
    daemon.post("/maps/other/drafts/sketch/save", json!({})).ok();
}
