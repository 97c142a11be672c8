//! Props' poses and pads, groups, lines, regions of any shape, and the game's own data.

mod groups;
mod lines;
mod poses;
mod properties;
mod regions;

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::surface::StandingProp;
use spawnite_terrain::Map;

use crate::{exports::export, random, support::*};

/// Makes or changes one of a few things, which may or may not be there.
pub fn request(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let (spot, settles) = (random::spot(size * 0.7, cell), json!({"onBaseMove": "move-with-ground"}));
    let made = vec(spot.clone(), 3).prop_map(move |at| {
        let hut = json!({"name": "hut", "kind": "box", "position": at[0], "scale": [4.0 * cell, 2, 3], "pad": true});
        let hills = json!({"polygon": at, "fade": 2, "hills": {}, "properties": {"b": [null]}});
        json!({"edits": [
            {"tool": "place", "props": [hut, {"name": "log", "kind": "cylinder", "position": at[1], "align": true}]},
            {"tool": "line", "name": "pen", "along": at, "kind": "fence", "spacing": 2.0 * cell},
            {"tool": "region", "name": "gate", "set": hills, "onBaseMove": "keep-heights"},
            {"tool": "group", "name": "farm", "props": ["hut"], "features": ["pen"], "regions": ["gate"]},
        ]})
    });
    let changes = select(vec![
        json!({"tool": "transform", "groups": ["farm"], "move": [2.5 * cell, 0], "turn": 20}),
        json!({"tool": "transform", "groups": ["farm"], "duplicate": true, "scale": 0.7}),
        json!({"tool": "transform", "props": ["well"], "lift": 1}),
        json!({"tool": "group", "name": "farm", "props": ["well"], "paths": ["road"], "hidden": true}),
        json!({"tool": "group", "name": "farm", "hidden": false}),
        json!({"tool": "group", "name": "farm", "ungroup": true}),
        json!({"tool": "remove", "groups": ["farm"]}),
        json!({"tool": "remove", "props": ["well"], "paths": ["road"]}),
        json!({"tool": "paste", "entries": {"props": {"well": {"kind": "wall", "position": [1, 1], "pad": {"fade": 2}}}}}),
        json!({"tool": "region", "name": "beach", "set": {"fade": 1}}),
        json!({"tool": "path", "set": {"points": [[0, 0], [5, 9]], "halfWidth": 1}}),
    ]);
    let others = select(vec![
        json!({"tool": "view", "name": "top", "set": {"eye": [0, 9, 9], "target": [0, 0, 0]}}),
        json!({"tool": "properties", "props": ["well"], "regions": ["beach"], "set": {"a": 1}}),
        json!({"tool": "properties", "props": ["well"], "ofMap": true, "set": {"a": null, "b": {"c": 2}}}),
        json!({"tool": "requirement", "name": "thirst", "set": {"route": {"from": [0, 0], "to": "well"}}}),
        json!({"tool": "line", "name": "rail", "beside": "high", "side": "both", "kind": "wall"}),
    ]);
    let changes = changes.prop_map(move |it| with(it, settles.clone()));
    let made_and_changed = (made.clone(), changes.clone()).prop_map(|(mut batch, change)| {
        batch["edits"].as_array_mut().unwrap().push(change);
        batch
    });
    prop_oneof![1 => made, 3 => made_and_changed, 3 => changes, 3 => others].boxed()
}

fn all(map: &Map, edits: Value) -> Map {
    edit(map, json!({"edits": edits}))
}

fn objects(map: &Map) -> Value {
    serde_json::from_slice(&export(map, "objects", json!({})).unwrap().0).unwrap()
}

/// With the copies along lines.
fn props(map: &Map) -> Vec<StandingProp> {
    serde_json::from_value(objects(map)["props"].take()).unwrap()
}

#[track_caller]
fn prop(map: &Map, name: &str) -> StandingProp {
    props(map).into_iter().find(|it| it.name == name).unwrap()
}

/// Where a point of a prop's model is, by the matrix that the manual gives.
fn point_of(prop: &StandingProp, point: [f64; 3]) -> [f64; 3] {
    let [(sy, cy), (sx, cx), (sz, cz)] =
        [prop.yaw, prop.pitch, prop.roll].map(|it| it.to_radians().sin_cos());
    let times =
        |rows: [[f64; 3]; 3], it: [f64; 3]| rows.map(|row| row[0] * it[0] + row[1] * it[1] + row[2] * it[2]);
    let scaled = [0, 1, 2].map(|axis| point[axis] * prop.scales()[axis]);
    let rolled = times([[cz, -sz, 0.0], [sz, cz, 0.0], [0.0, 0.0, 1.0]], scaled);
    let pitched = times([[1.0, 0.0, 0.0], [0.0, cx, -sx], [0.0, sx, cx]], rolled);
    let turned = times([[cy, 0.0, sy], [0.0, 1.0, 0.0], [-sy, 0.0, cy]], pitched);
    [0, 1, 2].map(|axis| turned[axis] + prop.position[axis])
}

#[track_caller]
fn check_near(found: [f64; 3], expected: [f64; 3]) {
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() < 0.005), "{found:?} is not {expected:?}");
}

fn rise(x: f64, z: f64) -> f64 {
    0.2 * x - 0.1 * z
}

fn slope() -> Map {
    shaped(64, rise)
}

fn wood() -> Map {
    let hills = json!({"amplitude": 6, "wavelength": 50});
    map_of(json!({"size": 96, "seed": 3, "hills": hills, "scatter": densities(1.0)}))
}

#[test]
fn after_any_edits_all_stands_as_on_a_fresh_load() {
    let work = vec(prop_oneof![3 => request(96.0, 1.0), 1 => crate::features::request(96.0, 1.0)], 3..7);
    random::for_all(10, work, |work| {
        let mut map = wood();
        for request in &work {
            map = attempt(&map, request).map_or(map, |done| done.change.after().clone());
            heights(&map);
        }
        let fresh = map_of(map.to_json(usize::MAX).unwrap());
        assert!(heights(&map) == heights(&fresh) && objects(&map) == objects(&fresh));
    });
}
