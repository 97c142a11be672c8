//! `map import-textures`.

use std::path::PathBuf;

use clap::{Arg, Command, ValueHint, value_parser};
use spawnite_protocol::{edit::EditOptions, fields::Field};

use super::context::{Context, map_flag};
use crate::{
    failure::Outcome,
    flags,
    requests::{Report, textures},
};

pub const NAME: &str = "import-textures";

fn fields() -> Vec<Field> {
    let options = EditOptions::fields().iter().filter(|field| field.name != "actor");
    textures::fields().into_iter().chain(options.cloned()).collect()
}

pub fn command() -> Command {
    let files = Arg::new("file")
        .value_name("FILE")
        .value_hint(ValueHint::AnyPath)
        .value_parser(value_parser!(PathBuf))
        .help("The set's images, their zip or their folder. An image that comes alone is the colour")
        .required(true)
        .num_args(1..);
    Command::new(NAME)
        .about("Make a material of a texture set, such as Poly Haven's or ambientCG's")
        .args([files, map_flag()])
        .args(fields().iter().map(|field| flags::flag(NAME, field)))
}

pub fn run(context: &Context) -> Outcome<Report> {
    let options = context.with_actor(flags::given(&fields(), context.matches));
    let paths: Vec<PathBuf> = context.matches.get_many("file").into_iter().flatten().cloned().collect();
    let files = textures::files_in(&paths)?;
    context.on_daemon("importing", |daemon| {
        textures::import(daemon, context.named_map(), "--map", &files, options)
    })
}
