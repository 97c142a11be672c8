//! No fix that check offers removes what a person made.

use std::collections::BTreeSet;

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::reads::Finding;
use spawnite_terrain::{Map, reads};

use crate::{random::for_all, support::*};

fn check(map: &Map) -> Vec<Finding> {
    reads::check(&load(&map.to_json(usize::MAX).unwrap().to_string()))
}

#[track_caller]
fn check_has_no_fix(map: &Map, code: &str) {
    let found: Vec<Finding> = check(map).into_iter().filter(|it| it.code == code).collect();
    assert!(!found.is_empty() && found.iter().all(|it| it.fix.is_none()), "{code}: {found:?}");
}

fn pond(x: i32, z: i32) -> Value {
    let bowl = json!({"tool": "sculpt", "at": [x, z], "radius": 8, "height": -0.9, "falloff": 1});
    json!({"edits": [bowl, {"tool": "lake", "at": [x, z], "name": "pond"}]})
}

#[test]
fn a_key_beside_the_one_that_it_resembles_is_never_dropped() {
    let camp = |more| {
        map_of(json!({"size": 32, "regions": {"camp": with(json!({"center": [0, 0], "radius": 3}), more)}}))
    };
    assert_eq!(check(&camp(json!({"onEnter": "startMusic"}))), []);
    check_has_no_fix(&camp(json!({"onEnter": ["startMusic"]})), "unknown-key");
    check_has_no_fix(&camp(json!({"raduis": 5})), "unknown-key");
}

#[test]
fn a_dry_lake_an_unknown_prop_and_another_seeds_spots_are_left_to_their_maker() {
    let filled = edit(&edit(&flat(), pond(0, 0)), json!({"tool": "flatten", "all": true, "level": 1}));
    check_has_no_fix(&filled, "dry-water");
    check_has_no_fix(
        &map_of(json!({"size": 8, "props": {"a": {"model": "dragon", "at": [0, 0]}}})),
        "unknown-model",
    );
    let erased = json!({"size": 64, "cell": 1, "erased": {"tree": [[1.234, 5.678]]}});
    check_has_no_fix(
        &map_of(json!({"size": 64, "scatter": densities(0.5), "terrain": erased})),
        "stale-spots",
    );
}

#[test]
fn resampling_is_not_offered_where_it_would_crop_edits() {
    let map = edit(&flat(), json!({"tool": "sculpt", "at": [25, 25], "radius": 2}));
    check_has_no_fix(&by_hand(&map, json!({"size": 32})), "grid-mismatch");
    assert!(check(&by_hand(&map, json!({"size": 60})))[0].fix.is_some());
}

#[test]
fn a_bridge_stays_over_its_river_or_its_gorge() {
    let bridge = json!({"props": {"bridge": {"model": "villager", "position": [0, 0.5, 0]}}});
    let river =
        edit(&flat(), json!({"tool": "river", "bake": true, "along": [[-25, 0], [25, 0]], "radius": 4}));
    assert_eq!(check(&by_hand(&river, bridge.clone())), []);
    let gorge = by_hand(&shaped(64, |_, z| if z.abs() < 4.0 { -5.0 } else { 0.0 }), json!({"sea": -9}));
    check_has_no_fix(&by_hand(&gorge, bridge), "floating-prop");
}

#[test]
fn a_way_into_a_region_is_not_opened_through_props_or_holes() {
    let camp = json!({"regions": {"camp": {"center": [0, 0], "radius": 3}}});
    let ring = (-5..=5).flat_map(|it| [[it, -5], [it, 5], [-5, it], [5, it]]);
    let posts: Value = ring.map(|at| (format!("{at:?}"), json!({"kind": "box", "at": at}))).collect();
    check_has_no_fix(&by_hand(&flat(), with(camp.clone(), json!({"props": posts}))), "cut-off");
    let moat = [
        json!({"tool": "holes", "rect": [[-6, -6], [6, 6]]}),
        json!({"tool": "holes", "rect": [[-4, -4], [4, 4]], "clear": true}),
    ];
    check_has_no_fix(&by_hand(&edit(&flat(), json!({"edits": moat})), camp), "cut-off");
}

#[test]
fn a_path_is_not_raised_where_that_would_cut_a_lake_in_two() {
    let lane = json!({"lane": {"points": [[3, -20], [3, 20]], "halfWidth": 0.5}});
    let map = edit(&flat(), json!({"tool": "fields", "set": {"paths": lane}}));
    let basin = json!({"tool": "flatten", "rect": [[-25, -3], [15, 3]], "level": -0.8});
    let map = edit(&map, json!({"edits": [basin, {"tool": "lake", "at": [-10, 0]}]}));
    check_has_no_fix(&map, "under-water");
}

