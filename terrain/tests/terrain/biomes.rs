//! Biomes: painted, given to a region, a rule or the whole map, and defined by a game.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use spawnite_protocol::{Code, map_file::Family, maps::NewMap, surface::Instance};
use spawnite_terrain::{Map, MapFile};

use crate::support::*;

fn meadow() -> Map {
    map_of(json!({"size": 192, "seed": 4, "scatter": densities(0.4)}))
}

fn set(set: Value) -> Value {
    json!({"tool": "fields", "set": set})
}

fn kinds_in(map: &Map, is_inside: impl Fn(&Instance) -> bool) -> BTreeSet<String> {
    standing(map, &Family::ALL).into_iter().filter(is_inside).map(|it| it.kind).collect()
}

fn share_of(map: &Map, biome: &str, x: i32, z: i32) -> f64 {
    sample(map, x, z).biomes.get(biome).copied().unwrap_or(0.0)
}

#[test]
fn a_painted_biome_brings_its_ground_and_plants_and_moves_nothing_outside_itself() {
    let map = meadow();
    let paint = json!({"tool": "biome", "name": "desert", "rect": [[20, -96], [96, 96]], "fade": 20});
    let file = commit(&load(&map.fields().to_string()), paint);
    for desert in [file.map(), load(&text(&file)).map()] {
        assert_eq!([-10, 60].map(|x| sample(desert, x, 0).material), ["grass", "sand"]);
        let shares = [-10, 10, 60].map(|x| share_of(desert, "desert", x, 0));
        assert!(shares[0] == 0.0 && 0.05 < shares[1] && shares[1] < 0.95 && shares[2] == 1.0, "{shares:?}");
        let inside = kinds_in(desert, |it| it.spot.x > 21.0);
        assert!(inside.contains("cactus") && !inside.contains("treeRound") && !inside.contains("grassTuft"));
        let west = |map| Vec::from_iter(standing(map, &Family::ALL).into_iter().filter(|it| it.spot.x < 0.0));
        assert_eq!(west(desert), west(&map));
    }
    let cleared = edit(file.map(), json!({"tool": "biome", "all": true, "clear": true}));
    check_same(&cleared, &map);
    assert_eq!(standing(&cleared, &Family::ALL), standing(&map, &Family::ALL));
}

#[test]
fn one_biome_painted_over_another_leaves_no_gap_and_no_crowding() {
    let both = json!({"edits": [
        {"tool": "biome", "name": "tropical", "all": true},
        {"tool": "biome", "name": "alpine", "at": [0, 0], "radius": 60, "falloff": 1},
    ]});
    let map = edit(&meadow(), both);
    for x in 0..70 {
        assert!(
            (share_of(&map, "tropical", x, 0) + share_of(&map, "alpine", x, 0) - 1.0).abs() < 0.011,
            "{x}"
        );
    }
    let mut trees = standing(&map, &[Family::Tree]);
    trees.retain(|it| it.spot.x.abs() > 64.0);
    assert!(trees.len() > 60);
    for (one, other) in
        trees.iter().enumerate().flat_map(|(at, one)| trees[..at].iter().map(move |it| (one, it)))
    {
        assert!(
            (one.spot.x - other.spot.x).hypot(one.spot.z - other.spot.z) >= 2.0 - 1e-9,
            "{one:?} {other:?}"
        );
    }
}

#[test]
fn paint_lies_over_a_region_which_lies_over_a_rule_and_the_maps_own_biome() {
    let ground = json!({"biome": "temperate", "rules": [{"above": [2, 6], "biome": "alpine"}]});
    let regions = json!({"bog": {"center": [30, 0], "radius": 9, "biome": "marsh"}});
    let slope =
        by_hand(&shaped(96, |x, _| x / 4.0), json!({"ground": ground, "regions": regions, "sea": -99}));
    let map = edit(&slope, json!({"tool": "biome", "name": "desert", "rect": [[28, -2], [32, 2]]}));
    let biomes = |x, z| Vec::from_iter(sample(&map, x, z).biomes.into_keys()).join(" ");
    assert_eq!([biomes(-20, 0), biomes(16, 40), biomes(30, 40)], ["temperate", "temperate alpine", "alpine"]);
    assert_eq!([biomes(30, 14), biomes(30, 6), biomes(30, 0)], ["marsh alpine", "marsh", "desert"]);
}

