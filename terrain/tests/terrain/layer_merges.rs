//! Layers on two branches.

use serde_json::{Value, json};
use spawnite_terrain::{
    MapFile,
    merge::{Side, changes, stacked_heights},
};

use crate::{
    layers::{act, fill, listed, names, raise, set},
    merge::{branch, merge_files},
    support::*,
};

fn start(edits: &[Value]) -> MapFile {
    branch(&load("{\n    \"size\": 32\n}\n"), edits)
}

fn with_layer_a() -> MapFile {
    start(&[act("add", "a"), raise("a", 0, 1.0)])
}

#[track_caller]
fn clean(ancestor: &MapFile, ours: &MapFile, theirs: &MapFile) -> (MapFile, String) {
    let (file, merged) = merge_files([ancestor, ours, theirs], Side::Ours);
    assert_eq!(merged.conflicts, []);
    (file, merged.notes.concat())
}

fn added(name: &str, height: f64, x: i32, material: &str) -> MapFile {
    start(&[act("add", name), raise(name, 0, height), fill(name, x, material)])
}

#[test]
fn two_branches_that_each_add_a_layer_keep_both_under_two_names() {
    for (theirs, expected, note) in [("b", "b", ""), ("a", "a-2", "theirs is now \"a-2\"")] {
        let (file, notes) = clean(&start(&[]), &added("a", 1.0, 0, "sand"), &added(theirs, 2.0, 4, "ice"));
        let map = file.map();
        assert_eq!(names(map), ["a", expected]);
        assert_eq!((height(map, 1, 1), look(map, 1, 1), look(map, 5, 1)), (3.0, "sand".into(), "ice".into()));
        assert_eq!(height(&edit(map, act("hide", expected)), 1, 1), 1.0);
        assert!(notes.contains(note) && notes.contains("is now") != note.is_empty(), "{notes}");
    }
}

#[test]
fn a_layer_that_both_branches_got_from_one_commit_is_not_doubled() {
    let (ours, theirs) =
        (branch(&with_layer_a(), &[raise("a", 4, 2.0)]), branch(&with_layer_a(), &[raise("a", 8, 3.0)]));
    let (file, _) = clean(&start(&[]), &ours, &theirs);
    assert_eq!(
        (names(file.map()), [1, 5, 9].map(|x| height(file.map(), x, 1))),
        (vec!["a".into()], [1.0, 2.0, 3.0])
    );
}

#[test]
fn a_later_commit_of_a_rebased_branch_follows_its_renamed_layer() {
    let first = added("a", 2.0, 4, "ice");
    let (onto, _) = clean(&start(&[]), &added("a", 1.0, 0, "sand"), &first);
    let (file, _) = clean(&first, &onto, &branch(&first, &[raise("a", 9, 5.0)]));
    let held: Vec<(String, usize)> = listed(file.map()).into_iter().map(|it| (it.name, it.points)).collect();
    assert_eq!(held[1..], [("a".into(), 9), ("a-2".into(), 18)]);
}

#[test]
fn settings_and_samples_of_one_layer_merge_apart_and_a_conflict_names_the_layer() {
    let ancestor = with_layer_a();
    let ours = branch(&ancestor, &[with(act("rename", "a"), json!({"newName": "b"})), raise("b", 4, 2.0)]);
    let theirs = branch(&ancestor, &[raise("a", 8, 4.0), set("a", "heightAlpha", 0.5), act("add", "b")]);
    let (file, _) = clean(&ancestor, &ours, &theirs);
    assert_eq!(names(file.map()), ["b", "b-2"]);
    assert_eq!([1, 5, 9].map(|x| height(file.map(), x, 1)), [0.5, 1.0, 2.0]);
    let (_, merged) = merge_files([&ancestor, &ours, &branch(&ancestor, &[raise("a", 4, 1.0)])], Side::Ours);
    assert_eq!(
        merged.conflicts[0].text,
        "both sides changed the height of 9 points from (4, 0) to (6, 2) on layer \"b\""
    );
}

