//! Square grids of samples, kept as tiles that snapshots share and copy on write.

mod cache;
mod marks;
mod rect;
mod resample;
mod samples;
mod spec;
mod tiles;

pub use cache::TileCache;
pub use marks::{Marks, TileMarks};
pub use rect::Rect;
pub use resample::shift;
pub use samples::{Grid, Tile, UNTOUCHED, offset_of};
pub use spec::{GridSpec, Lattice, Point};
pub use tiles::{Blank, TILE, TileIndex, Tiles};
