//! A request's edits say truly whether they are undone, and can be redone.

use serde_json::{Value, json};

use crate::{
    rig::{
        Daemon, Game,
        draft::{Draft, by},
        raise,
    },
    undo::chosen,
};

/// Request 1, for which bot raised (0, 0) twice and (4, 0) once, and took back a fourth edit.
fn answered(daemon: &Daemon) {
    let request = json!({ "words": "A mound", "map": "field", "at": [0, 0], "actor": "ann", "draft": "ann" });
    daemon.post("/requests", request).json(201);
    daemon.post("/requests/1/take", json!({ "actor": "bot" })).ok();
    for x in [0, 0, 4, 8] {
        daemon.edit(by("bot", raise(x, 0))).ok();
    }
    daemon.post("/maps/field/undo", json!({ "actor": "bot" })).ok();
    daemon.post("/requests/1/answer", json!({ "actor": "bot", "answer": "Done" })).ok();
}

/// Which of the three are undone.
#[track_caller]
fn undone(daemon: &Daemon) -> [bool; 3] {
    let request = daemon.get("/requests/1").ok();
    let undone = [0, 1, 2].map(|index| request["edits"][index]["undone"] == true);
    assert!(
        request["edits"][3]["undone"] == true && request["redoable"] == undone.contains(&true),
        "{request}"
    );
    undone
}

#[track_caller]
fn reverse(daemon: &Daemon, verb: &str) -> Value {
    daemon.post(&format!("/requests/1/{verb}"), json!({ "actor": "ann" })).ok()
}

#[test]
fn a_request_is_undone_and_redone_in_turn_whether_committed_drafted_or_saved() {
    for (is_drafted, is_saved) in [(false, false), (true, false), (true, true)] {
        let game = Game::flat();
        let daemon = game.start();
        let ann = Draft(&daemon, "ann");
        is_drafted.then(|| ann.edit(raise(9, 9)));
        answered(&daemon);
        is_saved.then(|| ann.save().ok());
        let heights = || [0, 4, 8].map(|x| if is_drafted { ann.height(x, 0) } else { daemon.height(x, 0) });
        daemon.post("/requests/1/redo", "").refused(409, "nothing-to-undo");
        for _ in 0..2 {
            reverse(&daemon, "undo");
            assert_eq!((heights(), undone(&daemon)), ([0.0; 3], [true; 3]));
            assert_eq!(reverse(&daemon, "redo")["spared"], Value::Null);
            assert_eq!((heights(), undone(&daemon)), ([2.0, 1.0, 0.0], [false; 3]));
        }
    }
}

#[test]
fn its_edits_follow_the_maps_history() {
    let game = Game::flat();
    let daemon = game.start();
    answered(&daemon);
    chosen(&daemon, "undo", json!([3])).ok();
    assert_eq!(undone(&daemon), [false, false, true]);
    let revision = reverse(&daemon, "undo")["revision"].clone();
    chosen(&daemon, "undo", json!([revision])).ok();
    assert_eq!((daemon.height(0, 0), undone(&daemon)), (2.0, [false, false, true]));
    reverse(&daemon, "redo");
    assert_eq!((daemon.height(4, 0), undone(&daemon)), (1.0, [false; 3]));
}

#[test]
fn its_edits_follow_the_drafts_own_steps_and_the_save_that_carried_them() {
    let game = Game::flat();
    let daemon = game.start();
    let ann = Draft(&daemon, "ann");
    ann.edit(raise(9, 9));
    answered(&daemon);
    reverse(&daemon, "undo");
    for (action, expected) in [("undo", false), ("reset", true), ("undo", false)] {
        ann.run(action);
        assert_eq!(undone(&daemon), [expected; 3], "{action}");
    }
    let saved = ann.save().ok()["revision"].clone();
    for (action, expected) in [("undo", true), ("redo", false)] {
        chosen(&daemon, action, json!([saved])).ok();
        assert_eq!(undone(&daemon), [expected; 3], "{action}");
    }
}
