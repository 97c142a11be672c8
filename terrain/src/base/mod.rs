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
    grid::{Grid, Lattice, Marks, Rect, TILE, Tile, TileCache, TileIndex, TileMarks, offset_of},
    progress::Steps,
};

/// A shape baked onto a grid, a tile at a time as it is needed. Snapshots share one while the shape holds.
pub struct Base {
    shape: Shape,
    points: Lattice,
    cache: TileCache<Tile>,
    lowest: OnceLock<Millimetres>,
}

impl Base {
    pub fn new(shape: Shape, points: Lattice) -> Self {
        // Every tile is kept, since baking one takes ten times as long as any read of it.
        Self { shape, points, cache: TileCache::new(points.size, usize::MAX), lowest: OnceLock::new() }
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
        Millimetres(self.tile(TileIndex::holding(column, row)).0[row % TILE][column % TILE])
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

    /// The lowest point. The first call bakes the whole map.
    pub fn lowest(&self) -> Millimetres {
        if let Some(lowest) = self.lowest.get() {
            return *lowest;
        }
        // Worked out before taking the cell: a thread that waits on rayon may be handed a job that asks again.
        let tiles: Vec<TileIndex> = self.points.whole().tiles().collect();
        let steps = Steps::filling(0.4, tiles.len());
        let lowest_in = |&index: &TileIndex| {
            steps.advance();
            let (tile, part) = (self.tile(index), self.points.whole().within(index));
            tile.0[part.rows()].iter().flat_map(|row| &row[part.columns()]).copied().min()
        };
        let lowest = Millimetres(tiles.par_iter().filter_map(lowest_in).min().unwrap_or(0));
        *self.lowest.get_or_init(|| lowest)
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
