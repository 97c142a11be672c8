//! `map drafts`, and `map draft <action>`.

use clap::{Arg, Command};
use spawnite_protocol::edit::read_name;

use super::{
    context::{Context, map_flag},
    group,
};
use crate::{
    failure::Outcome,
    flags,
    requests::{Report, drafts},
};

pub fn commands() -> [Command; 2] {
    let actions = drafts::ACTIONS.map(|(action, about)| {
        let name = Arg::new("name").value_name("NAME").required(true).help("The draft");
        Command::new(action)
            .about(about)
            .arg(name.value_parser(|name: &str| read_name("draft", name.to_owned())))
            .args(drafts::fields(action).iter().map(|field| flags::flag(action, field)))
            .arg(map_flag())
    });
    [
        Command::new("drafts").about("List a map's drafts, abandoned and parked ones too").arg(map_flag()),
        group("draft", "Save, undo or drop a draft. An edit with --draft begins one").subcommands(actions),
    ]
}

pub fn list(context: &Context) -> Outcome<Report> {
    context.on_map("listing", drafts::list)
}

pub fn act(context: &Context, action: &str) -> Outcome<Report> {
    let name = context.matches.get_one::<String>("name").cloned().unwrap_or_default();
    let request = context.with_actor(flags::given(&drafts::fields(action), context.matches));
    context.writing("working on the draft", |daemon, map| drafts::act(daemon, map, &name, action, request))
}
