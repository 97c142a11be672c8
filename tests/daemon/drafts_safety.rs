//! Nothing but its owner's choice destroys a draft.

use std::fs;

use serde_json::{Value, json};

use crate::{
    rig::{
        Daemon, Game, Reply, Socket,
        draft::{Draft, by},
        eventually, field_with_sea, raise, with,
    },
    undo::undo,
};

fn rename(daemon: &Daemon, map: &str, name: &str) -> Reply {
    daemon.request("PATCH", &format!("/maps/{map}"), &[], &json!({ "name": name }).to_string())
}

fn delete(daemon: &Daemon, path: &str) -> Reply {
    daemon.request("DELETE", &format!("/maps/{path}"), &[], "")
}

fn draft_on(daemon: &Daemon, map: &str, x: i32) {
    daemon.post(&format!("/maps/{map}/terrain"), with(raise(x, 0), json!({ "draft": "ana" }))).ok();
}

/// Where along z = 0 the draft `ana` has raised a flat map.
#[track_caller]
fn drafted(daemon: &Daemon, map: &str) -> Vec<i32> {
    daemon.get(&format!("/maps/{map}/check")).ok();
    let height = |x, draft| daemon.get(&format!("/maps/{map}/query?at={x},0{draft}")).ok()["height"].clone();
    (0..5).filter(|&x| height(x, "&draft=ana") != height(x, "")).collect()
}

