//! Stream-power erosion, against a step of fastscapelib's on the same ground.

use std::{fs, time::Duration};

use serde_json::{Value, json};
use spawnite_protocol::{maps::NewMap, pictures::PictureRequest};
use spawnite_terrain::{
    Engine, ErosionStep, MapFile,
    pictures::{Subject, render},
    run,
};

use crate::harness::{
    Result,
    daemon::Daemon,
    maps,
    node::Node,
    rounds::{Contender, Rounds, timed},
    scratch_folder,
    table::Row,
};

pub fn erosion() -> Result<Vec<Row>> {
    // Hills this rough have thousands of hollows to route through.
    let (file, large, folder) = (maps::hilly(1024, 20.0)?, maps::untouched(4096)?, scratch_folder()?);
    let (heights, path) = (maps::heights(file.map()), folder.path().join("heights"));
    fs::write(&path, heights.iter().copied().flat_map(i32::to_le_bytes).collect::<Vec<u8>>())?;
    let mut baseline = Node::python("stream_power.py")?;
    baseline.call("prepare", json!(path))?;

    let (step, alone) = (ErosionStep::over(file.map()), Engine::default().with_threads_from(usize::MAX));
    let hydro = json!({ "tool": "hydro", "all": true });
    let (edits, small) = ([maps::edit(hydro.clone())?], maps::untouched(1024)?);
    let mountains = || {
        let request = serde_json::from_value(json!({ "name": "map", "size": 1024, "style": "mountains" }))?;
        let file = MapFile::fresh(&NewMap::read(request)?, &Default::default())?;
        Ok(render(
            &Subject { title: "map".into(), map: file.map(), earlier: None },
            &PictureRequest::default(),
        )?)
    };
    let theirs =
        || Ok(Duration::from_secs_f64(baseline.call("run", Value::Null)?.as_f64().ok_or("no time came")?));
    let times = Rounds { count: 4, runs: 1 }.interleave(vec![
        Box::new(theirs) as Contender,
        timed(|| Ok(step.run(alone))),
        timed(mountains),
        timed(|| Ok(run(small.map(), &edits, Engine::default())?)),
        timed(|| Ok(run(large.map(), &edits, Engine::default())?)),
    ])?;
    let [theirs, one_step, mountains, small, large_time] = [0, 1, 2, 3, 4].map(|side| times[side].fastest());

    let cuts =
        heights.iter().zip(step.run(alone)).map(|(&was, now)| (f64::from(was) - f64::from(now)).max(0.0));
    let cut = cuts.sum::<f64>() / heights.len() as f64 / 1000.0;
    let their_cut = baseline.call("mean cut", Value::Null)?.as_f64().ok_or("no depth came")?;
    if !(0.5..2.0).contains(&(cut / their_cut)) {
        return Err(format!("the sides did different work: they cut {cut} m and {their_cut} m").into());
    }
    let daemon = Daemon::start(&maps::bytes(&large))?;
    daemon.client()?.edit(&hydro.to_string())?;
    let theirs = ("a step of fastscapelib's", theirs);
    Ok(vec![
        Row::speed("a step of routing and erosion at 1024², on one thread", one_step, theirs).target(6.0),
        Row::cost("a 1024 map of mountains, from the request to its picture", mountains, theirs).target(4.0),
        Row::cost("hydro over a 1024 map", small, theirs).target(4.0),
        Row::cost("hydro over a 4096 map", large_time, ("over a 1024 map", small)).target(20.0),
        Row::memory("the daemon, with hydro over a 4096 map", daemon.peak_mebibytes(), 1024.0),
    ])
}
