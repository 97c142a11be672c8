//! The difference between two JSON objects, as steps that a file's text or a client can follow.

use serde_json::Value;
use spawnite_protocol::{json::Object, socket::PatchOp};

use crate::{
    map::{is_ordered, is_reordered},
    units::json_number,
};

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

impl<'a> Step<'a> {
    pub fn path(&self) -> &[&'a str] {
        let (Self::Add { path, .. } | Self::Replace { path, .. } | Self::Remove { path }) = self;
        path
    }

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

/// Objects change key by key. A table whose order changed is replaced whole, as anything else is.
pub fn steps<'a>(before: &'a Value, after: &'a Value) -> Vec<Step<'a>> {
    steps_replacing(before, after, |path, old, new| is_ordered(path) && is_reordered(old, new))
}

/// The same for a JSON Patch, in which an add can only append.
pub fn appending_steps<'a>(before: &'a Value, after: &'a Value) -> Vec<Step<'a>> {
    steps_replacing(before, after, |path, old, new| {
        let (Some(old), Some(new)) = (old.as_object(), new.as_object()) else { return false };
        let kept = old.keys().filter(|key| new.contains_key(*key));
        is_ordered(path) && !kept.zip(new.keys()).all(|(old, new)| old == new)
    })
}

/// The steps between the values alone, whatever their order.
pub fn value_steps<'a>(before: &'a Value, after: &'a Value) -> Vec<Step<'a>> {
    steps_replacing(before, after, |_, _, _| false)
}

/// Whether the object at a path is replaced whole, given its old and its new value.
type IsReplaced = fn(&[&str], &Value, &Value) -> bool;

fn steps_replacing<'a>(before: &'a Value, after: &'a Value, is_replaced: IsReplaced) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    compare(&[], before, after, is_replaced, &mut steps);
    steps
}

fn compare<'a>(
    path: &[&'a str],
    before: &'a Value,
    after: &'a Value,
    is_replaced: IsReplaced,
    steps: &mut Vec<Step<'a>>,
) {
    let (old, new) = match (before, after) {
        (Value::Object(old), Value::Object(new)) if !is_replaced(path, before, after) => (old, new),
        (Value::Object(_), _) => return steps.push(Step::Replace { path: path.to_vec(), value: after }),
        _ if before == after => return,
        _ => return steps.push(Step::Replace { path: path.to_vec(), value: after }),
    };
    let child = |key: &'a str| [path, &[key]].concat();
    let mut previous = None;
    for (key, value) in new {
        match old.get(key) {
            Some(old_value) => compare(&child(key), old_value, value, is_replaced, steps),
            None => steps.push(Step::Add { path: child(key), after: previous, value }),
        }
        previous = Some(key.as_str());
    }
    steps.extend(
        old.keys().filter(|key| !new.contains_key(*key)).map(|key| Step::Remove { path: child(key) }),
    );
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
