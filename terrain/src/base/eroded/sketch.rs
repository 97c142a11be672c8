//! A recipe's sketch, which steers its outline. The plane is measured in feature sizes.

use spawnite_protocol::{
    Spot,
    map_file::{Compass, MarkKind, SketchMark},
};

use super::outline::shore;
use crate::geometry::{Position, Segment, ease, mix, sides};

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub points: Vec<Position>,
    /// Whether the points are the corners of an area, or a line.
    pub is_an_area: bool,
    pub half_width: f64,
    /// A share of the relief.
    pub height: f64,
}

impl Mark {
    /// `centre` and `feature_size` are the recipe's, in metres.
    pub fn of(mark: &SketchMark, centre: Spot, feature_size: f64) -> Self {
        let on_plane =
            |spot: &Spot| Position { x: spot.x - centre.x, z: spot.z - centre.z } * (1.0 / feature_size);
        let (width, height) = match mark.kind {
            MarkKind::Range => (1.3, 1.0),
            MarkKind::Valley => (0.5, 0.02),
            MarkKind::Plain => (0.4, 0.08),
            MarkKind::Sea => (0.4, 0.0),
        };
        let side = mark.side.map(|side| {
            let corners =
                [(0.55, -99.0), (99.0, -99.0), (99.0, 99.0), (0.55, 99.0)].map(|(out, along)| match side {
                    Compass::North => Position { x: along, z: -out },
                    Compass::East => Position { x: out, z: along },
                    Compass::South => Position { x: along, z: out },
                    Compass::West => Position { x: -out, z: along },
                });
            corners.to_vec()
        });
        let given = || mark.along.iter().chain(&mark.polygon).flatten().map(on_plane).collect();
        Self {
            kind: mark.kind,
            points: side.unwrap_or_else(given),
            is_an_area: mark.along.is_none(),
            half_width: mark.width.map_or(width, |width| width / feature_size) / 2.0,
            height: mark.height.unwrap_or(height),
        }
    }

    /// What it makes of the outline's height at a position.
    pub fn over(&self, height: f64, at: Position) -> f64 {
        let outside = self.distance(at);
        // An area is the mark's own ground, and its slopes lie half in it.
        let across = outside / self.half_width + if self.is_an_area { 0.5 } else { 0.0 };
        match self.kind {
            MarkKind::Range => height.max(mix(height, self.height, ease(1.0 - across))),
            MarkKind::Valley => height.min(mix(height, self.height, ease(1.1 - across))),
            MarkKind::Plain => mix(height, self.height, self.evenness(at)),
            MarkKind::Sea => {
                let inland = if self.is_an_area { outside } else { outside - self.half_width };
                if inland < 0.0 {
                    height.min(shore(inland, 1.0, 1.0))
                } else {
                    height.min(shore(inland, 0.5, height.max(0.0)))
                }
            }
        }
    }

    /// 1 on a plain, easing to 0 round it.
    pub fn evenness(&self, at: Position) -> f64 {
        let beyond = self.distance(at) - if self.is_an_area { 0.0 } else { self.half_width };
        if self.kind == MarkKind::Plain { ease(1.0 - beyond / 0.25) } else { 0.0 }
    }

    /// Negative inside an area.
    fn distance(&self, at: Position) -> f64 {
        let count = if self.is_an_area { self.points.len() } else { (self.points.len() - 1).max(1) };
        let nearest = sides(&self.points).take(count).map(|side| side.distance(at)).fold(f64::MAX, f64::min);
        let crosses = |Segment { from, to }: &Segment| {
            (from.z > at.z) != (to.z > at.z) && at.x < mix(from.x, to.x, (at.z - from.z) / (to.z - from.z))
        };
        if self.is_an_area && sides(&self.points).filter(crosses).count() % 2 == 1 {
            -nearest
        } else {
            nearest
        }
    }
}
