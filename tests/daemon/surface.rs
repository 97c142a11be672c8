//! Paint, scatter, props and the other tools, as they reach a mirror and the ground channel.

use serde_json::{Value, json};

use crate::rig::{COAST, Daemon, Game, Socket, with};

pub fn coast() -> (Game, Daemon) {
    let game = Game::with_field(COAST);
    game.put("public/palm.glb", "");
    let daemon = game.start();
    (game, daemon)
}

/// Runs every tool, and calls `after` with each edit once it has taken its revision.
pub fn run_every_tool(daemon: &Daemon, mut after: impl FnMut(&Value)) {
    let tree = daemon.read("scatter?family=tree")["instances"][0]["spot"].clone();
    let palms = json!({ "palm": 1, "kinds": { "palm": { "model": "palm", "family": "tree", "where": { "material": "mud" } } } });
    let path = json!({ "way": { "points": [[-40, 0], [40, 10]], "halfWidth": 2, "fade": 3 } });
    let edits = [
        json!({ "tool": "make-editable", "family": "tree", "spot": tree }),
        json!({ "tool": "paint", "along": [[-30, -30], [35, 30]], "strength": 0.6, "material": "snow" }),
        json!({ "tool": "fill", "rect": [[10, 10], [40, 40]], "material": "stone" }),
        json!({ "tool": "place", "props": [{ "model": "palm", "at": [24, 24] }, { "name": "a/b~c", "kind": "box", "position": [1, 2, 3] }] }),
        json!({ "tool": "sculpt", "at": [24, 24], "radius": 9, "height": -8 }),
        json!({ "tool": "scatter", "at": [0, 0], "radius": 30, "family": ["tree", "tuft"], "multiplier": 2 }),
        json!({ "tool": "scatter", "rect": [[-40, -40], [40, -10]], "erase": true }),
        json!({ "tool": "scatter", "at": [0, 0], "radius": 20, "kind": "treeRound", "multiplier": 0.5 }),
        json!({ "tool": "biome", "at": [-25, -25], "radius": 20, "name": "marsh" }),
        json!({ "tool": "mask", "at": [-25, -25], "radius": 20, "name": "a/b" }),
        json!({ "tool": "holes", "at": [-10, 12], "radius": 14 }),
        json!({ "tool": "layer", "action": "add", "name": "top", "paintAlpha": 0.6 }),
        json!({ "tool": "flatten", "at": [-20, 20], "radius": 12, "level": -3, "layer": "top" }),
        json!({ "tool": "paint", "at": [15, 15], "radius": 12, "material": "stone", "layer": "top" }),
        json!({ "tool": "layer", "action": "duplicate", "name": "top" }),
        json!({ "tool": "layer", "action": "hide", "name": "top-2" }),
        json!({ "tool": "ramp", "along": [[-30, 30], [-5, 35]] }),
        json!({ "tool": "noise", "at": [-20, -20], "radius": 15, "amplitude": 3, "scale": 6 }),
        json!({ "tool": "erode", "all": true, "talus": 20, "passes": 3 }),
        json!({ "tool": "hydro", "along": [[-20, -20], [0, 0]], "radius": 12 }),
        json!({ "tool": "terrace", "at": [-20, -20], "radius": 9 }),
        json!({ "tool": "stamp", "at": [20, -20], "radius": 16, "stamp": "volcano", "mode": "set", "level": 4, "height": 9 }),
        json!({ "tool": "lake", "at": [20, -20], "name": "tarn" }),
        json!({ "tool": "drainage", "rivers": 2, "lakes": 1 }),
        json!({ "tool": "copy", "at": [20, 20], "radius": 9, "to": [-25, 5], "yaw": 40 }),
        json!({ "tool": "road", "along": [[-35, -35], [0, -30], [5, 30]], "maxGrade": 30 }),
        json!({ "tool": "river", "along": [[20, -10], [35, 20]], "radius": 3 }),
        json!({ "tool": "pad", "name": "yard", "at": [-20, 20], "radius": 4 }),
        json!({ "tool": "feature", "name": "yard", "move": [3, 0] }),
        json!({ "tool": "line", "name": "patrol", "along": [[-30, 0], [0, 9], [9, 30]], "smooth": true }),
        json!({ "tool": "region", "name": "gate", "set": { "polygon": [[0, 0], [20, 0], [0, 20]], "material": "ice" } }),
        json!({ "tool": "path", "set": { "points": [[-9, -40], [9, -40]], "halfWidth": 1 }, "onBaseMove": "keep-heights" }),
        json!({ "tool": "requirement", "set": { "sight": { "from": [0, 0], "to": [0, 1] } } }),
        json!({ "tool": "view", "set": { "eye": [0, 30, 30], "target": [0, 0, 0] } }),
        json!({ "tool": "paste", "entries": { "props": { "hut": { "kind": "box", "at": [-9, -9], "scale": 6, "pad": true } } } }),
        json!({ "tool": "group", "name": "farm", "props": ["hut"], "regions": ["gate"], "features": ["patrol"] }),
        json!({ "tool": "properties", "groups": ["farm"], "set": { "a/b": [null] } }),
        json!({ "tool": "transform", "groups": ["farm"], "move": [4, 0], "turn": 30, "duplicate": true }),
        json!({ "tool": "remove", "groups": ["farm"] }),
        json!({ "tool": "scale", "at": [0, 0], "radius": 20, "factor": 1.2 }),
        json!({ "tool": "sea", "level": 0.5 }),
        json!({ "tool": "material", "name": "snow", "cover": { "density": 0.5 } }),
        json!({ "tool": "material", "name": "stone", "duplicate": true, "tint": "#f00" }),
        json!({ "tool": "material", "name": "stone", "remove": true, "replaceWith": "stone-2" }),
        json!({ "tool": "fields", "set": { "scatter": palms } }),
        json!({ "tool": "fill", "all": true, "material": "mud", "where": { "material": "grass" } }),
        json!({ "tool": "set-heights", "origin": [23, 23], "heights": [[4, null], [5, 6]] }),
        json!({ "tool": "fill", "rect": [[-5, -5], [5, 5]], "level": 3 }),
        json!({ "tool": "fields", "set": { "paths": path }, "onBaseMove": "keep-heights" }),
        json!({ "tool": "fields", "set": { "seed": 4 }, "onBaseMove": "move-with-ground" }),
        json!({ "edits": [{ "tool": "fields", "set": { "size": 140, "cell": 2 } }, { "tool": "resample" }] }),
        json!({ "tool": "scatter", "all": true, "family": "tuft", "clear": true }),
        json!({ "tool": "layer", "action": "collapse", "name": "top" }),
        json!({ "tool": "layer", "action": "remove", "name": "top-2" }),
        json!({ "tool": "paint", "all": true, "clear": true }),
        json!({ "tool": "place", "remove": ["a/b~c"] }),
        json!({ "tool": "sea", "clear": true }),
        json!({ "tool": "regenerate" }),
        json!({ "tool": "generate", "style": "island" }),
        json!({ "tool": "resize", "size": 120, "crop": true }),
        json!({ "tool": "reset", "all": true }),
    ];
    for (index, edit) in edits.iter().enumerate() {
        assert_eq!(daemon.edit(edit.clone()).ok()["revision"], index + 1, "{edit}");
        after(edit);
    }
}

