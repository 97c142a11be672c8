//! All that can be walked to from somewhere, flooded a tile at a time.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Cell, Floor};
use crate::{
    grid::{Blank, GridSize, Marks, TILE, TileIndex, TileMarks},
    progress::Steps,
};

pub struct Reach {
    pub cells: Marks,
    /// How many of them there are.
    pub count: usize,
    /// Cells that the flood has come up to, which may be blocked.
    knocking: Marks,
    queue: BinaryHeap<Reverse<(usize, TileIndex)>>,
    /// The flood goes this way first.
    toward: TileIndex,
    size: GridSize,
}

impl Reach {
    pub fn new(floor: &Floor, starts: &[Cell], (column, row): Cell) -> Self {
        let size = floor.cells.size;
        let (cells, knocking, toward) = (Marks::new(size), Marks::new(size), TileIndex::holding(column, row));
        let mut reach = Self { cells, count: 0, knocking, queue: BinaryHeap::new(), toward, size };
        for &(column, row) in starts {
            let mut marks = TileMarks::BLANK;
            marks.0[row % TILE] = 1 << (column % TILE);
            reach.knock(TileIndex::holding(column, row), &marks);
        }
        reach
    }

    /// Floods the next tile, and names it. None when there is nowhere left to go.
    pub fn spread(&mut self, floor: &mut Floor) -> Option<TileIndex> {
        let Reverse((_, index)) = self.queue.pop()?;
        let (open, held) = (floor.tile(index).0, self.cells.tiles.get(index).map_or([0; TILE], |it| it.0));
        let knocking = self.knocking.tiles.get(index).map_or([0; TILE], |it| it.0);
        self.knocking.tiles.set(index, None);
        let open: [u64; TILE] = std::array::from_fn(|row| open[row] & !held[row]);
        let new = fill(knocking, &open);
        self.count += new.count();
        self.cells.add(index, &new);

        let TileIndex { row, column } = index;
        let edge = |bits: &dyn Fn(usize) -> u64| TileMarks(std::array::from_fn(bits));
        let last = TILE - 1;
        for (column, row, marks) in [
            (column.wrapping_sub(1), row, edge(&|row| new.0[row] << last)),
            (column + 1, row, edge(&|row| new.0[row] >> last)),
            (column, row.wrapping_sub(1), edge(&|row| if row == last { new.0[0] } else { 0 })),
            (column, row + 1, edge(&|row| if row == 0 { new.0[last] } else { 0 })),
        ] {
            if self.size.in_tiles().holds(column, row) && !marks.is_empty() {
                self.knock(TileIndex { row, column }, &marks);
            }
        }
        Some(index)
    }

    fn knock(&mut self, index: TileIndex, marks: &TileMarks) {
        if !self.knocking.tiles.has(index) {
            let away =
                index.column.abs_diff(self.toward.column).pow(2) + index.row.abs_diff(self.toward.row).pow(2);
            self.queue.push(Reverse((away, index)));
        }
        self.knocking.add(index, marks);
    }

    /// Whether the two share a cell of a tile.
    pub fn meets(&self, other: &Self, index: TileIndex) -> bool {
        let both = self.cells.tiles.get(index).zip(other.cells.tiles.get(index));
        both.is_some_and(|(ours, theirs)| {
            ours.0.iter().zip(theirs.0).any(|(ours, theirs)| ours & theirs != 0)
        })
    }
}

/// The open cells of a tile that join some seeds side to side.
fn fill(seeds: [u64; TILE], open: &[u64; TILE]) -> TileMarks {
    // Adding a seed carries through its run of open bits.
    let upward = |seeds: u64, open: u64| (open.wrapping_add(seeds) ^ open) & open | seeds;
    let along = |seeds: u64, open: u64| {
        upward(seeds, open) | upward(seeds.reverse_bits(), open.reverse_bits()).reverse_bits()
    };
    let mut rows: [u64; TILE] = std::array::from_fn(|row| along(seeds[row] & open[row], open[row]));
    loop {
        let before = rows;
        for (row, beside) in (1..TILE).map(|it| (it, it - 1)).chain((1..TILE).rev().map(|it| (it - 1, it))) {
            let new = rows[beside] & open[row] & !rows[row];
            if new != 0 {
                rows[row] |= along(new, open[row]);
            }
        }
        if rows == before {
            return TileMarks(rows);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meeting {
    Joined,
    /// The start lies in the smaller of two areas that do not join.
    StartShutIn,
    GoalShutIn,
}

/// Floods from both ends in turn, so that it costs no more than twice the smaller side.
pub fn meet(floor: &mut Floor, starts: &[Cell], goals: &[Cell]) -> Meeting {
    let Some(&start) = starts.first() else { return Meeting::StartShutIn };
    let Some(&goal) = goals.first() else { return Meeting::GoalShutIn };
    let (mut out, mut back) = (Reach::new(floor, starts, goal), Reach::new(floor, goals, start));
    let has =
        |reach: &Reach, cells: &[Cell]| cells.iter().any(|&(column, row)| reach.cells.holds(column, row));
    // At worst, the two floods cover the map between them.
    let steps = Steps::filling(0.3, floor.cells.size.in_tiles().area());
    loop {
        steps.advance();
        let Some(index) = out.spread(floor) else { return Meeting::StartShutIn };
        if out.meets(&back, index) || has(&out, goals) {
            return Meeting::Joined;
        }
        let Some(index) = back.spread(floor) else { return Meeting::GoalShutIn };
        if back.meets(&out, index) || has(&back, starts) {
            return Meeting::Joined;
        }
    }
}
