//! How much ground one request may work on cell by cell.

use spawnite_protocol::{Problem, limits, wording::number};

use super::{Rect, TILE};

/// With room for a square that lies across the tiles' edges.
pub const TILES_AT_ONCE: usize = (limits::SIDE_AT_ONCE / TILE + 2).pow(2);

impl Rect {
    pub fn is_too_much(self) -> bool {
        self.tile_span().area() > TILES_AT_ONCE
    }

    /// Refuses work on more samples than one request may take, with what it would cost.
    pub fn check_cost(self, work: &str, advice: &str) -> Result<(), Problem> {
        if self.is_too_much() { Err(too_costly(self.area(), work, advice)) } else { Ok(()) }
    }
}

pub fn check_tiles(tiles: usize, work: &str, advice: &str) -> Result<(), Problem> {
    if tiles > TILES_AT_ONCE { Err(too_costly(tiles * TILE * TILE, work, advice)) } else { Ok(()) }
}

fn too_costly(cells: usize, work: &str, advice: &str) -> Problem {
    let gibibytes = (cells * size_of::<i32>()) as f64 / f64::from(1 << 30);
    Problem::limit(format!(
        "{work} would work on {} million cells, which take {} GiB in each grid, and one request works on {side} × {side} cells at most: {advice}",
        number((cells as f64 / 1e6).round()),
        number((gibibytes * 10.0).round() / 10.0),
        side = limits::SIDE_AT_ONCE,
    ))
}