#[test]
fn a_layer_that_one_side_removed_goes_unless_the_other_changed_it() {
    let ancestor = with_layer_a();
    let (removed, changed) =
        (branch(&ancestor, &[act("remove", "a")]), branch(&ancestor, &[raise("a", 8, 4.0)]));
    let beside = branch(&ancestor, &[raise("bottom", 8, 4.0)]);
    let ground = |file: &MapFile| (names(file.map()).len(), [1, 9].map(|x| height(file.map(), x, 1)));
    assert_eq!(ground(&clean(&ancestor, &removed, &beside).0), (0, [0.0, 4.0]));
    assert_eq!(ground(&clean(&ancestor, &beside, &removed).0), (0, [0.0, 4.0]));
    for (ours, theirs) in [(&removed, &changed), (&changed, &removed)] {
        for (keep, kept) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
            let (file, merged) = merge_files([&ancestor, ours, theirs], keep);
            check_says(&merged.conflicts[0].text, &["removed layer \"a\"", "changed it"]);
            assert_eq!((merged.conflicts.len(), ground(&file)), (1, ground(kept)));
        }
    }
}

#[test]
fn a_base_moved_under_the_other_sides_layer_is_not_merged() {
    let moved = start(&[json!({"tool": "fields", "set": {"hills": {"amplitude": 9}}})]);
    let (_, merged) = merge_files([&start(&[]), &moved, &with_layer_a()], Side::Ours);
    check_says(&merged.conflicts[0].text, &["ours moved the base under"]);
}

#[test]
fn a_diff_tells_of_layers_and_holes() {
    let cut = json!({"tool": "holes", "rect": [[0, 0], [2, 2]]});
    let after = branch(&with_layer_a(), &[cut, raise("a", 0, 2.0), fill("a", 0, "ice"), act("hide", "a")]);
    let told = changes("test.json", Some(text(&with_layer_a()).as_bytes()), Some(text(&after).as_bytes()));
    assert_eq!(
        told.unwrap(),
        [
            "changed terrain.layers.a.visible from true to false",
            "cut a hole of 4 cells from (0.5, 0.5) to (1.5, 1.5)",
            "raised 9 points by up to 2 m from (0, 0) to (2, 2) on layer \"a\"",
            "painted 4 cells ice from (0.5, 0.5) to (1.5, 1.5) on layer \"a\"",
        ]
    );
}

fn levelled(layer: &str, x: i32, level: i32) -> Value {
    json!({"tool": "flatten", "layer": layer, "rect": [[x, 0], [x + 2, 2]], "level": level})
}

#[test]
fn a_merge_names_the_place_that_both_sides_levelled_on_different_layers() {
    let hill = start(&[levelled("bottom", 0, 21), act("add", "a"), act("add", "b")]);
    let notes =
        |ours: &[Value], theirs: &[Value]| clean(&hill, &branch(&hill, ours), &branch(&hill, theirs)).1;
    for theirs in ["b", "bottom"] {
        check_says(
            &notes(&[levelled("a", 0, 12)], &[levelled(theirs, 0, 12)]),
            &["9 points from (0, 0) to (2, 2)", "is at 3 m, where one side had 12 m and the other 12 m"],
        );
    }
    assert_eq!(notes(&[levelled("a", 0, 12)], &[levelled("b", 3, 12)]), "");
    assert_eq!(notes(&[levelled("a", 0, 12)], &[levelled("a", 0, 12), levelled("b", 0, 9)]), "");
}

#[test]
fn work_that_was_done_again_in_sight_of_the_other_sides_does_not_stack() {
    let hill = start(&[levelled("bottom", 0, 21), act("add", "a")]).map().clone();
    let (blind, theirs) =
        (outcome(&hill, levelled("a", 0, 12)).change, edit(&hill, levelled("bottom", 0, 12)));
    let pit = edit(blind.after(), json!({"tool": "sculpt", "rect": [[0, 0], [2, 2]], "height": -9}));
    assert_eq!(stacked_heights([blind.clone()], &theirs, &pit).len(), 1);
    let again = outcome(&theirs, levelled("a", 0, 10)).change;
    assert_eq!(stacked_heights([again.clone(), blind], &theirs, again.after()), []);
}
