//! How a condition goes from none to full as a value rises or falls.

use spawnite_protocol::map_file::Threshold;

use crate::geometry::ease;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// 1 if it holds above the edge, and -1 if below. The ends are multiplied by it.
    sign: f64,
    none: f64,
    full: f64,
    roughness: f64,
}

impl Edge {
    /// `unit` turns the threshold's numbers into the value's.
    pub fn above(threshold: Threshold, unit: impl Fn(f64) -> f64) -> Self {
        let [none, full] = threshold.ends().map(&unit);
        Self { sign: 1.0, none, full, roughness: unit(threshold.roughness()) }
    }

    pub fn below(threshold: Threshold, unit: impl Fn(f64) -> f64) -> Self {
        let above = Self::above(threshold, unit);
        Self { sign: -1.0, none: -above.full, full: -above.none, ..above }
    }

    /// As `below`, but a hard one holds on the edge itself too.
    pub fn up_to(threshold: Threshold, unit: impl Fn(f64) -> f64) -> Self {
        let below = Self::below(threshold, unit);
        Self { none: below.none.next_down(), full: below.full.next_down(), ..below }
    }

    pub fn is_hard(self) -> bool {
        self.none == self.full && self.roughness == 0.0
    }

    /// The least and the most value whose weight may be neither 0 nor 1.
    pub fn span(self) -> [f64; 2] {
        let [one, other] =
            [self.none - self.roughness, self.full + self.roughness].map(|end| end * self.sign);
        [one.min(other), one.max(other)]
    }

    /// `noise` runs from -1 to 1. It is costly, and is asked for only near the edge.
    #[inline(always)]
    pub fn weight(self, value: f64, noise: impl FnOnce() -> f64) -> f64 {
        let mut value = value * self.sign;
        if self.roughness > 0.0 && value > self.none - self.roughness && value < self.full + self.roughness {
            // With the sign, so that `above` and `below` of one threshold meet exactly.
            value += self.roughness * self.sign * noise();
        }
        if value <= self.none {
            0.0
        } else if value >= self.full {
            1.0
        } else {
            ease((value - self.none) / (self.full - self.none))
        }
    }
}
