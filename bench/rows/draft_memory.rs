//! A draft's memory follows what it covers, not how many steps it took.

use serde_json::json;

use crate::harness::{Result, daemon::Daemon, maps, table::Row};

const STEPS: usize = 200;
/// The most that a draft may take, in times the memory of the same edits committed.
const MOST: f64 = 2.0;

pub fn large_steps() -> Result<Vec<Row>> {
    let map = maps::bytes(&maps::fully_edited(1024)?);
    let run = |draft: Option<&str>| -> Result<Daemon> {
        let daemon = Daemon::start(&map)?;
        let client = daemon.client()?;
        for step in 0..STEPS {
            let mut edit =
                json!({ "tool": "sculpt", "at": [step % 7, step % 5], "radius": 400, "height": 0.5 });
            draft.into_iter().for_each(|draft| edit["draft"] = draft.into());
            client.edit(&edit.to_string())?;
        }
        Ok(daemon)
    };
    let (committed, mut drafted) = (run(None)?, run(Some("bench"))?);
    let while_editing = drafted.peak_mebibytes();
    drafted.restart()?;
    let height = |daemon: &Daemon, spot| daemon.client()?.query(spot).map(|it| it["height"].clone());
    if height(&drafted, "0,0&draft=bench")? != height(&committed, "0,0")? {
        return Err("the reopened draft shows other ground than the same edits committed".into());
    }
    let most = committed.peak_mebibytes().map_or(0.0, |used| (MOST * used).round());
    Ok(vec![
        Row::memory(
            "200 draft steps of radius 400 on a 1024 map, against twice the same committed",
            while_editing,
            most,
        ),
        Row::memory("reopening that draft", drafted.peak_mebibytes(), most),
    ])
}
