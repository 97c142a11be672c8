//! A recipe's sketch, which steers its outline. The plane is measured in feature sizes.

use spawnite_protocol::{
    Size, Spot,
    map_file::{Compass, MarkKind, SketchMark},
};

use super::outline::shore;
use crate::{
    curve::curve_through,
    geometry::{Position, Segment, ease, mix, sides},
};

/// Over the tenth of the relief within which the map's edge is an outlet, so that a valley drains at one end.
const VALLEY_FALL: f64 = 0.12;
/// The plane's units in the millimetres that curves are drawn in.
const UNIT: f64 = 1e6;

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub kind: MarkKind,
    pub points: Vec<Position>,
    /// Whether the points are the corners of an area, or a line.
    pub is_an_area: bool,
    pub half_width: f64,
    /// A share of the relief.
    pub height: f64,
    /// How much higher a valley's floor is at its first point than at its last.
    pub fall: f64,
}

impl Mark {
    /// `centre`, `extent` and `feature_size` are the recipe's, in metres.
    pub fn of(
        mark: &SketchMark,
        (centre, extent): (Spot, Size),
        feature_size: f64,
        earlier: &[Self],
    ) -> Self {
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
        let (points, is_an_area) = (side.unwrap_or_else(given), mark.along.is_none());
        let mut points = if is_an_area { points } else { curved(points) };
        let falls = mark.kind == MarkKind::Valley && !is_an_area && points.len() > 1 && mark.height.is_none();
        // A tributary ends on the floor of the valley that it joins.
        let mouth = points[points.len() - 1];
        let joined = earlier
            .iter()
            .find(|it| falls && it.kind == MarkKind::Valley && it.distance(mouth) < it.half_width);
        let half_width = mark.width.map_or(width, |width| width / feature_size) / 2.0;
        // The land is eroded past the map's edge, where it would dam a valley that stops there.
        let [east, south] = [(extent.width, mouth.x), (extent.depth, mouth.z)]
            .map(|(side, at)| side / 2.0 / feature_size - at.abs());
        if falls && joined.is_none() && east.min(south) < half_width {
            let out = if east < south {
                Position { x: mouth.x.signum(), z: 0.0 }
            } else {
                Position { x: 0.0, z: mouth.z.signum() }
            };
            points.push(mouth + out * (half_width + 2.0));
        }
        Self {
            kind: mark.kind,
            half_width,
            height: mark.height.or(joined.map(|it| it.floor(mouth))).unwrap_or(height),
            fall: if falls { VALLEY_FALL } else { 0.0 },
            points,
            is_an_area,
        }
    }

    /// Its height where its line is nearest. Each leg has a say, so that there is no step inside a bend.
    fn floor(&self, at: Position) -> f64 {
        let (legs, mut sums) = (self.points.len() - 1, [0.0; 2]);
        for (number, leg) in sides(&self.points).take(if self.fall > 0.0 { legs } else { 0 }).enumerate() {
            let near = 1.0 / (leg.distance(at) + 0.01);
            let (weight, left) =
                (near * near * near * near, 1.0 - (number as f64 + leg.nearest_share(at)) / legs as f64);
            sums = [sums[0] + weight * left, sums[1] + weight];
        }
        self.height + self.fall * sums[0] / sums[1].max(f64::MIN_POSITIVE)
    }

    /// What it makes of the outline's height at a position.
    pub fn over(&self, height: f64, at: Position) -> f64 {
        let outside = self.distance(at);
        // An area is the mark's own ground, and its slopes lie half in it.
        let across = outside / self.half_width + if self.is_an_area { 0.5 } else { 0.0 };
        match self.kind {
            MarkKind::Range => height.max(mix(height, self.height, ease(1.0 - across))),
            MarkKind::Valley => height.min(mix(height, self.floor(at), ease(1.1 - across))),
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

/// A line through the same points, with no corner.
fn curved(mut points: Vec<Position>) -> Vec<Position> {
    points.dedup_by_key(|at| (*at * UNIT).rounded());
    let corners: Vec<Position> = points.iter().map(|&at| (at * UNIT).rounded()).collect();
    let length: f64 = corners.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum();
    let curve = (corners.len() > 1).then(|| curve_through(&corners, length / 24.0).ok()).flatten();
    curve.map_or(points, |curve| curve.into_iter().map(|at| at * (1.0 / UNIT)).collect())
}
