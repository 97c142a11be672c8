//! Square grids of samples, kept as tiles that snapshots share and copy on write.

mod frame;
mod marks;
mod rect;
mod samples;
mod tiles;

pub use frame::{Frame, Lattice, Point};
pub use marks::{Marks, TileMarks};
pub use rect::Rect;
pub use samples::{Grid, Tile, UNTOUCHED, offset_of};
pub use tiles::{Blank, TILE, TileIndex, Tiles};
