//! The `spawnite` commands and MCP bridge: clients of a game's daemon like any other.
//!
//! `commands` and `mcp` each turn their input into the API's JSON, and share the `requests` that send
//! it and put the answer into sentences. Neither knows any terrain tool by name: flags and schemas are
//! made from the protocol's.

mod commands;
mod daemon;
mod failure;
mod flags;
mod mcp;
mod requests;
mod terminal;

pub use commands::{command, run};
