//! Strokes streamed point by point.

use serde_json::{Value, json};

use crate::rig::{Daemon, Game, Socket, raise, with};

const HILLS: &str = r#"{ "size": 160, "hills": { "amplitude": 12, "wavelength": 30 }, "sea": 0 }"#;

fn painter(daemon: &Daemon) -> Socket {
    let mut socket = daemon.follow();
    socket.ask(json!({ "type": "ground", "views": [{ "level": 0 }] }), "ground");
    socket
}

fn begin(socket: &mut Socket, edit: Value) {
    socket.send(json!({ "type": "stroke-begin", "edit": edit }));
}

fn draw(socket: &mut Socket, points: Value) {
    socket.send(json!({ "type": "stroke-move", "points": points }));
}

#[track_caller]
fn end(socket: &mut Socket) -> Value {
    socket.ask(json!({ "type": "stroke-end" }), "answer")["answer"].clone()
}

fn brushes() -> [Value; 7] {
    [
        json!({ "tool": "sculpt", "radius": 6, "strength": 0.4 }),
        json!({ "tool": "sculpt", "radius": 7, "height": 3 }),
        json!({ "tool": "smooth", "radius": 9, "reach": 4 }),
        json!({ "tool": "flatten", "radius": 5, "strength": 0.5, "shape": "square" }),
        json!({ "tool": "reset", "radius": 2 }),
        json!({ "tool": "flatten", "radius": 4, "level": 2, "direction": "raise" }),
        json!({ "tool": "sculpt", "radius": 0.2, "lower": true }),
    ]
}

#[test]
fn a_streamed_stroke_gives_the_bytes_of_one_sent_whole_and_of_its_own_preview() {
    let (streamed, whole) = (Game::with_field(HILLS), Game::with_field(HILLS));
    let (daemon, twin) = (streamed.start(), whole.start());
    let mut socket = painter(&daemon);
    let points = [
        json!([-90, 3]),
        json!([-20.3, 1.7]),
        json!([-20.1, 1.7, 0.5]),
        json!([0, 9]),
        json!([0, 9]),
        json!([31, -40, 0.2]),
    ];
    for brush in brushes() {
        begin(&mut socket, with(brush.clone(), json!({ "at": points[0] })));
        draw(&mut socket, json!(points[1..3]));
        points[3..].iter().for_each(|point| draw(&mut socket, json!([point])));
        let preview = socket.catch_up().ground[&0].clone();
        assert_eq!(end(&mut socket), twin.edit(with(brush.clone(), json!({ "along": points }))).ok());
        assert!(streamed.text("field") == whole.text("field"), "{brush}");
        assert!(preview == daemon.heights() && preview == socket.ground[&0], "{brush}");
    }
    assert_eq!(daemon.revision(), 7);
}

#[test]
fn an_open_stroke_shows_on_its_own_ground_alone_and_a_cancel_or_a_hang_up_leaves_no_trace() {
    let game = Game::with_field(HILLS);
    let daemon = game.start();
    let (mut socket, mut other, untouched) = (painter(&daemon), painter(&daemon), daemon.heights());
    let stroke = json!({ "type": "stroke-begin", "edit": { "tool": "sculpt", "along": [[0, 0], [20, 0]] } });
    socket.ask(stroke.clone(), "ground");
    assert!(socket.ground[&0] != untouched);
    assert!(other.catch_up().ground[&0] == untouched && daemon.heights() == untouched);
    assert_eq!(socket.ask(stroke.clone(), "error")["problem"]["code"], "invalid-request");

    socket.ask(json!({ "type": "stroke-cancel" }), "ground");
    assert!(socket.ground[&0] == untouched);
    socket.ask(json!({ "type": "stroke-end" }), "error");
    socket.ask(stroke.clone(), "ground");
    drop(socket);
    assert_eq!(game.text("field"), HILLS);

    let mut socket = painter(&daemon);
    socket.ask(stroke, "ground");
    assert_eq!(end(&mut socket)["revision"], 1);
    assert_eq!(other.catch_up().revisions_seen(), [1]);
    assert!(other.ground[&0] == socket.ground[&0] && other.ground[&0] != untouched);
}

