//! Everything outside the grids merges entry by entry and field by field. A list is one value.

use std::collections::HashMap;

use indexmap::IndexSet;
use serde_json::Value;
use spawnite_protocol::json::Object;

use super::{Conflict, ConflictKind, Remarks, Side, Sides, erased, words};
use crate::document::Role;

pub fn merge(json: Sides<&Value>, keep: Side, remarks: &mut Remarks) -> Value {
    Merger { keep, remarks }.object(&[], json.map(Value::as_object)).into()
}

struct Merger<'a> {
    keep: Side,
    remarks: &'a mut Remarks,
}

impl Merger<'_> {
    /// None is a key that is not there.
    fn value(&mut self, path: &[&str], values: Sides<Option<&Value>>) -> Option<Value> {
        let role = Role::at(path);
        if let Role::Spots = role {
            return erased::merge(values);
        }
        let objects = values.map(|value| value?.as_object());
        if role.is_container() && (objects.ours.is_some() || objects.theirs.is_some()) {
            let merged = self.object(path, objects);
            let is_there = objects.map(|object| object.is_some()).agreed() == Some(true);
            return (is_there || !merged.is_empty()).then(|| merged.into());
        }
        let is_new_twice = objects.ancestor.is_none() && matches!(role, Role::Item);
        if objects.ours.is_some() && objects.theirs.is_some() && !is_new_twice {
            return Some(self.object(path, objects).into());
        }
        let agreed = values.agreed().unwrap_or_else(|| {
            self.conflict(clash(path, values));
            values.take(self.keep)
        });
        agreed.cloned()
    }

    fn object(&mut self, path: &[&str], objects: Sides<Option<&Object>>) -> Object {
        let keys =
            objects.map(|object| object.into_iter().flat_map(Object::keys).map(String::as_str).collect());
        let (order, is_contested) = order(path, &keys, self.keep);
        let merge = |key: &str| {
            let values = objects.map(|object| object?.get(key));
            Some((key.to_owned(), self.value(&[path, &[key]].concat(), values)?))
        };
        let merged = order.into_iter().filter_map(merge).collect();
        if is_contested {
            self.conflict(format!("both sides put {} in another order", words::key(path)));
        }
        merged
    }

    fn conflict(&mut self, text: String) {
        self.remarks.conflicts.push(Conflict::new(ConflictKind::Field, text));
    }
}

/// Every key of either side, and whether both sides reordered keys whose order matters.
fn order<'a>(path: &[&str], keys: &Sides<IndexSet<&'a str>>, keep: Side) -> (IndexSet<&'a str>, bool) {
    let is_in_all =
        |key: &&&str| [&keys.ancestor, &keys.ours, &keys.theirs].iter().all(|own| own.contains(*key));
    let orders = keys.as_ref().map(|own| own.iter().filter(is_in_all).collect::<Vec<_>>());
    let agreed = if Role::at(path).is_ordered() { orders.as_ref().agreed() } else { Some(&orders.ours) };
    let leader = match agreed {
        Some(order) if *order == orders.ours => Side::Ours,
        Some(_) => Side::Theirs,
        None => keep,
    };
    let (leading, following) = (keys.as_ref().take(leader), keys.as_ref().take(leader.other()));

    // The follower's own keys go before the next key that both have, or last.
    let (mut before, mut waiting) = (HashMap::new(), Vec::new());
    for &key in following {
        if leading.contains(key) {
            before.insert(key, std::mem::take(&mut waiting));
        } else {
            waiting.push(key);
        }
    }
    let woven =
        leading.iter().flat_map(|&key| before.remove(key).unwrap_or_default().into_iter().chain([key]));
    (woven.chain(waiting).chain(keys.theirs.iter().copied()).collect(), agreed.is_none())
}

fn clash(path: &[&str], values: Sides<Option<&Value>>) -> String {
    let key = words::key(path);
    match (values.ours, values.theirs) {
        (Some(ours), Some(theirs)) => {
            format!("{key} is {} in ours and {} in theirs", words::value(ours), words::value(theirs))
        }
        (None, _) => format!("ours removed {key}, and theirs changed it"),
        (_, None) => format!("theirs removed {key}, and ours changed it"),
    }
}
