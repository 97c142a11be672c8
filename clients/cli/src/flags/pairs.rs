//! An object written as `above=4,noise.scale=20,scroll=0.05,0`.

use serde_json::{Value, json};
use spawnite_protocol::{json::Object, wording::quoted};

use super::{
    form::{Form, number},
    kebab_case,
};

/// Far more than any field has, and few enough to nest safely.
const MAX_DEPTH: usize = 16;
/// With no schema to go by, these hold spots, and so `a:b` is two names and not one text.
const OF_SITES: [&str; 5] = ["along", "rect", "polygon", "among", "places"];

/// `schema` types the values of the keys that it names, so `region=7` stays a name.
pub fn read(text: &str, schema: &Value) -> Result<Value, String> {
    let mut whole = json!({});
    for (path, text) in split(text)? {
        let (mut keys, mut schema) = (Vec::new(), schema);
        for written in path.split('.').map(str::trim) {
            if written.is_empty() || keys.len() > MAX_DEPTH {
                return Err(format!("{} is not a key: write one such as noise.scale, or JSON", quoted(path)));
            }
            let mut known = schema["properties"].as_object().into_iter().flat_map(Object::keys);
            let key = known.find(|key| kebab_case(key) == written).map_or(written, String::as_str);
            keys.push(key);
            schema = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
        }
        let is_sites = schema["type"].is_null()
            && text.contains(':')
            && keys.last().is_some_and(|it| OF_SITES.contains(it));
        let value = if is_sites { Form::Sites.read(text.trim()) } else { value(text.trim(), schema) };
        let value = value.map_err(|error| format!("for {path}, {error}"))?;
        merge(&mut whole, keys.into_iter().rfold(value, |inner, key| json!({ key: inner })));
    }
    Ok(whole)
}

/// Joins objects key by key. Anything else, the later one replaces.
pub fn merge(whole: &mut Value, more: Value) {
    match (whole, more) {
        (Value::Object(whole), Value::Object(more)) => {
            more.into_iter().for_each(|(key, value)| merge(whole.entry(key).or_insert(Value::Null), value));
        }
        (whole, more) => *whole = more,
    }
}

/// A comma starts a new pair only where `key=` follows, so that a value may be a list.
fn split(text: &str) -> Result<Vec<(&str, String)>, String> {
    let mut pairs: Vec<(&str, String)> = Vec::new();
    for piece in text.split(',') {
        match (piece.split_once('='), pairs.last_mut()) {
            (Some((key, value)), _) => pairs.push((key, value.into())),
            (None, Some((_, value))) => value.extend([",", piece]),
            (None, None) => {
                return Err(format!("{} has no key: write key=value,key=value, or JSON", quoted(piece)));
            }
        }
    }
    Ok(pairs)
}

fn value(text: &str, schema: &Value) -> Result<Value, String> {
    match schema.as_object().filter(|schema| schema.contains_key("type")) {
        _ if text == "null" => Ok(Value::Null),
        Some(schema) => Form::of(schema).read(text),
        None if text.starts_with(['[', '{']) => Form::Json.read(text),
        // One value, or a list of such.
        None if schema["anyOf"][1]["type"] == "array" => {
            let form = schema["anyOf"][usize::from(text.contains(','))].as_object();
            form.map_or(Form::Json, Form::of).read(text)
        }
        None => Ok((serde_json::from_str(text).ok())
            .or_else(|| number(text))
            .or_else(|| Form::Numbers.read(text).ok())
            .or_else(|| Form::Rows.read(text).ok())
            .unwrap_or_else(|| text.into())),
    }
}
