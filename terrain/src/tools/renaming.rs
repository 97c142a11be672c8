//! Conditions follow the new name of what they refer to.

use std::sync::Arc;

use crate::json::Json;

/// `key` is the one that conditions name it by: `region`, `path` or `feature`.
pub fn rename_in_conditions(map: &mut Json, key: &str, old: &str, new: &str) {
    for section in ["ground", "scatter"] {
        map.get_mut(section).into_iter().for_each(|json| rename(json, key, old, new));
    }
}

fn rename(json: &mut Json, key: &str, old: &str, new: &str) {
    match json {
        Json::List(items) => Arc::make_mut(items).iter_mut().for_each(|item| rename(item, key, old, new)),
        Json::Object(members) => {
            for (own, value) in Arc::make_mut(members) {
                match &**own == key && value.as_str() == Some(old) {
                    true => *value = new.into(),
                    false => rename(value, key, old, new),
                }
            }
        }
        _ => {}
    }
}
