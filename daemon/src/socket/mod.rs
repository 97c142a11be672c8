//! One client's WebSocket. Its frames are handled one at a time, and each send is waited for, so a
//! slow client holds up only itself.

mod follower;
mod line;
mod pen;
mod preview;
mod session;
mod sight;

pub use session::Session;
