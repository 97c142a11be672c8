//! Hydro, the eroded recipes, and the waters that follow from their drainage.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use serde_json::{Value, json};
use spawnite_protocol::{Code, Problem, edit::Relief};
use spawnite_terrain::{ImageSource, Library, Map, MapFile, Raster};

use crate::{landform::Figures, support::*};

fn kilometre(recipe: Value) -> Map {
    edit(&map_of(json!({"size": 1024, "cell": 4})), with(json!({"tool": "generate"}), recipe))
}

/// A smooth cone 100 m high and 250 m in radius, on a plain.
fn cone(cell: f64) -> Map {
    let raise = json!({"tool": "sculpt", "at": [0, 0], "radius": 250, "falloff": 1, "height": 100});
    edit(&map_of(json!({"size": 640, "cell": cell})), raise)
}

fn rained(map: &Map, more: Value) -> Map {
    edit(map, with(json!({"tool": "hydro", "all": true}), more))
}

fn ring(map: &Map, radius: f64) -> Vec<f64> {
    let at = |degrees: i32| f64::from(degrees).to_radians().sin_cos();
    (0..360).step_by(2).map(|degrees| height(map, radius * at(degrees).0, radius * at(degrees).1)).collect()
}

fn span(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max) - values.iter().copied().fold(f64::MAX, f64::min)
}

#[test]
fn every_eroded_style_drains_as_real_land_does() {
    let styles =
        ["hills", "ridge", "basin", "island", "mountains", "valley", "coast", "canyon", "archipelago"];
    for (style, seed) in styles.into_iter().zip(1..) {
        let map = kilometre(json!({"style": style, "seed": seed}));
        let figures = Figures::of(&map, if map.fields()["sea"].is_null() { i32::MIN } else { 0 });
        assert!(
            figures.has_real_valleys() && (figures.hollows < 0.04 || style == "basin"),
            "{style}: {figures:?}"
        );
    }
}

#[test]
fn hydro_gives_a_smooth_ridge_real_valleys() {
    let landscape = json!({"style": "ridge", "relief": 200, "featureSize": 512});
    let smooth = map_of(json!({"size": 1024, "cell": 4, "landscape": landscape}));
    assert!(!Figures::of(&smooth, i32::MIN).has_real_valleys());
    let figures = Figures::of(&rained(&smooth, json!({})), i32::MIN);
    assert!(figures.has_real_valleys() && figures.hollows < 0.04, "{figures:?}");
}

#[test]
fn a_shape_keeps_its_outline_and_about_its_height_and_its_valleys_deepen_with_the_amount() {
    let before = cone(4.0);
    let [light, half, full] = [0.03, 0.2, 1.0].map(|amount| rained(&before, json!({"amount": amount})));
    let depths = [&before, &light, &half, &full].map(|map| span(&ring(map, 120.0)));
    assert!(depths.is_sorted() && depths[0] < 3.0 && depths[3] > 25.0, "{depths:?}");
    let top = f64::from(heights(&full).into_iter().max().unwrap()) / 1000.0;
    assert!((85.0..110.0).contains(&top), "{top}");
    assert!(ring(&full, 310.0).iter().all(|height| height.abs() < 1.0));
    // Fans lie at its foot.
    assert!(ring(&full, 250.0).iter().sum::<f64>() / 180.0 > 0.3);
}

#[test]
fn the_valleys_are_the_same_at_any_cell_size() {
    let [coarse, fine] = [2.0, 1.0].map(|cell| rained(&cone(cell), json!({"valleySize": 150})));
    let [ours, theirs] =
        [&coarse, &fine].map(|map| [80.0, 120.0, 160.0].map(|radius| ring(map, radius)).concat());
    let apart = ours.iter().zip(&theirs).map(|(a, b)| (a - b).abs()).sum::<f64>() / ours.len() as f64;
    assert!(apart < 0.08 * span(&ring(&fine, 120.0)), "{apart}");
}

#[test]
fn hard_ground_stands_steeper_and_a_smaller_size_gives_more_valleys() {
    let before = cone(4.0);
    let roughness =
        |more| ring(&rained(&before, more), 130.0).windows(2).map(|it| (it[1] - it[0]).abs()).sum::<f64>();
    assert!(roughness(json!({"hardness": 1})) > 1.15 * roughness(json!({"hardness": 0})));
    let valleys = |size: i32| {
        let ring = ring(&rained(&before, json!({"valleySize": size})), 130.0);
        let mean = ring.iter().sum::<f64>() / ring.len() as f64;
        ring.windows(2).filter(|it| it[0] > mean && it[1] <= mean).count()
    };
    assert!(valleys(50) > valleys(300), "{} {}", valleys(50), valleys(300));
    check_refused(
        &before,
        json!({"tool": "hydro", "all": true, "valleySize": 10}),
        Code::InvalidRequest,
        &["24"],
    );
}

