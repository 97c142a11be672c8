use serde_json::json;
use spawnite_protocol::{Code, NoticeCode, Spot, edit::OnBaseMove};
use spawnite_terrain::{
    Drag, Engine, Map, MapFile, NameCollisions, Patch, WriteSet,
    merge::{ConflictKind, Side},
};

use super::{all, changed, feature, features};
use crate::{
    merge::{branch, merge_files},
    support::*,
};

fn names(map: &Map) -> Vec<String> {
    features(map).into_iter().map(|it| it.name).collect()
}

fn two_pads() -> Map {
    let pad =
        |name, x, level| json!({"tool": "pad", "name": name, "at": [x, 0], "radius": 6, "level": level});
    all(&flat(), json!([pad("west", -4, 2), pad("east", 4, 3)]))
}

#[test]
fn a_pad_balances_cut_and_fill_as_the_ground_changes() {
    let map = edit(&shaped(64, |x, _| x / 4.0), json!({"tool": "pad", "rect": [[0, -5], [16, 5]]}));
    let it = &features(&map)[0];
    assert_eq!((&*it.name, it.cut, it.fill), ("pad@8,0", 2.0, 2.0));
    assert!((0..=16).all(|x| (-5..=5).all(|z| height(&map, x, z) == 2.0)));
    assert_eq!(
        height(&edit(&map, json!({"tool": "scale", "all": true, "factor": 2, "level": 0})), 0, 0),
        4.0
    );
}

#[test]
fn the_order_is_in_the_entries_and_not_in_the_order_of_their_keys() {
    let map = two_pads();
    let entries = map.fields()["features"].take();
    let swapped = by_hand(&map, json!({"features": {"east": entries["east"], "west": entries["west"]}}));
    assert_eq!([&map, &swapped].map(|map| height(map, 0, 0)), [3.0, 3.0]);
    let reordered = changed(&map, "east", json!({"order": 1, "newName": "under"}));
    assert_eq!((height(&reordered, 0, 0), names(&reordered)), (2.0, vec!["under".into(), "west".into()]));
    assert_eq!(reordered.fields()["features"]["west"], entries["west"]);
}

#[test]
fn a_named_stamp_is_the_brush_s_shape_and_lies_under_the_sculpting() {
    let stamp =
        json!({"tool": "stamp", "at": [0, 0], "radius": 25, "stamp": "volcano", "height": 12, "yaw": 30});
    let (land, named) = (hilly(64, 1.0), with(stamp.clone(), json!({"name": "peak"})));
    let map = edit(&land, named);
    assert!(
        heights(&map).iter().zip(heights(&edit(&land, stamp))).all(|(one, other)| (one - other).abs() <= 1)
    );
    assert_eq!((edited(&map), sample(&map, 3, 3).feature), (0, Some("peak".into())));

    let levelled = edit(&map, json!({"tool": "flatten", "rect": [[-2, -2], [2, 2]], "level": 40}));
    assert_eq!((height(&levelled, 0, 0), edited(&levelled)), (40.0, 25));
    let moved = changed(&levelled, "peak", json!({"remove": true}));
    assert!((height(&moved, 0, 0) - (40.0 - height(&map, 0, 0) + height(&land, 0, 0))).abs() < 1e-9);
}

#[test]
fn a_feature_is_hidden_locked_collapsed_and_removed_with_its_layer() {
    let layer = |map: &Map, action| edit(map, json!({"tool": "layer", "action": action, "name": "town"}));
    let pad = json!({"tool": "pad", "name": "yard", "at": [0, 0], "level": 2, "layer": "town"});
    let map = edit(&layer(&flat(), "add"), pad);
    assert_eq!(feature(&map, "yard").feature.layer.as_deref(), Some("town"));
    let hidden = layer(&map, "hide");
    assert_eq!((height(&hidden, 0, 0), feature(&hidden, "yard").hidden), (0.0, true));
    assert_eq!(height(&layer(&hidden, "show"), 0, 0), 2.0);
    check_refused(
        &layer(&map, "lock"),
        json!({"tool": "feature", "name": "yard", "remove": true}),
        Code::LayerLocked,
        &[],
    );
    assert_eq!(feature(&layer(&map, "collapse"), "yard").feature.layer, None);
    assert_eq!(layer(&map, "remove").fields(), flat().fields());
}

#[test]
fn a_mask_can_name_a_feature() {
    let map = edit(
        &two_pads(),
        json!({"tool": "fill", "all": true, "material": "sand", "where": {"feature": "east"}}),
    );
    assert_eq!([look(&map, 8.5, 0.5), look(&map, -8.5, 0.5)], ["sand", "grass"]);
}

