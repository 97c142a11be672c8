//! An edit's cost follows the edit, with the materials, cover and scatter that follow from it counted in.

use spawnite_protocol::socket::GroundChannel::{self, Heights, Materials, Scatter};
use spawnite_terrain::{Engine, reads::GroundFeed};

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
    let alone = ROUNDS.interleave(vec![in_memory(2048, edits.clone())?, in_memory(256, edits)?])?;
    Ok([("until a subscriber has it", served), ("with no disk or socket", alone)].map(|(how, times)| {
        Row::cost(format!("{name} on a 2048 coast, {how}"), times[0].median(), ("256 map", times[1].median()))
    }))
}

fn in_memory(cells: usize, mut edits: Edits) -> Result<Contender<'static>> {
    let (mut map, mut feed) = (coast::map(cells)?.map().clone(), GroundFeed::default());
    feed.watch(serde_json::from_value(Subscriber::views())?, None)?;
    feed.catch_up(&map);
    Ok(timed(move || {
        let outcome = spawnite_terrain::run(&map, &[maps::edit(edits.take())?], Engine::default())?;
        map = outcome.change.after().clone();
        Ok(feed.catch_up(&map))
    }))
}
