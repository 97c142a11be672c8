//! A game's folder, and this daemon's hold on it.

mod asset_cache;
mod git;
mod git_activity;
mod images;
mod land_cache;
mod lfs;
mod lock;
mod model_file;
mod models;
mod name;
mod new_models;
mod public;
mod stamps;
mod textures;
mod unmerged;
mod watcher;

use std::{
    fs, io,
    path::{Path, PathBuf},
};

pub use asset_cache::{AssetCache, Assets, read_if_there, read_library};
pub use git::{Branch, Repository};
pub use git_activity::{GitStamp, IndexLock};
pub use lfs::is_in_lfs;
pub use lock::{GameLock, LockError, write_privately};
pub use models::ModelSet;
pub use name::MapName;
use public::PublicFolder;
pub use public::remove_link;
use spawnite_protocol::discovery::{MAPS_FOLDER, STATE_FOLDER};
use spawnite_system::paths;
pub use textures::{FolderState, NamedBytes, TEXTURES_FOLDER};
pub use unmerged::unmerged;
pub use watcher::Watcher;

#[derive(Clone, Debug)]
pub struct Game {
    root: PathBuf,
}

impl Game {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let root = fs::canonicalize(folder)?;
        if root.is_dir() { Ok(Self { root }) } else { Err(io::ErrorKind::NotADirectory.into()) }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The root as people write it.
    pub fn shown(&self) -> &Path {
        paths::plain(&self.root)
    }

    pub fn maps_folder(&self) -> PathBuf {
        self.root.join(MAPS_FOLDER)
    }

    pub fn state_folder(&self) -> PathBuf {
        self.root.join(STATE_FOLDER)
    }

    pub fn public(&self) -> PublicFolder {
        PublicFolder(self.root.join("public"))
    }

    pub fn map_path(&self, name: &MapName) -> PathBuf {
        self.maps_folder().join(name.file_name())
    }

    pub fn regions_folder(&self, name: &MapName) -> PathBuf {
        self.maps_folder().join(spawnite_terrain::MapFile::folder_name(name.as_ref()))
    }

    pub fn repository(&self) -> Option<Repository> {
        Repository::around(&self.root)
    }

    pub fn branch(&self) -> Branch {
        self.repository().map(|repository| repository.branch()).unwrap_or_default()
    }

    /// The maps that have a file, in order.
    pub fn map_names(&self) -> Vec<MapName> {
        let files =
            fs::read_dir(self.maps_folder()).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut names: Vec<MapName> =
            files.filter_map(|path| MapName::of_file(&path).filter(|_| path.is_file())).collect();
        names.sort();
        names
    }
}
