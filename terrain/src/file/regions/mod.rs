//! A large map's grids, as a folder with a file for each region that is touched.
//!
//! No text is kept. A region is known by a hash of its samples, and is formatted when it is to be written.

mod cache;
mod id;
mod index;
mod load;
mod region;
mod tag;
mod text;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub use cache::{Outline, TileCopy, TileSource};
pub use id::{RegionId, SIDE};
pub use index::Index;
pub use load::RegionSource;
use rayon::prelude::*;
pub use region::Region;
use region::base_under;
use serde::{Deserialize, Serialize};
pub use tag::Tag;
use xxhash_rust::xxh3::Xxh3;

use crate::{
    Map,
    document::channels_of,
    grid::{Grid, GridSize, GridSpec},
};

/// What ends the name of a map's folder of regions.
pub const FOLDER_SUFFIX: &str = ".regions";
pub const INDEX: &str = "index.txt";
const ATTRIBUTES: &str = ".gitattributes";
/// The folder has its own, so that a clone that has the drivers needs nothing new.
const ATTRIBUTES_TEXT: &str = "*.json merge=spawnite diff=spawnite\nindex.txt merge=spawnite diff=spawnite\n";

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Entry {
    hash: u128,
    base: Option<u64>,
    bytes: usize,
}

impl Entry {
    fn of(region: &Region) -> Self {
        Self { hash: region.hash(), base: region.base, bytes: region.bytes() }
    }
}

/// The files of a map's folder.
#[derive(Clone)]
pub struct RegionList {
    entries: Arc<BTreeMap<RegionId, Entry>>,
    /// The map's first and last regions.
    span: [RegionId; 2],
    pub(super) tag: Tag,
}

/// The names of the files that make one folder into another.
#[derive(Default)]
pub struct FolderChanges {
    /// The index comes after the regions.
    pub written: Vec<String>,
    pub removed: Vec<String>,
}

impl RegionList {
    pub const INDEX: &str = INDEX;

    pub(super) fn empty(spec: GridSpec, tag: Tag) -> Self {
        let GridSize { columns, rows } = spec.cell_count();
        let span = [RegionId::holding(spec, 0, 0), RegionId::holding(spec, columns, rows)];
        Self { entries: Arc::default(), span, tag }
    }

    /// Those of a map. Only the regions in which it differs from an earlier one are read.
    pub(super) fn of(map: &Map, tag: Tag, earlier: Option<(&Self, &Map)>) -> Self {
        let spec = map.document.block_spec;
        let earlier = earlier.filter(|(_, old)| old.document.block_spec == spec);
        let mut list = Self::empty(spec, tag);
        let mut stale = BTreeSet::new();
        let old_grid = |channel| earlier.and_then(|(_, old)| old.grids.get(channel));
        let all = channels_of(earlier.map(|(_, old)| &old.grids).into_iter().chain([&map.grids]));
        for channel in &all {
            let changed = Grid::changed_rects(old_grid(channel), map.grids.get(channel));
            stale.extend(changed.into_iter().flat_map(|rect| RegionId::over(spec, rect)));
        }
        if let Some((old_list, old)) = earlier {
            list.entries = Arc::clone(&old_list.entries);
            let (was, is) = (&old.document.terrain.palette, &map.document.terrain.palette);
            let is_renamed =
                |slot: usize| old.slot_use.is_used(slot) && is.get(slot).is_some_and(|it| *it != was[slot]);
            if (0..was.len()).any(is_renamed) {
                stale.extend(old_list.entries.keys());
            }
            let made_on =
                |map: &Map| Arc::as_ptr(map.evaluator.old_base.as_ref().unwrap_or(&map.evaluator.base));
            if made_on(old) != made_on(map) && map.grid_mismatch().is_none() {
                stale.extend(old_list.on_another_base(map));
            }
        }
        let entry = |id: RegionId| {
            (
                id,
                Some(cut(map, id, || base_under(map, id)))
                    .filter(|it| !it.grids.is_empty())
                    .map(|it| Entry::of(&it)),
            )
        };
        for (id, entry) in
            Vec::from_iter(stale).into_par_iter().with_min_len(4).map(entry).collect::<Vec<_>>()
        {
            let entries = Arc::make_mut(&mut list.entries);
            _ = if let Some(entry) = entry { entries.insert(id, entry) } else { entries.remove(&id) };
        }
        list
    }

    /// The regions whose heights were made on another base than a map's.
    pub(crate) fn on_another_base(&self, map: &Map) -> Vec<RegionId> {
        let has_moved =
            |(&id, entry): (&RegionId, &Entry)| (entry.base? != base_under(map, id)?).then_some(id);
        self.entries.par_iter().filter_map(has_moved).collect()
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// About how much its files take.
    pub fn bytes(&self) -> usize {
        self.entries.values().map(|entry| entry.bytes).sum()
    }

    /// The names of all its files.
    pub fn names(&self) -> Vec<String> {
        Self::changes(None, Some(self)).written
    }

    /// Whether a name is that of a region's file, and not one of these.
    pub fn lacks(&self, name: &str) -> bool {
        RegionId::named(name).is_some_and(|id| !self.entries.contains_key(&id))
    }

    /// None is no folder.
    pub fn changes(old: Option<&Self>, new: Option<&Self>) -> FolderChanges {
        let (mut changes, none) = (FolderChanges::default(), BTreeMap::new());
        let [was, is] = [old, new].map(|list| list.map_or(&none, |list| &*list.entries));
        if !std::ptr::eq(was, is) {
            let differs = |(id, entry): &(&RegionId, &Entry)| was.get(id) != Some(entry);
            changes.written.extend(is.iter().filter(differs).map(|(id, _)| id.name()));
            changes.removed.extend(was.keys().filter(|id| !is.contains_key(id)).map(|id| id.name()));
        }
        match (old, new) {
            (Some(old), Some(new)) if old.span == new.span && was.keys().eq(is.keys()) => {}
            (Some(_), Some(_)) => changes.written.push(INDEX.into()),
            (None, Some(_)) => changes.written.extend([ATTRIBUTES, INDEX].map(String::from)),
            (Some(_), None) => changes.removed.extend([INDEX, ATTRIBUTES].map(String::from)),
            (None, None) => {}
        }
        changes
    }

    /// None if the folder has no such file.
    pub(super) fn file(&self, map: &Map, name: &str) -> Option<Vec<u8>> {
        match name {
            INDEX => Some(
                Index {
                    ids: self.entries.keys().copied().collect(),
                    span: Some(self.span),
                    tag: Some(self.tag),
                }
                .text(),
            ),
            ATTRIBUTES => Some(ATTRIBUTES_TEXT.into()),
            _ => {
                let (&id, entry) = self.entries.get_key_value(&RegionId::named(name)?)?;
                Some(Region { tag: Some(self.tag), ..cut(map, id, || entry.base) }.text())
            }
        }
    }

    pub(super) fn add_to(&self, hasher: &mut Xxh3) {
        self.entries.values().for_each(|entry| hasher.update(&entry.hash.to_le_bytes()));
    }
}

fn cut(map: &Map, id: RegionId, base: impl FnOnce() -> Option<u64>) -> Region {
    let spec = map.document.block_spec;
    let region = Region::cut(map, id.start(spec), id.corner(spec));
    Region { base: region.has_heights().then(base).flatten(), ..region }
}
