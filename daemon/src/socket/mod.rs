//! One client's WebSocket. Its frames are handled one at a time, and each send is waited for, so a
//! slow client holds up only itself.

mod active_stroke;
mod connection;
mod follower;
mod map_view;
mod preview;
mod session;

pub use session::Session;