#[test]
fn baking_a_road_bakes_the_one_that_it_crosses_and_says_so() {
    let road = |name, along| json!({"tool": "road", "name": name, "along": along, "maxGrade": 25});
    let map = all(
        &hilly(128, 1.0),
        json!([road("a", json!([[-60, 0], [60, 0]])), road("b", json!([[0, -60], [0, 60]]))]),
    );
    let done = outcome(&map, json!({"tool": "feature", "name": "a", "bake": true}));
    assert!(done.warnings.iter().any(|it| it.code == NoticeCode::BakedTogether && it.names == ["b"]));
    assert_eq!(look(done.change.after(), 50.5, 0.5), look(&map, 50.5, 0.5));
}

#[test]
fn a_streamed_road_is_the_one_sent_whole() {
    let road = |along| json!({"tool": "road", "along": along});
    let mut drag =
        Drag::begin(&flat(), edits(&road(json!([[0, 0], [9, 0]]))).unwrap().remove(0), Engine::default())
            .unwrap();
    drag.extend(&[Spot::new(20.0, 9.0).into()]).unwrap();
    assert_eq!(look(drag.preview(), 19.5, 8.5), "dirt");
    check_same(drag.finish().unwrap().change.after(), &edit(&flat(), road(json!([[0, 0], [9, 0], [20, 9]]))));
}

#[test]
fn a_change_keeps_the_keys_that_a_game_added() {
    let mut entries = two_pads().fields()["features"].take();
    entries["east"]["owner"] = json!("ana");
    let map =
        changed(&by_hand(&flat(), json!({"features": entries})), "east", json!({"set": {"level": null}}));
    assert_eq!((&map.fields()["features"]["east"]["owner"], height(&map, 8, 0)), (&json!("ana"), 0.0));
}

#[test]
fn what_cannot_be_made_is_refused_with_a_way_that_works() {
    let (map, line) = (two_pads(), json!({"tool": "road", "along": [[0, 0], [20, 0]]}));
    let refusals = [
        (with(line.clone(), json!({"name": "east"})), Code::InvalidRequest, "is a pad"),
        (with(line.clone(), json!({"widths": [1]})), Code::InvalidRequest, "one for each"),
        (with(line.clone(), json!({"where": {"above": 1}})), Code::InvalidRequest, "add bake"),
        (with(line.clone(), json!({"material": "tarmac"})), Code::UnknownMaterial, "tarmac"),
        (with(line.clone(), json!({"along": [[1, 1], [1, 1]]})), Code::InvalidRequest, "no length"),
        (with(line, json!({"along": [[90, 0], [99, 0]]})), Code::OutsideMap, "off the map"),
        (json!({"tool": "feature", "name": "eats", "remove": true}), Code::UnknownFeature, "east"),
        (json!({"tool": "feature", "name": "east", "set": {"depth": 2}}), Code::InvalidRequest, "pad field"),
        (json!({"tool": "feature", "name": "east", "newName": "west"}), Code::InvalidRequest, "another name"),
    ];
    refusals.into_iter().for_each(|(request, code, word)| check_refused(&map, request, code, &[word]));
}

