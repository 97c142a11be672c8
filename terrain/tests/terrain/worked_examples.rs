//! Edits whose results can be worked out by hand, each on 64 m of level ground.

use serde_json::{Value, json};
use spawnite_protocol::{Code, Spot};
use spawnite_terrain::{Millimetres, Point};

use crate::support::*;

fn dab() -> Value {
    json!({"tool": "sculpt", "at": [0, 0], "radius": 6, "strength": 0.5})
}

#[test]
fn a_dab_of_radius_six_edits_109_points() {
    let done = outcome(&flat(), dab());
    check_profile(done.change.after(), -6, ". 0.078 0.222 0.3 0.3 0.3 0.3 0.3 0.3 0.3 0.222 0.078 .");
    assert_eq!(edited(done.change.after()), 109);
    let changed = done.change.changed();
    assert_eq!((changed.points, changed.cells), (109, 0));
    assert_eq!(changed.bounds, Some([Spot::new(-5.0, -5.0), Spot::new(5.0, 5.0)]));
    assert_eq!(done.summary, "raised 109 points by up to 0.3 m near (0, 0)");
}

#[test]
fn lowering_what_was_raised_leaves_zeros_in_the_file_and_not_dots() {
    let file = commit(&commit(&load(r#"{"size": 64}"#), dab()), with(dab(), json!({"lower": true})));
    let json: Value = serde_json::from_str(&text(&file)).unwrap();
    let rows = json["terrain"]["height"].as_array().unwrap();
    let words = rows.iter().flat_map(|row| row.as_str().unwrap().split(' '));
    assert_eq!(words.filter(|&word| word != ".").collect::<Vec<_>>(), ["0"; 109]);
}

#[test]
fn a_hill_asked_for_by_height_is_that_high() {
    let map = edit(&flat(), json!({"tool": "sculpt", "at": [10, -20], "radius": 8, "height": 4}));
    assert_eq!(map.height(Point { row: 12, column: 42 }), Some(Millimetres(4000)));
    assert_eq!([(16, -20), (4, -20), (10, -26), (10, -14)].map(|(x, z)| height(&map, x, z)), [2.0; 4]);
}

#[test]
fn a_dab_that_reaches_no_point_takes_the_nearest() {
    let map = edit(&flat(), json!({"tool": "sculpt", "at": [0.4, 0.4], "radius": 0.1, "height": 1}));
    assert_eq!((edited(&map), height(&map, 0, 0)), (1, 1.0));
}

#[test]
fn flattening_a_rect_puts_169_points_exactly_at_the_level() {
    let map = edit(&flat(), json!({"tool": "flatten", "rect": [[-6, -6], [6, 6]], "level": 2}));
    assert_eq!(offsets(&map).into_iter().flatten().collect::<Vec<_>>(), [2000; 169]);
}

#[test]
fn reset_hands_back_every_point_with_any_weight() {
    let raised = edit(&flat(), json!({"tool": "sculpt", "all": true, "height": 1}));
    let done = outcome(&raised, json!({"tool": "reset", "at": [0, 0], "radius": 6}));
    check_profile(done.change.after(), 4, ". . 1 1");
    assert_eq!(done.change.changed().points, 109);
}

#[test]
fn each_edit_of_a_batch_sees_the_last() {
    let batch = json!({"edits": [
        {"tool": "sculpt", "at": [0, 0], "height": 4},
        {"tool": "flatten", "along": [[0, 0], [20, 0]], "radius": 2},
    ]});
    let done = outcome(&flat(), batch.clone());
    let one_by_one = edit(&edit(&flat(), batch["edits"][0].clone()), batch["edits"][1].clone());
    check_same(done.change.after(), &one_by_one);
    assert_eq!(height(&one_by_one, 20, 0), 4.0);
    assert_eq!(done.change.changed().points, edited(&one_by_one));
}

#[test]
fn a_batch_is_refused_whole_and_names_the_edit_at_fault() {
    let batch = json!({"edits": [dab(), {"tool": "smooth", "at": [500, 0]}]});
    check_refused(&flat(), batch, Code::OutsideMap, &["edits[1]"]);
}

#[test]
fn an_edit_that_changes_nothing_is_an_empty_change() {
    let flatten = json!({"tool": "flatten", "rect": [[0, 0], [4, 4]], "level": 2});
    let cases = [
        (edit(&flat(), flatten.clone()), flatten),
        (flat(), json!({"tool": "reset", "all": true})),
        (edit(&flat(), dab()), json!({"tool": "reset", "at": [20, 20]})),
        (flat(), json!({"edits": [dab(), {"tool": "reset", "all": true}]})),
        (flat(), json!({"tool": "sculpt", "rect": [[0.2, 0.2], [0.8, 0.8]], "height": 1})),
        (flat(), json!({"tool": "flatten", "all": true, "invert": true})),
        (edit(&flat(), dab()), json!({"tool": "keep-heights"})),
        (edit(&flat(), dab()), json!({"tool": "move-with-ground"})),
        (edit(&flat(), dab()), json!({"tool": "resample"})),
    ];
    for (map, request) in cases {
        let done = outcome(&map, request.clone());
        assert!(done.change.is_empty(), "{request}");
        assert_eq!(done.change.changed(), Default::default(), "{request}");
        check_says(&done.summary, &["changed nothing"]);
    }
}

#[test]
fn a_point_with_a_weight_counts_as_edited_even_if_it_did_not_move() {
    for tool in
        [json!({"tool": "smooth"}), json!({"tool": "flatten"}), json!({"tool": "sculpt", "height": 0})]
    {
        let map = edit(&flat(), with(tool, json!({"at": [0, 0], "radius": 6})));
        assert_eq!(offsets(&map).into_iter().flatten().collect::<Vec<_>>(), [0; 109]);
    }
}
