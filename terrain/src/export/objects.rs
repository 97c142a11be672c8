//! The scatter and the props as JSON. A dense map's runs to gigabytes, so it is made as it is sent.

use std::iter::once;

use rayon::prelude::*;
use serde::Serialize;
use spawnite_protocol::map_file::Family;

use super::ExportedFile;
use crate::{Map, Piece, grid::TileIndex, json::Json, progress::Steps};

const TILES_PER_PIECE: usize = 8;

/// An instance to a line, so that the file can be read and diffed.
pub fn file(map: &Map) -> ExportedFile {
    let list =
        |lines: Vec<u8>| format!("[{}\n  ]", String::from_utf8_lossy(lines.get(1..).unwrap_or_default()));
    let (size, center) = (Json::of(&map.grid_spec().size()), map.grid_spec().center());
    let center = center.map(|center| format!("  \"center\": {},\n", Json::of(&center))).unwrap_or_default();
    let head = format!(
        "{{\n  \"size\": {size},\n{center}  \"sea\": {},\n  \"kinds\": {},\n  \"props\": {},\n  \"scatter\": [",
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

/// Each item after a comma and a line end.
fn lines(items: impl IntoIterator<Item = impl Serialize>) -> Vec<u8> {
    let mut lines = Vec::new();
    for item in items {
        lines.extend_from_slice(b",\n    ");
        serde_json::to_writer(&mut lines, &item).expect("memory takes every write");
    }
    lines
}
