use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::grid::{TILE, TileIndex};

/// Enough for all of a 4096 map.
pub const LARGE_TILES_KEPT: usize = 65 * 65;

/// Keeps some tiles of a grid. When it is full, the oldest goes.
pub struct TileCache<T> {
    across: usize,
    capacity: usize,
    kept: Mutex<Kept<T>>,
}

struct Kept<T> {
    /// Empty until the first tile, since most caches are never used.
    slots: Vec<Option<Arc<T>>>,
    oldest_first: VecDeque<usize>,
}

impl<T> TileCache<T> {
    pub fn new(side: usize, capacity: usize) -> Self {
        let kept = Mutex::new(Kept { slots: Vec::new(), oldest_first: VecDeque::new() });
        Self { across: side.div_ceil(TILE), capacity, kept }
    }

    pub fn get(&self, index: TileIndex) -> Option<Arc<T>> {
        self.lock().slots.get(index.row * self.across + index.column)?.clone()
    }

    /// Tiles are made outside the lock, so two threads may both make one; they make the same one.
    pub fn put(&self, index: TileIndex, tile: T) -> Arc<T> {
        let (slot, tile, mut kept) = (index.row * self.across + index.column, Arc::new(tile), self.lock());
        kept.slots.resize(self.across * self.across, None);
        if kept.slots[slot].replace(Arc::clone(&tile)).is_none() {
            kept.oldest_first.push_back(slot);
        }
        if kept.oldest_first.len() > self.capacity
            && let Some(oldest) = kept.oldest_first.pop_front()
        {
            kept.slots[oldest] = None;
        }
        tile
    }

    fn lock(&self) -> MutexGuard<'_, Kept<T>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
