use super::WIDEST;
use crate::grid::Rect;

/// A rectangle of the grid in one piece, for kernels that read across tiles. It has spare values at
/// both ends, so that a vector may overhang any row. It keeps its memory from dab to dab.
#[derive(Default)]
pub struct Sheet<T> {
    pub rect: Rect,
    pub stride: usize,
    values: Vec<T>,
    /// How far the rectangle's corner is from the grid's, in values.
    corner: usize,
}

const SPARE: usize = 2 * WIDEST;

impl<T: Copy + Default> Sheet<T> {
    /// Makes room for a rectangle, with any values in it, and returns the stride of its rows.
    pub fn cover(&mut self, rect: Rect) -> usize {
        (self.rect, self.stride) = (rect, rect.width());
        self.corner = rect.top * self.stride + rect.left;
        if self.values.len() < rect.area() + 2 * SPARE {
            self.values = vec![T::default(); rect.area() + 2 * SPARE];
        }
        self.stride
    }

    /// Where a sample's value is.
    #[inline(always)]
    pub fn start(&self, column: usize, row: usize) -> usize {
        SPARE + row * self.stride + column - self.corner
    }

    /// The values from a sample onward.
    #[inline(always)]
    pub fn from(&self, column: usize, row: usize) -> &[T] {
        &self.values[self.start(column, row)..]
    }

    /// All the values three times, shifted so that one index finds a sample and the two south of it.
    pub fn three_rows(&self) -> [&[T]; 3] {
        let length = self.values.len() - 2 * self.stride;
        [0, 1, 2].map(|row| &self.values[row * self.stride..][..length])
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
