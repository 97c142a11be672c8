//! What a game's maps share, as it is on disk: materials.json, the models and the heightmaps' images.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::{Mutex, RwLock, RwLockReadGuard};
use spawnite_protocol::{Code, Problem, discovery::MAPS_FOLDER, surface::Model};
use spawnite_terrain::{Library, Map};

use super::{
    Game,
    images::Images,
    models::{ModelSet, Models},
};
use crate::disk::FileState;

/// The library at one moment. A broken file leaves what it last gave, and a problem.
#[derive(Default, PartialEq)]
pub struct Assets {
    pub library: Arc<Library>,
    pub materials_problem: Option<Problem>,
    pub models_problem: Option<Problem>,
}

pub struct AssetCache {
    game: Game,
    pub images: Arc<Images>,
    /// Locked after `held`.
    models: Mutex<Models>,
    held: Mutex<(Arc<Assets>, FileState)>,
    types_file: Mutex<FileState>,
    proposed: Proposed,
}

/// The libraries that changes to materials.json are about to make. A map holds the read lock while it is written.
type Proposed = Arc<RwLock<Vec<Arc<Library>>>>;

/// Keeps a library proposed until it is dropped.
pub struct Proposal(Proposed, Arc<Library>);

impl Drop for Proposal {
    fn drop(&mut self) {
        self.0.write().retain(|library| !Arc::ptr_eq(library, &self.1));
    }
}

impl AssetCache {
    pub fn new(game: &Game) -> Self {
        let images = Arc::new(Images::new(game));
        let assets =
            Assets { library: Arc::new(Library::default().with_images(images.clone())), ..Assets::default() };
        Self {
            game: game.clone(),
            images,
            models: Mutex::new(Models::new(game)),
            held: Mutex::new((Arc::new(assets), FileState { stamp: None, doubtful: true })),
            types_file: Mutex::new(FileState { stamp: None, doubtful: true }),
            proposed: Proposed::default(),
        }
    }

    /// Waits for the writes that are under way. Later ones are admitted only if they would load with this library.
    pub fn propose(&self, library: Arc<Library>) -> Proposal {
        self.proposed.write().push(Arc::clone(&library));
        Proposal(Arc::clone(&self.proposed), library)
    }

    /// Refuses to let a map go from `old` to `new` if it would then use a game material that has gone since the
    /// edit began, or is about to. Hold the result until readers can see `new`.
    pub fn admit(
        &self,
        old: Option<&Map>,
        new: &Map,
    ) -> Result<RwLockReadGuard<'_, Vec<Arc<Library>>>, Problem> {
        let (proposed, current) = (self.proposed.read(), Arc::clone(&self.current().library));
        let fault = |map: &Map, library: &Arc<Library>| {
            (!library.has_lineage_of(map.library())).then(|| map.with_library(library).err()).flatten()
        };
        // Where the map used the material already, this edit is not at fault, and a proposal will be refused.
        let is_new = |library: &&Arc<Library>| old.is_none_or(|old| fault(old, library).is_none());
        let first = proposed.iter().chain([&current]).filter(is_new).find_map(|library| fault(new, library));
        match first {
            None => Ok(proposed),
            Some(problem) => Err(Problem::new(
                Code::Busy,
                format!(
                    "the game's materials changed while this ran, so nothing was changed: try again. With the new ones, {problem}"
                ),
            )),
        }
    }

    pub fn materials_path(&self) -> PathBuf {
        self.game.maps_folder().join(Library::MATERIALS_FILE)
    }

    pub fn shown_materials_path() -> String {
        format!("{MAPS_FOLDER}/{}", Library::MATERIALS_FILE)
    }

    /// The assets, with materials.json as it is now. It is the same `Arc` until something changes.
    pub fn current(&self) -> Arc<Assets> {
        let (path, mut held) = (self.materials_path(), self.held.lock());
        let (assets, file_state) = &mut *held;
        if !file_state.still_holds(&path) {
            *file_state = FileState::take(&path).unwrap_or(FileState { stamp: None, doubtful: true });
            // A program that holds the file lets go of it without a trace.
            let bytes = read_if_there(&path).inspect_err(|_| file_state.doubtful = true);
            let read = bytes.and_then(|bytes| assets.library.with_shared_materials(bytes.as_deref()));
            let (materials_problem, models_problem) =
                (read.as_ref().err().cloned(), assets.models_problem.clone());
            reload_assets(assets, read.ok(), materials_problem, models_problem);
        }
        self.reload_property_types(assets);
        if self.images.have_changed() {
            let (materials_problem, models_problem) =
                (assets.materials_problem.clone(), assets.models_problem.clone());
            reload_assets(
                assets,
                Some(assets.library.with_images(self.images.clone())),
                materials_problem,
                models_problem,
            );
        }
        if self.models.lock().may_have_changed() {
            let _ = self.reload_models(assets);
        }
        Arc::clone(assets)
    }

    fn reload_property_types(&self, assets: &mut Arc<Assets>) {
        let (path, mut state) =
            (self.game.root().join("src").join(Library::PROPERTY_TYPES_FILE), self.types_file.lock());
        if !state.still_holds(&path) {
            *state = FileState::take(&path).unwrap_or(FileState { stamp: None, doubtful: true });
            let bytes = read_if_there(&path).inspect_err(|_| state.doubtful = true);
            let library = assets
                .library
                .with_property_types(bytes.as_ref().map(Option::as_deref).map_err(Clone::clone));
            reload_assets(
                assets,
                Some(library),
                assets.materials_problem.clone(),
                assets.models_problem.clone(),
            );
        }
    }

    /// Lists the models again. That may walk all of public/, so it is done only when they are asked about.
    pub fn refresh_models(&self) -> Result<Vec<Model>, Problem> {
        self.refreshed_model_set().map(|set| set.listed.clone())
    }

    pub fn refreshed_model_set(&self) -> Result<Arc<ModelSet>, Problem> {
        self.reload_models(&mut self.held.lock().0)
    }

    fn reload_models(&self, assets: &mut Arc<Assets>) -> Result<Arc<ModelSet>, Problem> {
        let mut models = self.models.lock();
        let (problem, set) = (models.reload().err(), Arc::clone(&models.set));
        let library = assets.library.with_manifest(&set.listed).with_model_files(set.clone());
        reload_assets(assets, Some(library), assets.materials_problem.clone(), problem.clone());
        problem.map_or(Ok(set), Err)
    }
}

/// That of the game in a folder, for a program that runs no daemon.
pub fn read_library(game: &Path) -> Option<Arc<Library>> {
    Some(Arc::clone(&AssetCache::new(&Game::open(game).ok()?).current().library))
}

fn reload_assets(
    assets: &mut Arc<Assets>,
    library: Option<Library>,
    materials_problem: Option<Problem>,
    models_problem: Option<Problem>,
) {
    let library = library
        .filter(|library| *library != *assets.library)
        .map_or_else(|| Arc::clone(&assets.library), Arc::new);
    let new = Assets { library, materials_problem, models_problem };
    if new != **assets {
        *assets = Arc::new(new);
    }
}

pub fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>, Problem> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(error) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            Err(Problem::new(
                Code::FileInvalid,
                format!("{name} cannot be read ({error}): check its permissions"),
            ))
        }
    }
}
