//! Keeping a map's region files in step with its snapshot.

use std::{
    fs, io,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use spawnite_protocol::Problem;
use spawnite_terrain::{FolderChanges, MapFile, RegionList, RegionSource};
use xxhash_rust::xxh3::xxh3_128;

use super::MapWorker;
use crate::{
    disk::{FolderReader, FolderState, Replacement, Seen, Stamp, WriteError, Writer, Written, write_problem},
    history::now_in_milliseconds,
};

/// Looking at a thousand files would double the cost of a dab, so between these only the folder is looked at, and the
/// files that an edit replaces.
const SCAN_EVERY: Duration = Duration::from_millis(500);

/// A folder as it would be with some files written.
struct Mended {
    files: Vec<(String, Vec<u8>)>,
    disk: FolderReader,
}

impl RegionSource for Mended {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let own = self.files.iter().find(|(own, _)| own == name);
        own.map_or_else(|| self.disk.read(name), |(_, bytes)| Ok(Some(bytes.clone())))
    }
}

impl MapWorker {
    pub(super) fn regions_folder(&self) -> PathBuf {
        self.context.game.regions_folder(&self.now.name)
    }

    /// Has the next refresh look at each file.
    pub fn doubt_regions(&mut self) {
        self.scanned = None;
    }

    pub(super) fn have_regions_changed(&mut self) -> bool {
        let (folder, state) = (self.regions_folder(), &self.now.folder_state);
        let seems_to_hold = state.seems_to_hold(&folder);
        if seems_to_hold && self.scanned.is_some_and(|scanned| scanned.elapsed() < SCAN_EVERY) {
            return false;
        }
        self.scanned = Some(Instant::now());
        !(seems_to_hold && state.still_holds(&folder))
    }

    /// Writes back the region files that are missing or damaged, as they last loaded, and names them. The others may
    /// hold newer work, so they stay. Nothing is written unless that gives a map that loads.
    pub fn mend_regions(&mut self) -> Result<Vec<String>, Problem> {
        let held =
            self.now.file.as_ref().filter(|held| held.regions().is_some() && self.now.file_problem.is_some());
        let Some(held) = held.cloned() else { return Ok(Vec::new()) };
        let (folder, name) = (self.regions_folder(), &self.now.name);
        let disk = FolderReader::new(folder.clone(), FolderState::default());
        let damaged = held.damaged_regions(&disk)?.into_iter();
        let mended = Mended {
            files: damaged.filter_map(|it| Some((it.clone(), held.region_file(&it)?))).collect(),
            disk,
        };
        let Ok(own) = fs::read(&self.path) else { return Ok(Vec::new()) };
        let own = MapFile::take(&name.file_name(), own, &self.now.assets.library, Some(held.map()))?;
        if own.regions().is_none() {
            return Ok(Vec::new());
        }
        own.with_regions(&MapFile::folder_name(name.as_ref()), &mended, None)?;

        let scratch = self.context.game.state_folder().join("maps").join(format!(".{name}.scratch"));
        let write = |(name, bytes): &(String, Vec<u8>)| -> Result<(), WriteError> {
            fs::create_dir_all(&folder)?;
            self.save_stray(name)?;
            Writer::new(folder.join(name), scratch.clone(), self.context.checkpoint.clone())
                .write(&[bytes], &|| true)
                .map(drop)
        };
        mended.files.iter().try_for_each(write).map_err(|error| write_problem(&self.shown_path(), error))?;
        self.doubt_regions();
        self.refresh();
        Ok(mended.files.into_iter().map(|(name, _)| name).collect())
    }

