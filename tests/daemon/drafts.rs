//! What a draft holds, who sees it, and its own undo list.

use serde_json::{Value, json};

use crate::rig::{
    COAST, Daemon, Game, Socket,
    draft::{Draft, by, fill},
    field_with_sea, raise, values, with,
};

fn edits_of_every_kind() -> Vec<Value> {
    vec![
        json!({ "tool": "sculpt", "along": [[-10, 0], [30, 28]], "radius": 6 }),
        json!({ "tool": "paint", "along": [[-30, -30], [35, 30]], "strength": 0.6, "material": "snow" }),
        json!({ "tool": "fill", "rect": [[10, 10], [40, 40]], "material": "stone" }),
        json!({ "tool": "scatter", "at": [0, 0], "radius": 30, "family": ["tree", "tuft"], "multiplier": 2 }),
        json!({ "tool": "scatter", "rect": [[-40, -40], [40, -10]], "erase": true }),
        json!({ "tool": "scatter", "at": [-20, 20], "radius": 18, "erase": true }),
        json!({ "tool": "place", "props": [{ "name": "crate", "kind": "box", "at": [24, 24] }] }),
        json!({ "tool": "material", "name": "snow", "cover": { "density": 0.5 } }),
        json!({ "tool": "material", "name": "stone", "duplicate": true, "tint": "#f00" }),
        fill(0, 0, "stone-2"),
        json!({ "tool": "sea", "level": 0.5 }),
        json!({ "tool": "reset", "at": [20, 20], "radius": 4 }),
    ]
}

/// What every read says of the ground. `through` is empty or a draft's query parameter.
fn all_reads(daemon: &Daemon, through: &str) -> Value {
    let read = |what: &str, key: &str| daemon.read(&format!("{what}{through}"))[key].clone();
    let export = daemon.get(&format!("/maps/field/export/r32?{through}"));
    assert_eq!(export.status, 200);
    let spots: Vec<_> = (-7..8).map(|step| [step * 4 + 1, step * 4 + 1]).collect();
    let described = daemon.get(&format!("/maps/field?{through}")).ok();
    json!([
        export.body,
        daemon.post(&format!("/maps/field/query?{through}"), json!({ "points": spots })).ok()["points"],
        read("query?at=1,1&", "text"),
        read("heights?rect=0,0:9,9&", "heights"),
        read("scatter?", "instances"),
        read("props?", "props"),
        read("materials?", "materials"),
        read("fields?", "fields")["sea"],
        read("check?", "problems"),
        [&described["sea"], &described["materials"], &described["scatter"]],
    ])
}

#[test]
fn every_kind_of_edit_shows_in_a_drafts_reads_and_ground_as_if_committed_and_nowhere_else() {
    let (game, direct) = (Game::with_field(COAST), Game::with_field(COAST));
    let (daemon, twin) = (game.start(), direct.start());
    let ana = Draft(&daemon, "ana");
    let (mut socket, mut onlooker, mut twins_socket) = (ana.open(), daemon.follow(), twin.follow());
    for socket in [&mut socket, &mut twins_socket] {
        socket.watch_all(0);
    }
    let (untouched, surface) = (all_reads(&daemon, ""), onlooker.watch_all(0).surface.clone());
    for edit in edits_of_every_kind() {
        let (answer, twins) = (ana.edit(edit.clone()), twin.edit(edit.clone()).ok());
        assert_eq!((&answer["revision"], &answer["draft"]), (&json!(0), &json!("ana")));
        assert_eq!(answer["changed"], twins["changed"]);
        assert!(all_reads(&daemon, "draft=ana") == all_reads(&twin, ""), "{edit}");
        assert!(socket.catch_up().ground[&0] == twin.heights(), "{edit}");
        assert!(socket.surface == twins_socket.catch_up().surface, "{edit}");
    }
    assert_eq!(game.text("field"), COAST);
    assert!(all_reads(&daemon, "") == untouched && onlooker.catch_up().surface == surface);
    assert!(onlooker.seen("delta").is_empty() && socket.seen("delta").is_empty());

    assert_eq!(ana.save().ok()["revision"], 1);
    assert_eq!(values(game.json("field")), values(direct.json("field")));
    onlooker.assert_mirrors(&daemon, &game);
    assert_eq!(onlooker.revisions_seen(), [1]);
    daemon.post("/maps/field/undo", json!({ "actor": "ana" })).ok();
    assert_eq!(values(game.json("field")), serde_json::from_str::<Value>(COAST).unwrap());
}

