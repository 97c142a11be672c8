//! The commands and the MCP bridge, as the real binaries against real daemons.
#![allow(clippy::unwrap_used)]

mod add_model;
mod bridge;
mod control_characters;
mod discovery;
mod doors;
mod drafts;
mod edits;
mod exchange;
mod game;
mod history;
mod init;
mod layers;
mod manual;
mod maps;
mod mcp;
mod meadow;
mod pictures;
mod promises;
mod publishing;
mod questions;
mod requests;
mod retries;
mod surface;
mod surveys;
mod textures;
mod token;
mod usage;
mod work;
