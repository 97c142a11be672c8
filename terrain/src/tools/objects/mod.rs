//! The tools that handle many things at once, and those for regions, paths, views and properties.
//!
//! They work on the entries' JSON, so that any keys of the game's own go along.

mod entry;
mod group;
mod motion;
mod properties;
mod selected;
mod transform;

pub use entry::edit_entry;
pub use group::{group, remove};
pub use properties::{conformed, set_properties, write_properties};
use spawnite_protocol::{Problem, edit::OnBaseMove};
pub use transform::{paste, transform};

use super::{
    Outcome,
    fields::{check_new_regions, with_fields},
};
use crate::{
    Map,
    document::{Sort, base_keys},
    json::Json,
};

/// The outcome of giving a map new JSON.
fn finish(
    map: &Map,
    mut json: Json,
    on_base_move: Option<OnBaseMove>,
    summary: String,
) -> Result<Outcome, Problem> {
    drop_empty_groups(&mut json);
    if base_keys().all(|key| json[key].is_shared_with(&map.json()[key])) {
        return Ok(Outcome::between(map, &map.with_json(json)?, summary));
    }
    let before = map.with_block_described()?;
    if let Some(block) = before.json().get("terrain") {
        json["terrain"] = block.clone();
    }
    let after = before.with_json(json)?;
    check_new_regions(map, &after)?;
    with_fields(map, after, on_base_move, summary)
}

/// A later group of the same name must not begin hidden.
pub fn drop_empty_groups(json: &mut Json) {
    let entries = || Sort::ALL.into_iter().flat_map(|sort| json[sort.table()].members());
    let is_empty = |group: &&str| entries().all(|(_, entry)| entry["group"].as_str() != Some(group));
    let hidden = json["groups"].members().filter(|(_, group)| group.get("hidden").is_some());
    let empty: Vec<String> = hidden.map(|(name, _)| name).filter(is_empty).map(Into::into).collect();
    empty.iter().for_each(|group| remove_entry(json, "groups", group));
}

/// Takes its table out with the last one.
fn remove_entry(json: &mut Json, table: &str, name: &str) {
    if json[table].get(name).is_some() {
        json.remove_at(&[table, name]);
        if json[table].is_empty_object() {
            json.remove_at(&[table]);
        }
    }
}
