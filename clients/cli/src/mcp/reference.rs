//! An edit tool's arguments in full, from the protocol's own descriptions. No schema has room for them all.

use serde_json::Value;
use spawnite_protocol::{
    Problem,
    edit::{layer_fields, place_fields, tools},
    fields::Field,
    json::Object,
    wording::unknown,
};

/// The name under which every tool is listed.
const ALL: &str = "all";

pub fn read(name: &str) -> Result<String, Problem> {
    if name == ALL {
        return Ok(tools().iter().map(|tool| format!("{}: {}\n", tool.name, tool.description)).collect());
    }
    let Some(tool) = tools().iter().find(|tool| tool.name == name) else {
        let names: Vec<&str> = [ALL].into_iter().chain(tools().iter().map(|tool| tool.name)).collect();
        return Err(Problem::invalid(unknown("tool", name, &names)));
    };
    let mut text = format!("{}: {}\n{}", tool.name, tool.description, lines(&tool.fields));
    if tool.takes_place {
        text += &format!("It needs a place:\n{}{}", lines(place_fields()), lines(layer_fields()));
    }
    Ok(text)
}

fn lines(fields: &[Field]) -> String {
    fields.iter().map(|field| line(&field.name, &field.schema, field.required, 0)).collect()
}

/// An argument, and under it the fields of an object or of a list's objects.
fn line(name: &str, schema: &Object, is_required: bool, depth: usize) -> String {
    let item = schema.get("items").and_then(Value::as_object).unwrap_or(schema);
    let stated =
        [("from", "minimum"), ("above", "exclusiveMinimum"), ("to", "maximum"), ("default", "default")]
            .into_iter()
            .filter_map(|(word, key)| Some(format!("{word} {}", schema.get(key)?)));
    let facts: Vec<String> = (type_of(schema).into_iter())
        .chain(item.get("enum").map(|choices| format!("of {choices}")))
        .chain(stated)
        .chain(is_required.then(|| "required".into()))
        .collect();
    let description = schema.get("description").and_then(Value::as_str).unwrap_or_default();
    let is_needed = |name: &str| {
        item.get("required").and_then(Value::as_array).is_some_and(|all| all.iter().any(|it| it == name))
    };
    let inner = item.get("properties").and_then(Value::as_object).into_iter().flatten();
    let inner: String = inner
        .filter_map(|(name, field)| Some(line(name, field.as_object()?, is_needed(name), depth + 1)))
        .collect();
    format!("{}- {name} ({}): {description}\n{inner}", "  ".repeat(depth), facts.join(", "))
}

/// `number`, or `number or array`.
fn type_of(schema: &Object) -> Option<String> {
    let choices = schema.get("anyOf").and_then(Value::as_array).into_iter().flatten().map(|it| &it["type"]);
    let types: Vec<&str> = schema.get("type").into_iter().chain(choices).filter_map(Value::as_str).collect();
    (!types.is_empty()).then(|| types.join(" or "))
}
