//! The properties tool, and what every edit's properties are held to.

use spawnite_protocol::{
    Problem,
    edit::SetProperties,
    json::{Object, ValidationError},
    wording::list,
};

use super::{finish, selected::Selected};
use crate::{
    Change, Map,
    document::{ADDED_KEYS, ignored_value},
    json::Json,
    names::check_name,
    tools::Outcome,
};

pub fn set_properties(map: &Map, tool: &SetProperties) -> Result<Outcome, Problem> {
    let selection = tool.selection();
    let (selected, mut json) = (Selected::of(map, &selection)?, map.json().clone());
    let write = |owner: &mut Json| {
        if let Some(held) = owner.get_mut("properties").filter(|_| tool.replace) {
            held.make_object().retain(|key, _| tool.set.contains_key(&**key));
        }
        write_properties(owner, &tool.set);
    };
    selected.iter().for_each(|(sort, name)| write(&mut json[sort.table()][name]));
    if tool.of_map {
        write(&mut json);
    }
    let owners = [(!selection.is_empty()).then(|| selected.to_text()), tool.of_map.then(|| "the map".into())];
    finish(
        map,
        json,
        None,
        format!("set the properties of {}", list(&Vec::from_iter(owners.into_iter().flatten()), "and")),
    )
}

/// Writes each key whole. Null takes one out, and the object goes with its last key.
pub fn write_properties(owner: &mut Json, set: &Object) {
    let properties = owner["properties"].make_object();
    for (key, value) in set {
        match value.is_null() {
            true => drop(properties.shift_remove(&**key)),
            false => drop(properties.insert(key.as_str().into(), value.into())),
        }
    }
    if properties.is_empty() {
        owner.remove_at(&["properties"]);
    }
}

/// Writes the defaults of any properties that an edit changed, and refuses the faults that it brought.
pub fn conformed(before: &Map, outcome: Outcome) -> Result<Outcome, Problem> {
    let after = outcome.change.after();
    let (old, new, types) = (&before.document, &after.document, &after.library().property_types);
    let things =
        new.things_changed_from(old).map(|it| (vec![it.sort.table(), it.name], it.group, it.properties));
    let mut json = after.json().clone();
    for (path, group, properties) in things.chain([(Vec::new(), None, new.properties.as_deref())]) {
        let [was, is] = [before, after].map(|map| map.json().at(&path).unwrap_or(&Json::Null));
        match path.is_empty() {
            true => ADDED_KEYS.iter().try_for_each(|&key| refuse_ignored(&[key], &was[key], &is[key]))?,
            false => refuse_ignored(&path, was, is)?,
        }
        let within =
            |key: &str, problem| Problem::from(ValidationError::at(&[&path[..], &[key]].concat(), problem));
        if let Some(group) = group.filter(|_| was["group"] != is["group"]) {
            check_name("a group", group).map_err(|problem| within("group", problem))?;
        }
        let Some(properties) = properties.filter(|_| was["properties"] != is["properties"]) else { continue };
        let mut whole = properties.clone();
        for (key, value) in types.missing_defaults(properties) {
            whole.insert(key.into(), value.clone());
            json.make_at(&path)["properties"][key] = value.into();
        }
        // A type may have changed since the last edit, and its faults must be mendable one at a time.
        let known = was["properties"].to_value().as_object().map(|old| types.faults(old)).unwrap_or_default();
        if let Some(fault) = types.faults(&whole).into_iter().find(|fault| !known.contains(fault)) {
            return Err(within("properties", fault));
        }
    }
    if json.is_shared_with(after.json()) {
        return Ok(outcome);
    }
    let completed = after.with_json(json)?;
    Ok(Outcome { change: Change::between(before, &completed), ..outcome })
}

fn refuse_ignored(path: &[&str], was: &Json, is: &Json) -> Result<(), ValidationError> {
    let is_new =
        |new: &ValidationError| ignored_value(path, was).is_none_or(|old| old.sentence != new.sentence);
    (!is.is_shared_with(was)).then(|| ignored_value(path, is)).flatten().filter(is_new).map_or(Ok(()), Err)
}
