//! What becomes of the edits when someone changes the base or the grid under them.

use serde_json::{Value, json};
use spawnite_protocol::{Code, Spot, reads::Severity};
use spawnite_terrain::{
    Map,
    reads::{check, query},
};

use crate::support::*;

/// Hills with a square flattened to 2 m in their middle.
fn plaza() -> Map {
    edit(&hilly(64, 1.0), json!({"tool": "flatten", "rect": [[-6, -6], [6, 6]], "level": 2}))
}

fn dab() -> Value {
    json!({"tool": "sculpt", "at": [25, 25], "radius": 2})
}

fn moves() -> [Value; 5] {
    [
        json!({"seed": 6}),
        json!({"hills": {"amplitude": 31, "wavelength": 25, "detail": 1}}),
        json!({"regions": {"lawn": {"center": [8, 0], "radius": 3, "hills": {}}}}),
        json!({"paths": {"road": {"points": [[-30, 0], [30, 0]], "halfWidth": 2}}}),
        json!({"rim": 30}),
    ]
}

#[test]
fn the_first_edit_records_the_grid_and_a_copy_of_what_shapes_the_base() {
    let shape = json!({"seed": 7, "hills": {"amplitude": 3}, "regions": {}, "paths": {}, "rim": 2});
    let map = edit(&map_of(with(shape.clone(), json!({"size": 64, "sea": 1, "props": {}}))), dab());
    assert_eq!(map.fields()["terrain"], json!({"size": 64, "cell": 1, "base": shape}));
}

#[test]
fn while_the_base_has_moved_under_edits_every_terrain_write_is_refused() {
    for change in moves() {
        let map = by_hand(&plaza(), change);
        for request in [dab(), json!({"tool": "reset", "all": true})] {
            check_refused(&map, request, Code::BaseMoved, &["keep-heights", "move-with-ground"]);
        }
        let findings = check(&load(&map.to_json(usize::MAX).unwrap().to_string()));
        assert_eq!((&*findings[0].code, findings[0].severity), ("base-moved", Severity::Error));
    }
}

#[test]
fn a_change_of_base_that_misses_the_edits_is_recorded_quietly() {
    let far = json!({"center": [-25, -25], "radius": 5, "fade": 3, "hills": {}});
    let near = json!({"center": [0, 0], "radius": 9, "material": "sand"});
    for (key, value) in
        [("rim", json!(8)), ("regions", json!({"far": far})), ("regions", json!({"near": near}))]
    {
        let map = by_hand(&plaza(), json!({key: value}));
        assert_eq!(map.obstacle(), None);
        let map = edit(&map, dab());
        assert_eq!((&map.fields()["terrain"]["base"][key], height(&map, 0, 0)), (&value, 2.0));
    }
}

#[test]
fn swapping_two_regions_moves_the_base() {
    let region = |amplitude| json!({"center": [0, 0], "radius": 30, "hills": {"amplitude": amplitude}});
    let map = edit(
        &map_of(json!({"size": 64, "regions": {"a": region(5), "b": region(9)}})),
        json!({"tool": "smooth", "at": [0, 0]}),
    );
    let swapped = by_hand(&map, json!({"regions": {"b": region(9), "a": region(5)}}));
    check_refused(&swapped, dab(), Code::BaseMoved, &[]);
    let file =
        commit(&load(&swapped.to_json(usize::MAX).unwrap().to_string()), json!({"tool": "keep-heights"}));
    assert_eq!(load(&text(&file)).map().obstacle(), None);
}

#[test]
fn keep_heights_gives_each_edited_point_its_height_back_and_leaves_the_rest() {
    for change in moves() {
        let (old, moved) = (plaza(), by_hand(&plaza(), change));
        let kept = edit(&moved, json!({"tool": "keep-heights"}));
        for point in points(&old) {
            let source = if old.offset(point).is_some() { &old } else { &moved };
            assert_eq!(kept.height(point), source.height(point));
        }
        assert_eq!((edited(&kept), kept.obstacle()), (169, None));
    }
}

#[test]
fn move_with_ground_keeps_the_offsets_and_records_the_new_base() {
    for change in moves() {
        let done = outcome(&by_hand(&plaza(), change), json!({"tool": "move-with-ground"}));
        check_offsets(done.change.after(), &offsets(&plaza()));
        assert!(!done.change.is_empty());
        assert_eq!(done.change.after().obstacle(), None);
    }
}

#[test]
fn a_batch_can_settle_the_base_and_then_edit() {
    let map =
        edit(&by_hand(&plaza(), json!({"seed": 6})), json!({"edits": [{"tool": "keep-heights"}, dab()]}));
    assert_eq!((height(&map, 0, 0), offset(&map, 25, 25)), (2.0, Some(0.2)));
}

