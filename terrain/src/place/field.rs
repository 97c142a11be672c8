use std::{borrow::Cow, collections::HashMap};

use spawnite_protocol::{
    Problem, Spot,
    edit::{Figure, Place},
};

use super::{Area, BrushShape, Dab, Leg, Roughness, Trail, trail::Dabs};
use crate::{
    Engine,
    document::Document,
    geometry::{Position, Segment},
    grid::{Blank, Lattice, Rect, TILE, TileIndex, TileMask, Tiles},
    progress::{Steps, checkpoint},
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

    pub fn is_empty(&self) -> bool {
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
    /// How fully the edit's mask holds, in the tiles that have been asked about.
    passing: Option<Tiles<TileMask>>,
    /// Counts the tiles whose weights are read.
    steps: Option<Steps>,
}

enum Source {
    Area(Area),
    /// The strongest weight that the line has given each sample so far.
    Line {
        strongest: Tiles<TileWeights>,
        legs: Vec<(BrushShape, Leg)>,
    },
    /// Weights that a tool worked out for itself.
    Given(Tiles<TileWeights>),
}

impl Field {
    /// With no area it is a line, which starts empty.
    pub fn new(area: Option<Area>, lattice: Lattice, strength: f64, invert: bool) -> Self {
        let reach = area.as_ref().map(|area| lattice.within(area.extent(&lattice))).unwrap_or_default();
        let source = area.map_or_else(
            || Source::Line { strongest: Tiles::new(lattice.size), legs: Vec::new() },
            Source::Area,
        );
        Self { lattice, strength, source, invert, reach, passing: None, steps: None }
    }

    /// A whole place at once, without its mask.
    pub fn of_place(
        place: &Place,
        document: &Document,
        engine: Engine,
        lattice: Lattice,
    ) -> Result<Self, Problem> {
        let mut field =
            Self::new(Area::of(&place.figure, document)?, lattice, place.brush.strength, place.invert);
        if let Figure::Line(points) = &place.figure {
            let brush_shape = BrushShape::of(&place.brush);
            let mut trail = Trail::new(brush_shape);
            for &point in points {
                let (leg, dabs) = trail.advance(point);
                field.draw(engine, brush_shape, &leg, dabs);
            }
        }
        Ok(if place.shaping.rough > 0.0 {
            field.roughened(&Roughness::new(place.shaping.rough), engine)
        } else {
            field
        })
    }

    fn roughened(self, roughness: &Roughness, engine: Engine) -> Self {
        let (lattice, invert, plain) = (self.lattice, self.invert, Self { invert: false, ..self });
        let (margin, mut smooth) =
            ((roughness.reach / lattice.step) as usize + 2, Tiles::<TileWeights>::new(lattice.size));
        for index in plain.reach.tiles() {
            smooth.set(index, plain.weights(index).map(|weights| weights.into_owned().into()));
        }
        let bounds =
            if plain.reach.is_empty() { plain.reach } else { plain.reach.grown(margin, lattice.size) };
        let parts = bounds.tiles().map(|index| (index, index.rect().intersection(lattice.whole())));
        let near = parts.filter(|(_, part)| smooth.within(part.grown(margin, lattice.size)).next().is_some());
        let mut rough: Vec<_> = near.map(|(index, part)| (index, part, TileWeights::BLANK)).collect();
        let weight_at = |(column, row): (usize, usize)| {
            smooth
                .get(TileIndex::holding(column, row))
                .map_or(0.0, |tile| f64::from(tile.0[row % TILE][column % TILE]))
        };
        engine.each(rough.iter_mut(), bounds.area(), |_, (_, part, weights)| {
            checkpoint();
            let (mut roughness, samples) = (roughness.clone(), lattice.extent_of(lattice.whole()));
            for (column, row) in part.samples() {
                let around = lattice.around(samples.clamp(roughness.source(lattice.position(column, row))));
                let shares = around.iter().filter(|(_, share)| *share > 0.0);
                weights.raise(column, row, shares.map(|&(sample, share)| weight_at(sample) * share).sum());
            }
        });
        let mut tiles = Tiles::new(lattice.size);
        rough
            .into_iter()
            .filter(|it| !it.2.is_empty())
            .for_each(|(index, _, it)| tiles.set(index, Some(it.into())));
        Self { invert, ..Self::given(tiles, lattice, plain.strength) }
    }

    pub fn of_dab(dab: &Dab) -> Self {
        let leg = Leg { segment: Segment { from: dab.centre, to: dab.centre }, pressures: [1.0; 2] };
        let mut tiles = Tiles::<TileWeights>::new(dab.lattice.size);
        for index in dab.bounds.tiles() {
            let weights = tiles.tile_mut(index);
            for (column, row) in index.rect().intersection(dab.bounds).samples() {
                weights.raise(column, row, dab.brush_shape.weight(&leg, dab.lattice.position(column, row)));
            }
        }
        Self::given(tiles, dab.lattice, dab.strength)
    }

    pub fn given(weights: Tiles<TileWeights>, lattice: Lattice, strength: f64) -> Self {
        let tiles = weights.iter().fold(Rect::default(), |all, (index, _)| all.union(index.rect()));
        let reach = tiles.intersection(lattice.whole());
        Self {
            lattice,
            strength,
            source: Source::Given(weights),
            invert: false,
            reach,
            passing: None,
            steps: None,
        }
    }

    /// The samples that have a weight, with another.
    pub fn reweighted(&self, weigh: impl Fn(f32) -> f32) -> Self {
        let mut tiles = Tiles::<TileWeights>::new(self.lattice.size);
        self.for_each(self.bounds(), |column, row, weight| {
            tiles.tile_mut(TileIndex::holding(column, row)).0[row % TILE][column % TILE] = weigh(weight);
        });
        Self::given(tiles, self.lattice, self.strength)
    }

    /// Its weights in some bounds, at the samples that pass a test.
    pub fn filtered(&self, bounds: Rect, passes: impl Fn(usize, usize) -> bool) -> Self {
        let mut tiles = Tiles::<TileWeights>::new(self.lattice.size);
        self.for_each(bounds, |column, row, weight| {
            if passes(column, row) {
                tiles.tile_mut(TileIndex::holding(column, row)).raise(column, row, weight.into());
            }
        });
        Self::given(tiles, self.lattice, self.strength)
    }

    /// Has each tile that a tool reads from now on count as a step.
    pub fn count_in(&mut self, steps: Steps) {
        self.steps = Some(steps);
    }

    pub fn bounds(&self) -> Rect {
        if self.invert { self.lattice.whole() } else { self.reach }
    }

    /// Draws a line on by one leg, and returns the samples whose weight may have risen.
    pub fn draw(&mut self, engine: Engine, brush_shape: BrushShape, leg: &Leg, dabs: Dabs) -> Rect {
        let (Source::Line { strongest: tiles, legs }, lattice) = (&mut self.source, self.lattice) else {
            return Rect::default();
        };
        legs.push((brush_shape, *leg));
        let mut drawn = lattice.within(leg.segment.extent().grown(brush_shape.radius));
        let span = drawn.tile_span();
        engine.each(tiles.bands_mut(span.rows()).iter_mut(), drawn.area(), |offset, band| {
            for column in span.columns() {
                let part = TileIndex { row: span.top + offset, column }.rect().intersection(drawn);
                if leg.segment.may_reach(lattice.extent_of(part), brush_shape.reach()) {
                    checkpoint();
                    let weights = band.tile_mut(column);
                    for (column, row) in part.samples() {
                        weights.raise(column, row, brush_shape.weight(leg, lattice.position(column, row)));
                    }
                }
            }
        });
        if brush_shape.can_miss(&lattice) {
            for (centre, pressure) in dabs.chain([(leg.segment.to.rounded(), leg.pressures[1])]) {
                if let Some((column, row)) = Dab::stand_in(brush_shape, centre, &lattice) {
                    tiles.tile_mut(TileIndex::holding(column, row)).raise(column, row, pressure);
                    drawn = drawn.union(Rect::new(column..column + 1, row..row + 1));
                }
            }
        }
        self.reach = self.reach.union(drawn);
        drawn
    }

    /// Judges a mask in the tiles of some bounds that the place comes near.
    pub fn mask(&mut self, engine: Engine, bounds: Rect, passing_in: impl Fn(TileIndex) -> TileMask + Sync) {
        let near = self.spot_bounds(bounds).tiles().filter(|&index| self.reach_in(index).is_some());
        let mut tested: Vec<(TileIndex, TileMask)> = near.map(|index| (index, TileMask::BLANK)).collect();
        engine.each(tested.iter_mut(), bounds.area(), |_, (index, marks)| *marks = passing_in(*index));
        let passing = self.passing.get_or_insert_with(|| Tiles::new(self.lattice.size));
        tested.into_iter().for_each(|(index, marks)| passing.set(index, Some(marks.into())));
    }

    /// The cells that may hold a spot inside the place, given those whose centres may be.
    pub fn spot_bounds(&self, bounds: Rect) -> Rect {
        match &self.source {
            _ if self.invert => self.lattice.whole(),
            Source::Area(area) => self.lattice.within(area.extent(&self.lattice).grown(self.lattice.step)),
            Source::Line { .. } => bounds.grown(2, self.lattice.size),
            Source::Given(_) => bounds,
        }
    }

    /// Tells whether a spot on a tile is inside the place. None if no spot there can be.
    pub fn reach_in(&self, index: TileIndex) -> Option<impl Fn(Position) -> bool> {
        checkpoint();
        let extent = self.lattice.extent_of(index.rect()).grown(self.lattice.step);
        let given = if let Source::Given(tiles) = &self.source { tiles.get(index) } else { None };
        let (area, legs): (_, Vec<&(BrushShape, Leg)>) = match &self.source {
            Source::Given(_) => (None, Vec::new()),
            Source::Area(area) => {
                (Some(area).filter(|area| area.extent(&self.lattice).overlaps(extent)), Vec::new())
            }
            Source::Line { legs, .. } => (
                None,
                legs.iter()
                    .filter(|(brush_shape, leg)| leg.segment.may_reach(extent, brush_shape.reach()))
                    .collect(),
            ),
        };
        (self.invert || area.is_some() || given.is_some() || !legs.is_empty()).then_some(move |position| {
            let (column, row) = self.lattice.nearest(position);
            let weights = legs
                .iter()
                .map(|(brush_shape, leg)| brush_shape.weight(leg, position))
                .chain(area.map(|area| area.weight(position)))
                .chain(given.map(|tile| f64::from(tile.0[row % TILE][column % TILE])));
            let weight = weights.fold(0.0, f64::max);
            (if self.invert { weight < 1.0 } else { weight > 0.0 })
                && self.passing.as_ref().is_none_or(|passing| {
                    passing.get(TileIndex::holding(column, row)).is_some_and(|it| it.marks.holds(column, row))
                })
        })
    }

    /// Tells whether a spot is inside the place.
    pub fn holds(&self) -> impl FnMut(Spot) -> bool {
        let mut tiles = HashMap::new();
        move |spot| {
            let (column, row) = self.lattice.nearest(spot.into());
            let reaches = tiles
                .entry(TileIndex::holding(column, row))
                .or_insert_with_key(|&index| self.reach_in(index));
            reaches.as_ref().is_some_and(|reaches| reaches(self.lattice.map_extent.clamp(spot.into())))
        }
    }

    /// None where no sample of the tile has a weight.
    pub fn weights(&self, index: TileIndex) -> Option<Cow<'_, TileWeights>> {
        self.steps.as_ref().map_or_else(checkpoint, Steps::advance);
        let part = index.rect().intersection(self.reach);
        let mut weights = match &self.source {
            _ if part.is_empty() => None,
            Source::Line { strongest: tiles, .. } | Source::Given(tiles) => {
                tiles.get(index).map(|tile| Cow::Borrowed(&**tile))
            }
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
        if let (Some(weights), Some(passing)) = (&mut weights, &self.passing) {
            let passing = passing.get(index);
            for (column, row) in Rect::square(TILE).samples() {
                let kept = passing.map_or(0.0, |it| it.weight(column, row));
                if kept < 1.0 {
                    weights.to_mut().0[row][column] *= kept as f32;
                }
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
