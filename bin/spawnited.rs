//! The daemon. It takes every command of `spawnite` too, for games whose engine has a `spawnite` of its own.

use std::{path::PathBuf, process::ExitCode};

fn main() -> ExitCode {
    let mut command = spawnite_cli::command("spawnited").subcommand(spawnite_daemon::command());
    let matches = command.get_matches_mut();
    match matches.subcommand() {
        Some(("start", start)) => {
            let mcp = spawnite_daemon::Mcp::new(spawnite_cli::mcp_service);
            spawnite_daemon::run(
                start,
                start.get_one::<PathBuf>("game").cloned(),
                mcp,
                spawnite_web::editor_file,
            )
        }
        _ => {
            spawnite_cli::run(command, &matches, spawnite_web::RUNTIME_PACKAGE, spawnite_daemon::read_library)
        }
    }
}
