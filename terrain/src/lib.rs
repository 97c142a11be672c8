//! The map model, its file format, the base bake, the tools and the reads.
//!
//! Everything here is a pure function: no files, sockets, clocks or async. Heights are whole
//! millimetres, and the same edits give the same bytes on any CPU and with any number of threads.

mod base;
mod change;
mod curve;
mod document;
mod engine;
mod erosion;
mod evaluator;
mod export;
mod features;
mod file;
mod fitted;
mod geometry;
mod gltf;
mod grid;
mod import;
mod json;
mod kernel;
mod library;
mod map;
mod materials;
pub mod merge;
pub mod models;
mod names;
mod noise;
pub mod pictures;
mod place;
mod pose;
mod progress;
mod prop_mesh;
mod public_path;
pub mod questions;
pub mod reads;
pub mod requirements;
mod scatter;
mod sites;
mod solids;
mod surface;
mod text;
mod tools;
mod units;
mod walking;
mod waters;
mod weathering;

pub use change::{Change, NameCollisions, Patch, SharedMaterialsChange, WriteSet};
pub use document::map_schema;
pub use engine::Engine;
pub use export::{Export, ExportedFile};
pub use file::{FolderChanges, MapFile, Outline, RegionList, RegionSource, TileCopy, TileSource};
pub use gltf::{Compiler, Piece, PublicFiles};
pub use grid::{GridSize, GridSpec, Point};
pub use import::{Import, StoredImage};
pub use json::Json;
pub use library::{ImageSource, Library, ModelSource, SharedMaterialsEdit, bounds_to_the_millimetre};
pub use map::Map;
pub use progress::Progress;
pub use public_path::check_public_path;
pub use spawnite_rasters::{
    ImportedSet, InputFile, Raster, Texture, TextureRole, read_relief, read_texture_sets,
};
pub use tools::{Drag, Outcome, Stroke, run, run_watched};
pub use units::Millimetres;
pub use weathering::ErosionStep;
