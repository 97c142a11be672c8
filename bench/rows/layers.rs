//! What edit layers cost: a dab under eight of them, and the memory of one.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use spawnite_protocol::StrokePoint;
use spawnite_terrain::{Engine, Map, Stroke};

use crate::harness::{
    Result, maps,
    rounds::{Contender, Rounds},
    table::Row,
};

const RADIUS: f64 = 30.0;
const DABS: u32 = 64;

pub fn dabs_and_memory() -> Result<Vec<Row>> {
    let (one, eight) = (stacked(1)?, stacked(8)?);
    let tools = [
        json!({ "tool": "sculpt" }),
        json!({ "tool": "smooth", "reach": 1 }),
        json!({ "tool": "flatten", "level": 3 }),
        json!({ "tool": "paint", "material": "snow" }),
    ];
    let mut rows = Vec::new();
    for tool in &tools {
        let side = |map, layer| Box::new(move || Ok(draw(map, tool, layer)?.0)) as Contender;
        let times =
            Rounds { count: 20, runs: 3 }.interleave(vec![side(&eight, "4"), side(&one, "bottom")])?;
        let (layered, plain) = (draw(&eight, tool, "4")?.1, draw(&one, tool, "bottom")?.1);
        maps::check_agreement(&maps::offsets(&layered), &maps::offsets(&plain), 0.0)?;
        let work = format!("{}, a dab under eight layers", tool["tool"].as_str().unwrap_or_default());
        rows.push(
            Row::cost(work, times[0].fastest() / DABS, ("one layer", times[1].fastest() / DABS)).target(1.5),
        );
    }
    rows.push(memory()?);
    Ok(rows)
}

fn run(map: &Map, edits: impl IntoIterator<Item = Value>) -> Result<Map> {
    let edits = edits.into_iter().map(maps::edit).collect::<Result<Vec<_>>>()?;
    Ok(spawnite_terrain::run(map, &edits, Engine::default())?.change.after().clone())
}

/// Eight coats of heights and paint over all that the stroke covers, on a layer each or all on one.
fn stacked(layers: usize) -> Result<Map> {
    let name = |coat: usize| if coat.is_multiple_of(layers) { "bottom".into() } else { coat.to_string() };
    let added = (1..layers).map(|layer| json!({ "tool": "layer", "action": "add", "name": name(layer) }));
    let coats = (0..8).flat_map(|coat| {
        let (rect, material) = ([[-300, -120], [300, 120]], ["sand", "dirt", "mud"][coat % 3]);
        [
            json!({ "tool": "sculpt", "rect": rect, "height": 0.37, "layer": name(coat) }),
            json!({ "tool": "paint", "rect": rect, "strength": 0.6, "material": material, "layer": name(coat) }),
        ]
    });
    run(maps::hilly(1024, 4.0)?.map(), added.chain(coats))
}

/// A stroke onto fresh tiles, a dab at a time as the editor sends it, with its preview after each.
fn draw(map: &Map, tool: &Value, layer: &str) -> Result<(Duration, Map)> {
    let at = |dab: u32| [-240.3 + f64::from(dab) * RADIUS / 4.0, 0.4];
    let mut edit = tool.clone();
    (edit["at"], edit["radius"], edit["strength"]) = (json!(at(0)), RADIUS.into(), 0.5.into());
    edit["layer"] = layer.into();
    let points: Vec<StrokePoint> = serde_json::from_value(json!((1..=DABS).map(at).collect::<Vec<_>>()))?;
    let mut stroke = Stroke::begin(map, maps::edit(edit)?, Engine::default().with_threads_from(usize::MAX))?;
    let (started, mut shown) = (Instant::now(), map.clone());
    for point in points {
        stroke.extend(&[point])?;
        shown = stroke.preview().clone();
    }
    let time = started.elapsed();
    drop(shown);
    Ok((time, stroke.finish()?.change.after().clone()))
}

/// A layer that held the whole of this map would take 64 MiB for its heights alone.
fn memory() -> Result<Row> {
    let layers = (0..8).flat_map(|layer| {
        let (name, at) = (layer.to_string(), [layer * 40, 0]);
        [
            json!({ "tool": "layer", "action": "add", "name": name }),
            json!({ "tool": "sculpt", "at": at, "radius": RADIUS, "layer": name }),
            json!({ "tool": "paint", "at": at, "radius": RADIUS, "material": "sand", "layer": name }),
        ]
    });
    let bytes = run(maps::untouched(4096)?.map(), layers)?.sample_bytes();
    let work = "the samples of eight layers on a 4096 map, each with a dab of sculpt and of paint";
    Ok(Row::memory(work, Some(bytes as f64 / f64::from(1 << 20)), 4.0))
}
