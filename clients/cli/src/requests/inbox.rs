//! The requests that creators send to agents.
//!
//! The daemon sends an agent's edits to the draft of the request that it holds. Its reads go there too
//! once the connection names it: see `Daemon::acting_as`.

use std::{
    io::Read,
    path::Path,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use spawnite_protocol::{
    json::Object,
    requests::{
        Agent, AgentList, AgentRequest, RequestEdit, RequestList, RequestState, RequestUndone, Waited,
    },
    wording::{count, name_of, number, quoted},
};

use super::{Report, encode};
use crate::{
    daemon::{Connection, Daemon, Reply},
    failure::{Failure, Outcome},
};

/// A long wait is made of short ones, so that it outlasts a restart of the daemon.
const ONE_WAIT: Duration = Duration::from_secs(60);

pub fn list(daemon: &Connection, map: Option<&str>) -> Outcome<Report> {
    let query = map.map(|map| format!("?map={}", encode(map))).unwrap_or_default();
    let Reply::<RequestList> { value: RequestList { requests, agents }, json } =
        daemon.get(&format!("/requests{query}"))?;
    let waiting = requests.iter().filter(|request| request.state == RequestState::Waiting).count();
    let mut text = format!("{}, {waiting} waiting", count(requests.len(), "request"));
    text.extend(requests.iter().map(|it| format!("\n{}: {}", heading(it), quoted(&it.words))));
    let agent =
        |Agent { actor, waiting }: &Agent| format!("{actor}{}", if *waiting { " (waiting)" } else { "" });
    if !agents.is_empty() {
        text += &format!("\nagents connected: {}", agents.iter().map(agent).collect::<Vec<_>>().join(", "));
    }
    Ok(Report::new(text, json))
}

pub fn send(daemon: &Connection, request: Object) -> Outcome<Report> {
    daemon.post("/requests", request).map(in_brief)
}

pub fn show(daemon: &Daemon, id: u64) -> Outcome<Report> {
    let Reply::<AgentRequest> { value, json } = daemon.connection.get(&format!("/requests/{id}"))?;
    Ok(Report::new(in_full(daemon, &value), json))
}

/// A PNG or a JPEG.
pub fn picture(daemon: &Connection, id: u64) -> Outcome<Vec<u8>> {
    let (mut body, mut bytes) = (daemon.download(&format!("/requests/{id}/picture"))?, Vec::new());
    body.read_to_end(&mut bytes)
        .map_err(|error| Failure::no_answer(format!("the picture broke off ({error}): try again")))?;
    Ok(bytes)
}

pub fn take(daemon: &Daemon, id: u64, actor: &str) -> Outcome<Report> {
    let body = object(json!({ "actor": actor }));
    let Reply::<AgentRequest> { value, json } =
        daemon.connection.post(&format!("/requests/{id}/take"), body)?;
    Ok(Report::new(as_taken(daemon, &value), json))
}

/// Takes the next request. The report is not `ok` if none came within `patience`, which None leaves endless.
pub fn wait(daemon: &Daemon, actor: &str, map: Option<&str>, patience: Option<Duration>) -> Outcome<Report> {
    let (started, mut found_again) = (Instant::now(), None);
    loop {
        let left = patience.map_or(Duration::MAX, |patience| patience.saturating_sub(started.elapsed()));
        let body = object(json!({ "actor": actor, "map": map, "timeout": left.min(ONE_WAIT).as_secs_f64() }));
        let current: &Daemon = found_again.as_ref().unwrap_or(daemon);
        match current.connection.post::<Waited>("/requests/wait", body) {
            Ok(Reply { value: Waited { request: Some(request) }, json }) => {
                return Ok(Report::new(as_taken(daemon, &request), json));
            }
            Ok(Reply { json, .. }) if patience.is_some_and(|patience| started.elapsed() >= patience) => {
                let text = format!(
                    "no request came in {} s: wait again",
                    number(patience.unwrap_or_default().as_secs_f64())
                );
                return Ok(Report { ok: false, ..Report::new(text, json) });
            }
            Ok(_) => {}
            Err(failure) if failure.is("no-answer") => found_again = Some(daemon.once_back().ok_or(failure)?),
            Err(failure) => return Err(failure),
        }
    }
}

pub fn answer(daemon: &Connection, id: u64, actor: &str, answer: &str, declined: bool) -> Outcome<Report> {
    let body = object(json!({ "actor": actor, "answer": answer, "declined": declined }));
    daemon.post(&format!("/requests/{id}/answer"), body).map(in_brief)
}

/// `verb` is `cancel` or `reopen`.
pub fn act(daemon: &Connection, id: u64, verb: &str) -> Outcome<Report> {
    daemon.post(&format!("/requests/{id}/{verb}"), Object::new()).map(in_brief)
}

pub fn dismiss(daemon: &Connection, id: u64) -> Outcome<Report> {
    let Reply::<AgentRequest> { json, .. } = daemon.delete(&format!("/requests/{id}"))?;
    Ok(Report::new(format!("dismissed request {id}"), json))
}

/// `verb` is undo or redo.
pub fn reverse(daemon: &Connection, id: u64, verb: &str, request: Object) -> Outcome<Report> {
    let Reply::<RequestUndone> { value, json } = daemon.post(&format!("/requests/{id}/{verb}"), request)?;
    Ok(Report::new(format!("{}: {}", value.map, value.text), json))
}

/// Has the editor show this agent as connected, for a minute.
pub fn announce(daemon: &Connection, actor: &str) -> Outcome<()> {
    daemon.post::<AgentList>("/agents", Object::from_iter([("actor".into(), actor.into())])).map(drop)
}

fn heading(AgentRequest { id, state, agent, map, at, .. }: &AgentRequest) -> String {
    let by = agent.as_ref().filter(|_| *state != RequestState::Cancelled).map(|agent| format!(" by {agent}"));
    let (state, by) = (name_of(state), by.unwrap_or_default());
    format!("request {id}, {state}{by}, on {map} at {},{}", number(at.x), number(at.z))
}

fn in_brief(Reply { value, json }: Reply<AgentRequest>) -> Report {
    let edits = value.edits.iter().filter(|edit| !edit.undone).count();
    let edits = (edits > 0).then(|| format!(", with {}", count(edits, "edit")));
    Report::new(heading(&value) + &edits.unwrap_or_default(), json)
}

fn in_full(daemon: &Daemon, request: &AgentRequest) -> String {
    let AgentRequest { creator, words, header, height, prop, draft, picture, answer, edits, .. } = request;
    let edit = |RequestEdit { summary, revision, undone, .. }: &RequestEdit| {
        let place = revision.map_or("in the draft".into(), |revision| format!("revision {revision}"));
        format!("edit, {place}{}: {summary}", if *undone { ", undone" } else { "" })
    };
    let lines = [
        Some(heading(request)),
        Some(format!("{creator} asks: {words}")),
        Some(format!("the spot, at a height of {} m: {header}", number(*height))),
        prop.as_ref().map(|prop| format!("the prop: {prop}")),
        draft.as_ref().map(|draft| format!("sent over unsaved edits, in the draft {draft}")),
        picture.as_ref().map(|file| {
            format!(
                "their view, with the spot marked: {}",
                Path::new(&daemon.health.game).join(file).display()
            )
        }),
        answer.as_ref().map(|answer| format!("the answer: {answer}")),
    ];
    lines.into_iter().flatten().chain(edits.iter().map(edit)).collect::<Vec<_>>().join("\n")
}

fn as_taken(daemon: &Daemon, request: &AgentRequest) -> String {
    let AgentRequest { id, map, creator, draft, .. } = request;
    let going = match draft {
        Some(_) => format!(
            "Your reads and edits of {map} now go to that draft by themselves, and {creator} saves it"
        ),
        None => format!("{creator} can undo your edits of {map} for it in one step"),
    };
    format!("{}\n{going}. Answer request {id} when you are done.", in_full(daemon, request))
}

fn object(body: Value) -> Object {
    body.as_object().cloned().unwrap_or_default()
}
