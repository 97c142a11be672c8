//! The questions that test a level, and their answers in figures and in sentences.

mod area;
mod entrances;
mod find;
mod line;
mod mask;
mod obstruction;
mod passage;
mod profile;
mod route;
mod sight;
mod squares;
mod stats;
mod viewshed;

pub use entrances::entrances;
pub use find::find;
pub(crate) use find::nearest_dry;
pub use mask::mask;
pub(crate) use obstruction::obstruction;
pub use passage::passage;
pub(crate) use profile::corners as profile_line;
pub use profile::profile;
pub use route::route;
pub(crate) use route::{Effort, Router};
pub(crate) use sight::Sighter;
pub use sight::sight;
use spawnite_protocol::{Problem, Site, Spot, limits, questions::Grade, wording::number};
pub use stats::stats;
pub(crate) use viewshed::Visibility;
pub use viewshed::viewshed;

use crate::{
    Map,
    geometry::Position,
    sites::{self, Located},
    units::to_the_millimetre,
};

/// The two ends of a route or of a line of sight.
fn locate_ends(map: &Map, [from, to]: &[Site; 2]) -> Result<[Located; 2], Problem> {
    Ok([sites::locate(map, "from", from)?, sites::locate(map, "to", to)?])
}

/// A character's width in whole cells, of which it always takes one.
fn cells_across(map: &Map, width: Option<f64>) -> Result<usize, Problem> {
    let (width, cell) = (width.unwrap_or(0.0), map.grid_spec().cell());
    match (width / cell - 1e-9).ceil().max(1.0) as usize {
        cells @ ..=limits::WIDTH_CELLS => Ok(cells),
        _ => Err(Problem::limit(format!(
            "width is {} m: give {} m at most on this map",
            number(width),
            number(limits::WIDTH_CELLS as f64 * cell)
        ))),
    }
}

pub(crate) fn check_grid(map: &Map) -> Result<(), Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)
}

/// Millimetres as an answer's metres.
fn metres(millimetres: f64) -> f64 {
    to_the_millimetre(millimetres / 1000.0)
}

/// A height for a sentence, to the centimetre, so that it can be given to an edit.
pub(crate) fn format_height(metres: f64) -> String {
    format!("{} m", number((metres * 100.0).round() / 100.0))
}

/// Only all and none are told as 100% and 0%.
fn percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "under 1%".into(),
        100.0 if share < 1.0 => "over 99%".into(),
        whole => format!("{whole}%"),
    }
}

/// A distance for a sentence: to the centimetre when small, and to the decimetre from 10 m.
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
