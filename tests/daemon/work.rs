//! Long requests of every kind: listed, cancelled, hung up on and stopped.

use std::{io::Read, thread};

use serde_json::{Value, json};

use crate::rig::*;

/// Minutes of work, were it left to run.
fn long_batch() -> Value {
    let paint = |material| json!({ "tool": "paint", "all": true, "material": material, "where": { "shoreWithin": 256 } });
    json!({ "edits": Vec::from_iter(["sand", "dirt"].repeat(200).into_iter().map(paint)), "id": "long" })
}

fn coast() -> Game {
    Game::with_field(r#"{ "size": 512, "sea": 0, "hills": { "amplitude": 30 } }"#)
}

fn work(daemon: &Daemon) -> Vec<Value> {
    serde_json::from_value(daemon.get("/work").ok()["work"].take()).unwrap()
}

#[track_caller]
fn await_work(daemon: &Daemon, is_wanted: impl Fn(&Value) -> bool) -> Value {
    let mut found = None;
    eventually("the request is listed", || {
        found = work(daemon).into_iter().find(&is_wanted);
        found.is_some()
    });
    found.unwrap()
}

fn is_under_way(entry: &Value) -> bool {
    entry["done"].as_f64() > Some(0.0)
}

fn cancel(daemon: &Daemon, id: &Value) {
    daemon.request("DELETE", &format!("/work/{}", id.as_str().unwrap()), &[], "").ok();
}

#[test]
fn a_long_batch_is_listed_and_cancelled_on_the_map_and_in_a_draft_and_its_id_stays_free() {
    let game = coast();
    let (daemon, before) = (game.start(), game.text("field"));
    for more in [json!({}), json!({ "draft": "sketch" }), json!({ "dryRun": true })] {
        thread::scope(|scope| {
            let batch = scope.spawn(|| daemon.edit(with(long_batch(), more)));
            let entry = await_work(&daemon, is_under_way);
            assert_eq!([&entry["id"], &entry["map"], &entry["what"]], ["long", "field", "Edit the ground"]);
            cancel(&daemon, &entry["id"]);
            batch.join().unwrap().refused(409, "cancelled");
        });
    }
    assert_eq!((game.text("field"), &daemon.read("drafts")["drafts"]), (before, &json!([])));
    assert_eq!(daemon.edit(with(raise(0, 0), json!({ "id": "long" }))).ok()["revision"], 1);
}

#[test]
fn a_request_that_waits_its_turn_is_withdrawn_at_once_and_never_runs() {
    let game = coast();
    let daemon = game.start();
    daemon.edit(raise(0, 0)).ok();
    thread::scope(|scope| {
        let batch = scope.spawn(|| daemon.edit(long_batch()));
        await_work(&daemon, is_under_way);
        for (method, path, body) in [
            ("POST", "/terrain", raise(9, 9)),
            ("POST", "/terrain", with(raise(9, 9), json!({ "draft": "sketch" }))),
            ("POST", "/terrain", json!({ "tool": "material", "name": "sand", "tile": 9, "game": true })),
            ("POST", "/undo", json!({})),
            ("PATCH", "", json!({ "name": "other" })),
        ] {
            let (daemon, path) = (&daemon, format!("/maps/field{path}"));
            let waiting = scope
                .spawn(move || daemon.request(method, &path, &[("spawnite-tag", "mine")], &body.to_string()));
            cancel(daemon, &await_work(daemon, |entry| entry["tag"] == "mine")["id"]);
            waiting.join().unwrap().refused(409, "cancelled");
            assert_eq!(work(daemon).len(), 1, "only the batch is left");
        }
        cancel(&daemon, &json!("long"));
        batch.join().unwrap().refused(409, "cancelled");
    });
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 2);
    assert_eq!(daemon.read("drafts")["drafts"], json!([]));
    assert!(!game.map_path("materials").exists());
}

