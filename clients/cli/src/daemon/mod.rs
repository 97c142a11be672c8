//! Finding a game's daemon, starting it, and talking to it.

mod connection;
mod discovery;
mod launch;

pub use connection::{Connection, Reply, read_url};
pub use discovery::{Daemon, Target};
