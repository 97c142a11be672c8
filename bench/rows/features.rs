//! A 2048 map with 200 features.

use std::{fs, time::Duration};

use serde_json::{Value, json};
use spawnite_protocol::{Revision, exchange::ExportFormat, socket::GroundView};
use spawnite_terrain::{Engine, Export, Map, MapFile, reads::GroundFeed};

use crate::harness::{
    Result, maps,
    node::Node,
    rounds::{Contender, Rounds, timed},
    scratch_folder,
    table::Row,
};

fn edited(map: &Map, request: Value) -> Result<Map> {
    Ok(spawnite_terrain::run(map, &[maps::edit(request)?], Engine::default())?.change.after().clone())
}

/// The road that is dragged, with its middle point so far south.
fn along(south: f64) -> Value {
    let point =
        |step: i32| [f64::from(step * 50), 600.0 + if step == 0 { south } else { f64::from(step % 2 * 12) }];
    (-5..=5).map(|step| json!(point(step))).collect()
}

/// 80 roads of 150 m that cross in pairs, 40 rivers, 40 pads and 39 stamps in the north, and one long road.
fn furnished(bare: &MapFile) -> Result<MapFile> {
    let mut map = edited(bare.map(), json!({ "tool": "road", "name": "long", "along": along(0.0) }))?;
    for number in 0..199 {
        let (x, z) = (number / 5 % 8 * 240 - 840, number / 40 * 260 - 880);
        let request = match number % 5 {
            0 => json!({ "tool": "road", "along": [[x - 75, z], [x, z + 9], [x + 75, z]] }),
            1 => json!({ "tool": "road", "along": [[x, z - 75], [x + 9, z], [x, z + 75]] }),
            2 => {
                json!({ "tool": "river", "along": [[x - 75, z + 50], [x, z + 40], [x + 75, z + 55]], "radius": 3 })
            }
            3 => json!({ "tool": "pad", "at": [x + 50, z - 50], "radius": 12 }),
            _ => {
                json!({ "tool": "stamp", "name": format!("hill-{number}"), "at": [x - 60, z - 60], "radius": 30 })
            }
        };
        map = edited(&map, request)?;
    }
    Ok(bare.rewritten(&map, Revision(1))?)
}

/// A client that has all the heights.
fn follower(map: &Map) -> Result<GroundFeed> {
    let mut feed = GroundFeed::default();
    feed.watch(vec![GroundView { level: 0, rect: None, channels: None }], None)?;
    feed.catch_up(map);
    Ok(feed)
}

/// Each edit in turn, until its heights are frames.
fn drawn(mut map: Map, edit: impl Fn(f64) -> Value + 'static) -> Result<Contender<'static>> {
    let (mut feed, mut count) = (follower(&map)?, 0.0);
    Ok(timed(move || {
        count += 1.0;
        map = edited(&map, edit(count))?;
        if feed.catch_up(&map).is_empty() { Err("an edit moved no ground".into()) } else { Ok(()) }
    }))
}

pub fn among_two_hundred() -> Result<Vec<Row>> {
    let bare = maps::untouched(2048)?;
    let bytes = [maps::bytes(&furnished(&bare)?), maps::bytes(&bare)];
    let open = |number: usize| -> Result<Map> {
        Ok(MapFile::parse("map.json", &bytes[number], &Default::default(), None)?.map().clone())
    };
    let dab =
        |count: f64| json!({ "tool": "sculpt", "at": [count % 40.0, 900], "radius": 30, "height": 0.05 });
    let drag =
        |count: f64| json!({ "tool": "feature", "name": "long", "set": { "along": along(count % 20.0) } });
    let sides = vec![drawn(open(0)?, drag)?, drawn(open(0)?, dab)?, drawn(open(1)?, dab)?];
    let times = Rounds { count: 20, runs: 8 }.interleave(sides)?;
    let opening = [0, 1].map(|number| timed(move || follower(&open(number)?)));
    let opened = Rounds { count: 5, runs: 1 }.interleave(opening.into())?;
    Ok(vec![
        Row::cost(
            "dragging a point of a 500 m road, among 200 features",
            times[0].median(),
            ("a 30 m dab", times[1].median()),
        )
        .target(3.0),
        Row::cost("a 30 m dab away from 200 features", times[1].median(), ("with none", times[2].median()))
            .target(1.3),
        Row::cost(
            "opening a 2048 map with 200 features",
            opened[0].median(),
            ("with none", opened[1].median()),
        )
        .target(2.0),
    ])
}

pub fn planning() -> Result<Vec<Row>> {
    let (file, folder) = (furnished(&maps::untouched(2048)?)?, scratch_folder()?);
    let (map, path) = (file.map(), folder.path().join("heights"));
    let heights = Export::new(map, ExportFormat::R32, &Default::default())?.file(&mut Default::default())?;
    fs::write(&path, heights.pieces.collect::<Vec<_>>().concat())?;
    let (mut baseline, ends) = (Node::python("route.py")?, json!([[-400, -300], [400, 300]]));
    baseline.call("prepare", json!(path))?;
    baseline.call("aim", ends.clone())?;
    let ours = timed(|| edited(map, json!({ "tool": "road", "along": ends, "plan": true, "maxGrade": 7 })));
    let theirs = Box::new(|| {
        Ok(Duration::from_secs_f64(baseline.call("run", Value::Null)?.as_f64().ok_or("no time came")?))
    }) as Contender;
    let times = Rounds { count: 4, runs: 1 }.interleave(vec![ours, theirs])?;
    let work = "planning and building 1 km of road on that map";
    Ok(vec![Row::speed(work, times[0].fastest(), ("scikit-image's route", times[1].fastest())).target(1.0)])
}
