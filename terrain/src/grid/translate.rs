//! Moves samples, exactly, between two grids that have their points in common. Those that fall off are dropped.

use super::{Grid, Lattice, Marks, Rect, TILE, TileIndex};
use crate::progress::checkpoint;

/// A run of one row that lies within one tile of each grid: its length, and its start in each as (column, row).
type Run = (usize, (usize, usize), (usize, usize));

/// The runs of a tile of the old grid.
fn runs(index: TileIndex, old: Lattice, new: Lattice) -> impl Iterator<Item = Run> {
    checkpoint();
    let [east, south] = [0, 1].map(|axis| (new.origin[axis] - old.origin[axis]).round() as isize);
    let own = index.rect().intersection(old.whole());
    let moved = |index: usize, by: isize| index.saturating_add_signed(by);
    let moved = Rect::new(
        moved(own.left, east)..moved(own.right, east),
        moved(own.top, south)..moved(own.bottom, south),
    );
    let moved = moved.intersection(new.whole());
    moved.tiles().flat_map(move |index| {
        let part = index.rect().intersection(moved);
        let source =
            move |row: usize| (part.left.wrapping_add_signed(-east), row.wrapping_add_signed(-south));
        part.rows().map(move |row| (part.width(), source(row), (part.left, row)))
    })
}

impl Grid {
    pub fn translated(&self, old: Lattice, new: Lattice) -> Self {
        let mut grid = Self::new(new.size);
        for (index, tile) in self.tiles.iter() {
            for (length, from, to) in runs(index, old, new) {
                let samples = &tile.0[from.1 % TILE][from.0 % TILE..][..length];
                if samples.iter().any(|&sample| sample != super::UNTOUCHED) {
                    let tile = grid.tiles.tile_mut(TileIndex::holding(to.0, to.1));
                    tile.0[to.1 % TILE][to.0 % TILE..][..length].copy_from_slice(samples);
                }
            }
        }
        grid
    }
}

impl Marks {
    pub fn translated(&self, old: Lattice, new: Lattice) -> Self {
        let mut marks = Self::new(new.size);
        for (index, tile) in self.tiles.iter() {
            for (length, from, to) in runs(index, old, new) {
                let bits = (tile.0[from.1 % TILE] >> (from.0 % TILE)) & (u64::MAX >> (TILE - length));
                if bits != 0 {
                    marks.tiles.tile_mut(TileIndex::holding(to.0, to.1)).0[to.1 % TILE] |=
                        bits << (to.0 % TILE);
                }
            }
        }
        marks
    }
}
