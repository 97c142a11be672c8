//! An edit: one tool, a place and the tool's parameters, as one flat JSON object.

mod answer;
mod place;
mod request;
mod schema;
mod tools;

pub use answer::{Changed, EditAnswer};
pub use place::{Brush, Figure, Place, Shape};
pub use request::{Edit, EditOptions, EditRequest, read_actor};
pub use tools::*;
