//! What a game's maps share: materials.json, its models, and its heightmaps' images.

mod models;
mod property_types;
mod shared_materials;
mod typescript;

use std::{fmt, sync::Arc};

use indexmap::IndexMap;
pub use models::{ModelSource, bounds_to_the_millimetre};
use serde_json::Value;
pub use shared_materials::SharedMaterialsEdit;
use spawnite_protocol::{
    Problem, edit::Relief, map_file::SharedMaterials, reads::Finding, surface::ModelBounds,
};

use crate::Raster;

#[derive(Clone, Debug, Default)]
pub struct Library {
    pub(crate) shared_materials: SharedMaterials,
    /// The shared materials, as the file spells them.
    pub(crate) entries: Value,
    pub(crate) models: Vec<String>,
    /// The boxes that the manifest gives.
    pub(crate) bounds: IndexMap<String, ModelBounds>,
    pub(crate) property_types: property_types::PropertyTypes,
    /// With none, as in a merge, a model has only its name and those bounds.
    model_files: Option<models::ModelFiles>,
    /// What check has to say of materials.json.
    pub(crate) findings: Vec<Finding>,
    /// With none, as in a merge, each heightmap gets a stand-in.
    pub(crate) images: Option<Images>,
}

impl PartialEq for Library {
    fn eq(&self, other: &Self) -> bool {
        let Self { shared_materials, entries, models, bounds, property_types, model_files, findings, images } =
            self;
        // Materials are numbered in their order, which an `IndexMap` does not compare.
        shared_materials.materials.keys().eq(other.shared_materials.materials.keys())
            && (shared_materials, entries, models, bounds)
                == (&other.shared_materials, &other.entries, &other.models, &other.bounds)
            && *property_types == other.property_types
            && *model_files == other.model_files
            && (findings, images) == (&other.findings, &other.images)
    }
}

/// Gives the images that a map names, since nothing here reads files.
pub trait ImageSource: Send + Sync {
    fn image(&self, name: &str) -> Result<Arc<Raster>, Problem>;
    /// The game's own stamp that a feature names. It is the same value for as long as its file is.
    fn stamp(&self, name: &str) -> Result<Arc<Relief>, Problem>;
    /// What `cache_land` was given under a key, unless that has been dropped.
    fn cached_land(&self, _key: u64) -> Option<Vec<u8>> {
        None
    }
    /// Keeps a recipe's eroded land, so that it need not be eroded again.
    fn cache_land(&self, _key: u64, _bytes: &[u8]) {}
}

/// A source, and a count of the changes to what it gives.
#[derive(Clone)]
pub(crate) struct Images(pub Arc<dyn ImageSource>, u64);

impl PartialEq for Images {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

impl fmt::Debug for Images {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "images, changed {} times", self.1)
    }
}

impl Library {
    /// With no images, as in a merge, it is flat.
    pub(crate) fn stamp(&self, name: &str) -> Result<Arc<Relief>, Problem> {
        let flat = || Ok(Arc::new(Relief { width: 1, height: 1, values: vec![0] }));
        self.images.as_ref().map_or_else(flat, |images| images.0.stamp(name))
    }

    /// The result differs from this library even with the same source, so that maps ask it again.
    #[must_use]
    pub fn with_images(&self, source: Arc<dyn ImageSource>) -> Self {
        Self {
            images: Some(Images(source, self.images.as_ref().map_or(0, |held| held.1 + 1))),
            ..self.clone()
        }
    }

    pub fn images(&self) -> Option<Arc<dyn ImageSource>> {
        self.images.as_ref().map(|images| Arc::clone(&images.0))
    }

    /// For reading maps when their heights are not needed.
    #[must_use]
    pub fn without_images(&self) -> Self {
        Self { images: None, ..self.clone() }
    }
}
