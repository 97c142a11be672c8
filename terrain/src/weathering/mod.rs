//! Erosion of a map's own ground. It moves ground from point to point, so it works on a patch in one piece, pass after pass.

mod rain;
mod slide;
mod timing;
mod water;

use fearless_simd::dispatch;
pub use rain::Rain;
pub use slide::Slide;
pub use timing::ErosionStep;
pub use water::Water;

use crate::{
    Engine, Map,
    grid::{GridSize, Rect, TILE, TileIndex},
    place::{Field, TileWeights},
};

const DIAGONAL: f32 = std::f32::consts::SQRT_2;
/// A whole number of vectors on any instruction set.
const BLOCK: usize = 16;

/// A rectangle of points as one run of values, with a border of one point that has no weight.
pub struct Window {
    rect: Rect,
    stride: usize,
    /// Millimetres. f32 holds every whole one within the limit exactly.
    heights: Vec<f32>,
    /// With the strength in them.
    weights: Vec<f32>,
}

impl Window {
    pub fn read(map: &Map, engine: Engine, field: &Field, rect: Rect) -> Self {
        let stride = rect.width() + 2;
        let length = stride * (rect.height() + 2) + BLOCK;
        let (mut heights, mut weights) = (vec![0.0; length], vec![0.0; length]);
        let (mut bands, mut rest) = (Vec::new(), (&mut heights[stride..], &mut weights[stride..]));
        for row in rect.tile_span().rows() {
            let band = rect.intersection(Rect::new(rect.columns(), row * TILE..(row + 1) * TILE));
            let (heights, weights) =
                (rest.0.split_at_mut(band.height() * stride), rest.1.split_at_mut(band.height() * stride));
            bands.push((band, heights.0, weights.0));
            rest = (heights.1, weights.1);
        }
        engine.each(bands.into_iter(), rect.area(), |_, (band, heights, weights)| {
            dispatch!(engine.level, _ => read_band(map, field, band, heights, weights));
        });

        // Past the map's edge, the border repeats the edge.
        let size = map.grid_spec().points().size;
        let mut window = Self { rect, stride, heights, weights };
        let bottom = (rect.height() + 1) * stride;
        let rows = (0..stride).flat_map(|column| [column, bottom + column]);
        for index in rows.chain((1..=rect.height()).flat_map(|row| [row * stride, (row + 1) * stride - 1])) {
            let (column, row) = window.nearest_point(index, size);
            window.heights[index] = map.composite(column, row) as f32;
        }
        window
    }

    /// Writes the heights that it has of a tile.
    pub fn write_tile(&self, index: TileIndex, tile: &mut TileWeights) {
        let part = index.rect().intersection(self.rect);
        for row in part.rows() {
            let start = (row - self.rect.top + 1) * self.stride + part.left - self.rect.left + 1;
            tile.0[row % TILE][part.left % TILE..][..part.width()]
                .copy_from_slice(&self.heights[start..start + part.width()]);
        }
    }

    /// The column and the row of a value, in the map's grid.
    fn point_of(&self, index: usize) -> (i64, i64) {
        ((self.rect.left + index % self.stride) as i64 - 1, (self.rect.top + index / self.stride) as i64 - 1)
    }

    /// The same, or the nearest point of the map for a value past its edge.
    fn nearest_point(&self, index: usize, size: GridSize) -> (usize, usize) {
        let (column, row) = self.point_of(index);
        size.clamp(column.max(0) as usize, row.max(0) as usize)
    }

    /// From a value to its four straight neighbours, and then to its four diagonal ones.
    fn neighbours(&self) -> [isize; 8] {
        let down = self.stride as isize;
        [-1, 1, -down, down, -down - 1, -down + 1, down - 1, down + 1]
    }
}

#[inline(always)]
fn read_band(map: &Map, field: &Field, band: Rect, heights: &mut [f32], weights: &mut [f32]) {
    let (stride, strength, mut read) = (band.width() + 2, field.strength as f32, [0; TILE * TILE]);
    for index in band.tiles() {
        let (part, tile) = (index.rect().intersection(band), field.weights(index));
        map.read_heights(part, &mut read, TILE);
        for (line, read) in read.chunks(TILE).take(part.height()).enumerate() {
            let start = line * stride + part.left - band.left + 1;
            heights[start..start + part.width()].iter_mut().zip(read).for_each(|(to, &it)| *to = it as f32);
            let Some(tile) = &tile else { continue };
            let row = &tile.0[(part.top + line) % TILE][part.left % TILE..];
            weights[start..start + part.width()].iter_mut().zip(row).for_each(|(to, it)| *to = it * strength);
        }
    }
}
