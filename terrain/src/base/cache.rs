use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::grid::{TILE, TileIndex};

/// Enough for all of a 4096 map's heights.
const MOST_BYTES: usize = 68 << 20;

/// Tiles that can be made again. When it is full, the oldest goes.
pub struct TileCache<T> {
    across: usize,
    kept: Mutex<Kept<T>>,
}

struct Kept<T> {
    slots: Vec<Option<Arc<T>>>,
    oldest_first: VecDeque<usize>,
}

impl<T> TileCache<T> {
    pub fn new(side: usize) -> Self {
        let across = side.div_ceil(TILE);
        Self {
            across,
            kept: Mutex::new(Kept { slots: vec![None; across * across], oldest_first: VecDeque::new() }),
        }
    }

    /// `make` runs outside the lock, so two threads may both make a tile; they make the same one.
    pub fn get_or_make(&self, index: TileIndex, make: impl FnOnce() -> T) -> Arc<T> {
        let slot = index.row * self.across + index.column;
        if let Some(tile) = &self.lock().slots[slot] {
            return Arc::clone(tile);
        }
        let tile = Arc::new(make());
        let mut kept = self.lock();
        if kept.slots[slot].replace(Arc::clone(&tile)).is_none() {
            kept.oldest_first.push_back(slot);
        }
        if kept.oldest_first.len() * size_of::<T>() > MOST_BYTES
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
