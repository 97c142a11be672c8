//! Recipes, new maps and resizing.

use proptest::{prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::{Code, maps::NewMap};
use spawnite_terrain::{Map, MapFile, reads};

use crate::{random::for_all, support::*};

pub const STYLES: [&str; 4] = ["hills", "ridge", "basin", "island"];

fn generated(more: Value) -> Map {
    edit(&map_of(json!({"size": 256, "cell": 2})), with(json!({"tool": "generate", "relief": 40}), more))
}

#[test]
fn any_recipe_keeps_within_its_relief_and_has_a_level_dry_clearing() {
    for_all(24, (select(STYLES.to_vec()), any::<i64>()), |(style, seed)| {
        let map = generated(json!({"style": style, "seed": seed}));
        let span = heights(&map).iter().max().unwrap() - heights(&map).iter().min().unwrap();
        assert!((20_000..=40_000).contains(&span), "{span}");
        let clearing = &map.fields()["landscape"]["clearing"];
        let [x, z] = [0, 1].map(|axis| clearing["center"][axis].as_f64().unwrap());
        for spot in
            [(0.0, 0.0), (5.0, 0.0), (-3.0, 4.0)].map(|(east, south)| sample(&map, x + east, z + south))
        {
            assert_eq!((json!(spot.height).as_f64(), spot.depth), (clearing["height"].as_f64(), 0.0));
        }
    });
}

#[test]
fn each_style_has_its_landform_and_its_materials() {
    let [_, ridge, basin, island] = STYLES.map(|style| generated(json!({"style": style, "seed": 3})));
    let crest = |x| (-60..=60).map(|z| height(&ridge, x, z)).fold(0.0, f64::max);
    assert!([-100, 0, 100].iter().all(|&x| crest(x) > 18.0 && height(&ridge, x, 128) < 8.0));
    let ring = [(120, 0), (-120, 0), (0, 120), (0, -120)];
    // Valleys cut through the basin's wall, so each side's highest ground is taken.
    let wall = |x: i32, z: i32| {
        (-5..=5).map(|it| height(&basin, x + it * z / 6, z + it * x / 6)).fold(0.0, f64::max)
    };
    assert!(ring.iter().all(|&(x, z)| wall(x, z) > height(&basin, 0, 0) + 10.0));
    assert!(ring.iter().all(|&(x, z)| sample(&island, x, z).depth > 0.0) && height(&island, 0, 0) > 10.0);
    let materials = |map| reads::describe(map, source(), Vec::new()).materials;
    assert!(["grass", "rock", "snow"].iter().all(|&name| materials(&ridge).contains_key(name)));
    assert!(["grass", "sand", "deep-bed"].iter().all(|&name| materials(&island).contains_key(name)));
}

#[test]
fn generate_drops_heights_and_paint_and_regenerate_drops_them_alone() {
    let work = json!({"edits": [
        {"tool": "sculpt", "at": [0, 0]},
        {"tool": "paint", "at": [0, 0], "material": "ice"},
        {"tool": "scatter", "at": [0, 0], "multiplier": 2, "falloff": 0},
    ]});
    let (recipe, clearing) = (
        json!({"tool": "generate", "style": "basin", "seed": 9}),
        json!({"center": [4, 5], "radius": 3, "height": 7}),
    );
    let fresh = edit(&edit(&hilly(64, 1.0), work.clone()), with(recipe, json!({"clearing": clearing})));
    assert_eq!((edited(&fresh), height(&fresh, 6, 5), fresh.obstacle()), (0, 7.0, None));
    let here = sample(&fresh, 0, 0);
    assert!(!here.painted && here.scatter.values().all(|&it| it == 2.0));
    check_same(&edit(&edit(&fresh, work), json!({"tool": "regenerate"})), &fresh);
}

#[test]
fn a_recipe_that_changes_under_edits_moves_the_base() {
    let map = edit(&generated(json!({})), json!({"tool": "sculpt", "at": [50, 50]}));
    check_refused(&map, json!({"tool": "fields", "set": {"landscape": {"seed": 2}}}), Code::BaseMoved, &[]);
    assert_eq!(
        edit(&by_hand(&map, json!({"landscape": {}})), json!({"tool": "regenerate"})).obstacle(),
        None
    );
}

#[test]
fn resizing_says_what_it_would_crop_before_it_does() {
    let work = json!({"edits": [
        {"tool": "flatten", "rect": [[20, 0], [30, 0]], "level": 2},
        {"tool": "fill", "rect": [[23, 0], [26, 1]], "material": "sand"},
        {"tool": "place", "props": [{"kind": "box", "at": [30, 0]}]},
    ]});
    let map = edit(&flat(), work);
    check_refused(
        &map,
        json!({"tool": "resize", "size": 48}),
        Code::WouldCrop,
        &["6 edited points and 2 edited cells", "crop"],
    );
    let done = outcome(&map, json!({"tool": "resize", "size": 48, "crop": true}));
    assert_eq!((edited(done.change.after()), height(done.change.after(), 24, 0)), (5, 2.0));
    check_says(&done.warnings.messages(), &["8 edited samples", "1 prop"]);
    let finer = edit(&map, json!({"tool": "resize", "size": 100, "cell": 0.5}));
    assert_eq!(
        (finer.grid_spec().cell_count().columns, height(&finer, 25.5, 0), finer.obstacle()),
        (200, 2.0, None)
    );
    check_refused(&map, json!({"tool": "resize", "cell": 3}), Code::InvalidRequest, &["whole number"]);
}

fn new_map(fields: Value) -> NewMap {
    NewMap::read(with(json!({"name": "new"}), fields).as_object().unwrap().clone()).unwrap()
}

#[test]
fn the_facts_of_a_new_map_are_near_what_it_comes_to() {
    let file = MapFile::fresh(&new_map(json!({"size": 300, "style": "ridge"})), &game("{}")).unwrap();
    let facts = reads::facts(file.map().grid_spec());
    assert_eq!(
        (facts.extent, facts.points, facts.cells, facts.fits_github),
        (150.0, 301 * 301, 90_000, true)
    );
    let all_over = json!({"edits": [{"tool": "noise", "all": true, "amplitude": 5}, {"tool": "fill", "all": true, "material": "ice"}]});
    let ratio = text(&commit(&file, all_over)).len() as f64 / facts.file_bytes as f64;
    assert!((0.9..1.1).contains(&ratio), "{ratio}");
    check_says(
        &reads::facts(map_of(json!({"size": 65536})).grid_spec()).text,
        &["65537 × 65537", "32 GiB on disk", "one edit covers 8192 × 8192"],
    );
}

#[test]
fn a_sketch_is_the_map_on_a_coarser_grid() {
    let request = new_map(json!({"size": 640, "style": "island", "seed": 4}));
    let (sketch, file) =
        (reads::sketch(&request, &game("{}")).unwrap(), MapFile::fresh(&request, &game("{}")).unwrap());
    assert_eq!((sketch.side, sketch.sea, sketch.materials.len()), (160, 0.0, 160 * 160));
    for index in (0..160 * 160).step_by(997) {
        let [x, z] = [index % 160, index / 160].map(|it| it as f64 * 4.0 - 318.0);
        assert!((sketch.heights[index] - height(file.map(), x, z)).abs() < 1.5);
    }
    assert!(sketch.colours.len() > 3 && sketch.colours.iter().all(|it| it.starts_with('#')));
}

#[test]
fn generate_empties_every_layer_unless_one_that_holds_something_is_locked() {
    let layer = |action| json!({"tool": "layer", "action": action, "name": "hill"});
    let map =
        edit(&flat(), json!({"edits": [layer("add"), {"tool": "sculpt", "at": [0, 0], "layer": "hill"}]}));
    assert_eq!(edited(&edit(&map, json!({"tool": "generate"}))), 0);
    check_refused(&edit(&map, layer("lock")), json!({"tool": "regenerate"}), Code::LayerLocked, &["hill"]);
}

#[test]
fn generating_says_what_it_left_of_the_old_land() {
    let generate = json!({"tool": "generate", "style": "hills", "clearing": {"radius": 0}});
    let fresh = outcome(&flat(), generate.clone());
    assert!(fresh.summary.ends_with("m of relief") && fresh.warnings.is_empty(), "{}", fresh.summary);
    let used = edit(
        &map_of(json!({"size": 64, "sea": 2})),
        json!({"tool": "road", "bake": true, "along": [[0, 0], [20, 0]]}),
    );
    check_says(&outcome(&used, generate).warnings.messages(), &["bare strip", "the sea stays at 2 m"]);
    check_says(&outcome(&used, json!({"tool": "regenerate"})).warnings[0].message, &["bare strip"]);
}

#[test]
fn a_new_map_takes_its_clearing_from_the_request() {
    let file = MapFile::fresh(
        &new_map(json!({"size": 64, "style": "hills", "clearing": {"radius": 7}})),
        &game("{}"),
    );
    assert_eq!(file.unwrap().map().fields()["landscape"]["clearing"]["radius"], 7);
}

#[test]
fn a_canyon_brings_its_sandstone_unless_the_map_has_one() {
    let canyon = |fields: Value| {
        edit(&map_of(with(json!({"size": 128}), fields)), json!({"tool": "generate", "style": "canyon"}))
    };
    let own = json!({"sandstone": {"from": "rock"}});
    assert_eq!(canyon(json!({"materials": own})).fields()["materials"], own);
    assert!(cells(&canyon(json!({}))).iter().any(|cell| look_of(cell) == "sandstone"));
}
