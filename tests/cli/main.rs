//! The commands and the MCP bridge, as the real binaries against real daemons.
#![allow(clippy::unwrap_used)]

mod discovery;
mod edits;
mod game;
mod maps;
mod mcp;
mod usage;
