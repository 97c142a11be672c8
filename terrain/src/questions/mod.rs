//! The questions that test a level, and their answers in figures and in sentences.

mod find;
mod line;
mod mask;
mod profile;
mod route;
mod sight;
mod squares;
mod stats;

pub use find::find;
pub(crate) use find::nearest_dry;
pub use mask::mask;
pub use profile::profile;
pub(crate) use route::obstruction;
pub use route::route;
pub use sight::sight;
use spawnite_protocol::{Problem, Spot, questions::Grade, wording::number};
pub use stats::stats;

use crate::{Map, geometry::Position, units::to_the_millimetre};

/// A spot that a question names, which must be on the map.
fn locate(map: &Map, name: &str, spot: Spot) -> Result<Position, Problem> {
    map.grid_spec().locate(spot).map_err(|problem| problem.within(name))
}

fn check_grid(map: &Map) -> Result<(), Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)
}

/// Millimetres as an answer's metres.
fn metres(millimetres: f64) -> f64 {
    to_the_millimetre(millimetres / 1000.0)
}

/// Metres for a sentence: to the centimetre when small, and to the decimetre from 10 m.
pub(crate) fn format_metres(metres: f64) -> String {
    let scale = if metres.abs() < 10.0 { 100.0 } else { 10.0 };
    format!("{} m", number((metres * scale).round() / scale))
}

/// A position for an answer, to the centimetre.
pub(crate) fn spot(position: Position) -> Spot {
    ((position * 0.1).rounded() * 10.0).spot()
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

pub(crate) fn grade(rise_over_run: f64) -> Grade {
    Grade { degrees: tenths(libm::atan(rise_over_run).to_degrees()), percent: tenths(rise_over_run * 100.0) }
}
