//! Placing props and taking them out.

use serde_json::{Value, json};
use spawnite_protocol::Code;
use spawnite_terrain::reads;

use crate::support::*;

fn place(props: Value) -> Value {
    json!({"tool": "place", "props": props})
}

fn villager() -> Value {
    json!({"model": "villager", "position": [1, 2]})
}

#[test]
fn a_prop_is_named_for_its_card_and_written_with_its_defaults() {
    let done =
        outcome(&flat(), place(json!([villager(), {"kind": "box", "at": [1, 5, 2], "yaw": 90}, villager()])));
    assert_eq!(done.names, ["villager", "box", "villager-2"]);
    let props = &done.change.after().fields()["props"];
    assert_eq!(props["villager"].to_string(), r#"{"model":"villager","position":[1,2],"yaw":0,"scale":1}"#);
    assert_eq!(props["box"].to_string(), r#"{"kind":"box","position":[1,5,2],"yaw":90,"scale":1}"#);
    assert_eq!(block(done.change.after()), Value::Null);

    let named = with(villager(), json!({"name": "villager-3"}));
    assert_eq!(
        outcome(done.change.after(), place(json!([villager(), named]))).names,
        ["villager-4", "villager-3"]
    );
}

#[test]
fn every_shape_and_every_kind_of_scatter_can_be_placed() {
    let kinds =
        "box sphere cylinder cone ramp marker treeRound treeTall bushRound rockBoulder rockFlat grassTuft";
    let props = kinds.split(' ').map(|kind| json!({"kind": kind, "at": [0, 0]})).collect();
    assert_eq!(outcome(&flat(), place(props)).names.join(" "), kinds);
}

#[test]
fn a_prop_with_two_numbers_follows_the_ground_and_one_with_three_stays() {
    let props = json!({"a": {"kind": "box", "at": [1, 2]}, "b": {"kind": "box", "position": [1, 5, 2]}});
    let map = edit(
        &map_of(json!({"size": 8, "props": props})),
        json!({"tool": "flatten", "all": true, "level": 3}),
    );
    let standing = reads::props(&map, source()).props;
    assert_eq!(
        [0, 1].map(|it| (standing[it].position, standing[it].grounded)),
        [([1.0, 3.0, 2.0], true), ([1.0, 5.0, 2.0], false)]
    );
}

#[test]
fn a_name_that_stands_is_changed_or_replaced_and_can_be_removed() {
    let map =
        map_of(json!({"size": 8, "props": {"well": {"kind": "box", "at": [1, 2], "yaw": 9, "tag": "ours"}}}));
    let well =
        |more| edit(&map, place(json!([with(json!({"name": "well"}), more)]))).fields()["props"].clone();
    assert_eq!(
        well(json!({"at": [3, 3]}))["well"],
        json!({"kind": "box", "position": [3, 3], "yaw": 9, "tag": "ours"})
    );
    assert_eq!(well(villager()), json!({"well": with(villager(), json!({"yaw": 0, "scale": 1}))}));
    assert_eq!(edit(&map, json!({"tool": "place", "remove": ["well"]})).fields()["props"], json!({}));
}

#[test]
fn one_wrong_prop_refuses_them_all() {
    let map = edit(&flat(), place(json!([villager()])));
    for (prop, code, words) in [
        (
            json!({"model": "vilager", "at": [0, 0]}),
            Code::UnknownModel,
            "did you mean \"villager\"? The choices are villager and palm",
        ),
        (json!({"kind": "sphear", "at": [0, 0]}), Code::UnknownKind, "did you mean \"sphere\""),
        (json!({"name": "vilager", "yaw": 3}), Code::UnknownProp, "did you mean \"villager\""),
        (json!({"kind": "box", "at": [33, 0]}), Code::OutsideMap, "-32 to 32"),
        (json!({"kind": "box"}), Code::InvalidRequest, "position"),
        (json!({"kind": "box", "at": [1]}), Code::InvalidRequest, "position"),
        (json!({"at": [0, 0]}), Code::InvalidRequest, "neither a model nor a kind"),
        (with(villager(), json!({"kind": "box"})), Code::InvalidRequest, "keep one"),
        (with(villager(), json!({"scale": 0})), Code::InvalidRequest, "above 0"),
        (with(villager(), json!({"name": ""})), Code::InvalidRequest, "cannot name"),
        (with(villager(), json!({"yw": 1})), Code::InvalidRequest, "\"yaw\""),
    ] {
        check_refused(&map, place(json!([villager(), prop])), code, &["props[1]", words]);
    }
    check_refused(
        &map,
        json!({"tool": "place", "remove": ["villager", "vilager"]}),
        Code::UnknownProp,
        &["\"villager\""],
    );
}

#[test]
fn two_props_of_one_edit_cannot_share_a_name() {
    let guard = with(villager(), json!({"name": "guard"}));
    check_refused(&flat(), place(json!([guard, guard])), Code::InvalidRequest, &["props[1]", "\"guard\""]);
}

#[test]
fn a_model_that_the_game_lacks_loads_and_check_names_it() {
    let map = map_of(json!({"size": 8, "props": {"old": {"model": "vilager", "at": [0, 0]}}}));
    check_says(&findings(&map, "unknown-model")[0], &["\"old\"", "\"villager\""]);
    assert_eq!(outcome(&map, place(json!([villager()]))).names, ["villager"]);
}

#[test]
fn thousands_of_props_can_be_placed_moved_and_removed_in_one_write_each() {
    let file = load("{\n    \"size\": 64,\n    \"props\": {},\n    \"revision\": 0\n}\n");
    let names: Vec<String> = (0..2000).map(|number| format!("post-{number}")).collect();
    let posts =
        |more: Value| place(names.iter().map(|name| with(json!({"name": name}), more.clone())).collect());
    let placed = commit(&file, posts(json!({"kind": "box", "at": [1, 2]})));
    let moved = commit(&placed, posts(json!({"at": [3, 4]})));
    assert_eq!(
        text(&moved),
        text(&placed).replace("[1, 2]", "[3, 4]").replace("\"revision\": 1", "\"revision\": 2")
    );
    assert_eq!(
        text(&commit(&moved, json!({"tool": "place", "remove": names}))),
        text(&file).replace(": 0", ": 3")
    );
}

#[test]
fn a_rename_is_told_as_one() {
    let map = edit(
        &flat(),
        json!({"tool": "place", "props": [{"name": "castle", "kind": "tower", "position": [0, 0]}]}),
    );
    let renaming = json!({"tool": "place", "props": [{"name": "castle", "newName": "fort"}]});
    assert_eq!(outcome(&map, renaming).summary, "renamed castle to fort");
}
