//! A family's erased spots are a set, so they never conflict.

use indexmap::IndexMap;
use serde_json::Value;
use spawnite_protocol::{Spot, json};

use super::Sides;
use crate::document::key_of;

/// Each spot as it is written, by the instance that it names.
pub fn spots(list: Option<&Value>) -> IndexMap<(i64, i64), &Value> {
    let written = list.and_then(Value::as_array).into_iter().flatten();
    written.filter_map(|spot| Some((key_of(json::read::<Spot>(spot).ok()?.into()), spot))).collect()
}

pub fn merge(lists: Sides<Option<&Value>>) -> Option<Value> {
    if let Some(agreed) = lists.agreed() {
        return agreed.cloned();
    }
    let Sides { ancestor, ours, theirs } = lists.map(spots);
    let kept = ours.iter().filter(|(key, _)| theirs.contains_key(*key) || !ancestor.contains_key(*key));
    let added = theirs.iter().filter(|(key, _)| !ours.contains_key(*key) && !ancestor.contains_key(*key));
    let merged: Vec<Value> = kept.chain(added).map(|(_, &spot)| spot.clone()).collect();
    (!merged.is_empty()).then(|| merged.into())
}
