//! A copy of a map's tiles, from which it opens without reading its region files. Each tile is loaded when first read.
//!
//! The region files cannot serve for that, since a checkout may replace one that a draft or an undo still rests on.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    panic,
    sync::Arc,
};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Entry, Region, RegionId, RegionList, RegionSource, Tag};
use crate::{
    Map,
    document::{Channel, Grids},
    grid::{Blank, Grid, GridSpec, Slot, Tile, TileIndex},
    map::SlotUse,
};

/// So many tiles are compressed at once.
const AT_ONCE: usize = 256;
/// A copy is made afresh once it has more than this in replaced tiles, and more of those than of others.
const MOST_WASTE: u64 = 16 << 20;

/// The bytes that a copy was written as.
pub trait TileSource: Send + Sync {
    fn read(&self, start: u64, length: usize) -> Option<Vec<u8>>;

    /// Called for a tile that does not read. It gives the region files, which may have that tile still.
    fn note_damage(&self) -> Box<dyn RegionSource>;

    /// Called if they do not. The read then unwinds, since there is no right answer.
    fn note_loss(&self);
}

/// All that must be known of a map's grids before any tile is loaded.
#[derive(Serialize, Deserialize)]
pub struct Outline {
    spec: String,
    palette: Vec<String>,
    slot_use: SlotUse,
    entries: BTreeMap<RegionId, Entry>,
    /// By each grid's JSON Pointer.
    grids: BTreeMap<String, BTreeMap<TileIndex, Record>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Record {
    start: u64,
    length: u32,
    hash: u64,
    magnitude: i32,
}

/// A copy, with the grids that load from it.
pub struct TileCopy {
    outline: Outline,
    grids: Grids,
}

struct Loader {
    source: Arc<dyn TileSource>,
    spec: GridSpec,
    palette: Vec<String>,
}

impl TileCopy {
    /// None if the copy was made on another grid than `bare`'s, which has the fields alone.
    pub(in crate::file) fn open(
        outline: Outline,
        bare: &Map,
        source: Arc<dyn TileSource>,
    ) -> Option<(Self, RegionList, Map)> {
        let spec = Some(bare.document.block_spec).filter(|spec| format!("{spec:?}") == outline.spec)?;
        let loader = Arc::new(Loader { source, spec, palette: outline.palette.clone() });
        let mut grids = Grids::new();
        for (pointer, records) in &outline.grids {
            let channel = Channel::at_pointer(pointer)?;
            let mut grid = Grid::new(channel.lattice(spec).size);
            for (&index, &record) in records {
                let loader =
                    grid.size().in_tiles().holds(index.column, index.row).then(|| Arc::clone(&loader))?;
                let slot = Slot::lazy(record.magnitude, move || loader.load(channel, index, record));
                grid.tiles.set_slot(index, Some(slot));
            }
            grids.insert(channel, grid);
        }
        let fields = bare.with_palette(&outline.palette).ok()?;
        let map = fields.with_counted(&fields, grids.clone(), outline.slot_use.clone());
        let list = RegionList {
            entries: Arc::new(outline.entries.clone()),
            ..RegionList::empty(spec, Tag::default())
        };
        Some((Self { outline, grids }, list, map))
    }

    /// Whether a map's tiles are best added to this copy, which has so many bytes, and not written afresh.
    pub fn suits(&self, map: &Map, bytes: u64) -> bool {
        let used: u64 = self.outline.grids.values().flatten().map(|(_, it)| u64::from(it.length)).sum();
        format!("{:?}", map.document.block_spec) == self.outline.spec
            && bytes.saturating_sub(used) <= used.max(MOST_WASTE)
    }
}

impl RegionList {
    /// Writes the map's tiles, or with `after` those that a copy of so many bytes lacks.
    pub fn copy_tiles(
        &self,
        map: &Map,
        after: Option<(&TileCopy, u64)>,
        out: &mut dyn Write,
    ) -> io::Result<Outline> {
        let (copy, mut start) = after.map_or((None, 0), |(copy, bytes)| (Some(copy), bytes));
        let mut grids = BTreeMap::new();
        for (channel, grid) in &map.grids {
            let pointer = channel.pointer();
            let (mut records, stale) =
                match copy.and_then(|it| it.outline.grids.get(&pointer).zip(it.grids.get(channel))) {
                    Some((records, old)) => {
                        (records.clone(), BTreeSet::from_iter(old.tiles.unshared(&grid.tiles)))
                    }
                    None => (BTreeMap::new(), grid.tiles.indices().collect()),
                };
            records.retain(|index, _| !stale.contains(index));
            let slots = Vec::from_iter(stale.into_iter().filter_map(|it| Some((it, grid.tiles.slot(it)?))));
            for some in slots.chunks(AT_ONCE) {
                let packed: Vec<_> =
                    some.par_iter().map(|(_, slot)| (pack(slot.tile()), slot.magnitude())).collect();
                for ((index, _), (bytes, magnitude)) in some.iter().zip(packed) {
                    out.write_all(&bytes)?;
                    records.insert(
                        *index,
                        Record { start, length: bytes.len() as u32, hash: xxh3_64(&bytes), magnitude },
                    );
                    start += bytes.len() as u64;
                }
            }
            grids.insert(pointer, records);
        }
        Ok(Outline {
            spec: format!("{:?}", map.document.block_spec),
            palette: map.document.terrain.palette.clone(),
            slot_use: map.slot_use.clone(),
            entries: BTreeMap::clone(&self.entries),
            grids,
        })
    }
}

impl Loader {
    fn load(&self, channel: Channel, index: TileIndex, record: Record) -> Arc<Tile> {
        let is_right = |bytes: &[u8]| xxh3_64(bytes) == record.hash;
        let bytes = self.source.read(record.start, record.length as usize).filter(|bytes| is_right(bytes));
        let tile = bytes.and_then(|bytes| unpack(&bytes)).or_else(|| {
            self.read_from(&*self.source.note_damage(), channel, index).filter(|tile| is_right(&pack(tile)))
        });
        tile.unwrap_or_else(|| {
            self.source.note_loss();
            panic::resume_unwind(Box::new("a tile is lost"))
        })
    }

    fn read_from(&self, files: &dyn RegionSource, channel: Channel, index: TileIndex) -> Option<Arc<Tile>> {
        let (mut grids, mut palette) = (Grids::new(), self.palette.clone());
        for id in RegionId::over(self.spec, index.rect()) {
            if let Some(bytes) = files.read(&id.name()).ok()? {
                Region::parse("", &bytes).ok()?.paste(
                    id.start(self.spec),
                    self.spec,
                    &mut grids,
                    &mut palette,
                );
            }
        }
        grids.get(&channel)?.tiles.get(index).cloned()
    }
}

fn pack(tile: &Tile) -> Vec<u8> {
    lz4_flex::compress(&tile.to_bytes())
}

fn unpack(packed: &[u8]) -> Option<Arc<Tile>> {
    let (bytes, mut tile) = (lz4_flex::decompress(packed, size_of::<Tile>()).ok()?, Arc::new(Tile::BLANK));
    let samples = Arc::get_mut(&mut tile)?.0.as_flattened_mut().iter_mut().zip(bytes.as_chunks().0);
    samples.for_each(|(sample, bytes)| *sample = i32::from_le_bytes(*bytes));
    Some(tile)
}