#[test]
fn a_commit_beneath_an_open_stroke_keeps_both_as_if_the_stroke_came_after() {
    let (streamed, whole) = (Game::with_field(HILLS), Game::with_field(HILLS));
    let (daemon, twin) = (streamed.start(), whole.start());
    // Without the ground, the stroke meets the commit only as it ends.
    for mut socket in [painter(&daemon), daemon.follow()] {
        for brush in brushes() {
            // Under the stroke, beside it, where it has yet to go, and far away.
            for spot in [[-30, 0], [-25, 13], [20, 0], [60, 60]] {
                let commit = json!({ "tool": "sculpt", "at": spot, "radius": 3, "height": 0.5 });
                begin(&mut socket, with(brush.clone(), json!({ "along": [[-30, 0], [-20, 0]] })));
                socket.catch_up();
                daemon.edit(commit.clone()).ok();
                draw(&mut socket, json!([[30, 0]]));
                let preview = socket.catch_up().ground.get(&0).cloned();
                end(&mut socket);

                twin.edit(commit).ok();
                twin.edit(with(brush.clone(), json!({ "along": [[-30, 0], [-20, 0], [30, 0]] }))).ok();
                assert!(streamed.text("field") == whole.text("field"), "{brush} over {spot:?}");
                assert!(preview.is_none_or(|preview| preview == twin.heights()), "{brush} over {spot:?}");
            }
        }
    }
}

#[test]
fn two_open_strokes_and_a_hand_edit_over_one_spot_all_land() {
    let game = Game::flat();
    let daemon = game.start();
    let mut sockets = [painter(&daemon), painter(&daemon)];
    for socket in &mut sockets {
        begin(socket, raise(0, 0));
        socket.catch_up();
    }
    game.change(|map| map["sea"] = json!(-3));
    assert_eq!(sockets.each_mut().map(|socket| end(socket)["revision"].clone()), [2, 3]);
    assert!(daemon.height(0, 0) == 2.0 && game.json("field")["sea"] == -3);
}

#[test]
fn a_stroke_whose_end_is_refused_is_kept_and_can_be_ended_again() {
    let game = Game::flat();
    let daemon = game.start();
    let (mut socket, good) = (painter(&daemon), game.text("field"));
    begin(&mut socket, raise(0, 0));
    socket.catch_up();
    game.save("field", "{");
    assert_eq!(socket.ask(json!({ "type": "stroke-end" }), "error")["problem"]["code"], "file-invalid");
    assert_eq!(socket.ground[&0][32 * 65 + 32], 1.0);
    game.save("field", good);
    assert_eq!(end(&mut socket)["revision"], 1);
    assert_eq!(daemon.height(0, 0), 1.0);
}

#[test]
fn a_stroke_may_begin_as_soon_as_a_broken_file_is_mended() {
    let game = Game::flat();
    let daemon = game.start();
    let (mut socket, good) = (painter(&daemon), game.text("field"));
    let stroke = json!({ "type": "stroke-begin", "edit": raise(0, 0) });
    for _ in 0..5 {
        game.save("field", "{");
        socket.until(|frame| frame["type"] == "status" && frame["problem"].is_object());
        assert_eq!(socket.ask(stroke.clone(), "error")["problem"]["code"], "file-invalid");
        game.save("field", &good);
        socket.ask(stroke.clone(), "ground");
        socket.send(json!({ "type": "stroke-cancel" }));
    }
}

#[test]
fn a_move_past_a_limit_is_refused_and_the_stroke_so_far_is_kept() {
    let game = Game::flat();
    let daemon = game.start();
    let mut socket = daemon.follow();
    begin(&mut socket, json!({ "tool": "sculpt", "at": [0, 0], "radius": 100 }));
    // Each dab adds 10 m: the first passes the limit on points, and the second that on heights.
    for dabs in [10_000, 1000] {
        let refused = socket.ask(json!({ "type": "stroke-move", "points": vec![[0, 0]; dabs] }), "error");
        assert_eq!(refused["problem"]["code"], "limit");
    }
    draw(&mut socket, json!([[0, 0]]));
    end(&mut socket);
    assert_eq!(daemon.height(0, 0), 20.0);
}
