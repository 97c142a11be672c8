//! A part of a file, and where its samples go as they are read.

use std::ops::Range;

/// A rectangle of samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Window {
    pub fn whole([width, height]: [usize; 2]) -> Self {
        Self { columns: 0..width, rows: 0..height }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.columns.len(), self.rows.len()]
    }

    pub fn area(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        let shared =
            |one: &Range<usize>, other: &Range<usize>| one.start.max(other.start)..one.end.min(other.end);
        Self { columns: shared(&self.columns, &other.columns), rows: shared(&self.rows, &other.rows) }
    }
}

/// Takes a run of one row's values, with the column and the row of the first. NaN is a void.
pub type Sink<'a> = dyn FnMut(usize, usize, &mut [f32]) + 'a;
