//! Two branches of one map, merged.

use serde_json::{Value, json};
use spawnite_protocol::Revision;
use spawnite_terrain::{
    Library, Map, MapFile,
    merge::{ConflictKind, Merged, Side, Sides, merge},
    reads,
};

use crate::support::*;

const FIELD: &str = "{\n    \"size\": 64\n}\n";

pub fn branch(file: &MapFile, edits: &[Value]) -> MapFile {
    edits.iter().fold(file.clone(), |file, edit| commit(&file, edit.clone()))
}

fn merge_texts(name: &str, [ancestor, ours, theirs]: [&str; 3], keep: Side) -> Merged {
    merge(name, Sides { ancestor, ours, theirs }.map(str::as_bytes), keep).unwrap()
}

pub fn merge_files(files: [&MapFile; 3], keep: Side) -> (MapFile, Merged) {
    let texts = files.map(text);
    let merged = merge_texts("test.json", texts.each_ref().map(String::as_str), keep);
    (load(str::from_utf8(&merged.bytes).unwrap()), merged)
}

fn merge_edits(ancestor: &MapFile, ours: &[Value], theirs: &[Value], keep: Side) -> (MapFile, Merged) {
    merge_files([ancestor, &branch(ancestor, ours), &branch(ancestor, theirs)], keep)
}

#[track_caller]
fn clean(ancestor: &MapFile, ours: &[Value], theirs: &[Value]) -> Map {
    let (file, merged) = merge_edits(ancestor, ours, theirs, Side::Ours);
    assert_eq!(merged.conflicts, []);
    file.map().clone()
}

/// Whichever side is kept, the file is that side's.
#[track_caller]
fn check_whole(ancestor: &MapFile, ours: &MapFile, theirs: &MapFile, words: &[&str]) {
    for (keep, kept) in [(Side::Ours, ours), (Side::Theirs, theirs)] {
        let (file, merged) = merge_files([ancestor, ours, theirs], keep);
        let [conflict] = &merged.conflicts[..] else { panic!("{:?}", merged.conflicts) };
        assert_eq!(conflict.kind, ConflictKind::Whole);
        check_says(&conflict.text, words);
        check_same(file.map(), kept.map());
    }
}

fn merge_json(name: &str, versions: [Value; 3]) -> (Value, Vec<String>) {
    let texts = versions.map(|json| json.to_string());
    let merged = merge_texts(name, texts.each_ref().map(String::as_str), Side::Ours);
    (serde_json::from_slice(&merged.bytes).unwrap(), merged.conflicts.into_iter().map(|it| it.text).collect())
}

fn merge_fields(versions: [Value; 3]) -> (Value, Vec<String>) {
    merge_json("test.json", versions.map(|fields| with(json!({"size": 64}), fields)))
}

pub fn level(x: i32, to: i32, level: f64) -> Value {
    json!({"tool": "flatten", "rect": [[x, 0], [to, 2]], "level": level})
}

pub fn fill(x: i32, material: &str) -> Value {
    json!({"tool": "fill", "rect": [[x, 0], [x + 2, 2]], "material": material})
}

fn set(fields: Value) -> Value {
    json!({"tool": "fields", "set": fields})
}

fn hill(x: i32) -> Value {
    json!({"center": [x, 0], "radius": 5, "fade": 2, "hills": {"amplitude": 8, "wavelength": 9, "detail": 0}})
}

/// The material, overlay and blend of each cell, by name.
pub fn paint(map: &Map) -> Vec<[String; 3]> {
    let (json, side) = (map.to_json(usize::MAX).unwrap(), map.grid_spec().cell_count().columns);
    let [paint, overlay, blend] = ["paint", "overlay", "blend"].map(|grid| {
        let rows = json["terrain"][grid].as_array().cloned().unwrap_or(vec![". ".repeat(side).into(); side]);
        let named = |word: &str| match word.parse::<usize>() {
            Ok(slot) if grid != "blend" => json["terrain"]["palette"][slot].as_str().unwrap().to_owned(),
            _ => word.to_owned(),
        };
        rows.iter().flat_map(|row| row.as_str().unwrap().split_whitespace().map(named)).collect::<Vec<_>>()
    });
    (0..side * side).map(|cell| [&paint, &overlay, &blend].map(|grid| grid[cell].clone())).collect()
}

