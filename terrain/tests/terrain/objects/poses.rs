use std::sync::Arc;

use serde_json::json;
use spawnite_protocol::{Code, map_file::Family};
use spawnite_terrain::Library;

use super::*;

fn placing(prop: Value) -> Value {
    json!({"tool": "place", "props": [with(json!({"name": "hut"}), prop)]})
}

#[test]
fn an_aligned_prop_lies_on_the_slope_at_any_yaw_and_follows_it() {
    for yaw in [0, 37, 90, 200] {
        let map = edit(
            &slope(),
            placing(json!({"kind": "box", "at": [3, 4], "yaw": yaw, "scale": [4, 1, 2], "align": true})),
        );
        for corner in [[0.5, 0.0, 0.5], [-0.5, 0.0, 0.5], [0.5, 0.0, -0.5]] {
            let [x, y, z] = point_of(&prop(&map, "hut"), corner);
            check_near([x, y, z], [x, rise(x, z), z]);
        }
        let level = prop(&edit(&map, json!({"tool": "flatten", "all": true, "level": 1})), "hut");
        assert_eq!((level.pitch, level.roll, level.position[1]), (0.0, 0.0, 1.0));
    }
}

#[test]
fn a_tilted_and_stretched_prop_is_so_in_the_gltf() {
    let own = json!({"kind": "box", "at": [0, 0], "yaw": 30, "pitch": 20, "roll": -50, "scale": [1, 2, 3], "properties": {"a": 1}});
    let map = edit(&flat(), placing(own));
    let (bytes, _) = export(&map, "glb", json!({})).unwrap();
    let length = u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let scene: Value = serde_json::from_slice(&bytes[20..20 + length]).unwrap();
    let node = scene["nodes"].as_array().unwrap().iter().find(|it| it["name"] == "hut").unwrap();
    let [x, y, z, w]: [f64; 4] = serde_json::from_value(node["rotation"].clone()).unwrap();
    let east = [1.0 - 2.0 * (y * y + z * z), 2.0 * (x * y + z * w), 2.0 * (x * z - y * w)];
    check_near(east, point_of(&prop(&map, "hut"), [1.0, 0.0, 0.0]));
    assert_eq!((&node["scale"], &node["extras"]["properties"]), (&json!([1.0, 2.0, 3.0]), &json!({"a": 1})));
}

#[test]
fn a_pad_levels_and_clears_its_props_footprint_and_moves_with_it() {
    let bare = wood();
    let map = edit(
        &bare,
        placing(json!({"kind": "box", "at": [-20, 0], "scale": [16, 3, 6], "yaw": 90, "pad": true})),
    );
    let check_pad = |map: &Map, middle: f64| {
        let level = prop(map, "hut").position[1];
        assert!([(-3.0, -8), (3.0, 8), (0.0, 0)].iter().all(|&(x, z)| height(map, middle + x, z) == level));
        let is_under = |spot: spawnite_protocol::Spot| (spot.x - middle).abs() <= 3.0 && spot.z.abs() <= 8.0;
        assert!(standing(&bare, &Family::ALL).iter().any(|it| is_under(it.spot)));
        assert!(!standing(map, &Family::ALL).iter().any(|it| is_under(it.spot)));
        assert_eq!(sample(map, middle, 0).cover, 0.0);
    };
    check_pad(&map, -20.0);
    assert_ne!(height(&bare, -23, -8), height(&bare, -17, 8));

    let moved = edit(&map, json!({"tool": "transform", "props": ["hut"], "move": [40, 0]}));
    check_pad(&moved, 20.0);
    assert_eq!(sample(&moved, -20, 5).text, sample(&bare, -20, 5).text);
    assert!(heights(&edit(&moved, placing(json!({"pad": null})))) == heights(&bare));
}

