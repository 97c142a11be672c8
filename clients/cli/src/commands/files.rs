//! `map rename`, `delete`, `storage` and `schema`: a map's file as a whole.

use clap::{Arg, ArgAction, Command, builder::NonEmptyStringValueParser};
use spawnite_protocol::json::Object;

use super::context::{Context, map_flag};
use crate::{
    failure::Outcome,
    requests::{self, Report},
};

pub fn commands() -> [Command; 4] {
    let name = |id: &'static str, help: &'static str| {
        Arg::new(id).required(true).value_parser(NonEmptyStringValueParser::new()).help(help)
    };
    [
        Command::new("rename")
            .about("Give a map and its file another name")
            .arg(name("map", "The map").value_name("MAP"))
            .arg(name("name", "A name that no other map has").value_name("NEW_NAME")),
        Command::new("delete")
            .about("Take a map out of the game, moving its file to .spawnite/bin")
            .arg(name("map", "The map").value_name("MAP")),
        Command::new("storage")
            .about("Say where a map's grids are kept, or move them")
            .arg(
                Arg::new("storage")
                    .value_name("TO")
                    .value_parser(["file", "regions"])
                    .help("The map's own file, or a folder of region files"),
            )
            .arg(
                Arg::new("keep")
                    .long("keep")
                    .action(ArgAction::SetTrue)
                    .requires("storage")
                    .help("With file: keep them there however large"),
            )
            .arg(map_flag()),
        Command::new("schema").about("Print the JSON Schema of a map's file"),
    ]
}

pub fn rename(context: &Context) -> Outcome<Report> {
    let name = context.matches.get_one::<String>("name").cloned().unwrap_or_default();
    context.on_map("renaming", |daemon, map| requests::rename_map(daemon, map, name.into()))
}

pub fn delete(context: &Context) -> Outcome<Report> {
    context.on_map("deleting", requests::delete_map)
}

pub fn storage(context: &Context) -> Outcome<Report> {
    let (storage, keep) = (context.matches.get_one::<String>("storage"), context.matches.get_flag("keep"));
    let request = storage
        .map(|to| Object::from_iter([("storage".into(), to.as_str().into()), ("keep".into(), keep.into())]));
    context.on_map("reading", |daemon, map| requests::storage(daemon, map, request))
}

pub fn schema() -> Report {
    let schema = spawnite_terrain::map_schema();
    Report::new(format!("{schema:#}"), schema.to_string())
}