fn paint_at(map: &Map, x: i32) -> [String; 3] {
    paint(map)[32 * 64 + (32 + x) as usize].clone()
}

#[test]
fn edits_in_the_same_rows_merge_into_the_file_that_making_both_gives() {
    let ancestor = load("\u{feff}{\r\n\t// the first level\r\n\t\"size\": 64.0\r\n}");
    let (ours, theirs) =
        ([level(-9, -7, 1.0), fill(0, "sand")], [level(0, 2, 2.0), fill(9, "rock"), fill(5, "sand")]);
    let (file, merged) = merge_edits(&ancestor, &ours, &theirs, Side::Ours);
    assert_eq!((merged.conflicts, merged.notes), (vec![], vec![]));
    let both = branch(&branch(&ancestor, &ours), &theirs);
    assert_eq!(text(&file), text(&both.rewritten(both.map(), Revision(4)).unwrap()));
}

#[test]
fn a_slot_that_means_another_material_on_each_side_is_followed_by_name() {
    let ancestor = branch(&load(FIELD), &[fill(-9, "sand"), fill(-5, "snow")]);
    let clear = json!({"tool": "fill", "rect": [[-9, 0], [-7, 2]], "clear": true});
    let map = clean(&ancestor, &[clear.clone(), fill(0, "mud")], &[fill(4, "sand"), fill(8, "ice")]);
    assert_eq!([-9, -5, 0, 4, 8].map(|x| paint_at(&map, x)[0].clone()), [".", "snow", "mud", "sand", "ice"]);
    assert_eq!(map.fields()["terrain"]["palette"], json!(["mud", "snow", "sand", "ice"]));

    let map = clean(&ancestor, &[level(0, 1, 1.0)], &[clear, fill(8, "ice")]);
    assert_eq!(map.fields()["terrain"]["palette"], json!(["ice", "snow"]));
}

#[test]
fn the_same_change_on_both_sides_is_no_conflict_whatever_its_slot() {
    let map = clean(
        &load(FIELD),
        &[fill(9, "mud"), fill(0, "sand"), level(0, 2, 1.0)],
        &[fill(0, "sand"), level(0, 2, 1.0)],
    );
    assert_eq!((&*paint_at(&map, 0)[0], height(&map, 1, 1)), ("sand", 1.0));
}

#[test]
fn samples_that_both_changed_conflict_by_area_and_all_else_merges() {
    let ancestor = branch(&load(FIELD), &[level(2, 3, 7.0)]);
    let ours = [level(0, 3, 1.0), level(20, 21, 1.0)];
    let theirs = [level(2, 5, 2.0), level(21, 22, 2.0)];
    for (keep, row) in
        [(Side::Ours, "1 1 1 1 2 2"), (Side::Theirs, "1 1 2 2 2 2"), (Side::Ancestor, "1 1 7 7 2 2")]
    {
        let (file, merged) = merge_edits(&ancestor, &ours, &theirs, keep);
        check_profile(file.map(), 0, row);
        assert_eq!(
            merged.conflicts.iter().map(|conflict| &*conflict.text).collect::<Vec<_>>(),
            [
                "both sides changed the height of 6 points from (2, 0) to (3, 2)",
                "both sides changed the height of 3 points from (21, 0) to (21, 2)"
            ]
        );
    }
}