#[test]
fn the_deltas_of_every_tool_keep_a_mirror_equal_to_the_file() {
    let (game, daemon) = coast();
    let mut steady = daemon.follow();
    let first = steady.mirror.clone();
    run_every_tool(&daemon, |_| {
        steady.assert_mirrors(&daemon, &game);
        daemon.follow().assert_mirrors(&daemon, &game);
    });
    let mut late = Socket::resume(&daemon, &first);
    late.assert_mirrors(&daemon, &game);
    assert_eq!([steady.seen("snapshot").len(), late.seen("snapshot").len()], [1, 0]);
    assert_eq!(game.json("field")["terrain"], Value::Null);
}

#[test]
fn the_materials_scatter_and_props_channels_agree_with_the_reads_after_every_tool() {
    let (_game, daemon) = coast();
    let mut sockets = [0, 2].map(|level| (level, daemon.follow()));
    for (level, socket) in &mut sockets {
        socket.watch_all(*level).surface.assert_is_what_the_reads_say(&daemon, *level, "at first");
    }
    let mut saw_palms = false;
    run_every_tool(&daemon, |edit| {
        for (level, socket) in &mut sockets {
            let surface = &socket.catch_up().surface;
            surface.assert_is_what_the_reads_say(&daemon, *level, &edit.to_string());
            saw_palms |= surface.tiles.values().flatten().any(|it| surface.kinds[it.1]["model"] == "palm");
        }
    });
    assert!(saw_palms);
}

#[test]
fn a_view_is_sent_only_the_channels_that_it_names() {
    let (_game, daemon) = coast();
    let mut socket = daemon.follow();
    socket.ask(json!({ "type": "ground", "views": [{ "level": 0 }] }), "ground");
    assert!(
        socket.surface.cells.is_empty() && socket.surface.tiles.is_empty() && socket.surface.props.is_null()
    );

    let mut socket = daemon.follow();
    let view = json!({ "level": 0, "rect": [[-9, -9], [0, 0]], "channels": ["materials"] });
    socket.ask(json!({ "type": "ground", "views": [view] }), "ground");
    assert_eq!(
        (socket.surface.cells.len(), socket.heights_received, socket.surface.tiles.len()),
        (64 * 64, 0, 0)
    );
}

