//! The vectorised loops that move heights. A tool supplies a [`Movement`]; the loops supply the
//! weights, the tiles, the marks and the threads.
//!
//! Only `+ − × ÷` and square root are used, never a fused multiply-add, so every instruction set
//! rounds alike. tests/terrain/definition holds the slow, obvious version that they must all match.

mod dab;
mod field;
mod sheet;

use fearless_simd::{dispatch, prelude::*};
pub use sheet::Sheet;
use spawnite_protocol::edit::Shape;

use crate::{
    Engine,
    base::Base,
    grid::{Blank, Grid, Marks, Tile, TileIndex, TileMarks, UNTOUCHED},
    place::{Footprint, TileWeights},
};

/// The widest vector of any instruction set, in samples.
const WIDEST: usize = 16;

/// A vector of neighbouring points in one row.
pub struct Lanes<S: Simd> {
    pub simd: S,
    pub weight: S::f32s,
    /// What the layers together add to the base, in millimetres.
    pub offset: S::i32s,
    /// The base beneath them. 0 unless the movement asks for it.
    pub beneath: S::i32s,
    /// The movement's own value for each point. 0 unless it gives them.
    pub value: S::f32s,
    /// The first lane's place in the grid.
    pub column: usize,
    pub row: usize,
}

impl<S: Simd> Lanes<S> {
    /// The offset moved by some millimetres and rounded, half to even. Only its lowest bit enters
    /// the float sum, so a high offset costs no precision.
    #[inline(always)]
    pub fn moved_by(&self, millimetres: S::f32s) -> S::i32s {
        let odd = self.offset & 1;
        self.offset - odd + (millimetres + odd.to_float::<S::f32s>()).round_ties_even().to_int::<S::i32s>()
    }
}

/// A height tool's arithmetic.
pub trait Movement: Sync {
    const READS_BENEATH: bool = false;
    const READS_VALUES: bool = false;

    /// Works out a value for each point of a tile, before the tile is moved.
    fn values(&self, _: TileIndex, _: &mut TileWeights) {}

    /// The new offsets. Lanes out of reach hold any value, and their results are dropped.
    fn offsets<S: Simd>(&self, lanes: Lanes<S>) -> S::i32s;
}

/// One tile as a kernel works on it.
struct Work<'a> {
    index: TileIndex,
    tile: &'a mut Tile,
    marks: &'a mut TileMarks,
    beneath: Option<&'a Tile>,
    values: Option<&'a TileWeights>,
}

impl Work<'_> {
    /// Moves the reached lanes of one vector, and marks them.
    #[inline(always)]
    fn step<S: Simd, M: Movement>(
        &mut self,
        simd: S,
        movement: &M,
        (column, row): (usize, usize),
        weight: S::f32s,
        reached: S::mask32s,
    ) {
        let lanes = column..column + S::i32s::LEN;
        let samples = &mut self.tile.0[row][lanes.clone()];
        let (old, zero) = (S::i32s::from_slice(simd, samples), S::i32s::splat(simd, 0));
        let beneath = match self.beneath {
            Some(beneath) if M::READS_BENEATH => S::i32s::from_slice(simd, &beneath.0[row][lanes.clone()]),
            _ => zero,
        };
        let value = match self.values {
            Some(values) if M::READS_VALUES => S::f32s::from_slice(simd, &values.0[row][lanes]),
            _ => S::f32s::splat(simd, 0.0),
        };
        let corner = self.index.rect();
        let offset = old.simd_eq(UNTOUCHED).select(zero, old);
        let new = movement.offsets(Lanes {
            simd,
            weight,
            offset,
            beneath,
            value,
            column: corner.left + column,
            row: corner.top + row,
        });
        reached.select(new, old).store_slice(samples);
        self.marks.0[row] |= reached.to_bitmask() << column;
    }
}

/// Moves every point of a footprint, and marks it as written.
pub fn run<M: Movement>(
    engine: Engine,
    grid: &mut Grid,
    marks: &mut Marks,
    base: &Base,
    footprint: Footprint,
    movement: &M,
) {
    let span = footprint.bounds().tile_span();
    let bands = grid.tiles.bands_mut(span.rows()).iter_mut().zip(marks.tiles.bands_mut(span.rows()));
    engine.each(bands, footprint.bounds().area(), |offset, (band, marks)| {
        for column in span.columns() {
            let index = TileIndex { row: span.top + offset, column };
            let mut on_tile = |kernel: &dyn Fn(Work)| {
                let beneath = M::READS_BENEATH.then(|| base.tile(index));
                let values = M::READS_VALUES.then(|| {
                    let mut values = Box::new(TileWeights::BLANK);
                    movement.values(index, &mut values);
                    values
                });
                kernel(Work { index, tile: band.tile_mut(column), marks: marks.tile_mut(column), beneath: beneath.as_deref(), values: values.as_deref() });
            };
            match footprint {
                Footprint::Dab(dab) if dab::misses(dab, index) => {}
                Footprint::Dab(dab) if dab.brush_shape.shape == Shape::Circle => {
                    on_tile(&|work| dispatch!(engine.level, simd => dab::press::<_, M, true>(simd, dab, work, movement)));
                }
                Footprint::Dab(dab) => {
                    on_tile(&|work| dispatch!(engine.level, simd => dab::press::<_, M, false>(simd, dab, work, movement)));
                }
                Footprint::Field(field, _) => {
                    if let Some(weights) = field.weights(index) {
                        on_tile(&|work| dispatch!(engine.level, simd => field::press(simd, &weights, work, movement)));
                    }
                }
            }
        }
    });
}