/// Some work with a tool, and some mistake by hand, near one spot.
fn step() -> impl Strategy<Value = (Value, Value)> {
    (-20..20, -20..20, 0..9_usize, 0..14_usize, select(vec![-3.0, 0.4, 4.0])).prop_map(|(x, z, tool, hand, y)| {
        let (at, line) = (json!([x, z]), json!([[x - 9, z], [x + 9, z + 2]]));
        let tools = [
            pond(x, z),
            json!({"tool": "river", "bake": true, "along": [[x, -28], [x, 28]], "radius": 3}),
            json!({"tool": "flatten", "at": at, "radius": 8, "level": y, "falloff": 0.1}),
            json!({"tool": "flatten", "rect": [[x - 14, z - 1], [32, z + 1]], "level": y / 6.0}),
            json!({"tool": "holes", "at": at, "radius": 3}),
            json!({"tool": "paint", "at": at, "material": "sand"}),
            json!({"tool": "scatter", "at": at, "radius": 9, "family": "tree", "multiplier": 0.5}),
            json!({"tool": "scatter", "at": at, "radius": 12, "family": "tree", "erase": true}),
            json!({"edits": [{"tool": "layer", "action": "add", "name": "a"}, {"tool": "sculpt", "layer": "a", "at": at}]}),
        ];
        let name = format!("at {x} {z}");
        let hands = [
            json!({"props": {&name: {"kind": "box", "position": [x, y, z], "loot": "gold"}}}),
            json!({"props": {&name: {"kind": "box", "at": at}}}),
            json!({"props": {&name: {"kind": "box", "position": [40, y, z]}}}),
            json!({"props": {&name: {"model": "dragon", "at": at}}}),
            json!({"props": {&name: {"model": "vilager", "at": at, "yaw": 9, "yew": 3}}}),
            json!({"regions": {&name: {"center": at, "radius": 4, "onEnter": ["music"], "fode": 2}}}),
            json!({"paths": {&name: {"points": line, "halfWidth": 1}}}),
            json!({"views": {&name: {"eye": [0, 9, 0], "target": [x, 0, z]}}}),
            json!({"waters": {&name: {"at": at, "level": y}}}),
            json!({"seed": x}),
            json!({"size": 40}),
            json!({"hills": {"amplitude": 3}}),
            json!({"sea": -0.2}),
            json!({}),
        ];
        (tools[tool].clone(), hands[hand].clone())
    })
}

fn add(target: &mut Value, more: &Value) {
    match more.as_object() {
        Some(more) => more.iter().for_each(|(key, value)| add(&mut target[key], value)),
        None => target.clone_from(more),
    }
}

/// Each table's entries, and each value of the game's own.
fn things(map: &Map) -> BTreeSet<String> {
    let (json, mut things) = (map.fields(), BTreeSet::new());
    for table in ["/props", "/regions", "/paths", "/views", "/waters", "/terrain/layers"] {
        for (name, entry) in json.pointer(table).and_then(Value::as_object).into_iter().flatten() {
            let own = ["loot", "onEnter", "yew"].map(|key| &entry[key]);
            things
                .insert(format!("{table}/{name} of {} keys, with {own:?}", entry.as_object().unwrap().len()));
        }
    }
    things
}

#[test]
fn no_fix_removes_an_entry_a_key_a_cell_an_edited_point_or_a_lake_or_sinks_a_prop() {
    let mended = std::cell::RefCell::new(BTreeSet::new());
    for_all(120, vec(step(), 2..6), |steps| {
        let mut map = map_of(json!({"size": 64, "scatter": {"treeRound": 0.6}}));
        for (tool, _) in &steps {
            map = attempt(&map, tool).map_or(map, |done| done.change.after().clone());
        }
        let mut json = map.to_json(usize::MAX).unwrap();
        steps.iter().for_each(|(_, hand)| add(&mut json, hand));
        let map = map_of(json);
        for Finding { code, fix, .. } in check(&map) {
            let Some(fix) = fix else { continue };
            let (after, why) = (edit(&map, fix.clone().into()), format!("{code}: {}", Value::from(fix)));
            assert_eq!(things(&after), things(&map), "{why}");
            let [old, new] = [&map, &after].map(block);
            let written = |rows: &Value| {
                let words =
                    rows.as_array().into_iter().flatten().flat_map(|row| row.as_str().unwrap().split(' '));
                words.filter(|word| *word != ".").map(String::from).collect::<Vec<_>>()
            };
            for grid in ["/paint", "/overlay", "/blend", "/holes", "/scatter/tree", "/layers/a/height"] {
                assert_eq!(old.pointer(grid).map(written), new.pointer(grid).map(written), "{grid}, {why}");
            }
            assert!(written(&new["height"]).len() >= written(&old["height"]).len(), "{why}");
            assert_eq!(old["erased"].is_null(), new["erased"].is_null(), "{why}");
            if map.obstacle().is_none() {
                let dry = |map| findings(map, "dry-water").len();
                let sunk = |map: &Map| {
                    let is_sunk = |[x, y, z]: [f64; 3]| {
                        x.abs() <= map.grid_spec().size().width / 2.0 && {
                            let ground = sample(map, x, z);
                            ground.depth > 0.0 && y + 0.001 < ground.height + ground.depth
                        }
                    };
                    reads::props(map, source()).props.iter().filter(|it| is_sunk(it.position)).count()
                };
                assert!(dry(&after) <= dry(&map) && sunk(&after) <= sunk(&map), "{why}");
            }
            mended.borrow_mut().insert(code);
        }
    });
    let all = "base-moved buried-prop cut-off dry-water floating-prop grid-mismatch lake-spills outside-map \
        steep-path under-water unknown-key unknown-model";
    let missed: Vec<&str> = all.split_whitespace().filter(|code| !mended.borrow().contains(*code)).collect();
    assert_eq!(missed, [""; 0], "no case tried these fixes");
}
