//! A program that sorts a file's keys changes the map only where order matters, and that is noticed.

use serde_json::{Value, json};
use spawnite_protocol::{Code, map_file::Family};
use spawnite_terrain::{
    Change, Map, MapFile, Patch,
    merge::{Side, changes},
};

use crate::{merge::merge_files, support::*};

fn sorted(file: &MapFile) -> MapFile {
    let mut json: Value = serde_json::from_str(&text(file)).unwrap();
    json.sort_all_objects();
    load(&format!("{json:#}"))
}

fn file_of(fields: Value) -> MapFile {
    load(&format!("{:#}", with(json!({"size": 64}), fields)))
}

fn regions() -> Value {
    let region = |amplitude| json!({"center": [0, 0], "radius": 30, "hills": {"amplitude": amplitude}});
    json!({"regions": {"west": region(5), "east": region(19)}})
}

fn paths() -> Value {
    let path = |points| json!({"points": points, "halfWidth": 5});
    let paths = json!({"lane": path(json!([[-30, 0], [30, 0]])), "drive": path(json!([[0, -30], [0, 30]]))});
    json!({"hills": {"amplitude": 20, "wavelength": 20}, "paths": paths})
}

fn kinds() -> Value {
    let kind = json!({"model": "palm", "family": "tree"});
    json!({"scatter": {"palm": 1, "date": 1, "kinds": {"palm": kind, "date": kind}}})
}

fn pad() -> Value {
    json!({"tool": "flatten", "rect": [[-4, -4], [4, 4]], "level": 2})
}

fn keys(map: &Map, pointer: &str) -> Vec<String> {
    map.fields().pointer(pointer).unwrap().as_object().unwrap().keys().cloned().collect()
}

#[test]
fn sorting_regions_or_paths_under_a_pad_moves_the_base_and_the_pad_can_be_kept() {
    for (fields, table) in [(regions(), "regions"), (paths(), "paths")] {
        let file = sorted(&commit(&file_of(fields), pad()));
        check_refused(file.map(), pad(), Code::BaseMoved, &[]);
        check_says(&findings(file.map(), "base-moved")[0], &[&format!("the order of {table} changed")]);
        let kept = sorted(&commit(&file, json!({"tool": "keep-heights"})));
        assert_eq!(kept.map().obstacle(), None);
        assert_eq!([(-4, -4), (0, 3), (4, 4)].map(|(x, z)| height(kept.map(), x, z)), [2.0; 3]);
    }
}

#[test]
fn a_map_with_no_list_of_its_order_opens_as_it_was_and_gains_one_at_its_next_write() {
    let file = commit(&file_of(regions()), pad());
    let mut json: Value = serde_json::from_str(&text(&file)).unwrap();
    json["terrain"]["base"].as_object_mut().unwrap().shift_remove("order").unwrap();
    let stored = load(&json.to_string());
    assert_eq!((stored.map().obstacle(), heights(stored.map())), (None, heights(file.map())));
    let written = commit(&stored, json!({"tool": "sculpt", "at": [20, 20]}));
    assert_eq!(sorted(&written).map().obstacle().map(|it| it.code), Some(Code::BaseMoved));
}

#[test]
fn a_new_order_of_any_ordered_table_is_a_change_that_is_sent_undone_merged_and_told() {
    let lake = |x| json!({"at": [x, 0], "level": -1});
    let tables = [
        (regions(), "regions"),
        (paths(), "paths"),
        (kinds(), "scatter.kinds"),
        (json!({"materials": {"tar": {"from": "rock"}, "ash": {"from": "sand"}}}), "materials"),
        (json!({"waters": {"tarn": lake(0), "mere": lake(9)}}), "waters"),
    ];
    for (fields, table) in tables {
        let (file, pointer) = (file_of(fields), format!("/{}", table.replace('.', "/")));
        let after = sorted(&file);
        let change = Change::between(file.map(), after.map());
        assert!(!change.is_empty(), "{table}");
        let ops = json!(change.field_ops());
        assert_eq!((ops.as_array().unwrap().len(), &ops[0]["path"]), (1, &json!(pointer)));

        let undone = saved(&after, Patch::of(&change).undo(after.map()).unwrap().after());
        assert_eq!(keys(load(&text(&undone)).map(), &pointer), keys(file.map(), &pointer));

        let ours = commit(&file, json!({"tool": "sea", "level": -30}));
        let (merged, _) = merge_files([&file, &ours, &after], Side::Ours);
        assert_eq!(keys(merged.map(), &pointer), keys(after.map(), &pointer));

        let told = changes("test.json", Some(text(&file).as_bytes()), Some(text(&after).as_bytes())).unwrap();
        assert_eq!(told.first(), Some(&format!("put {table} in another order")));
    }
}

#[test]
fn undoing_a_new_order_of_kinds_puts_the_trees_back() {
    let (file, trees) = (file_of(kinds()), |map: &Map| json!(standing(map, &[Family::Tree])));
    let change = Change::between(file.map(), sorted(&file).map());
    assert_ne!(trees(change.after()), trees(file.map()));
    assert_eq!(trees(Patch::of(&change).undo(change.after()).unwrap().after()), trees(file.map()));
}

#[test]
fn sorting_a_map_whose_tables_are_in_order_already_changes_nothing() {
    let prop = json!({"position": [0, 0], "kind": "box"});
    let fields = json!({"hills": {"wavelength": 20, "amplitude": 4}, "props": {"b": prop, "a": prop}});
    let file = commit(&file_of(fields), pad());
    assert!(Change::between(file.map(), sorted(&file).map()).is_empty());
}

#[test]
fn an_entry_that_comes_back_between_others_leaves_their_comments_be() {
    let region = r#"{ "center": [0, 0], "radius": 1 }"#;
    let lines = format!("    \"a\": {region}, // the camp\n    \"b\": {region},\n    \"c\": {region}\n");
    let file = load(&format!("{{\n  \"size\": 8,\n  \"regions\": {{\n{lines}  }}\n}}\n"));
    let removal = outcome(file.map(), json!({"tool": "fields", "set": {"regions": {"b": null}}})).change;
    let undone =
        saved(&saved(&file, removal.after()), Patch::of(&removal).undo(removal.after()).unwrap().after());
    assert!(text(&undone).contains("// the camp"));
    assert_eq!(keys(load(&text(&undone)).map(), "/regions"), ["a", "b", "c"]);
}
