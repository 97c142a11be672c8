//! Ground on its way in from other programs, and out to engines and games.

mod build;
mod export;
mod import;
mod textures;

pub use build::*;
pub use export::*;
pub use import::*;
pub use textures::*;
