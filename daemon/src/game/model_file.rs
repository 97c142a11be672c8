//! One of the game's models on the disk. It is read when something first asks about it.

use std::{
    cell::RefCell,
    collections::VecDeque,
    fs::File,
    hash::{Hash, Hasher},
    io::Read,
    path::PathBuf,
    sync::{Arc, OnceLock, Weak},
};

use parking_lot::Mutex;
use spawnite_protocol::{Problem, wording::escaped};
use spawnite_terrain::{
    check_public_path,
    models::{Appearance, Bounds, Gltf, MOST_BYTES, Mesh, side_path},
};
use xxhash_rust::xxh3::Xxh3;

use super::public::PublicFolder;
use crate::disk::{FileState, Stamp};

/// Meshes are kept for the next picture or route up to the first, and refused past the second.
const KEPT_BYTES: usize = 256 << 20;
const LIVE_BYTES: usize = 1 << 30;

/// The meshes of all of a game's models. Its lock is held while one is decoded, so that only one is at a time.
#[derive(Default)]
pub struct Meshes {
    kept: VecDeque<Arc<Mesh>>,
    live: Vec<Weak<Mesh>>,
}

impl Meshes {
    fn has_room(&mut self) -> bool {
        self.live.retain(|mesh| mesh.strong_count() > 0);
        self.live.iter().filter_map(Weak::upgrade).map(|mesh| mesh.bytes()).sum::<usize>() < LIVE_BYTES
    }

    fn keep(&mut self, mesh: &Arc<Mesh>) {
        self.live.push(Arc::downgrade(mesh));
        self.kept.push_back(Arc::clone(mesh));
        while self.kept.iter().map(|mesh| mesh.bytes()).sum::<usize>() > KEPT_BYTES {
            self.kept.pop_front();
        }
    }
}

/// What reading a model found.
pub struct Facts {
    /// None if it cannot be read.
    pub bounds: Option<Bounds>,
    /// The file, the cause and the fix. With bounds, it only lacks an image.
    pub problem: Option<String>,
    pub version: String,
    /// The files that hold its shape, under the public folder.
    pub sources: Vec<String>,
    /// All of its files, each as it was before it was read.
    watched: Vec<(PathBuf, FileState)>,
}

pub struct ModelFile {
    pub path: String,
    public: PublicFolder,
    meshes: Arc<Mutex<Meshes>>,
    facts: OnceLock<Facts>,
    /// Without colours, and with them.
    held: Mutex<[Weak<Mesh>; 2]>,
}

impl ModelFile {
    pub fn new(public: PublicFolder, path: String, meshes: Arc<Mutex<Meshes>>) -> Self {
        Self { path, public, meshes, facts: OnceLock::new(), held: Mutex::default() }
    }

    /// False once a file that has been read is no longer as it was.
    pub fn is_current(&self) -> bool {
        self.facts.get().is_none_or(|facts| facts.watched.iter().all(|(path, state)| state.still_holds(path)))
    }

    pub fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| self.examine())
    }

    /// None if it cannot be read, or too many are in use.
    pub fn mesh(&self, coloured: bool) -> Option<Arc<Mesh>> {
        let held = || self.held.lock()[usize::from(coloured)..].iter().find_map(Weak::upgrade);
        self.facts().bounds?;
        held().or_else(|| {
            let mut meshes = self.meshes.lock();
            held().or_else(|| {
                let bytes = meshes.has_room().then(|| self.read(&self.path).ok())??;
                let side_file = |name: &str| self.read(&self.side_path(name)?);
                let mesh = Arc::new(Gltf::parse(&bytes).ok()?.mesh(&side_file, coloured).ok()?);
                self.held.lock()[usize::from(coloured)] = Arc::downgrade(&mesh);
                meshes.keep(&mesh);
                Some(mesh)
            })
        })
    }

    /// None if it cannot be read.
    pub fn appearance(&self) -> Option<Appearance> {
        self.facts().bounds?;
        let bytes = self.read(&self.path).ok()?;
        Gltf::parse(&bytes).ok()?.appearance(&|name| self.read(&self.side_path(name)?)).ok()
    }

    fn examine(&self) -> Facts {
        let (mut meshes, mut watched, mut sources) = (self.meshes.lock(), Vec::new(), Vec::new());
        let (hasher, mut missing_image) = (RefCell::new(Xxh3::new()), None);
        let mut watch = |path: &str| {
            let path = self.public.0.join(path);
            // One that cannot be looked at is as good as missing, and is not read again every second.
            watched.extend(FileState::take(&path).ok().map(|state| (path, state)));
        };
        let read = |path: &str| self.read(path).inspect(|bytes| hasher.borrow_mut().update(bytes));
        watch(&self.path);
        sources.push(self.path.clone());
        let mesh = read(&self.path).and_then(|bytes| {
            let gltf = Gltf::parse(&bytes)?;
            for side_file in gltf.side_files() {
                let path = self.side_path(&side_file.path).inspect(|path| watch(path));
                if side_file.is_buffer {
                    sources.extend(path.ok());
                    continue;
                }
                match path.and_then(|path| self.find(&path)) {
                    Ok(real) => Stamp::at(&real).ok().hash(&mut *hasher.borrow_mut()),
                    Err(problem) => missing_image = missing_image.take().or(Some(problem)),
                }
            }
            gltf.mesh(&|name| read(&self.side_path(name)?), false).map(Arc::new)
        });
        if let Ok(mesh) = &mesh {
            self.held.lock()[0] = Arc::downgrade(mesh);
            meshes.keep(mesh);
        }
        let problem = mesh.as_ref().err().or(missing_image.as_ref());
        Facts {
            bounds: mesh.as_ref().ok().map(|mesh| mesh.bounds),
            problem: problem.map(|problem| format!("public/{}: {}", escaped(&self.path), problem.detail)),
            version: format!("{:016x}", hasher.borrow().finish()),
            sources,
            watched,
        }
    }

    fn side_path(&self, name: &str) -> Result<String, Problem> {
        side_path(&self.path, name).filter(|path| check_public_path(path).is_ok()).ok_or_else(|| {
            let name: String = name.chars().take(200).collect();
            Problem::invalid(format!(
                "it names {}, which is outside the game's public folder: export it again as one .glb",
                escaped(&name)
            ))
        })
    }

    fn find(&self, path: &str) -> Result<PathBuf, Problem> {
        self.public.find(path)?.ok_or_else(|| match path == self.path {
            true => Problem::invalid("it does not exist: put the model there"),
            false => Problem::invalid(format!("it needs public/{}: put that file there", escaped(path))),
        })
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let (real, mut bytes) = (self.find(path)?, Vec::new());
        // One byte more than the limit is enough to be refused for.
        File::open(real).and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)).map_err(
            |error| {
                Problem::invalid(format!(
                    "public/{} cannot be read ({error}): check its permissions",
                    escaped(path)
                ))
            },
        )?;
        Ok(bytes)
    }
}
