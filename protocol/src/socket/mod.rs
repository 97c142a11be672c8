//! The frames of `/maps/{map}/ws`. docs/reference/websocket.md tells how they follow one another.

mod client;
mod ground;
mod server;

pub use client::{ClientFrame, ClientMessage, Grids, GroundView, SocketOptions};
pub use ground::{GroundChannel, GroundHeader};
pub use server::{GridPatch, PatchOp, ServerFrame};
