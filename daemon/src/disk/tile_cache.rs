//! The file in which a closed map's tiles are kept, so that it opens again without reading its regions.
//!
//! It has tiles, then an outline of them with the map's own file, and a trailer. It is only ever added to or replaced, so that a snapshot
//! can go on loading from it. Losing it costs only time.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use parking_lot::Mutex;
use spawnite_system::{held, sync};
use spawnite_terrain::{MapFile, Outline, RegionList, RegionSource, TileCopy, TileSource};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{FolderReader, FolderState, Identity, Seen};

const EXTENSION: &str = "tiles";
/// Another release may lay the outline out otherwise, and starts afresh.
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The outline's length and its hash.
const TRAILER: usize = 16;

pub struct TileCache {
    source: Arc<Source>,
    copy: TileCopy,
    /// Of the map's own file.
    own_hash: u64,
    /// The region files that it was made from.
    pub folder_state: FolderState,
}

struct Source {
    file: Mutex<File>,
    path: PathBuf,
    regions_folder: PathBuf,
    is_damaged: AtomicBool,
    has_lost: AtomicBool,
}

impl TileCache {
    pub fn path(state_folder: &Path, map: &str) -> PathBuf {
        state_folder.join(EXTENSION).join(format!("{map}.{EXTENSION}"))
    }

    /// With the map as it was when the cache was written. `bare` is its own file as that is now.
    pub fn open(path: PathBuf, regions_folder: PathBuf, bare: &MapFile) -> Option<(Self, MapFile)> {
        let file = File::open(&path).ok()?;
        let end = file.metadata().ok()?.len().checked_sub(TRAILER as u64)?;
        let (is_damaged, has_lost) = Default::default();
        let source = Arc::new(Source { file: Mutex::new(file), path, regions_folder, is_damaged, has_lost });
        let trailer = source.read(end, TRAILER)?;
        let [length, hash] = [0, 1].map(|at| u64::from_le_bytes(trailer.as_chunks().0[at]));
        let bytes =
            source.read(end.checked_sub(length)?, length as usize).filter(|it| hash_of(it) == hash)?;
        let (outline, files, own): (Outline, HashMap<String, Seen>, &[u8]) =
            postcard::from_bytes(&bytes).ok()?;
        let is_as_it_was = own == bare.pieces().concat();
        let old =
            (!is_as_it_was).then(|| MapFile::parse("", own, bare.map().library(), Some(bare.map())).ok());
        let (earlier, copy) = old.flatten().as_ref().unwrap_or(bare).with_copy(outline, source.clone())?;
        let folder_state = FolderState { stamp: None, files: Arc::new(files) };
        Some((Self { source, copy, own_hash: xxh3_64(own), folder_state }, earlier))
    }

    /// Whether a tile that was needed was neither here nor in its region's file any more.
    pub fn has_lost(&self) -> bool {
        self.source.has_lost.load(Relaxed)
    }

    /// Keeps a map, which was read from or written to some files. `opened` is the cache that it was opened from.
    pub fn write(
        path: &Path,
        opened: Option<&Self>,
        (file, list): (&MapFile, &RegionList),
        folder_state: &FolderState,
    ) -> io::Result<()> {
        let own = file.pieces().concat();
        let add = |to: &File, after: Option<(&TileCopy, u64)>| {
            let mut out = BufWriter::with_capacity(1 << 20, to);
            let outline = list.copy_tiles(file.map(), after, &mut out)?;
            let bytes =
                postcard::to_stdvec(&(outline, &*folder_state.files, &own)).map_err(io::Error::other)?;
            // A power cut must not leave a good outline of tiles that never arrived.
            out.flush().and_then(|()| sync::file(to))?;
            out.write_all(&bytes)?;
            out.write_all([bytes.len() as u64, hash_of(&bytes)].map(u64::to_le_bytes).as_flattened())?;
            out.flush()
        };
        let is_in_place = |it: &&Self| Identity::at(path) == Identity::of_open(&it.source.file.lock());
        if let Some(opened) = opened.filter(is_in_place) {
            let bytes = fs::metadata(path)?.len();
            if opened.folder_state.files == folder_state.files && opened.own_hash == xxh3_64(&own) {
                return Ok(());
            } else if opened.copy.suits(file.map(), bytes) {
                return add(&File::options().append(true).open(path)?, Some((&opened.copy, bytes)));
            }
        }
        // A state folder that has been deleted is not made again here, where it would not ignore itself.
        let _ = path.parent().map(fs::create_dir);
        let temporary = path.with_extension("new");
        let _ = fs::remove_file(&temporary);
        File::create_new(&temporary)
            .and_then(|new| add(&new, None))
            .and_then(|()| held::rename(&temporary, path))
            .inspect_err(|_| drop(fs::remove_file(&temporary)))
    }

    /// Removes those of the maps that have no region files now.
    pub fn prune(state_folder: &Path, maps_folder: &Path) {
        for entry in fs::read_dir(state_folder.join(EXTENSION)).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let map = name.to_str().and_then(|name| name.strip_suffix(EXTENSION)?.strip_suffix('.'));
            if map.is_some_and(|map| !maps_folder.join(MapFile::folder_name(map)).is_dir()) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

fn hash_of(outline: &[u8]) -> u64 {
    xxh3_64_with_seed(outline, xxh3_64(VERSION.as_bytes()))
}

impl TileSource for Source {
    fn read(&self, start: u64, length: usize) -> Option<Vec<u8>> {
        let (mut bytes, mut file) = (vec![0; length], self.file.lock());
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes)).ok().map(|()| bytes)
    }

    fn note_damage(&self) -> Box<dyn RegionSource> {
        if !self.is_damaged.swap(true, Relaxed) {
            tracing::warn!("{} is damaged, and will be made again", self.path.display());
            let _ = fs::remove_file(&self.path);
        }
        Box::new(FolderReader::new(self.regions_folder.clone(), FolderState::default()))
    }

    fn note_loss(&self) {
        self.has_lost.store(true, Relaxed);
    }
}
