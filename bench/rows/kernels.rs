//! The sculpt and smooth kernels: the time of one dab in a long stroke.

use std::{
    fs,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use spawnite_protocol::{StrokePoint, exchange::ExportFormat};
use spawnite_terrain::{Engine, Export, Map, Stroke};

use crate::harness::{
    Result, maps,
    node::Node,
    rounds::{Contender, Rounds},
    scratch_folder,
    table::Row,
};

/// The first lap is not timed. It makes the stroke's tiles, as Node's arrays are made beforehand.
const LAP: usize = 16;
const TIMED_DABS: usize = 4 * LAP;
/// Each dab rounds to the millimetre here, and to f32 in Node.
const METRES_OF_ROUNDING: f64 = 0.000_55 * (LAP + TIMED_DABS) as f64;

pub fn sculpt() -> Result<Vec<Row>> {
    at_both_radii("sculpt", &json!({ "tool": "sculpt" }))
}

pub fn smooth() -> Result<Vec<Row>> {
    at_both_radii("smooth", &json!({ "tool": "smooth", "reach": 1 }))
}

fn at_both_radii(name: &str, tool: &Value) -> Result<Vec<Row>> {
    // Rough ground, so that smoothing moves it by far more than rounding does.
    let file = maps::hilly(1024, 4.0)?;
    let mut rows = Vec::new();
    for (radius, target, runs) in [(30.0, 6.0, 10), (256.0, 8.0, 1)] {
        let work = format!("{name}, radius {radius}");
        let rounds = Rounds { count: 20, runs };
        rows.extend(compare(&work, &Circuit::new(file.map(), tool, radius), rounds, target)?);
    }
    Ok(rows)
}

fn compare(work: &str, circuit: &Circuit, rounds: Rounds, target: f64) -> Result<Vec<Row>> {
    let folder = scratch_folder()?;
    let (base, offsets) = (folder.path().join("base"), folder.path().join("offsets"));
    let mut node = circuit.prepare(Node::start("kernels.mjs")?, &base)?;

    let one_thread = |engine: Engine| engine.with_threads_from(usize::MAX);
    let mut engines = vec![one_thread(Engine::default()), Engine::default()];
    let narrower = Engine::available().into_iter().filter(|engine| engine.name() != Engine::default().name());
    engines.extend(narrower.map(one_thread));
    let mut sides = vec![side_of(&mut node)];
    sides.extend(engines.iter().map(|&engine| Box::new(move || Ok(circuit.run(engine)?.0)) as Contender));
    let per_dab: Vec<Duration> =
        rounds.interleave(sides)?.iter().map(|times| times.fastest() / TIMED_DABS as u32).collect();

    node.call("save", json!(offsets))?;
    let theirs = read_offsets(&fs::read(offsets)?);
    for &engine in &engines {
        maps::check_agreement(&maps::offsets(circuit.run(engine)?.1.preview()), &theirs, METRES_OF_ROUNDING)?;
    }

    let (node, best, threaded) = (("Node", per_dab[0]), per_dab[1], per_dab[2]);
    let mut rows = vec![Row::speed(format!("{work}, a dab on one thread"), best, node).target(target)];
    for (engine, &time) in engines[2..].iter().zip(&per_dab[3..]) {
        rows.push(Row::speed(format!("{work}, {}", engine.name()), time, node));
    }
    let cores = thread::available_parallelism()?;
    rows.push(Row::speed(format!("{work}, free to use {cores} threads"), threaded, ("one thread", best)));
    Ok(rows)
}

pub fn sculpt_against_numba() -> Result<Vec<Row>> {
    let (file, folder) = (maps::hilly(1024, 4.0)?, scratch_folder()?);
    let (circuit, path) =
        (Circuit::new(file.map(), &json!({ "tool": "sculpt" }), 256.0), folder.path().join("heights"));
    let (mut numba, engine) = (
        circuit.prepare(Node::python("sculpt.py")?, &path)?,
        Engine::default().with_threads_from(usize::MAX),
    );
    let times = Rounds { count: 40, runs: 1 }
        .interleave(vec![Box::new(|| Ok(circuit.run(engine)?.0)), side_of(&mut numba)])?;
    numba.call("save", json!(path))?;
    maps::check_agreement(
        &maps::offsets(circuit.run(engine)?.1.preview()),
        &read_offsets(&fs::read(path)?),
        METRES_OF_ROUNDING,
    )?;
    let [ours, numba] = [0, 1].map(|side| times[side].fastest() / TIMED_DABS as u32);
    Ok(vec![Row::speed("sculpt, radius 256, a dab on one thread", ours, ("numba", numba)).target(1.0)])
}

fn side_of(baseline: &mut Node) -> Contender<'_> {
    Box::new(|| {
        Ok(Duration::from_secs_f64(baseline.call("run", Value::Null)?.as_f64().ok_or("no time came")?))
    })
}

/// Little-endian f32 metres, NaN where untouched.
fn read_offsets(bytes: &[u8]) -> Vec<Option<f64>> {
    let values = bytes.as_chunks().0.iter().map(|&value| f64::from(f32::from_le_bytes(value)));
    values.map(|value| (!value.is_nan()).then_some(value)).collect()
}

/// Laps of a tilted square, so that dabs meet the grid and its tiles at many offsets.
struct Circuit<'a> {
    map: &'a Map,
    brush: Value,
    /// A quarter radius apart, so that each is one dab.
    dabs: Vec<[f64; 2]>,
}

impl<'a> Circuit<'a> {
    fn new(map: &'a Map, tool: &Value, radius: f64) -> Self {
        let mut brush = tool.clone();
        (brush["radius"], brush["strength"], brush["falloff"]) = (radius.into(), 0.5.into(), 0.5.into());
        let headings = [[0.6, 0.8], [-0.8, 0.6], [-0.6, -0.8], [0.8, -0.6]];
        let mut at = [0.1 * radius + 0.317, -0.7 * radius + 0.139];
        let step = |dab: usize| {
            let [x, z] = headings[dab % LAP / (LAP / 4)];
            at = [at[0] + x * radius / 4.0, at[1] + z * radius / 4.0];
            at
        };
        Self { map, brush, dabs: (0..LAP + TIMED_DABS).map(step).collect() }
    }

    fn prepare(&self, mut baseline: Node, base: &Path) -> Result<Node> {
        let heights =
            Export::new(self.map, ExportFormat::R32, &Default::default())?.file(&mut Default::default())?;
        fs::write(base, heights.pieces.collect::<Vec<_>>().concat())?;
        baseline
            .call("prepare", json!({ "base": base, "brush": self.brush, "dabs": self.dabs, "lap": LAP }))?;
        Ok(baseline)
    }

    fn run(&self, engine: Engine) -> Result<(Duration, Stroke)> {
        let mut first_lap = self.brush.clone();
        first_lap["along"] = json!(self.dabs[..LAP]);
        let rest: Vec<StrokePoint> = serde_json::from_value(json!(self.dabs[LAP..]))?;
        let mut stroke = Stroke::begin(self.map, maps::edit(first_lap)?, engine)?;
        let started = Instant::now();
        stroke.extend(&rest)?;
        Ok((started.elapsed(), stroke))
    }
}
