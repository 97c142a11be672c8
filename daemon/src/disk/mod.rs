//! Map files on disk: telling when one changed, and replacing one without ever leaving half.

mod problem;
mod replace;
mod stamp;
mod writer;

pub use problem::write_problem;
pub use stamp::{FileState, Identity, Stamp};
#[cfg(test)]
pub use writer::WriteStep;
pub use writer::{Checkpoint, WriteError, Writer, write_whole};
