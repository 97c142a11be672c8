//! A map's commits, undoing them, and who is connected.

use serde_json::{Value, json};
use spawnite_protocol::{
    edit::EditOptions,
    fields::Field,
    history::{Commit, HistoryPage},
    json::Object,
    limits,
    presence::{Peer, Presence},
    wording::number,
};

use super::{Report, answered, argument, encode, map_path, optional};
use crate::{
    daemon::{Connection, Daemon, Reply},
    failure::Outcome,
};

/// Fewer than the API's page, to fit a terminal and spare an agent.
const COMMITS_SHOWN: u64 = 20;

pub fn list_fields() -> Vec<Field> {
    let before = "Only commits older than this revision.";
    let limit = "How many commits, up to 1000.";
    vec![
        optional("actorOnly", json!({ "type": "string", "description": "Only this actor's commits." })),
        optional("before", json!({ "type": "integer", "description": before })),
        optional("limit", json!({ "type": "integer", "description": limit, "default": COMMITS_SHOWN })),
    ]
}

/// `before` is how the user asks for the next page.
pub fn list(daemon: &Connection, map: &str, asked: &Object, before: &str) -> Outcome<Report> {
    let mut route = format!("/history?limit={}", argument(asked, "limit")?.unwrap_or(COMMITS_SHOWN));
    route.extend(argument::<u64>(asked, "before")?.map(|revision| format!("&before={revision}")));
    route.extend(argument::<String>(asked, "actorOnly")?.map(|actor| format!("&actor={}", encode(&actor))));
    let Reply::<HistoryPage> { value: page, json } = daemon.get(&map_path(map, &route))?;
    let heading = if page.commits.is_empty() { "no commits to show" } else { "newest first" };
    let mut text = format!("{}, revision {}: {heading}", page.map, page.revision);
    text.extend(page.commits.iter().map(commit_line));
    text.extend(page.next.map(|next| format!("\nfor older ones, give {before} {next}")));
    Ok(Report { notices: page.warnings, ..Report::new(text, json) })
}

fn commit_line(Commit { revision, time, actor, summary, undone_by, .. }: &Commit) -> String {
    let to_the_second = time.split(['.', 'Z']).next().unwrap_or(time);
    let undone = undone_by.map(|undo| format!(" (undone by {undo})")).unwrap_or_default();
    format!("\n{revision} {to_the_second}Z {actor}: {summary}{undone}")
}

/// What an undo or a redo takes, but for the actor.
pub fn undo_fields() -> Vec<Field> {
    let force = "Go ahead even where someone has since written the same samples, and lose their work there.";
    let revisions = json!({
        "type": "array",
        "items": { "type": "integer" },
        "maxItems": limits::EDITS_IN_BATCH,
        "description": "Reverse these revisions together instead, whoever made them.",
    });
    let draft =
        json!({ "type": "string", "description": "Step through this draft's own undo list instead." });
    let options = EditOptions::fields().iter().filter(|field| !["actor", "draft"].contains(&&*field.name));
    let own = [
        optional("force", json!({ "type": "boolean", "description": force })),
        optional("revisions", revisions),
        optional("draft", draft),
    ];
    own.into_iter().chain(options.cloned()).collect()
}

/// `verb` is `undo` or `redo`.
pub fn reverse(daemon: &Daemon, map: &str, verb: &str, request: Object) -> Outcome<Report> {
    let dry_run = request.get("dryRun") == Some(&Value::Bool(true));
    Ok(answered(daemon.write(&map_path(map, &format!("/{verb}")), request)?, dry_run, None))
}

pub fn who(daemon: &Connection, map: &str) -> Outcome<Report> {
    let Reply::<Presence> { value: Presence { map, peers }, json } =
        daemon.get(&map_path(map, "/presence"))?;
    let heading = match peers.len() {
        0 => format!("{map}: nobody is connected"),
        all => format!("{map}: {all} connected"),
    };
    Ok(Report::new(heading + &peers.iter().map(peer_line).collect::<String>(), json))
}

fn peer_line(Peer { actor, draft, cursor, .. }: &Peer) -> String {
    let facts = [
        Some(actor.clone()),
        draft.as_ref().map(|draft| format!("in draft {draft}")),
        cursor.at.map(|at| format!("at {},{}", number(at.x), number(at.z))),
        cursor.tool.as_ref().map(|tool| format!("with {tool}")),
        cursor.radius.map(|radius| format!("radius {} m", number(radius))),
    ];
    format!("\n{}", facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
