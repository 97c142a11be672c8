//! The requirements that fail on the maps on disk, and which of them held in an earlier commit.

use std::{collections::BTreeSet, sync::Arc};

use spawnite_protocol::{
    Problem,
    discovery::MAPS_FOLDER,
    edit::Relief,
    wording::{list, quoted},
};
use spawnite_terrain::{ImageSource, Library, MapFile, Raster, requirements};

use super::{
    diff::maps_on_disk,
    lfs,
    repository::{Repository, map_of},
    versions::StoredMap,
};
use crate::{ReadLibrary, failure::Outcome};

/// A line for each, on the maps of any game in the repository that differ between the first of `earlier` and `new`.
pub fn broken_since(
    top: &Repository,
    earlier: &[String],
    new: &str,
    read_library: ReadLibrary,
) -> Outcome<Vec<String>> {
    let Some(old) = earlier.first() else { return Ok(Vec::new()) };
    let changed = top.line(&["diff-tree", "-r", "--name-only", "-z", old, new])?;
    let folder = format!("{MAPS_FOLDER}/");
    let changed = changed.split('\0').filter_map(|path| path.rsplit_once(&folder));
    let changed = Vec::from_iter(changed.filter(|(game, _)| game.is_empty() || game.ends_with('/')));
    let mut lines = Vec::new();
    for game in BTreeSet::from_iter(changed.iter().map(|(game, _)| *game)) {
        let git = Repository { folder: top.folder.join(game) };
        let files = Vec::from_iter(changed.iter().filter(|it| it.0 == game).map(|it| it.1));
        let is_shared = |file: &str| file == Library::MATERIALS_FILE || map_of(file) == file;
        let Some(library) = read_library(&git.folder) else { continue };
        for file in maps_on_disk(&git).filter(|file| file != Library::MATERIALS_FILE) {
            let map = map_of(&file);
            if files.iter().any(|it| is_shared(it) || map_of(it) == map) {
                let found = broken_on(&git, map, &library, earlier)
                    .unwrap_or_else(|failure| vec![format!("it was not judged: {}", failure.detail())]);
                lines.extend(found.into_iter().map(|line| format!("{game}{folder}{file}: {line}")));
            }
        }
    }
    Ok(lines)
}

fn broken_on(
    git: &Repository,
    map: &str,
    library: &Arc<Library>,
    earlier: &[String],
) -> Outcome<Vec<String>> {
    let (name, folder) = (format!("{map}.json"), MapFile::folder_name(map));
    let stored = StoredMap::on_disk(git, map)?;
    // A recipe's land and an image's are not made for a map that has nothing to judge.
    let Some(main) = stored.main.as_deref().filter(|main| requirements::may_have_any(main)) else {
        return Ok(Vec::new());
    };
    let now = MapFile::parse(&name, main, library, None)?.with_regions(&folder, &stored, None)?;
    if requirements::all_hold(now.map()) {
        return Ok(Vec::new());
    }
    let then = |commit: &String| {
        let stored = StoredMap::in_commit(git, commit, map).ok()?.beside_the_disk().ok()?;
        let library = library_in(git, commit, library)?;
        let file = MapFile::parse(&name, stored.main.as_deref()?, &library, Some(now.map())).ok()?;
        file.with_regions(&folder, &stored, Some(&now)).ok()
    };
    let before = Vec::from_iter(earlier.iter().filter_map(then));
    let (tally, broken) = requirements::broken(now.map(), &Vec::from_iter(before.iter().map(MapFile::map)));
    let others = tally.failed.iter().filter(|name| !broken.iter().any(|it| it.names.contains(name)));
    let others = Vec::from_iter(others.map(|name| quoted(name)));
    let others = (!others.is_empty()).then(|| format!("also failing: {}", list(&others, "and")));
    Ok(broken.into_iter().map(|notice| notice.message).chain(others).collect())
}

/// With a commit's materials and heightmaps. The models and the stamps are those on disk.
fn library_in(git: &Repository, commit: &str, now: &Library) -> Option<Arc<Library>> {
    let materials = lfs::read(git, commit, &format!("{MAPS_FOLDER}/{}", Library::MATERIALS_FILE)).ok();
    let images = CommittedImages { git: git.clone(), commit: commit.into(), on_disk: now.images()? };
    Some(Arc::new(now.with_shared_materials(materials.as_deref()).ok()?.with_images(Arc::new(images))))
}

struct CommittedImages {
    git: Repository,
    commit: String,
    on_disk: Arc<dyn ImageSource>,
}

impl ImageSource for CommittedImages {
    fn image(&self, name: &str) -> Result<Arc<Raster>, Problem> {
        match lfs::read(&self.git, &self.commit, &format!("{MAPS_FOLDER}/{name}")) {
            Ok(bytes) => Raster::read(name, bytes).map(Arc::new),
            Err(_) => self.on_disk.image(name),
        }
    }

    fn stamp(&self, name: &str) -> Result<Arc<Relief>, Problem> {
        self.on_disk.stamp(name)
    }

    fn cached_land(&self, key: u64) -> Option<Vec<u8>> {
        self.on_disk.cached_land(key)
    }
}
