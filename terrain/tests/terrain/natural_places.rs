//! Rings, arcs, curves, rough edges and named spots in edits, and the figures in their answers.

use serde_json::{Value, json};
use spawnite_protocol::{Code, Spot, map_file::Family};
use spawnite_terrain::{Engine, Map, Stroke, questions};

use crate::{questions::ask, random::for_all, support::*};

fn raised(place: Value) -> Map {
    edit(&flat(), with(json!({"tool": "sculpt", "height": 2}), place))
}

fn spots() -> impl Iterator<Item = (f64, f64)> {
    (-32..=32).flat_map(|z| (-32..=32).map(move |x| (f64::from(x), f64::from(z))))
}

#[test]
fn a_ring_is_a_band_round_its_centre_and_an_arc_runs_clockwise() {
    let band = json!({"at": [2, -3], "ring": 20, "radius": 3, "falloff": 0});
    let ring = raised(band.clone());
    for (x, z) in spots() {
        let off = ((x - 2.0).hypot(z + 3.0) - 20.0).abs();
        assert!((off - 3.0).abs() < 0.05 || (height(&ring, x, z) == 2.0) == (off < 3.0), "{x}, {z}");
    }
    let round = |map: &Map| [(2, -23), (22, -3), (2, 17), (-18, -3)].map(|(x, z)| height(map, x, z));
    assert_eq!(round(&raised(with(band.clone(), json!({"arc": [80, 190]})))), [0.0, 2.0, 2.0, 0.0]);
    assert_eq!(round(&raised(with(band, json!({"arc": [260, 10]})))), [2.0, 0.0, 0.0, 2.0]);
}

#[test]
fn a_road_and_a_wall_close_their_rings_with_few_points() {
    for tool in [json!({"tool": "road"}), json!({"tool": "line", "kind": "wall"})] {
        let map = edit(&flat(), with(tool, json!({"name": "round", "at": [0, 0], "ring": 20})));
        let along = map.fields()["features"]["round"]["along"].as_array().unwrap().clone();
        assert!(along.len() == 25 && along[0] == along[24], "{along:?}");
        let line = ask(questions::profile, &map, json!({"path": "round"})).unwrap();
        assert!((line.distance - 125.66).abs() < 0.5, "{}", line.text);
    }
}

#[test]
fn a_curve_passes_through_its_points_and_leaves_the_straight_legs() {
    let line = json!({"along": [[-28, 20], [0, -20], [28, 20]], "radius": 1.5, "falloff": 0});
    let (straight, curved) = (raised(line.clone()), raised(with(line, json!({"curve": true}))));
    assert_eq!([(-28, 20), (0, -20), (28, 20)].map(|(x, z)| height(&curved, x, z)), [2.0; 3]);
    assert_eq!([&straight, &curved].map(|map| height(map, -7, -10)), [2.0, 0.0]);
}

