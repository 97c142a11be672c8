//! Which of a map's keys moved the base under its edits.

use indexmap::IndexMap;
use spawnite_protocol::{
    json::{self, subject},
    map_file::BaseFields,
    wording::{escaped, list},
};

use crate::{
    Map,
    base::Shape,
    document::{
        Role, base_keys,
        diff::{Step, value_steps},
    },
    geometry::Position,
    grid::Marks,
    json::Json,
};

/// Each change is tried at this many of the moved points, and only so many changes are tried.
const POINTS_TRIED: usize = 1000;
const CHANGES_TRIED: usize = 30;

/// `hills.amplitude went from 4 to 30, and regions.camp was added`. A change elsewhere on the map is left out.
pub fn causes(map: &Map, moved: &Marks) -> Option<String> {
    let of_base = |json: &Json| -> Json {
        let empty = |key| Role::MAP.child(key).is_container().then(Json::object);
        base_keys().filter_map(|key| Some((key, json.get(key).cloned().or_else(|| empty(key))?))).collect()
    };
    let (old, new) = (of_base(&map.json()["terrain"]["base"]), of_base(map.json()));
    let steps = value_steps(&old, &new);
    let mut changes: Vec<(String, Option<BaseFields>)> =
        steps.iter().take(CHANGES_TRIED).map(|step| (to_text(step), without(step, &old, &new))).collect();
    changes.extend(reorderings(map));

    let points = moved.samples().step_by(moved.count().div_ceil(POINTS_TRIED).max(1));
    let points: Vec<(Position, i32)> = points
        .map(|(column, row)| {
            (map.grid_spec().points().position(column, row), map.evaluator.base.height(column, row).0)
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
    let mut causes: Vec<String> =
        if mattering.is_empty() { others } else { mattering }.into_iter().map(|it| it.0).collect();
    causes.extend(
        (steps.len() > CHANGES_TRIED).then(|| format!("{} more keys changed", steps.len() - CHANGES_TRIED)),
    );
    (!causes.is_empty()).then(|| list(&causes, "and"))
}

fn to_text(step: &Step) -> String {
    let key = escaped(&subject(&step.path().iter().map(ToString::to_string).collect::<Vec<_>>()));
    match step {
        Step::Add { .. } => format!("{key} was added"),
        Step::Remove { .. } => format!("{key} was removed"),
        Step::Replace { old: Json::Number(was), value: Json::Number(is), .. } => {
            format!("{key} went from {was} to {is}")
        }
        Step::Replace { .. } => format!("{key} changed"),
    }
}

/// The base's keys with one step taken back.
fn without(step: &Step, old: &Json, new: &Json) -> Option<BaseFields> {
    let mut undone = new.clone();
    match old.at(step.path()) {
        Some(was) => *undone.make_at(step.path()) = was.clone(),
        None => undone.remove_at(step.path()),
    }
    json::read(&undone.to_value()).ok()
}

/// Each table that is in another order, with the base's keys as they would be in the old one.
fn reorderings(map: &Map) -> Vec<(String, Option<BaseFields>)> {
    let Some(old) = map.document.terrain.base.as_deref().cloned() else {
        return Vec::new();
    };
    let (old, new) = (old.in_order(), map.document.base_fields());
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
