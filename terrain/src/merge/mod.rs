//! Two branches' versions of a file in `src/maps`, made one; and two versions' difference, in words.
//!
//! Files come as bytes, since each version may rely on a materials.json that only its own branch has.

mod aspect;
mod base;
mod changes;
mod comments;
mod edges;
mod entries;
mod erased;
mod layers;
mod maps;
mod props;
mod regions;
mod samples;
mod sides;
mod stacked;
mod stand_ins;
mod words;

pub use changes::{changes, changes_to_whole, in_brief};
use serde::Serialize;
use serde_json::json;
pub use sides::{Side, Sides};
use spawnite_protocol::{Problem, Spot};
pub use stacked::stacked_heights;

use crate::{
    Library, MapFile, RegionSource,
    file::regions::{FOLDER_SUFFIX, INDEX},
    text::PlainFile,
};

/// One version of a map's file, with the folder beside it.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub main: &'a [u8],
    pub regions: &'a dyn RegionSource,
}

/// What a file is, by its path from the maps' folder or any longer one.
enum FileKind {
    Materials,
    Map,
    Index,
    Region,
}

impl FileKind {
    fn of(path: &str) -> Self {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        match (folder.ends_with(FOLDER_SUFFIX), name) {
            (true, INDEX) => Self::Index,
            (true, _) => Self::Region,
            (false, Library::MATERIALS_FILE) => Self::Materials,
            (false, _) => Self::Map,
        }
    }
}

/// A merged file, which loads whether or not it had conflicts.
pub struct Merged {
    pub bytes: Vec<u8>,
    /// Each was settled for the side that was to be kept.
    pub conflicts: Vec<Conflict>,
    /// What a person should know of the parts that did merge.
    pub notes: Vec<String>,
}

/// The same for a map with its region files.
pub struct MergedWhole {
    pub file: MapFile,
    pub conflicts: Vec<Conflict>,
    pub notes: Vec<String>,
}

/// Something that the two sides cannot both have.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Conflict {
    pub kind: ConflictKind,
    /// For an area, its north-west and south-east samples.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<[Spot; 2]>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ConflictKind {
    /// Samples of one channel that touch one another.
    Area,
    /// A key outside the grids.
    Field,
    /// Nothing was merged: the file is the kept side's.
    Whole,
}

impl Conflict {
    fn new(kind: ConflictKind, text: String) -> Self {
        Self { kind, bounds: None, text }
    }
}

/// What is found on the way through a merge.
#[derive(Default)]
struct Remarks {
    conflicts: Vec<Conflict>,
    notes: Vec<String>,
}

impl Remarks {
    fn whole(reason: String) -> Self {
        Self { conflicts: vec![Conflict::new(ConflictKind::Whole, reason)], notes: Vec::new() }
    }
}

/// Merges one file into ours' text. Its `name` is its path from the maps' folder. `keep` wins each
/// conflict. An empty ancestor means that both sides added the file.
///
/// It fails only if a version does not load, and so cannot be merged by meaning.
pub fn merge(name: &str, versions: Sides<&[u8]>, keep: Side) -> Result<Merged, Problem> {
    let (bytes, mut remarks) = match FileKind::of(name) {
        FileKind::Materials => merge_shared_materials(versions, keep)?,
        FileKind::Map => maps::merge(name, versions, keep)?,
        FileKind::Index => regions::merge_index(name, versions)?,
        FileKind::Region => regions::merge(name, versions, keep)?,
    };
    if remarks.conflicts.iter().all(|conflict| conflict.kind != ConflictKind::Whole) {
        remarks.notes.extend(comments::left_behind(versions, &bytes));
    }
    Ok(Merged { bytes, conflicts: remarks.conflicts, notes: remarks.notes })
}

/// Merges a map together with its region files, as if they were one file. Theirs and the ancestor's
/// sources say which of those are the same as ours'.
pub fn merge_whole(name: &str, versions: Sides<Version>, keep: Side) -> Result<MergedWhole, Problem> {
    let (file, Remarks { conflicts, notes }) = maps::merge_whole(name, versions, keep)?;
    Ok(MergedWhole { file, conflicts, notes })
}

/// Whether a map's own file says that its grids are in region files.
pub fn has_regions(bytes: &[u8]) -> bool {
    stand_ins::load("", bytes, None).is_ok_and(|file| file.regions().is_some())
}

fn merge_shared_materials(versions: Sides<&[u8]>, keep: Side) -> Result<(Vec<u8>, Remarks), Problem> {
    let load = |bytes: &[u8]| Library::default().with_shared_materials(Some(bytes));
    let json = versions.try_map(|side, bytes| match side {
        Side::Ancestor if bytes.is_empty() => Ok(json!({})),
        _ => load(bytes).and_then(|_| Ok(PlainFile::parse(Library::MATERIALS_FILE, bytes)?.json)),
    })?;
    let mut remarks = Remarks::default();
    let merged = entries::merge(json.as_ref(), keep, &mut remarks);
    let bytes = PlainFile::parse(Library::MATERIALS_FILE, versions.ours)?.rewritten(&merged)?;
    Ok(match load(&bytes) {
        Ok(_) => (bytes, remarks),
        Err(problem) => (versions.take(keep).to_vec(), Remarks::whole(words::invalid_together(&problem))),
    })
}