#[test]
fn undo_and_redo_walk_through_every_state_before_a_save_after_one_and_after_a_restart() {
    let game = Game::with_field(COAST);
    let mut daemon = game.start();
    let mut states = vec![all_reads(&daemon, "")];
    for edit in edits_of_every_kind() {
        Draft(&daemon, "ana").edit(edit);
        states.push(all_reads(&daemon, "draft=ana"));
    }
    for when in ["unsaved", "saved"] {
        let ana = Draft(&daemon, "ana");
        for (step, state) in states.iter().enumerate().rev().skip(1) {
            ana.run("undo");
            assert!(all_reads(&daemon, "draft=ana") == *state, "{when}, back to {step}");
        }
        ana.ask("undo", json!({})).refused(409, "nothing-to-undo");
        assert_eq!(ana.state()["unsaved"].is_null(), when == "unsaved");
        drop(daemon);
        daemon = game.start();
        let ana = Draft(&daemon, "ana");
        for (step, state) in states.iter().enumerate().skip(1) {
            ana.run("redo");
            assert!(all_reads(&daemon, "draft=ana") == *state, "{when}, on to {step}");
        }
        assert_eq!(ana.save().ok()["revision"], 1);
    }
}

#[test]
fn a_streamed_stroke_is_one_step_of_the_sockets_draft_and_commits_arrive_beneath_it() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    let mut socket = ana.open();
    assert_eq!(socket.next("draft")["draft"], Value::Null);
    socket.watch_all(0).ask(json!({ "type": "edit", "edit": raise(0, 0) }), "answer");
    socket.send(json!({ "type": "stroke-begin", "edit": raise(0, 0) }));
    socket.ask(json!({ "type": "stroke-move", "points": [[5, 0]] }), "ground");
    assert_eq!(game.text("field"), field_with_sea(0));
    daemon.edit(raise(9, 0)).ok();
    let row = |socket: &mut Socket| [0, 5, 9].map(|x| socket.catch_up().ground[&0][32 * 65 + 32 + x]);
    assert_eq!(row(&mut socket), [2.0, 1.0, 1.0]);

    assert_eq!(socket.ask(json!({ "type": "stroke-end" }), "answer")["answer"]["draft"], "ana");
    assert_eq!(socket.seen("draft").last().unwrap()["draft"], ana.state());
    assert_eq!([0, 5, 9].map(|x| ana.height(x, 0)), [2.0, 1.0, 1.0]);
    assert_eq!([0, 5, 9].map(|x| daemon.height(x, 0)), [0.0, 0.0, 1.0]);
    socket.assert_mirrors(&daemon, &game);

    drop(socket);
    let mut reloaded_page = ana.open();
    assert_eq!(row(reloaded_page.watch_all(0)), [2.0, 1.0, 1.0]);
    ana.run("undo");
    assert_eq!(row(&mut reloaded_page), [1.0, 0.0, 1.0]);
}

#[test]
fn undoing_a_first_write_uncovers_what_was_committed_since_and_ends_the_conflict() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(0, 0));
    daemon.edit(by("agent", with(raise(0, 0), json!({ "height": 5 })))).ok();
    assert_eq!((ana.height(0, 0), ana.rivals()), (1.0, json!(["agent"])));
    ana.run("undo");
    assert_eq!((ana.height(0, 0), ana.rivals()), (5.0, json!([])));
    ana.run("redo");
    assert_eq!((ana.height(0, 0), ana.rivals()), (1.0, json!(["agent"])));

    ana.run("undo");
    ana.edit(raise(0, 0));
    ana.ask("redo", json!({})).refused(409, "nothing-to-undo");
    ana.save().ok();
    assert_eq!(daemon.height(0, 0), 6.0);
}

#[test]
fn an_undo_past_a_save_is_unsaved_work_and_conflicts_with_whoever_wrote_there_since() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(0, 0));
    ana.edit(raise(9, 9));
    ana.save().ok();
    assert_eq!(ana.state()["unsaved"], Value::Null);
    daemon.edit(by("agent", raise(0, 0))).ok();

    ana.run("undo");
    assert_eq!(ana.state()["unsaved"]["points"], 1);
    assert_eq!((ana.height(9, 9), daemon.height(9, 9)), (0.0, 1.0));
    ana.save().ok();
    assert_eq!(daemon.height(9, 9), 0.0);
    ana.run("undo");
    ana.save().refused(409, "overlap").says("agent");
    assert_eq!(daemon.height(0, 0), 2.0);
}

#[test]
fn a_later_save_does_not_hide_who_wrote_over_an_earlier_step() {
    for detour in [&["save", "undo", "redo"][..], &["reset"]] {
        let game = Game::flat();
        let daemon = game.start();
        let ana = Draft(&daemon, "ana");
        ana.edit(raise(0, 0));
        detour.iter().for_each(|action| drop(ana.run(action)));
        daemon.edit(by("agent", with(raise(0, 0), json!({ "height": 5 })))).ok();
        ana.edit(raise(9, 9));
        ana.save().ok();
        ana.run("undo");
        assert_eq!(ana.rivals(), json!([]));
        ana.run("undo");
        assert_eq!(ana.rivals(), json!(["agent"]), "{detour:?}");
    }
}

