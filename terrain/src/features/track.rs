//! Where a line feature runs, as seen from above. Lengths are in millimetres.

use std::sync::Arc;

use spawnite_protocol::{
    Problem,
    map_file::{Feature, RoadSide},
};

use super::line::Line;
use crate::{
    geometry::{Extent, Position, Segment},
    place::Course,
    units::exact_millimetres,
};

/// A stretch between two corners, which copies share out evenly.
#[derive(Debug, PartialEq)]
pub struct Run {
    pub points: Vec<Position>,
    distances: Vec<f64>,
}

impl Run {
    fn through(mut points: Vec<Position>) -> Option<Self> {
        points.dedup();
        (points.len() > 1).then(|| Self { distances: Course::distances(&points), points })
    }

    pub fn length(&self) -> f64 {
        self.distances[self.points.len() - 1]
    }

    pub fn at(&self, distance: f64) -> Position {
        let next = self.distances.partition_point(|&it| it < distance).clamp(1, self.points.len() - 1);
        let (from, to) = (self.distances[next - 1], self.distances[next]);
        let share = if to > from { ((distance - from) / (to - from)).clamp(0.0, 1.0) } else { 0.0 };
        Segment { from: self.points[next - 1], to: self.points[next] }.at(share)
    }
}

/// Each strand is runs that follow one another. A line has one, or one for each side of its road.
#[derive(Debug, Default, PartialEq)]
pub struct Track {
    pub strands: Vec<Vec<Run>>,
}

impl Track {
    pub fn along(entry: &Arc<Feature>) -> Result<Self, Problem> {
        let along = entry.along.as_deref().unwrap_or_default();
        let points: Vec<Position> = along.iter().map(|&spot| Position::from(spot).rounded()).collect();
        let runs: Vec<Run> = match entry.smooth {
            Some(true) => Vec::from_iter(Run::through(
                Line::through(along, &vec![0.0; along.len().max(1)], 1000.0)?.stations,
            )),
            _ => points.windows(2).filter_map(|ends| Run::through(ends.into())).collect(),
        };
        if runs.is_empty() {
            return Err(Problem::invalid("the line has no length: give along two points or more, apart"));
        }
        Ok(Self { strands: vec![runs] })
    }

    /// The left side runs backward, so that the copies on both sides face the road alike.
    pub fn beside(entry: &Feature, road: &Line) -> Self {
        let offset = exact_millimetres(entry.offset.unwrap_or(0.5));
        let side = |sign: f64| {
            let aside = |station: usize| {
                // A ring's two ends must meet.
                let station = if road.is_closed && station == road.last() { 0 } else { station };
                (road.stations[station]
                    + road.right_of(station) * (sign * (road.half_widths[station] + offset)))
                    .rounded()
            };
            // On the inside of a tight bend the side would double back over the road.
            let is_clear = |&at: &Position| road.covering(at, offset - 50.0 - offset.abs() * 0.05).is_none();
            let mut points: Vec<Position> =
                (0..=road.last()).map(aside).filter(|at| offset < 0.0 || is_clear(at)).collect();
            if sign < 0.0 {
                points.reverse();
            }
            Run::through(points).map(|run| vec![run])
        };
        let signs: &[f64] = match entry.side.unwrap_or(RoadSide::Right) {
            RoadSide::Right => &[1.0],
            RoadSide::Left => &[-1.0],
            RoadSide::Both => &[1.0, -1.0],
        };
        Self { strands: signs.iter().filter_map(|&sign| side(sign)).collect() }
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.strands.iter().flatten()
    }

    pub fn length(&self) -> f64 {
        self.runs().map(Run::length).sum()
    }

    pub fn extent(&self) -> Option<Extent> {
        self.runs().flat_map(|run| &run.points).map(|&at| Extent::at(at)).reduce(Extent::union)
    }

    /// Its corners, and points about 2 m apart between them.
    pub fn points(&self) -> Vec<Position> {
        let spacing = (self.length() / 10_000.0).max(2000.0);
        let of_run = |run: &Run| {
            let count = (run.length() / spacing).ceil();
            (0..=count as usize)
                .map(|step| run.at(run.length() * step as f64 / count).rounded())
                .collect::<Vec<_>>()
        };
        let mut points: Vec<Position> = self.runs().flat_map(of_run).collect();
        points.dedup();
        points
    }

    pub fn distance(&self, position: Position) -> f64 {
        let sides = self.runs().flat_map(|run| run.points.windows(2));
        sides.map(|ends| Segment { from: ends[0], to: ends[1] }.distance(position)).fold(f64::MAX, f64::min)
    }
}
