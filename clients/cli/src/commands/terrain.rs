//! `map terrain <tool>`: a subcommand for each of the protocol's tools.

use clap::{ArgGroup, Command};
use spawnite_protocol::{
    edit::{EditOptions, ToolInfo, layer_fields, place_fields, tools},
    fields::Field,
    json::Object,
};

use super::{
    batch,
    context::{Context, map_flag},
    group, render,
};
use crate::{
    failure::Outcome,
    flags,
    requests::{self, Report},
};

/// A place is exactly one of these.
const SHAPES: [&str; 6] = ["at", "along", "rect", "polygon", "region", "all"];

pub fn command() -> Command {
    group("terrain", "Edit the ground with a tool")
        .subcommand_value_name("TOOL")
        .subcommand_help_heading("Tools")
        .disable_help_subcommand(true)
        // Making every tool's flags would take longer than an edit does.
        .subcommands(tools().iter().map(|tool| named(tool).defer(with_flags)))
        .subcommand(batch::command())
}

/// One tool's command, to stand elsewhere too.
pub fn command_of(name: &'static str) -> Command {
    tool_named(name).map_or_else(|| Command::new(name), |tool| with_flags(named(tool)))
}

fn tool_named(name: &str) -> Option<&'static ToolInfo> {
    tools().iter().find(|tool| tool.name == name)
}

fn named(tool: &ToolInfo) -> Command {
    Command::new(tool.name).about(tool.description.trim_end_matches('.').to_owned())
}

fn with_flags(command: Command) -> Command {
    let Some(tool) = tool_named(command.get_name()) else { return command };
    let flag = |field| flags::flag(tool.name, field);
    let mut command = command
        .args(tool.fields.iter().map(flag))
        .args(layer_fields().iter().map(|field| flag(field).hide(!tool.takes_layer)));
    if tool.takes_place {
        let heading = |field: &Field| match SHAPES.contains(&field.name.as_str()) {
            true => "Place (give one)",
            false => "Brush and edge",
        };
        command = command
            .args(place_fields().iter().map(|field| flag(field).help_heading(heading(field))))
            .group(ArgGroup::new("place").args(SHAPES.map(flags::id)).required(true));
    }
    with_edit_flags(command)
}

/// The fields that any edit may carry, but for the actor, whose flag is global.
fn option_fields() -> Vec<Field> {
    EditOptions::fields().iter().filter(|field| field.name != "actor").cloned().collect()
}

pub fn with_edit_flags(command: Command) -> Command {
    command
        .arg(map_flag())
        .args(option_fields().iter().map(|field| flags::flag("edit", field)))
        .args(render::edit_flags())
}

pub fn run(context: &Context, name: &str) -> Outcome<Report> {
    send(context, edit_of(context, name))
}

pub fn edit_of(context: &Context, name: &str) -> Object {
    let mut edit = Object::from_iter([("tool".to_owned(), name.into())]);
    if let Some(tool) = tool_named(name) {
        edit.extend(flags::given(&tool.fields, context.matches));
        edit.extend(flags::given(layer_fields(), context.matches));
        if tool.takes_place {
            edit.extend(flags::given(place_fields(), context.matches));
        }
    }
    edit
}

/// Sends an edit or a batch. What [`with_edit_flags`] and `--actor` say wins over what it holds.
pub fn send(context: &Context, mut edit: Object) -> Outcome<Report> {
    edit.retain(|_, value| !value.is_null());
    edit.extend(flags::given(&option_fields(), context.matches));
    render::with_picture(context, edit, |edit| send_with_actor(context, edit))
}

fn send_with_actor(context: &Context, edit: Object) -> Outcome<Report> {
    context.on_daemon("editing", |daemon| {
        requests::edit(daemon, context.named_map(), "--map", context.with_actor(edit))
    })
}
