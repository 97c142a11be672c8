use super::{Rect, TILE};

/// How many samples a grid has each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GridSize {
    pub columns: usize,
    pub rows: usize,
}

impl GridSize {
    pub fn whole(self) -> Rect {
        Rect::new(0..self.columns, 0..self.rows)
    }

    pub fn area(self) -> usize {
        self.columns * self.rows
    }

    /// Whether reading every sample would keep someone waiting, so that what spans the grid is estimated.
    pub fn is_large(self) -> bool {
        self.area() > 2049 * 2049
    }

    pub fn longer(self) -> usize {
        self.columns.max(self.rows)
    }

    pub fn shorter(self) -> usize {
        self.columns.min(self.rows)
    }

    #[inline(always)]
    pub fn holds(self, column: usize, row: usize) -> bool {
        column < self.columns && row < self.rows
    }

    /// The nearest sample that it has.
    #[inline(always)]
    pub fn clamp(self, column: usize, row: usize) -> (usize, usize) {
        (column.min(self.columns - 1), row.min(self.rows - 1))
    }

    #[must_use]
    #[inline(always)]
    pub fn map(self, change: impl Fn(usize) -> usize) -> Self {
        Self { columns: change(self.columns), rows: change(self.rows) }
    }

    /// How many tiles hold the samples.
    #[must_use]
    #[inline(always)]
    pub fn in_tiles(self) -> Self {
        self.map(|samples| samples.div_ceil(TILE))
    }
}
