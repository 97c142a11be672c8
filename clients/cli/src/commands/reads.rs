//! `map list`, `describe`, `query` and `check`.

use clap::{ArgGroup, Command};

use super::context::{Context, map_flag};
use crate::{
    failure::Outcome,
    flags,
    requests::{self, Report, query_fields},
};

pub fn commands() -> [Command; 4] {
    let query = Command::new("query")
        .about("Read the ground at a spot, or at several")
        .args(query_fields().iter().map(|field| flags::flag("query", field)))
        .group(ArgGroup::new("spots").args(["at", "points"].map(flags::id)).required(true));
    [
        Command::new("list").about("List the game's maps, and the built-in ones"),
        Command::new("describe").about("Say what a map is like, and where it was edited").arg(map_flag()),
        query.arg(map_flag()),
        Command::new("check").about("Say what is wrong with a map, and exit 1 on an error").arg(map_flag()),
    ]
}

pub fn list(context: &Context) -> Outcome<Report> {
    context.on_game("listing", requests::list_maps)
}

pub fn describe(context: &Context) -> Outcome<Report> {
    context.on_map("describing", requests::describe)
}

pub fn query(context: &Context) -> Outcome<Report> {
    let query = flags::given(&query_fields(), context.matches);
    context.on_map("reading", |daemon, map| requests::query(daemon, map, query))
}

pub fn check(context: &Context) -> Outcome<Report> {
    context.on_map("checking", requests::check)
}
