//! Git merges a file at a time, but a map depends on materials.json: one side may have taken a
//! material out of that while the other painted with it.

use std::sync::Arc;

use spawnite_terrain::{
    Library, MapFile,
    merge::{self, Side, Sides},
};

use super::{
    file_merge::FileMerge,
    lfs,
    repository::{Repository, file_name, map_of_region},
};

/// Why a merged map does not load beside this materials.json. Choosing a side does not mend that.
pub fn invalid(path: &str, merged: &FileMerge, shared_materials: Option<&[u8]>) -> Option<String> {
    if merged.is_by_lines
        || file_name(path) == Library::MATERIALS_FILE
        || map_of_region(file_name(path)).is_some()
    {
        return None;
    }
    let library = Arc::new(Library::default().with_shared_materials(shared_materials).ok()?);
    let problem = MapFile::parse(file_name(path), &merged.bytes, &library, None).err()?;
    Some(format!(
        "the merged map needs a material that the merged materials.json lacks: put it back there, \
         then run `spawnited git resolve` ({problem})"
    ))
}

/// The materials.json that this merge will leave beside a map, if git's labels name three commits
/// whose ancestor has one. The working tree's is still ours' when the driver runs.
pub fn merged_shared_materials(git: &Repository, map: &str, labels: Sides<&str>) -> Option<Vec<u8>> {
    let path = format!("{}{}", map.strip_suffix(file_name(map))?, Library::MATERIALS_FILE);
    let read = |label| lfs::read(git, &git.commit(&revision_in(label))?, &path).ok();
    let (ancestor, ours, theirs) = (read(labels.ancestor)?, read(labels.ours)?, read(labels.theirs)?);
    let versions = Sides { ancestor: &ancestor[..], ours: &ours, theirs: &theirs };
    merge::merge(Library::MATERIALS_FILE, versions, Side::Ours).ok().map(|merged| merged.bytes)
}

/// A label is a revision, `1a2b3c4 (subject)`, or `parent of 1a2b3c4 (subject)`.
fn revision_in(label: &str) -> String {
    let commit = label.split(" (").next().unwrap_or(label);
    commit.strip_prefix("parent of ").map_or_else(|| commit.to_owned(), |child| format!("{child}^"))
}