#[test]
fn reset_is_one_step_that_undo_takes_back_and_reload_drops_the_steps_too() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(0, 0));
    ana.edit(json!({ "tool": "sea", "level": 3 }));
    let held = all_reads(&daemon, "draft=ana");
    ana.run("reset");
    assert!(all_reads(&daemon, "draft=ana") == all_reads(&daemon, "") && ana.state()["unsaved"].is_null());
    ana.run("undo");
    assert!(all_reads(&daemon, "draft=ana") == held);

    daemon.edit(raise(0, 0)).ok();
    ana.run("reload");
    assert!(all_reads(&daemon, "draft=ana") == all_reads(&daemon, ""));
    assert_eq!(["unsaved", "undo", "redo", "problem"].map(|key| ana.state()[key].is_null()), [true; 4]);
    assert_eq!(ana.save().ok()["revision"], 1);
}

#[test]
fn a_retried_step_or_save_is_done_once_even_after_a_restart_and_a_dry_run_is_not_done() {
    let game = Game::flat();
    let dry = json!({ "dryRun": true });
    let daemon = game.start();
    assert_eq!(Draft(&daemon, "ana").edit(with(raise(0, 0), dry.clone()))["changed"]["points"], 1);
    assert_eq!(daemon.read("drafts")["drafts"], json!([]));
    let send_all = |ana: Draft| {
        let steps = ["a", "b", "c"].map(|id| ana.edit(with(raise(0, 0), json!({ "id": id }))));
        (steps, ["undo", "save"].map(|action| ana.ask(action, json!({ "id": action })).ok()))
    };
    let first = send_all(Draft(&daemon, "ana"));
    Draft(&daemon, "ana").edit(raise(9, 9));
    drop(daemon);

    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    let state = ana.state();
    assert_eq!(send_all(ana), first);
    ana.ask("reset", json!({ "id": "undo" })).refused(409, "id-reused");
    for action in ["save", "undo", "reset", "reload"] {
        assert_eq!(ana.ask(action, dry.clone()).ok()["changed"]["points"], 1, "{action}");
    }
    assert_eq!((ana.state(), ana.height(0, 0), daemon.revision()), (state, 2.0, 1));
}

#[test]
fn describe_tells_who_holds_unsaved_work_and_where_until_it_is_saved() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(12, -7));
    let described = daemon.describe();
    let text = described["text"].as_str().unwrap();
    assert!(text.contains("ana") && text.contains("(12, -7)"), "{text}");
    assert_eq!(described["drafts"][0]["unsaved"]["bounds"], json!([[12.0, -7.0], [12.0, -7.0]]));
    ana.save().ok();
    assert!(!daemon.describe()["text"].as_str().unwrap().contains("unsaved"));
}

#[test]
fn an_abandoned_draft_is_listed_and_can_be_taken_up_or_discarded() {
    let game = Game::flat();
    let daemon = game.start();
    let [ana, bo] = ["ana", "bo"].map(|name| Draft(&daemon, name));
    let _socket = ana.open();
    ana.edit(raise(0, 0));
    bo.edit(raise(9, 9));
    let listed = || -> Value {
        let list = daemon.read("drafts");
        let drafts = list["drafts"].as_array().unwrap().iter();
        drafts.map(|it| json!([it["name"], it["actor"], it["abandoned"]])).collect()
    };
    assert_eq!(listed(), json!([["ana", "ana", false], ["bo", "bo", true]]));
    bo.ask("take", json!({ "actor": "cy" })).ok();
    assert_eq!((listed()[1][1].clone(), bo.height(9, 9)), (json!("cy"), 1.0));

    daemon.request("DELETE", "/maps/field/drafts/bo", &[], "").ok();
    daemon.get("/maps/field/query?at=0,0&draft=bo").refused(404, "unknown-draft");
    bo.save().refused(404, "unknown-draft");
    drop(daemon);
    assert_eq!(game.start().read("drafts")["drafts"].as_array().unwrap().len(), 1);
    assert_eq!(game.text("field"), field_with_sea(0));
}

#[test]
fn what_a_draft_cannot_hold_is_refused_and_leaves_it_as_it_was() {
    let game = Game::flat();
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    ana.edit(raise(0, 0));
    let state = ana.state();
    let hills = json!({ "hills": { "amplitude": 3, "wavelength": 20 } });
    for edit in [
        json!({ "tool": "fields", "set": hills, "onBaseMove": "move-with-ground" }),
        json!({ "edits": [{ "tool": "fields", "set": { "size": 32 } }, { "tool": "resample" }] }),
        json!({ "tool": "material", "name": "snow", "tint": "#f00", "game": true }),
    ] {
        ana.try_edit(edit).refused(400, "invalid-request").says("draft");
    }
    assert_eq!((ana.state(), game.files("src")), (state, vec!["src/maps/field.json".to_owned()]));
}
