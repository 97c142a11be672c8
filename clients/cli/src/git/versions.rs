//! A map with its region files, as a commit or the working tree has it.

use std::collections::{BTreeMap, BTreeSet};

use spawnite_protocol::{Code, Problem, discovery::MAPS_FOLDER};
use spawnite_terrain::{MapFile, RegionSource, merge::Version};

use super::{lfs, repository::Repository};
use crate::{failure::Outcome, local_file::read_if_there};

pub struct StoredMap<'a> {
    git: &'a Repository,
    /// None for the working tree.
    commit: Option<String>,
    folder: String,
    /// None if it has no such map.
    pub main: Option<Vec<u8>>,
    /// In a commit, the id of each of its files, by path.
    pub ids: BTreeMap<String, String>,
    /// The paths of the files that are as in the version that is read before it.
    pub unchanged: BTreeSet<String>,
}

/// Those of a map's own file, and of its folder.
pub fn paths_of(map: &str) -> [String; 2] {
    [format!("{MAPS_FOLDER}/{map}.json"), format!("{MAPS_FOLDER}/{}", MapFile::folder_name(map))]
}

/// The lines of an `ls-tree` or an `ls-files` about a map's files, each as its words and its path.
pub fn list(git: &Repository, words: &[&str], map: &str) -> Outcome<Vec<(Vec<String>, String)>> {
    let [main, folder] = paths_of(map);
    let listed = git.ask(&[words, &["-z", "--", &main, &folder]].concat())?;
    let entry = |line: &str| {
        line.split_once('\t').map(|(facts, path)| (facts.split(' ').map(Into::into).collect(), path.into()))
    };
    Ok(String::from_utf8_lossy(&listed).split('\0').filter_map(entry).collect())
}

impl<'a> StoredMap<'a> {
    pub fn in_commit(git: &'a Repository, commit: &str, map: &str) -> Outcome<Self> {
        let listed = list(git, &["ls-tree", "-r", commit], map)?.into_iter();
        let ids: BTreeMap<_, _> = listed.filter_map(|(mut facts, path)| Some((path, facts.pop()?))).collect();
        let [main, folder] = paths_of(map);
        let main = ids.contains_key(&main).then(|| lfs::read(git, commit, &main)).transpose()?;
        Ok(Self { git, commit: Some(commit.into()), folder, main, ids, unchanged: BTreeSet::new() })
    }

    pub fn on_disk(git: &'a Repository, map: &str) -> Outcome<Self> {
        let [main, folder] = paths_of(map);
        let main = read_on_disk(git, &main)?;
        Ok(Self { git, commit: None, folder, main, ids: BTreeMap::new(), unchanged: BTreeSet::new() })
    }

    /// Notes the files that it shares with another commit's.
    #[must_use]
    pub fn after(self, other: &Self) -> Self {
        let shared = self.ids.iter().filter(|(path, id)| other.ids.get(*path) == Some(id));
        Self { unchanged: shared.map(|(path, _)| path.clone()).collect(), ..self }
    }

    /// Notes the files of its commit that the working tree has as they are.
    pub fn beside_the_disk(self) -> Outcome<Self> {
        let Some(commit) = &self.commit else { return Ok(self) };
        let words = ["diff", "--name-only", "--no-renames", "--relative", "-z", commit, "--", &self.folder];
        let changed = self.git.line(&words)?;
        let changed = BTreeSet::from_iter(changed.split('\0'));
        let unchanged = self.ids.keys().filter(|path| !changed.contains(path.as_str())).cloned().collect();
        Ok(Self { unchanged, ..self })
    }

    pub fn version(&self) -> Option<Version<'_>> {
        Some(Version { main: self.main.as_ref()?, regions: self })
    }
}

fn read_on_disk(git: &Repository, path: &str) -> Outcome<Option<Vec<u8>>> {
    read_if_there(&git.folder.join(path))?.map(|bytes| lfs::content(git, path, bytes)).transpose()
}

impl RegionSource for StoredMap<'_> {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Problem> {
        let path = format!("{}/{name}", self.folder);
        let read = match &self.commit {
            Some(commit) => {
                self.ids.contains_key(&path).then(|| lfs::read(self.git, commit, &path)).transpose()
            }
            None => read_on_disk(self.git, &path),
        };
        read.map_err(|failure| Problem::new(Code::FileInvalid, failure.detail()))
    }

    fn is_unchanged(&self, name: &str) -> bool {
        self.unchanged.contains(&format!("{}/{name}", self.folder))
    }
}
