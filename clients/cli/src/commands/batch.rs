//! `map terrain batch`: edits written as JSON.

use std::path::{Path, PathBuf};

use clap::{Arg, Command, value_parser};
use serde_json::Value;
use spawnite_protocol::{Problem, json::Object};

use super::{context::Context, terrain};
use crate::{
    failure::Outcome,
    json_file::{self, STDIN},
    requests::Report,
};

pub const NAME: &str = "batch";

pub fn command() -> Command {
    let file = Arg::new("file").value_name("FILE").required(true).value_parser(value_parser!(PathBuf));
    let help = "JSON as the API takes it: one edit, { \"edits\": […] }, or just the list. - reads stdin";
    let about = "Run edits written as JSON, as one revision: all of them or none";
    terrain::with_edit_flags(Command::new(NAME).about(about).arg(file.help(help)))
}

pub fn run(context: &Context) -> Outcome<Report> {
    let path = context.matches.get_one::<PathBuf>("file").map_or(Path::new(STDIN), PathBuf::as_path);
    let wanted = "an edit, or a list of edits,";
    match json_file::read(path, wanted)? {
        Value::Object(edit) => terrain::send(context, edit),
        edits @ Value::Array(_) => terrain::send(context, Object::from_iter([("edits".to_owned(), edits)])),
        _ => {
            let problem = Problem::invalid(format!("it holds no edit: write {wanted} as JSON"));
            Err(problem.within(json_file::name(path)).into())
        }
    }
}
