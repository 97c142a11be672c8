//! Describing a large map, against the least that reading all its heights could cost.

use std::hint::black_box;

use spawnite_terrain::Point;

use crate::harness::{
    Result,
    coast::{self, Edits},
    daemon::{Client, Daemon},
    maps,
    rounds::{Contender, Rounds, timed},
    table::Row,
};

const CELLS: usize = 2048;

pub fn warm() -> Result<Vec<Row>> {
    let file = coast::map(CELLS)?;
    let points = (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| Point { column, row }));
    let heights: Vec<i32> = points.filter_map(|point| Some(file.map().height(point)?.0)).collect();
    let daemon = Daemon::start(&maps::bytes(&file))?;
    let client = daemon.client()?;
    let cold = timed(|| client.describe())()?;

    let times = Rounds { count: 20, runs: 4 }.interleave(vec![
        timed(|| Ok(black_box(black_box(&heights).iter().fold(0, |sum: i32, &it| sum.wrapping_add(it))))),
        timed(|| client.describe()),
        after(&client, Edits::sculpt()?),
        after(&client, Edits::paint()?),
        after(&client, Edits::erase()?),
    ])?;
    let fresh = Daemon::start(&std::fs::read(daemon.map_path())?)?;
    if client.describe()? != fresh.client()?.describe()? {
        return Err("a fresh daemon describes the edited map differently".into());
    }

    let row = |when: &str, time| {
        Row::cost(format!("describing a 2048 coast {when}"), time, ("summing its heights", times[0].median()))
    };
    Ok(vec![
        row("again", times[1].median()).target(3.0),
        row("after a sculpt", times[2].median()).target(3.0),
        row("after a paint", times[3].median()).target(3.0),
        row("after an erase of scatter", times[4].median()).target(3.0),
        row("for the first time", cold),
    ])
}

/// Only the describe counts.
fn after(client: &Client, mut edits: Edits) -> Contender<'_> {
    Box::new(move || {
        client.edit(&edits.take().to_string())?;
        timed(|| client.describe())()
    })
}
