//! The queue: revisions, answers, and many clients at once.

use std::{fs, os::unix::fs::MetadataExt, thread};

use serde_json::{Value, json};

use crate::rig::{Game, raise, with};

#[test]
fn a_plain_curl_is_answered_with_what_it_changed() {
    let game = Game::flat();
    let daemon = game.start();
    let form = [("content-type", "application/x-www-form-urlencoded")];
    let edit = r#"{"tool":"sculpt","at":[12,20],"radius":6,"strength":0.5}"#;
    let expected = json!({
        "map": "field", "revision": 1,
        "changed": { "points": 109, "cells": 0, "bounds": [[7.0, 15.0], [17.0, 25.0]] },
        "summary": "raised 109 points by up to 0.3 m near (12, 20)", "warnings": [], "notices": [],
    });
    assert_eq!(daemon.request("POST", "/maps/field/terrain", &form, edit).ok(), expected);
    let spots: Vec<[i32; 2]> = (12..=18).map(|x| [x, 20]).collect();
    let read = daemon.post("/maps/field/query", json!({ "points": spots })).ok();
    let heights: Vec<&Value> =
        read["points"].as_array().unwrap().iter().map(|point| &point["height"]).collect();
    assert_eq!(json!(heights), json!([0.3, 0.3, 0.3, 0.3, 0.222, 0.078, 0.0]));
}

#[test]
fn eight_clients_sending_200_edits_at_once_get_200_revisions_and_lose_none() {
    let game = Game::flat();
    let daemon = game.start();
    let mut socket = daemon.follow();
    let mut answered: Vec<(u64, String)> = thread::scope(|scope| {
        let daemon = &daemon;
        let client = |number: i32| {
            let actor = format!("client {number}");
            let send = |turn| {
                let both = json!({ "edits": [raise(0, 0), raise(number + 1, turn)], "actor": actor });
                (daemon.edit(both).ok()["revision"].as_u64().unwrap(), actor.clone())
            };
            (0..25).map(send).collect::<Vec<_>>()
        };
        let clients: Vec<_> = (0..8).map(|number| scope.spawn(move || client(number))).collect();
        clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
    });
    answered.sort();

    socket.assert_mirrors(&daemon, &game);
    assert_eq!(socket.revisions_seen(), (1..=200).collect::<Vec<_>>());
    let told = socket.seen("delta").into_iter();
    let told =
        told.map(|delta| (delta["revision"].as_u64().unwrap(), delta["actor"].as_str().unwrap().to_owned()));
    assert_eq!(told.collect::<Vec<_>>(), answered);
    drop(daemon);
    let daemon = game.start();
    assert_eq!((daemon.revision(), daemon.height(0, 0)), (200, 200.0));
    assert_eq!(daemon.heights().iter().filter(|&&height| height == 1.0).count(), 200);
}

#[test]
fn of_clients_that_name_one_revision_exactly_one_lands() {
    let game = Game::flat();
    let daemon = game.start();
    for revision in 0..10 {
        let send = || daemon.edit(with(raise(0, 0), json!({ "revision": revision })));
        let replies = thread::scope(|scope| [(); 6].map(|()| scope.spawn(send)).map(|it| it.join().unwrap()));
        let refused: Vec<_> = replies.iter().filter(|reply| reply.status != 200).collect();
        assert_eq!(refused.len(), 5);
        for reply in refused {
            reply.refused(409, "stale-revision");
            assert_eq!(reply.json(409)["revision"], revision + 1);
        }
    }
    assert_eq!(daemon.height(0, 0), 10.0);
}

#[test]
fn a_hand_edit_makes_a_revision_stale_at_once() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(raise(0, 0)).ok();
    game.change(|map| map["sea"] = json!(1));
    assert_eq!(daemon.edit(with(raise(0, 0), json!({ "revision": 1 }))).json(409)["revision"], 2);
}

#[test]
fn a_dry_run_an_edit_that_changes_nothing_and_a_refused_batch_write_nothing_and_take_no_revision() {
    let game = Game::flat();
    let daemon = game.start();
    let level = json!({ "tool": "flatten", "rect": [[-6, -6], [6, 6]], "level": 2 });
    daemon.edit(level.clone()).ok();
    let stamp = || fs::metadata(game.map_path("field")).map(|it| (it.ino(), it.modified().unwrap())).unwrap();
    let (before, mut socket) = (stamp(), daemon.follow());

    let dry = daemon.edit(with(raise(0, 0), json!({ "dryRun": true }))).ok();
    let again = daemon.edit(level).ok();
    assert!(again["revision"] == 1 && again["changed"]["points"] == 0, "{again}");
    daemon
        .edit(json!({ "edits": [raise(0, 0), raise(500, 0)] }))
        .refused(422, "outside-map")
        .says("edits[1]");
    assert_eq!((stamp(), daemon.revision(), daemon.height(0, 0)), (before, 1, 2.0));

    let real = daemon.edit(raise(0, 0)).ok();
    assert_eq!([&dry["changed"], &dry["summary"]], [&real["changed"], &real["summary"]]);
    assert_eq!(socket.catch_up().revisions_seen(), [2]);
    assert_eq!(socket.seen("delta")[0]["actor"], "http");
}
