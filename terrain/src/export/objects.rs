//! The scatter, the props and all else that is placed, as JSON. A dense map's runs to gigabytes, so it is made as it is sent.

use std::iter::once;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use spawnite_protocol::map_file::Family;

use super::ExportedFile;
use crate::{Map, Piece, fitted, grid::TileIndex, json::Json, progress::Steps, reads};

const TILES_PER_PIECE: usize = 8;

/// An instance to a line, so that the file can be read and diffed.
pub fn file(map: &Map) -> ExportedFile {
    let list =
        |lines: Vec<u8>| format!("[{}\n  ]", String::from_utf8_lossy(lines.get(1..).unwrap_or_default()));
    let (size, center) = (Json::of(&map.grid_spec().size()), map.grid_spec().center());
    let center = center.map(|center| format!("  \"center\": {},\n", Json::of(&center))).unwrap_or_default();
    let named = |table: &str, name: &str| -> Json {
        let own = map.json()[table][name].members().filter(|(key, _)| *key != "name");
        once(("name", name.into())).chain(own.map(|(key, value)| (key, value.clone()))).collect()
    };
    let fields = &map.document;
    let more = [
        ("properties", json!(fields.properties.clone().unwrap_or_default()).to_string()),
        ("regions", list(lines(fields.shown_regions().map(|(name, _)| named("regions", name))))),
        ("paths", list(lines(fields.shown_paths().map(|(name, _)| named("paths", name))))),
        ("features", list(lines(fitted::shown(map)))),
        ("waters", list(lines(waters(map)))),
    ];
    let more: String = more.iter().map(|(key, text)| format!("  \"{key}\": {text},\n")).collect();
    let head = format!(
        "{{\n  \"size\": {size},\n{center}  \"sea\": {},\n  \"kinds\": {},\n  \"props\": {},\n{more}  \"scatter\": [",
        map.sea().metres(),
        list(lines(map.scatter_kinds())),
        list(lines(map.standing_props())),
    );
    let (map, tiles): (Map, Vec<TileIndex>) =
        (map.clone(), map.grid_spec().cells().whole().tiles().collect());
    let steps = Steps::new(tiles.len().div_ceil(TILES_PER_PIECE));
    let of_tiles = (0..tiles.len()).step_by(TILES_PER_PIECE).map(move |first| {
        steps.advance();
        let of_tile =
            |&index| lines(map.standing(index, &Family::ALL).iter().map(|plant| map.instance(plant)));
        tiles[first..].par_iter().take(TILES_PER_PIECE).map(of_tile).collect::<Vec<_>>().concat()
    });
    // The first line of all has no comma before it.
    let scatter = (of_tiles.filter(|lines| !lines.is_empty()).enumerate())
        .map(|(number, lines)| Piece::from(&lines[usize::from(number == 0)..]));
    let pieces = once(head.into_bytes().into()).chain(scatter).chain(once(b"\n  ]\n}\n"[..].into()));
    ExportedFile { length: None, pieces: Box::new(pieces) }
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
