//! Grids of samples, kept as tiles that snapshots share and copy on write.

mod blit;
mod cache;
mod cost;
mod extremes;
mod lattice;
mod marks;
mod rect;
mod resample;
mod samples;
mod size;
mod slot;
mod spec;
mod tile_mask;
mod tiles;
mod translate;

pub use cache::TileCache;
pub use cost::{TILES_AT_ONCE, check_tiles};
pub use extremes::lowest_found;
pub use lattice::Lattice;
pub use marks::{Marks, TileMarks};
pub use rect::Rect;
pub use resample::shift;
pub use samples::{Grid, Tile, UNTOUCHED, offset_of};
pub use size::GridSize;
pub use slot::Slot;
pub use spec::{GridSpec, Point};
pub use tile_mask::TileMask;
pub use tiles::{Blank, TILE, TileIndex, Tiles};
