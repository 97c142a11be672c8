use super::WIDEST;
use crate::grid::Rect;

/// A rectangle of the grid in one piece, for kernels that read across tiles. It has spare values at
/// both ends, so that a vector may overhang any row. It keeps its memory from dab to dab.
#[derive(Default)]
pub struct Sheet<T> {
    pub rect: Rect,
    pub stride: usize,
    pub values: Vec<T>,
}

const SPARE: usize = 2 * WIDEST;

impl<T: Copy + Default> Sheet<T> {
    /// Makes room for a rectangle, with any values in it, and returns the stride of its rows.
    pub fn cover(&mut self, rect: Rect) -> usize {
        (self.rect, self.stride) = (rect, rect.width());
        if self.values.len() < rect.area() + 2 * SPARE {
            self.values = vec![T::default(); rect.area() + 2 * SPARE];
        }
        self.stride
    }

    /// Where a sample's value is.
    #[inline(always)]
    pub fn start(&self, column: usize, row: usize) -> usize {
        SPARE + (row - self.rect.top) * self.stride + column - self.rect.left
    }

    /// The values from a sample onward.
    #[inline(always)]
    pub fn from(&self, column: usize, row: usize) -> &[T] {
        &self.values[self.start(column, row)..]
    }

    /// Runs of whole rows, each with its part of the rectangle.
    pub fn bands(&mut self, rows: usize) -> impl Iterator<Item = (Rect, &mut [T])> {
        let rect = self.rect;
        let parts = rect
            .rows()
            .step_by(rows)
            .map(move |top| Rect::new(rect.columns(), top..rect.bottom.min(top + rows)));
        parts.zip(self.values[SPARE..][..rect.area()].chunks_mut(rows * self.stride))
    }
}
