use std::ops::Range;

use super::{GridSize, TILE, TileIndex};

/// A rectangle of samples. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Rect {
    pub fn new(columns: Range<usize>, rows: Range<usize>) -> Self {
        Self { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    pub fn square(side: usize) -> Self {
        Self::new(0..side, 0..side)
    }

    pub fn columns(self) -> Range<usize> {
        self.left..self.right
    }

    pub fn rows(self) -> Range<usize> {
        self.top..self.bottom
    }

    pub fn width(self) -> usize {
        self.columns().len()
    }

    pub fn height(self) -> usize {
        self.rows().len()
    }

    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    pub fn is_empty(self) -> bool {
        self.area() == 0
    }

    pub fn intersection(self, other: Self) -> Self {
        let columns = self.left.max(other.left)..self.right.min(other.right);
        let rows = self.top.max(other.top)..self.bottom.min(other.bottom);
        if columns.is_empty() || rows.is_empty() { Self::default() } else { Self::new(columns, rows) }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(
                self.left.min(other.left)..self.right.max(other.right),
                self.top.min(other.top)..self.bottom.max(other.bottom),
            ),
        }
    }

    /// Grown by `margin` each way, within a grid.
    pub fn grown(self, margin: usize, size: GridSize) -> Self {
        if self.is_empty() {
            return self;
        }
        let grow = |range: Range<usize>, end: usize| {
            range.start.saturating_sub(margin)..range.end.saturating_add(margin).min(end)
        };
        Self::new(grow(self.columns(), size.columns), grow(self.rows(), size.rows))
    }

    /// Every sample as (column, row), north row first.
    pub fn samples(self) -> impl Iterator<Item = (usize, usize)> {
        self.rows().flat_map(move |row| self.columns().map(move |column| (column, row)))
    }

    /// The tiles that it touches, as a rectangle of tile indices.
    pub fn tile_span(self) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        Self::new(self.left / TILE..self.right.div_ceil(TILE), self.top / TILE..self.bottom.div_ceil(TILE))
    }

    pub fn tiles(self) -> impl Iterator<Item = TileIndex> {
        self.tile_span().samples().map(|(column, row)| TileIndex { row, column })
    }

    /// The part that lies in a tile, counted from the tile's corner.
    pub fn within(self, tile: TileIndex) -> Self {
        let corner = tile.rect();
        let part = self.intersection(corner);
        if part.is_empty() {
            return part;
        }
        Self::new(
            part.left - corner.left..part.right - corner.left,
            part.top - corner.top..part.bottom - corner.top,
        )
    }
}
