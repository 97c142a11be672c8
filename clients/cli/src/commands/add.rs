//! `add map`.

use clap::Command;
use spawnite_protocol::{fields::fields_of, maps::NewMap};

use super::context::Context;
use crate::{
    failure::Outcome,
    flags,
    requests::{self, Report},
};

pub fn command() -> Command {
    let flags = fields_of::<NewMap>().into_iter().map(|field| match field.name.as_str() {
        "name" => flags::flag("map", &field).long(None),
        _ => flags::flag("map", &field),
    });
    Command::new("map").about("Add a map: a copy of another, or fresh ground").args(flags)
}

pub fn run(context: &Context) -> Outcome<Report> {
    let map = flags::given(&fields_of::<NewMap>(), context.matches);
    context.on_game("adding the map", |daemon| requests::add_map(daemon, map))
}
