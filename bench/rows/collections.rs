//! Edits of maps with long collections, each sent to the daemon and committed.

use std::time::Instant;

use serde_json::{Value, json};

use crate::harness::{
    Result,
    daemon::{Client, Daemon},
    maps,
    rounds::{Contender, Rounds, timed},
    socket,
    table::Row,
};

const ROUNDS: Rounds = Rounds { count: 30, runs: 4 };

/// A daemon with a 1024 map that has had some edits.
fn daemon_after(edits: &[Value]) -> Result<Daemon> {
    let daemon = Daemon::start(&maps::bytes(&maps::untouched(1024)?))?;
    let client = daemon.client()?;
    edits.iter().try_for_each(|edit| client.edit(&edit.to_string()).map(drop))?;
    Ok(daemon)
}

/// Spots 10 m apart, a hundred to a row.
fn spot(number: usize) -> [i64; 2] {
    [number % 100, number / 100].map(|step| step as i64 * 10 - 495)
}

/// Sends the edit for each count in turn, and fails on one that changes nothing.
fn edits<'a>(client: Client, edit: impl Fn(usize) -> Value + 'a) -> Contender<'a> {
    let (mut count, mut revision) = (0, Value::Null);
    timed(move || {
        count += 1;
        let answer = client.edit(&edit(count).to_string())?;
        let is_new = std::mem::replace(&mut revision, answer["revision"].clone()) != answer["revision"];
        if is_new { Ok(()) } else { Err(format!("an edit changed nothing: {answer}").into()) }
    })
}

fn dabs(daemon: &Daemon) -> Result<Contender<'static>> {
    Ok(edits(
        daemon.client()?,
        |count| json!({ "tool": "sculpt", "at": spot(count * 37), "radius": 6, "height": 0.5 }),
    ))
}

fn boxes(count: usize) -> impl Iterator<Item = Value> {
    (0..count).map(|number| json!({ "kind": "box", "position": spot(number) }))
}

/// Makes an edit, and gives the steps of the delta that a follower is sent.
fn delta_of(daemon: &Daemon, edit: &Value) -> Result<Value> {
    let client = daemon.client()?;
    let mut follower = socket::open(&format!("{}/ws", client.map_url))?;
    let mut next = |kind: &str| -> Result<Value> {
        loop {
            let frame: Value = serde_json::from_str(socket::next_frame(&mut follower)?.to_text()?)?;
            if frame["type"] == kind && frame["ops"] != json!([]) {
                return Ok(frame);
            }
        }
    };
    next("snapshot")?;
    client.edit(&edit.to_string())?;
    Ok(next("delta")?["ops"].take())
}

pub fn props() -> Result<Vec<Row>> {
    let daemon = daemon_after(&[json!({ "tool": "place", "props": Vec::from_iter(boxes(10_000)) })])?;
    let moved = |count: usize| json!({ "tool": "place", "props": [{ "name": format!("box-{}", 2 + count * 79), "position": [count, 0] }] });
    let times = ROUNDS.interleave(vec![edits(daemon.client()?, moved), dabs(&daemon)?])?;

    let ops = delta_of(&daemon, &moved(0))?;
    if ops != json!([{ "op": "replace", "path": "/props/box-2/position", "value": [0, 0] }]) {
        return Err(format!("the delta carried more than the prop: {ops}").into());
    }
    let row = Row::cost(
        "moving one prop among 10,000",
        times[0].median(),
        ("a dab on that map", times[1].median()),
    );
    Ok(vec![row.target(2.0)])
}