#[test]
fn a_streamed_paint_or_erase_shows_on_its_own_socket_alone_and_lands_as_one_sent_whole() {
    let ((streamed, daemon), (whole, twin)) = (coast(), coast());
    let (mut socket, mut onlooker) = (daemon.follow(), daemon.follow());
    socket.watch_all(0);
    onlooker.watch_all(0);
    let points = [json!([-35, -30]), json!([-2.5, 0, 0.5]), json!([30, 28]), json!([-30, 20]), json!([0, 0])];
    let brushes = [
        json!({ "tool": "paint", "radius": 6, "strength": 0.7, "material": "dirt" }),
        json!({ "tool": "paint", "radius": 8, "strength": 0.3, "material": "snow", "where": { "above": 0 } }),
        json!({ "tool": "scatter", "radius": 7, "erase": true }),
        json!({ "tool": "scatter", "radius": 4, "multiplier": 1.8 }),
        json!({ "tool": "paint", "radius": 2, "clear": true }),
        json!({ "tool": "holes", "radius": 3 }),
    ];
    for brush in brushes {
        let before = onlooker.catch_up().surface.clone();
        socket
            .send(json!({ "type": "stroke-begin", "edit": with(brush.clone(), json!({ "at": points[0] })) }));
        for point in &points[1..] {
            socket.ask(json!({ "type": "stroke-move", "points": [point] }), "ground");
        }
        let preview = socket.surface.clone();
        assert!(preview != before && onlooker.catch_up().surface == before, "{brush}");

        let answer = socket.ask(json!({ "type": "stroke-end" }), "answer")["answer"].clone();
        assert_eq!(answer, twin.edit(with(brush.clone(), json!({ "along": points }))).ok());
        assert!(streamed.text("field") == whole.text("field"), "{brush}");
        assert!(preview.cells == socket.surface.cells && preview.tiles == socket.surface.tiles, "{brush}");
        assert!(onlooker.catch_up().surface == socket.surface, "{brush}");
        socket.surface.assert_is_what_the_reads_say(&daemon, 0, &brush.to_string());
    }
}

#[test]
fn a_cancelled_paint_or_erase_leaves_the_ground_and_the_file_as_they_were() {
    let (game, daemon) = coast();
    let mut socket = daemon.follow();
    let before = socket.watch_all(0).surface.clone();
    for brush in [json!({ "tool": "paint", "material": "ice" }), json!({ "tool": "scatter", "erase": true })]
    {
        let edit = with(brush, json!({ "at": [0, 0], "radius": 30 }));
        socket.ask(json!({ "type": "stroke-begin", "edit": edit }), "ground");
        assert!(socket.surface != before);
        socket.ask(json!({ "type": "stroke-cancel" }), "ground");
        assert!(socket.surface == before);
    }
    assert_eq!(game.text("field"), COAST);
}

#[test]
fn an_open_paint_keeps_its_material_when_another_takes_its_palette_slot() {
    let (_game, daemon) = coast();
    let mut socket = daemon.follow();
    let edit = json!({ "tool": "paint", "at": [-20, 0], "material": "ice" });
    socket.watch_all(0).ask(json!({ "type": "stroke-begin", "edit": edit }), "ground");
    daemon.edit(json!({ "tool": "paint", "at": [20, 0], "material": "mud" })).ok();
    socket.ask(json!({ "type": "stroke-end" }), "answer");
    assert_eq!(
        [-20, 20].map(|x| daemon.read(&format!("query?at={x},0"))["material"].clone()),
        ["ice", "mud"]
    );
    socket.surface.assert_is_what_the_reads_say(&daemon, 0, "after both");
}

#[test]
fn a_brush_that_writes_and_shows_nothing_says_why() {
    let game = Game::with_field(r#"{ "size": 64, "scatter": { "rockFlat": 1 } }"#);
    let daemon = game.start();
    let warnings = |edit: Value| daemon.edit(edit).ok()["warnings"].to_string();
    let thicken = |family| json!({ "tool": "scatter", "at": [0, 0], "family": family, "multiplier": 2 });
    assert!(warnings(json!({ "tool": "smooth", "at": [-20, 0] })).contains("already smooth"));
    assert!(warnings(json!({ "tool": "flatten", "at": [20, 0] })).contains("already at 0 m"));
    assert!(warnings(thicken("tree")).contains("no kind of tree has a density"));
    let working = [
        json!({ "tool": "flatten", "at": [20, 0], "level": 2 }),
        json!({ "tool": "smooth", "at": [20, 0] }),
        thicken("rock"),
    ];
    assert_eq!(working.map(warnings), ["[]"; 3]);
}
