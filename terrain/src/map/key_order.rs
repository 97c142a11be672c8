//! Where the order of a map's keys matters. Everywhere else it is only layout.

use serde_json::Value;

/// A later region or path lies over an earlier, and a later kind gives way to an earlier. The order of
/// materials is that of a splat map's channels, and of two waters at one level the later names the spot.
pub const ORDERED_TABLES: [&[&str]; 5] =
    [&["regions"], &["paths"], &["scatter", "kinds"], &["materials"], &["waters"]];

pub fn is_ordered(path: &[&str]) -> bool {
    ORDERED_TABLES.contains(&path.strip_prefix(&["terrain", "base"]).unwrap_or(path))
}

/// Whether the keys that two objects both have stand in another order.
pub fn is_reordered(old: &Value, new: &Value) -> bool {
    let (Some(old), Some(new)) = (old.as_object(), new.as_object()) else { return false };
    !old.keys().filter(|key| new.contains_key(*key)).eq(new.keys().filter(|key| old.contains_key(*key)))
}

/// Whether two values of a key mean the same: they are equal, and any ordered table in them is in one order.
pub fn same_at(key: &str, ours: Option<&Value>, theirs: Option<&Value>) -> bool {
    match (ours, theirs) {
        (Some(Value::Object(ours)), Some(Value::Object(theirs))) => {
            let has_order = ORDERED_TABLES.iter().any(|path| path.last() == Some(&key));
            ours.len() == theirs.len()
                && (!has_order || ours.keys().eq(theirs.keys()))
                && ours.iter().all(|(key, value)| same_at(key, Some(value), theirs.get(key)))
        }
        _ => ours == theirs,
    }
}