fn names(daemon: &Daemon, map: &str) -> Vec<Value> {
    let list = daemon.get(&format!("/maps/{map}/drafts")).ok();
    list["drafts"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
}

#[test]
fn a_rename_onto_a_name_keeps_the_drafts_and_the_history_that_another_branch_has_under_it() {
    let game = Game::flat();
    game.commit();
    game.git("switch -q -c other");
    game.write("vale", field_with_sea(1));
    let daemon = game.start();
    daemon.post("/maps/vale/terrain", raise(9, 9)).ok();
    draft_on(&daemon, "vale", 1);
    draft_on(&daemon, "field", 2);
    game.commit();
    game.git("switch -q main");
    daemon.edit(raise(8, 8)).ok();
    draft_on(&daemon, "field", 3);

    rename(&daemon, "field", "vale").ok();
    assert_eq!(drafted(&daemon, "vale"), [3]);
    daemon.post("/maps/vale/undo", "").ok();
    assert_eq!(daemon.get("/maps/vale/query?at=8,8").ok()["height"], 0.0);
    game.commit();
    game.git("switch -q other");
    assert_eq!((drafted(&daemon, "vale"), drafted(&daemon, "field")), (vec![1], vec![2]));
    daemon.post("/maps/vale/undo", "").ok();
    assert_eq!(daemon.get("/maps/vale/query?at=9,9").ok()["height"], 0.0);
    daemon.post("/maps/vale/drafts/ana/save", "").ok();
}

#[test]
fn a_draft_follows_a_rename_that_git_takes_back() {
    let game = Game::flat();
    game.commit();
    let daemon = game.start();
    draft_on(&daemon, "field", 1);
    rename(&daemon, "field", "vale").ok();
    draft_on(&daemon, "vale", 2);
    fs::remove_file(game.map_path("vale")).unwrap();
    game.git("restore src");
    assert_eq!(drafted(&daemon, "field"), [1, 2]);
}

#[test]
fn a_rename_onto_a_built_in_with_unsaved_work_is_refused() {
    let game = Game::flat();
    let daemon = game.start();
    draft_on(&daemon, "meadow", 1);
    daemon.stop();
    let daemon = game.start();
    rename(&daemon, "field", "meadow").refused(409, "map-exists").says("draft ana");
    assert_eq!(drafted(&daemon, "meadow"), [1]);
    delete(&daemon, "meadow/drafts/ana").ok();
    rename(&daemon, "field", "meadow").ok();
}

#[test]
fn git_clean_costs_a_draft_nothing_whether_its_map_is_open_or_closed_or_no_daemon_runs() {
    let game = Game::flat();
    game.commit();
    let clean = || while !game.try_git("clean -fdxq").status.success() {};
    let daemon = game.start();
    draft_on(&daemon, "field", 1);
    // Another daemon takes the game over before this one has seen what happened.
    daemon.signal("STOP");
    clean();
    let successor = Daemon::start(&game, game.command("start --game . --idle-close 1"));
    drop(daemon);
    draft_on(&successor, "field", 2);
    eventually("the map is closed", || !game.path(".spawnite/history/field/history.sqlite-wal").exists());
    clean();
    draft_on(&successor, "field", 3);
    successor.stop();
    clean();

    let daemon = game.start();
    assert_eq!(drafted(&daemon, "field"), [1, 2, 3]);
    Draft(&daemon, "ana").run("undo");
    assert_eq!(drafted(&daemon, "field"), [1, 2]);
    delete(&daemon, "field/drafts/ana").ok();
    drop(daemon);
    clean();
    assert_eq!(names(&game.start(), "field").len(), 0, "a discarded draft came back");
}

#[test]
fn with_no_repository_a_running_daemon_stores_a_closed_maps_drafts_again() {
    let game = Game::flat();
    let daemon = Daemon::start(&game, game.command("start --game . --idle-close 1"));
    draft_on(&daemon, "field", 1);
    eventually("the map is closed", || !game.path(".spawnite/history/field/history.sqlite-wal").exists());
    eventually("the folder is gone", || fs::remove_dir_all(game.path(".spawnite")).is_ok());
    eventually("the daemon has made it again", || game.address().is_object());
    daemon.stop();
    assert_eq!(drafted(&game.start(), "field"), [1]);
}

#[test]
fn a_draft_outlives_a_damaged_or_newer_history_and_damage_to_either_copy_of_the_drafts() {
    type Harm = fn(&mut Vec<u8>);
    let harms: [(&str, Harm); 5] = [
        (".spawnite/history/field/history.sqlite", |bytes| bytes.fill(b'x')),
        // The last byte of SQLite's `user_version`.
        (".spawnite/history/field/history.sqlite", |bytes| bytes[63] = 99),
        (".spawnite/drafts/drafts.db", |bytes| bytes.fill(b'x')),
        (".spawnite/drafts/drafts.db", |bytes| bytes[8192..].fill(0xff)),
        (".git/spawnite/drafts.db", |bytes| bytes.fill(b'x')),
    ];
    for (file, harm) in harms {
        let game = Game::flat();
        game.commit();
        let daemon = game.start();
        let first = Draft(&daemon, "ana").edit(with(raise(1, 0), json!({ "id": "once" })));
        daemon.stop();
        let mut bytes = fs::read(game.path(file)).unwrap();
        harm(&mut bytes);
        fs::write(game.path(file), bytes).unwrap();

        let daemon = game.start();
        let ana = Draft(&daemon, "ana");
        assert_eq!(ana.edit(with(raise(1, 0), json!({ "id": "once" }))), first, "{file}");
        assert_eq!(ana.height(1, 0), 1.0, "{file}");
        ana.save().ok();
    }
}

#[test]
fn drafts_from_a_newer_version_are_left_as_they_are() {
    let game = Game::flat();
    let daemon = game.start();
    draft_on(&daemon, "field", 1);
    daemon.stop();
    let path = game.path(".spawnite/drafts/drafts.db");
    let set_version = |version| {
        let mut bytes = fs::read(&path).unwrap();
        bytes[63] = version;
        fs::write(&path, bytes).unwrap();
    };
    set_version(99);
    let daemon = game.start();
    Draft(&daemon, "bo").try_edit(raise(0, 0)).refused(507, "write-failed").says("upgrade");
    assert!(daemon.findings().iter().any(|it| it.contains("drafts-unreadable")));
    daemon.edit(raise(9, 9)).ok();
    daemon.stop();
    set_version(1);
    assert_eq!(drafted(&game.start(), "field"), [1]);
}

#[test]
fn deleting_a_map_names_its_unsaved_work_which_comes_back_with_the_file_and_with_no_other() {
    for name in ["field", "vale"] {
        let game = Game::flat();
        let daemon = game.start();
        daemon.edit(raise(9, 9)).ok();
        draft_on(&daemon, "field", 1);
        let deleted = delete(&daemon, "field").ok();
        assert!(deleted["warnings"][0].as_str().unwrap().contains("draft ana: 1 point"), "{deleted}");
        daemon.post("/maps", json!({ "name": "field", "size": 64 })).json(201);
        daemon.stop();

        let daemon = game.start();
        assert_eq!(names(&daemon, "field").len(), 0);
        fs::rename(game.path(deleted["bin"].as_str().unwrap()), game.map_path(name)).unwrap();
        assert_eq!(drafted(&daemon, name), [1]);
        daemon.post(&format!("/maps/{name}/drafts/ana/save"), "").ok();
    }
}

#[test]
fn a_smaller_map_crops_no_draft_unless_both_the_resize_and_the_save_say_so() {
    let game = Game::flat();
    let daemon = game.start();
    let (ana, resize) = (Draft(&daemon, "ana"), |size: u32| json!({ "tool": "resize", "size": size }));
    ana.edit(json!({ "edits": [raise(25, 25), raise(1, 1)] }));
    for edit in [resize(32), json!({ "tool": "fields", "set": { "size": 32 } })] {
        daemon.edit(edit).refused(409, "would-crop").says("1 point near (25, 25) in the draft ana");
    }
    let cropped = daemon.edit(with(resize(32), json!({ "crop": true }))).ok();
    assert!(cropped["warnings"].to_string().contains("draft ana"), "{cropped}");
    ana.ask("save", json!({ "force": true })).refused(409, "would-crop").says("(25, 25)");
    undo(&daemon, "http").ok();
    assert_eq!(ana.height(25, 25), 1.0);

    daemon.post("/maps/field/redo", "").refused(409, "would-crop");
    daemon.post("/maps/field/redo", json!({ "force": true })).ok();
    ana.ask("save", json!({ "force": true, "crop": true })).ok();
    assert_eq!(daemon.height(1, 1), 1.0);
}

#[test]
fn a_stale_discard_or_take_is_refused_and_a_take_under_a_new_name_frees_the_old() {
    let game = Game::flat();
    let daemon = game.start();
    let (ana, bo) = (Draft(&daemon, "ana"), Draft(&daemon, "bo"));
    ana.edit(raise(1, 0));
    let seen = ana.state()["version"].as_str().unwrap().to_owned();
    daemon.edit(raise(9, 9)).ok();
    assert_eq!(ana.state()["version"], seen);
    let socket = ana.open();
    delete(&daemon, "field/drafts/ana?abandoned=true").refused(409, "draft-open");
    ana.ask("take", json!({ "abandoned": true })).refused(409, "draft-open");
    ana.edit(raise(2, 0));
    drop(socket);
    delete(&daemon, &format!("field/drafts/ana?version={seen}")).refused(409, "draft-changed");

    let taken = ana.ask("take", json!({ "as": "bo", "actor": "bo", "version": ana.state()["version"] })).ok();
    assert_eq!(taken["draft"], "bo");
    ana.edit(raise(3, 0));
    bo.run("undo");
    assert_eq!(([1, 2, 3].map(|x| bo.height(x, 0)), drafted(&daemon, "field")), ([1.0, 0.0, 0.0], vec![3]));
    ana.ask("take", json!({ "as": "bo" })).refused(400, "invalid-request").says("unsaved");
}

#[test]
fn a_daemon_that_starts_on_a_broken_file_still_tells_of_its_drafts() {
    let game = Game::flat();
    let daemon = game.start();
    draft_on(&daemon, "field", 1);
    daemon.stop();
    game.write("field", "{ half");
    let daemon = game.start();
    let frame = Socket::open(&daemon, "/maps/field/ws?draft=ana").next("draft");
    for draft in [&frame["draft"], &Draft(&daemon, "ana").state()] {
        assert!(draft["unsaved"]["points"] == 1 && draft["problem"]["code"] == "file-invalid", "{draft}");
    }
    game.write("field", field_with_sea(0));
    assert_eq!(drafted(&daemon, "field"), [1]);
}

#[test]
fn undoing_a_commit_under_a_draft_conflicts_only_with_someone_elses() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(by("ana", raise(0, 0))).ok();
    Draft(&daemon, "ana").edit(raise(0, 0));
    Draft(&daemon, "bo").edit(raise(0, 0));
    undo(&daemon, "ana").ok();
    let rivals = |daemon: &Daemon| ["ana", "bo"].map(|name| Draft(daemon, name).rivals());
    assert_eq!(rivals(&daemon), [json!([]), json!(["ana"])]);
    drop(daemon);
    assert_eq!(rivals(&game.start()), [json!([]), json!(["ana"])]);
}

#[test]
fn steps_too_large_to_keep_in_memory_are_undone_and_redone_exactly_across_a_restart() {
    let game = Game::with_field(r#"{ "size": 512, "sea": -1 }"#);
    let daemon = game.start();
    let steps = 14;
    for _ in 0..steps {
        Draft(&daemon, "ana").edit(json!({ "tool": "sculpt", "all": true, "height": 1 }));
    }
    drop(daemon);
    let daemon = game.start();
    let ana = Draft(&daemon, "ana");
    let heights = (0..steps).rev().map(|it| ("undo", it)).chain((1..=steps).map(|it| ("redo", it)));
    for (action, height) in heights {
        ana.run(action);
        assert_eq!(ana.height(200, -100), f64::from(height));
    }
}

#[test]
fn a_draft_returns_though_both_names_had_a_file_for_a_while() {
    let game = Game::flat();
    game.commit();
    let daemon = game.start();
    draft_on(&daemon, "field", 1);
    rename(&daemon, "field", "vale").ok();
    game.git("restore src");
    daemon.get("/maps/field/check").ok();
    fs::remove_file(game.map_path("vale")).unwrap();
    assert_eq!(drafted(&daemon, "field"), [1]);
}
