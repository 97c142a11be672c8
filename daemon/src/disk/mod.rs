//! Map files on disk: telling when one changed, and replacing one without ever leaving half.

mod replace;
mod stamp;
mod writer;

pub use stamp::{FileState, Identity, Stamp};
#[cfg(test)]
pub use writer::WriteStep;
pub use writer::{Checkpoint, WriteError, Writer, write_whole};