#[test]
fn a_pad_takes_its_size_its_fade_and_a_fixed_props_height() {
    let pad = json!({"size": [10, 4], "fade": 3, "material": "stone"});
    let map = edit(&slope(), placing(json!({"kind": "marker", "position": [0, 5, 0], "pad": pad})));
    assert_eq!([height(&map, 5, 2), height(&map, 0, 8)], [5.0, -0.8]);
    assert_eq!(look(&map, 4, 1), "stone");
    let replaced = edit(&map, json!({"tool": "material", "name": "rock", "duplicate": true}));
    let replaced = edit(&replaced, placing(json!({"pad": {"material": "rock-2"}})));
    let replaced =
        edit(&replaced, json!({"tool": "material", "name": "rock-2", "remove": true, "replaceWith": "sand"}));
    assert_eq!(look(&replaced, 4, 1), "sand");
}

#[test]
fn a_pad_has_its_models_bounds_and_follows_them() {
    let game = |half: f64| {
        let manifest =
            json!({"inn": {"path": "inn.glb", "bounds": {"min": [-half, 0, -1], "max": [half, 3, 1]}}});
        Arc::new(
            Library::default()
                .with_manifest(&Library::read_manifest(manifest.to_string().as_bytes()).unwrap()),
        )
    };
    let map = edit(
        &slope().with_library(&game(4.0)).unwrap(),
        placing(json!({"model": "inn", "at": [0, 0], "pad": true})),
    );
    assert_eq!([height(&map, 4, 0), height(&map, 12, 0)], [0.0, 2.4]);
    assert_eq!(height(&map.with_library(&game(12.0)).unwrap(), 12, 0), 0.0);
}

#[test]
fn baking_a_pad_that_lies_under_a_props_moves_no_ground() {
    let map = edit(&slope(), json!({"tool": "pad", "name": "yard", "at": [0, 0], "radius": 5, "level": 3}));
    let map = edit(&map, placing(json!({"kind": "box", "at": [5, 0], "scale": 6, "pad": true})));
    assert!(heights(&edit(&map, json!({"tool": "feature", "name": "yard", "bake": true}))) == heights(&map));
}

#[test]
fn a_bad_pose_or_pad_is_refused_by_name() {
    for (own, words) in [
        (json!({"scale": [1, 2]}), "[x, y, z]"),
        (json!({"scale": [1, 0, 1]}), "above 0"),
        (json!({"pad": 3}), "must be true"),
        (json!({"pad": {"sise": 3}}), "did you mean \"size\""),
        (json!({"pad": {"size": -3}}), "above 0"),
        (json!({"group": ""}), "cannot name a group"),
    ] {
        check_refused(
            &flat(),
            placing(with(json!({"kind": "box", "at": [0, 0]}), own)),
            Code::InvalidRequest,
            &[words],
        );
    }
}

#[test]
fn a_games_own_values_under_these_keys_still_load_and_stay() {
    let own = json!({"kind": "box", "position": [1, 1], "group": 2, "pad": "A", "properties": [1], "align": "left"});
    let camp = json!({"center": [0, 0], "radius": 9, "hills": {"amplitude": 3}, "polygon": [[0, 0], [1, 0], [0, 1]], "group": 1});
    let fields = json!({"size": 64, "props": {"hut": own}, "regions": {"camp": camp}, "properties": [], "groups": ["a"]});
    let map = edit(&map_of(fields), json!({"tool": "sculpt", "at": [20, 20]}));
    let map = all(
        &map,
        json!([placing(json!({"yaw": 5})), {"tool": "transform", "props": ["hut"], "move": [1, 0]}]),
    );
    assert_eq!(map.fields()["props"]["hut"], with(own, json!({"position": [2, 1], "yaw": 5})));
    assert_ne!(height(&map, -5, -5), 0.0);
    assert_eq!(findings(&map, "unsupported-key").len(), 5);
    let unfit = json!({"tool": "fields", "set": {"props": {"well": {"kind": "box", "position": [0, 0], "group": 2}}}});
    check_refused(&map, unfit, Code::InvalidRequest, &["props.well.group"]);
}
