//! Keys that the schema does not name.

use std::mem::discriminant;

use serde_json::Value;
use spawnite_protocol::{
    conform::{StrayKey, stray_keys},
    json::{Object, subject},
    reads::Finding,
    wording::{escaped, near_miss, quoted},
};

use crate::json::pointer;

/// Those that are near misses of known ones, each with the key that was meant.
pub fn misspellings<'a>(
    json: &'a Value,
    schema: &Object,
) -> impl Iterator<Item = (StrayKey, String)> + use<'a> {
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

/// `file` names a file other than the map's.
pub fn misspelling_finding(stray: &StrayKey, meant: &str, file: &str) -> Finding {
    let owner = escaped(&subject(&stray.owner));
    let place: String =
        [&owner, file].iter().filter(|it| !it.is_empty()).map(|it| format!(" in {it}")).collect();
    let (key, meant) = (quoted(&stray.key), quoted(meant));
    Finding::warning(
        "unknown-key",
        format!("the key {key}{place} is unknown and does nothing: did you mean {meant}?"),
    )
}

/// The schema cannot know the game's own kinds, whose densities stand beside the built-in ones.
pub fn unless_own_kind(mut stray: StrayKey, fields: &Value) -> Option<StrayKey> {
    if stray.owner.last().is_some_and(|owner| owner == "scatter") {
        stray.known.extend(
            fields["scatter"]["kinds"].as_object().into_iter().flat_map(|kinds| kinds.keys().cloned()),
        );
    }
    (!stray.known.contains(&stray.key)).then_some(stray)
}
