//! `status` and `stop`. Neither starts a daemon.

use std::{
    path::Path,
    thread,
    time::{Duration, Instant},
};

use clap::Command;
use serde_json::json;
use spawnite_protocol::{
    discovery::{Address, Health},
    json::Object,
};

use super::context::Context;
use crate::{
    daemon::Daemon,
    failure::{Failure, Outcome},
    requests::Report,
    terminal::with_spinner,
};

const STOP_TIMEOUT: Duration = Duration::from_secs(120);
/// Within this, `stop` answers, even if the daemon is still writing a very large map.
const STOP_ANSWER: Duration = Duration::from_millis(1900);
const POLL: Duration = Duration::from_millis(10);

pub fn commands() -> [Command; 2] {
    [
        Command::new("status").about("Say where the game's daemon is, and exit 1 if none runs"),
        Command::new("stop").about("Stop the game's daemon, cancelling what it cannot finish at once"),
    ]
}

pub fn status(context: &Context) -> Outcome<Report> {
    let Some(daemon) = context.target.find()? else {
        let text = format!("{}: run `spawnited start`", not_running_message(context)?);
        return Ok(Report {
            ok: false,
            ..Report::new(text.clone(), Failure::no_daemon(text).problem.to_string())
        });
    };
    let (url, Health { version, pid, game, stopping, .. }) = (daemon.connection.url(), &daemon.health);
    let state = if *stopping { ", and is stopping" } else { "" };
    let mut text = format!("spawnited {version} serves {game} at {url} (pid {pid}){state}");
    let mut answer =
        json!({ "url": url, "pid": pid, "version": version, "game": game, "stopping": stopping });
    // With --url, the token is the user's own, and may be one that this daemon never asked for.
    if let Some(link) = daemon.connection.link().with_token().filter(|_| context.target.url.is_none()) {
        text += &format!("\nits link, which lets its holder edit: {link}");
        answer["link"] = link.into();
    }
    Ok(Report::new(text, answer.to_string()))
}

pub fn stop(context: &Context) -> Outcome<Report> {
    let give_up = Instant::now() + STOP_ANSWER;
    let Some(daemon) = context.target.find()? else {
        return Ok(Report::new(not_running_message(context)?, json!({ "stopped": false }).to_string()));
    };
    let Health { pid, game, .. } = &daemon.health;
    daemon.connection.send("/stop", Object::new())?;
    if !has_exited_by(&daemon, give_up) {
        return Ok(Report::new(
            format!(
                "the daemon of {game} (pid {pid}) takes no more work, and exits once its last write is done"
            ),
            json!({ "stopped": false, "stopping": true, "pid": pid, "game": game }).to_string(),
        ));
    }
    Ok(Report::new(
        format!("stopped the daemon of {game} (pid {pid})"),
        json!({ "stopped": true, "pid": pid, "game": game }).to_string(),
    ))
}

pub fn wait_until_gone(daemon: &Daemon) -> Outcome<()> {
    has_exited_by(daemon, Instant::now() + STOP_TIMEOUT).then_some(()).ok_or_else(|| {
        Failure::no_answer(format!(
            "the daemon (pid {}) was told to stop and has not gone yet: see .spawnite/daemon.log",
            daemon.health.pid
        ))
    })
}

fn has_exited_by(daemon: &Daemon, give_up: Instant) -> bool {
    with_spinner("waiting for the daemon to finish its writes", || {
        while is_running(daemon) {
            if Instant::now() > give_up {
                return false;
            }
            thread::sleep(POLL);
        }
        true
    })
}

fn not_running_message(context: &Context) -> Outcome<String> {
    Ok(format!("no daemon runs for {}", context.target.game()?.display()))
}

/// Removing its address is a daemon's last act; one on another machine can only be asked.
fn is_running(daemon: &Daemon) -> bool {
    let Health { pid, game, .. } = &daemon.health;
    Address::read(Path::new(game)).is_some_and(|address| address.pid == *pid)
        || daemon.connection.health().is_ok_and(|health| health.pid == *pid)
}
