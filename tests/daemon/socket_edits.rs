//! Edits, and frames that are not what they should be, on the WebSocket.

use serde_json::json;
use tungstenite::Message;

use crate::rig::{Game, Socket, raise, with};

#[test]
fn an_edit_on_the_socket_is_answered_after_its_delta_and_names_its_actor() {
    let game = Game::flat();
    let daemon = game.start();
    let (mut plain, mut named) = (daemon.follow(), Socket::open(&daemon, "/maps/field/ws?actor=editor"));
    let edit = |more| json!({ "type": "edit", "edit": with(raise(0, 0), more) });
    let answer = plain.ask(edit(json!({})), "answer");
    assert!(answer["answer"]["revision"] == 1 && game.json("field")["revision"] == 1, "{answer}");
    assert_eq!(plain.mirror.revision, 1);

    named.ask(edit(json!({})), "answer");
    named.ask(edit(json!({ "actor": "agent" })), "answer");
    let actors: Vec<_> = plain.catch_up().seen("delta").iter().map(|delta| delta["actor"].clone()).collect();
    assert_eq!(actors, ["ws", "editor", "agent"]);
    let stale = plain.ask(edit(json!({ "revision": 1 })), "error");
    assert!(stale["problem"]["code"] == "stale-revision" && stale["problem"]["revision"] == 3, "{stale}");
}

#[test]
fn edits_sent_without_waiting_land_in_order() {
    let game = Game::flat();
    let daemon = game.start();
    let mut socket = daemon.follow();
    for level in 1..=30 {
        socket.send(json!({ "type": "edit", "edit": { "tool": "flatten", "at": [0, 0], "level": level } }));
    }
    for turn in 1..=30 {
        let answer = socket.next("answer");
        assert!(answer["ref"] == turn && answer["answer"]["revision"] == turn, "{answer}");
    }
    assert_eq!(daemon.height(0, 0), 30.0);
}

#[test]
fn a_bad_frame_gets_an_error_and_the_socket_goes_on() {
    let game = Game::flat();
    let daemon = game.start();
    let mut socket = daemon.follow();
    let unreadable =
        ["", "hello", "[]", "{\"type\":", "{\"type\":\"edit\",\"ref\":\"one\"}"].map(Message::text);
    for message in unreadable.into_iter().chain([Message::binary(vec![1, 2, 3])]) {
        socket.wire.send(message).unwrap();
        let error = socket.next("error");
        assert!(error["problem"]["code"] == "invalid-request" && error.get("ref").is_none(), "{error}");
    }
    let mistaken = [
        (json!({ "type": "stroke-begni" }), "stroke-begin"),
        (json!({ "type": "edit" }), "edit"),
        (json!({ "type": "edit", "edit": with(raise(0, 0), json!({ "radious": 1 })) }), "\"radius\""),
        (json!({ "type": "edit", "edit": raise(0, 0), "dryRun": true }), "dryRun"),
        (json!({ "type": "stroke-move", "points": [[0, 0]] }), "stroke-begin"),
        (json!({ "type": "stroke-end" }), "stroke-begin"),
        (json!({ "type": "stroke-begin", "edit": { "edits": [raise(0, 0), raise(1, 1)] } }), "one edit"),
        (json!({ "type": "stroke-begin", "edit": { "tool": "resample" } }), "brush"),
        (json!({ "type": "ground", "views": [{ "level": 17 }] }), "level"),
        (json!({ "type": "ground", "views": [{ "level": 0, "rect": [[0, 0]] }] }), "rect"),
    ];
    for (frame, cause) in mistaken {
        let problem = socket.ask(frame, "error")["problem"].clone();
        assert!(
            problem["code"] == "invalid-request" && problem["detail"].as_str().unwrap().contains(cause),
            "{problem}"
        );
    }
    socket.wire.send(Message::Ping("there?".into())).unwrap();
    assert_eq!(socket.wire.read().unwrap(), Message::Pong("there?".into()));
    assert_eq!(socket.ask(json!({ "type": "edit", "edit": raise(0, 0) }), "answer")["answer"]["revision"], 1);
}