#[test]
fn an_invalid_feature_in_a_file_names_its_line() {
    let entries = [
        (r#"{"tool": "road", "along": [[0, 0]]}"#, "no length"),
        (r#"{"tool": "pad", "at": [0, 0], "version": 2}"#, "upgrade"),
        (r#"{"tool": "river", "along": [[0, 0], [9, 0]], "widths": [-1, 1]}"#, "widths"),
    ];
    for (entry, word) in entries {
        let text = format!("{{\n\"size\": 64,\n\"features\": {{\n\"a\": {entry}\n}}\n}}");
        let problem = MapFile::parse("test.json", text.as_bytes(), &game("{}"), None).err().unwrap();
        check_says(&problem.detail, &["line 4", word]);
    }
}

#[test]
fn scale_multiplies_heights_about_the_sea_or_the_lowest_ground() {
    let (slope, scale) =
        (shaped(64, |x, _| 40.0 + x), json!({"tool": "scale", "rect": [[0, -9], [20, 9]], "factor": 1.5}));
    let profile = |map: &Map| [-1, 0, 20, 21].map(|x| height(&edit(map, scale.clone()), x, 0));
    assert_eq!(profile(&slope), [39.0, 40.0, 70.0, 61.0]);
    assert_eq!(profile(&edit(&slope, json!({"tool": "sea", "level": 20}))), [39.0, 50.0, 80.0, 61.0]);
}

#[test]
fn a_feature_stays_with_its_layer_when_two_branches_add_layers_of_one_name() {
    let start = load("{\n    \"size\": 64\n}\n");
    let town = |name: &str, x: i32| {
        let pad = json!({"tool": "pad", "name": name, "at": [x, 0], "layer": "town"});
        branch(&start, &[json!({"tool": "layer", "action": "add", "name": "town"}), pad])
    };
    let (file, _) = merge_files([&start, &town("ours", -20), &town("theirs", 20)], Side::Ours);
    assert_eq!(
        ["ours", "theirs"].map(|name| feature(file.map(), name).feature.layer.unwrap()),
        ["town", "town-2"]
    );
}

#[test]
fn a_draft_s_road_brings_back_the_material_that_the_map_has_since_lost() {
    let start = edit(&flat(), json!({"tool": "material", "name": "cob", "from": "gravel"}));
    let road = outcome(&start, json!({"tool": "road", "along": [[0, 0], [9, 0]], "material": "cob"})).change;
    let draft = Patch::over(&start, road.after(), WriteSet::of(&road));
    assert_eq!(look(draft.apply_to(&flat(), OnBaseMove::MoveWithGround).unwrap().after(), 4.5, 0.5), "cob");
}

#[test]
fn a_feature_that_a_merge_left_with_two_grades_and_too_few_widths_can_be_changed() {
    let road = json!({"tool": "road", "along": [[0, 0], [9, 0], [20, 0]], "widths": [3, 4], "radius": 4, "maxGrade": 9, "maxGradePercent": 5});
    let entry = feature(
        &changed(&by_hand(&flat(), json!({"features": {"a": road}})), "a", json!({"move": [1, 0]})),
        "a",
    )
    .feature;
    assert_eq!(
        (entry.widths, entry.max_grade, entry.max_grade_percent),
        (Some(vec![3.0, 4.0, 4.0]), Some(9.0), None)
    );
}

#[test]
fn a_feature_is_work_in_its_layer_for_drafts_and_for_undo() {
    let layer =
        |map: &Map, action| outcome(map, json!({"tool": "layer", "action": action, "name": "town"})).change;
    let added = layer(&flat(), "add");
    let pad = outcome(added.after(), json!({"tool": "pad", "at": [0, 0], "layer": "town"})).change;
    let draft = Patch::over(pad.before(), pad.after(), WriteSet::of(&pad));
    let refusal = |map: &Map| Patch::check_layers([&draft].into_iter(), map).err().map(|it| it.code);
    let locked = layer(added.after(), "lock");
    assert_eq!(
        [added.after(), &flat(), locked.after()].map(refusal),
        [None, Some(Code::GridMismatch), Some(Code::LayerLocked)]
    );

    let undone = Patch::of(&added).undo(pad.after()).unwrap();
    assert!(!WriteSet::of(&pad).displaced_by(&undone).is_empty());
}

#[test]
fn a_draft_s_feature_follows_its_layer_to_a_new_name() {
    let added = outcome(&flat(), json!({"tool": "layer", "action": "add", "name": "town"})).change;
    let pad =
        outcome(added.after(), json!({"tool": "pad", "name": "yard", "at": [0, 0], "layer": "town"})).change;
    let draft = [&added, &pad].map(|it| Patch::over(it.before(), it.after(), WriteSet::of(it)));
    let renames = NameCollisions::find(draft.iter(), draft.iter(), added.after()).unwrap();
    let saved = draft.iter().fold(added.after().clone(), |map, patch| {
        assert!(renames.is_in(patch.write_set()));
        renames.rename_in(patch).apply_to(&map, OnBaseMove::MoveWithGround).unwrap().after().clone()
    });
    assert_eq!(feature(&saved, "yard").feature.layer.as_deref(), Some("town-2"));
}

#[test]
fn removing_a_layer_conflicts_with_a_feature_that_another_branch_put_on_it() {
    let layer = |action| json!({"tool": "layer", "action": action, "name": "town"});
    let start = commit(&load("{\n    \"size\": 64\n}\n"), layer("add"));
    let (ours, theirs) =
        (json!({"tool": "pad", "name": "yard", "at": [0, 0], "layer": "town"}), layer("remove"));
    let [ours, theirs] = [ours, theirs].map(|it| branch(&start, &[it]));
    for (keep, left) in [(Side::Ours, 1), (Side::Theirs, 0)] {
        let (file, merged) = merge_files([&start, &ours, &theirs], keep);
        assert!(merged.conflicts.len() == 1 && merged.conflicts[0].kind != ConflictKind::Whole);
        assert_eq!(features(file.map()).len(), left);
    }
}
