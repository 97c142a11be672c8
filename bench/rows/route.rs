//! A route from corner to corner of a 1024 map.

use std::{fs, time::Duration};

use serde_json::{Value, json};
use spawnite_protocol::{Revision, exchange::ExportFormat, questions::RouteQuestion, surface::Source};
use spawnite_terrain::{Export, questions};

use crate::harness::{
    Result, maps,
    node::Node,
    rounds::{Contender, Rounds, timed},
    scratch_folder,
    table::Row,
};

pub fn across() -> Result<Vec<Row>> {
    // Rough enough that the way has many steep slopes to go round.
    let (file, folder) = (maps::hilly(1024, 30.0)?, scratch_folder()?);
    let (map, path) = (file.map(), folder.path().join("heights"));
    let heights = Export::new(map, ExportFormat::R32, &Default::default())?.file(&mut Default::default())?;
    fs::write(&path, heights.pieces.collect::<Vec<_>>().concat())?;
    let mut baseline = Node::python("route.py")?;
    let ends = baseline.call("prepare", json!(path))?;
    let asked: RouteQuestion = serde_json::from_value(ends)?;
    let source = Source { map: "map".into(), revision: Revision(0), warnings: Vec::new() };
    let route = || Ok(questions::route(map, &asked, source.clone())?);

    let theirs = Box::new(|| {
        Ok(Duration::from_secs_f64(baseline.call("run", Value::Null)?.as_f64().ok_or("no time came")?))
    }) as Contender;
    let times = Rounds { count: 8, runs: 1 }.interleave(vec![timed(route), theirs])?;

    // Its steps go eight ways only, which may add 8%.
    let ours = route()?.length.ok_or("we found no route")?;
    let theirs = baseline.call("length", Value::Null)?.as_f64().ok_or("no length came")?;
    if !(0.88..1.02).contains(&(ours / theirs)) {
        return Err(format!("the sides did different work: the ways are {ours} m and {theirs} m").into());
    }
    let work = "a route across a 1024 map, on one thread";
    Ok(vec![Row::speed(work, times[0].fastest(), ("scikit-image", times[1].fastest())).target(3.0)])
}
