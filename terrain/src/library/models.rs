//! The game's models, as models.json lists them.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use spawnite_protocol::{
    Code, Problem,
    json::{self, ValidationError},
    surface::Model,
    wording::unknown,
};

use super::Library;
use crate::{check_public_path, text::PlainFile};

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

    /// The models of src/models.json. Bounds of another form count as none, since no edit rests on them.
    pub fn read_manifest(bytes: &[u8]) -> Result<Vec<Model>, Problem> {
        #[derive(Deserialize)]
        struct Entry {
            path: String,
            #[serde(default)]
            bounds: Value,
        }
        let mut file = PlainFile::parse(Self::MODELS_FILE, bytes)?;
        file.json.as_object_mut().and_then(|models| models.shift_remove("$schema"));
        let entries: IndexMap<String, Entry> =
            json::read(&file.json).map_err(|invalid| file.blame(invalid))?;
        let model = |(name, Entry { path, bounds }): (String, Entry)| {
            check_public_path(&path)
                .map_err(|problem| file.blame(ValidationError::at(&[&name, "path"], problem)))?;
            let path = path.trim_start_matches('/').into();
            Ok(Model { name, path, bounds: serde_json::from_value(bounds).ok() })
        };
        entries.into_iter().map(model).collect()
    }

    pub(crate) fn bounds_of(&self, model: &str) -> Option<spawnite_protocol::surface::ModelBounds> {
        self.bounds.get(model).cloned()
    }

    pub(crate) fn check_model(&self, name: &str) -> Result<(), Problem> {
        if self.models.iter().any(|model| model == name) {
            return Ok(());
        }
        let fix = if self.models.is_empty() {
            ". List it in src/models.json, or put its .glb under public/"
        } else {
            ""
        };
        Err(Problem::new(Code::UnknownModel, unknown("model", name, &self.models) + fix))
    }
}
