//! Each limit takes what is at it, and refuses what is past it.

use std::process::Command;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::rig::{Daemon, Game, MIB, Reply, SPAWNITED, field_with_sea, raise, with};

/// With half a gibibyte of memory and half a minute of processor, so that a refusal that comes late fails.
fn start_capped(game: &Game) -> Daemon {
    if !cfg!(target_os = "linux") {
        return game.start();
    }
    let mut command = Command::new("sh");
    command.args([
        "-c",
        "ulimit -d 524288 && ulimit -t 30 && exec \"$0\" start --game . --port 0",
        SPAWNITED,
    ]);
    // Each thread's stack counts, so their number must not follow the machine's.
    command.current_dir(game.root()).env("RAYON_NUM_THREADS", "2").env("TOKIO_WORKER_THREADS", "2");
    Daemon::start(game, command)
}

fn line(points: usize) -> Value {
    json!((0..points).map(|point| [point as f64 / 1000.0, 0.0]).collect::<Vec<_>>())
}

#[test]
fn an_edit_past_a_limit_is_refused_over_http_and_the_socket_and_one_at_it_is_not() {
    let game = Game::flat();
    let daemon = start_capped(&game);
    let mut socket = daemon.follow();
    type EditOfSize = fn(usize) -> Value;
    let edits: [(usize, EditOfSize); 7] = [
        (1024, |radius| json!({ "tool": "sculpt", "at": [0, 0], "radius": radius })),
        (10_000, |level| json!({ "tool": "flatten", "all": true, "level": level })),
        (10_000, |height| json!({ "tool": "sculpt", "at": [0, 0], "height": height, "lower": true })),
        (10_000, |points| json!({ "tool": "sculpt", "along": line(points) })),
        (10_000, |points| json!({ "tool": "reset", "polygon": line(points) })),
        (1000, |edits| json!({ "edits": vec![raise(0, 0); edits] })),
        (1024, |reach| json!({ "tool": "smooth", "at": [0, 0], "reach": reach })),
    ];
    for (most, edit) in edits {
        daemon.edit(with(edit(most), json!({ "dryRun": true }))).ok();
        daemon.edit(edit(most + 1)).refused(422, "limit");
        let refused = socket.ask(json!({ "type": "edit", "edit": edit(most + 1) }), "error");
        assert_eq!(refused["problem"]["code"], "limit");
    }
    daemon.post("/maps/field/query", json!({ "points": line(10_000) })).ok();
    daemon.post("/maps/field/query", json!({ "points": line(10_001) })).refused(422, "limit");
    assert_eq!(game.text("field"), field_with_sea(0));
}

#[test]
fn heights_cannot_be_piled_past_the_limit() {
    let game = Game::flat();
    let daemon = start_capped(&game);
    daemon.edit(json!({ "tool": "flatten", "all": true, "level": 9999 })).ok();
    daemon.edit(raise(0, 0)).ok();
    daemon.edit(raise(0, 0)).refused(422, "limit");
    assert_eq!(daemon.height(0, 0), 10_000.0);
}

#[test]
fn a_map_has_65536_cells_a_side_at_most() {
    let game = Game::empty();
    let daemon = start_capped(&game);
    for (size, cell) in [(65537.0, 1.0), (32769.0, 0.5), (1e300, 1.0)] {
        daemon
            .post("/maps", json!({ "name": "big", "size": size, "cell": cell }))
            .refused(422, "limit")
            .says("65536");
    }
    assert_eq!(game.files("src").len(), 0);
    daemon.post("/maps", json!({ "name": "big", "size": 65536 })).json(201);
    daemon.post("/maps/big/terrain", raise(4096, 4096)).ok();
}

#[test]
fn too_many_sample_visits_are_refused_before_any_is_made() {
    let game = Game::with_field("{ \"size\": 4096 }");
    let daemon = start_capped(&game);
    let to_and_fro: Vec<[i32; 2]> = (0..2000).map(|turn| [turn % 2 * 4000 - 2000, 0]).collect();
    let long = json!({ "tool": "sculpt", "along": to_and_fro, "radius": 1024, "strength": 0.0001 });
    let fine = json!({ "tool": "sculpt", "along": to_and_fro, "radius": 0.001 });
    let many = json!({ "edits": vec![json!({ "tool": "smooth", "all": true }); 1000] });
    for edit in [long, fine, many] {
        daemon.edit(edit).refused(422, "limit").says("samples");
    }
}

#[test]
fn json_nests_64_levels_at_most() {
    let game = Game::flat();
    let daemon = start_capped(&game);
    let nested = |levels: usize| format!("{{\"at\":{}{}}}", "[".repeat(levels - 1), "]".repeat(levels - 1));
    for path in ["/maps", "/maps/field/terrain", "/maps/field/query"] {
        daemon.post(path, nested(64)).refused(400, "invalid-request");
        daemon.post(path, nested(65)).refused(422, "limit").says("64");
        daemon.post(path, nested(500_000)).refused(422, "limit");
    }
    let mut socket = daemon.follow();
    socket.wire.send(Message::text(nested(65))).unwrap();
    assert_eq!(socket.next("error")["problem"]["code"], "limit");
}

#[test]
fn a_request_holds_16_mib_at_most_however_it_is_sent() {
    let game = Game::flat();
    let daemon = start_capped(&game);
    let (path, edit) = ("/maps/field/terrain", raise(0, 0).to_string());
    let padded = |bytes: usize| edit.clone() + &" ".repeat(bytes - edit.len());
    daemon.post(path, padded(16 * MIB)).ok();

    // Most clients read no reply until they have sent everything.
    daemon.post(path, padded(16 * MIB + 1)).refused(413, "too-large").says("16 MiB");
    let chunked =
        format!("Transfer-Encoding: chunked\r\n\r\n{:x}\r\n{}\r\n0\r\n\r\n", 40 * MIB, padded(40 * MIB));
    let only_announced = "Content-Length: 99999999999\r\n\r\n";
    let asking_first = "Content-Length: 17000000\r\nExpect: 100-continue\r\n\r\n";
    for rest in [&chunked, only_announced, asking_first] {
        Reply::read(daemon.send(path, rest)).unwrap().refused(413, "too-large");
    }

    let mut socket = daemon.follow();
    let _ = socket.wire.send(Message::text(padded(16 * MIB + 1)));
    assert!(matches!(socket.wire.read(), Ok(Message::Close(_)) | Err(tungstenite::Error::Io(_))));
    assert_eq!(daemon.revision(), 1);
}

#[test]
fn a_refusal_reaches_a_client_that_is_still_sending() {
    let game = Game::flat();
    let daemon = start_capped(&game);
    let large = raise(0, 0).to_string() + &" ".repeat(15 * MIB);
    daemon.post("/maps/feild/terrain", &large).refused(404, "unknown-map");
    daemon.post("/nowhere", &large).refused(404, "not-found");
}
