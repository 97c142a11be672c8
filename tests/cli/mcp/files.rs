//! Import, export and the build, on files inside the game alone.

use serde_json::json;

use super::hill;
use crate::{bridge::Bridge, game::Game};

#[test]
fn an_agent_exports_a_map_imports_it_as_another_and_publishes_both() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    bridge.call("edit_terrain", hill()).unwrap();
    let export = json!({ "file": "art/field.png" });
    assert_eq!(
        bridge.answer("export_map", export.clone())["files"],
        json!(["art/field.png", "art/field.png.json"])
    );
    assert!(bridge.call("export_map", export).unwrap_err().starts_with("art/field.png exists: add force"));
    bridge.call("export_map", json!({ "file": game.path().join("art/field.png"), "force": true })).unwrap();
    bridge.call("import_map", json!({ "map": "twin", "file": "art/field.png" })).unwrap();
    assert_eq!(bridge.answer("map_query", json!({ "map": "twin", "at": [0, 0] }))["height"], 1.0);
    assert_eq!(bridge.answer("build_maps", json!({}))["maps"], json!(["field", "twin"]));
    assert!(game.has("public/terrain"));
}

#[test]
#[cfg(unix)]
fn a_tool_touches_no_file_outside_the_game_and_none_of_its_maps_or_code() {
    let (game, elsewhere) = (Game::flat(), Game::empty());
    elsewhere.write("kept.png", "kept");
    let kept = elsewhere.path().join("kept.png");
    for (link, target) in
        [("door", elsewhere.path()), ("link.png", kept.clone()), ("side.png.json", kept.clone())]
    {
        std::os::unix::fs::symlink(target, game.path().join(link)).unwrap();
    }
    let upward = format!("../{}/kept.png", elsewhere.path().file_name().unwrap().display());
    let mut bridge = Bridge::start(&game, "", "agent");
    let files = [
        kept.to_str().unwrap(),
        &upward,
        "door/kept.png",
        "link.png",
        "side.png",
        "new/../../x.png",
        ".git/x.png",
        "",
    ];
    for file in files {
        for (tool, arguments) in
            [("export_map", json!({ "file": file, "force": true })), ("import_map", json!({ "file": file }))]
        {
            let refusal = bridge.call(tool, arguments).unwrap_err();
            assert!(refusal.contains("outside the game"), "{tool} {file}: {refusal}");
        }
    }
    for (arguments, cause) in [
        (json!({ "file": "src/maps/field.json", "force": true }), "is for maps"),
        (json!({ "file": "src/main.ts", "format": "r32", "force": true }), "ends in .r32"),
    ] {
        assert!(bridge.call("export_map", arguments).unwrap_err().contains(cause));
    }
    assert!(bridge.call("build_maps", json!({ "out": "../out" })).is_err());
    assert_eq!(elsewhere.read("kept.png"), "kept");
}

#[test]
fn an_agent_joins_tiles_and_takes_a_part_of_them() {
    let game = Game::flat();
    for (name, x) in [("west.asc", 5000), ("east.asc", 5030)] {
        game.write(name, format!("ncols 3 nrows 2 xllcorner {x} yllcorner 9000 cellsize 10 1 2 3 4 5 6"));
    }
    let mut bridge = Bridge::start(&game, "", "agent");
    let request = json!({ "map": "part", "file": "west.asc", "tiles": ["east.asc"], "crop": [1, 0, 4, 2], "exaggerate": 2 });
    let answer = bridge.answer("import_map", request);
    assert_eq!((&answer["file"]["groundSize"], &answer["file"]["max"]), (&json!([30.0, 10.0]), &json!(12.0)));
    let outside = json!({ "map": "part", "file": "west.asc", "tiles": ["../east.asc"] });
    assert!(bridge.call("import_map", outside).unwrap_err().contains("outside the game"));
}
