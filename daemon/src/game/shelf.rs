//! What a game's maps share, as it is on disk: materials.json and the models.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;
use spawnite_protocol::{Code, Problem, wording::quoted};
use spawnite_terrain::Library;

use super::Game;
use crate::disk::Sighting;

/// Folders deeper than this under public/ are not searched for models.
const DEEPEST: usize = 16;

/// The library at one moment. A broken file leaves what it last gave, and a problem.
#[derive(Default, PartialEq)]
pub struct Stock {
    pub library: Arc<Library>,
    pub look_problem: Option<Problem>,
    pub models_problem: Option<Problem>,
}

pub struct Shelf {
    game: Game,
    held: Mutex<(Arc<Stock>, Sighting)>,
}

impl Shelf {
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            held: Mutex::new((Arc::default(), Sighting { stamp: None, doubtful: true })),
        }
    }

    pub fn look_path(&self) -> PathBuf {
        self.game.maps_folder().join(Library::LOOK_FILE)
    }

    /// The stock, with materials.json as it is now. It is the same `Arc` until something changes.
    pub fn current(&self) -> Arc<Stock> {
        let (path, mut held) = (self.look_path(), self.held.lock());
        let (stock, sighting) = &mut *held;
        if !sighting.still_holds(&path) {
            *sighting = Sighting::take(&path).unwrap_or(Sighting { stamp: None, doubtful: true });
            let read = read_if_there(&path).and_then(|bytes| stock.library.with_look(bytes.as_deref()));
            let (look_problem, models_problem) = (read.as_ref().err().cloned(), stock.models_problem.clone());
            restock(stock, read.ok(), look_problem, models_problem);
        }
        Arc::clone(stock)
    }

    /// Reads the models again. That may walk all of public/, so it is done only when they are asked about.
    pub fn refresh_models(&self) -> Result<(), Problem> {
        let manifest = read_if_there(&self.game.root().join("src").join(Library::MODELS_FILE));
        let models = manifest.and_then(|bytes| {
            bytes.map_or_else(|| Ok(self.find_models()), |bytes| Library::read_manifest(&bytes))
        });
        let (stock, _) = &mut *self.held.lock();
        let (library, look_problem) =
            (models.clone().ok().map(|models| stock.library.with_models(models)), stock.look_problem.clone());
        restock(stock, library, look_problem, models.as_ref().err().cloned());
        models.map(drop)
    }

    /// Whether a texture is there. One that a symbolic link leads out of the public folder is refused.
    pub fn find_texture(&self, path: &str) -> Result<bool, Problem> {
        let public = self.public_folder();
        match (fs::canonicalize(public.join(path)), fs::canonicalize(public)) {
            (Ok(real), Ok(public)) if !real.starts_with(&public) => Err(Problem::invalid(format!(
                "the texture {} leads out of the game's public folder: copy the file into it",
                quoted(path)
            ))),
            (real, _) => Ok(real.is_ok_and(|real| real.is_file())),
        }
    }

    fn public_folder(&self) -> PathBuf {
        self.game.root().join("public")
    }

    /// Each .glb by its file's name, or by its path where two share a name.
    fn find_models(&self) -> Vec<String> {
        let mut paths = Vec::new();
        collect_models(&self.public_folder(), &[], &mut paths);
        let mut counts = std::collections::HashMap::<&str, usize>::new();
        paths.iter().filter_map(|path| path.last()).for_each(|name| *counts.entry(name).or_default() += 1);
        let name_of = |path: &Vec<String>| {
            path.last().filter(|name| counts[name.as_str()] == 1).cloned().unwrap_or_else(|| path.join("/"))
        };
        let mut names: Vec<String> = paths.iter().map(name_of).collect();
        names.sort();
        names
    }
}

fn restock(
    stock: &mut Arc<Stock>,
    library: Option<Library>,
    look_problem: Option<Problem>,
    models_problem: Option<Problem>,
) {
    let library = library
        .filter(|library| *library != *stock.library)
        .map_or_else(|| Arc::clone(&stock.library), Arc::new);
    let new = Stock { library, look_problem, models_problem };
    if new != **stock {
        *stock = Arc::new(new);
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

fn collect_models(folder: &Path, steps: &[String], found: &mut Vec<Vec<String>>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let down = |last: &str| [steps, &[last.to_owned()]].concat();
        match name.rsplit_once('.') {
            _ if name.starts_with('.') => {}
            _ if entry.file_type().is_ok_and(|kind| kind.is_dir()) && steps.len() < DEEPEST => {
                collect_models(&entry.path(), &down(&name), found)
            }
            Some((stem, extension)) if extension.eq_ignore_ascii_case("glb") => found.push(down(stem)),
            _ => {}
        }
    }
}
