use super::Base;
use crate::{
    grid::{Grid, Lattice, Rect, TILE, TileIndex, offset_of},
    progress::checkpoint,
};

/// A base with offsets on top: the ground as it shows.
#[derive(Clone, Copy)]
pub struct Heightfield<'a> {
    pub base: &'a Base,
    pub offsets: Option<&'a Grid>,
    pub points: Lattice,
}

impl Heightfield<'_> {
    /// A rectangle's heights in millimetres, north row first.
    pub fn heights(&self, rect: Rect) -> Vec<i32> {
        let mut heights = vec![0; rect.area()];
        self.read_heights(rect, &mut heights, rect.width());
        heights
    }

    /// Writes a rectangle's heights in millimetres, its rows `stride` apart.
    #[inline(always)]
    pub fn read_heights(&self, rect: Rect, heights: &mut [i32], stride: usize) {
        for index in rect.tiles() {
            // Small reads are too frequent to check on their own. Their callers do.
            if rect.area() >= TILE * TILE {
                checkpoint();
            }
            let (base, part) = (self.base.tile(index), rect.within(index));
            let offsets = self.offsets.and_then(|grid| grid.tiles.get(index));
            let TileIndex { column, row } = index;
            for line in part.rows() {
                let start = (row * TILE + line - rect.top) * stride + column * TILE + part.left - rect.left;
                let (heights, base) =
                    (&mut heights[start..start + part.width()], &base.0[line][part.columns()]);
                match offsets {
                    None => heights.copy_from_slice(base),
                    Some(offsets) => {
                        for ((height, base), offset) in
                            heights.iter_mut().zip(base).zip(&offsets.0[line][part.columns()])
                        {
                            *height = base.wrapping_add(offset_of(*offset));
                        }
                    }
                }
            }
        }
    }
}
