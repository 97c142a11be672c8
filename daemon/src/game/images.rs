//! The images that maps name: heightmaps, which lie beside them, and the stamps of their features.

use std::{
    collections::HashMap,
    fs, io,
    path::PathBuf,
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use spawnite_protocol::{Problem, discovery::MAPS_FOLDER, edit::Relief, limits, wording::quoted};
use spawnite_system::held;
use spawnite_terrain::{ImageSource, MapFile, Raster, StoredImage};

use super::{Game, land_cache::LandCache, remove_link};
use crate::disk::{Stamp, WriteError, write_whole};

/// Every edit asks whether an image has changed, and a game may have hundreds.
const POLL_INTERVAL: Duration = Duration::from_millis(250);

type Seen<T> = (Option<Stamp>, Weak<T>);

pub struct Images {
    game: Game,
    folder: PathBuf,
    land: LandCache,
    /// Every image that has been asked for, found or not. It is decoded once for as long as a map holds it.
    seen: Mutex<HashMap<String, Seen<Raster>>>,
    /// The same for stamps.
    stamps: Mutex<HashMap<String, Seen<Relief>>>,
    last_poll: Mutex<Instant>,
}

impl Images {
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.clone(),
            stamps: Mutex::default(),
            folder: game.maps_folder(),
            land: LandCache::new(game),
            seen: Mutex::default(),
            last_poll: Mutex::new(Instant::now()),
        }
    }

    /// Whether one has come, gone or been painted over since this last said so. Git may write a map before its image.
    pub fn have_changed(&self) -> bool {
        let (mut last_poll, mut seen) = (self.last_poll.lock(), self.seen.lock());
        let (is_due, before) = (last_poll.elapsed() > POLL_INTERVAL, seen.len());
        if is_due {
            *last_poll = Instant::now();
        }
        seen.retain(|name, (stamp, _)| (stamp.is_some() && !is_due) || *stamp == self.state_of(name));
        let mut stamps = self.stamps.lock();
        let before = before + stamps.len();
        stamps.retain(|name, (stamp, _)| !is_due || *stamp == self.state_of_stamp(name));
        seen.len() + stamps.len() < before
    }

    /// Makes an imported image one that maps can name for as long as it is held, and writes nothing.
    pub fn lend(&self, image: &StoredImage) {
        self.seen
            .lock()
            .insert(image.name.clone(), (self.state_of(&image.name), Arc::downgrade(&image.raster)));
    }

    /// Puts an imported image on disk. A file of that name is replaced only if it has been damaged.
    pub fn keep(&self, image: &StoredImage) -> Result<(), WriteError> {
        let path = self.folder.join(&image.name);
        if self.leads_out(&image.name) || !fs::read(&path).is_ok_and(|held| held == image.bytes) {
            self.seen.lock().remove(&image.name);
            remove_link(&path)?;
            write_whole(&path, &image.bytes)?;
        }
        self.lend(image);
        Ok(())
    }

    /// Whether a symbolic link takes a name out of both the game and its maps' folder, which may itself be a link.
    fn leads_out(&self, name: &str) -> bool {
        let Ok(real) = self.folder.join(name).canonicalize() else { return false };
        !real.starts_with(self.game.root())
            && !self.folder.canonicalize().is_ok_and(|maps| real.starts_with(maps))
    }

    fn state_of(&self, name: &str) -> Option<Stamp> {
        Stamp::at(&self.folder.join(name)).ok().flatten()
    }

    fn state_of_stamp(&self, name: &str) -> Option<Stamp> {
        Stamp::at(&self.game.find_stamp(name).ok()?).ok().flatten()
    }

    fn read(&self, name: &str, stamp: Option<Stamp>) -> Result<Raster, Problem> {
        let (path, shown) = (self.folder.join(name), quoted(&format!("{MAPS_FOLDER}/{name}")));
        if self.leads_out(name) {
            return Err(Problem::invalid(format!(
                "{shown} leads out of the game by a symbolic link: copy the image into {MAPS_FOLDER}"
            )));
        }
        if stamp.is_none() {
            return Err(Problem::invalid(format!(
                "{shown} is missing: restore it from git, where it must be committed with the map"
            )));
        }
        let unreadable = |error: io::Error| {
            Problem::invalid(format!("{shown} cannot be read ({error}): check its permissions"))
        };
        if fs::metadata(&path).map_err(unreadable)?.len() > limits::IMPORT_BYTES as u64 {
            return Err(Problem::limit(format!(
                "{shown} is over {} MiB: scale it down",
                limits::IMPORT_BYTES >> 20
            )));
        }
        let bytes = held::read(&path).map_err(unreadable)?;
        if MapFile::is_lfs_pointer(&bytes) {
            return Err(Problem::invalid(format!(
                "{shown} is a Git LFS pointer: fetch its content with `git lfs pull`"
            )));
        }
        Raster::read(name, bytes)
    }
}

impl ImageSource for Images {
    fn cached_land(&self, key: u64) -> Option<Vec<u8>> {
        self.land.get(key)
    }

    fn cache_land(&self, key: u64, bytes: &[u8]) {
        self.land.put(key, bytes);
    }

    fn stamp(&self, name: &str) -> Result<Arc<Relief>, Problem> {
        // Every edit of a feature asks, so the file is looked at again only by `have_changed`.
        if let Some(relief) = self.stamps.lock().get(name).and_then(|(_, held)| held.upgrade()) {
            return Ok(relief);
        }
        let (state, relief) = (self.state_of_stamp(name), self.game.read_stamp(name).map(Arc::new));
        self.stamps
            .lock()
            .insert(name.into(), (state, relief.as_ref().map(Arc::downgrade).unwrap_or_default()));
        relief
    }

    fn image(&self, name: &str) -> Result<Arc<Raster>, Problem> {
        let stamp = self.state_of(name);
        let held = self
            .seen
            .lock()
            .get(name)
            .filter(|(seen, _)| *seen == stamp)
            .and_then(|(_, held)| held.upgrade());
        if let Some(raster) = held {
            return Ok(raster);
        }
        let raster = self.read(name, stamp).map(Arc::new);
        let weak = raster.as_ref().map(Arc::downgrade).unwrap_or_default();
        // An older stamp stays until `have_changed` has told the other maps.
        let mut seen = self.seen.lock();
        if seen.get(name).is_none_or(|(seen, _)| *seen == stamp) {
            seen.insert(name.into(), (stamp, weak));
        }
        raster
    }
}
