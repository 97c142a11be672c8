//! `add model`.

use std::path::PathBuf;

use clap::{Arg, Command, ValueHint, value_parser};

use super::context::Context;
use crate::{
    failure::Outcome,
    requests::{Report, models},
};

pub fn command() -> Command {
    let file = Arg::new("file")
        .value_name("FILE")
        .value_hint(ValueHint::FilePath)
        .value_parser(value_parser!(PathBuf))
        .help("A .glb or a .gltf. The files that it names are copied with it")
        .required(true);
    let name = Arg::new("name")
        .long("name")
        .value_name("NAME")
        .help("What to call it. One that is taken gets a number [default: the file's name]");
    Command::new("model").about("Add a model, by copying it to public/models").args([file, name])
}

pub fn run(context: &Context) -> Outcome<Report> {
    let file = context.matches.get_one::<PathBuf>("file").cloned().unwrap_or_default();
    let name = context.matches.get_one::<String>("name").map(String::as_str);
    context
        .on_daemon("adding the model", |daemon| models::add(daemon, &file, models::side_files(&file), name))
}
