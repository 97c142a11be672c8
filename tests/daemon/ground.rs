//! The ground channel, held against export/r32.

use serde_json::{Value, json};

use crate::rig::{Daemon, Game, Socket, raise};

/// 150 cells: neither a whole number of tiles, nor of a coarse level's steps.
const HILLS: &str = r#"{ "size": 300, "cell": 2, "hills": { "amplitude": 12 }, "rim": 20, "sea": -2 }"#;
const LEVELS: [u8; 5] = [0, 1, 2, 5, 13];

fn watch(socket: &mut Socket, views: Value) -> Value {
    socket.ask(json!({ "type": "ground", "views": views }), "ground")
}

#[track_caller]
fn assert_every_level_is_the_export(socket: &mut Socket, daemon: &Daemon) {
    daemon.get("/maps/field/check").ok();
    let export = daemon.heights();
    let cells = export.len().isqrt() - 1;
    socket.catch_up();
    for level in LEVELS {
        let kept: Vec<usize> =
            (0..=cells.div_ceil(1 << level)).map(|sample| cells.min(sample << level)).collect();
        let points = kept.iter().flat_map(|row| kept.iter().map(move |column| row * (cells + 1) + column));
        assert!(
            socket.ground[&level] == points.map(|point| export[point]).collect::<Vec<_>>(),
            "level {level}"
        );
    }
}

#[test]
fn every_level_is_the_export_subsampled_through_edits_and_changes_of_base_and_grid() {
    let game = Game::with_field(HILLS);
    let daemon = game.start();
    let mut socket = daemon.follow();
    let closing = watch(&mut socket, LEVELS.map(|level| json!({ "level": level })).into());
    assert!(closing["revision"] == 0 && closing["sea"] == -2.0, "{closing}");
    let grid = socket.seen("ground-grid")[0];
    assert!(grid["size"] == 300.0 && grid["cell"] == 2.0 && grid["cells"] == 150, "{grid}");
    assert_every_level_is_the_export(&mut socket, &daemon);

    let edits = [
        json!({ "tool": "sculpt", "along": [[-150, -150], [150, 150]], "radius": 9 }),
        json!({ "tool": "reset", "all": true }),
        raise(150, 150),
        json!({ "tool": "flatten", "rect": [[-30, -30], [10, 150]], "level": 40 }),
    ];
    for edit in edits {
        daemon.edit(edit).ok();
        assert_every_level_is_the_export(&mut socket, &daemon);
    }
    for (key, value, way_out) in [("seed", 5, "keep-heights"), ("cell", 3, "resample")] {
        game.change(|map| map[key] = json!(value));
        daemon.edit(json!({ "tool": way_out })).ok();
        assert_every_level_is_the_export(&mut socket, &daemon);
    }
    assert_eq!(socket.seen("ground-grid").len(), 2);
    game.change(|map| map["sea"] = json!(1.5));
    socket.until(|frame| frame["type"] == "ground" && frame["sea"] == 1.5);
}

#[test]
fn only_what_is_in_view_and_has_changed_is_sent() {
    let game = Game::with_field(r#"{ "size": 512, "sea": -1 }"#);
    let daemon = game.start();
    let mut socket = daemon.follow();
    let [west, east] = [-200, 200].map(|x| json!([{ "level": 0, "rect": [[x + 5, 5], [x - 5, -5]] }]));
    let height_at = |socket: &Socket, x: i32| socket.ground[&0][256 * 513 + (x + 256) as usize];
    watch(&mut socket, west.clone());
    assert!(height_at(&socket, -200) == 0.0 && height_at(&socket, 200).is_nan());

    let before = socket.heights_received;
    daemon.edit(json!({ "edits": [raise(-200, 0), raise(200, 0)] })).ok();
    assert_eq!(socket.next("ground")["revision"], 1);
    assert_eq!((socket.heights_received - before, height_at(&socket, -200)), (1, 1.0));

    watch(&mut socket, east);
    daemon.edit(raise(-200, 0)).ok();
    assert_eq!([height_at(socket.catch_up(), -200), height_at(&socket, 200)], [1.0, 1.0]);
    watch(&mut socket, west);
    assert_eq!(height_at(&socket, -200), 2.0);
}

#[test]
fn a_wish_for_too_much_ground_is_refused_and_the_earlier_one_stands() {
    let game = Game::with_field(r#"{ "size": 8192, "sea": -1 }"#);
    let daemon = game.start();
    let mut socket = daemon.follow();
    watch(&mut socket, json!([{ "level": 12 }, { "level": 0, "rect": [[9000, 9000], [9999, 9999]] }]));
    for views in [json!([{ "level": 0 }]), json!(vec![json!({ "level": 13 }); 17])] {
        assert_eq!(
            socket.ask(json!({ "type": "ground", "views": views }), "error")["problem"]["code"],
            "limit"
        );
    }
    daemon.edit(raise(0, 0)).ok();
    assert_eq!(socket.catch_up().ground[&12], [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
}
