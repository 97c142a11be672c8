//! A request's fields as a query string's values, where everything is text.

use serde_json::Value;

use crate::{fields::Field, is_meant_as_numbers, json::Object};

/// Gives each value the type that its field has. Lists have commas between their items, and colons between
/// their rows. Text that fits no type stays text, so that reading it names the field.
pub fn typed(query: Object, fields: &[Field]) -> Object {
    let read = |(name, value): (String, Value)| {
        let schema = fields.iter().find(|field| field.name == name).map(|field| field.schema.clone().into());
        let value =
            value.as_str().zip(schema).and_then(|(text, schema)| read_value(text, &schema)).unwrap_or(value);
        (name, value)
    };
    query.into_iter().map(read).collect()
}

fn read_value(text: &str, schema: &Value) -> Option<Value> {
    if let Some(choices) = schema["anyOf"].as_array() {
        let is_a_name = !text.starts_with('[') && !is_meant_as_numbers(text);
        let mut choices =
            choices.iter().filter(|choice| !is_site(schema) || is_a_name == (choice["type"] == "string"));
        return choices.find_map(|choice| read_value(text, choice));
    }
    match schema["type"].as_str()? {
        "string" => Some(text.into()),
        "boolean" if text.is_empty() => Some(true.into()),
        "integer" | "number" => {
            let text = text.trim();
            text.parse::<i64>()
                .ok()
                .map(Value::from)
                .or_else(|| Some(serde_json::Number::from_f64(text.parse().ok()?)?.into()))
        }
        "array" if !text.starts_with('[') => {
            let between =
                if schema["items"]["type"] == "array" || is_site(&schema["items"]) { ':' } else { ',' };
            text.split(between).map(|item| read_value(item, &schema["items"])).collect()
        }
        _ => serde_json::from_str(text).ok(),
    }
}

/// Whether a schema is that of a spot which may be a name.
pub fn is_site(schema: &Value) -> bool {
    schema["anyOf"][0]["items"]["type"] == "number" && schema["anyOf"][1]["type"] == "string"
}

/// The text that [`typed`] reads back as a value.
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
