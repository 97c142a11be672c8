//! Tools name props `box`, `box-2` and on, so two branches often give one name to two props.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use spawnite_protocol::{json::Object, wording::quoted};

use super::{Side, Sides};
use crate::names::stem;

/// Renames props until one name means one prop in all three versions, and tells of the new names.
pub fn rename_collisions(json: &mut Sides<Value>) -> Vec<String> {
    let mut props = json.as_ref().map(|json| json["props"].as_object().cloned().unwrap_or_default());
    let namesakes = namesakes(&props);
    rename(&mut props.theirs, &namesakes);
    for side in Side::BRANCHES {
        let renamed = renamed_earlier(&props, side);
        rename(&mut props.ancestor, &renamed);
        rename(props.as_mut().take(side.other()), &renamed);
    }
    for side in [Side::Ancestor, Side::Ours, Side::Theirs] {
        if let Some(Value::Object(own)) = json.as_mut().take(side).get_mut("props") {
            *own = std::mem::take(props.as_mut().take(side));
        }
    }
    let describe = |(old, new): &(String, String)| {
        format!("both sides added a prop {}: both are kept, and theirs is now {}", quoted(old), quoted(new))
    };
    namesakes.iter().map(describe).collect()
}

/// A free name for each of theirs' new props whose name ours gave to another.
fn namesakes(props: &Sides<Object>) -> Vec<(String, String)> {
    let Sides { ancestor, ours, theirs } = props;
    let mut taken: HashSet<String> =
        ancestor.keys().chain(ours.keys()).chain(theirs.keys()).cloned().collect();
    let mut numbers = HashMap::new();
    let clashes = theirs.iter().filter(|(name, prop)| {
        !ancestor.contains_key(*name) && ours.get(*name).is_some_and(|own| own != *prop)
    });
    let mut renamed = Vec::new();
    for (name, _) in clashes {
        let number = numbers.entry(stem(name)).or_insert(1_usize);
        let free = loop {
            *number += 1;
            let candidate = format!("{}-{number}", stem(name));
            if taken.insert(candidate.clone()) {
                break candidate;
            }
        };
        renamed.push((name.clone(), free));
    }
    renamed
}

/// The props that an earlier merge renamed on one side, and that the other side has since changed
/// under the old name, as each later commit of a rebased branch does.
fn renamed_earlier(props: &Sides<Object>, side: Side) -> Vec<(String, String)> {
    let (ancestor, own, other) =
        (&props.ancestor, props.as_ref().take(side), props.as_ref().take(side.other()));
    let mut new: Vec<(&String, &Value)> =
        own.iter().filter(|(name, _)| !ancestor.contains_key(*name) && !other.contains_key(*name)).collect();
    let contested = ancestor.iter().filter(|(name, prop)| {
        own.get(*name).is_some_and(|own| own != *prop) && other.get(*name) != Some(prop)
    });
    let follow = |(name, prop): (&String, &Value)| {
        let index = new.iter().position(|(new, copy)| stem(new) == stem(name) && *copy == prop)?;
        Some((name.clone(), new.remove(index).0.clone()))
    };
    contested.filter_map(follow).collect()
}

fn rename(props: &mut Object, names: &[(String, String)]) {
    let names: HashMap<&String, &String> = names.iter().map(|(old, new)| (old, new)).collect();
    let renamed = |(name, prop)| (names.get(&name).map_or(name, |&new| new.clone()), prop);
    *props = std::mem::take(props).into_iter().map(renamed).collect();
}
