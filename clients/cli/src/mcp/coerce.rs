//! Some clients send every argument as text, as in `"at": "[4, 6]"`. The schema says what was meant.

use serde_json::Value;
use spawnite_protocol::json::{self, Object};

/// Coerces each argument that the schema of an object names. One that turns out to be null is left out.
pub fn coerce_arguments(arguments: &mut Object, schema: &Object) {
    for (name, value) in arguments.iter_mut() {
        if let Some(own) = schema.get("properties").and_then(|properties| properties.get(name)) {
            coerce(value, own);
        }
        json::make_whole(value);
    }
    arguments.retain(|_, value| !value.is_null());
}

/// Reads text as JSON where the schema wants another type, at any depth. Text that does not fit stays as it is,
/// for the refusal to name.
fn coerce(value: &mut Value, schema: &Value) {
    let choices = schema["anyOf"].as_array().map_or(std::slice::from_ref(schema), Vec::as_slice);
    let choice_for = |value: &Value| choices.iter().find(|choice| is_of_type(value, &choice["type"]));
    if let Some(meant) = value.as_str().and_then(parse) {
        // Where text is allowed too, "5" and "true" may be names.
        let is_meant = match choice_for(value) {
            Some(_) => (meant.is_array() || meant.is_object()) && choice_for(&meant).is_some(),
            None => choice_for(&meant).is_some() || (meant.is_null() && choices[0]["type"].is_string()),
        };
        if is_meant {
            *value = meant;
        }
    }
    match (choice_for(value), value) {
        (Some(schema), Value::Array(items)) => {
            items.iter_mut().for_each(|item| coerce(item, &schema["items"]))
        }
        (Some(schema), Value::Object(object)) => {
            object.iter_mut().for_each(|(name, field)| coerce(field, &schema["properties"][name]));
        }
        _ => {}
    }
}

fn parse(text: &str) -> Option<Value> {
    match text.trim() {
        // As Python prints them.
        "True" => Some(true.into()),
        "False" => Some(false.into()),
        text => serde_json::from_str(text).ok(),
    }
}

fn is_of_type(value: &Value, kind: &Value) -> bool {
    match value {
        Value::Null => kind == "null",
        Value::Bool(_) => kind == "boolean",
        Value::Number(_) => kind == "number" || kind == "integer",
        Value::String(_) => kind == "string",
        Value::Array(_) => kind == "array",
        Value::Object(_) => kind == "object",
    }
}
