//! Exact heights, written and read.

use serde_json::{Value, json};
use spawnite_protocol::{Code, Spot};
use spawnite_terrain::{Map, reads};

use crate::support::*;

fn read(map: &Map, [west, north, east, south]: [f64; 4]) -> Value {
    let heights =
        reads::heights(map, Some([Spot::new(east, north), Spot::new(west, south)]), source()).unwrap();
    json!({"tool": "set-heights", "origin": heights.origin, "heights": heights.heights})
}

#[test]
fn heights_land_exactly_from_the_north_west_and_null_leaves_a_point() {
    let map = hilly(140, 0.5);
    let set = edit(
        &map,
        json!({"tool": "set-heights", "origin": [-3.5, 1], "heights": [[1, 2.0004, -3], [4, null, 0]]}),
    );
    let expected = json!([[1.0, 2.0, -3.0], [4.0, height(&map, -3, 1.5), 0.0]]);
    assert_eq!((&read(&set, [-3.7, 0.9, -2.5, 1.5])["heights"], edited(&set)), (&expected, 5));
}

#[test]
fn what_is_read_from_one_map_can_be_set_on_another_of_any_cell() {
    for (cells, cell) in [(1, 1.0), (64, 1.0), (71, 0.3), (9, 0.333)] {
        let (map, size) = (hilly(cells, cell), cells as f64 * cell);
        let copy = edit(&map_of(json!({"size": size, "cell": cell})), read(&map, [-99.0, -99.0, 99.0, 99.0]));
        assert_eq!(heights(&copy), heights(&map));
    }
}

#[test]
fn heights_that_are_not_as_expected_refuse_the_edit() {
    let map = hilly(64, 1.0);
    let expected = read(&map, [0.0, 0.0, 1.0, 0.0])["heights"].clone();
    let request = json!({"tool": "set-heights", "origin": [0, 0], "heights": [[1, 2]], "expected": expected});
    check_refused(
        &edit(&map, request.clone()),
        request,
        Code::UnexpectedHeights,
        &["(0, 0) is at 1 m", "2 points"],
    );
}

#[test]
fn exact_heights_are_never_shifted_or_clipped_to_fit() {
    let at = |origin| json!({"tool": "set-heights", "origin": origin, "heights": [[1, 2]]});
    check_refused(&flat(), at([0.4, 0.0]), Code::InvalidRequest, &["between", "give (0, 0)"]);
    check_refused(&flat(), at([32.0, 0.0]), Code::OutsideMap, &["(33, 0)"]);
    check_refused(&flat(), at([-33.0, 0.0]), Code::OutsideMap, &["-32 to 32"]);
}

#[test]
fn a_read_between_the_points_or_off_the_map_is_refused() {
    let refusal = |from: f64, to: f64| {
        reads::heights(&flat(), Some([Spot::new(from, from), Spot::new(to, to)]), source()).unwrap_err()
    };
    check_says(&refusal(0.2, 0.8).detail, &["widen it"]);
    assert_eq!(refusal(40.0, 50.0).code, Code::OutsideMap);
}
