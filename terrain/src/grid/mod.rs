//! Square grids of samples, kept as tiles that snapshots share and copy on write.

mod marks;
mod rect;
mod samples;
mod spec;
mod tiles;

pub use marks::{Marks, TileMarks};
pub use rect::Rect;
pub use samples::{Grid, Tile, UNTOUCHED, offset_of};
pub use spec::{GridSpec, Lattice, Point};
pub use tiles::{Blank, TILE, TileIndex, Tiles};
