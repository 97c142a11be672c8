//! Sums over all of some ground, edited or not: counted on a tile, or estimated for a large map.

use std::collections::BTreeMap;

use rayon::prelude::*;
use spawnite_protocol::map_file::Family;

use crate::{
    Map,
    geometry::Position,
    grid::{Rect, Tile, TileIndex, TileMarks, lowest_found},
    materials::MaterialId,
    progress::Steps,
    surface::Shown,
};

/// Cells along a large map's longer side that an estimate reads.
const SAMPLED: usize = 256;

/// The least and the most of some samples.
#[derive(Clone, Copy)]
pub struct Span(pub i32, pub i32);

impl Default for Span {
    fn default() -> Self {
        Self(i32::MAX, i32::MIN)
    }
}

impl Span {
    pub fn of(values: impl IntoIterator<Item = i32>) -> Self {
        values.into_iter().fold(Self::default(), |span, value| span.with(Self(value, value)))
    }

    pub fn of_marked(tile: &Tile, marks: &TileMarks) -> Self {
        Self::of(marks.samples().map(|(column, row)| tile.0[row][column]))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

#[derive(Default)]
pub struct Sums {
    pub heights: Span,
    /// How many were read for the shares, the cover and the wet ones.
    pub cells: u64,
    /// Hundredths of a cell that each material shows on.
    pub shares: BTreeMap<MaterialId, u64>,
    pub covered_cells: u64,
    /// Hundredths.
    pub cover: u64,
    pub wet_cells: u64,
    /// Cells' widths.
    pub shoreline: f64,
    /// Instances by family, erased or not.
    pub sown: [usize; 4],
}

impl Sums {
    pub fn add(&mut self, other: &Self) {
        self.heights = self.heights.with(other.heights);
        other.shares.iter().for_each(|(&id, share)| *self.shares.entry(id).or_default() += share);
        self.cells += other.cells;
        self.covered_cells += other.covered_cells;
        self.cover += other.cover;
        self.wet_cells += other.wet_cells;
        self.shoreline += other.shoreline;
        self.sown.iter_mut().zip(other.sown).for_each(|(sum, more)| *sum += more);
    }

    /// Adds cells: what each shows unless it is a hole, and its cover.
    pub fn count_cells(&mut self, cells: impl Iterator<Item = (Option<Shown>, u8)>) {
        let mut shares = [0_u64; 256];
        for (shown, cover) in cells {
            if let Some(Shown { material, overlay, blend }) = shown {
                shares[usize::from(material.0)] += 100 - u64::from(blend);
                shares[usize::from(overlay.0)] += u64::from(blend);
            }
            self.cells += 1;
            self.covered_cells += u64::from(cover > 0);
            self.cover += u64::from(cover);
        }
        self.shares = (0..=u8::MAX).map(MaterialId).zip(shares).filter(|(_, share)| *share > 0).collect();
    }

    pub fn estimated(map: &Map) -> Self {
        let (spec, sampled, planting) =
            (map.grid_spec(), map.sampled_evenly(SAMPLED), &map.evaluator.scatter.planting);
        let (whole, sea) = (sampled.lattice.whole(), f64::from(map.sea().0));
        let square_metres = spec.cell_count().area() as f64 * spec.cell().powi(2) / whole.area() as f64;
        let tiles: Vec<TileIndex> = whole.tiles().collect();
        let steps = Steps::filling(0.8, tiles.len());
        let of_tile = |index: &TileIndex| {
            steps.advance();
            let (rect, mut sums, mut sown) = (index.rect().intersection(whole), Self::default(), [0.0; 4]);
            let part = sampled.part(rect, &planting.needs);
            let cell = |((column, row), shown, cover)| ((!part.is_hole(column, row)).then_some(shown), cover);
            sums.count_cells(part.surface().map(cell));
            let over_sea = Vec::from_iter(
                rect.samples().map(|(column, row)| part.ground.sites.site(column, row).height - sea),
            );
            part.stands(&Family::ALL, |_, kind, each| {
                sown[planting.kinds[kind].family as usize] += each * square_metres
            });
            (Self { sown: sown.map(|count| count.round() as usize), ..sums }, rect, over_sea)
        };
        let (mut all, mut over_sea) = (Self::default(), vec![0.0; whole.area()]);
        for (sums, rect, heights) in tiles.par_iter().map(of_tile).collect::<Vec<_>>() {
            all.add(&sums);
            rect.samples()
                .zip(heights)
                .for_each(|((column, row), it)| over_sea[row * whole.right + column] = it);
        }
        all.wet_cells = over_sea.iter().filter(|&&height| height < 0.0).count() as u64;
        let corners = |(column, row)| {
            [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(east, south)| over_sea[(row + south) * whole.right + column + east])
        };
        let squares = Rect::new(0..whole.right - 1, 0..whole.bottom - 1).samples();
        all.shoreline = squares.map(|it: (usize, usize)| waterline(corners(it))).sum::<f64>()
            * sampled.lattice.step
            / spec.cells().step;
        let lowest = |sign: i32| {
            let read = |columns: &[usize], rows: &[usize]| {
                map.sparse_heights(columns, rows).into_iter().map(|it| sign * it).collect()
            };
            sign * lowest_found(spec.points().size, SAMPLED, &[], read)
        };
        Self { heights: Span(lowest(1), lowest(-1)), ..all }
    }
}

/// The length of the waterline across a cell, in cells, from its corners' heights over the sea.
pub fn waterline([north_west, north_east, south_west, south_east]: [f64; 4]) -> f64 {
    let at = |x, z| Position { x, z };
    let ring = [
        (at(0.0, 0.0), north_west),
        (at(1.0, 0.0), north_east),
        (at(1.0, 1.0), south_east),
        (at(0.0, 1.0), south_west),
    ];
    if ring.iter().all(|(_, height)| (*height < 0.0) == (north_west < 0.0)) {
        return 0.0;
    }
    let crossing = |side: usize| {
        let ((from, one), (to, other)) = (ring[side], ring[(side + 1) % 4]);
        ((one < 0.0) != (other < 0.0)).then(|| from + (to - from) * (one / (one - other)))
    };
    let crossings: Vec<Position> = (0..4).filter_map(crossing).collect();
    crossings.chunks_exact(2).map(|ends| (ends[1] - ends[0]).length()).sum()
}
