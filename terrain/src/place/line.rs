use spawnite_protocol::edit::{Brush, Shape};

use crate::{
    geometry::{Extent, Position, Segment, fade_out, mix, sides},
    grid::Lattice,
    units::exact_millimetres,
};

/// The brush in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct BrushShape {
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

impl BrushShape {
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

    /// The strongest weight that a leg gives a position.
    pub fn weight(self, leg: &Leg, position: Position) -> f64 {
        let (share, distance) = match self.shape {
            Shape::Circle => (leg.segment.nearest_share(position), leg.segment.distance(position)),
            Shape::Square => {
                let share = leg.segment.nearest_share_squarely(position);
                (share, (position - leg.segment.at(share)).chebyshev_length())
            }
        };
        if distance >= self.radius {
            return 0.0;
        }
        let nearest = self.weight_at(distance) * leg.pressure(share);
        if leg.pressures[0] == leg.pressures[1] {
            return nearest;
        }
        nearest.max(self.weight_further_on(leg, position, share))
    }

    pub fn weight_at(self, distance: f64) -> f64 {
        let fade = self.radius * self.falloff;
        if distance < self.radius { fade_out(distance - (self.radius - fade), fade) } else { 0.0 }
    }

    /// From the nearest point toward the end that presses harder, the weight rises to one peak and
    /// falls. This finds that peak, to a millimetre along the leg.
    fn weight_further_on(self, leg: &Leg, position: Position, nearest_share: f64) -> f64 {
        let weight = |share: f64| {
            let offset = position - leg.segment.at(share);
            let distance =
                if self.shape == Shape::Circle { offset.length() } else { offset.chebyshev_length() };
            self.weight_at(distance) * leg.pressure(share)
        };
        let (mut near, mut far) =
            (nearest_share, if leg.pressures[0] < leg.pressures[1] { 1.0 } else { 0.0 });
        let step = (1.0 / leg.segment.length()).copysign(far - near);
        while (far - near).abs() > step.abs() {
            let middle = (near + far) / 2.0;
            *(if weight(middle) > weight(middle - step / 2.0) { &mut near } else { &mut far }) = middle;
        }
        weight(near).max(weight(far))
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