    /// Writes the files in which a map differs from the one in hand. `is_unchanged` speaks for the map's own.
    pub(super) fn write_files(
        &mut self,
        file: &MapFile,
        is_unchanged: &dyn Fn() -> bool,
    ) -> Result<(Written, FolderState), WriteError> {
        // What is broken or gone is written whole.
        let old = self
            .now
            .file
            .as_ref()
            .filter(|_| self.now.file_state.stamp.is_some() && self.now.file_problem.is_none());
        let changes = RegionList::changes(old.and_then(MapFile::regions), file.regions());
        let writes_own = file.regions().is_none() || old.is_none_or(|old| old.pieces() != file.pieces());
        let (folder, mut state) = (
            self.regions_folder(),
            if old.is_some() { self.loaded_folder.clone() } else { FolderState::default() },
        );
        let was_as_seen = state.seems_to_hold(&folder);
        let is_unchanged = || {
            let mut replaced = changes.written.iter().chain(&changes.removed);
            is_unchanged()
                && replaced
                    .all(|name| state.files.get(name).is_none_or(|seen| seen.is_at(&folder.join(name))))
        };
        let unwritten = Written { file_state: self.now.file_state, warning: None, replaced: None };
        let (written, seen) = match (&changes.written[..], &changes.removed[..], writes_own) {
            ([], [], true) => return Ok((self.writer.write(&file.pieces(), &is_unchanged)?, state)),
            ([], [], false) => {
                return if is_unchanged() { Ok((unwritten, state)) } else { Err(WriteError::Overtaken) };
            }
            ([name], [], false) => {
                let scratch =
                    self.context.game.state_folder().join("maps").join(format!(".{}.scratch", self.now.name));
                let bytes = file.region_file(name).unwrap_or_default();
                let written = Writer::new(folder.join(name), scratch, self.context.checkpoint.clone())
                    .write(&[&bytes], &is_unchanged)?;
                let seen = Seen { state: written.file_state, hash: Some(xxh3_128(&bytes)) };
                (Written { file_state: unwritten.file_state, ..written }, vec![(name.clone(), Some(seen))])
            }
            _ => {
                let files = self.replacements(&changes, writes_own, &state)?;
                let text = |name: Option<&str>| {
                    name.map_or_else(
                        || file.pieces().concat(),
                        |name| file.region_file(name).unwrap_or_default(),
                    )
                };
                let (seen, warning) = self.journal.commit(&files, &text, &is_unchanged)?;
                let mut written = Written { warning, ..unwritten };
                let mut of_regions = Vec::new();
                for (Replacement { region, .. }, seen) in files.into_iter().zip(seen) {
                    match region {
                        Some(name) => of_regions.push((name, seen)),
                        None => seen.into_iter().for_each(|seen| written.file_state = seen.state),
                    }
                }
                (written, of_regions)
            }
        };
        if !was_as_seen || written.warning.is_some() {
            self.doubt_regions();
        }
        let files = Arc::make_mut(&mut state.files);
        for (name, seen) in seen {
            _ = if let Some(seen) = seen { files.insert(name, seen) } else { files.remove(&name) };
        }
        state.stamp = Stamp::of_folder(&folder);
        Ok((written, if file.regions().is_some() { state } else { FolderState::default() }))
    }

    /// The map's own file comes between the two lists, so that it never names a folder that is not whole.
    fn replacements(
        &self,
        changes: &FolderChanges,
        writes_own: bool,
        known: &FolderState,
    ) -> io::Result<Vec<Replacement>> {
        let of_region = |name: &String, removes| {
            let old = known.files.get(name).map_or_else(|| self.save_stray(name), |seen| Ok(seen.hash))?;
            Ok(Replacement { region: Some(name.clone()), old, removes })
        };
        let own = || Ok(Replacement { region: None, old: Seen::read(&self.path)?.0.hash, removes: false });
        let written = changes.written.iter().map(|name| of_region(name, false));
        written
            .chain(writes_own.then(own))
            .chain(changes.removed.iter().map(|name| of_region(name, true)))
            .collect()
    }

    /// A file that the map was not read from, such as git leaves behind, is copied to the bin before it is replaced.
    fn save_stray(&self, name: &str) -> io::Result<Option<u128>> {
        let (seen, bytes) = Seen::read(&self.regions_folder().join(name))?;
        if let Some(bytes) = bytes.filter(|_| !name.starts_with('.')) {
            let folder = format!("{}-{}-strays", now_in_milliseconds() / 1000 * 1000, self.now.name);
            let bin = self.context.game.state_folder().join("bin").join(folder);
            fs::create_dir_all(&bin).and_then(|()| fs::write(bin.join(name), bytes))?;
        }
        Ok(seen.hash)
    }
}
