//! What differs between Windows, macOS and Linux, for the daemon and the commands alike.

pub mod exchange;
pub mod held;
pub mod names;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
pub mod paging;
pub mod paths;
pub mod process;
pub mod sync;
