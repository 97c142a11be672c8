//! The game's own stamps: images anywhere in its folder.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs,
    path::PathBuf,
    sync::Arc,
};

use spawnite_protocol::{
    Code, Problem,
    edit::{BUILT_IN_STAMPS, Edit, Relief, StampList, Tool},
    wording::{quoted, unknown},
};
use spawnite_terrain::{check_public_path, read_relief};

use super::{Game, public::PublicFolder};

/// Where stamps are listed from, and where a bare name is looked for.
const FOLDERS: [&str; 2] = ["stamps", "public/stamps"];
const EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];
const MOST_BYTES: u64 = 160 << 20;

impl Game {
    pub fn stamps(&self) -> StampList {
        let (root, mut own) = (PublicFolder(self.root().into()), self.stamp_paths());
        own.retain(|path| root.find(path).is_ok());
        StampList { built_in: BUILT_IN_STAMPS.map(Into::into).into(), own }
    }

    /// With any that a link leads out of the game.
    fn stamp_paths(&self) -> Vec<String> {
        let mut own = Vec::new();
        for folder in FOLDERS {
            let entries = fs::read_dir(self.root().join(folder)).into_iter().flatten().flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            own.extend(
                names
                    .filter(|name| is_an_image(name) && !name.starts_with('.'))
                    .map(|name| format!("{folder}/{name}")),
            );
        }
        own.sort();
        own
    }

    /// Gives each brush that names one of the game's images that image. A feature asks its map's library.
    pub fn load_stamps(&self, edits: &mut [Edit]) -> Result<(), Problem> {
        let mut loaded: HashMap<String, Arc<Relief>> = HashMap::new();
        for edit in edits {
            let Tool::Stamp(tool) = &mut edit.tool else { continue };
            if BUILT_IN_STAMPS.contains(&tool.landform()) || tool.name.is_some() {
                continue;
            }
            tool.image = Some(Arc::clone(match loaded.entry(tool.landform().into()) {
                Entry::Occupied(held) => held.into_mut(),
                Entry::Vacant(slot) => slot.insert(Arc::new(self.read_stamp(tool.landform())?)),
            }));
        }
        Ok(())
    }

    /// The file that a stamp's name means.
    pub fn find_stamp(&self, name: &str) -> Result<PathBuf, Problem> {
        let outside = || {
            Problem::invalid(format!(
                "the stamp {} is outside the game: copy it into stamps/, and name it there",
                quoted(name)
            ))
        };
        check_public_path(name).map_err(|_| outside())?;
        let (root, own) = (PublicFolder(self.root().into()), self.stamp_paths());
        let is_its_name = |path: &&String| {
            path.rsplit('/')
                .next()
                .is_some_and(|file| file == name || file.rsplit_once('.').is_some_and(|it| it.0 == name))
        };
        let paths = [name.trim_start_matches('/').into(), format!("public/{}", name.trim_start_matches('/'))];
        let paths = paths.iter().filter(|path| is_an_image(path)).chain(own.iter().filter(is_its_name));
        let found =
            paths.filter_map(|path| root.find(path).map_err(|_| outside()).transpose()).next().transpose()?;
        found.ok_or_else(|| {
            let StampList { built_in, own } = self.stamps();
            Problem::new(Code::UnknownStamp, unknown("stamp", name, &[built_in, own].concat()))
        })
    }

    pub(super) fn read_stamp(&self, name: &str) -> Result<Relief, Problem> {
        let path = self.find_stamp(name)?;
        if fs::metadata(&path).is_ok_and(|file| file.len() > MOST_BYTES) {
            return Err(Problem::limit(format!(
                "the stamp {} is over {} MiB: scale it down",
                quoted(name),
                MOST_BYTES >> 20
            )));
        }
        let unreadable = |error| {
            Problem::invalid(format!(
                "the stamp {} cannot be read ({error}): check its permissions",
                quoted(name)
            ))
        };
        read_relief(name, &fs::read(path).map_err(unreadable)?)
    }
}

fn is_an_image(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| EXTENSIONS.iter().any(|it| end.eq_ignore_ascii_case(it)))
}
