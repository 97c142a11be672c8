//! From what a file says of its coordinates to metres on the ground.

pub mod crs;
pub mod ground;
pub mod placement;
pub mod units;
mod wkt;
