//! The API's calls, each with its answer in sentences. The commands and the MCP tools share them.

pub mod drafts;
pub mod exchange;
pub mod game;
pub mod history;
pub mod inbox;
pub mod lists;
pub mod models;
pub mod pictures;
pub mod play;
pub mod questions;
pub mod textures;
mod upload;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Notice, NoticeCode, Problem, Site, Spot,
    edit::{EditAnswer, RequirementTally, tools},
    fields::{Field, fields_of, schema_of},
    json::{self, Object},
    maps::{Deleted, MapEntry, MapList, StorageAnswer},
    pictures::Png,
    reads::{CheckReport, Description, PointsAnswer, PointsQuery, QueryAnswer},
    wording::{list, number},
};

use crate::{
    daemon::{Connection, Daemon, Reply},
    failure::{Failure, Outcome},
};

/// An answer, for people and for programs.
pub struct Report {
    pub text: String,
    pub json: String,
    /// The daemon's warnings that `text` does not hold already.
    pub notices: Vec<Notice>,
    /// The command's own warnings, such as about the files that it wrote.
    pub warnings: Vec<String>,
    /// False for a failed check.
    pub ok: bool,
    /// `text` ends with its caption, and `json` is without its bytes.
    pub picture: Option<Png>,
}

impl Report {
    pub fn new(text: String, json: String) -> Self {
        Self { text, json, notices: Vec::new(), warnings: Vec::new(), ok: true, picture: None }
    }

    /// Puts the daemon's notices among the warnings, each in the words that a client gives it.
    pub fn word_notices(mut self, word: impl Fn(Notice) -> String) -> Self {
        self.warnings.splice(..0, self.notices.drain(..).map(word));
        self
    }
}

/// The map that was named, or else the game's only one. `argument` is how the user names one.
pub fn choose_map(daemon: &Connection, named: Option<&str>, argument: &str) -> Outcome<String> {
    if let Some(name) = named.filter(|name| !name.is_empty()) {
        return Ok(name.to_owned());
    }
    let mut maps = daemon.get::<MapList>("/maps")?.value.maps;
    // A map whose file has gone, as on another git branch, counts only if the game has no other.
    let is_gone =
        |problem: &Option<Problem>| problem.as_ref().is_some_and(|problem| problem.code == Code::FileMissing);
    if maps.iter().any(|map| !map.built_in && !is_gone(&map.problem)) {
        maps.retain(|map| !is_gone(&map.problem));
    }
    let names = |built_in| -> Vec<&str> {
        maps.iter().filter(|map| map.built_in == built_in).map(|map| map.name.as_str()).collect()
    };
    Err(Failure::usage(match names(false)[..] {
        [only] if named.is_none() => return Ok(only.to_owned()),
        [] => format!(
            "the game has no map of its own yet: set {argument} to the built-in {}, or add a map",
            list(&names(true), "or")
        ),
        ref own => format!("say which map: set {argument} to {}", list(own, "or")),
    }))
}

pub fn map_path(map: &str, rest: &str) -> String {
    format!("/maps/{}{rest}", encode(map))
}

pub fn encode(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

pub fn optional(name: &str, schema: Value) -> Field {
    Field { name: name.into(), required: false, schema: schema.as_object().cloned().unwrap_or_default() }
}

pub fn argument<T: DeserializeOwned>(asked: &Object, name: &str) -> Result<Option<T>, Problem> {
    asked.get(name).map(json::read).transpose().map_err(|invalid| Problem::from(invalid).within(name))
}

pub fn tool_fields(name: &str) -> &'static [Field] {
    tools().iter().find(|tool| tool.name == name).map_or(&[], |tool| &tool.fields)
}

/// `named` and `argument` are as [`choose_map`] takes them.
pub fn edit(daemon: &Daemon, named: Option<&str>, argument: &str, edit: Object) -> Outcome<Report> {
    let is_set = |field| edit.get(field) == Some(&json!(true));
    let (dry_run, shared) = (is_set("dryRun"), is_set("game"));
    let map = match shared && named.is_none() {
        true => any_map(&daemon.connection)?,
        false => choose_map(&daemon.connection, named, argument)?,
    };
    Ok(answered(
        daemon.write(&map_path(&map, "/terrain"), edit)?,
        dry_run,
        shared.then_some("materials.json"),
    ))
}

/// Says what a write did, and where. `file` is what it wrote, if that is not the map's.
fn answered(reply: Reply<EditAnswer>, dry_run: bool, file: Option<&str>) -> Report {
    let Reply { value: mut answer, json } = reply;
    let is_commit = !dry_run && answer.draft.is_none();
    let heading = [
        Some(answer.map.clone()),
        is_commit.then(|| format!("revision {}", answer.revision)),
        file.map(|file| format!("in {file}")),
        answer.draft.as_ref().map(|draft| format!("in draft {draft}")),
        dry_run.then(|| "dry run".into()),
    ];
    let steps: String =
        answer.steps.iter().enumerate().map(|(index, step)| format!("\n{}. {step}", index + 1)).collect();
    let summary =
        if steps.is_empty() { answer.summary } else { format!("{} edits:{steps}", answer.steps.len()) };
    let mut text = format!("{}: {summary}", heading.into_iter().flatten().collect::<Vec<_>>().join(", "));
    if !answer.names.is_empty() {
        text += &format!("\nnames: {}", answer.names.join(", "));
    }
    text.extend(answer.requirements.map(|RequirementTally { met, failed }| match failed.is_empty() {
        true => format!("\nrequirements: {met} met, none failing"),
        false => format!("\nrequirements: {met} met, and failing: {}", list(&failed, "and")),
    }));
    answer.warnings.retain(|warning| warning.code != NoticeCode::DryRun);
    let report = Report { notices: answer.warnings, ..Report::new(text, json) };
    match answer.picture {
        Some(picture) => pictures::showing(report, *picture, "/picture"),
        None => report,
    }
}

