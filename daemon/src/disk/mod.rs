//! Map files on disk: telling when one changed, and replacing one without ever leaving half.

mod journal;
mod problem;
mod regions;
mod replace;
mod stamp;
mod tile_cache;
mod writer;

pub use journal::{Journal, Replacement};
pub use problem::write_problem;
pub use regions::{FolderReader, FolderState, Seen, read_map, write_copy};
pub use stamp::{FileState, Identity, Stamp};
pub use tile_cache::TileCache;
#[cfg(test)]
pub use writer::WriteStep;
pub use writer::{Checkpoint, WriteError, Writer, Written, write_whole};
