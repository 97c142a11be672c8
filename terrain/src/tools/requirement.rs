//! The requirement tool.

use serde_json::Value;
use spawnite_protocol::{
    Problem,
    edit::EntryChange,
    json::ValidationError,
    requirements::{MEASURES, Requirement},
    wording::{quoted, unknown},
};

use super::Outcome;
use crate::{
    Map,
    json::Json,
    names::{check_name, free_name},
};

const TABLE: &str = "requirements";
/// Each of these gives a question its place or its ends, so setting one takes the others out.
const ALTERNATIVES: [&[&str]; 10] = [
    &["from", "to"],
    &["pairs"],
    &["among"],
    &["places"],
    &["at"],
    &["along"],
    &["path"],
    &["rect"],
    &["polygon"],
    &["region"],
];

pub fn edit(map: &Map, change: EntryChange) -> Result<Outcome, Problem> {
    let (table, mut json) = (&map.json()[TABLE], map.json().clone());
    if !table.is_null() && !table.is_object() {
        return Err(Problem::invalid(
            "the map has data of the game's own under requirements: give that another key",
        ));
    }
    let is_taken = |name: &str| table.get(name).is_some();
    let name = change.name.map_or_else(|| free_name("requirement", is_taken), Into::into);
    if (change.set.is_none() || change.new_name.is_some()) && !is_taken(&name) {
        let names: Vec<&str> = table.members().map(|(name, _)| name).collect();
        return Err(Problem::invalid(unknown("requirement", &name, &names)));
    }
    let new_name = change.new_name.unwrap_or(&name);
    check_name("a requirement", new_name)?;
    if new_name != name && is_taken(new_name) {
        return Err(Problem::invalid(format!(
            "there is a requirement {} already: give another name",
            quoted(new_name)
        )));
    }

    let mut entry = table[&name].clone();
    change.set.into_iter().for_each(|set| write(&mut entry, &set.clone().into()));
    let others = table
        .members()
        .map(|(own, held)| if own == name { (new_name, entry.clone()) } else { (own, held.clone()) });
    let all = others.chain((!is_taken(&name)).then(|| (new_name, entry.clone())));
    json[TABLE] = all.filter(|(own, _)| !change.remove || *own != name).collect();
    if json[TABLE].is_empty_object() {
        json.remove_at(&[TABLE]);
    }
    let summary = match () {
        () if change.remove => format!("removed requirement {}", quoted(&name)),
        () if new_name != name => format!("renamed requirement {} to {}", quoted(&name), quoted(new_name)),
        () => format!("{} requirement {}", if is_taken(&name) { "changed" } else { "made" }, quoted(&name)),
    };
    let names = Vec::from_iter((!change.remove).then(|| new_name.into()));
    Ok(Outcome { names, ..Outcome::between(map, &map.with_json(json)?, summary) })
}

fn write(entry: &mut Json, set: &Value) {
    match MEASURES.iter().map(|(question, _)| *question).find(|&question| !set[question].is_null()) {
        Some(question) if entry.get(question).is_none() => *entry = Json::Null,
        Some(question) if question != "find" => {
            let is_set = |keys: &&&[&str]| keys.iter().any(|&key| !set[question][key].is_null());
            if ALTERNATIVES.iter().any(|keys| is_set(&keys)) {
                let replaced = ALTERNATIVES.iter().filter(|keys| !is_set(keys)).flat_map(|keys| *keys);
                replaced.for_each(|key| entry.remove_at(&[question, key]));
            }
        }
        _ => {}
    }
    entry.merge(set);
}

/// Refuses a requirement that an edit wrote and that could never be judged, whichever tool wrote it.
pub fn check_new(before: &Map, after: &Map) -> Result<(), Problem> {
    let [old, new] = [before, after].map(|map| &map.json()[TABLE]);
    if new.is_shared_with(old) {
        return Ok(());
    }
    let is_new = |entry: &Json| old.members().all(|(_, held)| held != entry);
    for (name, entry) in new.members().filter(|&(name, entry)| old[name] != *entry && is_new(entry)) {
        check_name("a requirement", name)?;
        Requirement::read(&entry.to_value())
            .map_err(|problem| ValidationError::at(&[TABLE, name], problem))?;
    }
    Ok(())
}
