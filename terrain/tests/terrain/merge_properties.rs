//! What holds for the merge of any two branches.

use std::cell::Cell;

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_terrain::{Map, MapFile, merge::Side};

use crate::{
    layers::{act, listed},
    merge::{branch, merge_files, paint},
    random::{fitted, for_all},
    support::*,
};

/// More than one tile across.
const SIZE: i32 = 80;

/// Edits of every channel that read and write only between two values of x.
fn edits_between(west: i32, east: i32) -> impl Strategy<Value = Vec<Value>> {
    let material = select(vec!["sand", "rock", "snow", "mud", "ice"]);
    let tool = prop_oneof![
        (-9.0..9.0).prop_map(|height: f64| json!({"tool": "sculpt", "height": height})),
        (-3..3).prop_map(|level: i32| json!({"tool": "flatten", "level": level})),
        (material.clone(), 0.1..1.0).prop_map(|(name, strength): (_, f64)| {
            json!({"tool": "paint", "material": name, "strength": strength})
        }),
        material.prop_map(|name| json!({"tool": "fill", "material": name})),
        (select(vec!["tree", "rock"]), 0.0..2.0).prop_map(|(family, multiplier): (_, f64)| {
            json!({"tool": "scatter", "family": family, "multiplier": multiplier})
        }),
        any::<bool>().prop_map(|clear| json!({"tool": "holes", "clear": clear})),
        Just(json!({"tool": "reset"})),
    ];
    let place = move |(tool, x, z, across, down): (Value, i32, i32, i32, i32)| {
        with(tool, json!({"rect": [[x, z], [east.min(x + across), z + down]]}))
    };
    let layer = select(vec![None, None, Some("a"), Some("b")]);
    let tool = (tool, layer).prop_map(|(tool, layer)| fitted(with(tool, json!({"layer": layer}))));
    vec((tool, west..east, 10..30, 1..40, 1..15).prop_map(place), 1..6)
}

fn start(edits: &[Value]) -> MapFile {
    let hills = json!({"amplitude": 3, "wavelength": 30, "detail": 0});
    let layers = [act("add", "a"), with(act("add", "b"), json!({"heightAlpha": 0.5, "paintAlpha": 0.5}))];
    branch(&load(&json!({"size": SIZE, "hills": hills}).to_string()), &[&layers, edits].concat())
}

#[track_caller]
fn check_same_ground(map: &Map, expected: &Map) {
    check_offsets(map, &offsets(expected));
    assert!(paint(map) == paint(expected), "the paint differs");
    assert_eq!(listed(map), listed(expected));
    let looks =
        |map| (-40..40).flat_map(|x| (10..40).step_by(3).map(move |z| look(map, x, z))).collect::<Vec<_>>();
    assert!(looks(map) == looks(expected), "the layers' paint differs");
    let [found, expected] = [map, expected].map(|map| map.to_json(usize::MAX).unwrap());
    assert_eq!(found["terrain"]["scatter"], expected["terrain"]["scatter"]);
    assert_eq!(found["terrain"]["holes"], expected["terrain"]["holes"]);
}

#[test]
fn edits_of_different_ground_merge_to_what_making_both_gives() {
    for_all(
        48,
        (edits_between(-40, 40), edits_between(-40, 7), edits_between(12, 40)),
        |(old, west, east)| {
            let ancestor = start(&old);
            let (ours, theirs) = (branch(&ancestor, &west), branch(&ancestor, &east));
            let (file, merged) = merge_files([&ancestor, &ours, &theirs], Side::Ours);
            assert_eq!(merged.conflicts, []);
            check_same_ground(file.map(), branch(&ours, &east).map());
            assert!(file.revision() > ours.revision().max(theirs.revision()));
        },
    );
}

#[test]
fn which_side_is_ours_changes_only_who_wins_a_conflict() {
    let (clean, conflicting) = (Cell::new(0), Cell::new(0));
    for_all(96, [(); 3].map(|()| edits_between(-40, 40).boxed()), |[old, one, other]| {
        let ancestor = start(&old);
        let (one, other) = (branch(&ancestor, &one), branch(&ancestor, &other));
        let (file, merged) = merge_files([&ancestor, &one, &other], Side::Ours);
        let is_clean = merged.conflicts.is_empty();
        let keep = if is_clean { Side::Ours } else { Side::Theirs };
        let (swapped_file, swapped) = merge_files([&ancestor, &other, &one], keep);
        assert_eq!(merged.conflicts, swapped.conflicts);
        check_same_ground(file.map(), swapped_file.map());
        (if is_clean { &clean } else { &conflicting }).update(|count| count + 1);
    });
    assert!(clean.get() >= 10 && conflicting.get() >= 10, "{clean:?} clean, {conflicting:?} conflicting");
}
