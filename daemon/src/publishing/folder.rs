//! A build's folder. Its files are named by content and only added to, until the manifest's rename commits the build.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use parking_lot::Mutex;
use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    discovery::{MAPS_FOLDER, STATE_FOLDER},
    wording::quoted,
};
use spawnite_system::{names, paths};
use spawnite_terrain::check_public_path;

use super::Manifest;
use crate::{
    disk::{write_problem, write_whole},
    game::{Game, remove_link},
};

pub struct Folder {
    path: PathBuf,
    pub shown: String,
    last: Option<Manifest>,
    /// This build's files, each with its length and whether it is new.
    kept: Mutex<BTreeMap<String, (u64, bool)>>,
}

pub struct BuildCounts {
    pub files: usize,
    pub bytes: u64,
    pub written: usize,
    pub removed: usize,
}

impl Folder {
    pub fn open(game: &Game, out: &str) -> Result<Self, Problem> {
        let shown = out.trim_start_matches("./").trim_end_matches('/').to_owned();
        let (path, refusal) = (game.root().join(&shown), |why: &str| {
            Problem::invalid(format!("{} {why}: name another, such as public/terrain", quoted(out)))
        });
        let real = paths::resolved(&path).unwrap_or_default();
        let inside = real.strip_prefix(game.root()).ok();
        let Some(inside) = inside.filter(|_| !shown.starts_with('/') && check_public_path(&shown).is_ok())
        else {
            return Err(refusal("is not a folder inside the game"));
        };
        if [MAPS_FOLDER, STATE_FOLDER, ".git"]
            .iter()
            .any(|own| is_within(inside, own) || is_within(shown.as_ref(), own))
        {
            return Err(refusal("holds the game's sources"));
        }
        if !shown.split('/').all(|step| step == "." || names::suits_windows(step)) {
            return Err(refusal("is no name for a folder on Windows"));
        }
        let last = match fs::read(path.join(Manifest::FILE)) {
            // A merge leaves markers in ours, and building again is how that is resolved.
            Ok(bytes) if !String::from_utf8_lossy(&bytes).contains("\"sources\"") && !bytes.is_empty() => {
                return Err(refusal("has a manifest.json that is not a build's"));
            }
            read => read.ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()),
        };
        Ok(Self { path, shown, last, kept: Mutex::default() })
    }

    pub fn keep(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        let is_new = !self.holds(name, bytes);
        // Two parts with nothing but the same bytes are one file.
        let is_first = {
            let mut kept = self.kept.lock();
            !kept.contains_key(name) && kept.insert(name.into(), (bytes.len() as u64, is_new)).is_none()
        };
        if is_first && is_new { self.write(name, bytes) } else { Ok(()) }
    }

    /// Puts the manifest in place. The build before it stays, for pages that are still loading it; older ones go.
    pub fn commit(&self, manifest: &Manifest) -> Result<BuildCounts, Problem> {
        let (text, kept) = (format!("{:#}\n", json!(manifest)), self.kept.lock());
        let mut removed = 0;
        if !self.holds(Manifest::FILE, text.as_bytes()) {
            self.write(Manifest::FILE, text.as_bytes())?;
            let last = self.files_of_last();
            let names = fs::read_dir(&self.path)
                .into_iter()
                .flatten()
                .flatten()
                .filter_map(|entry| entry.file_name().into_string().ok());
            let old = names
                .filter(|name| is_content_named(name) && !kept.contains_key(name) && !last.contains(name));
            removed = old.filter(|name| fs::remove_file(self.path.join(name)).is_ok()).count();
        }
        let (bytes, written) = (
            kept.values().map(|(bytes, _)| bytes).sum(),
            kept.values().filter(|(_, is_new)| *is_new).count(),
        );
        Ok(BuildCounts { files: kept.len(), bytes, written, removed })
    }

    /// Removes what a build that failed had added.
    pub fn take_back(&self) {
        let (kept, last) = (self.kept.lock(), self.files_of_last());
        let added = kept.iter().filter(|(name, (_, is_new))| *is_new && !last.contains(*name));
        added.for_each(|(name, _)| drop(fs::remove_file(self.path.join(name))));
    }

    fn files_of_last(&self) -> BTreeSet<String> {
        let with_parts = |index: &String| {
            let json: Option<Value> =
                fs::read(self.path.join(index)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
            let named = |(list, key): (&'static str, &'static str)| {
                let entries = json.iter().filter_map(move |json| json[list].as_array()).flatten();
                entries.filter_map(move |entry| Some(entry[key].as_str()?.to_owned()))
            };
            let layers = json.iter().filter_map(|json| json["layers"].as_array()).flatten();
            let runs = layers.filter_map(|layer| layer["runs"].as_array()).flatten();
            let parts = runs.filter_map(Value::as_array).flatten().filter_map(Value::as_str);
            // Formats 1 and 2 list their parts one by one.
            [("parts", "file"), ("models", "triangles")]
                .into_iter()
                .flat_map(named)
                .chain(parts.map(|name| format!("{name}.bin")))
                .chain([index.clone()])
                .collect::<Vec<_>>()
        };
        self.last
            .iter()
            .flat_map(|last| last.maps.values())
            .filter(|index| is_content_named(index))
            .flat_map(with_parts)
            .collect()
    }

    fn holds(&self, name: &str, bytes: &[u8]) -> bool {
        let path = self.path.join(name);
        !path.is_symlink() && fs::read(path).is_ok_and(|held| held == bytes)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        let path = self.path.join(name);
        remove_link(&path)
            .map_err(Into::into)
            .and_then(|()| write_whole(&path, bytes))
            .map_err(|error| write_problem(&format!("{}/{name}", self.shown), error))
    }
}

/// In any case of letters, as on Windows and macOS.
fn is_within(path: &Path, folder: &str) -> bool {
    let mut steps = path.iter().map(|step| step.to_string_lossy());
    folder.split('/').all(|own| steps.next().is_some_and(|step| names::are_namesakes(&step, own)))
}

fn is_content_named(name: &str) -> bool {
    name.split_once('.').is_some_and(|(hash, end)| {
        matches!((hash.len(), end), (32, "bin" | "json") | (16, "bin"))
            && hash.bytes().all(|it| it.is_ascii_hexdigit())
    })
}
