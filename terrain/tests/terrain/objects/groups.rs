use spawnite_protocol::{Code, map_file::Family};

use super::*;

/// One of each sort, in the group farm.
fn farm(land: &Map) -> Map {
    all(
        land,
        json!([
            {"tool": "place", "props": [{"name": "hut", "kind": "box", "at": [10, 0], "scale": 4, "pad": true}]},
            {"tool": "pad", "name": "yard", "rect": [[0, 4], [6, 8]], "level": 2},
            {"tool": "road", "name": "lane", "along": [[-10, -10], [10, -10]], "maxGrade": 30},
            {"tool": "line", "name": "rail", "beside": "lane", "kind": "fence"},
            {"tool": "region", "name": "pen", "set": {"polygon": [[0, 0], [-9, 0], [0, 9]], "hills": {}, "material": "mud", "scatter": {}}},
            {"tool": "path", "name": "track", "set": {"points": [[-9, 12], [9, 12]], "halfWidth": 1}},
            {"tool": "group", "name": "farm", "props": ["hut"], "features": ["yard", "lane", "rail"], "regions": ["pen"], "paths": ["track"]},
        ]),
    )
}

fn transforming(how: Value) -> Value {
    with(json!({"tool": "transform", "groups": ["farm"]}), how)
}

#[test]
fn a_group_turns_scales_and_moves_as_one() {
    let map = farm(&flat());
    let after = edit(&map, transforming(json!({"turn": 90, "scale": 2, "about": [0, 0], "move": [1, 0]})));
    let fields = after.fields();
    assert_eq!(
        fields["props"]["hut"],
        with(map.fields()["props"]["hut"].clone(), json!({"position": [1, -20], "yaw": 90, "scale": 8}))
    );
    assert_eq!(fields["regions"]["pen"]["polygon"], json!([[1, 0], [1, 18], [19, 0]]));
    assert_eq!(fields["paths"]["track"]["halfWidth"], 2);
    assert_eq!(
        (&fields["features"]["lane"]["along"], &fields["features"]["lane"]["radius"]),
        (&json!([[-19, 20], [-19, -20]]), &json!(10))
    );
    assert_eq!(height(&after, 13, -6), fields["features"]["yard"]["level"]);

    let askew = edit(&map, transforming(json!({"turn": 30, "about": [0, 4]}))).fields();
    assert_eq!(askew["features"]["yard"]["polygon"], json!([[0, 4], [5.196, 1], [7.196, 4.464], [2, 7.464]]));
}

#[test]
fn a_hidden_or_removed_group_leaves_no_trace() {
    let (bare, hiding) = (wood(), |hidden| json!({"tool": "group", "name": "farm", "hidden": hidden}));
    let map = farm(&bare);
    for after in [edit(&map, hiding(true)), edit(&map, json!({"tool": "remove", "groups": ["farm"]}))] {
        assert!(heights(&after) == heights(&bare) && objects(&after) == objects(&bare));
        assert_eq!(look(&after, -2, 2), look(&bare, -2, 2));
    }
    assert!(standing(&map, &Family::ALL) != standing(&bare, &Family::ALL));
    check_same(&edit(&edit(&map, hiding(true)), hiding(false)), &map);
    let gone = all(&map, json!([hiding(true), {"tool": "group", "name": "farm", "ungroup": true}]));
    assert!(gone.fields().get("groups").is_none() && heights(&gone) == heights(&map));
}

#[test]
fn a_group_that_shapes_the_base_asks_what_becomes_of_the_sculpting() {
    let map = edit(&farm(&wood()), json!({"tool": "sculpt", "at": [-3, 3], "height": 1}));
    for request in
        [transforming(json!({"move": [20, 20]})), json!({"tool": "group", "name": "farm", "hidden": true})]
    {
        check_refused(&map, request.clone(), Code::BaseMoved, &["onBaseMove"]);
        let [kept, riding] = ["keep-heights", "move-with-ground"]
            .map(|it| edit(&map, with(request.clone(), json!({"onBaseMove": it}))));
        assert!(kept.obstacle().is_none() && riding.obstacle().is_none());
        assert!(offset(&riding, -3, 3) == Some(1.0) && offset(&kept, -3, 3) != Some(1.0));
    }
}