/// An edit of what all maps share is still sent to one of them, whose history then holds it.
fn any_map(daemon: &Connection) -> Outcome<String> {
    let maps = daemon.get::<MapList>("/maps")?.value.maps;
    Ok(maps.into_iter().min_by_key(|map| map.problem.is_some()).map(|map| map.name).unwrap_or_default())
}

pub fn describe(daemon: &Connection, map: &str) -> Outcome<Report> {
    let Reply::<Description> { value, json } = daemon.get(&map_path(map, ""))?;
    Ok(Report::new(value.text, json))
}

pub fn check(daemon: &Connection, map: &str) -> Outcome<Report> {
    let Reply::<CheckReport> { value, json } = daemon.get(&map_path(map, "/check"))?;
    Ok(Report { ok: value.ok, ..Report::new(value.text, json) })
}

/// What [`query`] takes: `at`, or else `points`.
pub fn query_fields() -> Vec<Field> {
    let mut schema = schema_of::<Site>();
    let description = "The spot to read, [x, z] in metres from the origin, or a name.";
    schema.insert("description".into(), description.into());
    let several = fields_of::<PointsQuery>().into_iter().map(|field| Field { required: false, ..field });
    [Field { name: "at".into(), required: false, schema }].into_iter().chain(several).collect()
}

pub fn query(daemon: &Connection, map: &str, query: Object) -> Outcome<Report> {
    match (query.get("at"), query.contains_key("points")) {
        (Some(at), false) => {
            let at = match json::read(at).map_err(|invalid| Problem::from(invalid).within("at"))? {
                Site::Given(Spot { x, z }) => format!("{x},{z}"),
                Site::Name(name) => encode(&name),
            };
            let path = map_path(map, &format!("/query?at={at}"));
            let Reply::<QueryAnswer> { value, json } = daemon.get(&path)?;
            Ok(Report { notices: value.warnings, ..Report::new(value.sample.text, json) })
        }
        (None, true) => {
            let Reply::<PointsAnswer> { value, json } = daemon.post(&map_path(map, "/query"), query)?;
            let lines: Vec<String> = value.points.into_iter().map(|sample| sample.text).collect();
            Ok(Report { notices: value.warnings, ..Report::new(lines.join("\n"), json) })
        }
        _ => Err(Failure::usage("give either at, for one spot, or points, for several".into())),
    }
}

pub fn list_maps(daemon: &Connection) -> Outcome<Report> {
    let Reply::<MapList> { value, json } = daemon.get("/maps")?;
    let lines: Vec<String> = value.maps.iter().map(|map| format!("{}: {}", map.name, facts(map))).collect();
    Ok(Report::new(lines.join("\n"), json))
}

pub fn add_map(daemon: &Connection, map: Object) -> Outcome<Report> {
    let verb = if map.get("dryRun") == Some(&json!(true)) { "would add" } else { "added" };
    let Reply::<MapEntry> { value: map, json } = daemon.post("/maps", map)?;
    let cost = map.facts.as_ref().map(|facts| format!("\n{}", facts.text)).unwrap_or_default();
    Ok(Report::new(format!("{verb} src/maps/{}.json: {}{cost}", map.name, facts(&map)), json))
}

pub fn rename_map(daemon: &Connection, map: &str, name: Value) -> Outcome<Report> {
    let Reply::<MapEntry> { value, json } = daemon.patch(&map_path(map, ""), &json!({ "name": name }))?;
    Ok(Report::new(format!("renamed {map}: its file is now src/maps/{}.json", value.name), json))
}

/// With no request, it only tells.
pub fn storage(daemon: &Connection, map: &str, request: Option<Object>) -> Outcome<Report> {
    let path = map_path(map, "/storage");
    let Reply::<StorageAnswer> { value, json } =
        request.map_or_else(|| daemon.get(&path), |it| daemon.post(&path, it))?;
    Ok(Report::new(value.text, json))
}

pub fn delete_map(daemon: &Connection, map: &str) -> Outcome<Report> {
    let Reply::<Deleted> { value: Deleted { map, bin, regions, warnings }, json } =
        daemon.delete(&map_path(map, ""))?;
    let regions =
        regions.map(|folder| format!(", and {folder} to src/maps/{map}.regions")).unwrap_or_default();
    let text = format!("deleted {map}: to restore it, move {bin} to src/maps/{map}.json{regions}");
    Ok(Report { notices: warnings, ..Report::new(text, json) })
}

fn facts(map: &MapEntry) -> String {
    let grid = map.size.zip(map.cell);
    let facts = [
        grid.map(|(size, cell)| format!("{size} m across in {} m cells", number(cell))),
        map.center.map(|center| format!("its middle at {},{}", number(center.x), number(center.z))),
        grid.filter(|_| !map.built_in).map(|_| format!("revision {}", map.revision)),
        map.built_in.then(|| "built in".to_owned()),
        map.problem.as_ref().map(|problem| format!("cannot be edited: {problem}")),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
