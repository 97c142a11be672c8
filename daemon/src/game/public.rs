//! The game's public folder, which holds its textures and models.

use std::{
    collections::{BTreeMap, HashMap},
    fs, io,
    path::{Path, PathBuf},
};

use spawnite_protocol::{Problem, limits, surface::Model, wording::quoted};

/// Folders deeper than this are not searched for models.
const DEEPEST: usize = 16;

pub struct PublicFolder(pub(super) PathBuf);

impl PublicFolder {
    /// Where a file really is, if it is there. One that a symbolic link leads out of the folder is refused.
    pub fn find(&self, path: &str) -> Result<Option<PathBuf>, Problem> {
        match (fs::canonicalize(self.0.join(path)), fs::canonicalize(&self.0)) {
            (Ok(real), Ok(public)) if real.starts_with(&public) => Ok(real.is_file().then_some(real)),
            (Ok(_), Ok(_)) => Err(Problem::invalid(format!(
                "{} leads out of the game's public folder: copy the file into it",
                quoted(path)
            ))),
            _ => Ok(None),
        }
    }

    /// None for a file that is not there, cannot be read, or is larger than any that is imported.
    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        let real = self.find(path.trim_start_matches('/')).ok()??;
        (real.metadata().ok()?.len() <= limits::IMPORT_BYTES as u64).then(|| fs::read(real).ok())?
    }

    /// Each .glb and .gltf, named by its file, or by its path where two share a name. No .gltf takes a name from a .glb.
    pub fn models(&self) -> Vec<Model> {
        let mut paths = Vec::new();
        collect_models(&self.0, "", 0, &mut paths);
        paths.retain(|path| self.find(path).is_ok());
        let (binary, text): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.ends_with(['b', 'B']));
        let (mut counts, mut models) = (HashMap::<&str, usize>::new(), BTreeMap::new());
        for group in [binary, text] {
            group.iter().for_each(|path| *counts.entry(names_of(path).0).or_default() += 1);
            for path in group {
                let (short, long) = names_of(path);
                let name = if counts.get(short) == Some(&1) { short } else { long };
                models.insert(if models.contains_key(name) { path } else { name }, path);
            }
        }
        models
            .into_iter()
            .map(|(name, path)| Model { name: name.into(), path: path.clone(), ..Model::default() })
            .collect()
    }
}

/// Takes away a symbolic link where the daemon is to make a file, since a write would follow it anywhere.
pub fn remove_link(path: &Path) -> io::Result<()> {
    if path.is_symlink() { fs::remove_file(path) } else { Ok(()) }
}

/// A file's name and its path, both without the extension.
fn names_of(path: &str) -> (&str, &str) {
    let long = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
    (long.rsplit_once('/').map_or(long, |(_, name)| name), long)
}

fn collect_models(folder: &Path, prefix: &str, depth: usize, found: &mut Vec<String>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        match name.rsplit_once('.') {
            _ if name.starts_with('.') => {}
            _ if entry.file_type().is_ok_and(|kind| kind.is_dir()) && depth < DEEPEST => {
                collect_models(&entry.path(), &format!("{prefix}{name}/"), depth + 1, found)
            }
            Some((_, extension)) if ["glb", "gltf"].iter().any(|it| extension.eq_ignore_ascii_case(it)) => {
                found.push(format!("{prefix}{name}"))
            }
            _ => {}
        }
    }
}
