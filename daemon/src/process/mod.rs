//! The daemon as a process: its command line, starting, detaching and stopping.

mod detach;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod memory;
mod options;
mod port;
mod serve;
mod signals;
mod welcome;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::{ArgMatches, Args, Command, FromArgMatches};
use options::StartOptions;
use spawnite_protocol::discovery::find_game;

use crate::{
    game::Game,
    http::{EditorFiles, Mcp},
};

/// The `start` subcommand.
pub fn command() -> Command {
    StartOptions::augment_args(Command::new("start")).display_order(0)
}

/// Runs `start` for a game's folder, or for the one that the current folder is in.
pub fn run(matches: &ArgMatches, game: Option<PathBuf>, mcp: Mcp, editor: EditorFiles) -> ExitCode {
    let options = StartOptions::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    let folder = game.unwrap_or_else(|| find_game(&std::env::current_dir().unwrap_or_else(|_| ".".into())));
    let opened = Game::open(&folder).map_err(|error| {
        format!(
            "the game's folder {} cannot be opened ({error}): make it, or give another with --game",
            folder.display()
        )
    });
    match opened.and_then(|game| {
        if options.detach {
            detach::start(&game, &options)
        } else {
            serve::serve(game, &options, mcp, editor)
        }
    }) {
        Ok(()) => ExitCode::SUCCESS,
        Err(sentence) => {
            let _ = writeln!(std::io::stderr(), "error: {sentence}");
            ExitCode::FAILURE
        }
    }
}
