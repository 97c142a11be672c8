//! The command line: a file for each command or family, with its flags and its work side by side.

mod add;
mod add_model;
mod batch;
mod completions;
mod context;
mod drafts;
mod examples;
mod exchange;
mod files;
mod history;
mod inbox;
mod layer;
mod lifecycle;
mod material;
mod place;
mod play;
mod reads;
mod remedy;
mod render;
mod terrain;
mod textures;
mod types;
mod work;

use std::{path::PathBuf, process::ExitCode};

use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use spawnite_protocol::{Notice, VERSION, edit::read_name};

use crate::{failure::Failure, flags, git, init, mcp, terminal};
use context::Context;

/// Every command, for a program called `name`. The global `--game` has the id `game`, and is a `PathBuf`.
pub fn command(name: &'static str) -> Command {
    let map = group("map", "Edit, read, import and export the game's maps")
        .subcommand(terrain::command())
        .subcommands([material::command(), place::command(), layer::command()])
        .subcommands(reads::commands())
        .subcommand(render::command())
        .subcommands(history::commands())
        .subcommands(drafts::commands())
        .subcommand(git::diff_command())
        .subcommands(exchange::map_commands())
        .subcommand(textures::command())
        .subcommands(files::commands());
    let root = group(name, "Shape a game's terrain, together with other people and AI agents")
        .version(VERSION)
        .max_term_width(110)
        .subcommand(map)
        .subcommand(
            group("add", "Add something to the game").subcommands([add::command(), add_model::command()]),
        )
        .subcommand(exchange::build_command())
        .subcommand(types::command())
        .subcommand(init::command())
        .subcommands([inbox::command(), play::command()])
        .subcommand(git::command())
        .subcommands(lifecycle::commands())
        .subcommand(work::command())
        .subcommand(
            Command::new("mcp")
                .about("Serve the terrain tools to an AI agent, as MCP on stdio")
                .subcommand(mcp::install::command()),
        )
        .subcommand(completions::command())
        .args(global_flags().map(|flag| flag.global(true).help_heading("Global options")));
    examples::attach(root, name, "")
}

/// Runs what `command` matched, prints the outcome, and gives the exit code. `runtime` is the package for `init`.
pub fn run(
    command: Command,
    matches: &ArgMatches,
    runtime: &[u8],
    read_library: crate::ReadLibrary,
) -> ExitCode {
    let (path, matches) = innermost(matches);
    let context = match Context::new(matches) {
        Ok(context) => context,
        Err(failure) => return terminal::conclude(Err(failure), false),
    };
    let outcome = match path[..] {
        ["map", "terrain", batch::NAME] => batch::run(&context),
        ["map", "terrain", tool] => terrain::run(&context, tool),
        ["map", "list"] => reads::list(&context),
        ["map", "describe"] => reads::describe(&context),
        ["map", "query"] => reads::query(&context),
        ["map", "check"] => reads::check(&context),
        ["map", "render"] => render::run(&context),
        ["map", "history"] => history::list(&context),
        ["map", verb @ ("undo" | "redo")] => history::reverse(&context, verb),
        ["map", "who"] => history::who(&context),
        ["map", "drafts"] => drafts::list(&context),
        ["map", "draft", action] => drafts::act(&context, action),
        ["map", "diff"] => git::diff(&context.target, matches),
        ["map", "import"] => exchange::import(&context),
        ["map", textures::NAME] => textures::run(&context),
        ["map", "export"] => exchange::export(&context),
        [types::NAME] => types::run(&context),
        ["build"] => exchange::build(&context),
        ["map", material::TOOL] => terrain::run(&context, material::TOOL),
        ["map", layer::TOOL] => terrain::run(&context, layer::TOOL),
        ["map", place::TOOL] => place::run(&context),
        ["map", "rename"] => files::rename(&context),
        ["map", "delete"] => files::delete(&context),
        ["map", "storage"] => files::storage(&context),
        ["map", "schema"] => Ok(files::schema()),
        ["map", name] if let Some(read) = reads::list_named(name) => reads::run_list(&context, &read),
        ["add", "map"] => add::run(&context),
        ["add", "model"] => add_model::run(&context),
        ["requests", action] => inbox::run(&context, action),
        ["play", "from-here"] => play::run(&context),
        ["git", name] => return git::run(name, &context.target, matches, read_library),
        [init::NAME] => init::run(&context.target, runtime),
        ["status"] => lifecycle::status(&context),
        ["stop"] => lifecycle::stop(&context),
        [work::NAME] => work::list(&context),
        [work::NAME, "cancel"] => work::cancel(&context),
        ["completions"] => return terminal::conclude(completions::run(command, matches), false),
        ["mcp", "install"] => mcp::install::run(&context.target, context.actor(), matches),
        ["mcp"] => match mcp::serve(context.target.clone(), context.actor()) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(failure) => return terminal::conclude(Err(failure), false),
        },
        _ => Err(Failure::usage(format!("{} is not a command: see --help", path.join(" ")))),
    };
    if matches.get_flag("json") {
        return terminal::conclude(outcome, true);
    }
    let own = path.iter().try_fold(&command, |group, name| group.find_subcommand(name)).unwrap_or(&command);
    let outcome = outcome.map(|report| report.word_notices(|notice| warning_in_own_terms(notice, own)));
    terminal::conclude(outcome.map_err(|failure| in_own_terms(failure, own)), false)
}

fn warning_in_own_terms(Notice { message, remedy, .. }: Notice, command: &Command) -> String {
    let Some(remedy) = remedy else { return message };
    match remedy::command(&remedy) {
        Some(command) => format!("{message}\nhint: {command}"),
        None => flags::respell(&message, command),
    }
}

fn in_own_terms(mut failure: Failure, command: &Command) -> Failure {
    // A broken file's keys are spelt as the file has them.
    if !failure.is("file-invalid") {
        failure.problem["detail"] = flags::respell(failure.detail(), command).into();
    }
    if let Some(command) = failure.remedy().as_ref().and_then(remedy::command) {
        failure.problem["detail"] = format!("{}\nhint: {command}", failure.detail()).into();
    }
    failure
}

fn group(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about).subcommand_required(true).arg_required_else_help(true)
}

fn global_flags() -> [Arg; 4] {
    let flag = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    [
        flag(
            "game",
            "The game's folder [default: the nearest one upward that has src/maps, or else this one]",
        )
        .value_name("DIR")
        .value_hint(ValueHint::DirPath)
        .value_parser(value_parser!(PathBuf)),
        flag("url", "Use the daemon at this address, and never start one. A token comes in its link, or from SPAWNITE_TOKEN")
            .value_name("URL"),
        flag("actor", "Who is editing, as others see it [default: cli; for mcp, the client's name]")
            .value_name("NAME")
            .value_parser(|name: &str| read_name("actor", name.to_owned())),
        flag("json", "Print the API's JSON instead of sentences, refusals too").action(ArgAction::SetTrue),
    ]
}

/// The names of the subcommands given, and the last one's flags, which include the global ones.
fn innermost(mut matches: &ArgMatches) -> (Vec<&str>, &ArgMatches) {
    let mut path = Vec::new();
    while let Some((name, inner)) = matches.subcommand() {
        path.push(name);
        matches = inner;
    }
    (path, matches)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_tool_has_flags_that_clash() {
        super::command("spawnite").debug_assert();
    }
}
