//! The daemon's memory while it sends or builds a large map whose scatter is as dense as it can be.

use std::io;

use serde_json::json;
use spawnite_protocol::map_file::SCATTER_KINDS;
use ureq::Agent;

use crate::harness::{Result, daemon::Daemon, table::Row};

const MOST_MEBIBYTES: f64 = 600.0;

/// Each has a fresh daemon, so that its peak is its own.
pub fn memory() -> Result<Vec<Row>> {
    let scatter: serde_json::Value = SCATTER_KINDS.iter().map(|&(kind, _)| (kind, 1)).collect();
    let map = json!({ "size": 4096, "hills": { "amplitude": 18, "wavelength": 110 }, "scatter": scatter });
    let agent: Agent = Agent::config_builder().proxy(None).build().into();
    let measure = |what: &str, format: Option<&str>| -> Result<Row> {
        let daemon = Daemon::start(map.to_string().as_bytes())?;
        let url = daemon.client()?.map_url;
        let answer = match format {
            Some(format) => agent.get(format!("{url}/export/{format}")).call()?,
            None => agent.post(url.replace("/maps/map", "/build")).send("{}")?,
        };
        let bytes = io::copy(&mut answer.into_body().into_reader(), &mut io::sink())?;
        if format.is_some() && bytes < 400 << 20 {
            return Err(format!("{what} gave only {bytes} bytes").into());
        }
        let work = format!("the daemon's peak memory in {what} of a dense 4096 map");
        Ok(Row::memory(work, daemon.peak_mebibytes(), MOST_MEBIBYTES))
    };
    Ok(vec![
        measure("exporting the objects", Some("objects"))?,
        measure("exporting the glTF", Some("glb"))?,
        measure("the build", None)?,
    ])
}
