//! Saving a draft over a map that has moved on: merges, conflicts, a moved base and a new grid.

use serde_json::{Value, json};

use crate::rig::{
    Game,
    draft::{Draft, by, fill},
    field_with_sea, raise, values, with,
};

fn scatter(family: &str, multiplier: f64) -> Value {
    json!({ "tool": "scatter", "rect": [[0, 0], [2, 2]], "family": family, "multiplier": multiplier })
}

fn prop(name: &str, x: i32) -> Value {
    json!({ "tool": "place", "props": [{ "name": name, "kind": "box", "at": [x, 0] }] })
}

fn tint(material: &str, tint: &str) -> Value {
    json!({ "tool": "material", "name": material, "tint": tint })
}

fn sea(level: i32) -> Value {
    json!({ "tool": "sea", "level": level })
}

#[test]
fn two_drafts_on_different_samples_channels_and_entries_save_in_either_order() {
    for order in [["ana", "bo"], ["bo", "ana"]] {
        let game = Game::flat();
        let daemon = game.start();
        let anas =
            [raise(0, 0), fill(2, 0, "sand"), scatter("tree", 2.0), prop("a", 1), tint("snow", "#f00")];
        let bos = [raise(1, 0), fill(0, 0, "mud"), scatter("rock", 0.5), prop("b", 2), tint("ice", "#0f0")];
        Draft(&daemon, "ana").edit(json!({ "edits": anas }));
        Draft(&daemon, "bo").edit(json!({ "edits": bos }));
        Draft(&daemon, "bo").edit(sea(-2));
        assert_eq!(order.map(|name| Draft(&daemon, name).save().ok()["revision"].clone()), [1, 2]);

        let file = game.json("field");
        assert_eq!([daemon.height(0, 0), daemon.height(1, 0)], [1.0, 1.0]);
        assert_eq!(
            [0.5, 2.5].map(|x| daemon.read(&format!("query?at={x},1"))["material"].clone()),
            ["mud", "sand"]
        );
        assert_eq!(file["terrain"]["palette"].as_array().unwrap().len(), 2);
        for kept in "props/a props/b materials/snow materials/ice terrain/scatter/tree terrain/scatter/rock"
            .split(' ')
        {
            assert!(file.pointer(&format!("/{kept}")).is_some(), "{order:?} lost {kept}");
        }
        assert_eq!(file["sea"], -2);
    }
}

#[test]
fn a_commit_on_the_same_sample_or_entry_refuses_the_save_even_if_undone_and_save_anyway_wins() {
    let cases = [
        (raise(3, 4), with(raise(3, 4), json!({ "height": 5 })), "1 point near (3, 4)"),
        (fill(0, 0, "sand"), fill(1, 1, "mud"), "1 cell near (1.5, 1.5)"),
        (scatter("tree", 2.0), scatter("tree", 0.5), "4 cells"),
        (prop("a", 1), prop("a", 2), "props.a"),
        (tint("snow", "#f00"), tint("snow", "#0f0"), "materials.snow"),
        (sea(1), sea(2), "sea"),
    ];
    for (ours, theirs, place) in cases {
        let (game, alone) = (Game::flat(), Game::flat());
        let daemon = game.start();
        let ana = Draft(&daemon, "ana");
        ana.edit(ours.clone());
        daemon.edit(by("agent", theirs)).ok();
        ana.save().refused(409, "overlap").says("agent").says(place);
        daemon.post("/maps/field/undo", json!({ "actor": "agent" })).ok();
        let (text, state) = (game.text("field"), ana.state());
        ana.save().refused(409, "overlap").says("agent").says(place);
        assert_eq!((game.text("field"), ana.state()), (text, state));

        assert_eq!(ana.ask("save", json!({ "force": true })).ok()["revision"], 3);
        alone.start().edit(ours).ok();
        assert_eq!(values(game.json("field")), values(alone.json("field")));
        ana.run("undo");
        assert_eq!(ana.rivals(), json!([]), "what Save anyway settled stays settled");
    }
}

#[test]
fn save_anyway_keeps_the_others_work_elsewhere_and_a_conflict_names_only_what_both_wrote() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    let flatten = |from: i32, level: i32| json!({ "tool": "flatten", "rect": [[from, 0], [from + 4, 1]], "level": level });
    let mut socket = ana.open();
    daemon.edit(by("earlier", flatten(0, 9))).ok();
    ana.edit(flatten(0, 1));
    daemon.edit(by("agent", flatten(3, 2))).ok();
    let told = socket.until(|frame| frame["draft"]["conflicts"][0].is_object())["draft"]["conflicts"].clone();
    assert_eq!(told, ana.save().json(409)["overlaps"]);
    assert_eq!(told.as_array().unwrap().len(), 1);
    let facts = ["actor", "revision", "points", "bounds"].map(|key| told[0][key].clone());
    assert_eq!(json!(facts), json!(["agent", 2, 4, [[3.0, 0.0], [4.0, 1.0]]]));
    ana.ask("save", json!({ "force": true })).ok();
    assert_eq!([0, 4, 5].map(|x| daemon.height(x, 0)), [1.0, 1.0, 2.0]);
}

