//! The `spawnite` commands and MCP bridge: clients of a game's daemon like any other.
//!
//! `commands` and `mcp` each turn their input into the API's JSON, and share the `requests` that send
//! it and put the answer into sentences. A terrain tool's flags and schemas are made from the
//! protocol's, so a new tool needs no code here.

mod commands;
mod daemon;
mod failure;
mod flags;
mod git;
mod init;
mod json_file;
mod local_file;
mod mcp;
mod requests;
mod terminal;

pub use commands::{command, run};
pub use mcp::service as mcp_service;

/// Reads what the maps of the game in a folder share, as a daemon would.
pub type ReadLibrary = fn(&std::path::Path) -> Option<std::sync::Arc<spawnite_terrain::Library>>;
