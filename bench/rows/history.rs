//! What history and drafts cost.

use std::time::{Duration, Instant};

use serde_json::json;

use super::commit::EDIT;
use crate::harness::{
    Result,
    daemon::Daemon,
    maps,
    rounds::{Contender, Rounds, timed},
    subscriber::Subscriber,
    table::Row,
};

/// The daemon logs the time of each of a commit's two transactions, and the rest is the commit without them.
pub fn share_of_a_commit() -> Result<Vec<Row>> {
    let daemon = Daemon::start_logging(
        &maps::bytes(&maps::fully_edited(1024)?),
        "info,spawnite_daemon::history=debug",
    )?;
    let client = daemon.client()?;
    let (mut whole, mut without) = (Vec::new(), Vec::new());
    for run in 0..=100 {
        let edit = EDIT.replace('}', &format!(r#","id":"{run}"}}"#));
        let (before, started) = (daemon.time_in_history()?, Instant::now());
        client.edit(&edit)?;
        let (taken, in_history) = (started.elapsed(), daemon.time_in_history()? - before);
        if in_history.is_zero() {
            return Err("the daemon logged no time in its history".into());
        }
        whole.push(taken);
        without.push(taken.saturating_sub(in_history));
    }
    let median = |mut times: Vec<Duration>| *times.select_nth_unstable(50).1;
    let row = Row::cost(
        "an edit with an id, of a fully edited 1024 map",
        median(whole),
        ("less its history", median(without)),
    );
    Ok(vec![row.target(1.25)])
}

pub fn draft_stroke() -> Result<Vec<Row>> {
    let daemons = [
        Daemon::start(&maps::bytes(&maps::fully_edited(4096)?))?,
        Daemon::start(&maps::bytes(&maps::fully_edited(256)?))?,
    ];
    let times =
        Rounds { count: 40, runs: 20 }.interleave(daemons.iter().map(moves).collect::<Result<_>>()?)?;
    let row = Row::cost(
        "a move of a draft's stroke, on a fully edited 4096 map",
        times[0].median(),
        ("256 map", times[1].median()),
    );
    Ok(vec![row.target(1.5)])
}

/// Moves to and fro, each until its ground has come back.
fn moves(daemon: &Daemon) -> Result<Contender<'_>> {
    let views = json!([{ "level": 0, "rect": [[-128, -128], [128, 128]] }]);
    let mut pen = Subscriber::open_with(&daemon.client()?, "&draft=bench", views)?;
    let dab = json!({ "tool": "sculpt", "at": [12, 40], "radius": 6, "strength": 0.1 });
    pen.edit(dab.clone())?;
    pen.ask(json!({ "type": "stroke-begin", "edit": dab }), "ground")?;
    let mut places = [14, 12].into_iter().cycle();
    Ok(timed(move || {
        pen.updates.clear();
        pen.ask(json!({ "type": "stroke-move", "points": [[places.next(), 40]] }), "ground")?;
        if pen.updates.is_empty() { Err("a move changed no ground".into()) } else { Ok(()) }
    }))
}
