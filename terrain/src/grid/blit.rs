//! Copying a rectangle of samples between grids.

use super::{Grid, Rect, TILE, TileIndex};

impl Grid {
    /// Makes a rectangle the same as one of another grid, whose corner is `from`. Tiles that line up are shared.
    pub fn blit(&mut self, to: Rect, source: &Self, from: (usize, usize)) {
        for index in to.tiles() {
            let part = index.rect().intersection(to);
            let (left, top) = (from.0 + part.left - to.left, from.1 + part.top - to.top);
            let read = Rect::new(left..left + part.width(), top..top + part.height());
            let first = TileIndex::holding(left, top);
            if read == first.rect() {
                self.tiles.set(index, source.tiles.get(first).cloned());
            } else if self.tiles.has(index) || source.tiles.within(read).next().is_some() {
                let tile = self.tiles.tile_mut(index);
                for (row, read_row) in part.rows().zip(read.rows()) {
                    let mut column = part.left % TILE;
                    for run in source.row(read_row, read.columns()) {
                        tile.0[row % TILE][column..column + run.len()].copy_from_slice(run);
                        column += run.len();
                    }
                }
            }
            self.prune_tile(index);
        }
    }

    /// Gives each touched sample the value that its own indexes in a table.
    pub fn renumber(&mut self, table: &[i32]) {
        if table.iter().zip(0..).all(|(&number, own)| number == own) {
            return;
        }
        for index in Vec::from_iter(self.tiles.indices()) {
            for sample in self.tiles.tile_mut(index).0.as_flattened_mut() {
                *sample =
                    usize::try_from(*sample).ok().and_then(|slot| table.get(slot)).map_or(*sample, |it| *it);
            }
        }
    }
}
