//! Undo and redo for each actor, and what they refuse to write over.

use serde_json::{Value, json};

use crate::rig::{Daemon, Game, Reply, raise, with};

#[track_caller]
pub fn by(daemon: &Daemon, actor: &str, edit: Value) -> Value {
    daemon.edit(with(edit, json!({ "actor": actor }))).ok()
}

pub fn undo(daemon: &Daemon, actor: &str) -> Reply {
    daemon.post("/maps/field/undo", json!({ "actor": actor }))
}

pub fn redo(daemon: &Daemon, actor: &str) -> Reply {
    daemon.post("/maps/field/redo", json!({ "actor": actor }))
}

pub fn chosen(daemon: &Daemon, action: &str, revisions: Value) -> Reply {
    daemon.post(&format!("/maps/field/{action}"), json!({ "revisions": revisions }))
}

fn level(rect: [[i32; 2]; 2], level: i32) -> Value {
    json!({ "tool": "flatten", "rect": rect, "level": level })
}

#[test]
fn an_actor_undoes_and_redoes_its_own_edits_in_turn_across_restarts_and_spares_the_others() {
    let game = Game::flat();
    let daemon = game.start();
    for x in 1..=3 {
        by(&daemon, "editor", raise(0, 0));
        by(&daemon, "agent", raise(x, 0));
    }
    daemon.stop();
    let steps = [(true, 2), (true, 1), (false, 2), (true, 1), (true, 0), (false, 1), (false, 2), (false, 3)];
    for (revision, (is_undo, height)) in (7..).zip(steps) {
        let daemon = game.start();
        let mut socket = daemon.follow();
        let answer = if is_undo { undo(&daemon, "editor") } else { redo(&daemon, "editor") }.ok();
        assert_eq!((&answer["revision"], &answer["changed"]["points"]), (&json!(revision), &json!(1)));
        assert_eq!([0, 1, 2, 3].map(|x| daemon.height(x, 0)), [height.into(), 1.0, 1.0, 1.0]);
        socket.assert_mirrors(&daemon, &game);
    }
    let daemon = game.start();
    redo(&daemon, "editor").refused(409, "nothing-to-undo");
    undo(&daemon, "stranger").refused(409, "nothing-to-undo").says("stranger");
}

#[test]
fn an_overlap_says_who_and_where_and_force_overwrites_only_there() {
    let game = Game::flat();
    let daemon = game.start();
    by(&daemon, "editor", level([[0, 0], [4, 4]], 2));
    by(&daemon, "agent", level([[3, 4], [8, 8]], 5));
    let before = game.text("field");
    let refusal = undo(&daemon, "editor");
    refusal.refused(409, "overlap").says("agent").says("2 points").says("force");
    let overlap = &refusal.json(409)["overlaps"][0];
    let told = ["actor", "revision", "points", "bounds"].map(|key| &overlap[key]);
    assert_eq!(json!(told), json!(["agent", 2, 2, [[3.0, 4.0], [4.0, 4.0]]]));
    let forced = json!({ "actor": "editor", "force": true });
    daemon.post("/maps/field/undo", with(forced.clone(), json!({ "dryRun": true }))).ok();
    daemon
        .post("/maps/field/undo", with(forced.clone(), json!({ "revision": 1 })))
        .refused(409, "stale-revision");
    assert_eq!(game.text("field"), before);

    assert!(daemon.post("/maps/field/undo", forced).ok()["warnings"].to_string().contains("agent"));
    assert_eq!([0, 4, 5].map(|at| daemon.height(at, at)), [0.0, 0.0, 5.0]);
    redo(&daemon, "editor").ok();
    assert_eq!([0, 4, 5].map(|at| daemon.height(at, at)), [2.0, 5.0, 5.0]);
}

#[test]
fn writing_the_same_value_back_is_an_overlap_until_those_writes_are_undone() {
    let game = Game::flat();
    let daemon = game.start();
    let square = [[0, 0], [2, 2]];
    by(&daemon, "editor", level(square, 2));
    by(&daemon, "agent", level(square, 7));
    by(&daemon, "agent", level(square, 2));
    daemon.stop();
    let daemon = game.start();
    for _ in 0..2 {
        undo(&daemon, "editor").refused(409, "overlap").says("agent");
        undo(&daemon, "agent").ok();
    }
    redo(&daemon, "agent").ok();
    undo(&daemon, "editor").refused(409, "overlap").says("agent");
    undo(&daemon, "agent").ok();
    undo(&daemon, "editor").ok();
    assert_eq!(game.json("field")["terrain"], Value::Null);
}

#[test]
fn two_actors_on_one_spot_undo_in_turn_and_then_redo_in_turn() {
    let game = Game::flat();
    let daemon = game.start();
    for actor in ["editor", "agent"] {
        by(&daemon, actor, raise(0, 0));
    }
    for _ in 0..2 {
        for actor in ["agent", "editor"] {
            undo(&daemon, actor).ok();
        }
        assert_eq!(daemon.height(0, 0), 0.0);
        for actor in ["editor", "agent"] {
            redo(&daemon, actor).ok();
        }
        assert_eq!(daemon.height(0, 0), 2.0);
    }
}

