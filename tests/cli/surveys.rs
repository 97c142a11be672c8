//! Surveys through the command and the route: tiles, side-cars, and files too large to hold.

use std::fs;

use serde_json::{Value, json};

use crate::game::Game;

const IN_FEET: &str = r#"PROJCS["plane",PROJECTION["Transverse_Mercator"],UNIT["Foot",0.3048]]"#;

fn tile(x: u32, heights: &str) -> String {
    format!("ncols 3 nrows 2 xllcorner {x} yllcorner 9000 cellsize 10 {heights}")
}

/// The status and the answer.
fn post_form(game: &Game, query: &str, parts: &[(&str, &str, &[u8])]) -> (u16, Value) {
    let mut body = Vec::new();
    for (part, name, bytes) in parts {
        let head =
            format!("--edge\r\nContent-Disposition: form-data; name=\"{part}\"; filename=\"{name}\"\r\n\r\n");
        body.extend([head.as_bytes(), bytes, b"\r\n"].concat());
    }
    body.extend(b"--edge--\r\n");
    let request = ureq::post(format!("{}/maps/part/import?{query}", game.url()));
    let request = request.config().http_status_as_error(false).proxy(None).build();
    let mut reply = request.content_type("multipart/form-data; boundary=edge").send(&body[..]).unwrap();
    (reply.status().as_u16(), serde_json::from_str(&reply.body_mut().read_to_string().unwrap()).unwrap())
}

#[test]
fn tiles_are_joined_with_their_side_cars_and_the_answer_says_what_was_converted() {
    let game = Game::empty();
    for (name, x, heights) in [("west", 5000, "10 20 30 10 20 30"), ("east", 5030, "40 50 60 40 50 60")] {
        game.write(&format!("{name}.asc"), tile(x, heights));
        game.write(&format!("{name}.prj"), IN_FEET);
    }
    game.run("map import east.asc west.asc --map field")
        .exits(0)
        .prints("15.24 m wide and 3.048 m deep, from coordinates in feet and heights in feet")
        .prints("2 tiles joined")
        .complains("give --height-unit");
    assert_eq!([game.height("-7.62,0"), game.height("7.62,0")], [3.048, 18.288]);
    game.run("map undo").exits(0);
    assert_eq!(game.height("7.62,0"), 0.0);
}

#[test]
fn an_ambiguous_file_names_its_flag_and_makes_no_map() {
    let game = Game::flat();
    game.write("a.asc", "ncols 2 nrows 2 xllcorner 10 yllcorner 60 cellsize 0.1 1 2 3 4");
    game.run("map import a.asc --map part")
        .exits(1)
        .complains("degrees or metres")
        .complains("--ground-unit");
    assert!(!game.has("src/maps/part.json"));
    assert_eq!(game.json("map import a.asc --map part --ground-unit metres")["cell"], 0.1);
}

#[test]
fn a_large_file_is_cropped_whether_it_is_linked_or_sent() {
    let (game, side) = (Game::flat(), 4200);
    let mut bytes = vec![0; side * side * 4];
    bytes[(4100 * side + 4001) * 4..][..4].copy_from_slice(&7_f32.to_le_bytes());
    game.write("big.r32", &bytes);
    let linked = game.json("map import big.r32 --map linked --crop 4000,4099,3,3 --byte-order little");
    assert_eq!((&linked["size"], &linked["file"]["max"]), (&json!(2.0), &json!(7.0)));
    assert_eq!(fs::read_dir(game.path().join(".spawnite/imports")).unwrap().count(), 0);
    assert_eq!(fs::metadata(game.path().join("big.r32")).unwrap().len(), bytes.len() as u64);
    let (status, sent) =
        post_form(&game, "crop=4000,4099,3,3&byteOrder=little", &[("file", "big.r32", &bytes)]);
    assert_eq!((status, &sent["file"]), (200, &linked["file"]));
}

#[cfg(unix)]
#[test]
fn a_link_names_only_a_real_file_in_the_daemon_s_own_folder() {
    let game = Game::flat();
    game.run("map describe").exits(0);
    game.write("private.asc", tile(5000, "1 2 3 4 5 6"));
    game.write(".spawnite/imports/real", tile(5000, "1 2 3 4 5 6"));
    std::os::unix::fs::symlink("../../private.asc", game.path().join(".spawnite/imports/symbolic")).unwrap();
    let link = |name: &str| post_form(&game, "", &[("linked", "a.asc", name.as_bytes())]).0;
    assert_eq!(["../../private.asc", "symbolic", "missing", "", "real"].map(link), [400, 400, 400, 400, 200]);
    assert!(game.has("private.asc"));
}

#[test]
fn an_engine_s_square_export_of_an_oblong_map_comes_back_oblong() {
    let game = Game::empty();
    game.write("src/maps/strip.json", r#"{ "size": [60, 20], "hills": { "amplitude": 4 } }"#);
    game.run("map export --map strip --out strip.raw --preset unity").exits(0);
    assert_eq!(game.json("map import strip.raw --map back")["size"], json!([60.0, 20.0]));
}

#[test]
fn a_rectangle_comes_back_from_its_raw_exports_with_its_shape() {
    let game = Game::empty();
    // Its 64 × 16 samples would make a square too.
    game.run("add map strip --size 63,15 --hills amplitude=14").exits(0);
    for format in ["r16", "r32"] {
        game.run(&format!("map export --map strip --out strip.{format}")).exits(0);
        game.run(&format!("map import strip.{format} --map {format}")).exits(0).prints("63 × 15 m across");
    }
}

#[test]
fn a_bt_file_is_measured_by_its_prj_and_not_by_its_header() {
    let game = Game::empty();
    game.write("plot.bt", include_bytes!("../../rasters/tests/fixtures/terrain.bt"));
    game.run("map import plot.bt --map plain").exits(0).prints("coordinates in metres");
    game.write("plot.prj", IN_FEET);
    game.run("map import plot.bt --map plot").exits(0).prints("coordinates in feet");
}

#[test]
fn a_picture_of_changes_compares_only_the_ground_that_was_there() {
    let game = Game::empty();
    game.run("add map vale --size 64 --hills amplitude=14").exits(0);
    game.run("map terrain resize --map vale --extend east=64").exits(0);
    game.run("map render --map vale --since 0 --out a.png")
        .exits(0)
        .prints("has not changed")
        .prints("beyond that is new");
}

#[test]
fn a_survey_that_is_scaled_to_a_map_that_exists_says_how_to_keep_its_slopes() {
    let game = Game::empty();
    game.write("plot.asc", "ncols 3 nrows 3 cellsize 10 0 1 2 0 1 2 0 1 2");
    game.run("add map wide --size 80").exits(0);
    let warned = game.run("map import plot.asc --map wide --json").exits(0).json();
    assert!(warned["warnings"][0].as_str().unwrap().contains("4 times its true size"), "{warned}");
    let scaled = game.run("map import plot.asc --map wide --size 80 --json").exits(0).json();
    assert_eq!((&scaled["warnings"], &scaled["file"]["max"]), (&json!([]), &json!(8.0)));
}

#[test]
fn minus_9999_is_a_void_though_the_file_does_not_say_so() {
    let game = Game::empty();
    game.write(
        "plot.r32",
        [5_f32, 5.0, 5.0, 5.0, -9999.0, 5.0, 5.0, 5.0, 6.0].map(f32::to_le_bytes).concat(),
    );
    let file = &game.run("map import plot.r32 --map plot --json").exits(0).json()["file"];
    assert_eq!((&file["filled"], &file["min"]), (&json!(1), &json!(5.0)));
}
