//! A type's fields as self-contained JSON Schemas, from which clients make flags and MCP arguments.

use serde_json::{Value, json};
use utoipa::{
    ToSchema,
    openapi::{RefOr, Schema},
};

use crate::json::Object;

/// One field of a request.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name in JSON, in camelCase.
    pub name: String,
    pub required: bool,
    /// Its schema, with no `$ref`, `oneOf` or null type.
    pub schema: Object,
}

impl Field {
    pub fn description(&self) -> &str {
        self.schema.get("description").and_then(Value::as_str).unwrap_or_default()
    }
}

/// A type's schema, with no `$ref`, `oneOf` or null type.
pub fn schema_of<T: ToSchema>() -> Object {
    let mut named = Vec::new();
    T::schemas(&mut named);
    let named: Object = named.into_iter().map(|(name, schema)| (name, json!(schema))).collect();
    flatten(&json!(T::schema()), &named)
}

/// The fields of a struct, in the order that it declares them.
pub fn fields_of<T: ToSchema>() -> Vec<Field> {
    let schema = Value::Object(schema_of::<T>());
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let field = |(name, schema): (&String, &Value)| Field {
        name: name.clone(),
        required: required.contains(&json!(name)),
        schema: schema.as_object().cloned().unwrap_or_default(),
    };
    schema["properties"].as_object().into_iter().flatten().map(field).collect()
}

fn flatten(schema: &Value, named: &Object) -> Object {
    let not_null =
        |choices: &[Value]| choices.iter().find(|it| *it != "null" && it["type"] != "null").cloned();
    let mut inherited = Object::new();
    let mut own = Object::new();
    for (key, value) in schema.as_object().into_iter().flatten() {
        let flat = match (key.as_str(), value) {
            ("$ref", Value::String(path)) => {
                let target = path.rsplit('/').next().and_then(|name| named.get(name));
                inherited = target.map(|target| flatten(target, named)).unwrap_or_default();
                continue;
            }
            ("allOf", Value::Array(parts)) => {
                parts.iter().for_each(|part| absorb(&mut inherited, flatten(part, named)));
                continue;
            }
            ("anyOf", Value::Array(choices)) if choices.iter().all(|it| it["type"] != "null") => {
                choices.iter().map(|choice| flatten(choice, named)).collect()
            }
            ("oneOf" | "anyOf", Value::Array(choices)) => {
                inherited = not_null(choices).map(|choice| flatten(&choice, named)).unwrap_or_default();
                continue;
            }
            ("format", Value::String(_)) | ("default", Value::Null) | ("propertyNames", _) => continue,
            ("type", Value::Array(choices)) => not_null(choices).unwrap_or_default(),
            ("description", Value::String(text)) => text.replace('\n', " ").into(),
            ("additionalProperties", Value::Object(any)) if any.is_empty() => true.into(),
            ("items" | "additionalProperties", Value::Object(_)) => flatten(value, named).into(),
            ("properties", Value::Object(fields)) => {
                fields.iter().map(|(name, field)| (name.clone(), flatten(field, named))).collect()
            }
            _ => value.clone(),
        };
        own.insert(key.clone(), flat);
    }
    inherited.extend(own);
    inherited
}

/// Joins the schema of a struct that serde flattens into another.
fn absorb(whole: &mut Object, part: Object) {
    for (key, value) in part {
        match (whole.get_mut(&key), value) {
            (Some(Value::Object(ours)), Value::Object(theirs)) => ours.extend(theirs),
            (Some(Value::Array(ours)), Value::Array(theirs)) => ours.extend(theirs),
            (_, value) => drop(whole.insert(key, value)),
        }
    }
}

/// For the few schemas that are put together by hand.
pub(crate) fn schema_from(json: Value) -> RefOr<Schema> {
    serde_json::from_value(json).expect("the schemas of this crate are valid")
}
