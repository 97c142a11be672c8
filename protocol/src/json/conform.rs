//! Holds a value against what its schema says beyond its type: the bounds, and which keys are known.

use serde_json::Value;

use crate::{
    Problem,
    json::{Object, ValidationError, subject},
    wording::{number, unknown},
};

/// A key that the schema does not name.
#[derive(Debug)]
pub struct StrayKey {
    /// The path of the object that holds it.
    pub owner: Vec<String>,
    pub key: String,
    pub known: Vec<String>,
}

impl StrayKey {
    pub fn refusal(&self) -> Problem {
        let noun = format!("{} field", subject(&self.owner));
        Problem::invalid(unknown(noun.trim_start(), &self.key, &self.known))
    }
}

/// Every key that the schema does not name, at any depth.
pub fn stray_keys(value: &Value, schema: &Object) -> Vec<StrayKey> {
    let mut strays = Vec::new();
    walk(value, schema, &mut Vec::new(), &mut |value, schema, path| {
        let (Some(object), Some(Value::Object(known))) = (value.as_object(), schema.get("properties")) else {
            return;
        };
        if !schema.get("additionalProperties").is_some_and(Value::is_object) {
            strays.extend(object.keys().filter(|key| !known.contains_key(*key)).map(|key| StrayKey {
                owner: path.to_vec(),
                key: key.clone(),
                known: known.keys().cloned().collect(),
            }));
        }
    });
    strays
}

/// Refuses the first number or list that lies outside the bounds that the schema gives it.
pub fn check_bounds(value: &Value, schema: &Object) -> Result<(), ValidationError> {
    check_bounds_at(&[], value, schema)
}

/// The same for a value that stands at a path in something larger.
pub fn check_bounds_at(owner: &[String], value: &Value, schema: &Object) -> Result<(), ValidationError> {
    let mut first = None;
    walk(value, schema, &mut owner.to_vec(), &mut |value, schema, path| {
        if let (None, Some(fault)) = (&first, out_of_bounds(value, schema)) {
            first = Some(ValidationError::invalid(path, format!("{} {fault}", subject(path))));
        }
    });
    first.map_or(Ok(()), Err)
}

fn out_of_bounds(value: &Value, schema: &Object) -> Option<String> {
    if let Value::Array(items) = value {
        // serde would take a list for a struct's fields in order, and no bound on them would be checked.
        if schema.get("type").is_some_and(|kind| kind == "object") {
            return Some("must be an object, not a list".into());
        }
        let most = schema.get("maxItems")?.as_u64()?;
        return (items.len() as u64 > most)
            .then(|| format!("has {} items: give {most} at most", items.len()));
    }
    let given = value.as_f64()?;
    let bound = |key| schema.get(key).and_then(Value::as_f64);
    let (least, above, most) = (bound("minimum"), bound("exclusiveMinimum"), bound("maximum"));
    let fits = least.is_none_or(|it| given >= it)
        && above.is_none_or(|it| given > it)
        && most.is_none_or(|it| given <= it);
    let range = || match (least.map(number), above.map(number), most.map(number)) {
        (Some(least), _, Some(most)) => format!("from {least} to {most}"),
        (_, Some(above), Some(most)) => format!("above {above} and up to {most}"),
        (Some(least), _, None) => format!("from {least} up"),
        (_, Some(above), None) => format!("above {above}"),
        (None, None, most) => format!("up to {}", most.unwrap_or_default()),
    };
    (!fits).then(|| format!("is {value}: give a number {}", range()))
}

fn walk(
    value: &Value,
    schema: &Object,
    path: &mut Vec<String>,
    visit: &mut impl FnMut(&Value, &Object, &[String]),
) {
    let mut choices = schema.get("anyOf").and_then(Value::as_array).into_iter().flatten();
    let of_an_object = choices.clone().find(|choice| choice["type"] == "object" && value.is_object());
    let choice =
        of_an_object.or_else(|| choices.find(|choice| (choice["type"] == "array") == value.is_array()));
    let schema = choice.and_then(Value::as_object).unwrap_or(schema);
    visit(value, schema, path);
    let mut descend = |key: String, child: &Value, child_schema: Option<&Value>| {
        if let Some(Value::Object(child_schema)) = child_schema {
            path.push(key);
            walk(child, child_schema, path, visit);
            path.pop();
        }
    };
    match value {
        Value::Object(object) => {
            for (key, child) in object {
                let named = schema.get("properties").and_then(|properties| properties.get(key));
                descend(key.clone(), child, named.or(schema.get("additionalProperties")));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                descend(index.to_string(), item, schema.get("items"));
            }
        }
        _ => {}
    }
}
