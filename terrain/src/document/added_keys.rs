//! Keys that a game was free to use as its own before they had a meaning. A value that does not fit one is ignored,
//! so that such a map still loads. Check warns of it, and no edit may write one.

use serde::de::DeserializeOwned;
use serde_json::Value;
use spawnite_protocol::{
    conform,
    json::{self, Object, ValidationError},
    map_file::{Group, Path, Prop, Publish, Region},
};

use super::{SCHEMA, section::Location};
use crate::json::{Json, pointer};

pub const OF_THE_MAP: [&str; 5] = ["groups", "properties", "publish", "regionFiles", "requirements"];
const OF_ENTRIES: [&str; 7] = ["pitch", "roll", "align", "pad", "polygon", "group", "properties"];

/// The length of the start of a path that is such a key.
pub fn added_key(path: &[String]) -> Option<usize> {
    let names: Vec<&str> = path.iter().map(String::as_str).collect();
    let own = names.strip_prefix(&["terrain", "base"]).unwrap_or(&names);
    let length = match own {
        [key, ..] if OF_THE_MAP.contains(key) => 1,
        ["props" | "regions" | "paths", _, key, ..] if OF_ENTRIES.contains(key) => 3,
        _ => return None,
    };
    Some(names.len() - own.len() + length)
}

fn read<T: DeserializeOwned>(
    path: &[String],
    value: &Value,
    schema: Option<&Object>,
) -> Result<T, ValidationError> {
    let typed = json::read_at(path, value)?;
    schema.map_or(Ok(()), |schema| conform::check_bounds_at(path, value, schema))?;
    Ok(typed)
}

/// Reads the value at a path, without those of its keys that are to be ignored.
pub fn read_leniently<T: DeserializeOwned>(
    path: &[String],
    mut value: Value,
    schema: Option<&Object>,
) -> Result<T, ValidationError> {
    loop {
        let invalid = match read(path, &value, schema) {
            Ok(typed) => return Ok(typed),
            Err(invalid) => invalid,
        };
        let within = added_key(&invalid.path).and_then(|length| invalid.path.get(path.len()..length));
        let removed = within
            .and_then(<[String]>::split_last)
            .and_then(|(key, owner)| value.pointer_mut(&pointer(owner))?.as_object_mut()?.shift_remove(key));
        if removed.is_none() {
            return Err(invalid);
        }
    }
}

/// What is wrong with such a key of the map, or of the entry that a table and a name lead to.
pub fn ignored_value(path: &[&str], json: &Json) -> Option<ValidationError> {
    if json.is_null() || (path.len() == 2 && OF_ENTRIES.iter().all(|key| json.get(key).is_none())) {
        return None;
    }
    let at = path.iter().fold(Location::root(&SCHEMA), |at, key| at.child(key));
    let (path, schema, value) = (&at.path[..], at.schema, &json.to_value());
    match &*path[0] {
        "props" => read::<Prop>(path, value, schema).err(),
        "regions" => read::<Region>(path, value, schema).err(),
        "paths" => read::<Path>(path, value, schema).err(),
        "groups" => read::<indexmap::IndexMap<String, Group>>(path, value, schema).err(),
        "properties" => read::<Object>(path, value, schema).err(),
        "publish" => read::<Publish>(path, value, schema).err(),
        "regionFiles" => read::<bool>(path, value, schema).err(),
        "requirements" => read::<Object>(path, value, None).err(),
        _ => None,
    }
}