#[test]
fn a_hand_edit_conflicts_as_the_file_and_a_broken_file_refuses_only_the_save() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(sea(1));
    game.save("field", "{ \"size\": ");
    ana.edit(raise(0, 0));
    ana.save().refused(409, "file-invalid");
    game.save("field", field_with_sea(4));
    ana.save().refused(409, "overlap").says("file").says("sea");
    assert_eq!(ana.height(0, 0), 1.0);
}

#[test]
fn a_base_that_moved_under_a_draft_asks_for_a_choice_and_each_does_as_it_says() {
    let choices = ["keep-heights", "move-with-ground"];
    for (choice, has_committed_edits) in choices.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let game = Game::flat();
        let daemon = game.start();
        let ana = Draft(&daemon, "ana");
        if has_committed_edits {
            daemon.edit(raise(-9, 5)).ok();
        }
        ana.edit(raise(7, 3));
        game.change(|map| map["hills"] = json!({ "amplitude": 8, "wavelength": 30 }));
        ana.save().refused(409, "base-moved");
        ana.ask("save", json!({ "force": true })).refused(409, "base-moved");
        ana.ask("save", json!({ "onBaseMove": choice })).ok();

        for (x, z) in [(7, 3)].into_iter().chain(has_committed_edits.then_some((-9, 5))) {
            let base = daemon.read(&format!("query?at={x},{z}"))["base"].as_f64().unwrap();
            let expected = if choice == "keep-heights" { 1.0 } else { base + 1.0 };
            assert!(base != 0.0 && (daemon.height(x, z) - expected).abs() < 1e-6, "{choice} at {x}, {z}");
        }
        assert_eq!(daemon.read("check")["ok"], true);
        ana.run("undo");
        ana.save().ok();
        assert_eq!(ana.query(7, 3)["height"], ana.query(7, 3)["base"]);
    }
}

#[test]
fn a_base_that_moved_elsewhere_does_not_stop_a_save() {
    let game = Game::with_field(r#"{ "size": 64, "hills": { "amplitude": 8, "wavelength": 30 } }"#);
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(20, 20));
    let (height, far) = (ana.height(20, 20), daemon.height(-20, -25));
    let region = json!({ "yard": { "center": [-20, -25], "radius": 4, "hills": {} } });
    daemon.edit(json!({ "tool": "fields", "set": { "regions": region } })).ok();
    assert_ne!(daemon.height(-20, -25), far);
    ana.save().ok();
    assert_eq!((daemon.height(20, 20), daemon.read("check")["ok"].clone()), (height, json!(true)));
}

#[test]
fn a_new_grid_refuses_the_save_and_save_anyway_resamples_the_draft() {
    for has_committed_edits in [false, true] {
        let game = Game::flat();
        let daemon = game.start();
        let ana = Draft(&daemon, "ana");
        if has_committed_edits {
            daemon.edit(raise(-20, -20)).ok();
        }
        ana.edit(json!({ "tool": "flatten", "rect": [[0, 0], [8, 8]], "level": 2 }));
        ana.edit(fill(10, 10, "sand"));
        let finer = json!({ "tool": "fields", "set": { "cell": 0.5 } });
        daemon.edit(json!({ "edits": [finer, { "tool": "resample" }] })).ok();
        ana.save().refused(409, "grid-mismatch");
        ana.edit(raise(20, 20));
        assert_eq!([ana.height(4, 4), ana.height(20, 20)], [2.0, 1.0]);

        ana.ask("save", json!({ "force": true })).ok();
        assert_eq!(game.json("field")["terrain"]["cell"], 0.5);
        assert_eq!(daemon.read("query?at=4.5,4.5")["height"], 2.0);
        assert_eq!(daemon.read("query?at=11,11")["material"], "sand");
        assert_eq!([daemon.height(20, 20), daemon.height(-20, -20)], [1.0, f64::from(has_committed_edits)]);
    }
}

#[test]
fn a_save_of_one_step_is_told_as_that_step() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    let step = ana.edit(raise(0, 0));
    assert_eq!(ana.save().ok()["summary"], step["summary"]);
    ana.edit(raise(2, 0));
    ana.edit(raise(4, 0));
    assert_eq!(ana.save().ok()["summary"], "saved 2 points near (3, 0)");
    ana.run("undo");
    assert_eq!(ana.save().ok()["summary"], "saved 1 point near (4, 0)");
}

#[test]
fn a_save_of_many_things_names_the_first_of_them() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    (0..10).for_each(|number| drop(ana.edit(prop(&format!("p{number}"), 0))));
    let summary = ana.save().ok()["summary"].to_string();
    assert!(summary.contains("saved props.p0, props.p1") && summary.contains("p7 and 2 more"), "{summary}");
}
