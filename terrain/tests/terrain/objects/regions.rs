use spawnite_protocol::{Code, map_file::Family};

use super::*;

/// An L, whose box's middle lies outside it.
fn corner(own: Value) -> Value {
    let polygon = json!([[-30, -30], [30, -30], [30, -10], [-10, -10], [-10, 30], [-30, 30]]);
    json!({"tool": "region", "name": "camp", "set": with(json!({"polygon": polygon}), own)})
}

#[test]
fn a_polygon_shapes_paints_plants_and_masks_its_own_ground_alone() {
    let map = edit(&wood(), corner(json!({"hills": {}, "material": "sand", "scatter": {}, "fade": 4})));
    assert_eq!((height(&map, -20, 20), look(&map, 20, -20)), (0.0, "sand".into()));
    assert_eq!(sample(&map, 5, 5).text, sample(&wood(), 5, 5).text);
    assert!((height(&map, 5, -8) - height(&wood(), 5, -8) / 2.0).abs() < 0.002);
    let trees = standing(&map, &[Family::Tree]);
    let count = |x: f64, z: f64| {
        trees.iter().filter(|it| (it.spot.x - x).abs() < 9.0 && (it.spot.z - z).abs() < 9.0).count()
    };
    assert!(count(-20.0, 20.0) == 0 && count(15.0, 15.0) > 0);

    for place in [json!({"region": "camp"}), json!({"all": true, "where": {"region": "camp"}})] {
        let filled = edit(&map, with(json!({"tool": "fill", "material": "snow"}), place));
        assert_eq!([look(&filled, 20, -20) == "snow", look(&filled, 5, 5) == "snow"], [true, false]);
    }
    assert_eq!([(20, -10), (20, -9)].map(|(x, z)| sample(&map, x, z).regions.len()), [1, 0]);
}

#[test]
fn a_region_changes_shape_and_its_rules_follow_its_name() {
    let rules =
        json!({"tool": "fields", "set": {"ground": {"rules": [{"region": "camp", "material": "mud"}]}}});
    let map = all(&flat(), json!([corner(json!({})), rules]));
    let map = edit(
        &map,
        json!({"tool": "region", "name": "camp", "set": {"center": [5, 5], "radius": 3}, "newName": "fire"}),
    );
    assert_eq!(map.fields()["regions"], json!({"fire": {"center": [5, 5], "radius": 3}}));
    assert_eq!([look(&map, 5, 5), look(&map, -20, 20)], ["mud", "grass"]);
    check_refused(
        &map,
        json!({"tool": "region", "name": "fire", "remove": true}),
        Code::UnknownRegion,
        &["ground.rules[0]"],
    );
}

#[test]
fn a_shapeless_or_misspelt_entry_is_refused() {
    for (tool, set, words) in [
        ("region", json!({"center": [0, 0]}), "\"radius\" is missing"),
        ("region", json!({"polygon": [[0, 0], [1, 1]]}), "at least 3"),
        ("region", json!({"polygon": [[0, 0], [1, 1], [1, 0]], "radius": 2}), "polygon or a circle"),
        ("region", json!({"center": [0, 0], "radius": 2, "fadee": 1}), "did you mean \"fade\""),
        ("path", json!({"points": [[0, 0]]}), "halfWidth"),
        ("view", json!({"eye": [0, 1, 2]}), "target"),
    ] {
        check_refused(&flat(), json!({"tool": tool, "set": set}), Code::InvalidRequest, &[words]);
    }
}

#[test]
fn a_polygon_with_nothing_inside_is_refused() {
    for polygon in [json!([[0, 0], [9, 9], [18, 18]]), json!([[1, 1], [1, 1], [1, 1]])] {
        let request = json!({"tool": "region", "set": {"polygon": polygon}});
        check_refused(&flat(), request, spawnite_protocol::Code::InvalidRequest, &["lie in a line"]);
    }
}

#[test]
fn a_region_takes_only_a_known_biome_and_rules_follow_a_path_s_new_name() {
    let request = json!({"tool": "region", "set": {"center": [0, 0], "radius": 5, "biome": "dessert"}});
    check_refused(&flat(), request, spawnite_protocol::Code::UnknownBiome, &["desert"]);
    let rule = json!({"near": {"path": "way", "within": 5}, "material": "sand"});
    let fields =
        json!({"paths": {"way": {"points": [[-9, 0], [9, 0]], "halfWidth": 1}}, "ground": {"rules": [rule]}});
    let map = edit(&by_hand(&flat(), fields), json!({"tool": "path", "name": "way", "newName": "lane"}));
    assert_eq!(look(&map, 0.5, 3.5), "sand");
}