#[test]
fn a_place_with_a_hard_edge_is_left_with_no_wall() {
    let before = cone(2.0);
    let after = edit(&before, json!({"tool": "hydro", "rect": [[0, -150], [200, 150]]}));
    let moved = |x: i32| {
        (-150..150).map(|z| (height(&after, x, z) - height(&before, x, z)).abs()).fold(0.0, f64::max)
    };
    assert!(moved(-2) == 0.0 && moved(0) < 3.0 && moved(90) > 10.0, "{:?}", [-2, 0, 90].map(moved));
}

#[test]
fn a_held_brush_goes_on_cutting() {
    let before = cone(4.0);
    let cut = |dabs: usize| {
        let after = edit(&before, json!({"tool": "hydro", "along": vec![[120, 0]; dabs], "radius": 100}));
        heights(&before).into_iter().zip(heights(&after)).map(|(was, now)| was - now).max().unwrap()
    };
    let cuts = [2, 10, 30].map(cut);
    assert!(cuts[0] > 100 && cuts[1] > 2 * cuts[0] && cuts[2] > cuts[1], "{cuts:?}");
}

#[test]
fn a_sketch_puts_a_range_a_valley_a_plain_and_the_sea_where_it_says() {
    let map = kilometre(json!({"style": "hills", "relief": 200, "clearing": {"radius": 0}, "sketch": [
        {"kind": "range", "along": [[-450, -250], [450, -250]]},
        {"kind": "valley", "along": [[200, -512], [200, 400]]},
        {"kind": "plain", "polygon": [[-350, 50], [-150, 50], [-150, 200], [-350, 200]]},
        {"kind": "sea", "side": "south"},
    ]}));
    let across = |x: i32| (-400..-100).step_by(8).map(|z| height(&map, x, z)).fold(0.0, f64::max);
    assert!(across(-250) > 80.0 && across(200) < 40.0, "{} {}", across(-250), across(200));
    assert!(span(&[-320, -250, -180].map(|x| height(&map, x, 120))) < 6.0);
    assert!(
        [-400, 0, 400]
            .iter()
            .all(|&x| sample(&map, x, 450).depth > 5.0 && sample(&map, x, -450).depth == 0.0)
    );
    for mark in [json!({"kind": "range"}), json!({"kind": "sea", "side": "east", "along": [[0, 0]]})] {
        check_refused(
            &flat(),
            json!({"tool": "generate", "sketch": [mark]}),
            Code::InvalidRequest,
            &["one place"],
        );
    }
}

#[test]
fn relief_only_scales_the_land_and_extending_the_map_continues_it() {
    let recipe = |relief| json!({"tool": "generate", "style": "mountains", "relief": relief, "clearing": {"radius": 0}});
    let [low, high] = [30, 60].map(|relief| edit(&map_of(json!({"size": 256, "cell": 2})), recipe(relief)));
    assert!(heights(&low).into_iter().zip(heights(&high)).all(|(low, high)| (2 * low - high).abs() <= 2));
    let wider = edit(&low, json!({"tool": "resize", "extend": {"east": 400}}));
    assert_eq!(ring(&wider, 120.0), ring(&low, 120.0));
    let row: Vec<f64> = (100..528).step_by(2).map(|x| height(&wider, x, -60)).collect();
    assert!(span(&row[100..]) > 5.0 && row.windows(2).all(|it| (it[1] - it[0]).abs() < 4.0));
}

#[derive(Default)]
struct Cache {
    kept: Mutex<HashMap<u64, Vec<u8>>>,
    erosions: Mutex<usize>,
}

impl ImageSource for Cache {
    fn image(&self, _: &str) -> Result<Arc<Raster>, Problem> {
        unreachable!()
    }
    fn stamp(&self, _: &str) -> Result<Arc<Relief>, Problem> {
        unreachable!()
    }
    fn cached_land(&self, key: u64) -> Option<Vec<u8>> {
        self.kept.lock().unwrap().get(&key).cloned()
    }
    fn cache_land(&self, key: u64, bytes: &[u8]) {
        *self.erosions.lock().unwrap() += 1;
        self.kept.lock().unwrap().insert(key, bytes.into());
    }
}

#[test]
fn a_map_is_eroded_once_unless_what_was_kept_is_damaged() {
    let cache = Arc::new(Cache::default());
    let library = Arc::new(Library::default().with_images(cache.clone()));
    let open = |seed: i32| {
        let text = json!({"seed": seed, "size": 64, "landscape": {"style": "canyon"}}).to_string();
        let ground = heights(MapFile::parse("map.json", text.as_bytes(), &library, None).unwrap().map());
        (ground, *cache.erosions.lock().unwrap())
    };
    let (first, _) = open(1);
    assert!(open(1) == (first.clone(), 1));
    cache.kept.lock().unwrap().values_mut().for_each(|bytes| bytes[40_002] ^= 1);
    assert!(open(1) == (first.clone(), 2));
    assert!(open(2).0 != first);
}

