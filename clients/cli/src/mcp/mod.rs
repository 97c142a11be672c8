//! The API as MCP tools. One `Bridge` serves both transports, and is a client of the daemon on each.

mod bridge;
mod call;
mod caller;
mod coerce;
mod guide;
mod http;
pub mod install;
mod presence;
mod reference;
mod remedy;
mod result;
mod schema;
mod stdio;
mod tools;

pub use http::service;
pub use stdio::serve;
