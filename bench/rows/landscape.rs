//! Erode and noise over the whole of a 1024 map.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use spawnite_terrain::{Engine, run};

use crate::harness::{
    Result,
    maps::{self, heights},
    node::Node,
    rounds::{Contender, Rounds},
    scratch_folder,
    table::Row,
};

/// What an area gets by default.
const PASSES: u32 = 30;

pub fn erode() -> Result<Vec<Row>> {
    let edit = json!({ "tool": "erode", "all": true, "talus": 35, "passes": PASSES });
    // A trade that lies within a rounding of a half may go either way.
    compare("a pass of erode over a 1024 map", &edit, PASSES, 8)
}

pub fn noise() -> Result<Vec<Row>> {
    compare("noise over a 1024 map", &json!({ "tool": "noise", "all": true, "amplitude": 1 }), 1, 1)
}

fn compare(work: &str, edit: &Value, passes: u32, millimetres_apart: i32) -> Result<Vec<Row>> {
    // Rough enough that about half of it is steeper than the talus.
    let (file, folder) = (maps::hilly(1024, 20.0)?, scratch_folder()?);
    let (map, path, edits) = (file.map(), folder.path().join("heights"), [maps::edit(edit.clone())?]);
    fs::write(&path, heights(map).into_iter().flat_map(i32::to_le_bytes).collect::<Vec<u8>>())?;
    let mut baselines = [Node::start("landscape.mjs")?, Node::python("landscape.py")?];
    for baseline in &mut baselines {
        baseline.call("prepare", json!({ "heights": path, "edit": edit, "octaves": default_octaves() }))?;
    }

    let engines = [Engine::default().with_threads_from(usize::MAX), Engine::default()];
    let ours = engines.map(|engine| {
        let edits = &edits;
        Box::new(move || {
            let started = Instant::now();
            // The daemon keeps the new map, so letting go of it is not timed.
            run(map, edits, engine).map(|_kept| started.elapsed()).map_err(Into::into)
        }) as Contender
    });
    let theirs = baselines.iter_mut().map(|baseline| {
        Box::new(|| {
            Ok(Duration::from_secs_f64(baseline.call("run", Value::Null)?.as_f64().ok_or("no time came")?))
        }) as Contender
    });
    let times = Rounds { count: 12, runs: 2 }.interleave(ours.into_iter().chain(theirs).collect())?;
    let [alone, threaded, node, numpy] = [0, 1, 2, 3].map(|side| times[side].fastest() / passes);

    let expected = heights(run(map, &edits, Engine::default())?.change.after());
    for baseline in &mut baselines {
        baseline.call("save", json!(path))?;
        let found = fs::read(&path)?;
        let gaps = found
            .as_chunks()
            .0
            .iter()
            .zip(&expected)
            .map(|(it, ours)| (i32::from_le_bytes(*it) - ours).abs());
        let widest = gaps.max().unwrap_or(i32::MAX);
        if widest > millimetres_apart || expected == heights(map) {
            return Err(
                format!("the sides did different work, or none: they differ by up to {widest} mm").into()
            );
        }
    }
    let cores = thread::available_parallelism()?;
    Ok(vec![
        Row::speed(format!("{work}, on one thread"), alone, ("Node", node)).target(6.0),
        Row::speed(format!("{work}, on one thread"), alone, ("numpy", numpy)).target(3.0),
        Row::speed(format!("{work}, on {cores} threads"), threaded, ("one thread", alone)).target(1.6),
    ])
}

/// The lattices of the noise tool's defaults, in metres. Their keys and shifts come of a 64-bit hash that
/// would be slow to write in the baselines, and that is no part of the work.
fn default_octaves() -> Value {
    let hash = |key: u64, x: i64, z: i64| {
        let steps = [(x, 0x9e37_79b9_7f4a_7c15_u64), (z, 0xc2b2_ae3d_27d4_eb4f)];
        let bits =
            steps.iter().fold(key, |bits, &(it, step)| bits.wrapping_add((it as u64).wrapping_mul(step)));
        let rounds = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)];
        rounds.iter().fold(bits, |bits, &(shift, factor)| (bits ^ (bits >> shift)).wrapping_mul(factor))
    };
    let octave = |number: i32| {
        let key = hash(0x15e, 0, number.into());
        let shifts = [0, 1].map(|axis| (hash(key, i64::MIN, axis) >> 11) as f64 / (1_u64 << 53) as f64);
        json!({ "key": key as u32, "shifts": shifts, "spacing": 8.0 * 0.47_f64.powi(number), "weight": 0.45_f64.powi(number) })
    };
    (0..4).map(octave).collect()
}