#[test]
fn a_cells_paint_overlay_and_blend_are_never_mixed_from_two_sides() {
    let ancestor = branch(&load(FIELD), &[fill(0, "sand")]);
    let dusting = json!({"tool": "paint", "rect": [[0, 0], [2, 2]], "strength": 0.3, "material": "snow"});
    for (keep, cell) in [(Side::Ours, ["rock", ".", "."]), (Side::Theirs, ["sand", "snow", "0.3"])] {
        let (file, merged) = merge_edits(&ancestor, &[fill(0, "rock")], std::slice::from_ref(&dusting), keep);
        assert_eq!(paint_at(file.map(), 0), cell);
        check_says(&merged.conflicts[0].text, &["paint of 4 cells"]);
    }
}

#[test]
fn a_side_that_reset_everything_keeps_only_the_others_new_edits() {
    let ancestor = branch(&load(FIELD), &[level(0, 1, 1.0), fill(0, "sand")]);
    let (reset, raise) = ([json!({"tool": "reset", "all": true})], [level(3, 4, 2.0)]);
    for map in [clean(&ancestor, &reset, &raise), clean(&ancestor, &raise, &reset)] {
        check_same(&map, branch(&load(FIELD), &raise).map());
    }
    assert_eq!(clean(&ancestor, &[set(json!({"sea": 1}))], &reset).fields(), json!({"size": 64, "sea": 1}));
}

#[test]
fn erased_spots_merge_as_sets() {
    let erased = |tree: Value| json!({"terrain": {"erased": {"tree": tree}}});
    let (merged, conflicts) = merge_fields(
        [
            json!([[1, 1], [2, 2], [3, 3]]),
            json!([[2, 2], [3, 3], [4, 4], [6, 6]]),
            json!([[6, 6], [5, 5], [3, 3], [1, 1]]),
        ]
        .map(erased),
    );
    assert_eq!(
        (&merged["terrain"]["erased"]["tree"], conflicts),
        (&json!([[3, 3], [4, 4], [6, 6], [5, 5]]), vec![])
    );
    let (merged, _) = merge_fields([erased(json!([[1, 1]])), json!({}), erased(json!([[1, 1], [2, 2]]))]);
    assert_eq!(merged["terrain"]["erased"], json!({"tree": [[2, 2]]}));
}

fn crate_at(x: i32) -> Value {
    json!({"kind": "box", "position": [x, 0]})
}

#[test]
fn other_keys_merge_by_entry_and_field() {
    let (merged, conflicts) = merge_fields([
        json!({"sea": 0, "props": {"a": crate_at(0), "b": crate_at(1)}, "materials": {"sand": {"tile": 2}}}),
        json!({"sea": 1, "props": {"a": crate_at(5)}, "music": "calm"}),
        json!({"sea": 2, "props": {"a": with(crate_at(0), json!({"yaw": 90})), "b": crate_at(2)},
            "materials": {"sand": {"tile": 2}, "mud": {"tile": 3}}}),
    ]);
    let props = json!({"a": with(crate_at(5), json!({"yaw": 90}))});
    assert_eq!(
        merged,
        json!({"size": 64, "sea": 1, "props": props, "music": "calm", "materials": {"mud": {"tile": 3}}, "revision": 1})
    );
    assert_eq!(
        conflicts,
        ["sea is 1 in ours and 2 in theirs", "ours removed props.b, and theirs changed it"]
    );
}

#[test]
fn two_new_props_of_one_name_are_both_kept_and_later_changes_follow_the_renamed_one() {
    let props = |props: Value| json!({"props": props});
    let theirs = props(json!({"box": crate_at(2), "box-2": crate_at(3), "same": crate_at(4)}));
    let ours = props(json!({"box": crate_at(1), "same": crate_at(4)}));
    let (merged, conflicts) = merge_fields([json!({}), ours, theirs.clone()]);
    let mut expected =
        json!({"box": crate_at(1), "box-3": crate_at(2), "box-2": crate_at(3), "same": crate_at(4)});
    assert_eq!((&merged["props"], conflicts), (&expected, vec![]));

    let mut later = theirs.clone();
    (later["props"]["box"]["yaw"], expected["box-3"]["yaw"]) = (json!(45), json!(45));
    for versions in [[theirs.clone(), merged.clone(), later.clone()], [theirs, later, merged]] {
        let (again, conflicts) = merge_fields(versions);
        assert_eq!((&again["props"], conflicts), (&expected, vec![]));
    }
}