/// The one edit that ends a drag, and the previews during it.
pub fn drag() -> Result<Vec<Row>> {
    let daemon = daemon_after(&[json!({ "tool": "place", "props": Vec::from_iter(boxes(10_000)) })])?;
    let names: Vec<String> = (0..100).map(|number| format!("box-{}", 2 + number * 97)).collect();
    let dragged = |count: usize| json!({ "tool": "transform", "props": names, "move": [if count.is_multiple_of(2) { -1 } else { 1 }, 0] });
    let (client, mut preview) = (daemon.client()?, dragged(1));
    preview["dryRun"] = true.into();
    let previews = timed(move || client.edit(&preview.to_string()).map(drop));
    let times = ROUNDS.interleave(vec![edits(daemon.client()?, dragged), previews, dabs(&daemon)?])?;

    let ops = delta_of(&daemon, &dragged(1))?.as_array().map_or(0, Vec::len);
    if ops != names.len() {
        return Err(format!("one edit of {} props made a delta of {ops} steps", names.len()).into());
    }
    let dab = ("a dab on that map", times[2].median());
    Ok(vec![
        Row::cost("dragging 100 selected props among 10,000, as one edit", times[0].median(), dab)
            .target(3.0),
        Row::cost("a dry run of that, as a preview is", times[1].median(), dab).target(2.0),
    ])
}

pub fn batch() -> Result<Vec<Row>> {
    let daemon = daemon_after(&[])?;
    let placing = |count: usize| -> Result<Contender> {
        let edits: Vec<Value> =
            boxes(count).map(|prop| json!({ "tool": "place", "props": [prop] })).collect();
        let (client, batch) = (daemon.client()?, json!({ "edits": edits }).to_string());
        Ok(Box::new(move || {
            let started = Instant::now();
            let answer = client.edit(&batch)?;
            let taken = started.elapsed();
            if answer["names"].as_array().map(Vec::len) != Some(count) {
                return Err(format!("the batch did not place {count} props").into());
            }
            client.edit(&json!({ "tool": "place", "remove": answer["names"] }).to_string())?;
            Ok(taken)
        }))
    };
    let times = Rounds { count: 15, runs: 1 }.interleave(vec![placing(1000)?, placing(100)?])?;
    let row = Row::cost(
        "a batch of 1,000 edits that each place a prop",
        times[0].median(),
        ("100", times[1].median()),
    );
    Ok(vec![row.target(12.0)])
}

pub fn erased() -> Result<Vec<Row>> {
    const ERASED: u64 = 90_000;
    let daemon = daemon_after(&[json!({ "tool": "fields", "set": { "scatter": { "grassTuft": 1 } } })])?;
    let (client, mut erased) = (daemon.client()?, 0);
    // Strips from the south, which leaves the north for the timed edits.
    for south in (0..512).rev().step_by(8).chain((-400..0).rev().step_by(8)) {
        if erased < ERASED {
            let strip = [[-512, south - 8], [512, south]];
            let erase = json!({ "tool": "scatter", "family": "tuft", "erase": true, "rect": strip });
            erased += client.edit(&erase.to_string())?["changed"]["instances"].as_u64().unwrap_or(0);
        }
    }
    if erased < ERASED {
        return Err(format!("only {erased} instances were there to erase").into());
    }
    let few = |count: usize| json!({ "tool": "scatter", "family": "tuft", "erase": true, "at": spot(count), "radius": 5 });
    let times = ROUNDS.interleave(vec![edits(client, few), dabs(&daemon)?])?;
    let work = "erasing a few instances among 90,000 erased";
    Ok(vec![Row::cost(work, times[0].median(), ("a dab on that map", times[1].median())).target(2.0)])
}

pub fn regions() -> Result<Vec<Row>> {
    let among = |count: usize| {
        let region = |number| {
            let hills = json!({ "amplitude": 4, "wavelength": 20 });
            json!({ "center": spot(number * 47), "radius": 8, "fade": 4, "hills": hills, "material": "sand" })
        };
        let path = |number| json!({ "points": ([0, 2, 103].map(|step| spot(number * 43 + step))), "halfWidth": 1, "fade": 2 });
        let named = |entry: &dyn Fn(usize) -> Value| {
            Value::from_iter((0..count).map(|it| (format!("n{it}"), entry(it))))
        };
        daemon_after(&[
            json!({ "tool": "fields", "set": { "regions": named(&region), "paths": named(&path) } }),
        ])
    };
    let daemons = [among(200)?, among(20)?];
    let times = ROUNDS.interleave(daemons.iter().map(dabs).collect::<Result<_>>()?)?;
    let row = Row::cost(
        "a dab among 200 regions and 200 paths",
        times[0].median(),
        ("20 of each", times[1].median()),
    );
    Ok(vec![row.target(1.5)])
}
