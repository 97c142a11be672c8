//! Questions about named things, and about many at once.

use serde_json::{Value, json};
use spawnite_protocol::{Code, Site, Spot};
use spawnite_terrain::{
    Map,
    questions::{route, sight, stats},
    reads::query_site,
};

use crate::{questions::ask, support::*};

fn village() -> Map {
    let map = map_of(json!({
        "size": 96,
        "regions": {
            "green": {"center": [0, 30], "radius": 8},
            "hook": {"polygon": [[-40, -40], [-20, -40], [-20, -36], [-36, -36], [-36, -24], [-20, -24], [-20, -20], [-40, -20]]},
        },
        "props": {
            "spawn": {"kind": "marker", "position": [-30, 0]}, "far": {"kind": "marker", "position": [40, 0]},
            "keep": {"kind": "box", "position": [10, 0], "scale": [10, 8, 10]},
            "well": {"kind": "box", "position": [0, 30], "scale": 2},
            "buried": {"kind": "marker", "position": [10, 1]}, "yard": {"kind": "marker", "position": [1, 1]},
        },
    }));
    let pad = json!({"tool": "pad", "name": "yard", "rect": [[20, -40], [40, -30]], "level": 12.34});
    edit(&map, json!({"edits": [pad, {"tool": "road", "name": "lane", "along": [[-40, 42], [20, 42]]}]}))
}

#[test]
fn a_name_stands_for_the_middle_of_what_it_names() {
    let map = village();
    let at = |name: &str| query_site(&map, &Site::Name(name.into())).map(|it| <[f64; 2]>::from(it.at));
    for (name, spot) in [
        ("spawn", [-30, 0]),
        ("green", [0, 30]),
        ("hook", [-38, -30]),
        ("yard", [1, 1]),
        ("features.yard", [30, -35]),
        ("lane", [-10, 42]),
        ("lane.start", [-40, 42]),
        ("lane.end", [20, 42]),
    ] {
        assert_eq!(at(name).unwrap(), spot.map(f64::from), "{name}");
    }
    check_says(&at("spwan").unwrap_err().detail, &["did you mean \"spawn\""]);
    check_says(&at("keep.end").unwrap_err().detail, &["no line's end"]);
    let hidden = edit(&map, json!({"tool": "group", "props": ["keep"], "name": "later"}));
    let hidden = edit(&hidden, json!({"tool": "group", "name": "later", "hidden": true}));
    check_says(&query_site(&hidden, &Site::Name("keep".into())).unwrap_err().detail, &["is hidden"]);
}

#[test]
fn an_edit_or_an_area_given_by_names_is_the_one_given_by_their_spots() {
    let map = edit(&village(), json!({"tool": "sculpt", "at": [-30, 0], "height": -3, "radius": 9}));
    let requests = |[spawn, far, green]: [Value; 3]| {
        [
            json!({"tool": "lake", "at": spawn, "level": -1}),
            json!({"tool": "copy", "at": [-30, 0], "to": far}),
            json!({"tool": "place", "props": [{"kind": "box", "position": far}, {"name": "well", "at": spawn}]}),
            json!({"tool": "transform", "props": ["keep"], "turn": 90, "about": green}),
            json!({"tool": "paste", "entries": {"props": {"urn": {"kind": "box", "position": [0, 0]}}}, "at": green}),
            json!({"tool": "fill", "rect": [spawn, green], "material": "ice"}),
            json!({"tool": "pad", "polygon": [spawn, [0, -20], far], "level": 1}),
        ]
    };
    let (names, spots) =
        (["spawn", "far", "green"].map(Value::from), [[-30, 0], [40, 0], [0, 30]].map(|it| json!(it)));
    for (named, given) in requests(names.clone()).into_iter().zip(requests(spots.clone())) {
        let (named, given) = (outcome(&map, named), edit(&map, given));
        assert!(!named.change.is_empty());
        check_same(named.change.after(), &given);
        assert_eq!(named.change.after().fields(), given.fields());
    }
    for request in requests(["spwan"; 3].map(Value::from)) {
        check_refused(&map, request, Code::InvalidRequest, &["did you mean \"spawn\""]);
    }
    let moved = json!([{"name": "well", "at": [7, 8]}, {"name": "bucket", "kind": "box", "at": "well"}]);
    assert_eq!(
        edit(&map, json!({"tool": "place", "props": moved})).fields()["props"]["bucket"]["position"],
        json!([7, 8])
    );
    let areas = |[spawn, far, green]: [Value; 3]| {
        [json!({"rect": [spawn, green]}), json!({"polygon": [spawn, far, green]})]
            .map(|place| ask(stats, &map, place).unwrap().area)
    };
    assert_eq!(areas(names), areas(spots));
}

