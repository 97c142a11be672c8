//! Questions about a map, and their answers.

mod areas;
mod check;
mod describe;
mod ground;
mod query;

pub use check::check;
pub use describe::describe;
pub use ground::{GroundFeed, heights_r32};
pub use query::query;
