//! How much ground one request may work on cell by cell.

use spawnite_protocol::{
    Problem, limits,
    wording::{count, number},
};

use super::{Rect, TILE, Tile};

/// With room for a square that lies across the tiles' edges.
pub const TILES_AT_ONCE: usize = (limits::SIDE_AT_ONCE / TILE + 2).pow(2);

impl Rect {
    pub fn is_too_much(self) -> bool {
        self.tile_span().area() > TILES_AT_ONCE
    }

    /// Refuses work on more samples than one request may take, with what it would cost.
    pub fn check_cost(self, work: &str, advice: &str) -> Result<(), Problem> {
        check_tiles(self.tile_span().area(), work, advice)
    }
}

pub fn check_tiles(tiles: usize, work: &str, advice: &str) -> Result<(), Problem> {
    if tiles <= TILES_AT_ONCE {
        return Ok(());
    }
    let gibibytes = (tiles * size_of::<Tile>()) as f64 / f64::from(1 << 30);
    Err(Problem::limit(format!(
        "{work} would work on {}, which take {} GiB in each grid, and one request works on {side} × {side} cells at most: {advice}",
        count(tiles * TILE * TILE, "cell"),
        number((gibibytes * 10.0).round() / 10.0),
        side = limits::SIDE_AT_ONCE,
    )))
}
