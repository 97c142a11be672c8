//! Ground on its way in from other programs, and out to engines and games.

mod build;
mod export;
mod import;
mod models;
mod textures;

pub use build::*;
pub use export::*;
pub use import::*;
pub use models::*;
pub use textures::*;
