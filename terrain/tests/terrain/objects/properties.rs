use std::sync::Arc;

use spawnite_protocol::Code;
use spawnite_terrain::{Library, Patch, merge::Side};

use super::*;
use crate::merge::{branch, merge_files};

const TYPES: &str = r##"{
    "spawn": {"description": "Where */ players start", "fields": {
        "team": {"type": "choice", "choices": ["red", "blue"], "required": true},
        "colour": {"type": "colour", "default": "#ffffff"},
        "lives": {"type": "integer", "min": 1}
    }}
}"##;

fn typed(map: &Map, types: &str) -> Map {
    map.with_library(&Arc::new(Library::default().with_property_types(Ok(Some(types.as_bytes()))))).unwrap()
}

fn start() -> Map {
    edit(&flat(), json!({"tool": "place", "props": [{"name": "start", "kind": "marker", "at": [0, 0]}]}))
}

fn setting(set: Value) -> Value {
    json!({"tool": "properties", "props": ["start"], "set": set})
}

#[test]
fn every_sort_of_thing_carries_any_json_through_edits_to_the_export() {
    let own = json!({"text": "<b>\"\n", "deep": {"none": null, "list": [1.5, {"a": null}]}});
    let map = all(
        &flat(),
        json!([
            {"tool": "place", "props": [{"kind": "box", "at": [0, 0], "properties": own}]},
            {"tool": "region", "set": {"center": [0, 0], "radius": 3, "properties": own}},
            {"tool": "path", "set": {"points": [[0, 0], [5, 0]], "halfWidth": 1, "properties": own}},
            {"tool": "river", "name": "beck", "along": [[-9, 9], [9, 9]], "properties": own},
            {"tool": "feature", "name": "beck", "set": {"depth": 2, "properties": {"gone": null}}},
            {"tool": "properties", "ofMap": true, "set": own},
            {"tool": "transform", "props": ["box"], "regions": ["region"], "paths": ["path"], "features": ["beck"], "turn": 9},
        ]),
    );
    let found = objects(&map);
    for owner in [&found, &found["props"][0], &found["regions"][0], &found["paths"][0], &found["features"][0]]
    {
        assert_eq!(owner["properties"], own);
    }
    assert_eq!(found["waters"][0]["name"], "beck");
}

#[test]
fn a_type_fills_in_its_defaults_and_refuses_with_the_nearest_match() {
    let map = typed(&start(), TYPES);
    let spawn = edit(&map, setting(json!({"type": "spawn", "team": "red"})));
    assert_eq!(
        json!(prop(&spawn, "start").properties),
        json!({"type": "spawn", "team": "red", "colour": "#ffffff"})
    );
    for (set, words) in [
        (json!({"type": "spwan"}), "did you mean \"spawn\""),
        (json!({"team": "bleu"}), "did you mean \"blue\""),
        (json!({"teem": "red"}), "did you mean \"team\""),
        (json!({"team": null}), "needs \"team\": give red or blue"),
        (json!({"colour": "red"}), "#ff8800"),
        (json!({"lives": 0}), "a whole number from 1 up"),
    ] {
        check_refused(
            &spawn,
            setting(set.clone()),
            Code::InvalidProperties,
            &["props.start.properties", words],
        );
        let patch = json!({"tool": "fields", "set": {"props": {"start": {"properties": set}}}});
        check_refused(&spawn, patch, Code::InvalidProperties, &[words]);
    }
}

#[test]
fn properties_that_their_type_has_left_behind_are_reported_and_can_be_mended() {
    let map = typed(&edit(&start(), setting(json!({"type": "spawn", "team": "green"}))), TYPES);
    let file = spawnite_terrain::MapFile::parse(
        "a.json",
        map.to_json(usize::MAX).unwrap().to_string().as_bytes(),
        map.library(),
        None,
    );
    let found = spawnite_terrain::reads::check(&file.unwrap());
    assert_eq!(
        found.iter().map(|it| (&*it.code, it.fix.is_some())).collect::<Vec<_>>(),
        [("invalid-properties", false), ("invalid-properties", true)]
    );
    all(
        &map,
        json!([{"tool": "transform", "props": ["start"], "move": [1, 0]}, setting(json!({"lives": 2}))]),
    );
}

#[test]
fn oversized_properties_are_refused_with_the_limit() {
    check_refused(&start(), setting(json!({"story": "a".repeat(70_000)})), Code::Limit, &["65536"]);
    let deep = (0..16).fold(json!(1), |inner, _| json!([inner]));
    check_refused(&start(), setting(json!({"deep": deep})), Code::Limit, &["16 levels"]);
}

#[test]
fn the_types_become_typescript_and_a_broken_file_names_its_line() {
    let read =
        |types: &str| Library::default().with_property_types(Ok(Some(types.as_bytes()))).property_type_list();
    let lines =
        ["team: \"red\" | \"blue\";", "colour: `#${string}`;", "lives?: number;", "Where * / players"];
    check_says(&read(TYPES).unwrap().typescript, &lines);
    check_says(
        &read(&TYPES.replace("#ffffff", "white")).unwrap_err().detail,
        &["property-types.json, line 4", "default"],
    );
    check_says(
        &read(&TYPES.replace("integer", "intger")).unwrap_err().detail,
        &["line 5", "did you mean \"integer\""],
    );
}

#[test]
fn two_edits_conflict_only_on_one_key_and_each_is_undone_alone() {
    let map = start();
    let first = outcome(&map, setting(json!({"team": "red"}))).change;
    let patch = |set: Value| Patch::of(&outcome(first.after(), setting(set)).change);
    let meets = |other: &Patch| !Patch::of(&first).write_set().meeting(other.write_set()).is_empty();
    assert_eq!([meets(&patch(json!({"lives": 3}))), meets(&patch(json!({"team": "blue"})))], [false, true]);

    let undone = Patch::of(&first).undo(&edit(first.after(), setting(json!({"lives": 3})))).unwrap();
    assert_eq!(json!(prop(undone.after(), "start").properties), json!({"lives": 3}));
    let gone = edit(first.after(), json!({"tool": "remove", "props": ["start"]}));
    assert_eq!(props(Patch::of(&first).undo(&gone).unwrap().after()), []);
}

#[test]
fn two_branches_merge_their_properties_key_by_key() {
    let ancestor = saved(&load("{\"size\": 64}"), &start());
    let side = |set: Value| branch(&ancestor, &[with(setting(set), json!({"ofMap": true}))]);
    let (file, merged) =
        merge_files([&ancestor, &side(json!({"a": 1, "c": 1})), &side(json!({"b": 2, "c": 2}))], Side::Ours);
    let fields = file.map().fields();
    assert_eq!(
        [&fields["properties"], &fields["props"]["start"]["properties"]],
        [&json!({"a": 1, "b": 2, "c": 1}); 2]
    );
    assert_eq!(merged.conflicts.len(), 2);
    check_says(&merged.conflicts[0].text, &["props.start.properties.c is 1 in ours and 2 in theirs"]);
}
