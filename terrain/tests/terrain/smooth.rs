use serde_json::{Value, json};
use spawnite_terrain::Map;

use crate::support::*;

fn smooth(map: &Map, fields: Value) -> Map {
    edit(map, with(json!({"tool": "smooth"}), fields))
}

fn spike(metres: f64) -> Map {
    shaped(64, |x, z| if (x, z) == (0.0, 0.0) { metres } else { 0.0 })
}

#[test]
fn smoothing_each_corner_of_level_ground_twenty_times_leaves_it_level() {
    let mut map = shaped(64, |_, _| 10.0);
    for corner in [[-32, -32], [32, -32], [32, 32], [-32, 32]] {
        for radius in (0..20).map(|round| [5, 30][round % 2]) {
            map = smooth(&map, json!({"at": corner, "radius": radius}));
        }
    }
    assert_eq!(heights(&map), [10_000; 65 * 65]);
}

#[test]
fn smoothing_a_high_plateau_gently_leaves_it_as_high() {
    for (metres, reach) in [(50.0, 1), (50.0, 4), (9999.999, 1), (-9999.999, 30)] {
        let plateau = shaped(64, |_, _| metres);
        let map = smooth(&plateau, json!({"along": [[-9, 0], [9, 0]], "strength": 0.1, "reach": reach}));
        assert_eq!(heights(&map), heights(&plateau));
    }
}

#[test]
fn smoothing_has_no_downward_bias() {
    let bumps = |x: f64, z: f64| ((x * 7.0 + z * 13.0 + x * z).rem_euclid(11.0) - 5.0) / 1000.0;
    let stroke = json!({"along": vec![[0, 0]; 20], "radius": 25, "reach": 1, "strength": 0.5});
    let (upright, upside_down) =
        (shaped(64, |x, z| 50.0 + bumps(x, z)), shaped(64, |x, z| 50.0 - bumps(x, z)));
    let smoothed = [&upright, &upside_down].map(|map| heights(&smooth(map, stroke.clone())));
    assert_ne!(smoothed[0], heights(&upright));
    assert!(smoothed[0].iter().zip(&smoothed[1]).all(|(one, other)| one + other == 100_000));
}

#[test]
fn smoothing_an_even_slope_changes_nothing_even_at_the_edge() {
    let slope = shaped(70, |x, z| 0.37 * x - 1.1 * z);
    for reach in [1, 2, 9, 35, 1024] {
        for place in [json!({"all": true}), json!({"at": [35, -33], "radius": 9}), json!({"at": [0, 0]})] {
            assert_eq!(heights(&smooth(&slope, with(place, json!({"reach": reach})))), heights(&slope));
        }
    }
}

#[test]
fn a_spike_spreads_evenly_over_a_square_window() {
    let map = smooth(&spike(9.0), json!({"at": [0, 0], "radius": 6}));
    check_profile(&map, -2, "0 1 1 1 0");
    assert_eq!([(1, 1), (-1, 1), (1, -1), (-1, -1)].map(|(x, z)| height(&map, x, z)), [1.0; 4]);
    check_profile(&smooth(&spike(25.0), json!({"all": true, "reach": 2})), -3, "0 1 1 1 1 1 0");
}

#[test]
fn strength_is_the_share_of_the_way_to_the_mean() {
    check_profile(&smooth(&spike(9.0), json!({"at": [0, 0], "strength": 0.25})), -2, "0 0.25 7 0.25 0");
}

#[test]
fn reach_is_an_eighth_of_the_radius_and_at_least_a_cell() {
    check_profile(&smooth(&spike(49.0), json!({"at": [0, 0], "radius": 24})), 2, "1 1 0");
    check_profile(&smooth(&spike(25.0), json!({"at": [0, 0], "radius": 23})), 1, "1 1 0");
    check_profile(&smooth(&spike(9.0), json!({"at": [0, 0], "reach": 0.01})), 0, "1 1 0");
}

#[test]
fn reach_is_in_metres_at_any_cell_size() {
    let map = map_of(json!({"size": 6.4, "cell": 0.1}));
    let map = edit(&map, json!({"tool": "sculpt", "at": [0, 0], "radius": 0.01, "height": 49}));
    let map = smooth(&map, json!({"all": true, "reach": 0.3}));
    assert_eq!([height(&map, 0.3, 0.3), height(&map, 0.4, 0)], [1.0, 0.0]);
}

#[test]
fn smoothing_reads_the_base_as_well_as_the_edits() {
    let (base, request) = (hilly(64, 1.0), json!({"all": true, "reach": 3}));
    let as_edits = shaped(64, |x, z| height(&base, x, z));
    let (one, other) = (heights(&smooth(&base, request.clone())), heights(&smooth(&as_edits, request)));
    assert_ne!(one, heights(&base));
    assert!(one.iter().zip(other).all(|(one, other)| one.abs_diff(other) <= 1));
}

#[test]
fn the_highest_peak_beside_the_deepest_pit_does_not_overflow() {
    let board = shaped(64, |x, z| if (x, z) == (0.0, 0.0) { -10_000.0 } else { 10_000.0 });
    // f32 holds a move of 20 km to 2 mm.
    for (reach, mean) in [(1, 10_000.0 - 20_000.0 / 9.0), (32, 10_000.0 - 20_000.0 / 4225.0)] {
        let found = height(&smooth(&board, json!({"at": [0, 0], "reach": reach})), 0, 0);
        assert!((found - mean).abs() < 0.003, "{found} for {mean}");
    }
}
