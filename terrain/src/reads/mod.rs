//! Questions about a map, and their answers.

mod check;
mod describe;
mod facts;
mod features;
mod ground;
mod layers;
mod lists;
mod query;
mod survey;
mod waters;

pub use check::check;
pub use describe::{describe, sea};
pub use facts::{facts, sketch, sketch_of};
pub use features::features;
pub use ground::{BuildPlan, GroundFeed, GroundFrame, publish};
pub use layers::layers;
pub use lists::{fields, heights, materials, props, scatter, textures};
pub use query::{query, query_site};
pub(crate) use survey::{Survey, areas};
pub(crate) use waters::summaries as water_summaries;
