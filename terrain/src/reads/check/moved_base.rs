//! Which of a map's keys moved the base under its edits.

use indexmap::IndexMap;
use serde_json::{Value, json};
use spawnite_protocol::{
    json::{self, subject},
    map_file::BaseFields,
    wording::{escaped, list},
};

use crate::{
    Map,
    base::Shape,
    change::fields::{Step, value_steps},
    geometry::Position,
    grid::Marks,
    map::BASE_KEYS,
};

/// Each change is tried at this many of the moved points, and only so many changes are tried.
const POINTS_TRIED: usize = 1000;
const CHANGES_TRIED: usize = 30;

/// `hills.amplitude went from 4 to 30, and regions.camp was added`. A change elsewhere on the map is left out.
pub fn causes(map: &Map, moved: &Marks) -> Option<String> {
    let of_base = |json: &Value| -> Value {
        let table = |key| ["regions", "paths"].contains(&key).then(|| json!({}));
        BASE_KEYS
            .iter()
            .filter_map(|&key| Some((key, json.get(key).cloned().or_else(|| table(key))?)))
            .collect()
    };
    let (old, new) = (of_base(&map.fields()["terrain"]["base"]), of_base(map.fields()));
    let steps = value_steps(&old, &new);
    let mut changes: Vec<(String, Option<BaseFields>)> = steps
        .iter()
        .take(CHANGES_TRIED)
        .map(|step| (to_text(step, &old), without(step, &old, &new)))
        .collect();
    changes.extend(reorderings(map));

    let points = moved.samples().step_by(moved.count().div_ceil(POINTS_TRIED).max(1));
    let points: Vec<(Position, i32)> = points
        .map(|(column, row)| {
            (map.grid_spec().points().position(column, row), map.plan.base.height(column, row).0)
        })
        .collect();
    let matters = |undone: &Option<BaseFields>| {
        let shape =
            undone.as_ref().and_then(|it| Shape::new(it, map.grid_spec().extent(), map.library()).ok());
        shape.is_none_or(|shape| {
            let mut sampler = shape.sampler(map.grid_spec().points().extent_of(moved.bounds()));
            points.iter().any(|&(position, height)| sampler.height(position).0 != height)
        })
    };
    // Where one change hides another, none matters alone.
    let (mattering, others): (Vec<_>, Vec<_>) = changes.into_iter().partition(|(_, undone)| matters(undone));
    let mut to_finding: Vec<String> =
        if mattering.is_empty() { others } else { mattering }.into_iter().map(|it| it.0).collect();
    to_finding.extend(
        (steps.len() > CHANGES_TRIED).then(|| format!("{} more keys changed", steps.len() - CHANGES_TRIED)),
    );
    (!to_finding.is_empty()).then(|| list(&to_finding, "and"))
}

fn to_text(step: &Step, old: &Value) -> String {
    let key = escaped(&subject(&step.path().iter().map(ToString::to_string).collect::<Vec<_>>()));
    match (step, step.path().iter().fold(old, |owner, key| &owner[key])) {
        (Step::Add { .. }, _) => format!("{key} was added"),
        (Step::Remove { .. }, _) => format!("{key} was removed"),
        (Step::Replace { value, .. }, Value::Number(was)) if value.is_number() => {
            format!("{key} went from {was} to {value}")
        }
        _ => format!("{key} changed"),
    }
}

/// The base's keys with one step taken back.
fn without(step: &Step, old: &Value, new: &Value) -> Option<BaseFields> {
    let ((key, owners), mut undone) = (step.path().split_last()?, new.clone());
    let owner = owners.iter().try_fold(&mut undone, |owner, key| owner.get_mut(key))?.as_object_mut()?;
    match step.path().iter().try_fold(old, |owner, key| owner.get(key)) {
        Some(was) => owner.insert((*key).into(), was.clone()),
        None => owner.shift_remove(*key),
    };
    json::read(&undone).ok()
}

/// Each table that is in another order, with the base's keys as they would be in the old one.
fn reorderings(map: &Map) -> Vec<(String, Option<BaseFields>)> {
    let Some(old) = map.plan.fields.terrain.as_ref().and_then(|block| block.base.clone()) else {
        return Vec::new();
    };
    let (old, new) = (old.in_order(), map.plan.fields.base_fields());
    let (mut regions, mut paths) = (new.clone(), new.clone());
    restore_order(&mut regions.regions, &old.regions);
    restore_order(&mut paths.paths, &old.paths);
    let differs =
        |it: &BaseFields| !it.regions.keys().eq(new.regions.keys()) || !it.paths.keys().eq(new.paths.keys());
    let tables = [("regions", regions), ("paths", paths)].into_iter().filter(|(_, undone)| differs(undone));
    tables.map(|(table, undone)| (format!("the order of {table} changed"), Some(undone))).collect()
}

/// Puts the entries that both tables have in the old one's order. New entries keep their places.
fn restore_order<T: Clone>(table: &mut IndexMap<String, T>, old: &IndexMap<String, T>) {
    let mut shared = old.keys().filter_map(|name| table.get_key_value(name));
    let entries =
        table.iter().filter_map(|own| if old.contains_key(own.0) { shared.next() } else { Some(own) });
    *table = entries.map(|(name, entry)| (name.clone(), entry.clone())).collect();
}
