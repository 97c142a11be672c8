//! A draft's cost follows what it covers, not how many steps it took.

use serde_json::json;

use crate::harness::{
    Result,
    daemon::Daemon,
    maps,
    rounds::{Rounds, timed},
    table::Row,
};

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

pub fn step_and_undo() -> Result<Vec<Row>> {
    let map = maps::bytes(&maps::fully_edited(1024)?);
    let dab = |step: i32| {
        let at = [step % 45 * 20 - 440, step / 45 * 20 - 440];
        json!({ "tool": "sculpt", "at": at, "radius": 6, "height": 0.5, "draft": "bench" }).to_string()
    };
    let daemons = [Daemon::start(&map)?, Daemon::start(&map)?];
    let mut sides = Vec::new();
    for (daemon, steps) in daemons.iter().zip([2000, 200]) {
        let client = daemon.client()?;
        (1..steps).try_for_each(|step| client.edit(&dab(step)).map(drop))?;
        sides.push(timed(move || {
            let (made, undone) = (client.edit(&dab(0))?, client.post("drafts/bench/undo")?);
            let is_undone = made["changed"]["bounds"] == undone["changed"]["bounds"];
            if is_undone { Ok(()) } else { Err(format!("{undone} did not undo {made}").into()) }
        }));
    }
    let times = Rounds { count: 40, runs: 5 }.interleave(sides)?;
    let row = Row::cost(
        "a draft's step and its undo, at 2,000 steps",
        times[0].median(),
        ("200 steps", times[1].median()),
    );
    Ok(vec![row.target(1.5)])
}
