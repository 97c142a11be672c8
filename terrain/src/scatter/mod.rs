//! The seeded placement of trees, bushes, rocks and tufts.
//!
//! Erased spots depend on these positions to the millimetre. A golden hash pins them, and any other
//! output needs a new `generator`.

mod planting;
mod seeds;
mod sow;

pub use planting::{Kind, Planting};
pub use sow::{SowingGround, is_seeded, sow};

use crate::{
    document::{SpotKey, key_of},
    geometry::Position,
};

/// Scatter thins over this many millimetres toward the water.
const SHORE: f64 = 4000.0;

/// One instance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    /// Whole millimetres.
    pub position: Position,
    pub height: i32,
    /// Degrees.
    pub yaw: u16,
    /// Thousandths.
    pub scale: u32,
    /// An index into the planting's kinds.
    pub kind: u8,
}

impl Plant {
    pub fn key(&self) -> SpotKey {
        key_of(self.position)
    }
}

/// A tile's instances by family, each in the order of their spots.
pub type Plants = [Vec<Plant>; 4];
