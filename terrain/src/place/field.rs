use std::borrow::Cow;

use super::{Area, Dab, Leg, Nib, trail::Dabs};
use crate::{
    Engine,
    grid::{Blank, Lattice, Rect, TILE, TileIndex, Tiles},
};

/// A weight for each sample of a tile. 0 is out of reach.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct TileWeights(pub [[f32; TILE]; TILE]);

impl Blank for TileWeights {
    const BLANK: Self = Self([[0.0; TILE]; TILE]);
}

impl TileWeights {
    /// Lifts a sample, named by its place in the whole grid, to at least a weight.
    pub fn raise(&mut self, column: usize, row: usize, weight: f64) {
        let held = &mut self.0[row % TILE][column % TILE];
        *held = held.max(weight as f32);
    }

    /// Gives a part of this tile, named by its place in the whole grid, full weight.
    pub fn fill(&mut self, part: Rect) {
        for row in part.rows() {
            self.0[row % TILE][part.left % TILE..][..part.width()].fill(1.0);
        }
    }

    fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().all(|&weight| weight == 0.0)
    }
}

/// A place's weights on one lattice, for a tool that takes each sample once.
pub struct Field {
    pub lattice: Lattice,
    pub strength: f64,
    source: Source,
    invert: bool,
    /// The samples that the place may reach before it is inverted.
    reach: Rect,
}

enum Source {
    Area(Area),
    /// The strongest weight that the line has given each sample so far.
    Line(Tiles<TileWeights>),
}

impl Field {
    /// With no area it is a line, which starts empty.
    pub fn new(area: Option<Area>, lattice: Lattice, strength: f64, invert: bool) -> Self {
        let reach = area.as_ref().map(|area| area.bounds(&lattice)).unwrap_or_default();
        let source = area.map_or_else(|| Source::Line(Tiles::new(lattice.side)), Source::Area);
        Self { lattice, strength, source, invert, reach }
    }

    pub fn bounds(&self) -> Rect {
        if self.invert { self.lattice.whole() } else { self.reach }
    }

    /// Draws a line on by one leg, and returns the samples whose weight may have risen.
    pub fn draw(&mut self, engine: Engine, nib: Nib, leg: &Leg, dabs: Dabs) -> Rect {
        let (Source::Line(tiles), lattice) = (&mut self.source, self.lattice) else { return Rect::default() };
        let mut drawn = lattice.within(leg.segment.extent().grown(nib.radius));
        let span = drawn.tile_span();
        engine.each(tiles.bands_mut(span.rows()).iter_mut(), drawn.area(), |offset, band| {
            for column in span.columns() {
                let part = TileIndex { row: span.top + offset, column }.rect().intersection(drawn);
                if leg.segment.may_reach(lattice.extent_of(part), nib.reach()) {
                    let weights = band.tile_mut(column);
                    for (column, row) in part.samples() {
                        weights.raise(column, row, nib.weight(leg, lattice.position(column, row)));
                    }
                }
            }
        });
        if nib.can_miss(&lattice) {
            for (centre, pressure) in dabs {
                if let Some((column, row)) = Dab::stand_in(nib, centre, &lattice) {
                    tiles.tile_mut(TileIndex::holding(column, row)).raise(column, row, pressure);
                    drawn = drawn.union(Rect::new(column..column + 1, row..row + 1));
                }
            }
        }
        self.reach = self.reach.union(drawn);
        drawn
    }

    /// None where no sample of the tile has a weight.
    pub fn weights(&self, index: TileIndex) -> Option<Cow<'_, TileWeights>> {
        let part = index.rect().intersection(self.reach);
        let mut weights = match &self.source {
            _ if part.is_empty() => None,
            Source::Line(tiles) => tiles.get(index).map(|tile| Cow::Borrowed(&**tile)),
            Source::Area(area) => {
                let mut weights = TileWeights::BLANK;
                area.weigh(&self.lattice, part, &mut weights);
                Some(Cow::Owned(weights))
            }
        };
        if self.invert {
            let inverted = weights.get_or_insert(Cow::Owned(TileWeights::BLANK)).to_mut();
            for (column, row) in self.lattice.whole().within(index).samples() {
                inverted.0[row][column] = 1.0 - inverted.0[row][column];
            }
        }
        weights.filter(|weights| !weights.is_empty())
    }

    /// Calls `visit` with each sample in some bounds that has a weight, as column, row and weight.
    pub fn for_each(&self, bounds: Rect, mut visit: impl FnMut(usize, usize, f32)) {
        for index in bounds.tiles() {
            let Some(weights) = self.weights(index) else { continue };
            for (column, row) in index.rect().samples() {
                let weight = weights.0[row % TILE][column % TILE];
                if weight > 0.0 {
                    visit(column, row, weight);
                }
            }
        }
    }
}