#[test]
fn channels_and_entries_are_undone_apart_and_each_overlaps_only_itself() {
    let place = json!({ "rect": [[0, 0], [4, 4]] });
    let edits = |turn: usize| {
        let prop =
            |name| json!({ "tool": "place", "props": [{ "name": name, "kind": "box", "at": [turn, 0] }] });
        [
            with(json!({ "tool": "sculpt", "height": 1 }), place.clone()),
            with(json!({ "tool": "fill", "material": (["sand", "dirt"][turn - 1]) }), place.clone()),
            with(json!({ "tool": "scatter", "family": "tree", "multiplier": turn * 2 % 4 }), place.clone()),
            with(json!({ "tool": "scatter", "family": "rock", "multiplier": turn * 2 % 4 }), place.clone()),
            json!({ "tool": "sea", "level": turn }),
            prop("well"),
            prop("gate"),
        ]
    };
    let game = Game::with_field("{\n    \"size\": 64,\n    \"props\": {},\n    \"sea\": 0\n}\n");
    let daemon = game.start();
    let start = game.json("field");
    edits(1).iter().enumerate().for_each(|(actor, edit)| drop(by(&daemon, &actor.to_string(), edit.clone())));
    for (actor, again) in edits(2).into_iter().enumerate() {
        by(&daemon, "rival", again);
        undo(&daemon, &actor.to_string()).refused(409, "overlap").says("rival");
        undo(&daemon, "rival").ok();
        undo(&daemon, &actor.to_string()).ok();
    }
    assert_eq!(crate::rig::values(game.json("field")), start);
}

#[test]
fn only_an_actors_own_new_edit_clears_its_redo() {
    let game = Game::flat();
    let daemon = game.start();
    (0..3).for_each(|x| drop(by(&daemon, "editor", raise(x, 0))));
    (0..3).for_each(|_| drop(undo(&daemon, "editor").ok()));
    by(&daemon, "agent", raise(9, 9));
    by(&daemon, "editor", with(raise(5, 5), json!({ "dryRun": true })));
    by(&daemon, "editor", json!({ "tool": "sea", "level": 0 }));
    redo(&daemon, "editor").ok();
    by(&daemon, "agent", raise(1, 0));
    redo(&daemon, "editor").refused(409, "overlap").says("agent");
    by(&daemon, "editor", raise(5, 5));
    redo(&daemon, "editor").refused(409, "nothing-to-undo");
    undo(&daemon, "editor").ok();
    redo(&daemon, "editor").ok();
    redo(&daemon, "editor").refused(409, "nothing-to-undo");
    assert_eq!([0, 1, 2].map(|x| daemon.height(x, 0)), [1.0, 1.0, 0.0]);
}

#[test]
fn chosen_revisions_are_reversed_together_as_one_commit_or_not_at_all() {
    let game = Game::flat();
    let daemon = game.start();
    for edit in [raise(0, 0), raise(5, 5), raise(0, 0)] {
        by(&daemon, "agent", edit);
    }
    chosen(&daemon, "undo", json!([1, 2])).refused(409, "overlap").says("revision 3");
    chosen(&daemon, "undo", json!([2, 99])).refused(422, "unknown-revision");
    chosen(&daemon, "undo", json!([])).refused(400, "invalid-request");
    chosen(&daemon, "redo", json!([2])).refused(409, "nothing-to-undo");
    assert_eq!(chosen(&daemon, "undo", json!([1, 3, 1])).ok()["revision"], 4);
    assert_eq!((daemon.height(0, 0), daemon.height(5, 5)), (0.0, 1.0));
    chosen(&daemon, "undo", json!([3])).refused(409, "nothing-to-undo");
    chosen(&daemon, "redo", json!([1])).refused(409, "nothing-to-undo").says("together");
    assert_eq!(chosen(&daemon, "redo", json!([1, 3])).ok()["summary"], "redid revisions 1 and 3");
    assert_eq!(daemon.height(0, 0), 2.0);
}

#[test]
fn a_revision_can_be_chosen_by_its_first_number_however_often_it_has_come_and_gone() {
    let game = Game::flat();
    let daemon = game.start();
    for edit in [raise(0, 0), raise(0, 0)] {
        by(&daemon, "agent", edit);
    }
    for (action, revisions, height) in [
        ("undo", json!([2]), 1.0),
        ("undo", json!([1]), 0.0),
        ("redo", json!([1]), 1.0),
        ("redo", json!([2]), 2.0),
        ("undo", json!([2]), 1.0),
        ("undo", json!([1]), 0.0),
        ("redo", json!([1, 2]), 2.0),
        ("undo", json!([1, 2]), 0.0),
    ] {
        chosen(&daemon, action, revisions.clone()).ok();
        assert_eq!(daemon.height(0, 0), height, "{action} {revisions}");
        chosen(&daemon, action, revisions).refused(409, "nothing-to-undo");
    }
}
