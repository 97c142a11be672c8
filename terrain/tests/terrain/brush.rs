//! The brush's weights, and where a stroke dabs.

use serde_json::{Value, json};
use spawnite_terrain::Map;

use crate::support::*;

fn sculpt(fields: Value) -> Map {
    edit(&flat(), with(json!({"tool": "sculpt"}), fields))
}

/// A dab is `[x, z]`, or `[x, z, share]` if it is less than a whole one.
fn check_dabs<const N: usize>(along: Value, dabs: &[[f64; N]]) {
    let dabs: Vec<Value> =
        dabs.iter().map(|at| json!({"tool": "sculpt", "at": at[..], "radius": 8})).collect();
    check_same(&sculpt(json!({"along": along, "radius": 8})), &edit(&flat(), json!({"edits": dabs})));
}

#[test]
fn the_default_brush_is_five_metres_at_full_strength_easing_over_half() {
    check_profile(&sculpt(json!({"at": [0, 0]})), 0, "0.5 0.5 0.5 0.448 0.176 .");
}

#[test]
fn falloff_runs_from_a_hard_edge_to_a_soft_peak() {
    check_profile(&sculpt(json!({"at": [0, 0], "radius": 4, "falloff": 0})), 0, "0.4 0.4 0.4 0.4 .");
    check_profile(&sculpt(json!({"at": [0, 0], "radius": 4, "falloff": 1e-300})), 0, "0.4 0.4 0.4 0.4 .");
    check_profile(
        &sculpt(json!({"at": [0, 0], "radius": 5, "falloff": 1})),
        0,
        "0.5 0.448 0.324 0.176 0.052 .",
    );
}

#[test]
fn a_square_brush_reaches_its_corners() {
    for height_field in [json!(null), json!(0.6)] {
        let map = sculpt(json!({"at": [0, 0], "radius": 6, "shape": "square", "height": height_field}));
        assert_eq!(edited(&map), 121);
        assert_eq!([height(&map, 3, 3), height(&map, 4, -4), height(&map, -5, 2)], [0.6, 0.444, 0.156]);
    }
}

#[test]
fn a_point_exactly_on_the_rim_is_not_reached_at_any_cell_size() {
    for cell in [0.01, 0.07, 0.1, 0.3, 1.0, 2.5] {
        for (falloff, height) in [(0.0, None), (0.5, None), (0.0, Some(1)), (0.5, Some(1))] {
            let map = map_of(json!({"size": 20.0 * cell, "cell": cell}));
            let brush = json!({"at": [cell, -3.0 * cell], "radius": 5.0 * cell, "falloff": falloff});
            // Twelve more lie on the rim, such as (3, 4) and (5, 0).
            assert_eq!(edited(&edit(&map, with(brush, json!({"tool": "sculpt", "height": height})))), 69);
        }
    }
}

#[test]
fn a_stroke_dabs_at_its_start_every_quarter_radius_and_for_the_rest_at_its_end() {
    check_dabs(json!([[0, 0], [1.5, 0]]), &[[0.0, 0.0, 1.0], [1.5, 0.0, 0.75]]);
    check_dabs(
        json!([[0, 0], [5, 0]]),
        &[[0.0, 0.0, 1.0], [2.0, 0.0, 1.0], [4.0, 0.0, 1.0], [5.0, 0.0, 0.5]],
    );
    check_dabs(json!([[0, 0], [2.4, 3.2]]), &[[0.0, 0.0], [1.2, 1.6], [2.4, 3.2]]);
}

#[test]
fn the_spacing_carries_round_a_corner() {
    check_dabs(json!([[0, 0], [3, 0], [3, 3]]), &[[0.0, 0.0], [2.0, 0.0], [3.0, 1.0], [3.0, 3.0]]);
}

#[test]
fn a_slow_drag_and_a_fast_one_make_the_same_ground() {
    let slow: Vec<[f64; 2]> =
        (0..=200).map(|step| [f64::from(step) * 0.06, f64::from(step) * 0.08]).collect();
    for height in [None, Some(3)] {
        let stroke = |along| sculpt(json!({"along": along, "radius": 4, "height": height}));
        check_same(&stroke(json!(slow)), &stroke(json!([[0, 0], [12, 16]])));
    }
}

#[test]
fn a_point_given_twice_dabs_again() {
    check_dabs(json!([[1, 1], [1, 1], [1, 1]]), &[[1.0, 1.0]; 3]);
    check_dabs(json!([[0, 0], [3, 0], [3, 0], [4, 0]]), &[[0.0, 0.0], [2.0, 0.0], [3.0, 0.0], [4.0, 0.0]]);
}

#[test]
fn a_dab_is_placed_to_the_millimetre() {
    let steep = |x: f64| sculpt(json!({"along": vec![[x, 0.0]; 50], "radius": 3}));
    check_same(&steep(0.0004), &steep(0.0));
    assert_ne!(offsets(&steep(0.001)), offsets(&steep(0.0)));
}

