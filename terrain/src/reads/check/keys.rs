//! Keys that do nothing, being misspelt or in the wrong place.

use std::mem::discriminant;

use serde_json::{Value, json};
use spawnite_protocol::{
    conform::{StrayKey, stray_keys},
    json::{Object, subject},
    reads::Finding,
    wording::{escaped, near_miss, quoted},
};

use super::fixes::{Defect, MAX_LISTED, first_that_works, setting};
use crate::{Map, map::SCHEMA, scatter::unless_own_kind};

/// Unknown keys that are near misses of known ones. `file` names a file other than the map's.
pub fn misspelt_keys<'a>(
    json: &'a Value,
    schema: &Object,
    file: &'a str,
) -> impl Iterator<Item = Finding> + use<'a> {
    misspellings(json, schema).map(move |(stray, meant)| finding(&stray, &meant, file))
}

pub fn misspelt_in(map: &Map) -> impl Iterator<Item = Defect<'_>> {
    misspellings(map.fields(), &SCHEMA).map(move |(stray, meant)| {
        Defect::new(finding(&stray, &meant, ""), move || {
            let plain = respelling(map.fields(), &stray, &meant)?;
            let mut keeping_edits = plain.clone();
            keeping_edits["onBaseMove"] = "keep-heights".into();
            first_that_works(map, [vec![plain], vec![keeping_edits]], |_| true)
        })
    })
}

/// The map and its regions have one form of scatter, though each heeds a key that the other does not.
pub fn ignored_in(map: &Map) -> impl Iterator<Item = Finding> {
    let fields = &map.plan.fields;
    let clearing = (fields.scatter.clearing > 0.0)
        .then(|| "scatter.clearing does nothing on the map itself: put it in a region's scatter".to_owned());
    let regions = fields.regions.iter();
    let kinds = regions.filter(|(_, it)| it.scatter.as_ref().is_some_and(|own| !own.kinds.is_empty())).map(|(name, _)| {
        let name = escaped(name);
        format!("regions.{name}.scatter.kinds does nothing: define them in the map's scatter.kinds, and give their densities here")
    });
    clearing
        .into_iter()
        .chain(kinds)
        .take(MAX_LISTED)
        .map(|detail| Finding::warning("unsupported-key", detail))
}

fn misspellings<'a>(json: &'a Value, schema: &Object) -> impl Iterator<Item = (StrayKey, String)> + use<'a> {
    let strays = stray_keys(json, schema).into_iter().filter_map(|stray| unless_own_kind(stray, json));
    // The copy of the base repeats the map's own mistakes.
    strays.filter(|stray| !stray.owner.starts_with(&["terrain".into(), "base".into()])).filter_map(|stray| {
        let (meant, owner) =
            (near_miss(&stray.key, &stray.known)?.to_owned(), json.pointer(&pointer(&stray.owner))?);
        // Beside the key that it resembles, and with another type of value, it is a key of the game's own.
        let is_alike = |other| discriminant(other) == discriminant(&owner[&stray.key]);
        owner.get(&meant).is_none_or(is_alike).then_some((stray, meant))
    })
}

fn pointer(keys: &[String]) -> String {
    keys.iter().map(|it| format!("/{}", it.replace('~', "~0").replace('/', "~1"))).collect()
}

fn finding(stray: &StrayKey, meant: &str, file: &str) -> Finding {
    let owner = escaped(&subject(&stray.owner));
    let place: String =
        [&owner, file].iter().filter(|it| !it.is_empty()).map(|it| format!(" in {it}")).collect();
    let (key, meant) = (quoted(&stray.key), quoted(meant));
    Finding::warning(
        "unknown-key",
        format!("the key {key}{place} is unknown and does nothing: did you mean {meant}?"),
    )
}

/// Gives the value its right key, unless that key is there too.
fn respelling(fields: &Value, stray: &StrayKey, meant: &str) -> Option<Value> {
    let mut fields = fields.clone();
    let owner = fields.pointer_mut(&pointer(&stray.owner))?.as_object_mut()?;
    let value = owner.shift_remove(&stray.key).filter(|_| !owner.contains_key(meant))?;
    owner.insert(meant.into(), value.clone());
    // A merge patch can only replace a list whole.
    let lists = (0..stray.owner.len()).map(|depth| &stray.owner[..depth]);
    let list =
        lists.filter_map(|path| Some((path, fields.pointer(&pointer(path))?))).find(|it| it.1.is_array());
    Some(match list {
        Some((path, list)) => setting(path, list.clone()),
        None => setting(&stray.owner, json!({ &stray.key: null, meant: value })),
    })
}
