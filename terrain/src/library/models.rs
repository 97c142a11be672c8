//! The game's models, as models.json lists them and as their files have them.

use std::{fmt, sync::Arc};

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};
use spawnite_models::{Appearance, Bounds, Mesh};
use spawnite_protocol::{
    Code, Problem,
    json::{self, ValidationError},
    surface::{Model, ModelBounds},
    wording::unknown,
};

use super::Library;
use crate::{check_public_path, text::PlainFile, units::to_the_millimetre};

/// Gives what the models' files hold, since nothing here reads files. A changed file needs a new source.
pub trait ModelSource: Send + Sync {
    /// Differs between two sources. None for a game that has had no models.
    fn version(&self) -> Option<&str>;
    /// None for a model that is not there, or cannot be read.
    fn bounds(&self, name: &str) -> Option<Bounds>;
    /// It may have colours even if they are not asked for.
    fn mesh(&self, name: &str, coloured: bool) -> Option<Arc<Mesh>>;
    /// Its meshes with their materials, read afresh. None where only its shape is known.
    fn appearance(&self, _name: &str) -> Option<Appearance> {
        None
    }
    /// A sentence that names the model, its file and the fix.
    fn problem(&self, name: &str) -> Option<String>;
}

#[derive(Clone)]
pub(super) struct ModelFiles(Arc<dyn ModelSource>);

impl PartialEq for ModelFiles {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for ModelFiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "models of version {:?}", self.0.version())
    }
}

pub fn bounds_to_the_millimetre(bounds: Bounds) -> ModelBounds {
    let [min, max] = bounds.map(|corner| corner.map(|metres| to_the_millimetre(metres) + 0.0));
    ModelBounds { min, max }
}

impl Library {
    pub const MODELS_FILE: &str = "models.json";

    #[must_use]
    pub fn with_models(&self, models: Vec<String>) -> Self {
        Self { models, ..self.clone() }
    }

    /// The library with these models, and the room that they take up.
    #[must_use]
    pub fn with_manifest(&self, models: &[Model]) -> Self {
        let bounds = models.iter().filter_map(|it| Some((it.name.clone(), it.bounds.clone()?))).collect();
        Self { bounds, ..self.with_models(models.iter().map(|it| it.name.clone()).collect()) }
    }

    #[must_use]
    pub fn with_model_files(&self, source: Arc<dyn ModelSource>) -> Self {
        Self { model_files: Some(ModelFiles(source)), ..self.clone() }
    }

    /// The models of src/models.json. Bounds and idle of another form count as none: a game may have keys of its own.
    pub fn read_manifest(bytes: &[u8]) -> Result<Vec<Model>, Problem> {
        #[derive(Deserialize)]
        struct Entry {
            path: String,
            #[serde(default)]
            bounds: Value,
            #[serde(default)]
            idle: Value,
        }
        let mut file = PlainFile::parse(Self::MODELS_FILE, bytes)?;
        file.json.as_object_mut().and_then(|models| models.shift_remove("$schema"));
        let entries: IndexMap<String, Entry> =
            json::read(&file.json).map_err(|invalid| file.blame(invalid))?;
        let model = |(name, Entry { path, bounds, idle }): (String, Entry)| {
            check_public_path(&path)
                .map_err(|problem| file.blame(ValidationError::at(&[&name, "path"], problem)))?;
            let path = path.trim_start_matches('/').into();
            let (bounds, idle) = (serde_json::from_value(bounds).ok(), serde_json::from_value(idle).ok());
            Ok(Model { name, path, bounds, idle, ..Model::default() })
        };
        entries.into_iter().map(model).collect()
    }

    /// The bytes of src/models.json with one more model, and all else as it was.
    pub fn with_manifest_entry(bytes: &[u8], name: &str, path: &str) -> Result<Vec<u8>, Problem> {
        let file = PlainFile::parse(Self::MODELS_FILE, bytes)?;
        let mut models = file.json.as_object().cloned().unwrap_or_default();
        models.insert(name.into(), json!({ "path": path }));
        file.rewritten(&models.into())
    }

    /// The manifest's, or else its file's.
    pub(crate) fn bounds_of(&self, model: &str) -> Option<ModelBounds> {
        self.bounds.get(model).cloned().or_else(|| self.measured_bounds(model).map(bounds_to_the_millimetre))
    }

    pub(crate) fn measured_bounds(&self, model: &str) -> Option<Bounds> {
        self.model_files.as_ref()?.0.bounds(model)
    }

    pub(crate) fn mesh_of(&self, model: &str, coloured: bool) -> Option<Arc<Mesh>> {
        self.model_files.as_ref()?.0.mesh(model, coloured)
    }

    pub(crate) fn appearance_of(&self, model: &str) -> Option<Appearance> {
        self.model_files.as_ref()?.0.appearance(model)
    }

    pub(crate) fn model_problem(&self, model: &str) -> Option<String> {
        self.model_files.as_ref()?.0.problem(model)
    }

    pub(crate) fn models_version(&self) -> Option<&str> {
        self.model_files.as_ref()?.0.version()
    }

    pub(crate) fn check_model(&self, name: &str) -> Result<(), Problem> {
        if self.models.iter().any(|model| model == name) {
            return Ok(());
        }
        let fix = if self.models.is_empty() {
            ". Add it, list it in src/models.json, or put its .glb or .gltf under public/"
        } else {
            ""
        };
        Err(Problem::new(Code::UnknownModel, unknown("model", name, &self.models) + fix))
    }
}
