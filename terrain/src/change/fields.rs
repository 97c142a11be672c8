//! The difference between two JSON objects, as steps that a file's text or a client can follow.

use serde_json::Value;
use spawnite_protocol::{json::Object, socket::PatchOp};

use crate::units::json_number;

pub enum Step<'a> {
    /// `after` is the key that it follows. With none, it comes first.
    Add {
        path: Vec<&'a str>,
        after: Option<&'a str>,
        value: &'a Value,
    },
    Replace {
        path: Vec<&'a str>,
        value: &'a Value,
    },
    Remove {
        path: Vec<&'a str>,
    },
}

impl Step<'_> {
    pub fn to_op(&self) -> PatchOp {
        let pointer = |path: &[&str]| {
            path.iter().map(|key| format!("/{}", key.replace('~', "~0").replace('/', "~1"))).collect()
        };
        match self {
            Self::Add { path, value, .. } => PatchOp::Add { path: pointer(path), value: (*value).clone() },
            Self::Replace { path, value } => {
                PatchOp::Replace { path: pointer(path), value: (*value).clone() }
            }
            Self::Remove { path } => PatchOp::Remove { path: pointer(path) },
        }
    }
}

/// Objects change key by key; anything else is replaced whole.
pub fn steps<'a>(before: &'a Value, after: &'a Value) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    compare(&[], before, after, &mut steps);
    steps
}

fn compare<'a>(path: &[&'a str], before: &'a Value, after: &'a Value, steps: &mut Vec<Step<'a>>) {
    let (old, new) = match (before, after) {
        (Value::Object(old), Value::Object(new)) if !is_reordered(path, old, new) => (old, new),
        (Value::Object(_), _) => return steps.push(Step::Replace { path: path.to_vec(), value: after }),
        _ if before == after => return,
        _ => return steps.push(Step::Replace { path: path.to_vec(), value: after }),
    };
    let child = |key: &'a str| [path, &[key]].concat();
    let mut previous = None;
    for (key, value) in new {
        match old.get(key) {
            Some(old_value) => compare(&child(key), old_value, value, steps),
            None => steps.push(Step::Add { path: child(key), after: previous, value }),
        }
        previous = Some(key.as_str());
    }
    steps.extend(
        old.keys().filter(|key| !new.contains_key(*key)).map(|key| Step::Remove { path: child(key) }),
    );
}

/// The order of regions and of paths shapes the ground, and an add can only append.
fn is_reordered(path: &[&str], old: &Object, new: &Object) -> bool {
    let kept = old.keys().filter(|key| new.contains_key(*key));
    matches!(path, ["regions" | "paths"] | ["terrain", "base", "regions" | "paths"])
        && !kept.zip(new.keys()).all(|(old, new)| old == new)
}

/// Applies a JSON merge patch (RFC 7386), keeping the order of keys and spelling numbers as maps do.
pub fn merge(target: &mut Value, patch: &Value) {
    let Value::Object(changes) = patch else { return *target = respelt(patch) };
    let mut object = match target.take() {
        Value::Object(object) => object,
        _ => Object::new(),
    };
    for (key, change) in changes {
        if change.is_null() {
            object.shift_remove(key);
        } else {
            merge(object.entry(key).or_insert(Value::Null), change);
        }
    }
    *target = object.into();
}

fn respelt(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(respelt).collect(),
        Value::Object(object) => object.iter().map(|(key, value)| (key.clone(), respelt(value))).collect(),
        Value::Number(number) if !number.is_i64() => number.as_f64().map_or(Value::Null, json_number),
        other => other.clone(),
    }
}
