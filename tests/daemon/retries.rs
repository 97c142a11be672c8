//! A request with an id is run once, however often it is sent.

use std::thread;

use serde_json::{Value, json};

use crate::{
    history::listed,
    rig::{Game, raise, with},
    undo::undo,
};

fn named(request: Value, id: &str) -> Value {
    with(request, json!({ "id": id }))
}

#[test]
fn the_same_id_gets_the_first_answer_again_after_other_edits_an_undo_and_a_restart() {
    let game = Game::flat();
    let daemon = game.start();
    let edit = named(with(raise(0, 0), json!({ "revision": 0 })), "hill");
    let first = daemon.edit(edit.clone()).ok();
    let respelt = r#"{"id":"hill","height":1.0,"revision":0,"radius":5e-1,"at":[0.0,-0.0],"tool":"sculpt"}"#;
    assert_eq!(daemon.post("/maps/field/terrain", respelt).ok(), first);
    undo(&daemon, "http").ok();
    daemon.edit(raise(5, 5)).ok();
    drop(daemon);

    let daemon = game.start();
    assert_eq!(daemon.edit(edit.clone()).ok(), first);
    let mut socket = daemon.follow();
    let reference = socket.send(json!({ "type": "edit", "edit": edit }));
    assert!(socket.until(|frame| frame["ref"] == reference).to_string().contains("\"revision\":1"));
    assert_eq!((daemon.revision(), daemon.height(0, 0)), (3, 0.0));
    game.save("field", "{ half");
    assert_eq!(daemon.edit(edit).ok(), first);
}

#[test]
fn the_same_id_with_another_request_is_refused() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(named(raise(0, 0), "hill")).ok();
    daemon.edit(named(raise(1, 0), "hill")).refused(409, "id-reused").says("hill");
    daemon.post("/maps/field/undo", json!({ "id": "hill" })).refused(409, "id-reused");
    daemon.post("/maps/field/undo", json!({ "id": "back" })).ok();
    daemon.post("/maps/field/redo", json!({ "id": "back" })).refused(409, "id-reused");
    daemon.post("/maps/field/undo", json!({ "id": "back", "actor": "agent" })).refused(409, "id-reused");
    daemon.edit(named(raise(0, 0), "")).refused(400, "invalid-request");
    assert_eq!(daemon.revision(), 2);
}

#[test]
fn copies_that_arrive_together_are_run_once() {
    let game = Game::flat();
    let daemon = game.start();
    let client = || (0..20).map(|id| daemon.edit(named(raise(0, 0), &id.to_string())).ok()).collect();
    let answers: [Vec<Value>; 8] =
        thread::scope(|scope| [(); 8].map(|()| scope.spawn(client)).map(|client| client.join().unwrap()));
    assert!(answers.iter().all(|own| *own == answers[0]));
    assert_eq!((daemon.revision(), daemon.height(0, 0)), (20, 20.0));
}

#[test]
fn an_edit_that_changed_nothing_still_changes_nothing_when_it_is_retried() {
    let game = Game::flat();
    let daemon = game.start();
    let reset = named(json!({ "tool": "reset", "all": true }), "reset");
    let first = daemon.edit(reset.clone()).ok();
    daemon.edit(raise(0, 0)).ok();
    assert_eq!(daemon.edit(reset).ok(), first);
    assert_eq!((&first["revision"], daemon.height(0, 0)), (&json!(0), 1.0));
}

#[test]
fn a_dry_run_and_a_refusal_leave_their_id_free() {
    let game = Game::flat();
    let daemon = game.start();
    let dry = daemon.edit(named(with(raise(0, 0), json!({ "dryRun": true })), "hill")).ok();
    daemon.edit(named(raise(900, 0), "hill")).refused(422, "outside-map");
    let real = daemon.edit(named(raise(0, 0), "hill")).ok();
    assert_eq!((&dry["changed"], &dry["summary"]), (&real["changed"], &real["summary"]));
    assert_eq!((daemon.revision(), daemon.height(0, 0)), (1, 1.0));
}

#[test]
fn a_retried_undo_or_redo_takes_one_step() {
    let game = Game::flat();
    let daemon = game.start();
    (0..3).for_each(|_| drop(daemon.edit(raise(0, 0)).ok()));
    for (action, id, height) in [("undo", "a", 2.0), ("undo", "b", 1.0), ("redo", "c", 2.0)] {
        let [first, again] =
            [(); 2].map(|()| daemon.post(&format!("/maps/field/{action}"), json!({ "id": id })).ok());
        assert_eq!((first, daemon.height(0, 0)), (again, height));
    }
}

#[test]
fn a_retried_edit_of_the_games_materials_is_run_once() {
    let game = Game::flat();
    let daemon = game.start();
    let edit = json!({ "tool": "material", "name": "rock", "duplicate": true, "game": true, "id": "copy" });
    let (first, text) = (daemon.edit(edit.clone()).ok(), game.text("materials"));
    daemon.stop();
    assert_eq!(game.start().edit(edit).ok(), first);
    assert_eq!(game.text("materials"), text);
}

#[test]
fn a_batch_is_one_revision_one_id_and_one_undo_step() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(raise(0, 0)).ok();
    let batch = json!({ "id": "batch", "edits": [raise(0, 0), raise(0, 0), { "tool": "sea", "level": 4 }] });
    assert_eq!(daemon.edit(batch.clone()).ok(), daemon.edit(batch).ok());
    assert_eq!((listed(&daemon, "", "revision"), daemon.height(0, 0)), (json!([2, 1]), 3.0));
    undo(&daemon, "http").ok();
    assert_eq!((&game.json("field")["sea"], daemon.height(0, 0)), (&json!(0), 1.0));
}