#[test]
fn a_walk_goes_up_to_a_building_on_the_side_that_can_be_reached_but_not_to_a_marker_inside_one() {
    let (map, end) = (village(), |map: &Map, to: &str| {
        ask(route, map, json!({"from": "spawn", "to": to})).unwrap().points.pop()
    });
    let (side, green) = (end(&map, "keep").unwrap(), end(&map, "green").unwrap());
    assert!((3.0..5.0).contains(&side.x) && side.z.abs() < 1.0, "{side}");
    assert!(green.x.hypot(green.z - 30.0) < 2.5, "{green}");
    assert_eq!(end(&map, "buried"), None);

    let cut = |map: &Map, rect: Value| edit(map, json!({"tool": "holes", "rect": rect}));
    let moated = cut(&map, json!([[0, -12], [16, 12]]));
    assert!(end(&moated, "keep").is_some_and(|Spot { x, .. }| x > 15.0));
    assert_eq!(end(&cut(&moated, json!([[0, -12], [22, 12]])), "keep"), None);
}

#[test]
fn many_pairs_get_the_answers_that_each_would() {
    let (map, names) = (village(), ["spawn", "far", "green"]);
    let (walks, lines) = (
        ask(route, &map, json!({"among": names})).unwrap(),
        ask(sight, &map, json!({"among": names})).unwrap(),
    );
    for (index, (from, to)) in [(0, 1), (0, 2), (1, 2)].into_iter().enumerate() {
        let one = json!({"from": names[from], "to": names[to]});
        assert_eq!(walks.each[index].length, ask(route, &map, one.clone()).unwrap().length);
        assert_eq!(lines.each[index].blocker, ask(sight, &map, one).unwrap().blocker);
    }
    assert_eq!(Vec::from_iter(lines.each.iter().map(|it| it.visible)), [false, true, true]);
    assert!(!lines.visible && walks.reachable && walks.length == walks.each[0].length);

    let blocked = ask(route, &map, json!({"pairs": [["spawn", "far"], [[0, 0], "buried"]]})).unwrap();
    assert!(!blocked.reachable && blocked.barriers[0].name.as_deref() == Some("keep"));
    check_says(&blocked.text, &["1 of 2 pairs", "(0, 0) to \"buried\": no walk"]);
    let both = ask(route, &map, json!({"from": "spawn", "to": "far", "among": names}));
    check_says(&both.unwrap_err().detail, &["only one of"]);
}

#[test]
fn each_of_many_places_is_measured_over_its_own_area_with_heights_to_the_centimetre() {
    let answer = ask(stats, &village(), json!({"places": ["yard", "keep", [-30, 20]], "radius": 2})).unwrap();
    assert_eq!(
        Vec::from_iter(answer.each.iter().map(|it| (it.area, it.walkable))),
        [(200.0, 1.0), (100.0, 0.0), (12.0, 1.0)]
    );
    assert_eq!(answer.area, 312.0);
    check_says(&answer.text, &["\"yard\": 200 m², from 12.34 m to 12.34 m high"]);
}

#[test]
fn a_group_is_seen_though_its_own_props_hide_its_middle() {
    let tower = |x: i32| json!({"kind": "tower", "position": [x, -15], "group": "fort"});
    let map = edit(&village(), json!({"tool": "place", "props": [tower(0), tower(10), tower(20)]}));
    let sees = |to| ask(sight, &map, json!({"from": [-30, -15], "to": to})).unwrap().visible;
    assert!(sees(json!("fort")) && !sees(json!([10, -15])));
}

#[test]
fn a_prop_is_seen_by_its_top_and_a_group_by_any_of_its_props() {
    let map = edit(
        &flat(),
        json!({"edits": [
            {"tool": "flatten", "rect": [[-2, -30], [2, 2]], "level": 5},
            {"tool": "place", "props": [
                {"name": "keep", "kind": "tower", "position": [20, -10]},
                {"name": "barn", "kind": "house", "position": [20, -20], "group": "farm"},
                {"name": "shed", "kind": "box", "position": [20, 28], "group": "farm"},
            ]},
        ]}),
    );
    let sees = |more| ask(sight, &map, with(json!({"from": [-20, -10]}), more)).unwrap().visible;
    assert!(sees(json!({"to": "keep"})) && !sees(json!({"to": "keep", "toHeight": 2})));
    assert!(sees(json!({"to": "farm"})) && !sees(json!({"to": "barn"})));
}
