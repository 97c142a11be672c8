//! The game's models: which there are, and when any has changed.

use std::{
    collections::HashMap,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant, SystemTime},
};

use parking_lot::Mutex;
use spawnite_protocol::{
    Code, Problem,
    surface::Model,
    wording::{quoted, unknown},
};
use spawnite_terrain::{
    Library, ModelSource, bounds_to_the_millimetre,
    models::{Appearance, Bounds, Mesh, packed_triangles},
};

use super::{
    Game,
    model_file::{Meshes, ModelFile},
    read_if_there,
};
use crate::disk::FileState;

/// Every edit asks whether a model has changed, and a game may have hundreds.
const POLL_INTERVAL: Duration = Duration::from_millis(500);

/// The models at one moment.
#[derive(Default)]
pub struct ModelSet {
    /// As the manifest or the folder has them.
    pub listed: Vec<Model>,
    files: HashMap<String, Arc<ModelFile>>,
    version: Option<String>,
    /// Whether a map has named one that is not here, and may have come since.
    was_missed: AtomicBool,
}

impl ModelSet {
    pub fn file(&self, name: &str) -> Option<&ModelFile> {
        let file = self.files.get(name);
        self.was_missed.fetch_or(file.is_none(), Ordering::Relaxed);
        file.map(|file| &**file)
    }

    pub fn triangles(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let names = || Vec::from_iter(self.listed.iter().map(|model| &model.name));
        let file = self
            .file(name)
            .ok_or_else(|| Problem::new(Code::UnknownModel, unknown("model", name, &names())))?;
        let mesh = file.mesh(false).ok_or_else(|| match self.problem(name) {
            Some(detail) => Problem::new(Code::FileInvalid, detail),
            None => Problem::new(
                Code::Busy,
                format!("model {} has changed, or memory is short: try again", quoted(name)),
            ),
        })?;
        Ok(packed_triangles(&mesh))
    }

    /// A model with all that its file says of it.
    pub fn examined(&self, name: &str) -> Option<Model> {
        let (facts, listed) = (self.file(name)?.facts(), self.listed.iter().find(|it| it.name == name)?);
        Some(Model {
            bounds: listed.bounds.clone().or(facts.bounds.map(bounds_to_the_millimetre)),
            version: Some(facts.version.clone()),
            problem: facts.problem.clone(),
            ..listed.clone()
        })
    }
}

impl ModelSource for ModelSet {
    fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    fn bounds(&self, name: &str) -> Option<Bounds> {
        self.file(name)?.facts().bounds
    }

    fn mesh(&self, name: &str, coloured: bool) -> Option<Arc<Mesh>> {
        self.file(name)?.mesh(coloured)
    }

    fn appearance(&self, name: &str) -> Option<Appearance> {
        self.file(name)?.appearance()
    }

    fn problem(&self, name: &str) -> Option<String> {
        Some(format!("model {}: {}", quoted(name), self.file(name)?.facts().problem.as_ref()?))
    }
}

pub struct Models {
    game: Game,
    meshes: Arc<Mutex<Meshes>>,
    pub set: Arc<ModelSet>,
    /// When it was last looked at, and the manifest then.
    seen: Option<(Instant, Option<FileState>)>,
}

impl Models {
    pub fn new(game: &Game) -> Self {
        Self { game: game.clone(), meshes: Arc::default(), set: Arc::default(), seen: None }
    }

    pub fn manifest_path(game: &Game) -> PathBuf {
        game.root().join("src").join(Library::MODELS_FILE)
    }

    /// Whether to [`Self::reload`]. It looks only at the manifest, and at the files that have been read.
    pub fn may_have_changed(&mut self) -> bool {
        let Some((when, manifest)) = &mut self.seen else { return true };
        if when.elapsed() < POLL_INTERVAL {
            return false;
        }
        *when = Instant::now();
        self.set.was_missed.load(Ordering::Relaxed)
            || !manifest.is_some_and(|state| state.still_holds(&Self::manifest_path(&self.game)))
            || !self.set.files.values().all(|file| file.is_current())
    }

    /// `set` stays the same `Arc` unless something has changed, and as it was if the manifest is broken.
    pub fn reload(&mut self) -> Result<(), Problem> {
        let path = Self::manifest_path(&self.game);
        self.seen = Some((Instant::now(), FileState::take(&path).ok()));
        let manifest = read_if_there(&path)?;
        let listed =
            manifest.map_or_else(|| Ok(self.game.public().models()), |it| Library::read_manifest(&it))?;
        let current = self.set.files.values().filter(|file| file.is_current());
        let mut by_path: HashMap<&str, Arc<ModelFile>> =
            current.map(|it| (&*it.path, Arc::clone(it))).collect();
        if listed == self.set.listed && listed.iter().all(|model| by_path.contains_key(&*model.path)) {
            return Ok(());
        }
        let mut files = HashMap::new();
        for Model { name, path, .. } in &listed {
            let fresh =
                || Arc::new(ModelFile::new(self.game.public(), path.clone(), Arc::clone(&self.meshes)));
            files.insert(name.clone(), Arc::clone(by_path.entry(path).or_insert_with(fresh)));
        }
        // By the clock, so that it differs from what an earlier daemon gave too.
        let version = SystemTime::UNIX_EPOCH.elapsed().ok().map(|since| format!("{:x}", since.as_nanos()));
        self.set = Arc::new(ModelSet { listed, files, version, was_missed: AtomicBool::new(false) });
        Ok(())
    }
}
