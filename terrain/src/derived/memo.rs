use std::sync::Arc;

use super::TileCache;
use crate::{
    Map, Millimetres,
    grid::{Rect, Tile, TileIndex},
    map::{Alpha, Channel, LayerId},
    materials::MaterialId,
};

/// What a derived tile reads of a map, besides the fields that its memo belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// Heights up to this many points beyond the tile's cells.
    pub halo: usize,
    /// Grids of cells, within the tile alone. With the paint goes that of every layer.
    pub cells: Vec<Channel>,
    /// The sea, and the lakes and rivers as far out as the heights.
    pub sea: bool,
}

/// Derived tiles, each kept with the samples that it was made from. Nothing ever tells a memo of an
/// edit: a tile is used again exactly while those samples hold, so every snapshot, draft and outside
/// edit can share one memo and none can see a stale tile.
pub struct Memo<V> {
    reading: Reading,
    cache: TileCache<Entry<V>>,
    bytes_of: fn(&V) -> usize,
}

struct Entry<V> {
    value: Arc<V>,
    /// None unless paint was read.
    paint: Option<Paint>,
    sources: Vec<Option<Arc<Tile>>>,
    /// The sea, and the lowest point read. Below that point, one sea is as good as another.
    water: Option<(Millimetres, Millimetres)>,
}

/// What gives a tile's paint its meaning.
#[derive(PartialEq)]
struct Paint {
    palette: Arc<[Option<MaterialId>]>,
    coats: Vec<(Option<LayerId>, Alpha)>,
}

impl<V> Memo<V> {
    /// Keeps every tile, which suits values whose size the grid bounds.
    pub fn new(reading: Reading, side: usize) -> Self {
        Self::within(usize::MAX, |_| 0, reading, side)
    }

    /// Keeps the newest tiles that fit in some bytes.
    pub fn within(bytes: usize, bytes_of: fn(&V) -> usize, reading: Reading, side: usize) -> Self {
        Self { reading, cache: TileCache::new(side, bytes), bytes_of }
    }

    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    pub fn get(&self, map: &Map, index: TileIndex, make: impl FnOnce() -> V) -> Arc<V> {
        let window = index.rect().grown(self.reading.halo + 1, map.grid_spec().points().side);
        let sea = self.reading.sea.then(|| map.sea());
        let sources = || self.sources(map, index, window).map(|(tile, _)| tile.cloned()).collect();
        let same_sea = |entry: &Arc<Entry<V>>| {
            entry.water.zip(sea).is_none_or(|((old, lowest), new)| old == new || old.max(new) <= lowest)
        };
        let coats: Vec<_> = self.coats(map, index).collect();
        let paint = (!coats.is_empty()).then(|| Paint { palette: Arc::clone(&map.plan.palette), coats });
        if let Some(entry) = self.cache.get(index).filter(same_sea).filter(|entry| entry.paint == paint) {
            let pairs = || self.sources(map, index, window).zip(&entry.sources);
            let is_shared = |now: Option<&Arc<Tile>>, then: &Option<Arc<Tile>>| {
                now.map(Arc::as_ptr) == then.as_ref().map(Arc::as_ptr)
            };
            if pairs().all(|((now, _), then)| is_shared(now, then)) {
                return Arc::clone(&entry.value);
            }
            // A neighbouring tile was written, but perhaps not the part of it that this one reads.
            if pairs()
                .all(|((now, part), then)| is_shared(now, then) || Tile::agree(now, then.as_ref(), part))
            {
                let renewed =
                    Entry { value: Arc::clone(&entry.value), paint, sources: sources(), water: entry.water };
                return self.keep(index, renewed);
            }
        }
        let water = sea.map(|sea| (sea, Millimetres(map.heights(window).into_iter().min().unwrap_or(0))));
        self.keep(index, Entry { value: Arc::new(make()), paint, sources: sources(), water })
    }

    fn keep(&self, index: TileIndex, entry: Entry<V>) -> Arc<V> {
        let bytes = (self.bytes_of)(&entry.value);
        Arc::clone(&self.cache.put(index, entry, bytes).value)
    }

    fn coats(&self, map: &Map, index: TileIndex) -> impl Iterator<Item = (Option<LayerId>, Alpha)> {
        let coats = self.reading.cells.contains(&Channel::Paint).then(|| map.coats(index));
        coats.into_iter().flatten().map(|coat| (coat.layer, coat.alpha))
    }

    /// Each tile read, with the part of it that is read.
    fn sources<'a>(
        &'a self,
        map: &'a Map,
        index: TileIndex,
        window: Rect,
    ) -> impl Iterator<Item = (Option<&'a Arc<Tile>>, Rect)> {
        let height = map.grid(Channel::Height);
        let heights = window
            .tiles()
            .map(move |near| (height.and_then(|grid| grid.tiles.get(near)), window.within(near)));
        let upper = self.coats(map, index).filter(|(layer, _)| layer.is_some());
        let upper = upper.flat_map(|(layer, _)| Channel::PAINT.map(|channel| channel.on(layer)));
        let cells = self
            .reading
            .cells
            .iter()
            .copied()
            .chain(upper)
            .map(move |channel| map.grid(channel)?.tiles.get(index));
        let water = self.reading.sea.then(|| map.water_levels());
        let waters = water.into_iter().flat_map(move |water| {
            window.tiles().map(move |near| (water.and_then(|grid| grid.tiles.get(near)), window.within(near)))
        });
        heights.chain(waters).chain(cells.map(move |tile| (tile, index.rect().within(index))))
    }
}