#[test]
fn edits_cannot_ride_past_the_limit_but_can_keep_their_heights() {
    let high =
        by_hand(&edit(&flat(), json!({"tool": "flatten", "all": true, "level": 9999})), json!({"rim": 8}));
    check_refused(&high, json!({"tool": "move-with-ground"}), Code::Limit, &["±10000 m"]);
    assert_eq!(heights(&edit(&high, json!({"tool": "keep-heights"}))), [9_999_000; 65 * 65]);
}

#[test]
fn a_changed_size_or_cell_refuses_everything_but_resample() {
    for change in [json!({"size": 128}), json!({"cell": 0.5}), json!({"size": 128, "cell": 2})] {
        let map = by_hand(&plaza(), change);
        for request in [dab(), json!({"tool": "keep-heights"}), json!({"tool": "move-with-ground"})] {
            check_refused(&map, request, Code::GridMismatch, &["64 m map at 1 m cells", "resample"]);
        }
        assert_eq!(query(&map, Spot::new(0.0, 0.0)).unwrap_err().code, Code::GridMismatch);
        let map = edit(
            &map,
            json!({"edits": [{"tool": "resample"}, {"tool": "sculpt", "at": [26, 26], "height": 1}]}),
        );
        assert_eq!((height(&map, 0, 0), height(&map, 6, -6), offset(&map, 26, 26)), (2.0, 2.0, Some(1.0)));
    }
}

#[test]
fn resampling_to_finer_cells_keeps_the_ground_and_back_again_restores_it() {
    let hill = edit(&flat(), json!({"tool": "sculpt", "at": [28, 3], "radius": 8, "height": 4}));
    let fine = edit(&by_hand(&hill, json!({"cell": 0.5})), json!({"tool": "resample"}));
    for (x, z) in [(28.0, 3.0), (22.5, 3.0), (20.5, 3.5), (31.5, 8.5), (32.0, 7.5), (0.0, 0.0)] {
        assert!((height(&fine, x, z) - query(&hill, Spot::new(x, z)).unwrap().height).abs() <= 0.001);
    }
    check_offsets(&edit(&by_hand(&fine, json!({"cell": 1})), json!({"tool": "resample"})), &offsets(&hill));
}

#[test]
fn resampling_to_a_smaller_map_crops_the_edits_and_says_so() {
    let done = outcome(&by_hand(&plaza(), json!({"size": 10})), json!({"tool": "resample"}));
    assert_eq!(heights(done.change.after()), [2000; 121]);
    check_says(&done.warnings[0].message, &["48 edited samples"]);

    let gone = edit(&by_hand(&edit(&flat(), dab()), json!({"size": 10})), json!({"tool": "resample"}));
    assert_eq!(gone.to_json(usize::MAX), Some(json!({"size": 10})));
}

#[test]
fn resampling_to_a_larger_map_eases_the_old_edge_out_and_does_not_smear_it() {
    let map = edit(&by_hand(&shaped(8, |_, _| 1.0), json!({"size": 200})), json!({"tool": "resample"}));
    check_profile(&map, 3, "1 1");
    let eased: Vec<f64> = (4..=100).map_while(|x| offset(&map, x, 0)).collect();
    assert!((4..=20).contains(&eased.len()) && eased.is_sorted_by(|a, b| a > b), "{eased:?}");
    assert!((25..=100).all(|x| offset(&map, x, 0).is_none()));
}

#[test]
fn resampling_over_a_moved_base_keeps_the_old_heights_within_reach() {
    let done = outcome(&by_hand(&plaza(), json!({"size": 80, "seed": 6})), json!({"tool": "resample"}));
    check_says(&done.warnings[0].message, &["keep-heights"]);
    check_refused(done.change.after(), dab(), Code::BaseMoved, &[]);
    assert_eq!(height(&edit(done.change.after(), json!({"tool": "keep-heights"})), 3, 3), 2.0);
}

#[test]
fn resampling_says_when_the_new_size_moves_the_rim_under_edits() {
    let walled =
        edit(&map_of(json!({"size": 64, "rim": 8})), json!({"tool": "flatten", "at": [30, 0], "level": 0}));
    let done = outcome(&by_hand(&walled, json!({"size": 128})), json!({"tool": "resample"}));
    check_says(&done.warnings.messages(), &["rim", "edited point"]);
    let inland = edit(&map_of(json!({"size": 64, "rim": 8})), json!({"tool": "sculpt", "at": [0, 0]}));
    assert_eq!(outcome(&by_hand(&inland, json!({"size": 128})), json!({"tool": "resample"})).warnings, []);
}

#[test]
fn resampling_takes_each_cells_paint_from_the_nearest() {
    let block = json!({"size": 2, "cell": 1, "palette": ["sand", "rock"], "paint": ["0 1", ". 0"]});
    let map = edit(&map_of(json!({"size": 2, "cell": 0.5, "terrain": block})), json!({"tool": "resample"}));
    let paint = &map.to_json(usize::MAX).unwrap()["terrain"]["paint"];
    assert_eq!(*paint, json!(["0 0 1 1", "0 0 1 1", ". . 0 0", ". . 0 0"]));
}
