//! Every request, reply, event and error of spawnited, with its schema and its description.
//!
//! openapi.yaml, the CLI's flags, the MCP schemas and the TypeScript types are all made from these
//! types, so a doc comment here is text that users read.

pub mod discovery;
pub mod drafts;
pub mod edit;
pub mod exchange;
pub mod features;
pub mod fields;
pub mod history;
pub mod json;
pub mod layers;
pub mod limits;
pub mod map_file;
pub mod maps;
pub mod pictures;
pub mod play;
pub mod presence;
pub mod problem;
pub mod query;
pub mod questions;
pub mod reads;
pub mod requests;
pub mod requirements;
pub mod socket;
pub mod surface;
pub mod text;
pub mod wording;
pub mod work;

mod avoided;
mod notice;
mod overlap;
mod remedy;
mod revision;
mod site;
mod size;
mod spot;

pub use avoided::Avoided;
pub use json::conform;
pub use notice::{Notice, NoticeCode, Warnings};
pub use problem::{Code, Problem};
pub use remedy::{Remedy, RemedyAction};
pub use revision::Revision;
pub use site::{CameraSite, OrName, Site, StrokeSite, is_meant_as_numbers};
pub use size::{CellCount, Size};
pub use spot::{Spot, StrokePoint};

/// The version of this build, which the daemon and its clients share.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
