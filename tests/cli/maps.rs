use std::fs;

use serde_json::{Value, json};

use crate::game::{Game, Ran, SPAWNITE};

#[test]
fn the_map_may_be_left_out_only_while_the_game_has_exactly_one() {
    let game = Game::empty();
    game.run("map describe").exits(2).complains("no map of its own").complains("meadow");
    game.run("map terrain sculpt --map meadow --at 12,40").exits(0);
    assert_eq!(game.json("map describe")["map"], "meadow");
    game.run("add map cove").exits(0).prints("added src/maps/cove.json");
    game.run("map terrain sculpt --at 0,0").exits(2).complains("set --map to cove or meadow");
}

#[test]
fn a_new_map_is_fresh_ground_or_a_copy_and_never_replaces_one() {
    let game = Game::empty();
    game.run("add map valley --size 32 --cell 0.5 --seed -7 --hills amplitude=8,wavelength=20 --sea -1")
        .exits(0);
    let file: Value = serde_json::from_str(&game.read("src/maps/valley.json")).unwrap();
    let numbers = ["/size", "/cell", "/seed", "/hills/amplitude", "/hills/wavelength", "/sea"];
    assert_eq!(
        numbers.map(|key| file.pointer(key).unwrap().as_f64().unwrap()),
        [32.0, 0.5, -7.0, 8.0, 20.0, -1.0]
    );
    game.run("map terrain flatten --at 0,0 --level 9").exits(0);
    game.run("add map copy --from valley").exits(0);
    assert_eq!(game.height("0,0 --map copy"), 9.0);
    assert_eq!(game.run("add map valley --json").exits(1).json()["code"], "map-exists");
    game.run("map list").exits(0).prints("valley: 32 m across in 0.5 m cells").prints("built in");
}

#[test]
fn a_maps_name_stays_a_name_in_any_script() {
    let game = Game::flat();
    let run = |line: &str, name: &str| Ran::of(game.command(SPAWNITE, line).arg(name));
    for name in ["草原", "Ærø 50% #2"] {
        game.write(&format!("src/maps/{name}.json"), "{ \"size\": 16 }");
        assert_eq!(run("map terrain sculpt --at 0,0 --json --map", name).exits(0).json()["map"], name);
    }
    for name in ["field/check", "field?x", "..", "../health"] {
        run("map describe --map", name).exits(1);
    }
}

#[test]
fn several_spots_are_read_in_the_order_asked() {
    let game = Game::flat();
    game.run("map terrain flatten --rect -9,-9:-1,9 --level 2").exits(0);
    let points = game.json("map query --points -5,0:5,0")["points"].take();
    assert_eq!([&points[0]["height"], &points[1]["height"]].map(Value::as_f64), [Some(2.0), Some(0.0)]);
    assert_eq!(game.run("map query --points -5,0:5,0").exits(0).stdout.lines().count(), 2);
}

#[test]
fn check_exits_1_until_a_moved_base_is_settled() {
    let game = Game::flat();
    game.run("map terrain flatten --at 3,3 --level 2").exits(0);
    game.run("map check").exits(0);
    game.run("stop").exits(0);
    let moved = game.read("src/maps/field.json").replacen('{', "{ \"hills\": { \"amplitude\": 9 },", 1);
    game.write("src/maps/field.json", moved);
    game.run("map check").exits(1).prints("keep-heights");
    assert_eq!(game.run("map check --json").exits(1).json()["problems"][0]["code"], "base-moved");
    game.run("map terrain keep-heights").exits(0);
    game.run("map check").exits(0);
    assert_eq!(game.height("3,3"), 2.0);
}

#[test]
fn an_export_holds_the_heights_and_replaces_a_file_only_when_forced() {
    let game = Game::flat();
    game.run("map terrain sculpt --at 10,-20 --radius 8 --height 4").exits(0);
    game.write("out/field.r32", "precious");
    game.run("map export --out out/field.r32").exits(1).complains("--force");
    game.run("map export --out out/field.r32 --force --map none").exits(1);
    game.run("map export --out nowhere/field.r32").exits(1).complains("nowhere/field.r32");
    assert_eq!(game.read("out/field.r32"), "precious");

    assert_eq!(game.json("map export --out out/field.r32 --force")["side"], json!(65));
    let bytes = fs::read(game.path().join("out/field.r32")).unwrap();
    assert_eq!(bytes.len(), 65 * 65 * 4);
    assert_eq!(bytes[(12 * 65 + 42) * 4..][..4], 4_f32.to_le_bytes());
    assert_eq!(fs::read_dir(game.path().join("out")).unwrap().count(), 1);
}

#[test]
fn an_export_of_a_map_whose_file_is_broken_warns_that_it_is_the_last_good_one() {
    let game = Game::flat();
    assert_eq!(game.run("map export --out good.r32").exits(0).stderr, "");
    game.write("src/maps/field.json", "{");
    game.run("map check").exits(1);
    game.run("map export --out old.r32").exits(0).complains("warning: ").complains("as it last loaded");
    assert_eq!(game.json("map export --out old.r32 --force")["warnings"].as_array().unwrap().len(), 1);
}

#[test]
fn a_map_is_renamed_but_never_over_another_and_deleted_into_the_bin() {
    let game = Game::flat();
    let bytes = game.read("src/maps/field.json");
    game.run("add map cove").exits(0);
    assert_eq!(game.run("map rename field cove --json").exits(1).json()["code"], "map-exists");
    game.run("map rename field lawn").exits(0).prints("src/maps/lawn.json");
    let bin = game.json("map delete lawn")["bin"].take();
    assert_eq!(game.read(bin.as_str().unwrap()), bytes);
    assert!(!game.has("src/maps/field.json") && !game.has("src/maps/lawn.json"));
    game.run("map delete").exits(2);
    assert!(game.has("src/maps/cove.json"));
}

#[test]
fn the_schema_is_printed_with_no_daemon() {
    let game = Game::empty();
    assert_eq!(game.run("map schema").exits(0).json()["properties"]["size"]["anyOf"][0]["type"], "number");
    assert!(!game.has(".spawnite"));
}
