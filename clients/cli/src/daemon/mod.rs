//! Finding a game's daemon, starting it, and talking to it.

mod connection;
mod discovery;
mod launch;
mod link;
mod retry;

pub use connection::{Connection, Reply};
pub use discovery::{Daemon, Target};
pub use link::Link;
