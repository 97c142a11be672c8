//! Cells cut out of the ground.

use serde_json::{Value, json};
use spawnite_protocol::map_file::Family;
use spawnite_terrain::{Map, MapFile, Patch, merge::Side, reads};

use crate::{
    merge::{branch, merge_files},
    support::*,
};

fn cut(west: i32, east: i32) -> Value {
    json!({"tool": "holes", "rect": [[west, 0], [east, 3]]})
}

fn holes(map: &Map) -> Vec<bool> {
    cells(map).iter().map(|cell| cell.hole).collect()
}

fn count(map: &Map) -> usize {
    holes(map).into_iter().filter(|&hole| hole).count()
}

#[test]
fn a_firm_or_a_light_pen_cuts_the_cells_whose_weight_is_over_a_half() {
    // At radius 8 and falloff 0.5, the weight is a half at 6 m.
    let expected: Vec<bool> = centres(&flat()).map(|(x, z)| x.hypot(z) < 6.0).collect();
    for more in [json!({}), json!({"at": [0, 0, 0.1]})] {
        let map = edit(&flat(), with(json!({"tool": "holes", "at": [0, 0], "radius": 8}), more.clone()));
        assert!(holes(&map) == expected, "{more}");
    }
}

#[test]
fn the_heights_and_the_paint_beneath_stay_and_clear_or_reset_brings_the_ground_back() {
    let ground = edit(&hilly(32, 1.0), json!({"tool": "fill", "all": true, "material": "sand"}));
    let done = outcome(&ground, cut(0, 4));
    let (map, changed) = (done.change.after(), done.change.changed());
    assert_eq!(done.summary, "cut a hole of 12 cells near (2, 1.5)");
    assert_eq!((changed.points, changed.cells, look(map, 1, 1)), (0, 12, "sand".into()));
    assert_eq!(heights(map), heights(&ground));
    check_same(&edit(map, json!({"tool": "holes", "all": true, "clear": true})), &ground);
    assert_eq!(count(&edit(map, json!({"tool": "reset", "rect": [[0, 0], [1, 3]]}))), 9);
    assert!(outcome(map, cut(0, 4)).change.is_empty());
}

#[test]
fn nothing_grows_in_a_hole_and_all_else_stands_where_it_did() {
    let wood = map_of(json!({"size": 64, "scatter": densities(1.0)}));
    let map = edit(&wood, json!({"tool": "holes", "rect": [[0, -32], [32, 32]]}));
    let (mut expected, sown) = (standing(&wood, &Family::ALL), standing(&wood, &Family::ALL).len());
    expected.retain(|it| it.spot.x < 0.0);
    assert!(!expected.is_empty() && expected.len() < sown && standing(&map, &Family::ALL) == expected);
    assert_eq!([-0.5, 0.5].map(|x| sample(&map, x, 0).cover), [1.0, 0.0]);
    check_says(&sample(&map, 0.5, 0).text, &["hole"]);

    let told = reads::describe(&map, source(), Vec::new());
    assert_eq!((told.hole_cells, told.materials["grass"], told.cover.share), (2048, 0.5, 0.5));
    check_says(&told.text, &["Holes: 2048 cells.", "a hole of 2048 cells near 16,0"]);
}

#[test]
fn the_file_holds_a_one_for_each_hole_and_refuses_any_other_number() {
    let map = edit(&map_of(json!({"size": 2})), json!({"tool": "holes", "rect": [[0, 0], [1, 1]]}));
    assert_eq!(block(&map)["holes"], json!([". .", ". 1"]));
    assert_eq!(findings(&map, "unknown-key"), [""; 0]);
    let text = |row: &str| json!({"size": 2, "terrain": {"holes": [row, ". ."]}}).to_string();
    assert_eq!(holes(load(&text("0 1")).map()), [false, true, false, false]);
    let refusal = MapFile::parse("a.json", text("2 1").as_bytes(), &game("{}"), None).err().unwrap();
    check_says(&refusal.detail, &["row 0 of terrain.holes", "write 1 for a hole"]);
}

#[test]
fn holes_conflict_with_holes_alone() {
    let write_set = |request| Patch::of(&outcome(&flat(), request).change).write_set().clone();
    let meeting = |other| write_set(cut(0, 4)).meeting(&write_set(other)).footprint().cells;
    assert_eq!(meeting(json!({"tool": "fill", "all": true, "material": "sand"})), 0);
    assert_eq!(meeting(json!({"tool": "scatter", "all": true, "multiplier": 2})), 0);
    assert_eq!(meeting(cut(3, 9)), 3);
}

#[test]
fn holes_merge_cell_by_cell_and_stay_where_they_are_on_a_new_grid() {
    let ancestor = branch(&load(r#"{"size": 64}"#), &[cut(0, 4)]);
    let ours = branch(&ancestor, &[with(cut(0, 2), json!({"clear": true}))]);
    let (file, merged) = merge_files([&ancestor, &ours, &branch(&ancestor, &[cut(4, 8)])], Side::Ours);
    assert_eq!(merged.conflicts, []);
    assert!(holes(file.map()) == holes(&edit(&flat(), cut(2, 8))));

    let finer = json!({"edits": [{"tool": "fields", "set": {"cell": 0.5}}, {"tool": "resample"}]});
    assert_eq!(block(&edit(file.map(), finer.clone())), block(&edit(&edit(&flat(), finer), cut(2, 8))));
}

#[test]
fn a_brush_that_covers_no_cell_says_so() {
    let done = outcome(&flat(), json!({"tool": "holes", "at": [0, 0], "radius": 0.8}));
    assert!(done.change.is_empty());
    check_says(&done.warnings[0].message, &["no cell", "larger"]);
    assert!(outcome(&flat(), cut(0, 4)).warnings.is_empty());
}
