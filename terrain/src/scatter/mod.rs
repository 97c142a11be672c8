//! The seeded placement of trees, bushes, rocks and tufts.
//!
//! Erased spots depend on these positions to the millimetre. A golden hash pins them, and any other
//! output needs a new `generator`.

mod built_in;
mod expected;
mod kind;
mod planting;
mod seeds;
mod sow;

pub use built_in::habitat;
pub use expected::{expect, full_stands};
pub use kind::Kind;
pub use planting::Planting;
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
    /// Of its foot, which may be sunk.
    pub height: i32,
    /// Degrees. It is rolled about z, pitched about x, and then turned about y.
    pub yaw: u16,
    pub pitch: i8,
    pub roll: i8,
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