#[test]
fn regions_keep_the_order_that_a_side_gave_them() {
    let regions =
        |names: &str| json!({"regions": names.chars().map(|name| (name, hill(0))).collect::<Value>()});
    let order = |versions: [&str; 3]| {
        let (merged, conflicts) = merge_fields(versions.map(regions));
        (merged["regions"].as_object().unwrap().keys().cloned().collect::<String>(), conflicts.len())
    };
    assert_eq!(order(["ab", "abc", "bad"]), ("badc".into(), 0));
    assert_eq!(order(["ab", "abc", "dab"]), ("dabc".into(), 0));
    assert_eq!(order(["abc", "bac", "acb"]), ("bac".into(), 1));
}

#[test]
fn different_grids_conflict_as_a_whole_and_one_new_grid_merges() {
    let ancestor = branch(&load(FIELD), &[level(0, 2, 1.0), level(9, 11, 1.0)]);
    let finer = branch(&ancestor, &[set(json!({"cell": 0.5})), json!({"tool": "resample"})]);
    check_whole(&ancestor, &branch(&ancestor, &[level(-9, -8, 2.0)]), &finer, &["1 m cells", "0.5 m cells"]);

    let (ours, theirs) = ([level(0, 2, 3.0)], [json!({"tool": "reset", "rect": [[7, -2], [13, 4]]})]);
    let (file, merged) =
        merge_files([&ancestor, &branch(&finer, &ours), &branch(&finer, &theirs)], Side::Ours);
    assert_eq!(merged.conflicts, []);
    check_same(file.map(), branch(&branch(&finer, &ours), &theirs).map());
}

#[test]
fn a_base_that_moved_conflicts_only_under_the_other_sides_edits() {
    let ancestor = load(FIELD);
    let (near, far, pad) =
        (set(json!({"regions": {"a": hill(0)}})), set(json!({"regions": {"a": hill(20)}})), level(0, 2, 1.0));
    let (moved, edited) = (branch(&ancestor, &[near]), branch(&ancestor, std::slice::from_ref(&pad)));
    check_whole(&ancestor, &moved, &edited, &["ours moved the base under", "that theirs edited"]);
    check_whole(&ancestor, &edited, &moved, &["theirs moved the base under"]);

    let both = [far, pad];
    for map in [clean(&ancestor, &both[..1], &both[1..]), clean(&ancestor, &both[1..], &both[..1])] {
        check_same(&map, branch(&ancestor, &both).map());
    }
}

#[test]
fn a_base_move_that_a_side_has_not_settled_can_still_keep_its_heights() {
    let ancestor = branch(&load(FIELD), &[level(0, 2, 1.0)]);
    let unsettled = saved(&ancestor, &by_hand(ancestor.map(), json!({"regions": {"a": hill(0)}})));
    let edited = branch(&ancestor, &[level(20, 22, 2.0)]);
    for files in [[&ancestor, &unsettled, &edited], [&ancestor, &edited, &unsettled]] {
        let (file, merged) = merge_files(files, Side::Ours);
        assert_eq!(merged.conflicts, []);
        assert!(reads::check(&file).iter().any(|finding| finding.code == "base-moved"));
        let kept = edit(file.map(), json!({"tool": "keep-heights"}));
        assert_eq!([height(&kept, 1, 1), height(&kept, 21, 1)], [1.0, 2.0]);
    }
}

