//! Which writes are judged against a map's requirements, and what they say.

use serde_json::{Value, json};

use crate::rig::{Daemon, Game, eventually, raise, with};

fn start(game: &Game) -> Daemon {
    let daemon = game.start();
    let spawn =
        json!({ "tool": "place", "props": [{ "name": "spawn", "kind": "marker", "position": [-9, 0] }] });
    let set = json!({ "route": { "from": "spawn", "to": [9, 0] }, "reachable": true });
    let made = daemon
        .edit(json!({ "edits": [spawn, { "tool": "requirement", "name": "escape", "set": set }] }))
        .ok();
    assert_eq!((&made["requirements"], &made["notices"]), (&json!({ "met": 1, "failed": [] }), &json!([])));
    daemon
}

fn wall(north: i32, south: i32) -> Value {
    json!({ "tool": "flatten", "rect": [[-1, north], [1, south]], "level": 4 })
}

#[track_caller]
fn assert_broke(answer: &Value) {
    let notice = &answer["notices"].as_array().unwrap().last().unwrap();
    assert!(notice["code"] == "requirement-failed" && notice["names"] == json!(["escape"]), "{answer}");
    assert_eq!(answer["requirements"], json!({ "met": 0, "failed": ["escape"] }));
}

#[test]
fn an_edit_a_dry_run_and_a_redo_say_what_they_break_and_check_fails_until_it_is_undone() {
    let game = Game::flat();
    let daemon = start(&game);
    assert_broke(&daemon.edit(with(wall(-99, 99), json!({ "dryRun": true }))).ok());
    assert_eq!(daemon.read("check")["ok"], true);
    assert_broke(&daemon.edit(wall(-99, 99)).ok());
    assert!(
        daemon.read("check")["ok"] == false && daemon.findings()[0].starts_with("error requirement-failed")
    );
    assert_eq!(game.command("map check --map field").output().unwrap().status.code(), Some(1));

    let other = daemon.edit(with(raise(20, 20), json!({ "actor": "ben" }))).ok();
    assert_eq!((&other["requirements"]["failed"], &other["notices"]), (&json!(["escape"]), &json!([])));
    assert_eq!(daemon.post("/maps/field/undo", "{}").ok()["requirements"], json!({ "met": 1, "failed": [] }));
    assert_broke(&daemon.post("/maps/field/redo", "{}").ok());
}

#[test]
fn a_save_says_what_it_breaks_together_with_the_work_of_others() {
    let game = Game::flat();
    let daemon = start(&game);
    assert_eq!(daemon.edit(with(wall(-99, 0), json!({ "draft": "ana" }))).ok()["requirements"]["met"], 1);
    assert_eq!(daemon.edit(wall(1, 99)).ok()["requirements"]["met"], 1);
    let holds = |query: &str| daemon.read(&format!("requirements{query}"))["requirements"][0]["holds"].take();
    assert_eq!([holds(""), holds("?draft=ana")], [true, false]);
    assert_broke(&daemon.post("/maps/field/drafts/ana/save", "{}").ok());
}

#[test]
fn neither_a_socket_nor_a_client_that_says_so_waits_for_them() {
    let game = Game::flat();
    let daemon = start(&game);
    let answer = daemon.follow().ask(json!({ "type": "edit", "edit": wall(-99, 99) }), "answer");
    assert!(!answer.to_string().contains("requirement"), "{answer}");
    assert_eq!(daemon.read("requirements")["requirements"][0]["holds"], false);
    let prefer = [("Prefer", "wait=5, skip-requirements")];
    let answer = daemon.request("POST", "/maps/field/terrain", &prefer, &raise(20, 20).to_string()).ok();
    assert!(answer["unchanged"].is_null() && answer["requirements"].is_null(), "{answer}");
}

#[test]
fn the_history_names_what_a_hand_edit_changed() {
    let game = Game::flat();
    let daemon = start(&game);
    game.change(|map| {
        map["props"]["spawn"]["yaw"] = 90.into();
        map.as_object_mut().unwrap().remove("requirements");
    });
    eventually("the edit is seen", || daemon.revision() == 2);
    assert_eq!(
        daemon.read("history")["commits"][0]["summary"],
        "field.json was changed on disk: changed props.spawn.yaw, removed requirements"
    );
}
