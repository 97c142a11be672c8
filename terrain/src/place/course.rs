//! A line with a height at each of its points: a ramp's, a road's or a river's.

use std::collections::BTreeSet;

use spawnite_protocol::{Problem, StrokePoint, limits};

use super::TileWeights;
use crate::{
    Engine,
    base::PathLine,
    geometry::{Position, Segment, mix},
    grid::{Blank, Lattice, Rect, TILE, TileIndex, Tiles},
    progress::checkpoint,
};

/// Samples a side that share one search for the segments near them.
const BLOCK: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// No two neighbours are the same.
    pub points: Vec<Position>,
    /// Millimetres, one for each point.
    pub levels: Vec<f64>,
    /// Millimetres from the line to its edge.
    pub radius: f64,
    /// Whether it stops square at its first and last point, instead of rounding them.
    pub square_ends: bool,
}

/// What a course covers of a lattice.
pub struct Band {
    pub weights: Tiles<TileWeights>,
    /// Millimetres, where there is a weight.
    pub levels: Tiles<TileWeights>,
}

impl Course {
    /// A stroke's points, without those given twice in a row.
    pub fn corners(stroke: &[StrokePoint]) -> Vec<Position> {
        let mut points: Vec<Position> =
            stroke.iter().map(|point| Position::from(point.spot).rounded()).collect();
        points.dedup();
        points
    }

    /// How far along a line each of its points is.
    pub fn distances(points: &[Position]) -> Vec<f64> {
        let lengths = points.windows(2).map(|ends| (ends[1] - ends[0]).length());
        let sums = lengths.scan(0.0, |sum, length| {
            *sum += length;
            Some(*sum)
        });
        [0.0].into_iter().chain(sums).collect()
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.points.windows(2).map(|ends| Segment { from: ends[0], to: ends[1] })
    }

    /// Refuses a course that would take too long to lay.
    pub fn check_cost(&self, lattice: &Lattice) -> Result<(), Problem> {
        // Each sample is measured against the segments within two radii, about three times over.
        let width = 4.0 * self.radius / lattice.step + 2.0 * BLOCK as f64;
        let near = |segment: Segment| {
            ((segment.length() / lattice.step + width) * width).min(lattice.whole().area() as f64)
        };
        if 3.0 * self.segments().map(near).sum::<f64>() > limits::SAMPLE_VISITS {
            return Err(Problem::limit(
                "the line has too many points for its width: give fewer, or a smaller radius",
            ));
        }
        Ok(())
    }

    /// `weight` is a sample's at a distance from the line, within the radius.
    pub fn rasterize(&self, engine: Engine, lattice: Lattice, weight: impl Fn(f64) -> f64 + Sync) -> Band {
        let line = PathLine::through(&self.points, self.radius, 0.0);
        let reached: BTreeSet<TileIndex> = self
            .segments()
            .flat_map(|segment| {
                let near = lattice.within(segment.extent().grown(self.radius)).tiles();
                near.filter(move |index| segment.may_reach(lattice.extent_of(index.rect()), self.radius))
            })
            .collect();
        let mut tiles: Vec<_> =
            reached.into_iter().map(|index| (index, TileWeights::BLANK, TileWeights::BLANK)).collect();
        let samples = tiles.len() * TILE * TILE;
        engine.each(tiles.iter_mut(), samples, |_, (index, weights, levels)| {
            checkpoint();
            let Some(near_tile) = line.near(lattice.extent_of(index.rect())) else { return };
            for block in
                blocks(index.rect()).map(|it| it.intersection(lattice.whole())).filter(|it| !it.is_empty())
            {
                let Some(near) = near_tile.near(lattice.extent_of(block)) else { continue };
                for (column, row) in block.samples() {
                    let position = lattice.position(column, row);
                    let distance = near.distance(position);
                    if distance < self.radius && !self.is_past_an_end(position, distance) {
                        weights.raise(column, row, weight(distance));
                        let level = |segment: usize, share| {
                            mix(self.levels[segment], self.levels[segment + 1], share)
                        };
                        levels.0[row % TILE][column % TILE] =
                            near.level_by(position, distance, level).round_ties_even() as f32;
                    }
                }
            }
        });
        let mut band = Band { weights: Tiles::new(lattice.size), levels: Tiles::new(lattice.size) };
        for (index, weights, levels) in tiles.into_iter().filter(|(_, weights, _)| !weights.is_empty()) {
            band.weights.set(index, Some(weights.into()));
            band.levels.set(index, Some(levels.into()));
        }
        band
    }

    fn is_past_an_end(&self, position: Position, distance: f64) -> bool {
        let is_past = |end: Position, inner: Position| {
            (position - end).dot(end - inner) > 0.0 && (position - end).length() <= distance
        };
        let last = self.points.len() - 1;
        self.square_ends
            && (is_past(self.points[0], self.points[1]) || is_past(self.points[last], self.points[last - 1]))
    }
}

fn blocks(tile: Rect) -> impl Iterator<Item = Rect> {
    let starts = tile
        .rows()
        .step_by(BLOCK)
        .flat_map(move |top| tile.columns().step_by(BLOCK).map(move |left| (left, top)));
    starts.map(|(left, top)| Rect::new(left..left + BLOCK, top..top + BLOCK))
}
