//! The region, path and view tools.

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    edit::{EntryChange, OnBaseMove},
    json::Object,
    wording::quoted,
};

use super::{finish, selected::check_known, write_properties};
use crate::{
    Map,
    document::Sort,
    json::Json,
    names::{check_name, free_name},
    tools::{Outcome, fields::refuse_new_stray_keys, renaming::follow_rename},
};

pub fn edit_entry(
    map: &Map,
    sort: Sort,
    change: EntryChange,
    on_base_move: Option<OnBaseMove>,
) -> Result<Outcome, Problem> {
    let (table, noun, mut json) = (sort.table(), sort.noun(), map.json().clone());
    let is_taken = |name: &str| map.json()[table].get(name).is_some();
    let name = change.name.map_or_else(|| free_name(noun, is_taken), Into::into);
    if change.set.is_none() || change.new_name.is_some() {
        check_known(map, sort, &name)?;
    }
    if change.remove {
        json.remove_at(&[table, &name]);
        return finish(map, json, on_base_move, format!("removed {noun} {}", quoted(&name)));
    }
    if let Some(set) = change.set {
        if !is_taken(&name) {
            check_name(&format!("a {noun}"), &name)?;
        }
        write(&mut json[table][&name], sort, set)?;
        refuse_new_stray_keys(map.json(), &json!({ table: { &name: set } }), &json)?;
    }
    let mut summary =
        format!("{} {noun} {}", if is_taken(&name) { "changed" } else { "made" }, quoted(&name));
    let new_name = change.new_name.unwrap_or(&name);
    if new_name != name {
        check_name(&format!("a {noun}"), new_name)?;
        if is_taken(new_name) {
            return Err(Problem::invalid(format!(
                "there is a {noun} {} already: give another name",
                quoted(new_name)
            )));
        }
        // It keeps its place, which decides what it lies over.
        let renamed = json[table]
            .members()
            .map(|(own, entry)| (if own == name { new_name } else { own }, entry.clone()));
        json[table] = renamed.collect();
        follow_rename(&mut json, noun, &name, new_name);
        summary = format!("renamed {noun} {} to {}", quoted(&name), quoted(new_name));
    }
    Ok(Outcome { names: vec![new_name.into()], ..finish(map, json, on_base_move, summary)? })
}

fn write(entry: &mut Json, sort: Sort, set: &Object) -> Result<(), Problem> {
    let is_set = |key: &str| sort == Sort::Region && set.get(key).is_some_and(|value| !value.is_null());
    let replaced: &[&str] = match (is_set("polygon"), is_set("center") || is_set("radius")) {
        (true, true) => {
            return Err(Problem::invalid(
                "a region is a polygon or a circle: give polygon, or center and radius",
            ));
        }
        (true, false) => &["center", "radius"],
        (false, true) if entry.get("center").is_none() => &["polygon"],
        _ => &[],
    };
    replaced.iter().for_each(|key| entry.remove_at(&[key]));
    let mut set = set.clone();
    let properties = set.get("properties").and_then(Value::as_object).cloned();
    set.retain(|key, _| key != "properties" || properties.is_none());
    entry.merge(&set.into());
    properties.iter().for_each(|properties| write_properties(entry, properties));
    Ok(())
}
