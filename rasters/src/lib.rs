//! Elevation and image files as samples, north row first, with what they say about the ground.
//!
//! [`Dataset::open`] reads headers, and [`Dataset::heights`] then reads one window. Nothing here opens a file.

mod archive;
mod dataset;
mod error;
mod formats;
mod geo;
mod mosaic;
mod raster;
mod reduce;
mod relief;
mod samples;
mod source;
mod textures;
mod tile;
mod voids;
mod window;

pub use dataset::{Dataset, HeightData, Kind};
pub use geo::ground::Ground;
pub use raster::Raster;
pub use relief::read_relief;
pub use samples::Heights;
pub use source::{InputFile, Source};
pub use textures::{ImportedSet, Texture, TextureRole, TextureSets, read_colour_image, read_texture_sets};
pub use window::Window;

/// Samples as files.
pub mod write {
    pub use crate::formats::{
        exr::write as exr,
        png::{MATERIALS_KEY, Note, RANGE_KEY, write_bytes as png_bytes, write_levels as png_levels},
        tiff::write as tiff,
    };
}