#[test]
fn sides_that_are_invalid_together_conflict() {
    let own = |name: &str| set(json!({"materials": {name: {"from": "rock"}}}));
    let ancestor = branch(
        &load(FIELD),
        &[own("lava"), set(json!({"regions": {"camp": {"center": [0, 0], "radius": 3, "fade": 1}}}))],
    );
    let check = |ours: &[Value], theirs: &[Value], word| {
        check_whole(&ancestor, &branch(&ancestor, ours), &branch(&ancestor, theirs), &["together", word]);
    };
    check(&[set(json!({"materials": null}))], &[fill(0, "lava")], "lava");
    let rule = json!({"ground": {"rules": [{"region": "camp", "material": "mud"}]}});
    check(&[set(rule)], &[set(json!({"regions": null}))], "camp");
    let eight = |from: i32| {
        (from..from + 8).flat_map(|n| [own(&format!("m{n}")), fill(2 * n - 20, &format!("m{n}"))])
    };
    check(&eight(0).collect::<Vec<_>>(), &eight(8).collect::<Vec<_>>(), "16 materials");
}

#[test]
fn old_edits_that_two_base_moves_lift_past_the_limit_conflict() {
    let ancestor = branch(&load(FIELD), &[json!({"tool": "flatten", "all": true, "level": 9990})]);
    let riding = |fields| branch(&ancestor, &[with(set(fields), json!({"onBaseMove": "move-with-ground"}))]);
    let hills = json!({"hills": {"amplitude": 20, "wavelength": 9, "detail": 0}});
    check_whole(&ancestor, &riding(json!({"rim": 20})), &riding(hills), &["together", "10000"]);
}

#[test]
fn materials_of_the_game_merge_without_their_definitions() {
    let look = br#"{"materials": {"lava": {"from": "rock"}, "moss": {"from": "grass"}}}"#;
    let library = Library::default().with_shared_materials(Some(look)).unwrap().into();
    let parse = |bytes: &[u8]| MapFile::parse("test.json", bytes, &library, None).unwrap();
    let ours = branch(&parse(FIELD.as_bytes()), &[fill(0, "lava")]);
    let theirs =
        branch(&parse(FIELD.as_bytes()), &[fill(4, "moss"), set(json!({"ground": {"steep": "lava"}}))]);
    let merged = merge_texts("test.json", [FIELD, &text(&ours), &text(&theirs)], Side::Ours);
    assert_eq!(merged.conflicts, []);
    assert_eq!([0, 4].map(|x| paint_at(parse(&merged.bytes).map(), x)[0].clone()), ["lava", "moss"]);
}

#[test]
fn the_games_look_merges_by_entry() {
    let look = |materials: Value| json!({"materials": materials});
    let lava = json!({"from": "rock"});
    let versions =
        [json!({}), look(json!({"sand": {"tile": 2}, "lava": lava})), look(json!({"sand": {"wet": true}}))];
    let expected = look(json!({"sand": {"tile": 2, "wet": true}, "lava": lava}));
    assert_eq!(merge_json("materials.json", versions), (expected, vec![]));

    let versions = [json!({"lava": lava}), json!({}), json!({"lava": lava, "ash": {"from": "lava"}})];
    let (merged, conflicts) = merge_json("materials.json", versions.map(look));
    assert_eq!(merged, look(json!({})));
    check_says(&conflicts[0], &["together", "lava"]);
}

#[test]
fn a_comment_of_theirs_is_not_dropped_in_silence() {
    let versions = [
        "{\"size\": 64 /* old */}",
        "{\"size\": 64, \"sea\": 1}",
        "{\"size\": 64 /* old */} // keep it small",
    ];
    let [note] = &merge_texts("test.json", versions, Side::Ours).notes[..] else { panic!() };
    check_says(note, &["keep it small"]);
}

#[test]
fn a_version_that_does_not_load_is_named() {
    let versions = Sides { ancestor: FIELD, ours: FIELD, theirs: "{\"size\": " }.map(str::as_bytes);
    check_says(&merge("test.json", versions, Side::Ours).err().unwrap().detail, &["theirs: test.json"]);
}
