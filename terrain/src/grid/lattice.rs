use std::ops::Range;

use super::{GridSize, Rect};
use crate::geometry::{Extent, Position};

/// Where the samples of one of a map's two grids lie: its points, or its cells' centres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub size: GridSize,
    /// Millimetres between samples.
    pub step: f64,
    pub map_extent: Extent,
    /// The column and the row of the origin, with their fractions.
    pub(super) origin: [f64; 2],
}

impl Lattice {
    pub fn whole(&self) -> Rect {
        self.size.whole()
    }

    #[inline(always)]
    pub fn x(&self, column: usize) -> f64 {
        (f64::from(column as i32) - self.origin[0]) * self.step
    }

    #[inline(always)]
    pub fn z(&self, row: usize) -> f64 {
        (f64::from(row as i32) - self.origin[1]) * self.step
    }

    /// The column and the row of a position, with their fractions.
    #[inline(always)]
    pub fn indices(&self, position: Position) -> [f64; 2] {
        [position.x / self.step + self.origin[0], position.z / self.step + self.origin[1]]
    }

    /// The column and the row at the origin, or just before it. They may lie off the lattice.
    pub fn origin(&self) -> [i64; 2] {
        self.origin.map(|index| (index + 1e-6).floor() as i64)
    }

    pub fn position(&self, column: usize, row: usize) -> Position {
        Position { x: self.x(column), z: self.z(row) }
    }

    /// Every `stride`th sample from the corner of a rectangle, within that.
    #[must_use]
    pub fn thinned(&self, rect: Rect, stride: usize) -> Self {
        let by = stride as f64;
        Self {
            size: GridSize { columns: rect.width(), rows: rect.height() }.map(|count| count.div_ceil(stride)),
            step: self.step * by,
            origin: [(self.origin[0] - rect.left as f64) / by, (self.origin[1] - rect.top as f64) / by],
            ..*self
        }
    }

    /// The nearest sample, were the lattice to go on past the map's edge.
    pub fn snap(&self, position: Position) -> Position {
        let [column, row] = self.indices(position).map(|index| (index + 0.5).floor());
        Position { x: column - self.origin[0], z: row - self.origin[1] } * self.step
    }

    /// The nearest sample on the map, as (column, row).
    pub fn nearest(&self, position: Position) -> (usize, usize) {
        let [column, row] = self.indices(position).map(|index| (index + 0.5) as usize);
        self.size.clamp(column, row)
    }

    /// The samples inside an extent, edges included.
    pub fn within(&self, extent: Extent) -> Rect {
        let (from, to) = (self.indices(extent.min), self.indices(extent.max));
        let span = |axis: usize| -> Range<usize> {
            (from[axis] - 1e-9).ceil() as usize..(to[axis] + 1e-9 + 1.0) as usize
        };
        Rect::new(span(0), span(1)).intersection(self.whole())
    }

    /// From the first sample of a rectangle that is not empty to its last.
    pub fn extent_of(&self, rect: Rect) -> Extent {
        Extent {
            min: self.position(rect.left, rect.top),
            max: self.position(rect.right - 1, rect.bottom - 1),
        }
    }

    /// The four samples around a position, each with its bilinear share.
    pub fn around(&self, position: Position) -> [((usize, usize), f64); 4] {
        let split = |index: f64, last: usize| {
            let index = index.clamp(0.0, last as f64);
            let low = (index as usize).min(last.saturating_sub(1));
            (low, (low + 1).min(last), index - low as f64)
        };
        let [column, row] = self.indices(position);
        let ((west, east, x), (north, south, z)) =
            (split(column, self.size.columns - 1), split(row, self.size.rows - 1));
        [
            ((west, north), (1.0 - x) * (1.0 - z)),
            ((east, north), x * (1.0 - z)),
            ((west, south), (1.0 - x) * z),
            ((east, south), x * z),
        ]
    }
}
