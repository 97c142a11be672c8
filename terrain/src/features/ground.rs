//! The ground that one stage of earthworks is given, and hands on.

use std::{collections::BTreeSet, ops::Range};

use crate::{
    base::{Base, Heightfield},
    geometry::{Extent, Position},
    grid::{Grid, Lattice, Rect, TileIndex, UNTOUCHED},
    materials::MaterialId,
    waters::level_at,
};

/// Three grids with the size of the map's points.
#[derive(Clone)]
pub struct Ground {
    /// From the base.
    pub offsets: Grid,
    /// A [`Surfacing`] for each cell.
    pub surfacing: Grid,
    /// The lakes' and rivers' levels.
    pub water: Grid,
}

impl Ground {
    pub fn grids(&self) -> [&Grid; 3] {
        [&self.offsets, &self.surfacing, &self.water]
    }

    /// The tiles in which the two may differ.
    pub fn unshared(&self, other: &Self) -> BTreeSet<TileIndex> {
        let pairs = self.grids().into_iter().zip(other.grids());
        pairs.flat_map(|(ours, theirs)| ours.tiles.unshared(&theirs.tiles)).collect()
    }
}

/// What features do to one cell, packed into a sample.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Surfacing {
    pub material: u8,
    /// Hundredths of the material.
    pub amount: u8,
    pub clears_trees: bool,
    pub clears_tufts: bool,
    /// No grass grows through a prop's floor.
    pub clears_cover: bool,
    /// A road's banks leave it alone.
    pub is_pad: bool,
}

impl Surfacing {
    #[inline]
    pub fn of(sample: i32) -> Self {
        let [material, amount, flags, _] = sample.max(0).to_le_bytes();
        Self {
            material,
            amount,
            clears_trees: flags & 1 != 0,
            clears_tufts: flags & 2 != 0,
            is_pad: flags & 4 != 0,
            clears_cover: flags & 8 != 0,
        }
    }

    pub fn sample(self) -> i32 {
        let flags = u8::from(self.clears_trees)
            | u8::from(self.clears_tufts) << 1
            | u8::from(self.is_pad) << 2
            | u8::from(self.clears_cover) << 3;
        if self == Self::default() {
            UNTOUCHED
        } else {
            i32::from_le_bytes([self.material, self.amount, flags, 0])
        }
    }

    pub fn paint(self) -> Option<(MaterialId, u8)> {
        (self.amount > 0).then_some((MaterialId(self.material), self.amount))
    }
}

/// Some ground on its base, to read in millimetres.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub base: &'a Base,
    pub points: Lattice,
    pub cells: Lattice,
    /// Only a sea that the map sets counts. The default one lies under all of the base.
    pub sea: Option<f64>,
    pub ground: &'a Ground,
}

impl<'a> Site<'a> {
    pub fn on<'b>(self, ground: &'b Ground) -> Site<'b>
    where
        'a: 'b,
    {
        Site { ground, ..self }
    }

    pub fn heightfield(self) -> Heightfield<'a> {
        Heightfield { base: self.base, offsets: Some(&self.ground.offsets), points: self.points }
    }

    pub fn height(self, position: Position) -> f64 {
        let height = |(column, row)| {
            f64::from(self.base.height(column, row).0 + self.ground.offsets.get(column, row).unwrap_or(0))
        };
        self.points.around(position).into_iter().map(|(point, share)| height(point) * share).sum()
    }

    /// The lowest and the highest ground on a circle.
    pub fn span_round(self, centre: Position, radius: f64) -> [f64; 2] {
        const DIAGONAL: f64 = std::f64::consts::FRAC_1_SQRT_2;
        let ways = [(1.0, 0.0), (0.0, 1.0), (DIAGONAL, DIAGONAL), (DIAGONAL, -DIAGONAL)];
        let probes =
            ways.into_iter().flat_map(|(x, z)| [radius, -radius].map(|it| centre + Position { x, z } * it));
        let heights = probes.map(|probe| self.height(probe));
        heights.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], it| [low.min(it), high.max(it)])
    }

    /// The level of the water that stands over ground of some height at a position.
    pub fn water_over(self, position: Position, height: f64) -> Option<f64> {
        let levels = [level_at(&self.ground.water, &self.points, position), self.sea];
        levels.into_iter().flatten().reduce(f64::max).filter(|&level| level > height)
    }

    /// The tiles whose points decide the heights within an extent. Off the map, those are its edge's.
    pub fn tiles_under(self, extent: Extent) -> Rect {
        let map = self.points.map_extent;
        let on_map = Extent { min: map.clamp(extent.min), max: map.clamp(extent.max) };
        self.points.within(on_map.grown(self.points.step)).tile_span()
    }

    /// Whether any of some tiles lies under a work's extent, or under the cells round it that the work reads.
    pub fn touches(self, extent: Extent, tiles: &BTreeSet<TileIndex>) -> bool {
        let span = self.tiles_under(extent.grown(3.0 * self.points.step));
        let in_row =
            |row, Range { start, end }| TileIndex { row, column: start }..TileIndex { row, column: end };
        !tiles.is_empty() && span.rows().any(|row| tiles.range(in_row(row, span.columns())).next().is_some())
    }
}
