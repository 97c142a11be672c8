//! The curve of a road or a river, as stations a few metres apart. Lengths are in millimetres.

use std::ops::Range;

use spawnite_protocol::{Problem, Spot};

use crate::{
    curve::curve_through,
    geometry::{Extent, Position, Segment, ease, mix},
    place::Course,
};

/// Stations that share one bounding box.
const CHUNK: usize = 16;

#[derive(Debug, PartialEq)]
pub struct Line {
    pub stations: Vec<Position>,
    /// How far along it each station is.
    pub distances: Vec<f64>,
    pub half_widths: Vec<f64>,
    /// The station of each point that was given.
    pub corners: Vec<usize>,
    pub is_closed: bool,
    /// Runs of stations, each sharing its last with the next, and the box round their full width.
    pub chunks: Vec<(Range<usize>, Extent)>,
}

impl Line {
    /// `half_widths` has one for each point. `step` is the map's cell.
    pub fn through(along: &[Spot], half_widths: &[f64], step: f64) -> Result<Self, Problem> {
        let given: Vec<Position> = along.iter().map(|&spot| Position::from(spot).rounded()).collect();
        let mut points = given.clone();
        points.dedup();
        if points.len() < 2 {
            return Err(Problem::invalid("the line has no length: give along two points or more, apart"));
        }
        let is_closed = points.len() > 3 && points.first() == points.last();
        let narrowest = half_widths.iter().copied().fold(f64::INFINITY, f64::min);
        let spacing = step.max(2000.0).min(2.0 * step).max(narrowest / 3.0);
        let stations = if is_closed { ring(&points, spacing)? } else { curve_through(&points, spacing)? };
        let corners = given.iter().scan(0, |from, point| {
            *from += stations[*from..].iter().position(|station| station == point)?;
            Some(*from)
        });
        let (corners, distances) = (corners.collect(), Course::distances(&stations));
        let mut line =
            Self { stations, distances, half_widths: Vec::new(), corners, is_closed, chunks: Vec::new() };
        line.half_widths = line.spread(half_widths);
        line.chunks = (0..line.last()).step_by(CHUNK).map(|first| line.chunk_from(first)).collect();
        Ok(line)
    }

    fn chunk_from(&self, first: usize) -> (Range<usize>, Extent) {
        let run = first..(first + CHUNK).min(self.last()) + 1;
        let discs = run.clone().map(|it| Extent::at(self.stations[it]).grown(self.half_widths[it]));
        (run, discs.fold(Extent::at(self.stations[first]), Extent::union))
    }

    pub fn last(&self) -> usize {
        self.stations.len() - 1
    }

    pub fn length(&self) -> f64 {
        self.distances[self.last()]
    }

    /// From a station to the next.
    pub fn run(&self, station: usize) -> f64 {
        self.distances[station + 1] - self.distances[station]
    }

    pub fn extent(&self) -> Extent {
        self.chunks.iter().fold(self.chunks[0].1, |all, chunk| all.union(chunk.1))
    }

    /// A value for each station, eased between those of the given points.
    pub fn spread(&self, values: &[f64]) -> Vec<f64> {
        let mut spread = vec![values[0]; self.stations.len()];
        for (ends, values) in self.corners.windows(2).zip(values.windows(2)) {
            let length = (self.distances[ends[1]] - self.distances[ends[0]]).max(1.0);
            for (station, value) in spread.iter_mut().enumerate().take(ends[1] + 1).skip(ends[0] + 1) {
                let share = ease((self.distances[station] - self.distances[ends[0]]) / length);
                *value = values[0] + (values[1] - values[0]) * share;
            }
        }
        spread
    }

    /// The unit vector to the right of a station, facing along the line.
    pub fn right_of(&self, station: usize) -> Position {
        let ahead = self.stations[(station + 1).min(self.last())] - self.stations[station.saturating_sub(1)];
        Position { x: -ahead.z, z: ahead.x } * (1.0 / ahead.length().max(1.0))
    }

    /// The nearest part of the line whose width, with a margin, covers a position: a station, and the share of
    /// the way to the next.
    pub fn covering(&self, position: Position, margin: f64) -> Option<(usize, f64)> {
        let near = self.chunks.iter().filter(|(_, extent)| extent.distance(position) <= margin);
        let hits = near.flat_map(|(run, _)| run.start..run.end - 1).filter_map(|station| {
            let segment = Segment { from: self.stations[station], to: self.stations[station + 1] };
            let (share, distance) = (segment.nearest_share(position), segment.distance(position));
            let half_width = mix(self.half_widths[station], self.half_widths[station + 1], share);
            (distance <= half_width + margin).then_some((distance, station, share))
        });
        hits.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, station, share)| (station, share))
    }
}

/// A curve through points whose last is their first, as smooth there as anywhere.
fn ring(points: &[Position], spacing: f64) -> Result<Vec<Position>, Problem> {
    let wrapped = [&points[points.len() - 2..points.len() - 1], points, &points[1..2]].concat();
    let curve = curve_through(&wrapped, spacing)?;
    let is_join = |station: &Position| *station == points[0];
    let (first, last) = (curve.iter().position(is_join), curve.iter().rposition(is_join));
    Ok(curve[first.unwrap_or(0)..=last.unwrap_or(curve.len() - 1)].to_vec())
}
