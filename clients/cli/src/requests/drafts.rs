//! A map's drafts, and what can be done with one.

use serde_json::{Value, json};
use spawnite_protocol::{
    drafts::{Draft, DraftList},
    edit::{EditOptions, OnBaseMove},
    fields::{Field, schema_of},
    json::Object,
    wording::count,
};

use super::{Report, answered, argument, encode, map_path, optional};
use crate::{
    daemon::{Connection, Daemon, Reply},
    failure::Outcome,
};

/// Each action's name, and what it does.
pub const ACTIONS: [(&str, &str); 7] = [
    ("save", "Commit a draft's unsaved work as one revision"),
    ("undo", "Undo a draft's latest step"),
    ("redo", "Redo a draft's step"),
    ("reset", "Drop a draft's unsaved work, as one undo step"),
    ("reload", "Drop a draft's unsaved work and its undo list"),
    ("take", "Take up an abandoned or a parked draft"),
    ("discard", "Delete a draft, with its unsaved work"),
];

/// For a read.
pub fn view_field() -> Field {
    optional(
        "draft",
        json!({ "type": "string", "description": "Read the map with this draft laid over it." }),
    )
}

/// What an action takes, but for the draft and the actor.
pub fn fields(action: &str) -> Vec<Field> {
    let force = "Save anyway: the draft wins where others have since written the same samples.";
    let crop = "With force, drop the part of the draft that lies off a map that has shrunk.";
    let branch = json!({ "type": "string", "description": "The git branch that the draft is parked on." });
    let mut on_base_move = Value::from(schema_of::<OnBaseMove>());
    on_base_move["description"] =
        "What becomes of the draft's heights if the base has moved under them.".into();
    let own = match action {
        "discard" => return vec![optional("branch", branch)],
        "take" => vec![
            optional("branch", branch),
            optional("as", json!({ "type": "string", "description": "Its new name." })),
        ],
        "save" => vec![
            optional("force", json!({ "type": "boolean", "description": force })),
            optional("crop", json!({ "type": "boolean", "description": crop })),
            optional("onBaseMove", on_base_move),
        ],
        _ => Vec::new(),
    };
    let options = EditOptions::fields().iter().filter(|field| !["actor", "draft"].contains(&&*field.name));
    own.into_iter().chain(options.cloned()).collect()
}

pub fn list(daemon: &Connection, map: &str) -> Outcome<Report> {
    let Reply::<DraftList> { value: list, json } = daemon.get(&map_path(map, "/drafts"))?;
    let mut text = format!("{}, revision {}: {}", list.map, list.revision, count(list.drafts.len(), "draft"));
    text.extend(list.drafts.iter().map(|Draft { text, .. }| format!("\n{text}")));
    Ok(Report::new(text, json))
}

pub fn act(daemon: &Daemon, map: &str, draft: &str, action: &str, request: Object) -> Outcome<Report> {
    let path = map_path(map, &format!("/drafts/{}", encode(draft)));
    if action == "discard" {
        let branch = argument::<String>(&request, "branch")?.map(|name| format!("?branch={}", encode(&name)));
        return Ok(answered(daemon.connection.delete(&(path + &branch.unwrap_or_default()))?, false, None));
    }
    let dry_run = request.get("dryRun") == Some(&Value::Bool(true));
    Ok(answered(daemon.write(&format!("{path}/{action}"), request)?, dry_run, None))
}
