//! What differs between Windows, macOS and Linux, for the daemon and the commands alike.

pub mod exchange;
pub mod held;
pub mod names;
pub mod paths;
pub mod process;
pub mod sync;
