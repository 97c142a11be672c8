//! A whole level, and then a change of mind.

use serde_json::json;
use spawnite_terrain::{Map, reads};

use super::{all, changed, feature, features};
use crate::support::*;

fn valley() -> Map {
    let land = map_of(
        json!({"size": 1024, "cell": 2, "seed": 4, "sea": -12, "hills": {"amplitude": 10, "wavelength": 160}}),
    );
    let peak = |name, at, radius, height| json!({"tool": "stamp", "name": name, "at": at, "radius": radius, "height": height});
    all(
        &land,
        json!([
            peak("north", json!([-120, -300]), 300, 130),
            peak("south", json!([220, 330]), 260, 100),
            {"tool": "pad", "name": "castle", "at": [-60, -190], "radius": 18, "material": "stone"},
            {"tool": "river", "name": "main", "along": [[-505, 40], [-200, 70], [100, 20], [505, -40]], "radius": 7, "depth": 2},
            {"tool": "river", "name": "brook", "at": [190, 250], "plan": true, "radius": 3},
            {"tool": "road", "name": "high", "along": [[-450, 200], [-150, 160], [-40, -20], [300, -150]], "maxGrade": 8},
            {"tool": "road", "name": "climb", "along": [[-40, -20], [-60, -190]], "plan": true, "maxGrade": 11},
        ]),
    )
}

fn check_is_sound(map: &Map) {
    let found = reads::check(&load(&map.to_json(usize::MAX).unwrap().to_string()));
    assert!(found.is_empty(), "{found:?}");
    for (name, limit) in [("high", 8.0), ("climb", 11.0)] {
        assert!(feature(map, name).steepest_grade <= limit);
    }
    for river in ["main", "brook"] {
        let line = feature(map, river).centerline;
        assert!(line.iter().step_by(5).all(|&[x, _, z]| sample(map, x, z).depth > 0.0), "{river} is dry");
    }
    let level = feature(map, "castle").centerline[0][1];
    assert!(
        [(-74, -190), (-46, -190), (-60, -204)]
            .iter()
            .all(|&(x, z)| (height(map, x, z) - level).abs() < 0.05)
    );
}

#[test]
fn moving_the_road_and_raising_the_mountains_are_one_edit_each() {
    let map = valley();
    check_is_sound(&map);
    let moved =
        changed(&map, "high", json!({"set": {"along": [[-450, 260], [-130, 200], [-40, -20], [320, -90]]}}));
    check_is_sound(&moved);

    let done = outcome(&moved, json!({"tool": "scale", "all": true, "factor": 1.3, "level": 0}));
    assert!(height(done.change.after(), -120, -300) > 1.29 * height(&map, -120, -300));
    check_is_sound(done.change.after());
    assert_eq!(features(done.change.after()).len(), 7);
}
