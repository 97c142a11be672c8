//! A map's resolved ground as files, for a game that has no daemon. docs/reference/builds.md has the format.

mod area;
mod packing;
mod part;
mod plan;

use std::collections::BTreeMap;

pub use area::unbuildable;
use part::Part;
pub use plan::BuildPlan;
use rayon::prelude::*;
use serde_json::{Value, json};
use spawnite_protocol::{Problem, surface::Model};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::resolved_materials;
use crate::{fitted, json::Json, progress::Steps};

/// Hands each of a map's files to `keep` with a name made from its content, and gives the name of the
/// one that lists the others. `heading` is the first keys of that one.
pub fn publish(
    plan: &BuildPlan,
    mut heading: Value,
    models: &[Model],
    keep: impl Fn(&str, &[u8]) -> Result<(), Problem> + Sync,
) -> Result<String, Problem> {
    let (map, steps) = (plan.map, Steps::new(plan.batches.iter().map(Vec::len).sum()));
    // Short names, since a game fetches the list of them before its first frame.
    let keep_part = |part: Part, file: Vec<u8>| {
        let name = format!("{:016x}", xxh3_64(&file));
        keep(&format!("{name}.bin"), &file).map(|()| (part, name))
    };
    let publish_part = |&part: &Part| {
        steps.advance();
        part.file(map).map(|file| keep_part(part, file))
    };
    let mut names: BTreeMap<Part, String> =
        plan.batches.par_iter().flatten_iter().filter_map(publish_part).collect::<Result<_, Problem>>()?;
    for (part, file) in part::waters(map) {
        names.extend([keep_part(part, file)?]);
    }

    let (spec, kinds, props) = (map.grid_spec(), map.scatter_kinds(), map.standing_props());
    let named = || kinds.iter().map(|kind| &kind.model).chain(props.iter().map(|prop| &prop.model)).flatten();
    let models: Vec<&Model> = models.iter().filter(|model| named().any(|name| *name == model.name)).collect();
    let own = |key| map.json().get(key).map_or_else(|| json!({}), Json::to_value);
    let shown = |key, names: Vec<&str>| {
        names.into_iter().map(|name| (name, map.json()[key][name].to_value())).collect()
    };
    let mut grid = json!({ "size": spec.size(), "cell": spec.cell(), "cells": spec.listed_cells() });
    spec.center().into_iter().for_each(|center| grid["center"] = json!(center));
    let entries = [
        ("grid", grid),
        ("sea", json!(map.sea().metres())),
        ("set", json!(map.evaluator.library.shared_materials.set)),
        ("materials", json!(resolved_materials(map))),
        ("kinds", json!(kinds)),
        ("props", json!(props)),
        ("features", json!(fitted::shown(map))),
        ("models", json!(models)),
        ("regions", shown("regions", map.document.shown_regions().map(|it| it.0).collect())),
        ("paths", shown("paths", map.document.shown_paths().map(|it| it.0).collect())),
        ("views", own("views")),
        ("properties", json!(map.document.properties.clone().unwrap_or_default())),
        ("layers", layers(names)),
    ];
    entries.into_iter().for_each(|(key, value)| heading[key] = value);
    let index = heading.to_string();
    let name = format!("{:032x}.json", xxh3_128(index.as_bytes()));
    keep(&name, index.as_bytes()).map(|()| name)
}

/// Each layer's parts, as runs along their rows.
fn layers(names: BTreeMap<Part, String>) -> Value {
    let names = Vec::from_iter(names);
    let run = |run: &[(Part, String)]| -> Value {
        let (row, column) = run[0].0.place;
        [json!(column), json!(row)].into_iter().chain(run.iter().map(|(_, name)| json!(name))).collect()
    };
    let layer = |parts: &[(Part, String)]| {
        let layer = parts[0].0.layer;
        let (channel, level) = layer.channel_and_level();
        let runs = parts.chunk_by(|(one, _), (next, _)| next.place == (one.place.0, one.place.1 + 1));
        json!({ "channel": channel, "level": level, "side": layer.side(), "runs": runs.map(run).collect::<Value>() })
    };
    names.chunk_by(|one, next| one.0.layer == next.0.layer).map(layer).collect()
}
