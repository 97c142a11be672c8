//! Map files on disk: telling when one changed, and replacing one without ever leaving half.

mod ledger;
mod reader;
mod replace;
mod stamp;
mod watcher;
mod writer;

pub use ledger::Ledger;
pub use reader::read_fast;
pub use stamp::{Identity, Sighting, Stamp};
pub use watcher::Watcher;
#[cfg(test)]
pub use writer::WriteStep;
pub use writer::{Checkpoint, WriteError, Writer, write_whole};
