//! An edit: one tool, a place and the tool's parameters, as one flat JSON object.

mod answer;
mod options;
mod place;
mod request;
mod schema;
mod shaping;
mod tools;
mod unused;

pub use answer::{Changed, EditAnswer, RequirementTally};
pub use options::{EditOptions, read_name};
pub use place::{Brush, Figure, Place};

pub use crate::map_file::{Shape, StampMode};
pub use request::{Edit, EditRequest, layer_fields};
pub use shaping::{Ring, Shaping};
pub use tools::*;
