//! The eroded land of recipes, kept on disk so that a map is eroded once. Losing it costs only time.

use std::{cmp::Reverse, fs, path::PathBuf};

use super::Game;
use crate::disk::write_whole;

/// Each takes 0.3 MB for a 1 km map, and 6 MB at most.
const MOST_FILES: usize = 100;

pub struct LandCache(PathBuf);

impl LandCache {
    pub fn new(game: &Game) -> Self {
        Self(game.state_folder().join("land"))
    }

    pub fn get(&self, key: u64) -> Option<Vec<u8>> {
        fs::read(self.path(key)).ok()
    }

    pub fn put(&self, key: u64, bytes: &[u8]) {
        // A state folder that has been deleted is not made again here, where it would not ignore itself.
        if self.0.is_dir() || fs::create_dir(&self.0).is_ok() {
            drop(write_whole(&self.path(key), bytes));
        }
        let mut files: Vec<_> = fs::read_dir(&self.0).into_iter().flatten().flatten().collect();
        files.sort_by_cached_key(|file| Reverse(file.metadata().and_then(|it| it.modified()).ok()));
        files.iter().skip(MOST_FILES).for_each(|oldest| drop(fs::remove_file(oldest.path())));
    }

    fn path(&self, key: u64) -> PathBuf {
        self.0.join(format!("{key:016x}"))
    }
}