#[test]
fn each_built_in_biome_grows_its_own_and_nothing_where_it_would_not() {
    let signs = [
        ("temperate", "flowers"),
        ("alpine", "treeSnowy"),
        ("desert", "cactus"),
        ("tropical", "treePalm"),
        ("marsh", "reeds"),
        ("tundra", "bushDry"),
    ];
    for (biome, sign) in signs {
        let hills = json!({"amplitude": 14, "wavelength": 70});
        let map =
            map_of(json!({"size": 128, "seed": 2, "hills": hills, "sea": -1, "ground": {"biome": biome}}));
        let map = edit(&map, json!({"tool": "fill", "rect": [[-64, -64], [-30, 64]], "material": "snow"}));
        assert!(kinds_in(&map, |_| true).contains(sign), "{biome}");
        for it in standing(&map, &Family::ALL) {
            let under = sample(&map, it.spot.x, it.spot.z);
            let bears_snow = it.family == Family::Rock || ["treeSnowy", "treeDead"].contains(&&*it.kind);
            assert!(under.material != "snow" || bears_snow, "{it:?} in {biome}");
            assert!(under.depth <= if it.kind == "reeds" { 0.5 } else { 0.0 }, "{it:?} in {biome}");
        }
        assert_eq!(
            standing(&map, &[Family::Bush]).iter().any(|it| it.y < -1.1),
            ["temperate", "marsh"].contains(&biome)
        );
    }
}

#[test]
fn a_new_map_grows_no_leafy_tree_on_snow_and_a_stored_one_keeps_its_own() {
    let request: NewMap =
        serde_json::from_value(json!({"name": "new", "size": 96, "style": "hills"})).unwrap();
    let new = MapFile::fresh(&request, &game("{}")).unwrap().map().clone();
    let snowed = |map: &Map| edit(map, json!({"tool": "fill", "all": true, "material": "snow"}));
    assert!(kinds_in(&new, |_| true).contains("treeRound"));
    assert!(!kinds_in(&snowed(&new), |_| true).contains("treeRound"));
    assert_eq!(standing(&snowed(&meadow()), &Family::ALL), standing(&meadow(), &Family::ALL));
}

#[test]
fn a_games_own_biome_inherits_and_scales_the_cover() {
    let oasis = json!({
        "from": "desert", "base": "grass", "cover": 1.5, "rules": [{"overlay": "mud", "blend": 0}],
        "scatter": {"cactus": 0, "date": {"density": 1, "where": {"noise": {"scale": 30}}}},
    });
    let kinds = json!({"date": {"model": "palm", "family": "tree"}});
    let map =
        map_of(json!({"size": 96, "scatter": {"kinds": kinds}, "ground": {"biomes": {"oasis": oasis}}}));
    assert_eq!(standing(&map, &Family::ALL), []);
    let map = edit(&map, json!({"tool": "biome", "name": "oasis", "all": true}));
    assert_eq!((look(&map, 0, 0).as_str(), sample(&map, 0, 0).cover), ("grass", 1.5));
    let kinds = kinds_in(&map, |_| true);
    assert!(kinds.contains("date") && kinds.contains("bushDry") && !kinds.contains("cactus"), "{kinds:?}");

    let spot = standing(&map, &[Family::Tree])[0].spot;
    let erased = edit(&map, json!({"tool": "make-editable", "family": "tree", "spot": spot}));
    assert_eq!(findings(&erased, "stale-spots"), [""; 0]);

    let orphaned = edit(&map, set(json!({"ground": {"biomes": null}})));
    assert_eq!(standing(&orphaned, &Family::ALL), []);
    check_says(&findings(&orphaned, "unknown-biome")[0], &["oasis"]);
    let cleared = edit(&orphaned, json!({"tool": "biome", "name": "oasis", "all": true, "clear": true}));
    assert_eq!(block(&cleared), Value::Null);
}

