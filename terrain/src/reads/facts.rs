//! What a new map would cost, and a small picture of its ground.

use std::{collections::BTreeMap, sync::Arc};

use indexmap::IndexSet;
use rayon::prelude::*;
use spawnite_protocol::{
    Problem, Size, limits,
    maps::{Facts, NewMap, Sketch},
    wording::{count, number},
};

use crate::{
    Library, Map, MapFile,
    geometry::Position,
    grid::{GridSize, GridSpec, TILE, TileIndex},
    materials::MaterialId,
    surface::Needs,
    units::to_the_millimetre,
};

/// A height such as `-1.234`, with its space.
const FILE_BYTES_PER_POINT: u64 = 6;
const FILE_BYTES_PER_CELL: u64 = 2;
/// The base, the heights and the paint, at four bytes each, and three for what the rules give.
const GRID_BYTES_PER_POINT: u64 = 15;
/// What the caches and the edits may take together, before the edits are paged out.
const MOST_MEMORY: u64 = 768 << 20;
const SKETCH_CELLS: usize = 160;

pub fn facts(spec: GridSpec) -> Facts {
    let GridSize { columns, rows } = spec.points().size;
    let (points, cells) = ((columns * rows) as u64, spec.cell_count().area() as u64);
    let file_bytes = points * FILE_BYTES_PER_POINT + cells * FILE_BYTES_PER_CELL;
    let memory_bytes = (points * GRID_BYTES_PER_POINT + file_bytes).min(MOST_MEMORY);
    let mut text = format!(
        "It runs {}, with {columns} × {rows} points, {} in all. \
         Sculpted and painted all over, it takes about {} of memory, and about {} on disk.",
        spec.describe_span(" m", ["x", "z"]),
        count(points as usize, "height"),
        bytes(memory_bytes),
        bytes(file_bytes)
    );
    if spec.points().whole().is_too_much() {
        text += &format!(
            " Only edited ground is stored, and one edit covers {0} × {0} cells at most.",
            limits::SIDE_AT_ONCE
        );
    }
    Facts {
        extent: spec.size().longer() / 2.0,
        points,
        cells,
        memory_bytes,
        file_bytes,
        fits_github: true,
        text,
    }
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
    let GridSize { columns, rows } = sketch_size(spec);
    // A recipe has no size of its own, so a vast map is drawn as a smaller one.
    let cell = (spec.size().longer() / columns.max(rows) as f64).min(1000.0);
    let size = Size { width: cell * columns as f64, depth: cell * rows as f64 };
    let coarse = MapFile::fresh(&NewMap { size: Some(size), cell: Some(cell), ..request.clone() }, library)?;
    Ok(Sketch { facts: facts(spec), ..sketch_of(coarse.map()) })
}

fn sketch_size(spec: GridSpec) -> GridSize {
    let longer = spec.cell_count().longer();
    spec.cell_count().map(|cells| ((cells * longer.min(SKETCH_CELLS) + longer / 2) / longer).max(1))
}

/// A map's ground at evenly spread cells.
pub fn sketch_of(map: &Map) -> Sketch {
    let (cells, size) = (map.grid_spec().cells(), sketch_size(map.grid_spec()));
    let sampled = cells.size.is_large().then(|| map.sampled_evenly(SKETCH_CELLS));
    let sampled_tiles: BTreeMap<TileIndex, _> = (sampled.iter())
        .flat_map(|it| it.lattice.whole().tiles().map(move |index| (it, index)))
        .map(|(it, index)| {
            (index, it.part(index.rect().intersection(it.lattice.whole()), &Needs::default()).shown)
        })
        .collect();
    let read = |at: usize| {
        // Evenly spaced, since the nearest cells' uneven steps would show as a grid once shaded.
        let along = |sample: usize, samples: usize, count: usize| {
            (
                (2 * sample + 1) * count / (2 * samples),
                ((sample as f64 + 0.5) / samples as f64 - 0.5) * count as f64 * cells.step,
            )
        };
        let (column, x) = along(at % size.columns, size.columns, cells.size.columns);
        let (row, z) = along(at / size.columns, size.rows, cells.size.rows);
        let shown = match sampled.map(|it| it.lattice.nearest(cells.position(column, row))) {
            Some((column, row)) => sampled_tiles[&TileIndex::holding(column, row)][row % TILE][column % TILE],
            None => map.shown_at(column, row),
        };
        (
            to_the_millimetre(map.height_at(cells.map_extent.centre() + Position { x, z }) / 1000.0),
            shown.material,
        )
    };
    let (heights, shown): (Vec<f64>, Vec<MaterialId>) = (0..size.area()).into_par_iter().map(read).unzip();
    let mut colours = IndexSet::new();
    let materials = shown
        .into_iter()
        .map(|id| colours.insert_full(&map.evaluator.catalogue.get(id).swatch).0 as u8)
        .collect();
    let colours = colours.into_iter().cloned().collect();
    Sketch {
        facts: facts(map.grid_spec()),
        side: size.columns,
        rows: size.rows,
        heights,
        materials,
        colours,
        sea: map.sea().metres(),
    }
}
