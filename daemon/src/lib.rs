//! The daemon: one process that owns a game's maps, with a queue for each, and serves them over HTTP
//! and WebSocket.

mod base_move;
mod disk;
mod drafts;
mod editors;
mod game;
mod history;
mod http;
mod lifetime;
mod maps;
mod process;
mod publishing;
mod requests;
mod running;
mod socket;
mod state;
mod thread_pools;
mod undo;

pub use game::read_library;
pub use http::{EditorFiles, Mcp};
pub use process::{command, run};
