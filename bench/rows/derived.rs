//! An edit's cost follows the edit, with the materials, cover and scatter that follow from it counted in.

use serde_json::json;
use spawnite_protocol::socket::GroundChannel::{self, Heights, Materials, Scatter};
use spawnite_terrain::{Engine, MapFile, reads::GroundFeed};

use crate::harness::{
    Result,
    coast::{self, Edits},
    daemon::Daemon,
    maps,
    rounds::{Contender, Rounds, timed},
    subscriber::Subscriber,
    table::Row,
};

const ROUNDS: Rounds = Rounds { count: 40, runs: 4 };

pub fn edits() -> Result<Vec<Row>> {
    let [sculpt, sculpt_alone] = measure("a sculpt", Edits::sculpt()?, &[Heights, Materials, Scatter])?;
    let [paint, paint_alone] = measure("a paint", Edits::paint()?, &[Materials])?;
    let [erase, _] = measure("an erase of scatter", Edits::erase()?, &[Scatter])?;
    Ok(vec![sculpt.target(2.0), paint.target(2.0), erase, sculpt_alone, paint_alone])
}

/// Ten rules that ease, with rough edges, drainage, relief and facing among them, against the coast's four hard ones.
pub fn soft_rules() -> Result<Vec<Row>> {
    let rules = json!([
        { "deeperThan": [1.5, 3], "material": "deep-bed" },
        { "deeperThan": [0, 0.3], "material": "shallow-bed" },
        { "shoreWithin": [1, 3, 1], "material": "sand" },
        { "steeperThan": [40, 50, 4], "material": "cliff" },
        { "above": [8, 11, 2], "facing": { "toward": 0 }, "material": "snow" },
        { "ridge": [0.3, 0.8], "steeperThan": [15, 25], "material": "rock" },
        { "wetness": [0.7, 0.9], "material": "mud" },
        { "flow": [0.4, 0.9, 0.15], "overlay": "dirt" },
        { "sediment": [0.3, 0.8], "overlay": "gravel" },
        { "above": [3, 5], "noise": { "scale": 22, "above": [0.3, 0.6] }, "overlay": "dry-grass", "blend": 0.4 },
    ]);
    let (files, edits) = ([coast::with_rules(2048, rules)?, coast::map(2048)?], Edits::sculpt()?);
    let daemons = [Daemon::start(&maps::bytes(&files[0]))?, Daemon::start(&maps::bytes(&files[1]))?];
    let mut subscribers =
        [Subscriber::open(&daemons[0].client()?)?, Subscriber::open(&daemons[1].client()?)?];
    let sides = subscribers.iter_mut().map(|subscriber| {
        let mut edits = edits.clone();
        timed(move || subscriber.edit(edits.take()))
    });
    let served = ROUNDS.interleave(sides.collect())?;
    let alone =
        ROUNDS.interleave(vec![in_memory(&files[0], edits.clone())?, in_memory(&files[1], edits)?])?;
    let rows =
        [("until a subscriber has it", served), ("with no disk or socket", alone)].map(|(how, times)| {
            let work = format!("a dab under ten soft rules on a 2048 coast, {how}");
            Row::cost(work, times[0].median(), ("four hard rules", times[1].median()))
        });
    let [served, alone] = rows;
    Ok(vec![served.target(1.5), alone])
}

/// Through the daemon, and then with no disk and no socket. The edits must change `channels`.
fn measure(name: &str, edits: Edits, channels: &[GroundChannel]) -> Result<[Row; 2]> {
    let start = |cells| Daemon::start(&maps::bytes(&coast::map(cells)?));
    let (large, small) = (start(2048)?, start(256)?);
    let mut subscribers = [Subscriber::open(&large.client()?)?, Subscriber::open(&small.client()?)?];
    let sides = subscribers.iter_mut().map(|subscriber| {
        let mut edits = edits.clone();
        timed(move || subscriber.edit(edits.take()))
    });
    let served = ROUNDS.interleave(sides.collect())?;

    let [mut on_large, mut on_small] = subscribers.map(|subscriber| subscriber.updates);
    // Scatter comes in whole tiles, which reach the small map's edge and may differ there.
    on_large.iter_mut().chain(&mut on_small).filter(|it| it.0 == Scatter as u8).for_each(|it| it.1.clear());
    if on_large != on_small {
        return Err(format!("{name} sent the two maps' subscribers different ground").into());
    }
    if let Some(channel) = channels.iter().find(|&&wanted| on_large.iter().all(|it| it.0 != wanted as u8)) {
        return Err(format!("{name} changed nothing of {channel:?}").into());
    }
    let alone = ROUNDS.interleave(vec![
        in_memory(&coast::map(2048)?, edits.clone())?,
        in_memory(&coast::map(256)?, edits)?,
    ])?;
    Ok([("until a subscriber has it", served), ("with no disk or socket", alone)].map(|(how, times)| {
        Row::cost(format!("{name} on a 2048 coast, {how}"), times[0].median(), ("256 map", times[1].median()))
    }))
}

fn in_memory(file: &MapFile, mut edits: Edits) -> Result<Contender<'static>> {
    let (mut map, mut feed) = (file.map().clone(), GroundFeed::default());
    feed.watch(serde_json::from_value(Subscriber::views())?, None)?;
    feed.catch_up(&map);
    Ok(timed(move || {
        let outcome = spawnite_terrain::run(&map, &[maps::edit(edits.take())?], Engine::default())?;
        map = outcome.change.after().clone();
        Ok(feed.catch_up(&map))
    }))
}
