//! Texture sets, from their files to a material in a map, a build and an export.

use std::fs;

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::{bridge::Bridge, game::Game};

const FIELD: &str = "src/maps/field.json";

fn write_set(game: &Game, folder: &str, colour: [u8; 3], maps: &str) {
    fs::create_dir_all(game.path().join(folder)).unwrap();
    for map in maps.split(' ') {
        let path = game.path().join(format!("{folder}/bog_{map}_1k.png"));
        RgbImage::from_pixel(4, 4, Rgb(colour)).save(path).unwrap();
    }
}

fn entries(game: &Game, file: &str) -> Value {
    serde_json::from_str::<Value>(&game.read(file)).unwrap()["materials"].take()
}

#[test]
fn a_set_becomes_a_material_that_is_painted_copied_built_exported_and_undone() {
    let game = Game::flat();
    write_set(&game, "art/textures", [64, 48, 32], "diff nor_dx disp arm");
    game.run("map import-textures art --dry-run").exits(0).prints("public/textures/bog/normal.png");
    assert!(!game.has("public"));
    game.run("map import-textures art --tile 2").exits(0).prints("made the material bog");
    let packed = "textures/bog/occlusion-roughness.png";
    let entry = json!({
        "from": "built-in:dirt", "texture": "textures/bog/colour.png", "normalTexture": "textures/bog/normal.png",
        "normalConvention": "directx", "heightTexture": "textures/bog/height.png", "roughnessTexture": packed,
        "occlusionTexture": packed, "swatch": "#403020", "tile": 2, "rotate": false,
    });
    assert_eq!(entries(&game, FIELD), json!({ "bog": entry }));
    game.run("map material bog --duplicate").exits(0);
    assert_eq!(entries(&game, FIELD)["bog-2"], entry);

    game.run("map terrain fill --all --material bog").exits(0);
    game.run("map export --out a.splat.png").exits(0);
    let exported = &entries(&game, "a.splat.png.json")[0];
    assert_eq!((&exported["roughnessTexture"], &exported["swatch"]), (&json!(packed), &json!("#403020")));
    assert_eq!(game.json("build")["warnings"], json!([]));
    fs::remove_file(game.path().join("public/textures/bog/normal.png")).unwrap();
    game.run("build").exits(0).complains("public/textures/bog/normal.png does not exist");
    game.run("map check").prints("public/textures/bog/normal.png does not exist");
    (0..3).for_each(|_| drop(game.run("map undo").exits(0)));
    assert_eq!(entries(&game, FIELD), Value::Null);
}

#[test]
fn no_file_or_material_is_replaced_unasked_and_a_refusal_leaves_nothing() {
    let game = Game::flat();
    write_set(&game, "one", [10, 10, 10], "diff nor_gl");
    write_set(&game, "other", [200, 0, 0], "diff");
    game.write("public/textures/bog/colour.png", "mine");
    let made = |line| game.json(line)["materials"][0]["name"].take();
    assert_eq!(made("map import-textures one"), "bog-2");
    assert_eq!(made("map import-textures other"), "bog-3");
    assert_eq!(game.json("map import-textures one")["unchanged"], true);
    assert_eq!(game.read("public/textures/bog/colour.png"), "mine");

    assert_eq!(made("map import-textures other --material bog-2"), "bog-2");
    let replaced = &entries(&game, FIELD)["bog-2"];
    assert_eq!(
        (&replaced["texture"], replaced.get("normalTexture")),
        (&json!("textures/bog-3/colour.png"), None)
    );

    write_set(&game, "third", [0, 0, 200], "diff");
    game.run("map import-textures third --from nothing").complains("nothing");
    game.write("third/bog_rough_1k.png", "no image");
    game.run("map import-textures third").complains("bog_rough_1k.png");
    assert_eq!(fs::read_dir(game.path().join("public/textures")).unwrap().count(), 3);
}

#[test]
fn an_agent_imports_a_set_into_a_draft_or_for_the_whole_game() {
    let game = Game::flat();
    write_set(&game, "art", [64, 48, 32], "diff nor");
    let mut bridge = Bridge::start(&game, "", "agent");
    let answer =
        bridge.answer("edit_material", json!({ "files": ["art"], "name": "peat", "draft": "trial" }));
    assert_eq!(answer["names"], json!(["peat"]));
    assert!(answer["warnings"][0].as_str().unwrap().contains("taken as OpenGL"), "{answer}");
    assert_eq!(entries(&game, FIELD), Value::Null);
    game.run("map draft save trial --actor agent").exits(0);
    assert_eq!(entries(&game, FIELD)["peat"]["normalConvention"], "opengl");
    bridge.call("edit_material", json!({ "files": ["art"], "name": "grass", "game": true })).unwrap();
    assert_eq!(entries(&game, "src/maps/materials.json")["grass"]["texture"], "textures/bog/colour.png");
    let outside = bridge.call("edit_material", json!({ "files": ["../bog_diff_1k.png"] }));
    assert!(outside.unwrap_err().contains("outside the game"));
}

#[test]
#[cfg(unix)]
fn a_link_does_not_lead_textures_out_of_the_game() {
    let (game, elsewhere) = (Game::flat(), Game::empty());
    write_set(&game, "public", [1, 2, 3], "diff");
    std::os::unix::fs::symlink(elsewhere.path(), game.path().join("public/textures")).unwrap();
    game.run("map import-textures public/bog_diff_1k.png").complains("leads out of");
    assert!(!elsewhere.has("bog"));
}
