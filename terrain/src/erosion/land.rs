//! Ground that is to be given valleys, and what its coarsest grid says of its shape.

use super::{
    drainage::{Descent, Drainage},
    float_grid::{FloatGrid, tent},
};
use crate::{
    Engine,
    geometry::Position,
    noise::{Noise, stretch},
};

/// Keeps this noise apart from all other.
const FIRST_LAYER: usize = 400;
/// Cells of the coarsest grid within which a peak stands for the shape's height.
const REACH: usize = 8;
/// A hollow that is deeper than this share of the relief is kept, and does not silt up.
const DEEP_HOLLOW: f32 = 0.15;

/// In millimetres. Each side has a whole number of the coarsest grid's cells.
pub struct Land {
    /// With any water's surface in place of its bed.
    pub heights: FloatGrid,
    /// How far each point takes part, from 0 to 1. It is negative where streams end, as at water.
    pub weights: FloatGrid,
    /// The first point's column and row on a lattice that is fixed to the map.
    pub corner: [i64; 2],
    pub cell: f32,
    /// Whether it is ground that someone shaped. Its peaks then keep their height and its plains their level, and
    /// streams also end at low spots of its edge and in its deep hollows.
    pub is_shaped: bool,
}

impl Land {
    pub(super) fn halved(&self, engine: Engine) -> Self {
        let weight = |near: [f32; 9]| if near[4] < 0.0 { near[4] } else { tent(near.map(|it| it.max(0.0))) };
        let (weights, smooth) = (self.weights.halved(engine, weight), self.heights.halved(engine, tent));
        // Water keeps its own level.
        let heights =
            FloatGrid::from_fn(smooth.size(), engine, |column, row| match weights.at(column, row) < 0.0 {
                true => self.heights.at(2 * column, 2 * row),
                false => smooth.at(column, row),
            });
        Self { heights, weights, corner: self.corner.map(|it| it / 2), cell: 2.0 * self.cell, ..*self }
    }

    /// Noise from -1 to 1, fixed to the map, with so many cells between its bumps.
    pub(super) fn noise(&self, seed: i64, layer: usize, cells: f64, engine: Engine) -> FloatGrid {
        FloatGrid::from_rows(self.heights.size(), engine, |row, line| {
            let (mut noise, z) =
                (Noise::new(seed, FIRST_LAYER + layer, cells), (self.corner[1] + row as i64) as f64);
            for (column, value) in (self.corner[0]..).zip(line) {
                *value = stretch(noise.at(Position { x: column as f64, z })) as f32;
            }
        })
    }
}

/// Grids of the coarsest size.
pub struct Envelope {
    /// The highest and the lowest ground within a valley's width or so.
    pub top: FloatGrid,
    pub foot: FloatGrid,
    /// How far the ground close by stands over the foot.
    pub rise: FloatGrid,
    /// The shape's own rise over a cell, which its slopes are allowed.
    pub steepness: FloatGrid,
    /// Above 0 in a deep hollow.
    pub basins: FloatGrid,
}

impl Envelope {
    pub fn of(coarse: &Land, fine: &Land, doublings: usize, engine: Engine) -> Self {
        let heights = &coarse.heights;
        let foot = heights.dilated(3 * REACH / 2, engine, f32::min);
        let is_outlet = |point: usize| heights.is_on_the_edge(point) || coarse.weights.values[point] < 0.0;
        let outlets: Vec<bool> = (0..heights.values.len()).map(is_outlet).collect();
        let filled = Drainage::of(heights, &outlets, Descent::Steepest, engine).filled(heights);
        let [lowest, highest] = heights.span();
        Self {
            top: Self::top_of(&fine.heights, doublings, engine),
            rise: heights.dilated(1, engine, f32::max).zip(&foot, |top, foot| top - foot).blurred(4, engine),
            steepness: FloatGrid::from_fn(heights.size(), engine, |x, z| heights.steepness(x, z))
                .blurred(6, engine),
            basins: filled.zip(heights, |filled, height| filled - height - DEEP_HOLLOW * (highest - lowest)),
            foot,
        }
    }

    /// The top of heights whose grid has been doubled so many times.
    pub fn top_of(heights: &FloatGrid, doublings: usize, engine: Engine) -> FloatGrid {
        let highest = |near: [f32; 9]| near.into_iter().fold(f32::MIN, f32::max);
        match doublings {
            0 => heights.dilated(REACH, engine, f32::max),
            1 => heights.halved(engine, highest).dilated(REACH - 1, engine, f32::max),
            _ => Self::top_of(&heights.halved(engine, highest), doublings - 1, engine),
        }
    }
}
