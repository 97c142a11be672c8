//! How many drafts a map holds, and how many steps a draft does.

use serde_json::json;

use crate::rig::{
    Game,
    draft::{Draft, by},
    raise,
};

#[test]
fn a_hundred_unsaved_drafts_refuse_another_until_one_is_saved_and_makes_room() {
    let game = Game::flat();
    let daemon = game.start();
    (0..100).for_each(|number| drop(Draft(&daemon, &format!("d{number}")).edit(raise(0, 0))));
    let late = Draft(&daemon, "late");
    late.try_edit(raise(1, 1)).refused(422, "limit").says("100 drafts").says("save or discard");
    Draft(&daemon, "d0").edit(raise(2, 2));

    Draft(&daemon, "d7").save().ok();
    late.edit(raise(1, 1));
    drop(daemon);
    let daemon = game.start();
    assert_eq!(daemon.read("drafts")["drafts"].as_array().unwrap().len(), 100);
    daemon.get("/maps/field/drafts/d7").refused(404, "unknown-draft");
    assert_eq!((Draft(&daemon, "late").height(1, 1), Draft(&daemon, "d0").height(2, 2)), (1.0, 1.0));
}

#[test]
fn a_draft_holds_two_thousand_unsaved_steps_and_can_undo_the_last_two_hundred() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    (0..2000).for_each(|_| drop(ana.edit(raise(0, 0))));
    ana.try_edit(raise(0, 0)).refused(422, "limit").says("2000 unsaved steps").says("save it");
    ana.save().ok();
    ana.edit(raise(0, 0));
    assert_eq!((daemon.height(0, 0), ana.height(0, 0)), (2000.0, 2001.0));

    (0..200).for_each(|_| drop(ana.run("undo")));
    ana.ask("undo", json!({})).refused(409, "nothing-to-undo");
    assert_eq!(ana.height(0, 0), 1801.0);
}

#[test]
fn steps_too_old_to_undo_keep_their_work_and_their_conflicts_through_a_restart() {
    let game = Game::flat();
    let daemon = game.start();
    let spot = |step: i32| (step % 20, step / 20);
    for step in 0..280 {
        let (x, z) = spot(step);
        Draft(&daemon, "ana").edit(match step {
            10 | 20 => json!({ "tool": "place", "props": [{ "name": format!("p{step}"), "kind": "box", "position": [x, z] }] }),
            30 => json!({ "tool": "fields", "set": { "props": { "p10": null } } }),
            _ => raise(x, z),
        });
    }
    daemon.edit(by("bo", raise(5, 0))).ok();
    daemon.edit(by("bo", json!({ "tool": "reset", "all": true }))).ok();
    drop(daemon);

    let daemon = game.start();
    let refusal = Draft(&daemon, "ana").save().json(409);
    assert!(refusal["overlaps"][0]["actor"] == "bo" && refusal["overlaps"][0]["points"] == 1, "{refusal}");
    Draft(&daemon, "ana").ask("save", json!({ "force": true })).ok();
    assert_eq!(daemon.heights().iter().sum::<f32>(), 277.0);
    assert_eq!(game.json("field")["props"].as_object().unwrap().keys().collect::<Vec<_>>(), ["p20"]);
}
