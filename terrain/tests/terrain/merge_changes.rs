//! The difference of two versions, in sentences.

use serde_json::{Value, json};
use spawnite_terrain::merge::changes;

use crate::{
    merge::{branch, fill, level},
    support::*,
};

#[track_caller]
fn check(old: &[Value], new: &[Value], expected: &[&str]) {
    let before = branch(&load("{\"size\": 64}"), old);
    let [before, after] = [&before, &branch(&before, new)].map(text);
    assert_eq!(changes("test.json", Some(before.as_bytes()), Some(after.as_bytes())).unwrap(), expected);
}

#[test]
fn samples_are_told_by_area_against_what_they_were() {
    let reset = json!({"tool": "reset", "rect": [[20, 0], [22, 2]]});
    let thin = json!({"tool": "scatter", "rect": [[0, 0], [1, 1]], "family": "tree", "multiplier": 0.5});
    check(
        &[level(0, 3, 5.0), fill(20, "sand")],
        &[level(0, 3, 3.5), level(9, 10, 2.0), reset, fill(4, "rock"), thin],
        &[
            "lowered 12 points by up to 1.5 m from (0, 0) to (3, 2)",
            "raised 6 points by up to 2 m from (9, 0) to (10, 2)",
            "painted 4 cells rock from (4.5, 0.5) to (5.5, 1.5)",
            "reset the paint of 4 cells from (20.5, 0.5) to (21.5, 1.5)",
            "set the tree scatter to ×0.5 on 1 cell at (0.5, 0.5)",
        ],
    );
}

#[test]
fn one_stroke_of_paint_is_one_sentence() {
    let dusting = json!({"tool": "paint", "rect": [[0, 0], [4, 2]], "strength": 0.4, "material": "snow"});
    let told = "painted 8 cells snow (with some grass and sand) from (0.5, 0.5) to (3.5, 1.5)";
    check(&[fill(0, "sand")], &[dusting], &[told]);
}

#[test]
fn many_areas_are_summed_up_and_none_is_left_out() {
    let pads: Vec<Value> = (0..15).map(|pad| level(4 * pad - 30, 4 * pad - 29, 1.0)).collect();
    let after = text(&branch(&load("{\"size\": 64}"), &pads));
    let told = changes("test.json", None, Some(after.as_bytes())).unwrap();
    assert_eq!(told[0], "added a new 64 m map at 1 m cells");
    assert_eq!(told[told.len() - 1], "changed the height of 18 points in 3 smaller areas");
}

#[test]
fn fields_are_told_with_their_values() {
    let set = |fields| json!({"tool": "fields", "set": fields});
    check(
        &[set(json!({"sea": 1, "seed": 3}))],
        &[set(json!({"sea": 2, "seed": null, "rim": 4, "props": {"well": {"kind": "box", "at": [1, 2]}}}))],
        &[
            "changed sea from 1 to 2",
            "added rim: 4",
            r#"added props.well: {"kind":"box","at":[1,2]}"#,
            "removed seed",
            "reshaped the base, the ground beneath the edits",
        ],
    );
}

#[test]
fn a_renumbered_palette_is_no_change() {
    let painted = |edits: &[Value]| text(&branch(&load("{\"size\": 64}"), edits));
    let (one, other) =
        (painted(&[fill(0, "sand"), fill(4, "mud")]), painted(&[fill(4, "mud"), fill(0, "sand")]));
    assert_ne!(one, other);
    assert_eq!(changes("test.json", Some(one.as_bytes()), Some(other.as_bytes())).unwrap(), [""; 0]);
}

#[test]
fn scatter_that_was_thinned_in_many_patches_is_one_sentence() {
    let thin = |x: i32| json!({"tool": "scatter", "rect": [[x, 0], [x + 2, 2]], "multiplier": 0});
    let names = "tree scatter, bush scatter, rock scatter and tuft scatter";
    let told = format!("set the {names} to ×0 on 60 cells in 15 areas from (-29.5, 0.5) to (27.5, 1.5)");
    check(&[], &Vec::from_iter((0..15).map(|patch| thin(4 * patch - 30))), &[&told]);
}