#[test]
fn a_stored_map_keeps_its_own_use_of_the_new_names() {
    let scatter = |name: &str| json!({name: 1, "kinds": {name: {"model": "palm", "family": "rock"}}});
    let regions = json!({"a": {"center": [0, 0], "radius": 9, "biome": "forest"}, "b": {"center": [0, 0], "radius": 9, "biome": 7}});
    let map = map_of(json!({"size": 64, "regions": regions, "scatter": scatter("cactus")}));
    assert!(standing(&map, &[Family::Rock]).len() > 10 && standing(&map, &[Family::Tree]).is_empty());
    assert_eq!(look(&map, 0, 0), "grass");
    check_says(&findings(&map, "unknown-biome")[0], &["regions.a.biome", "forest"]);
}

#[test]
fn a_wrong_biome_is_refused_with_its_fix() {
    let (map, own) = (flat(), |entry: Value| set(json!({"ground": {"biomes": {"ash": entry}}})));
    let region = json!({"regions": {"a": {"center": [0, 0], "radius": 9, "biome": "dessert"}}});
    let paint = json!({"tool": "biome", "all": true, "name": "dessert"});
    for request in
        [paint, set(region), set(json!({"ground": {"biome": "dessert"}})), own(json!({"from": "dessert"}))]
    {
        check_refused(&map, request, Code::UnknownBiome, &["\"desert\"?"]);
    }
    check_refused(&map, json!({"tool": "biome", "all": true}), Code::InvalidRequest, &["give name"]);
    check_refused(&map, own(json!({"base": "snw"})), Code::UnknownMaterial, &["ground.biomes.ash.base"]);
    check_refused(&map, own(json!({"scatter": {"cactu": 1}})), Code::UnknownKind, &["cactus"]);
    check_refused(&map, own(json!({"scatter": {"log": 2}})), Code::InvalidRequest, &["from 0 to 1"]);
    let misspelt = json!({"scatter": {"log": {"density": 1, "where": {"abve": 1}}}});
    check_refused(&map, own(misspelt), Code::InvalidRequest, &["\"above\"?"]);
    check_refused(&map, own(json!({"rules": [{"biome": "marsh"}]})), Code::InvalidRequest, &["ground.rules"]);
    let desert = edit(&map, json!({"tool": "biome", "all": true, "name": "desert"}));
    let remove = json!({"tool": "material", "name": "sand", "remove": true, "replaceWith": "dirt"});
    check_refused(&desert, remove, Code::MaterialInUse, &["the desert biome lays sand"]);
}

#[test]
fn every_built_in_biome_suits_a_grid_of_any_cell() {
    for biome in ["temperate", "alpine", "desert", "tropical", "marsh", "tundra"] {
        for cell in [0.01, 0.046, 0.047, 1.0, 100.0] {
            let map = map_of(json!({"size": 8.0 * cell, "cell": cell, "ground": {"biome": biome}}));
            assert_eq!(sample(&map, 0.0, 0.0).biomes[biome], 1.0);
        }
    }
}

#[test]
fn a_hidden_region_lays_no_biome() {
    let regions = json!({"dry": {"center": [0, 0], "radius": 9, "biome": "desert", "group": "later"}});
    let map = by_hand(&flat(), json!({"regions": regions}));
    let hidden = edit(&map, json!({"tool": "group", "name": "later", "hidden": true}));
    assert_eq!([&map, &hidden].map(|map| sample(map, 0.5, 0.5).material), ["sand", "grass"]);
}
