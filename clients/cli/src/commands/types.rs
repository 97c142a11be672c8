//! `types`: the game's property types, as TypeScript.

use std::path::PathBuf;

use clap::{Arg, Command, ValueHint, value_parser};
use spawnite_protocol::{map_file::PropertyTypeList, wording::count};

use super::context::Context;
use crate::{daemon::Reply, failure::Outcome, local_file, requests::Report};

pub const NAME: &str = "types";

pub fn command() -> Command {
    let out = Arg::new("out")
        .long("out")
        .value_name("FILE")
        .value_hint(ValueHint::FilePath)
        .value_parser(value_parser!(PathBuf));
    Command::new(NAME)
        .about("Write TypeScript for the types in src/property-types.json")
        .arg(out.help("Where to write it [default: the game's src/property-types.d.ts]"))
}

pub fn run(context: &Context) -> Outcome<Report> {
    context.on_game("reading", |daemon| {
        let Reply::<PropertyTypeList> { value, json } = daemon.get("/property-types")?;
        let out = match context.matches.get_one::<PathBuf>("out") {
            Some(out) => out.clone(),
            None => context.target.game()?.join("src").join("property-types.d.ts"),
        };
        local_file::replace(&out, value.typescript.as_bytes())?;
        Ok(Report::new(format!("wrote {} to {}", count(value.types.len(), "type"), out.display()), json))
    })
}
