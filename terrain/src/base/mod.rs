//! The base: a map's ground before any edit. Hills, a recipe or an image, then regions, then paths, then the rim.
//!
//! Stored offsets depend on these heights to the millimetre. Golden hashes pin them, and any other
//! output needs a new `generator`.

mod eroded;
mod heightfield;
mod heightmap;
mod hills;
mod landform;
mod path;
mod recipe;
mod shape;

use std::sync::{Arc, OnceLock};

pub use eroded::Design;
pub use heightfield::Heightfield;
pub use heightmap::densities;
pub use path::{PathLine, PathStretch};
use rayon::prelude::*;
pub use recipe::Recipe;
pub use shape::{Disc, Shape};

use crate::{
    Millimetres,
    geometry::{Extent, Position},
    grid::{
        Grid, Lattice, Marks, Rect, TILE, Tile, TileCache, TileIndex, TileMarks, lowest_found, offset_of,
    },
    progress::Steps,
};

/// Enough for all of a 4096 map. Baking a tile takes ten times as long as any read of it.
const KEPT_BYTES: usize = 96 << 20;
/// Lines each way on which a large base is searched for its lowest point.
const SEARCHED_LINES: usize = 384;

/// A shape baked onto a grid, a tile at a time as it is needed. Snapshots share one while the shape holds.
pub struct Base {
    shape: Shape,
    points: Lattice,
    cache: TileCache<Tile>,
    lowest: OnceLock<Millimetres>,
}

impl Base {
    pub fn new(shape: Shape, points: Lattice) -> Self {
        Self { shape, points, cache: TileCache::new(points.size, KEPT_BYTES), lowest: OnceLock::new() }
    }

    pub fn is(&self, shape: &Shape, points: Lattice) -> bool {
        self.shape == *shape && self.points == points
    }

    /// No point of the base lies further from 0.
    pub fn bound(&self) -> Millimetres {
        self.shape.bound()
    }

    /// The lowest and the highest point of its heightmap, if it has one.
    pub fn image_span(&self) -> Option<[Millimetres; 2]> {
        self.shape.image_span()
    }

    /// Heights in millimetres. Those past the map's edge are 0.
    pub fn tile(&self, index: TileIndex) -> Arc<Tile> {
        static LEVEL: std::sync::LazyLock<Arc<Tile>> =
            std::sync::LazyLock::new(|| Arc::new(Tile([[0; TILE]; TILE])));
        if self.bound().0 == 0 {
            return Arc::clone(&LEVEL);
        }
        self.cache.get(index).unwrap_or_else(|| self.cache.put(index, self.bake(index), size_of::<Tile>()))
    }

    pub fn height(&self, column: usize, row: usize) -> Millimetres {
        let index = TileIndex::holding(column, row);
        // On a large map, the next point that is read seldom lies in the same tile.
        let tile = if self.points.size.is_large() { self.cache.get(index) } else { Some(self.tile(index)) };
        let position = self.points.position(column, row);
        let alone = || self.shape.sampler(Extent::at(position)).height(position);
        tile.map_or_else(alone, |tile| Millimetres(tile.0[row % TILE][column % TILE]))
    }

    /// Heights where the given columns and rows cross, north row first, without baking those between.
    pub fn sparse(&self, columns: &[usize], rows: &[usize]) -> Vec<i32> {
        let span =
            |indices: &[usize]| indices.first().map_or(0, |it| *it)..indices.last().map_or(0, |it| it + 1);
        let rect = Rect::new(span(columns), span(rows));
        if rect.is_empty() {
            return Vec::new();
        }
        let mut sampler = self.shape.sampler(self.points.extent_of(rect));
        let crossings = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (column, row)));
        crossings.map(|(column, row)| sampler.height(self.points.position(column, row)).0).collect()
    }

    /// Heights on a square lattice, which may reach past the map's edge.
    pub fn over_square(&self, corner: Position, step: f64, count: usize) -> Vec<i32> {
        let at = |(column, row)| corner + Position { x: column as f64, z: row as f64 } * step;
        let mut sampler = self.shape.sampler(Extent { min: corner, max: at((count, count)) });
        Rect::square(count).samples().map(|it| sampler.height(at(it)).0).collect()
    }

    /// The lowest point. The first call bakes a small map, and searches a large one.
    pub fn lowest(&self) -> Millimetres {
        if let Some(lowest) = self.lowest.get() {
            return *lowest;
        }
        // Worked out before taking the cell: a thread that waits on rayon may be handed a job that asks again.
        // An image bakes quickly, and its lowest point may be a single pit.
        let is_baked = !self.points.size.is_large() || (self.image_span().is_some() && !self.is_vast());
        let lowest = if is_baked { self.lowest_baked() } else { self.lowest_found() };
        *self.lowest.get_or_init(|| lowest)
    }

    fn lowest_baked(&self) -> Millimetres {
        let tiles: Vec<TileIndex> = self.points.whole().tiles().collect();
        let steps = Steps::filling(0.4, tiles.len());
        let lowest_in = |&index: &TileIndex| {
            steps.advance();
            let (tile, part) = (self.tile(index), self.points.whole().within(index));
            tile.0[part.rows()].iter().flat_map(|row| &row[part.columns()]).copied().min()
        };
        Millimetres(tiles.par_iter().filter_map(lowest_in).min().unwrap_or(0))
    }

    fn is_vast(&self) -> bool {
        self.points.whole().is_too_much()
    }

    /// On a vast map the search would miss the deepest of so many like troughs, so it goes by their bound too.
    fn lowest_found(&self) -> Millimetres {
        let hints = Vec::from_iter(self.shape.region_centres().map(|it| self.points.nearest(it)));
        let found = lowest_found(self.points.size, SEARCHED_LINES, &hints, |columns, rows| {
            self.sparse(columns, rows)
        });
        Millimetres(
            self.shape.known_floor().filter(|_| self.is_vast()).map_or(found, |floor| found.min(floor.0)),
        )
    }

    /// The marked points at which this base differs from an older one on the same grid.
    pub fn moved_from(&self, old: &Self, marks: &Marks) -> Marks {
        let mut moved = Marks::new(self.points.size);
        for (index, marked) in marks.tiles.iter() {
            let (old, new) = (old.tile(index), self.tile(index));
            let differing = |row: usize| {
                marked.0[row] & TileMarks::row_where(|column| old.0[row][column] != new.0[row][column])
            };
            moved.add(index, &TileMarks(std::array::from_fn(differing)));
        }
        moved
    }

    /// Corrects edited points' offsets, so that they stand as high over this base as over an older one.
    pub fn keep_heights(&self, old: &Self, moved: &Marks, offsets: &mut Grid) {
        for (index, points) in moved.tiles.iter() {
            let (old, new, offsets) = (old.tile(index), self.tile(index), offsets.tiles.tile_mut(index));
            for (column, row) in points.samples() {
                let offset = &mut offsets.0[row][column];
                *offset = offset_of(*offset) + old.0[row][column] - new.0[row][column];
            }
        }
    }

    fn bake(&self, index: TileIndex) -> Tile {
        let rect = index.rect().intersection(self.points.whole());
        let mut sampler = self.shape.sampler(self.points.extent_of(rect));
        let mut tile = Tile([[0; TILE]; TILE]);
        for (column, row) in rect.samples() {
            tile.0[row % TILE][column % TILE] = sampler.height(self.points.position(column, row)).0;
        }
        tile
    }
}
