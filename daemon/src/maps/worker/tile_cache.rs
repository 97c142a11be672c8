//! Opening a map from its cached tiles, and caching them when it closes.

use std::path::PathBuf;

use spawnite_terrain::MapFile;

use super::MapWorker;
use crate::{
    disk::{FolderReader, FolderState, TileCache},
    maps::deltas::DeltaLog,
    running::guarded,
};

impl MapWorker {
    fn tile_cache_path(&self) -> PathBuf {
        TileCache::path(&self.context.game.state_folder(), self.now.name.as_ref())
    }

    /// Completes a map's own file, and reads only the regions that have changed since it was cached. None if that
    /// gives no map, for any reason.
    pub(super) fn open_cached(&mut self, bare: &MapFile) -> Option<(MapFile, FolderState)> {
        let (cache, earlier) = TileCache::open(self.tile_cache_path(), self.regions_folder(), bare)?;
        let reader = FolderReader::new(self.regions_folder(), cache.folder_state.clone());
        let file = guarded(|| bare.clone().with_regions("", &reader, Some(&earlier))).ok()?;
        (self.tile_cache, self.as_cached) = (Some(cache), Some(earlier));
        Some((file, reader.into_state()))
    }

    /// A map that has lost a tile is dropped, so that its files are loaded as after a restart.
    pub(super) fn drop_if_incomplete(&mut self) -> bool {
        let has_lost = self.tile_cache.take_if(|cache| cache.has_lost()).is_some();
        if has_lost {
            (self.now.file, self.now.deltas, self.now.file_state.doubtful) =
                (None, DeltaLog::default(), true);
            self.loaded_folder = FolderState::default();
        }
        has_lost
    }

    /// For a map that is closing.
    pub fn cache_tiles(&self) {
        let (path, game) = (self.tile_cache_path(), &self.context.game);
        let file = self.now.file.as_ref().filter(|_| self.now.close_reason.is_none());
        if let Some(map) = file.and_then(|file| Some((file, file.regions()?)))
            && let Err(error) = TileCache::write(&path, self.tile_cache.as_ref(), map, &self.loaded_folder)
        {
            tracing::warn!("{} could not be written: {error}", path.display());
        }
        TileCache::prune(&game.state_folder(), &game.maps_folder());
    }
}
