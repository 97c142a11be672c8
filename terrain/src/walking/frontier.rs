//! The points that a search has yet to visit, the lowest estimate first.
//!
//! Most are settled by a better way before their turn comes. So they wait in unsorted bins, and only those that
//! still matter when their bin is next go through the heap.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

pub type Point = (usize, usize);

/// An estimate's bits, then a row and a column, so that equal estimates have an order too.
type Entry = u64;
/// An estimate has no sign, which leaves this many.
const POINT_BITS: u32 = 33;
const ROW: usize = spawnite_protocol::limits::CELLS_PER_SIDE + 1;

#[derive(Default)]
pub struct Frontier {
    sorted: BinaryHeap<Reverse<Entry>>,
    bins: VecDeque<Vec<Entry>>,
    /// The number of the first of `bins`. Entries of earlier ones are in `sorted`.
    next_bin: usize,
}

impl Frontier {
    #[inline]
    pub fn push(&mut self, estimate: f32, (column, row): Point) {
        let entry = u64::from(estimate.to_bits()) << POINT_BITS | (row * ROW + column) as u64;
        let Some(ahead) = bin_of(estimate).checked_sub(self.next_bin) else {
            return self.sorted.push(Reverse(entry));
        };
        if ahead >= self.bins.len() {
            self.bins.resize(ahead + 1, Vec::new());
        }
        self.bins[ahead].push(entry);
    }

    /// May pass over points that no longer matter.
    #[inline]
    pub fn pop(&mut self, matters: impl Fn(Point) -> bool) -> Option<(f32, Point)> {
        while self.sorted.is_empty() {
            let bin = self.bins.pop_front()?.into_iter();
            self.sorted.extend(bin.filter(|&entry| matters(point_of(entry))).map(Reverse));
            self.next_bin += 1;
        }
        self.sorted
            .pop()
            .map(|Reverse(entry)| (f32::from_bits((entry >> POINT_BITS) as u32), point_of(entry)))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        let sorted = self.sorted.iter().map(|Reverse(entry)| entry);
        sorted.chain(self.bins.iter().flatten()).copied().map(point_of)
    }
}

/// Bins start an eighth of a cell wide, and widen with the estimate, so that no estimate needs very many.
#[inline]
fn bin_of(estimate: f32) -> usize {
    const START: f32 = 512.0;
    (((estimate + START).to_bits() - START.to_bits()) >> 11) as usize
}

fn point_of(entry: Entry) -> Point {
    let point = (entry & ((1 << POINT_BITS) - 1)) as usize;
    (point % ROW, point / ROW)
}
