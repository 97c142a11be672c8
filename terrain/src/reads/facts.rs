//! What a new map would cost, and a small picture of its ground.

use std::sync::Arc;

use indexmap::IndexSet;
use rayon::prelude::*;
use spawnite_protocol::{
    Problem,
    maps::{Facts, NewMap, Sketch},
    wording::{count, number},
};

use crate::{
    Library, Map, MapFile,
    geometry::Position,
    grid::{GridSpec, TILE, TileIndex},
    materials::MaterialId,
    units::to_the_millimetre,
};

/// A height such as `-1.234`, with its space.
const FILE_BYTES_PER_POINT: u64 = 6;
const FILE_BYTES_PER_CELL: u64 = 2;
/// The base, the heights and the paint, at four bytes each, and three for what the rules give.
const GRID_BYTES_PER_POINT: u64 = 15;
const GITHUB_LIMIT: u64 = 100 << 20;
const SKETCH_CELLS: usize = 160;

pub fn facts(spec: GridSpec) -> Facts {
    let (side, half) = (spec.cells_per_side() as u64, number(spec.size() / 2.0));
    let (points, cells) = ((side + 1) * (side + 1), side * side);
    let file_bytes = points * FILE_BYTES_PER_POINT + cells * FILE_BYTES_PER_CELL;
    let memory_bytes = points * GRID_BYTES_PER_POINT + file_bytes;
    let mut text = format!(
        "It runs from -{half} to {half} m in x and z, with {} × {} points, {} in all. \
         Sculpted and painted all over, it takes about {} of memory, and its file about {}.",
        side + 1,
        side + 1,
        count(points as usize, "height"),
        bytes(memory_bytes),
        bytes(file_bytes)
    );
    let fits_github = file_bytes <= GITHUB_LIMIT;
    if !fits_github {
        text += " GitHub refuses a file over 100 MiB, so use a larger cell, or Git LFS.";
    }
    Facts { extent: spec.size() / 2.0, points, cells, memory_bytes, file_bytes, fits_github, text }
}

fn bytes(bytes: u64) -> String {
    let (unit, shift) =
        [("GiB", 30), ("MiB", 20)].into_iter().find(|(_, shift)| bytes >> shift > 0).unwrap_or(("KiB", 10));
    let amount = bytes as f64 / f64::from(1 << shift);
    format!("{} {unit}", number(if amount < 10.0 { (amount * 10.0).ceil() / 10.0 } else { amount.round() }))
}

/// The ground that a request would make, on a grid coarse enough to bake at once.
pub fn sketch(request: &NewMap, library: &Arc<Library>) -> Result<Sketch, Problem> {
    let spec = MapFile::fresh(request, library)?.map().grid_spec();
    let side = spec.cells_per_side().min(SKETCH_CELLS);
    // A recipe has no size of its own, so a vast map is drawn as a smaller one.
    let size = spec.size().min(1000.0 * side as f64);
    let coarse = MapFile::fresh(
        &NewMap { size: Some(size), cell: Some(size / side as f64), ..request.clone() },
        library,
    )?;
    Ok(Sketch { facts: facts(spec), ..sketch_of(coarse.map()) })
}

/// A map's ground at evenly spread cells.
pub fn sketch_of(map: &Map) -> Sketch {
    let cells = map.grid_spec().cells();
    let side = cells.side.min(SKETCH_CELLS);
    let cell_of = |sample: usize| (2 * sample + 1) * cells.side / (2 * side);
    let read = |at: usize| {
        let (column, row) = (cell_of(at % side), cell_of(at / side));
        let shown = map.shown(TileIndex::holding(column, row))[row % TILE][column % TILE];
        // Evenly spaced, since the nearest cells' uneven steps would show as a grid once shaded.
        let [x, z] = [at % side, at / side]
            .map(|it| ((it as f64 + 0.5) / side as f64 - 0.5) * cells.side as f64 * cells.step);
        (to_the_millimetre(map.height_at(Position { x, z }) / 1000.0), shown.material)
    };
    let (heights, shown): (Vec<f64>, Vec<MaterialId>) = (0..side * side).into_par_iter().map(read).unzip();
    let mut colours = IndexSet::new();
    let materials = shown
        .into_iter()
        .map(|id| colours.insert_full(&map.evaluator.catalogue.get(id).swatch).0 as u8)
        .collect();
    let colours = colours.into_iter().cloned().collect();
    Sketch { facts: facts(map.grid_spec()), side, heights, materials, colours, sea: map.sea().metres() }
}