#[test]
fn a_duplicate_of_a_group_is_a_group_whose_fence_follows_its_own_road() {
    let done = outcome(&farm(&flat()), transforming(json!({"duplicate": true, "move": [0, 15]})));
    let copies = json!({
        "props": ["hut-2"], "regions": ["pen-2"], "paths": ["track-2"], "features": ["yard-2", "lane-2", "rail-2"], "groups": ["farm-2"],
    });
    assert_eq!(json!(done.copies), copies);
    let fields = done.change.after().fields();
    assert_eq!(
        [&fields["features"]["rail-2"]["beside"], &fields["props"]["hut-2"]["group"]],
        ["lane-2", "farm-2"]
    );
    assert_eq!(
        [&fields["props"]["hut"]["position"], &fields["props"]["hut-2"]["position"]],
        [&json!([10, 0]), &json!([10, 15])]
    );
}

#[test]
fn what_is_pasted_into_another_map_stands_as_it_did() {
    let map = farm(&flat());
    let entries: Value = ["props", "regions", "paths", "features"]
        .into_iter()
        .map(|key| (key, map.fields()[key].clone()))
        .collect();
    let pasted = edit(&flat(), json!({"tool": "paste", "entries": entries}));
    assert!(objects(&pasted) == objects(&map) && heights(&pasted) == heights(&map));
    let again = edit(&pasted, json!({"tool": "paste", "entries": entries, "at": [5, 6]}));
    assert_eq!(prop(&again, "hut-2").position, [15.0, 0.0, 5.0]);

    let pasting = |entries: Value| json!({"tool": "paste", "entries": entries});
    check_refused(&flat(), pasting(json!({"prop": {}})), Code::InvalidRequest, &["did you mean \"props\""]);
    check_refused(&flat(), pasting(json!({"props": {"a": 3}})), Code::InvalidRequest, &["entries.props.a"]);
    check_refused(
        &flat(),
        pasting(json!({"props": {"a": {"model": "palms", "at": [0, 0]}}})),
        Code::UnknownModel,
        &["palm"],
    );
    check_refused(
        &flat(),
        pasting(json!({"features": {"rail": entries["features"]["rail"]}})),
        Code::UnknownFeature,
        &["lane"],
    );
}

#[test]
fn groups_are_renamed_merged_and_left() {
    let map = all(
        &farm(&flat()),
        json!([
            {"tool": "place", "props": [{"kind": "cone", "at": [0, 0], "group": "spires"}]},
            {"tool": "group", "name": "farm", "hidden": true, "newName": "village"},
            {"tool": "group", "name": "village", "groups": ["spires"]},
            {"tool": "group", "props": ["hut"], "ungroup": true},
        ]),
    );
    let groups = spawnite_terrain::reads::describe(&map, source(), Vec::new()).groups;
    assert_eq!(json!(groups), json!([{"name": "village", "members": 6, "hidden": true}]));
    assert_eq!(props(&map).into_iter().map(|it| it.name).collect::<Vec<_>>(), ["hut"]);
}

#[test]
fn a_transform_refuses_what_is_unknown_locked_or_off_the_map() {
    let map = farm(&flat());
    check_refused(
        &map,
        json!({"tool": "remove", "groups": ["farms"]}),
        Code::UnknownGroup,
        &["did you mean \"farm\""],
    );
    check_refused(
        &map,
        json!({"tool": "transform", "props": ["hat"], "turn": 1}),
        Code::UnknownProp,
        &["hut"],
    );
    check_refused(&map, transforming(json!({"move": [30, 0]})), Code::OutsideMap, &["prop hut"]);
    let locked = all(
        &map,
        json!([
            {"tool": "layer", "action": "add", "name": "a"},
            {"tool": "feature", "name": "yard", "set": {"layer": "a"}},
            {"tool": "layer", "action": "lock", "name": "a"},
        ]),
    );
    check_refused(&locked, transforming(json!({"move": [1, 0]})), Code::LayerLocked, &[]);
}

#[test]
fn what_stands_on_a_pad_is_lifted_once_with_it() {
    let map = all(
        &shaped(96, |x, _| x / 4.0),
        json!([
            {"tool": "pad", "name": "yard", "at": [-20, 0], "radius": 9, "level": 2, "group": "farm"},
            {"tool": "line", "name": "rail", "at": [-20, 0], "ring": 7, "kind": "wall", "group": "farm"},
            {"tool": "place", "props": [
                {"name": "keep", "kind": "tower", "position": [-18, 0], "group": "farm"},
                {"name": "flag", "kind": "cone", "position": [-18, 14, 0], "group": "farm"},
            ]},
        ]),
    );
    let after = edit(&map, transforming(json!({"move": [40, 0], "lift": 5})));
    let fields = after.fields();
    assert_eq!(height(&after, 22, 0), 7.0);
    assert_eq!(
        ["keep", "flag"].map(|it| &fields["props"][it]["position"]),
        [&json!([22, 0]), &json!([22, 19, 0])]
    );
    assert!(fields["features"]["rail"]["height"].is_null());
}