#[test]
fn pressure_scales_the_strength() {
    for height in [None, Some(4)] {
        let light = sculpt(json!({"along": [[0, 0, 0.5], [9, 0, 0.5]], "strength": 0.5, "height": height}));
        check_same(&light, &sculpt(json!({"along": [[0, 0], [9, 0]], "strength": 0.25, "height": height})));
    }
}

#[test]
fn a_pen_that_does_not_press_edits_nothing_with_any_tool() {
    let tools = [
        json!({"tool": "sculpt"}),
        json!({"tool": "sculpt", "height": 1}),
        json!({"tool": "smooth"}),
        json!({"tool": "flatten", "level": 1}),
        json!({"tool": "paint", "material": "sand"}),
        json!({"tool": "scatter", "multiplier": 2}),
    ];
    for (tool, radius) in tools.iter().flat_map(|tool| [(tool, 0.1), (tool, 5.0)]) {
        let request = with(tool.clone(), json!({"along": [[0.2, 0.2, 0], [9, 0, 0]], "radius": radius}));
        assert!(outcome(&flat(), request).change.is_empty(), "{tool}");
    }
}

#[test]
fn pressure_changes_evenly_between_points() {
    let map = sculpt(json!({"along": [[0, 0, 0.2], [4, 0, 1]], "radius": 8}));
    assert_eq!(height(&map, 2, 0), 1.44, "0.8 m times 0.2 + 0.6 + 1");
}

#[test]
fn a_stroke_by_height_adds_it_once_however_it_crosses_itself() {
    let map = sculpt(json!({"along": [[-9, 0], [9, 0], [9, 0], [0, 9], [0, -9]], "radius": 4, "height": 3}));
    assert_eq!(heights(&map).into_iter().max(), Some(3000));
    assert_eq!([height(&map, 0, 0), height(&map, 9, 0), height(&map, -7, 3)], [3.0, 3.0, 1.5]);
}

#[test]
fn a_stroke_by_height_takes_the_strongest_weight_as_the_pressure_changes() {
    let map = sculpt(json!({"along": [[0, 0, 0], [1, 0, 1]], "radius": 6, "height": 2}));
    assert_eq!(height(&map, 0, 0), 2.0, "the start lies under the middle of the hard press at the end");

    let many: Vec<[f64; 3]> = (0..=400).map(f64::from).map(|n| [n / 20.0 - 10.0, 0.3, n / 400.0]).collect();
    for shape in ["circle", "square"] {
        let stroke = |along| heights(&sculpt(json!({"along": along, "height": 2, "shape": shape})));
        for ends in [json!([many[0], many[400]]), json!([many[400], many[0]])] {
            let apart =
                stroke(ends).into_iter().zip(stroke(json!(many))).map(|(one, other)| one.abs_diff(other));
            assert!(apart.max() <= Some(1), "{shape}");
        }
    }
}

#[test]
fn a_tiny_brush_takes_the_nearest_point_at_full_weight_whatever_the_tool() {
    let raised = shaped(8, |x, z| if (x, z) == (1.0, 0.0) { 9.0 } else { 0.0 });
    let tiny = |tool| edit(&raised, with(tool, json!({"at": [0.6, -0.3], "radius": 0.2})));
    check_profile(&tiny(json!({"tool": "sculpt"})), 0, "0 9.02 0");
    check_profile(&tiny(json!({"tool": "smooth"})), 0, "0 1 0");
    check_profile(&tiny(json!({"tool": "flatten", "level": 4})), 0, "0 4 0");
    check_profile(&tiny(json!({"tool": "reset"})), 0, "0 . 0");
}

#[test]
fn a_tiny_brush_that_does_reach_a_point_gives_it_its_own_weight() {
    check_profile(&sculpt(json!({"at": [0.3, 0], "radius": 0.4, "height": 1})), -1, ". 0.5 .");
}

#[test]
fn a_tiny_brush_drawn_between_two_rows_leaves_an_unbroken_line() {
    let map = sculpt(json!({"along": [[0, 0.3], [3, 0.3]], "radius": 0.1, "height": 1}));
    check_profile(&map, -1, ". 1 1 1 1 .");
    assert_eq!(edited(&map), 4);
}

#[test]
fn each_result_is_rounded_to_the_millimetre_half_to_even() {
    // From, add, result.
    let cases =
        [(0, 0.5, 0), (0, 1.5, 2), (0, 2.5, 2), (0, -2.5, -2), (1, 0.5, 2), (1, 1.5, 2), (-3, 0.5, -2)];
    for (from, add, result) in
        cases.into_iter().chain([(9_000_001, 0.5, 9_000_002), (9_000_002, 0.5, 9_000_002)])
    {
        let map = shaped(2, |_, _| f64::from(from) / 1000.0);
        let map = edit(&map, json!({"tool": "sculpt", "all": true, "height": add / 1000.0}));
        assert_eq!(heights(&map), [result; 9], "{from} + {add}");
    }
}

#[test]
fn rounding_comes_after_each_dab_and_not_after_the_stroke() {
    let map = sculpt(json!({"along": vec![[0, 0]; 10], "radius": 4, "strength": 0.0035}));
    assert_eq!(height(&map, 0, 0), 0.01, "ten dabs of 1.4 mm");
}
