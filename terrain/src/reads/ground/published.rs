//! The ground channel's frames, kept as files for a game that has no daemon.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use rayon::prelude::*;
use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    socket::{GroundChannel, GroundHeader},
    surface::Model,
    wording::name_of,
};
use xxhash_rust::xxh3::xxh3_128;

use super::{level::Level, resolved_materials, water};
use crate::{
    Map, fitted,
    grid::{Rect, TILE},
    json::Json,
    progress::Steps,
};

/// A game fetches only the parts near its player.
const PART_SAMPLES: usize = 8 * TILE;
/// A larger map also has an overview, of at most the second number of cells. Clients choose its level by the same rule.
const WHOLE_CELLS: usize = 2048;
const OVERVIEW_CELLS: usize = 1024;

/// Hands each of a map's files to `keep` with a name made from its content, and gives the name of the
/// one that lists the others. `heading` is the first keys of that one.
pub fn publish(
    map: &Map,
    mut heading: Value,
    models: &[Model],
    keep: impl Fn(&str, &[u8]) -> Result<(), Problem> + Sync,
) -> Result<String, Problem> {
    map.obstacle().map_or(Ok(()), Err)?;
    let keep = |bytes: &[u8], extension| {
        let name = format!("{:032x}.{extension}", xxh3_128(bytes));
        keep(&name, bytes).map(|()| name)
    };
    let parts = parts_of(map);
    let steps = Steps::new(parts.len());
    let publish_part = |(level, rect): (Level, Rect)| {
        steps.advance();
        let frames = frames_of(map, level, rect);
        let entry = |file| {
            let channel = name_of(&level.channel);
            json!({ "channel": channel, "level": level.level, "column": rect.left, "row": rect.top, "width": rect.width(), "height": rect.height(), "file": file })
        };
        (!frames.is_empty()).then(|| keep(&pack(&frames), "bin").map(entry))
    };
    let parts: Vec<Value> = parts.into_par_iter().filter_map(publish_part).collect::<Result<_, _>>()?;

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
        ("parts", parts.into()),
    ];
    entries.into_iter().for_each(|(key, value)| heading[key] = value);
    keep(heading.to_string().as_bytes(), "json")
}

fn parts_of(map: &Map) -> Vec<(Level, Rect)> {
    let (spec, cells) = (map.grid_spec(), map.grid_spec().cell_count().longer());
    let overview =
        (cells > WHOLE_CELLS).then(|| cells.div_ceil(OVERVIEW_CELLS).next_power_of_two().ilog2() as u8);
    let sheets = [0]
        .into_iter()
        .chain(overview)
        .flat_map(|level| [(GroundChannel::Heights, level), (GroundChannel::Materials, level)]);
    let mut parts = Vec::new();
    for (channel, level) in sheets.chain([(GroundChannel::Scatter, 0), (GroundChannel::Scatter, 1)]) {
        let level = Level { channel, level };
        let whole = level.samples_in(spec.points().whole(), spec);
        let spans = |samples: usize| {
            // The last point goes with the cells before it.
            let count = (samples - usize::from(channel == GroundChannel::Heights)).div_ceil(PART_SAMPLES);
            (0..count).map(move |part| {
                part * PART_SAMPLES..if part + 1 == count { samples } else { (part + 1) * PART_SAMPLES }
            })
        };
        for rows in spans(whole.height()) {
            parts.extend(spans(whole.width()).map(|columns| (level, Rect::new(columns, rows.clone()))));
        }
    }
    parts.push((Level { channel: GroundChannel::Waters, level: 0 }, spec.cells().whole()));
    parts
}

fn frames_of(map: &Map, level: Level, rect: Rect) -> Vec<Vec<u8>> {
    let mut frames = match level.channel {
        GroundChannel::Waters => water::frames(None, map),
        GroundChannel::Scatter => {
            rect.tiles().map(|index| level.encode(map, index.rect().intersection(rect))).collect()
        }
        _ => vec![level.encode(map, rect)],
    };
    frames.retain(|frame| frame.len() > GroundHeader::BYTES);
    frames
}

/// Compressed here, since static hosts leave a file of unknown type as it is.
fn pack(frames: &[Vec<u8>]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::new(4));
    let written = frames.iter().try_for_each(|frame| {
        packed.write_all(&(frame.len() as u32).to_le_bytes()).and_then(|()| packed.write_all(frame))
    });
    written.and_then(|()| packed.finish()).expect("memory takes every write")
}
