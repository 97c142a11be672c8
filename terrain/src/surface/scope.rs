use spawnite_protocol::json::ValidationError;

use crate::{
    document::Document,
    features::Features,
    materials::{Catalogue, MaterialId},
};

/// What the names in a map's conditions can refer to.
pub struct Scope<'a> {
    pub document: &'a Document,
    pub catalogue: &'a Catalogue,
    pub features: &'a Features,
}

impl Scope<'_> {
    /// The material that the value at a path names.
    pub fn material(&self, path: &[&str], name: &str) -> Result<MaterialId, ValidationError> {
        self.catalogue.id(name).map_err(|problem| ValidationError::at(path, problem))
    }
}
