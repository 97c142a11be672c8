//! A path is level across, at the height of the ground under its line.

use spawnite_protocol::map_file::Path;

use crate::{
    geometry::{Extent, Position, Segment, ease, fade_out},
    units::exact_millimetres,
};

/// Keeps a weight above zero at a bend's very corner. Millimetres.
const HAIR: f64 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct PathLine {
    segments: Vec<Segment>,
    pub half_width: f64,
    pub fade: f64,
}

impl PathLine {
    pub fn new(path: &Path) -> Self {
        let mut points: Vec<Position> = path.points.iter().map(|&spot| spot.into()).collect();
        points.dedup();
        let segments = match points[..] {
            [only] => vec![Segment { from: only, to: only }],
            _ => points.windows(2).map(|ends| Segment { from: ends[0], to: ends[1] }).collect(),
        };
        Self { segments, half_width: exact_millimetres(path.half_width), fade: exact_millimetres(path.fade) }
    }

    /// The part that can bear on an extent, if any can.
    pub fn near(&self, extent: Extent) -> Option<PathStretch<'_>> {
        let reach = 2.0 * (self.half_width + self.fade) + HAIR;
        let reaching = |&index: &usize| self.segments[index].may_reach(extent, reach);
        let indices: Vec<usize> = (0..self.segments.len()).filter(reaching).collect();
        (!indices.is_empty()).then_some(PathStretch { path: self, indices })
    }

    /// At a bend, each segment owns as much as the position lies beside it rather than past its end.
    fn ownership(&self, index: usize, position: Position) -> f64 {
        let count = self.segments.len();
        let closed = count > 1 && self.segments[0].from == self.segments[count - 1].to;
        let from_start =
            |index: usize| self.segments[index].nearest_share(position) * self.segments[index].length();
        let to_end = |index: usize| self.segments[index].length() - from_start(index);
        let share = |own: f64, neighbours: f64| (own + HAIR) / (own + neighbours + 2.0 * HAIR);
        let mut owned = 1.0;
        if index > 0 || closed {
            owned *= share(from_start(index), to_end((index + count - 1) % count));
        }
        if index + 1 < count || closed {
            owned *= share(to_end(index), from_start((index + 1) % count));
        }
        owned
    }
}

pub struct PathStretch<'a> {
    path: &'a PathLine,
    indices: Vec<usize>,
}

impl PathStretch<'_> {
    /// Millimetres from the path's line.
    pub fn distance(&self, position: Position) -> f64 {
        self.indices
            .iter()
            .map(|&index| self.path.segments[index].distance(position))
            .fold(f64::INFINITY, f64::min)
    }

    pub fn weight(&self, distance: f64) -> f64 {
        fade_out(distance - self.path.half_width, self.path.fade)
    }

    /// The height that the path has beside a position, `distance` from its line.
    ///
    /// The nearest point of the line jumps from one segment to the next inside a bend, which would
    /// leave a step. So every segment that is nearly as close has a say.
    pub fn level(&self, position: Position, distance: f64, mut ground: impl FnMut(Position) -> f64) -> f64 {
        let (mut sum, mut total) = (0.0, 0.0);
        for &index in &self.indices {
            let segment = self.path.segments[index];
            let closeness = ease(1.0 - (segment.distance(position) - distance) / (distance + HAIR));
            if closeness > 0.0 {
                let say = closeness * self.path.ownership(index, position);
                sum += say * ground(segment.at(segment.nearest_share(position)));
                total += say;
            }
        }
        sum / total
    }
}
