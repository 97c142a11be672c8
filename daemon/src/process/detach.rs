use std::{
    fs::{self, File},
    io,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use spawnite_protocol::discovery::{Address, LOG_FILE};
use spawnite_system::process::spawn_detached;

use super::{options::StartOptions, welcome};
use crate::game::{Game, GameLock};

const PATIENCE: Duration = Duration::from_secs(30);
/// A log larger than this is started afresh.
const MOST_LOG_BYTES: u64 = 8 << 20;

/// Starts this program again in the background, and returns once it listens.
pub fn start(game: &Game, options: &StartOptions) -> Result<(), String> {
    let (mut child, log_start) = spawn(game, options).map_err(|error| {
        format!(
            "the daemon could not be started ({error}): check that {} can be written",
            game.shown().display()
        )
    })?;
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        let address = Address::read(game.root());
        if let Some(address) = address.as_ref().filter(|address| address.pid == child.id()) {
            welcome::greet(game, address, options.host, &format!("spawnited stop (pid {})", address.pid));
            if options.open {
                welcome::open_editor(address);
            }
            return Ok(());
        }
        if !matches!(child.try_wait(), Ok(None)) {
            return Err(if address.is_some() {
                welcome::already_running(game, options.open)
            } else {
                last_words(game, log_start)
            });
        }
        thread::sleep(Duration::from_millis(3));
    }
    Err(format!("the daemon (pid {}) is not listening yet: see .spawnite/{LOG_FILE}", child.id()))
}

/// Returns the child, and where its part of the log starts.
fn spawn(game: &Game, options: &StartOptions) -> io::Result<(Child, usize)> {
    GameLock::make_state_folder(game)?;
    let path = game.state_folder().join(LOG_FILE);
    let log = File::options().create(true).append(true).open(&path)?;
    if log.metadata()?.len() > MOST_LOG_BYTES {
        // Windows lets a handle that appends do nothing else.
        let _ = File::create(&path);
    }
    let log_start = log.metadata()?.len() as usize;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("start").arg("--game").arg(game.root()).args(options.flags_for_child());
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
    // Windows would keep the folder that this was run in from being removed.
    if cfg!(windows) {
        command.current_dir(game.shown());
    }
    Ok((spawn_detached(&mut command)?, log_start))
}

fn last_words(game: &Game, log_start: usize) -> String {
    let log = fs::read(game.state_folder().join(LOG_FILE)).unwrap_or_default();
    let own = String::from_utf8_lossy(log.get(log_start..).unwrap_or_default());
    let error = own.lines().rev().find_map(|line| line.strip_prefix("error: "));
    error.map_or_else(|| format!("the daemon exited as it started: see .spawnite/{LOG_FILE}"), Into::into)
}