#[test]
fn a_rough_edge_wanders_within_its_distance_and_is_the_same_for_paint() {
    for_all(12, (-6..6, -6..6, 2..5), |(east, south, rough)| {
        let disc = json!({"at": [east, south], "radius": 16, "falloff": 0, "rough": rough});
        let map = edit(&raised(disc.clone()), with(json!({"tool": "paint", "material": "sand"}), disc));
        let (mut strays, most) = (0, f64::from(rough) * 2.0_f64.sqrt() + 1.5);
        for (x, z) in spots().filter(|it| it.0 < 32.0 && it.1 < 32.0) {
            let (beyond, up) = ((x - f64::from(east)).hypot(z - f64::from(south)) - 16.0, height(&map, x, z));
            assert!(beyond.abs() < most || up == if beyond < 0.0 { 2.0 } else { 0.0 }, "{x}, {z}");
            strays += usize::from(beyond.abs() > 0.7 && (up > 1.0) == (beyond > 0.0));
            let corners =
                [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(|it| height(&map, x + it.0, z + it.1));
            let is_sand = sample(&map, x + 0.5, z + 0.5).material == "sand";
            assert!(corners != [if is_sand { 0.0 } else { 2.0 }; 4], "{x}, {z}");
        }
        assert!(strays > 5, "{strays}");
    });
}

#[test]
fn a_rough_place_and_its_inverse_make_up_the_whole() {
    let place = json!({"rect": [[-40, -10], [12, 14]], "fade": 5, "rough": 4});
    let both =
        edit(&raised(place.clone()), with(json!({"tool": "sculpt", "height": 2, "invert": true}), place));
    assert!(heights(&both).iter().all(|it| (it - 2000).abs() <= 1));
}

#[test]
fn a_rough_pad_stays_editable_and_a_rough_river_keeps_its_ends() {
    let pad = json!({"tool": "pad", "name": "yard", "at": [0, 0], "level": 3, "rough": 4});
    let resized = edit(
        &edit(&flat(), with(pad.clone(), json!({"radius": 9}))),
        json!({"tool": "feature", "name": "yard", "set": {"radius": 14}}),
    );
    assert_eq!(heights(&resized), heights(&edit(&flat(), with(pad.clone(), json!({"radius": 14})))));
    assert_ne!(heights(&resized), heights(&edit(&flat(), with(pad, json!({"radius": 14, "rough": 0})))));

    let map =
        edit(&flat(), json!({"tool": "river", "name": "beck", "along": [[-30, 0], [30, 0]], "rough": 4}));
    let along: Vec<Spot> = serde_json::from_value(map.fields()["features"]["beck"]["along"].clone()).unwrap();
    assert_eq!([along[0], along[along.len() - 1]], [Spot::new(-30.0, 0.0), Spot::new(30.0, 0.0)]);
    assert!(along.iter().any(|it| it.z.abs() > 1.0) && along.iter().all(|it| it.z.abs() <= 4.0), "{along:?}");
}

#[test]
fn an_edit_may_name_what_an_earlier_one_of_its_batch_made() {
    let made = [
        json!({"tool": "place", "props": [{"name": "gate", "kind": "marker", "position": [-20, 4]}]}),
        json!({"tool": "pad", "name": "keep", "rect": [[10, -20], [20, -10]]}),
    ];
    let built = |gate: Value, keep: Value| {
        let road = json!({"tool": "road", "name": "way", "along": [gate, [0, 0], keep]});
        let moat = json!({"tool": "sculpt", "at": keep, "ring": 11, "radius": 2, "height": 1, "lower": true});
        edit(&flat(), json!({"edits": [made[0], made[1], road, moat]}))
    };
    check_same(&built(json!("gate"), json!("keep")), &built(json!([-20, 4]), json!([15, -15])));
}

#[test]
fn shaping_that_cannot_be_honoured_is_refused() {
    for (place, words) in [
        (json!({"at": "nowhere"}), "is named \"nowhere\""),
        (json!({"at": [0, 0], "arc": [0, 90]}), "give ring"),
        (json!({"along": [[0, 0], [1, 1]], "ring": 4}), "give at"),
        (json!({"at": [0, 0], "ring": -4}), "ring is -4"),
        (json!({"at": [0, 0], "ring": 4, "arc": [9, 9]}), "ends where it begins"),
        (json!({"at": [0, 0], "curve": true}), "curve would do nothing"),
        (json!({"all": true, "rough": 2}), "has no edge"),
    ] {
        check_refused(&flat(), with(json!({"tool": "sculpt"}), place), Code::InvalidRequest, &[words]);
    }
    let rough = edits(&json!({"tool": "sculpt", "at": [0, 0], "rough": 2})).unwrap().remove(0);
    let more =
        Stroke::begin(&flat(), rough, Engine::default()).unwrap().extend(&[Spot::new(4.0, 0.0).into()]);
    check_says(&more.unwrap_err().detail, &["send it whole"]);
}

#[test]
fn a_batch_tells_every_step() {
    let steps: Vec<Value> =
        (1..=20).map(|it| json!({"tool": "sculpt", "at": [it, 0], "height": it})).collect();
    let told = outcome(&flat(), json!({"edits": steps})).steps;
    assert_eq!(told.len(), 20);
    check_says(&told[19], &["by up to 20 m near (20, 0)"]);
}

#[test]
fn a_scatter_edit_counts_what_stood_and_stands_and_a_stamp_gives_its_top_and_floor() {
    let wood = map_of(json!({"size": 64, "scatter": densities(1.0)}));
    let thinned =
        outcome(&wood, json!({"tool": "scatter", "all": true, "family": "tree", "multiplier": 0.3}));
    let [before, after] = [&wood, thinned.change.after()].map(|map| standing(map, &[Family::Tree]).len());
    assert!(0 < after && after < before);
    check_says(&thinned.summary, &[&format!("{before} stood there, and now {after}")]);

    for name in [json!(null), json!("pit")] {
        let stamp = json!({"tool": "stamp", "stamp": "crater", "name": name, "at": [0, 0], "radius": 25, "height": 9});
        let made = outcome(&flat(), stamp);
        let all = heights(made.change.after());
        let [top, floor] = [all.iter().max(), all.iter().min()].map(|it| f64::from(*it.unwrap()) / 1000.0);
        check_says(&made.summary, &[&format!("its top is {top} m at"), &format!("its floor {floor} m at")]);
    }
}
