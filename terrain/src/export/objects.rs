//! The scatter, the props and all else that is placed, as JSON. A dense map's runs to gigabytes, so it is made as it is sent.

use std::iter::once;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use spawnite_protocol::{map_file::Family, surface::ScatterKind};

use super::{ExportedFile, axes::Axes, engine_objects};
use crate::{Map, Piece, fitted, grid::TileIndex, json::Json, progress::Steps, reads};

const TILES_PER_PIECE: usize = 8;

/// An instance to a line, so that the file can be read and diffed.
pub fn file(map: &Map, axes: Option<Axes>) -> ExportedFile {
    let head = match axes {
        Some(axes) => head_in(axes, map),
        None => head(map),
    };
    let head: String = head.iter().map(|(key, text)| format!("  \"{key}\": {text},\n")).collect();
    let head = format!("{{\n{head}  \"scatter\": [");
    let (map, tiles): (Map, Vec<TileIndex>) =
        (map.clone(), map.grid_spec().cells().whole().tiles().collect());
    let steps = Steps::new(tiles.len().div_ceil(TILES_PER_PIECE));
    let of_tiles = (0..tiles.len()).step_by(TILES_PER_PIECE).map(move |first| {
        steps.advance();
        let of_tile = |&index| {
            let instances = map.standing(index, &Family::ALL).into_iter().map(|plant| map.instance(&plant));
            match axes {
                Some(axes) => lines(instances.map(|it| engine_objects::instance(axes, &it))),
                None => lines(instances),
            }
        };
        tiles[first..].par_iter().take(TILES_PER_PIECE).map(of_tile).collect::<Vec<_>>().concat()
    });
    // The first line of all has no comma before it.
    let scatter = (of_tiles.filter(|lines| !lines.is_empty()).enumerate())
        .map(|(number, lines)| Piece::from(&lines[usize::from(number == 0)..]));
    let pieces = once(head.into_bytes().into()).chain(scatter).chain(once(b"\n  ]\n}\n"[..].into()));
    ExportedFile { length: None, pieces: Box::new(pieces) }
}

/// Every key but `scatter`, with its text.
fn head(map: &Map) -> Vec<(&'static str, String)> {
    let (spec, fields) = (map.grid_spec(), &map.document);
    let named = |table: &str, name: &str| -> Json {
        let own = map.json()[table][name].members().filter(|(key, _)| *key != "name");
        once(("name", name.into())).chain(own.map(|(key, value)| (key, value.clone()))).collect()
    };
    let mut head = vec![("size", Json::of(&spec.size()).to_string())];
    head.extend(spec.center().map(|center| ("center", Json::of(&center).to_string())));
    head.extend([
        ("sea", map.sea().metres().to_string()),
        ("kinds", list(map.scatter_kinds())),
        ("props", list(map.standing_props())),
        ("properties", json!(fields.properties.clone().unwrap_or_default()).to_string()),
        ("regions", list(fields.shown_regions().map(|(name, _)| named("regions", name)))),
        ("paths", list(fields.shown_paths().map(|(name, _)| named("paths", name)))),
        ("features", list(fitted::shown(map))),
        ("waters", list(waters(map))),
    ]);
    head
}

fn head_in(axes: Axes, map: &Map) -> Vec<(&'static str, String)> {
    let kinds = map
        .scatter_kinds()
        .into_iter()
        .map(|it| ScatterKind { draw_distance: it.draw_distance.map(|metres| axes.length(metres)), ..it });
    let mut head = vec![
        ("sea", axes.length(map.sea().metres()).to_string()),
        ("kinds", list(kinds)),
        ("props", list(map.standing_props().iter().map(|prop| engine_objects::prop(axes, prop)))),
        ("properties", json!(map.document.properties.clone().unwrap_or_default()).to_string()),
    ];
    let named = engine_objects::named(axes, map).map(list);
    head.extend(["regions", "paths", "features", "waters"].into_iter().zip(named));
    head
}

fn list(items: impl IntoIterator<Item = impl Serialize>) -> String {
    format!("[{}\n  ]", String::from_utf8_lossy(lines(items).get(1..).unwrap_or_default()))
}

/// Each lake and river with its level as it is now. A river that is a feature has its course there.
fn waters(map: &Map) -> impl Iterator<Item = Value> {
    reads::water_summaries(map).into_iter().map(|it| {
        let mut water = json!({ "name": it.name, "isLake": it.is_lake, "at": it.at, "level": it.level });
        for key in ["points", "halfWidth"] {
            map.document.waters.json()[&it.name]
                .get(key)
                .into_iter()
                .for_each(|value| water[key] = value.to_value());
        }
        water
    })
}

/// Each item after a comma and a line end.
fn lines(items: impl IntoIterator<Item = impl Serialize>) -> Vec<u8> {
    let mut lines = Vec::new();
    for item in items {
        lines.extend_from_slice(b",\n    ");
        serde_json::to_writer(&mut lines, &item).expect("memory takes every write");
    }
    lines
}