fn features(map: &Map) -> Vec<(String, Value)> {
    map.fields()["features"].as_object().unwrap().clone().into_iter().collect()
}

#[test]
fn drainage_lays_editable_rivers_down_the_valleys_that_join_and_reach_the_sea() {
    let dry = kilometre(json!({"style": "coast", "seed": 2}));
    let done = outcome(&dry, json!({"tool": "drainage", "rivers": 8}));
    let (map, rivers) = (done.change.after(), features(done.change.after()));
    assert!(done.warnings.is_empty() && rivers.len() == 8, "{} {}", done.summary, done.warnings.messages());
    let mut at_sea = 0;
    for (name, river) in &rivers {
        let spots: Vec<[f64; 2]> = serde_json::from_value(river["along"].clone()).unwrap();
        assert!(
            spots.len() < 40 && spots.iter().all(|&[x, z]| height(&dry, x, z) - height(map, x, z) < 5.0),
            "{name}"
        );
        let ([x, z], others) =
            (spots[spots.len() - 1], edit(map, json!({"tool": "feature", "name": name, "remove": true})));
        let is_at_the_edge = x.abs().max(z.abs()) > 510.0;
        assert!(is_at_the_edge || sample(&others, x, z).depth > 0.0, "{name} ends on dry land");
        at_sea += usize::from(height(&dry, x, z) < 0.0);
    }
    assert!(at_sea > 0 && at_sea < 8, "{at_sea}");
    assert_eq!(features(&edit(map, json!({"tool": "drainage", "rivers": 2}))).len(), 10);
    check_says(&outcome(&flat(), json!({"tool": "drainage", "rivers": 0})).summary, &["changed nothing"]);
}

#[test]
fn a_lake_fills_a_hollow_but_drowns_nothing_that_was_built_there() {
    let bowl = shaped(120, |x, z| (x.hypot(z) * 0.3).min(12.0));
    let lake = json!({"tool": "drainage", "rivers": 0});
    assert!(sample(&edit(&bowl, lake.clone()), 30, 0).depth > 2.0);
    let built = edit(&edit(&bowl, json!({"tool": "place", "props": [{"kind": "box", "at": [20, 0]}]})), lake);
    assert!(sample(&built, 0, 0).depth > 5.0 && sample(&built, 20, 0).depth == 0.0);
}

#[test]
fn drainage_gives_a_basin_its_lake_and_digs_no_river_under_the_default_sea() {
    for (style, seed) in [("basin", 1), ("basin", 77), ("mountains", 77)] {
        let land = json!({"tool": "generate", "style": style, "seed": seed});
        let done =
            attempt(&edit(&map_of(json!({"size": 512, "cell": 2})), land), &json!({"tool": "drainage"}))
                .unwrap();
        assert!(done.warnings.iter().all(|it| !it.message.contains("sea")), "{:?}", done.warnings);
        assert!(style != "basin" || !done.summary.contains("0 lakes"), "{}", done.summary);
    }
}

#[test]
fn a_recipe_keeps_a_map_s_woods_off_its_snow() {
    let woods = map_of(json!({"size": 256, "scatter": {"treeRound": 1}}));
    let map = edit(&woods, json!({"tool": "generate", "style": "mountains", "relief": 50}));
    let under = |it: &spawnite_protocol::surface::Instance| sample(&map, it.spot.x, it.spot.z).material;
    let trees = standing(&map, &[spawnite_protocol::map_file::Family::Tree]);
    assert!(trees.len() > 100 && cells(&map).iter().any(|it| it.material == "snow"));
    assert!(trees.iter().all(|it| under(it) != "snow"));
}

#[test]
fn a_sketched_valley_falls_from_its_first_point_to_its_last() {
    let line = [[-60, -512], [40, -280], [-40, -40], [30, 200], [-20, 512]];
    let map = kilometre(json!({"style": "valley", "relief": 170, "clearing": {"radius": 0}, "sketch": [
        {"kind": "valley", "along": line, "width": 380},
    ]}));
    let floor = |[x, z]: [i32; 2]| {
        (-80..=80).step_by(8).map(|aside| height(&map, x + aside, z)).fold(f64::MAX, f64::min)
    };
    let floors = line.map(floor);
    assert!(floors[1..].is_sorted_by(|upper, lower| upper > lower) && floors[0] > floors[3], "{floors:?}");
}
