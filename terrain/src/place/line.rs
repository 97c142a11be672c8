use spawnite_protocol::edit::{Brush, Shape};

use crate::{
    geometry::{Extent, Position, Segment, fade_out, mix, sides},
    grid::Lattice,
    units::exact_millimetres,
};

/// The brush in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Nib {
    pub radius: f64,
    pub falloff: f64,
    pub shape: Shape,
}

/// A straight piece of a stroke, with the pen's pressure at its two ends.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub segment: Segment,
    pub pressures: [f64; 2],
}

impl Leg {
    pub fn pressure(&self, share: f64) -> f64 {
        let [from, to] = self.pressures;
        if from == to { from } else { mix(from, to, share) }
    }
}

impl Nib {
    pub fn of(brush: &Brush) -> Self {
        // A falloff too thin for f32 to resolve is a hard edge.
        let falloff = if brush.falloff < 1e-4 { 0.0 } else { brush.falloff };
        Self { radius: exact_millimetres(brush.radius).max(1e-3), falloff, shape: brush.shape }
    }

    /// The furthest that it reaches in any direction.
    pub fn reach(self) -> f64 {
        if self.shape == Shape::Square { self.radius * std::f64::consts::SQRT_2 } else { self.radius }
    }

    /// Whether it is so small that a dab can fall between samples.
    pub fn can_miss(self, lattice: &Lattice) -> bool {
        self.radius <= lattice.step * 0.71
    }

    /// The weight that a leg gives a position, from its nearest point.
    pub fn weight(self, leg: &Leg, position: Position) -> f64 {
        let (share, distance) = match self.shape {
            Shape::Circle => (leg.segment.nearest_share(position), leg.segment.distance(position)),
            Shape::Square => {
                let share = leg.segment.nearest_share_squarely(position);
                (share, (position - leg.segment.at(share)).square_length())
            }
        };
        if distance >= self.radius {
            return 0.0;
        }
        let fade = self.radius * self.falloff;
        fade_out(distance - (self.radius - fade), fade) * leg.pressure(share)
    }

    /// Whether, drawn along a segment, it covers any of an extent.
    pub fn touches(self, segment: Segment, extent: Extent) -> bool {
        match self.shape {
            Shape::Circle => gap(segment, extent) < self.radius,
            Shape::Square => gap(segment, extent.grown(self.radius * (1.0 - 1e-12))) == 0.0,
        }
    }
}

/// The shortest distance between a segment and an extent.
pub fn gap(segment: Segment, extent: Extent) -> f64 {
    let corners = extent.corners();
    let to_ends = extent.distance(segment.from).min(extent.distance(segment.to));
    if to_ends == 0.0 || sides(&corners).any(|side| side.crosses(segment)) {
        return 0.0;
    }
    corners.iter().map(|&corner| segment.distance(corner)).fold(to_ends, f64::min)
}