#[test]
fn long_reads_and_builds_show_progress_and_stop_when_cancelled() {
    let game = Game::with_field(r#"{ "size": 8192, "sea": 0, "hills": { "amplitude": 90 } }"#);
    // A larger map's figures are estimated at once. This one's are counted, and it has millions of tufts.
    game.write("lush", r#"{ "size": 8192, "cell": 4, "sea": -1, "scatter": { "grassTuft": 1 } }"#);
    let daemon = game.start();
    for (method, path) in [
        ("GET", "/maps/lush"),
        ("GET", "/maps/lush/check"),
        ("GET", "/maps/field/find?size=8"),
        ("GET", "/maps/field/render.png?size=2048&target=0,0,0"),
        ("POST", "/build"),
    ] {
        thread::scope(|scope| {
            let read = scope.spawn(|| daemon.request(method, path, &[("spawnite-actor", "ada")], ""));
            let entry = await_work(&daemon, |entry| is_under_way(entry) || read.is_finished());
            assert_eq!(entry["actor"], "ada");
            cancel(&daemon, &entry["id"]);
            read.join().unwrap().refused(409, "cancelled");
        });
        assert!(work(&daemon).is_empty(), "{path}");
    }
    assert!(!game.path("public/terrain/manifest.json").exists());
    daemon.get("/maps/field/query?at=0,0").ok();
}

#[test]
fn hanging_up_ends_a_batch_a_build_and_an_export() {
    let game = coast();
    game.write("vast", r#"{ "size": 8192, "sea": 0, "hills": { "amplitude": 90 } }"#);
    let daemon = game.start();
    for (path, body) in [("/maps/field/terrain", long_batch()), ("/build", json!({}))] {
        let body = body.to_string();
        let connection = daemon.send(path, &format!("Content-Length: {}\r\n\r\n{body}", body.len()));
        await_work(&daemon, is_under_way);
        drop(connection);
        eventually("the work has stopped", || work(&daemon).is_empty());
    }
    // Never read, so the export waits in the middle of its file.
    let mut download = daemon.connect();
    let request = format!("GET /maps/vast/export/r32 HTTP/1.1\r\nHost: {}\r\n\r\n", daemon.host);
    std::io::Write::write_all(&mut download, request.as_bytes()).unwrap();
    await_work(&daemon, |entry| entry["map"] == "vast" && is_under_way(entry));
    drop(download);
    eventually("the export has stopped", || work(&daemon).is_empty());
    assert_eq!(daemon.edit(raise(0, 0)).ok()["revision"], 1);
    assert!(!game.path("public/terrain/manifest.json").exists());
}

#[test]
fn a_sockets_long_frame_is_cancelled_by_its_id_or_by_closing_and_a_short_one_lands() {
    let game = coast();
    let daemon = game.start();
    for kind in ["edit", "preview"] {
        let mut socket = daemon.follow();
        socket.send(json!({ "type": kind, "edit": long_batch() }));
        cancel(&daemon, &await_work(&daemon, is_under_way)["id"]);
        assert_eq!(socket.next("error")["problem"]["code"], "cancelled");
        socket.send(json!({ "type": kind, "edit": long_batch() }));
        await_work(&daemon, is_under_way);
        drop(socket);
        eventually("the work has stopped", || work(&daemon).is_empty());
    }
    let mut socket = daemon.follow();
    socket.catch_up().send(json!({ "type": "edit", "edit": raise(0, 0) }));
    socket.wire.close(None).unwrap();
    eventually("the short edit has landed", || daemon.revision() == 1);
}

#[test]
fn frames_sent_during_long_work_are_handled_after_it() {
    let game = coast();
    let daemon = game.start();
    let mut socket = daemon.follow();
    socket.send(json!({ "type": "edit", "edit": long_batch() }));
    let later = socket.send(json!({ "type": "edit", "edit": raise(0, 0) }));
    cancel(&daemon, &await_work(&daemon, |entry| entry["seconds"].as_f64() > Some(1.1))["id"]);
    assert_eq!(socket.next("error")["problem"]["code"], "cancelled");
    let answer = socket.next("answer");
    assert_eq!((&answer["ref"], daemon.revision()), (&json!(later), 1));
}

#[test]
fn stopping_cancels_long_work_and_says_so_until_the_daemon_has_gone() {
    let game = coast();
    let (mut daemon, before) = (game.start(), game.text("field"));
    thread::scope(|scope| {
        let batch = scope.spawn(|| daemon.edit(long_batch()));
        await_work(&daemon, is_under_way);
        // On one connection, so that they are read straight after the stop.
        let get = |path, last| format!("GET {path} HTTP/1.1\r\nHost: {}\r\n{last}\r\n", daemon.host);
        let after = get("/health", "") + &get("/maps", "Connection: close\r\n");
        let mut replies = String::new();
        daemon
            .send("/stop", &format!("Content-Length: 0\r\n\r\n{after}"))
            .read_to_string(&mut replies)
            .unwrap();
        assert!(replies.contains(r#""stopping":true"#) && replies.contains(r#""code":"busy""#), "{replies}");
        batch.join().unwrap().refused(409, "cancelled");
    });
    assert!(daemon.exit().success());
    assert_eq!(game.text("field"), before);
}

#[test]
fn a_picture_is_refused_where_none_would_be_drawn() {
    let game = Game::flat();
    let daemon = game.start();
    for kind in ["stroke-begin", "preview"] {
        let frame = json!({ "type": kind, "edit": with(raise(0, 0), json!({ "picture": true })) });
        assert!(
            daemon.follow().ask(frame, "error")["problem"]["detail"].as_str().unwrap().contains("picture")
        );
    }
}
