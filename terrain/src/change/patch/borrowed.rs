//! The materials that unsaved work rests on. A draft carries their entries, so that it still fits a map
//! that has since lost them.

use std::collections::BTreeSet;

use spawnite_protocol::Problem;

use super::{WriteSet, values::Values};
use crate::{
    Change, Map,
    json::{Json, Members},
};

/// The entries, the game's under the map's, of the materials that a side may need and their ancestors.
pub fn entries(values: &Values, write_set: &WriteSet, map: &Map) -> Members {
    let painted = values.fields.palette.iter().filter(|_| write_set.has_paint());
    lineages(painted.map(String::as_str).chain(named(values)), |name| {
        let mut entry = Json::object();
        map.library().entries.get(name).into_iter().for_each(|shared| entry.merge(shared));
        map.json()["materials"].get(name).into_iter().for_each(|own| entry.merge(&own.to_value()));
        let (is_made, catalogue) = (entry.get("from").is_some(), &map.evaluator.catalogue);
        (is_made && catalogue.get(catalogue.find(name)?).from.is_some()).then_some(entry)
    })
}

/// Defines again, in the map itself, those that it lacks and the side needs.
pub fn restore(values: &Values, write_set: &WriteSet, map: &Map) -> Result<Change, Problem> {
    let is_lost = |name: &str| {
        map.evaluator.catalogue.find(name).is_none() && !own_entries(values).any(|(own, _)| own == name)
    };
    if !values.fields.borrowed.keys().any(|name| is_lost(name)) {
        return Ok(Change::new(map.clone(), map.clone(), Default::default()));
    }
    let mut slots = BTreeSet::new();
    for (channel, marks) in write_set.grids().filter(|(it, _)| it.is_indexed()) {
        let grid = values.grids.get(&channel);
        slots.extend(marks.samples().filter_map(|(column, row)| grid?.get(column, row)));
    }
    let painted = slots.into_iter().filter_map(|slot| values.fields.palette.get(slot as usize));
    let lost = lineages(painted.map(String::as_str).chain(named(values)), |name| {
        values.fields.borrowed.get(name).filter(|_| is_lost(name)).cloned()
    });
    let mut fields = map.json().clone();
    lost.into_iter().rev().for_each(|(name, entry)| fields["materials"][&name] = entry);
    Ok(Change::between(map, &map.with_json(fields)?))
}

fn own_entries(values: &Values) -> impl Iterator<Item = (&str, Option<&Json>)> {
    values.fields.entries.iter().filter_map(|entry| entry.of_table("materials"))
}

/// What its own materials are made from, and what its features are surfaced with.
fn named(values: &Values) -> impl Iterator<Item = &str> {
    let features = values.fields.entries.iter().filter_map(|entry| entry.of_table("features"));
    let surfaces = features.filter_map(|(_, feature)| feature?["material"].as_str());
    own_entries(values).filter_map(|(_, entry)| entry?["from"].as_str()).chain(surfaces)
}

/// Each name's entry, then its parent's, for as far as there is one.
fn lineages<'a>(names: impl Iterator<Item = &'a str>, entry_of: impl Fn(&str) -> Option<Json>) -> Members {
    let mut entries = Members::new();
    for name in names {
        let mut next = Some(name.to_owned());
        while let Some(name) = next.take().filter(|name| !entries.contains_key(&**name))
            && let Some(entry) = entry_of(&name)
        {
            next = entry["from"].as_str().map(Into::into);
            entries.insert(name.into(), entry);
        }
    }
    entries
}
