//! Starts a daemon in the background.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use crate::failure::{Failure, Outcome};

const IDLE_EXIT_SECONDS: &str = "1800";

/// Returns once the daemon listens, or with the error of `spawnited start`.
pub fn launch(game: &Path) -> Outcome<Option<String>> {
    let program = program();
    let mut start = Command::new(&program);
    start.args(["start", "--detach", "--idle-exit", IDLE_EXIT_SECONDS, "--game"]).arg(game);
    let output = start.output().map_err(|error| {
        Failure::no_daemon(format!(
            "no daemon runs, and {} could not be run to start one ({error}): install it beside spawnite or on the PATH",
            program.display()
        ))
    })?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    Ok(match stderr.trim().trim_start_matches("error: ") {
        _ if output.status.success() => None,
        "" => Some(format!("{} ended with {}", program.display(), output.status)),
        stderr => Some(stderr.to_owned()),
    })
}

/// The `spawnited` that was installed with this program, or else the PATH's.
fn program() -> PathBuf {
    let name = format!("spawnited{}", env::consts::EXE_SUFFIX);
    let beside = env::current_exe().ok().map(|own| own.with_file_name(&name));
    beside.filter(|path| path.is_file()).unwrap_or_else(|| name.into())
}
