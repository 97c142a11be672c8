//! The client that made a call: its name, its progress notifications, and cancellation.

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use percent_encoding::percent_decode_str;
use rmcp::{RoleServer, model::ProgressNotificationParam, service::RequestContext};
use spawnite_protocol::{Problem, edit::read_name, limits, work::WorkList};
use tokio::runtime::Handle;
use ureq::http::request::Parts;

use crate::{daemon::Connection, requests::encode};

const POLL: Duration = Duration::from_millis(250);
const DEFAULT_CLIENT_NAME: &str = "mcp";

#[derive(Clone)]
pub struct Caller {
    pub actor: String,
    context: RequestContext<RoleServer>,
    runtime: Handle,
}

impl Caller {
    pub fn new(actor: String, context: RequestContext<RoleServer>) -> Self {
        Self { actor, context, runtime: Handle::current() }
    }

    pub fn is_cancelled(&self) -> bool {
        self.context.ct.is_cancelled()
    }

    /// The protocol has `done` grow from each notification to the next.
    pub fn send_progress(&self, done: f64, total: f64) {
        if let Some(token) = self.context.meta.get_progress_token() {
            let progress = ProgressNotificationParam::new(token, done).with_total(total);
            let sent = self.context.ct.run_until_cancelled(self.context.peer.notify_progress(progress));
            // A client that has gone needs no news.
            let _ = self.runtime.block_on(sent);
        }
    }

    /// Makes a call's requests, passing their progress to the client and a cancel to the daemon.
    pub fn watching<T>(&self, daemon: &Connection, send: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            let (_sending, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let mut sent = 0.0;
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    match daemon.running_request() {
                        // It may have ended since it was listed.
                        Some(entry) if self.is_cancelled() => {
                            drop(daemon.delete::<WorkList>(&format!("/work/{}", encode(&entry.id))));
                        }
                        Some(entry) if entry.done > sent => {
                            sent = entry.done;
                            self.send_progress(sent.into(), 1.0);
                        }
                        _ => {}
                    }
                }
            });
            send()
        })
    }
}

/// It owes nothing to the connection, so that an agent's undo outlives that. `chosen` is what `--actor` said.
pub fn actor(chosen: Option<&str>, context: &RequestContext<RoleServer>) -> Result<String, Problem> {
    match chosen.map(str::to_owned).or_else(|| actor_in_url(context)) {
        Some(name) => read_name("actor", name),
        None => Ok(client_name(context)),
    }
}

pub fn is_over_http(context: &RequestContext<RoleServer>) -> bool {
    context.extensions.get::<Parts>().is_some()
}

pub fn is_stateless(context: &RequestContext<RoleServer>) -> bool {
    context.meta.protocol_version().is_some_and(|version| !version.has_initialize())
}

/// Over HTTP, `/mcp?actor=NAME` stands in for `--actor`.
fn actor_in_url(context: &RequestContext<RoleServer>) -> Option<String> {
    let query = context.extensions.get::<Parts>()?.uri.query()?;
    let name = query.split('&').find_map(|pair| pair.strip_prefix("actor="))?.replace('+', " ");
    Some(percent_decode_str(&name).decode_utf8_lossy().into_owned())
}

/// The client's own name, made fit to be an actor's: an odd one is no reason to refuse its edits.
fn client_name(context: &RequestContext<RoleServer>) -> String {
    // For a stateless request that names no client, the SDK would give its own name.
    let client = if is_stateless(context) { context.meta.client_info() } else { context.client_info() };
    let name = client.map(|client| client.name).unwrap_or_default();
    let name = name.chars().filter(|letter| !letter.is_control()).take(limits::ACTOR_CHARACTERS);
    read_name("actor", name.collect()).unwrap_or_else(|_| DEFAULT_CLIENT_NAME.into())
}
