use std::fmt;

use spawnite_protocol::{limits, wording::number};

/// A height, or a difference of heights. Whole millimetres keep every result exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Millimetres(pub i32);

impl Millimetres {
    /// The furthest that ground may lie from 0.
    pub const LIMIT: Self = Self(limits::HEIGHT_METRES as i32 * 1000);

    /// Rounds half to even.
    pub fn from_metres(metres: f64) -> Self {
        Self(exact_millimetres(metres).round_ties_even() as i32)
    }

    pub fn metres(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

impl fmt::Display for Millimetres {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} m", number(self.metres()))
    }
}

/// Millimetres as the user wrote them: 0.07 m is 70, where a bare product gives 70.00000000000001.
/// Absurd distances are cut down, so that their squares stay finite.
pub(crate) fn exact_millimetres(metres: f64) -> f64 {
    (metres.clamp(-1e12, 1e12) * 1e9).round() / 1e6
}

/// Rounds metres for an answer.
pub(crate) fn to_the_millimetre(metres: f64) -> f64 {
    (metres * 1000.0).round_ties_even() / 1000.0 + 0.0
}

/// A number as maps hold it: whole ones as integers, so that `100.0`, `1e2` and `100` are equal.
pub(crate) fn json_number(value: f64) -> serde_json::Value {
    if value.fract() == 0.0 && value.abs() < 9e15 { (value as i64).into() } else { value.into() }
}

/// Rounds degrees for an answer or a file.
pub(crate) fn to_the_thousandth(degrees: f64) -> f64 {
    to_the_millimetre(degrees)
}
