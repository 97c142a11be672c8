//! Plane geometry in millimetres. It uses only operations that IEEE 754 fixes to the last bit.

use std::ops::{Add, Mul, Sub};

use spawnite_protocol::Spot;

use crate::units::{exact_millimetres, json_number};

/// A position or an offset on the map, in millimetres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub x: f64,
    pub z: f64,
}

impl Position {
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.z * other.z
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.z - self.z * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The larger of its two extents: the distance that a square brush measures.
    pub fn chebyshev_length(self) -> f64 {
        self.x.abs().max(self.z.abs())
    }

    pub fn rounded(self) -> Self {
        Self { x: self.x.round_ties_even(), z: self.z.round_ties_even() }
    }

    pub fn spot(self) -> Spot {
        Spot::new(self.x / 1000.0 + 0.0, self.z / 1000.0 + 0.0)
    }

    /// As an edit takes it, to the millimetre.
    pub fn json(self) -> serde_json::Value {
        let Spot { x, z } = self.rounded().spot();
        [x, z].map(json_number).into_iter().collect()
    }
}

impl From<Spot> for Position {
    fn from(spot: Spot) -> Self {
        Self { x: exact_millimetres(spot.x), z: exact_millimetres(spot.z) }
    }
}

impl Add for Position {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }
}

impl Sub for Position {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, z: self.z - other.z }
    }
}

impl Mul<f64> for Position {
    type Output = Self;
    fn mul(self, scale: f64) -> Self {
        Self { x: self.x * scale, z: self.z * scale }
    }
}

/// A turn about the upright axis, anticlockwise from above, as a prop's yaw is.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    cosine: f64,
    sine: f64,
}

impl Turn {
    pub fn by(degrees: f64) -> Self {
        // Rounded, so that a quarter turn is exact.
        let (sine, cosine) = libm::sincos((degrees % 360.0).to_radians());
        Self { cosine: (cosine * 1e12).round() / 1e12, sine: (sine * 1e12).round() / 1e12 }
    }

    pub fn apply(self, Position { x, z }: Position) -> Position {
        Position { x: x * self.cosine + z * self.sine, z: z * self.cosine - x * self.sine }
    }

    pub fn undo(self, offset: Position) -> Position {
        Self { sine: -self.sine, ..self }.apply(offset)
    }
}

/// An upright box, edges included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub min: Position,
    pub max: Position,
}

impl Extent {
    pub fn at(position: Position) -> Self {
        Self { min: position, max: position }
    }

    pub fn including(self, position: Position) -> Self {
        Self {
            min: Position { x: self.min.x.min(position.x), z: self.min.z.min(position.z) },
            max: Position { x: self.max.x.max(position.x), z: self.max.z.max(position.z) },
        }
    }

    pub fn union(self, other: Self) -> Self {
        self.including(other.min).including(other.max)
    }

    pub fn grown(self, margin: f64) -> Self {
        let margin = Position { x: margin, z: margin };
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn centre(self) -> Position {
        (self.min + self.max) * 0.5
    }

    pub fn corners(self) -> [Position; 4] {
        let Self { min, max } = self;
        [min, Position { x: max.x, z: min.z }, max, Position { x: min.x, z: max.z }]
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.z <= other.max.z
            && other.min.z <= self.max.z
    }

    pub fn clamp(self, position: Position) -> Position {
        Position { x: position.x.clamp(self.min.x, self.max.x), z: position.z.clamp(self.min.z, self.max.z) }
    }

    /// 0 inside.
    pub fn distance(self, position: Position) -> f64 {
        (position - self.clamp(position)).length()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub from: Position,
    pub to: Position,
}

impl Segment {
    pub fn length(self) -> f64 {
        (self.to - self.from).length()
    }

    pub fn extent(self) -> Extent {
        Extent::at(self.from).including(self.to)
    }

    pub fn at(self, share: f64) -> Position {
        self.from + (self.to - self.from) * share
    }

    /// How far along it the nearest point to `position` lies, from 0 to 1.
    pub fn nearest_share(self, position: Position) -> f64 {
        let run = self.to - self.from;
        let squared = run.dot(run);
        if squared == 0.0 { 0.0 } else { ((position - self.from).dot(run) / squared).clamp(0.0, 1.0) }
    }

    /// As `nearest_share`, for a square brush: nearest at an end, or where both extents are equal.
    pub fn nearest_share_squarely(self, position: Position) -> f64 {
        let (run, offset) = (self.to - self.from, position - self.from);
        let diagonals = [(offset.x - offset.z) / (run.x - run.z), (offset.x + offset.z) / (run.x + run.z)];
        let shares = diagonals.into_iter().filter(|share| (0.0..1.0).contains(share)).chain([1.0]);
        let distance = |share| (position - self.at(share)).chebyshev_length();
        shares.fold(0.0, |best, share| if distance(share) < distance(best) { share } else { best })
    }

    /// Exact for whole millimetres, so that a point on the line is at 0 and one on the rim is on it.
    pub fn distance(self, position: Position) -> f64 {
        match self.nearest_share(position) {
            0.0 => (position - self.from).length(),
            1.0 => (position - self.to).length(),
            _ => (self.to - self.from).cross(position - self.from).abs() / self.length(),
        }
    }

    /// False only if no point of `extent` lies within `reach`.
    pub fn may_reach(self, extent: Extent, reach: f64) -> bool {
        self.extent().grown(reach).overlaps(extent)
            && self.distance(extent.centre()) <= reach + (extent.max - extent.min).length() / 2.0 + 1.0
    }

    pub fn crosses(self, other: Self) -> bool {
        let straddles = |line: Self, ends: Self| {
            let side = |position| (line.to - line.from).cross(position - line.from);
            side(ends.from) * side(ends.to) <= 0.0
        };
        self.extent().overlaps(other.extent()) && straddles(self, other) && straddles(other, self)
    }
}

/// The sides of a closed figure.
pub fn sides(corners: &[Position]) -> impl Iterator<Item = Segment> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| Segment { from, to })
}

/// Rises from 0 to 1, level at both ends.
pub fn ease(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 1 up to an edge, easing to 0 over `fade` beyond it.
pub fn fade_out(beyond_edge: f64, fade: f64) -> f64 {
    if beyond_edge <= 0.0 {
        1.0
    } else if beyond_edge >= fade {
        0.0
    } else {
        ease(1.0 - beyond_edge / fade)
    }
}

/// Exactly `from` at 0 and exactly `to` at 1.
pub fn mix(from: f64, to: f64, share: f64) -> f64 {
    from * (1.0 - share) + to * share
}

/// Whether a closed figure holds a position, by the even-odd rule.
pub fn encloses(corners: &[Position], position: Position) -> bool {
    sides(corners).filter_map(|side| crossing(side, position.z)).filter(|&x| x < position.x).count() % 2 == 1
}

/// The x at which a side crosses a z. Each corner belongs to one of its two sides.
pub fn crossing(Segment { from, to }: Segment, z: f64) -> Option<f64> {
    ((from.z <= z) != (to.z <= z)).then(|| from.x + (z - from.z) / (to.z - from.z) * (to.x - from.x))
}
