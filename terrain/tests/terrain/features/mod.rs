//! Roads, rivers, pads and stamps that stay editable.

mod editing;
mod properties;
mod rivers;
mod roads;
mod valley;

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use spawnite_protocol::features::FittedFeature;
use spawnite_terrain::{Map, reads};

use crate::{random, support::*};

const NAMES: [&str; 6] = ["high", "low", "brook", "beck", "yard", "peak"];

/// Makes or changes one of a few features, which may or may not be there.
pub fn request(size: f64, cell: f64) -> BoxedStrategy<Value> {
    let (spot, radius) =
        (random::spot(size * 0.9, cell), (1.0..6.0).prop_map(move |cells: f64| cells * cell));
    let line = select(vec![
        json!({"tool": "road", "name": "high", "maxGrade": 35}),
        json!({"tool": "road", "name": "low", "maxGrade": 25, "crossing": "ford", "material": "sand", "bankMaterial": "mud"}),
        json!({"tool": "river", "name": "brook"}),
        json!({"tool": "river", "name": "beck", "depth": 0.4}),
    ]);
    let area = select(vec![
        json!({"tool": "pad", "name": "yard"}),
        json!({"tool": "pad", "name": "yard", "shape": "square", "level": 1, "material": "ice", "bankMaterial": "gravel"}),
        json!({"tool": "stamp", "name": "peak"}),
        json!({"tool": "stamp", "name": "peak", "stamp": "mesa", "mode": "max"}),
    ]);
    let change = select(vec![
        json!({"move": [2.5 * cell, -cell]}),
        json!({"set": {"radius": 2.0 * cell}}),
        json!({"order": 1}),
        json!({"remove": true}),
        json!({"bake": true}),
    ]);
    let made_and_moved = spot.clone().prop_map(move |at| {
        let pad = json!({"tool": "pad", "name": "yard", "at": at, "radius": 4.0 * cell});
        json!({"edits": [pad, {"tool": "feature", "name": "yard", "move": [cell, 0]}]})
    });
    prop_oneof![
        3 => made_and_moved,
        4 => (line, vec(spot.clone(), 2..5), radius.clone())
            .prop_map(|(it, along, radius)| with(it, json!({"along": along, "radius": radius}))),
        2 => (area, spot, radius).prop_map(|(it, at, radius)| with(it, json!({"at": at, "radius": 2.0 * radius}))),
        3 => (change, select(NAMES.to_vec())).prop_map(|(it, name)| with(json!({"tool": "feature", "name": name}), it)),
    ]
    .boxed()
}

fn features(map: &Map) -> Vec<FittedFeature> {
    reads::features(map, source()).features
}

#[track_caller]
fn feature(map: &Map, name: &str) -> FittedFeature {
    features(map).into_iter().find(|it| it.name == name).unwrap()
}

fn changed(map: &Map, name: &str, change: Value) -> Map {
    edit(map, with(json!({"tool": "feature", "name": name}), change))
}

fn all(map: &Map, edits: Value) -> Map {
    edit(map, json!({"edits": edits}))
}

/// Bilinear, without the cost of a whole query.
fn ground(map: &Map, x: f64, z: f64) -> f64 {
    let (west, north) = (x.floor(), z.floor());
    let row = |z| height(map, west, z) * (1.0 - (x - west)) + height(map, west + 1.0, z) * (x - west);
    row(north) * (1.0 - (z - north)) + row(north + 1.0) * (z - north)
}

/// The steepest that the ground itself is along a road, in degrees, measured every metre and off its bridges.
fn walked_grade(map: &Map, name: &str) -> f64 {
    let road = feature(map, name);
    let on_the_ground = road.centerline.windows(2).enumerate().filter(|(first, _)| {
        road.bridges.iter().all(|&[from, to]| !(from.saturating_sub(1)..=to).contains(first))
    });
    let grades = on_the_ground.flat_map(|(_, ends)| {
        let ([x, _, z], [to_x, _, to_z]) = (ends[0], ends[1]);
        let at = |share: f64| ground(map, x + (to_x - x) * share, z + (to_z - z) * share);
        let run = (to_x - x).hypot(to_z - z) / 2.0;
        [(at(0.5) - at(0.0)).abs() / run, (at(1.0) - at(0.5)).abs() / run]
    });
    grades.fold(0.0, f64::max).atan().to_degrees()
}
