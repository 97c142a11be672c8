use std::sync::Arc;

use serde_json::{Value, json};
use spawnite_protocol::{
    Code,
    edit::{BUILT_IN_STAMPS, Relief, Tool},
};
use spawnite_terrain::{Engine, Map, run};

use crate::support::*;

fn stamp(name: &str, more: Value) -> Value {
    with(json!({"tool": "stamp", "stamp": name, "at": [0, 0], "radius": 30, "height": 10}), more)
}

#[test]
fn each_built_in_stamp_has_its_landform_and_dies_out_at_its_rim() {
    let [mountain, crater, mesa, dune, volcano] =
        BUILT_IN_STAMPS.map(|name| edit(&flat(), stamp(name, json!({}))));
    assert!(height(&mountain, 0, 0) == 10.0 && heights(&mountain).iter().all(|&it| it <= 10_000));
    assert!(height(&crater, 0, 0) == -10.0 && height(&crater, 17, 0) > 1.0);
    assert!((-8..=8).all(|x| height(&mesa, x, 0) == 10.0));
    assert!(height(&dune, -8, 0) > 5.0 && height(&dune, 9, 0) == 0.0, "a long slope, and a slip face");
    assert!(height(&volcano, 5, 0) > height(&volcano, 0, 0) + 1.5);
    for map in [mountain, crater, mesa, dune, volcano] {
        assert!([(29, 0), (0, -29), (-20, 21)].iter().all(|&(x, z)| height(&map, x, z).abs() < 0.02));
    }
    check_refused(&flat(), stamp("volcanoe", json!({})), Code::UnknownStamp, &["\"volcano\""]);
}

#[test]
fn a_stamp_is_added_or_stood_at_its_level() {
    let plateau = edit(&flat(), json!({"tool": "fill", "all": true, "level": 4}));
    let top_and_flank = |more| {
        let map = edit(&plateau, stamp("mesa", with(json!({"falloff": 0}), more)));
        [height(&map, 0, 0), height(&map, 29, 0).round()]
    };
    assert_eq!(top_and_flank(json!({})), [14.0, 4.0]);
    assert_eq!(top_and_flank(json!({"mode": "max"})), [10.0, 4.0]);
    assert_eq!(top_and_flank(json!({"mode": "min"})), [4.0, 0.0]);
    assert_eq!(top_and_flank(json!({"mode": "set", "level": 1})), [11.0, 1.0]);
    let buried = outcome(&hilly(64, 1.0), stamp("mesa", json!({"mode": "max", "level": -90})));
    check_says(&buried.warnings[0].message, &["under the ground", "level"]);
}

#[test]
fn an_image_is_fitted_to_the_place_north_up_and_turns_anticlockwise() {
    let pressed = |yaw| {
        let mut edits =
            edits(&json!({"tool": "stamp", "rect": [[-10, -10], [10, 10]], "height": 3, "yaw": yaw}))
                .unwrap();
        let Tool::Stamp(tool) = &mut edits[0].tool else { panic!() };
        tool.image = Some(Arc::new(Relief { width: 2, height: 2, values: vec![0, 21845, 43690, 65535] }));
        let done = run(&flat(), &edits, Engine::default()).unwrap();
        [(-10, -10), (10, -10), (-10, 10), (10, 10), (0, 0)].map(|(x, z)| height(done.change.after(), x, z))
    };
    assert_eq!(pressed(0), [0.0, 1.0, 2.0, 3.0, 1.5]);
    assert_eq!(pressed(90), [1.0, 3.0, 0.0, 2.0, 1.5]);
}

/// Hills, with sand in the north-east cell of the square round (-20, -20), and snow round (10, 10).
fn painted_hills() -> Map {
    let fills = json!([
        {"tool": "fill", "rect": [[-16, -25], [-15, -24]], "material": "sand"},
        {"tool": "fill", "rect": [[0, 0], [20, 20]], "material": "snow"},
    ]);
    edit(&hilly(64, 1.0), json!({"edits": fills}))
}

#[test]
fn a_copy_has_exactly_the_heights_and_the_paint_of_its_source_turned_or_mirrored() {
    let map = painted_hills();
    type Landing = fn(f64, f64) -> (f64, f64);
    let cases: [(Value, Landing); 4] = [
        (json!({}), |x, z| (x, z)),
        (json!({"yaw": 90}), |x, z| (z, -x)),
        (json!({"mirror": true}), |x, z| (-x, z)),
        (json!({"mirror": true, "yaw": -540}), |x, z| (x, -z)),
    ];
    for (more, lands) in cases {
        let copied =
            edit(&map, with(json!({"tool": "copy", "rect": [[-25, -25], [-15, -15]], "to": [10, 10]}), more));
        for (x, z) in (-5..=5).flat_map(|x| (-5..=5).map(move |z| (f64::from(x), f64::from(z)))) {
            assert_eq!(
                height(&copied, 10.0 + lands(x, z).0, 10.0 + lands(x, z).1),
                height(&map, x - 20.0, z - 20.0)
            );
        }
        assert_eq!(edited(&copied), 121);
        assert_eq!(look(&copied, 10.0 + lands(4.5, -4.5).0, 10.0 + lands(4.5, -4.5).1), "sand");
        assert!(!sample(&copied, 10, 10).painted && look(&copied, 16, 10) == "snow");
    }
}

#[test]
fn a_copy_onto_its_own_source_reads_the_ground_as_it_was() {
    let map = painted_hills();
    let copied = edit(&map, json!({"tool": "copy", "all": true, "to": [3, 0], "height": 2}));
    assert!((-29..=32).all(|x| (height(&copied, x, 5) - height(&map, x - 3, 5) - 2.0).abs() < 1e-9));
    assert_eq!(offset(&copied, -30, 5), None, "nothing comes from off the map");
}

#[test]
fn a_copy_from_or_to_nowhere_is_refused() {
    check_refused(
        &flat(),
        json!({"tool": "copy", "at": [0, 0], "to": [90, 0]}),
        Code::OutsideMap,
        &["the copy at (90, 0)"],
    );
    check_refused(
        &flat(),
        json!({"tool": "copy", "at": [90, 0], "to": [0, 0]}),
        Code::OutsideMap,
        &["ground to copy"],
    );
}
