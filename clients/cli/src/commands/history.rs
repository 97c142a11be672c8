//! `map history`, `undo`, `redo` and `who`.

use clap::Command;
use spawnite_protocol::fields::Field;

use super::context::{Context, map_flag};
use crate::{
    failure::Outcome,
    flags,
    requests::{Report, history},
};

pub fn commands() -> [Command; 4] {
    let command = |name: &'static str, about: &'static str, fields: Vec<Field>| {
        Command::new(name)
            .about(about)
            .args(fields.iter().map(|field| flags::flag(name, field)))
            .arg(map_flag())
    };
    [
        command("history", "List a map's commits, newest first", history::list_fields()),
        command("undo", "Undo your latest edit, and spare everyone else's work", history::undo_fields()),
        command("redo", "Redo what you last undid", history::undo_fields()),
        command("who", "List who has a map open, with their cursor and tool", Vec::new()),
    ]
}

pub fn list(context: &Context) -> Outcome<Report> {
    let asked = flags::given(&history::list_fields(), context.matches);
    context.on_map("reading", |daemon, map| history::list(daemon, map, &asked, "--before"))
}

pub fn reverse(context: &Context, verb: &str) -> Outcome<Report> {
    let request = context.with_actor(flags::given(&history::undo_fields(), context.matches));
    context.writing(&format!("{verb}ing"), |daemon, map| history::reverse(daemon, map, verb, request))
}

pub fn who(context: &Context) -> Outcome<Report> {
    context.on_map("reading", history::who)
}
