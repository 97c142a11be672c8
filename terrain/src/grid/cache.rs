use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{GridSize, TileIndex};

/// Keeps the tiles of a grid. While they weigh more than its budget, the oldest goes.
pub struct TileCache<T> {
    tiles: GridSize,
    budget: usize,
    kept: Mutex<Kept<T>>,
}

/// Each tile with its weight. It is empty until its first, since most rows are never used.
type Row<T> = Vec<Option<(Arc<T>, usize)>>;

struct Kept<T> {
    rows: Vec<Row<T>>,
    oldest_first: VecDeque<TileIndex>,
    weight: usize,
}

impl<T> TileCache<T> {
    pub fn new(size: GridSize, budget: usize) -> Self {
        let kept = Mutex::new(Kept { rows: Vec::new(), oldest_first: VecDeque::new(), weight: 0 });
        Self { tiles: size.in_tiles(), budget, kept }
    }

    pub fn get(&self, index: TileIndex) -> Option<Arc<T>> {
        Some(Arc::clone(&self.lock().rows.get(index.row)?.get(index.column)?.as_ref()?.0))
    }

    /// Tiles are made outside the lock, so two threads may both make one; they make the same one.
    pub fn put(&self, index: TileIndex, tile: T, weight: usize) -> Arc<T> {
        // Nearly every long read makes tiles, so this is where most of them notice a cancel.
        crate::progress::checkpoint();
        let (tile, mut kept) = (Arc::new(tile), self.lock());
        kept.rows.resize(self.tiles.rows, Vec::new());
        let row = &mut kept.rows[index.row];
        row.resize(self.tiles.columns, None);
        match row[index.column].replace((Arc::clone(&tile), weight)) {
            Some((_, replaced)) => kept.weight -= replaced,
            None => kept.oldest_first.push_back(index),
        }
        kept.weight += weight;
        while kept.weight > self.budget
            && let Some(TileIndex { row, column }) = kept.oldest_first.pop_front()
        {
            kept.weight -= kept.rows[row][column].take().map_or(0, |(_, weight)| weight);
        }
        tile
    }

    fn lock(&self) -> MutexGuard<'_, Kept<T>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_tiles_go_once_the_budget_is_spent_and_a_replaced_one_counts_once() {
        let (cache, at) =
            (TileCache::new(GridSize { columns: 256, rows: 128 }, 10), |column| TileIndex { row: 1, column });
        let kept = || [0, 1, 2, 3].map(|column| cache.get(at(column)).map(|tile| *tile));
        for (column, tile, weight) in [(0, 'a', 4), (1, 'b', 4), (1, 'c', 5), (2, 'd', 1)] {
            cache.put(at(column), tile, weight);
        }
        assert_eq!(kept(), [Some('a'), Some('c'), Some('d'), None]);
        cache.put(at(3), 'e', 6);
        assert_eq!(kept(), [None, None, Some('d'), Some('e')]);
        assert_eq!(*cache.put(at(0), 'f', 11), 'f');
        assert_eq!(kept(), [None; 4]);
    }
}
