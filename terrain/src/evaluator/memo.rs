use std::sync::Arc;

use super::inputs::{Dependencies, Inputs, Palette, slots_agree};
use crate::{
    Millimetres,
    document::{Alpha, Channel},
    grid::{GridSize, Rect, Tile, TileCache, TileIndex},
};

/// Derived tiles, each kept with the samples that it was made from. Nothing ever tells a memo of an
/// edit: a tile is used again exactly while those samples hold, so every snapshot, draft and outside
/// edit can share one memo and none can see a stale tile.
pub struct Memo<V> {
    pub dependencies: Dependencies,
    cache: TileCache<Entry<V>>,
    bytes_of: fn(&V) -> usize,
}

struct Entry<V> {
    value: Arc<V>,
    /// The grids of cells that had the tile.
    cells: Vec<(Channel, Alpha)>,
    /// None unless one of those indexes it.
    palette: Option<Palette>,
    sources: Vec<Option<Arc<Tile>>>,
    /// The sea, and the lowest point read. Below that point, one sea is as good as another.
    sea: Option<(Millimetres, Millimetres)>,
}

impl<V> Memo<V> {
    /// Keeps the newest tiles that fit in some bytes.
    pub fn within(
        bytes: usize,
        bytes_of: fn(&V) -> usize,
        dependencies: Dependencies,
        size: GridSize,
    ) -> Self {
        Self { dependencies, cache: TileCache::new(size, bytes), bytes_of }
    }

    /// `inputs` are a snapshot's for this memo's dependencies.
    pub fn get(&self, inputs: &Inputs, index: TileIndex, make: impl FnOnce() -> V) -> Arc<V> {
        let window = index.rect().grown(inputs.halo + 1, inputs.ground.points.size);
        let nodes =
            inputs.drainage.map_or_else(Vec::new, |drainage| drainage.under(inputs.ground, index.rect()));
        let sources =
            || sources(inputs, index, window).chain(nodes.iter().map(|(_, tile, part)| (Some(tile), *part)));
        let cells = || inputs.cells.iter().filter(|(_, grid)| grid.tiles.has(index)).map(|it| it.0);
        let keep = |value, sea| {
            let entry = Entry {
                value,
                cells: cells().collect(),
                palette: inputs.palette.filter(|_| cells().any(|(channel, _)| channel.is_indexed())).cloned(),
                sources: sources().map(|(tile, _)| tile.cloned()).collect(),
                sea,
            };
            let bytes = (self.bytes_of)(&entry.value) + size_of_val(&entry) + size_of_val(&entry.sources[..]);
            Arc::clone(&self.cache.put(index, entry, bytes).value)
        };
        let may_hold = |entry: &Arc<Entry<V>>| {
            entry.sea.zip(inputs.sea).is_none_or(|((old, lowest), new)| old == new || old.max(new) <= lowest)
                && cells().eq(entry.cells.iter().copied())
                && slots_agree(entry.palette.as_ref(), inputs.palette, |_| true)
        };
        if let Some(entry) = self.cache.get(index).filter(may_hold) {
            let pairs = || sources().zip(&entry.sources);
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
                return keep(Arc::clone(&entry.value), entry.sea);
            }
        }
        let lowest = || Millimetres(inputs.ground.heights(window).into_iter().min().unwrap_or(0));
        keep(Arc::new(make()), inputs.sea.map(|sea| (sea, lowest())))
    }
}

/// Each tile read, with the part of it that is read.
fn sources<'a>(
    inputs: &'a Inputs,
    index: TileIndex,
    window: Rect,
) -> impl Iterator<Item = (Option<&'a Arc<Tile>>, Rect)> {
    let points = inputs.points.iter().flat_map(move |grid| {
        window.tiles().map(move |near| (grid.and_then(|grid| grid.tiles.get(near)), window.within(near)))
    });
    let cells = inputs.cells.iter().filter_map(move |(_, grid)| grid.tiles.get(index));
    points.chain(cells.map(move |tile| (Some(tile), index.rect().within(index))))
}
