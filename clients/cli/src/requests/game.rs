//! What all of a game's maps share: its stamps, its models and its daemon.

use serde_json::json;
use spawnite_protocol::{
    discovery::Health,
    edit::StampList,
    json::Object,
    map_file::PropertyTypeList,
    surface::{Model, ModelList},
    wording::{count, number},
    work::{WorkEntry, WorkList},
};

use super::{
    Report, encode,
    lists::{Length, lines},
};
use crate::{
    daemon::{Connection, Daemon, Reply},
    failure::Outcome,
};

pub fn stamps(daemon: &Connection) -> Outcome<Report> {
    let Reply::<StampList> { value: StampList { built_in, own }, json } = daemon.get("/stamps")?;
    let (total, own) = (own.len(), lines(own.into_iter(), Length::Brief, "see stamps/ and public/stamps/"));
    Ok(Report::new(format!("built in: {}\n{total} of the game's own{own}", built_in.join(", ")), json))
}

pub fn property_types(daemon: &Connection) -> Outcome<Report> {
    let Reply::<PropertyTypeList> { value: PropertyTypeList { types, .. }, json } =
        daemon.get("/property-types")?;
    let each = types.iter().map(|(name, declared)| format!("{name}: {}", json!(declared.fields)));
    Ok(Report::new(
        count(types.len(), "type") + &lines(each, Length::Brief, "see src/property-types.json"),
        json,
    ))
}

pub fn models(daemon: &Connection) -> Outcome<Report> {
    let Reply::<ModelList> { value: ModelList { models }, json } = daemon.get("/models")?;
    let line = |Model { name, path, bounds, problem, .. }: &Model| {
        let sides = bounds.as_ref().map(|it| [0, 1, 2].map(|axis| number(it.max[axis] - it.min[axis])));
        format!(
            "{name}: public/{path}{}{}",
            sides.map(|it| format!(", {} m", it.join(" × "))).unwrap_or_default(),
            problem.as_ref().map(|it| format!(" ({it})")).unwrap_or_default(),
        )
    };
    let each = lines(models.iter().map(line), Length::Brief, "see src/models.json, or public/");
    Ok(Report::new(count(models.len(), "model") + &each, json))
}

pub fn work(daemon: &Connection) -> Outcome<Report> {
    Ok(work_report(daemon.get("/work")?, "running"))
}

pub fn cancel(daemon: &Connection, id: &str) -> Outcome<Report> {
    Ok(work_report(daemon.delete(&format!("/work/{}", encode(id)))?, "told to stop"))
}

fn work_report(Reply { value: WorkList { work }, json }: Reply<WorkList>, state: &str) -> Report {
    let line = |WorkEntry { id, map, actor, done, what, seconds, .. }: &WorkEntry| {
        let place = if map.is_empty() { String::new() } else { format!(" on {map}") };
        format!("\n{id}: {what}, by {actor}{place}, {:.0}% done after {seconds:.0} s", done * 100.0)
    };
    let each: String = work.iter().map(line).collect();
    Report::new(format!("{} {state}{each}", count(work.len(), "request")), json)
}

/// It leaves out the token, which is not for an agent's transcript.
pub fn whereabouts(daemon: &Daemon) -> Report {
    let (url, Health { version, pid, game, .. }) = (daemon.connection.url(), &daemon.health);
    let answer = json!({ "url": url, "pid": pid, "version": version, "game": game });
    Report::new(format!("spawnited {version} serves {game}, and its editor is at {url}"), answer.to_string())
}

pub fn stop(daemon: &Connection) -> Outcome<Report> {
    daemon.send("/stop", Object::new())?;
    let text = "the daemon is stopping, and cancels what it cannot finish at once";
    Ok(Report::new(text.into(), json!({ "stopping": true }).to_string()))
}
