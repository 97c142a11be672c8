//! A character's width, the narrowest point of a passage, and the count of ways into a place.

use proptest::{collection::btree_set, prelude::*};
use serde_json::{Value, json};
use spawnite_protocol::questions::{Cause, EntrancesAnswer};
use spawnite_terrain::{
    Map,
    questions::{entrances, passage, route},
};

use crate::{questions::ask, random::for_all, support::*};

/// A chasm from north to south, with bridges of ground at some z and of some width.
fn chasm(gaps: &[(i32, i32)]) -> Map {
    let mut edits = vec![json!({"tool": "holes", "rect": [[-4, -99], [4, 99]]})];
    edits.extend(
        gaps.iter()
            .map(|&(z, width)| json!({"tool": "holes", "clear": true, "rect": [[-4, z], [4, z + width]]})),
    );
    edit(&map_of(json!({"size": 160})), json!({"edits": edits}))
}

#[test]
fn a_character_fits_a_gap_of_its_width_and_no_narrower_one() {
    for_all(16, (-40..30, 1..14), |(z, width)| {
        let (map, across) = (chasm(&[(z, width)]), json!({"from": [-40, 0], "to": [40, 0]}));
        let walk = |width: f64| ask(route, &map, with(across.clone(), json!({"width": width}))).unwrap();
        let (stopped, gap) = (walk(f64::from(width) + 0.1), ask(passage, &map, across.clone()).unwrap());
        assert!(
            walk(width.into()).reachable && !stopped.reachable && stopped.barriers[0].cause == Cause::Narrow
        );
        let at = gap.at.unwrap();
        assert!(gap.width == f64::from(width) && at.x.abs() < 5.0, "{}", gap.text);
        assert!(
            (f64::from(z)..=f64::from(z + width)).contains(&at.z) && stopped.barriers[0].at == at,
            "{}",
            gap.text
        );
    });
}

#[test]
fn a_wide_character_takes_the_longer_way_and_may_start_beside_a_wall() {
    let (map, across) = (chasm(&[(-1, 2), (30, 6)]), json!({"from": [-4.5, 0], "to": [20, 0]}));
    let length =
        |width: i32| ask(route, &map, with(across.clone(), json!({"width": width}))).unwrap().length.unwrap();
    assert!(length(2) < 26.0 && length(5) > 65.0);
    assert_eq!(ask(passage, &map, across.clone()).unwrap().width, 6.0);
    let none = ask(passage, &chasm(&[]), across.clone()).unwrap();
    assert!(!none.reachable && none.width == 0.0);
    check_says(&ask(route, &map, with(across, json!({"width": 65}))).unwrap_err().detail, &["64 m at most"]);
}

/// A round wall 24 m out, with a gate 5 m wide at each bearing.
fn arena(size: i32, gates: impl IntoIterator<Item = i32>) -> Map {
    let mut edits =
        vec![json!({"tool": "sculpt", "at": [0, 0], "ring": 24, "radius": 2.5, "falloff": 0.2, "height": 6})];
    edits.extend(gates.into_iter().map(|bearing| {
        let (east, north) = f64::from(bearing).to_radians().sin_cos();
        json!({"tool": "reset", "along": [[18.0 * east, -18.0 * north], [30.0 * east, -30.0 * north]], "radius": 3})
    }));
    let map = map_of(json!({"size": size, "regions": {"arena": {"center": [0, 0], "radius": 20}}}));
    edit(&map, json!({"edits": edits}))
}

fn ways(map: &Map, more: Value) -> EntrancesAnswer {
    ask(entrances, map, with(json!({"into": "arena"}), more)).unwrap()
}

#[test]
fn every_gate_is_counted_once_however_loosely_the_place_is_drawn() {
    for_all(
        16,
        (btree_set(0..9, 0..5), 0..40, 17..34, prop_oneof![Just(64), Just(200)]),
        |(gates, turn, radius, size)| {
            let bearings: Vec<i32> = gates.iter().map(|gate| gate * 40 + turn).collect();
            let found = ways(&arena(size, bearings.clone()), json!({"radius": radius}));
            assert!(found.count == Some(gates.len()) && found.drop.is_none(), "{}", found.text);
            for (east, north) in bearings.iter().map(|&it| f64::from(it).to_radians().sin_cos()) {
                let gate = found
                    .entrances
                    .iter()
                    .find(|it| (it.at.x - 24.0 * east).hypot(it.at.z + 24.0 * north) < 4.5);
                assert!(gate.is_some_and(|it| (2.5..7.0).contains(&it.width)), "{}", found.text);
            }
        },
    );
}

#[test]
fn cover_inside_adds_no_way_and_a_wide_character_has_fewer() {
    let crates: Vec<Value> =
        [[14, 0], [-9, 12], [0, -15], [3, 3]].map(|at| json!({"kind": "box", "at": at, "scale": 3})).into();
    let broad = json!({"tool": "reset", "rect": [[-6, 18], [6, 30]]});
    let map = edit(&arena(128, [90]), json!({"edits": [{"tool": "place", "props": crates}, broad]}));
    assert_eq!([0, 8].map(|width| ways(&map, json!({"width": width})).count), [Some(2), Some(1)]);
}

#[test]
fn open_ground_has_no_count_and_a_drop_over_the_wall_is_told() {
    let field = ask(entrances, &map_of(json!({"size": 128})), json!({"into": [0, 0], "radius": 20})).unwrap();
    assert!(field.open && field.count.is_none(), "{}", field.text);

    let ramp = json!({"tool": "ramp", "along": [[0, -44], [0, -24]], "radius": 3, "falloff": 0.2, "from": 0, "to": 6});
    let found = ways(&edit(&arena(128, [180]), ramp), json!({}));
    assert!(found.count == Some(1) && found.drop.is_some(), "{}", found.text);
}

#[test]
fn the_edge_of_the_map_walls_in_a_base_in_its_corner() {
    let wall = json!({"tool": "holes", "at": [-100, -100], "ring": 40, "radius": 2});
    let gate = json!({"tool": "holes", "clear": true, "at": [-72, -72], "radius": 4, "falloff": 0});
    let map = edit(&map_of(json!({"size": 200})), json!({"edits": [wall, gate]}));
    let found = ask(entrances, &map, json!({"into": [-85, -85], "radius": 22})).unwrap();
    assert_eq!(found.count, Some(1), "{}", found.text);
}
