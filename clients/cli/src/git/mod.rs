//! `git install`, `git resolve`, `map diff` and the drivers and the hook that git runs. None of them needs a daemon.

mod broken;
mod diff;
mod diff_driver;
mod file_merge;
mod hook;
mod install;
mod lfs;
mod merge_driver;
mod removed_materials;
pub mod repository;
mod resolve;
mod versions;
mod whole_merge;

use std::process::ExitCode;

use clap::{ArgMatches, Command};
pub use diff::{command as diff_command, run as diff};

use crate::{ReadLibrary, daemon::Target, terminal};

pub fn command() -> Command {
    Command::new("git")
        .about("Make git merge and compare maps by their ground")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            install::command(),
            resolve::command(),
            merge_driver::command(),
            diff_driver::command(),
            hook::command(),
        ])
}

pub fn run(name: &str, target: &Target, matches: &ArgMatches, read_library: ReadLibrary) -> ExitCode {
    let outcome = match name {
        merge_driver::NAME => return merge_driver::run(matches),
        diff_driver::NAME => return diff_driver::run(matches),
        hook::NAME => return hook::run(matches, read_library),
        install::NAME => install::run(target),
        _ => resolve::run(target, matches),
    };
    terminal::conclude(outcome, matches.get_flag("json"))
}
