//! The questions that test a level. Their fields are the protocol's, and their sentences the daemon's.

use serde::Deserialize;
use spawnite_protocol::{Notice, Warnings, fields::fields_of, json::Object, questions::*};

use super::{
    Report,
    lists::{Length, Read},
    map_path,
};
use crate::{
    daemon::{Connection, Reply},
    failure::Outcome,
};

pub const ROUTE: Read = question::<RouteQuestion>();
pub const PROFILE: Read = question::<ProfileQuestion>();
pub const SIGHT: Read = question::<SightQuestion>();
pub const STATS: Read = question::<StatsQuestion>();
pub const FIND: Read = question::<FindQuestion>();
pub const VIEWSHED: Read = question::<ViewshedQuestion>();
pub const PASSAGE: Read = question::<PassageQuestion>();
pub const ENTRANCES: Read = question::<EntrancesQuestion>();
pub const REQUIREMENTS: Read = Read { fields: Vec::new, run: requirements };
pub const MASK: Read = question::<MaskQuestion>();

const fn question<Q: Question>() -> Read {
    Read { fields: fields_of::<Q>, run: ask::<Q> }
}

/// What every answer has.
#[derive(Deserialize)]
struct Answer {
    text: String,
    #[serde(flatten, with = "Warnings")]
    warnings: Vec<Notice>,
}

/// The sentences are brief already.
fn ask<Q: Question>(daemon: &Connection, map: &str, asked: &Object, _: Length) -> Outcome<Report> {
    let Reply::<Answer> { value, json } =
        daemon.post(&map_path(map, &format!("/{}", Q::NAME)), asked.clone())?;
    Ok(Report { notices: value.warnings, ..Report::new(value.text, json) })
}

fn requirements(daemon: &Connection, map: &str, _: &Object, _: Length) -> Outcome<Report> {
    let Reply::<Answer> { value, json } = daemon.get(&map_path(map, "/requirements"))?;
    Ok(Report { notices: value.warnings, ..Report::new(value.text, json) })
}
