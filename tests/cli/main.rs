//! The commands and the MCP bridge, as the real binaries against real daemons.
#![allow(clippy::unwrap_used)]

mod bridge;
mod discovery;
mod doors;
mod edits;
mod game;
mod maps;
mod mcp;
mod meadow;
mod surface;
mod usage;
