use spawnite_protocol::StrokePoint;

use super::{BrushShape, Leg};
use crate::geometry::{Position, Segment};

/// Millimetres of slack, so that a line of exactly some quarter radii ends on a dab.
const SLACK: f64 = 1e-6;

/// Follows a stroke's points and says where it dabs: at its start, every quarter radius, and at its end.
/// It gives the same dabs however the points are handed to it.
#[derive(Clone, Debug)]
pub struct Trail {
    spacing: f64,
    last: Option<(Position, f64)>,
    travelled: f64,
    /// Spacings from the start to the next dab.
    next: f64,
    /// How far it had come when a point was last given twice, which dabs there.
    dwelt: f64,
}

impl Trail {
    pub fn new(brush_shape: BrushShape) -> Self {
        Self { spacing: brush_shape.radius / 4.0, last: None, travelled: 0.0, next: 1.0, dwelt: 0.0 }
    }

    /// Goes on to a point, and returns the leg that led there with the dabs along it.
    pub fn advance(&mut self, point: StrokePoint) -> (Leg, Dabs) {
        let to = Position::from(point.spot);
        let (from, pressure) = self.last.replace((to, point.pressure)).unwrap_or((to, point.pressure));
        let segment = Segment { from, to };
        if from == to {
            self.dwelt = self.travelled;
            let leg = Leg { segment, pressures: [point.pressure; 2] };
            return (leg, Dabs { leg, start: 0.0, spacing: 0.0, next: 0.0, end: 1.0 });
        }
        let (leg, start, next) =
            (Leg { segment, pressures: [pressure, point.pressure] }, self.travelled, self.next);
        self.travelled += segment.length();
        self.next = next.max(((self.travelled + SLACK) / self.spacing).floor() + 1.0);
        (leg, Dabs { leg, start, spacing: self.spacing, next, end: self.next })
    }

    /// The dab on its last point, unless one is there already: its position, its pressure, and the share
    /// of a spacing that it lies past the dab before. Drawing on takes it back.
    pub fn closing_dab(&self) -> Option<(Position, f64, f64)> {
        let rest = self.travelled - self.dwelt.max((self.next - 1.0) * self.spacing);
        // Dabs lie on whole millimetres.
        self.last
            .filter(|_| rest >= 0.5)
            .map(|(end, pressure)| (end.rounded(), pressure, rest / self.spacing))
    }
}

/// The dabs of one leg, each a position to the millimetre and a pressure.
pub struct Dabs {
    leg: Leg,
    start: f64,
    spacing: f64,
    next: f64,
    end: f64,
}

impl Dabs {
    /// How many are left. It may be far more than could ever be run.
    pub fn remaining(&self) -> f64 {
        self.end - self.next
    }
}

impl Iterator for Dabs {
    type Item = (Position, f64);

    fn next(&mut self) -> Option<Self::Item> {
        if self.next >= self.end {
            return None;
        }
        let length = self.leg.segment.length();
        let share =
            if length == 0.0 { 0.0 } else { ((self.next * self.spacing - self.start) / length).min(1.0) };
        self.next += 1.0;
        Some((self.leg.segment.at(share).rounded(), self.leg.pressure(share)))
    }
}
