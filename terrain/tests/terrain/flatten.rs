use serde_json::{Value, json};
use spawnite_terrain::Map;

use crate::support::*;

fn flatten(map: &Map, fields: Value) -> Map {
    edit(map, with(json!({"tool": "flatten"}), fields))
}

/// As high as it is far east.
fn slope() -> Map {
    shaped(64, |x, _| x)
}

#[test]
fn flatten_moves_by_strength_times_weight_toward_the_level() {
    let map = flatten(&flat(), json!({"at": [0, 0], "radius": 8, "level": 6.4, "strength": 0.5}));
    check_profile(&map, 3, "3.2 3.2 2.7 1.6 0.5 .");
}

#[test]
fn flattened_hills_come_out_exactly_level() {
    for level in [2.0, -7.123, 9999.999, -10_000.0] {
        let map = flatten(&hilly(70, 1.0), json!({"all": true, "level": level}));
        assert_eq!(heights(&map), [(level * 1000.0_f64).round() as i32; 71 * 71]);
    }
    let map = flatten(&shaped(2, |_, _| -9999.998), json!({"at": [0, 0], "level": 9999.999}));
    assert_eq!(height(&map, 0, 0), 9999.999);
}

#[test]
fn the_middle_of_a_dab_is_exactly_level_at_any_falloff() {
    for falloff in [0.0, 0.1, 0.3, 0.5, 0.7] {
        let map = flatten(&flat(), json!({"at": [0, 0], "radius": 10, "falloff": falloff, "level": 900}));
        assert_eq!([0, 1, 2].map(|x| height(&map, x, 0)), [900.0; 3]);
    }
}

#[test]
fn a_stroke_levels_to_the_height_where_it_starts() {
    let map = flatten(&slope(), json!({"along": [[2.5, 0], [20, 0]], "radius": 4}));
    check_profile(&map, 14, "2.5 2.5 2.5 2.5 2.5 2.5");
}

#[test]
fn a_stroke_that_starts_off_the_map_levels_to_the_nearest_edge() {
    assert_eq!(height(&flatten(&slope(), json!({"along": [[-50, 0], [-20, 0]]})), -22, 0), -32.0);
}

#[test]
fn an_area_levels_to_its_mean() {
    check_profile(&flatten(&slope(), json!({"rect": [[1, -2], [4, 2]]})), 0, "0 2.5 2.5 2.5 2.5 5");
    assert_eq!(height(&flatten(&slope(), json!({"rect": [[30, -2], [90, 2]]})), 30, 0), 31.0);
    assert_eq!(
        height(&flatten(&slope(), json!({"rect": [[-40, -40], [29, 40]], "invert": true})), 30, 0),
        31.0
    );
}

#[test]
fn direction_keeps_to_filling_or_to_cutting() {
    for place in [json!({"all": true}), json!({"at": [0, 0], "radius": 9})] {
        let toward =
            |direction| flatten(&slope(), with(place.clone(), json!({"level": 0.5, "direction": direction})));
        check_profile(&toward("raise"), -1, "0.5 0.5 1 2");
        check_profile(&toward("lower"), -1, "-1 0 0.5 0.5");
        check_profile(&toward("both"), -1, "0.5 0.5 0.5 0.5");
    }
}
