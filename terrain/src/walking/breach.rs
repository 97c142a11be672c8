//! The cheapest way to break through between two places that do not join.

use std::{cmp::Reverse, collections::BinaryHeap, f32::consts::SQRT_2, ops::Range};

use super::{Cell, Footing, TerrainWindow, Walkability};
use crate::grid::{GridSize, TILE, TileIndex};

/// What a cell of walking costs, where digging through one costs 1 or more.
const WALKING: f32 = 0.02;
/// The tiles that one try may read. Past that, the next try makes more straight for the goal.
const MOST_TILES: usize = 1100;
const HASTES: [f32; 3] = [WALKING, 2.0, 1e4];
/// Blocked cells with no more open ones than this between them are one obstacle.
const LANDING: usize = 4;

/// A line of cells, each side to side with the last, that crosses as little blocked ground as it can.
pub struct Breach {
    pub cells: Vec<(Cell, Footing)>,
}

/// One obstacle on the line, as its first blocked cell to its last.
pub type Crossing = Range<usize>;

impl Breach {
    /// It is quickest from the side that is shut in. None if avoided ground closes every way.
    pub fn between(walkability: &Walkability, shut_in: Cell, other: Cell) -> Option<Self> {
        HASTES.into_iter().find_map(|haste| Digger::new(walkability).dig(shut_in, other, haste))
    }

    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.cells.reverse();
        self
    }

    pub fn crossings(&self) -> Vec<Crossing> {
        let mut crossings: Vec<Crossing> = Vec::new();
        for index in (0..self.cells.len()).filter(|&index| !self.cells[index].1.is_walkable()) {
            match crossings.last_mut() {
                Some(last) if index - last.end <= LANDING => last.end = index + 1,
                _ => crossings.push(index..index + 1),
            }
        }
        crossings
    }
}

#[derive(Clone, Copy)]
struct Entry {
    toll: f32,
    cost: f32,
    footing: Footing,
    came: (i8, i8),
    is_settled: bool,
}

struct Digger<'a> {
    walkability: &'a Walkability,
    size: GridSize,
    tiles: Vec<Vec<Entry>>,
    tiles_read: usize,
}

impl<'a> Digger<'a> {
    fn new(walkability: &'a Walkability) -> Self {
        let size = walkability.map.grid_spec().cell_count();
        Self { walkability, size, tiles: vec![Vec::new(); size.in_tiles().area()], tiles_read: 0 }
    }

    #[inline]
    fn entry(&mut self, (column, row): Cell) -> &mut Entry {
        let tile = row / TILE * self.size.in_tiles().columns + column / TILE;
        if self.tiles[tile].is_empty() {
            self.tiles[tile] = self.read(TileIndex::holding(column, row));
            self.tiles_read += 1;
        }
        &mut self.tiles[tile][row % TILE * TILE + column % TILE]
    }

    /// A toll grows with the earth that would have to be moved.
    fn read(&self, index: TileIndex) -> Vec<Entry> {
        let terrain_window = TerrainWindow::of(
            &self.walkability.map,
            index.rect().intersection(self.walkability.map.grid_spec().cells().whole()),
        );
        let blank =
            Entry { toll: 0.0, cost: f32::INFINITY, footing: Footing::Dry, came: (0, 0), is_settled: false };
        let (mut entries, grade) = (vec![blank; TILE * TILE], self.walkability.walker.grade());
        let draught = self.walkability.walker.draught.unwrap_or(0.0) * 1000.0;
        for (cell @ (column, row), footing) in
            terrain_window.cells.samples().zip(self.walkability.classify(&terrain_window))
        {
            let toll = match footing {
                Footing::Dry | Footing::Wading => WALKING,
                Footing::Steep => 1.0 + (terrain_window.slope_squared(cell).sqrt() - grade) as f32,
                Footing::Deep => 1.0 + terrain_window.depth(cell) as f32 / 2000.0,
                Footing::Shallow => 1.0 + (draught - terrain_window.depth(cell)) as f32 / 2000.0,
                Footing::Prop | Footing::Hole => 1.5,
                Footing::Avoided => f32::INFINITY,
            };
            entries[row % TILE * TILE + column % TILE] = Entry { toll, footing, ..blank };
        }
        entries
    }

    /// The cheaper of the two cells beside a diagonal step.
    fn beside(&mut self, one: Cell, other: Cell) -> Cell {
        let (first, second) = ((one.0, other.1), (other.0, one.1));
        if self.entry(first).toll <= self.entry(second).toll { first } else { second }
    }

    fn dig(mut self, start: Cell, goal: Cell, haste: f32) -> Option<Breach> {
        let mut queue = BinaryHeap::from([Reverse((0, start.0 as u16, start.1 as u16))]);
        self.entry(start).cost = 0.0;
        while !self.entry(goal).is_settled {
            let Reverse((_, column, row)) = queue.pop().filter(|_| self.tiles_read <= MOST_TILES)?;
            let cell = (usize::from(column), usize::from(row));
            if std::mem::replace(&mut self.entry(cell).is_settled, true) {
                continue;
            }
            let so_far = self.entry(cell).cost;
            for came in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)] {
                let next = shifted(cell, came);
                if !self.size.holds(next.0, next.1) || self.entry(next).is_settled {
                    continue;
                }
                let mut toll = self.entry(next).toll;
                if came.0 != 0 && came.1 != 0 {
                    let beside = self.beside(cell, next);
                    toll = SQRT_2 * toll.max(self.entry(beside).toll);
                }
                let entry = self.entry(next);
                if so_far + toll < entry.cost {
                    (entry.cost, entry.came) = (so_far + toll, came);
                    let left = (next.0.abs_diff(goal.0).pow(2) + next.1.abs_diff(goal.1).pow(2)) as f32;
                    let estimate = entry.cost + haste * left.sqrt();
                    queue.push(Reverse((estimate.to_bits(), next.0 as u16, next.1 as u16)));
                }
            }
        }

        let (mut line, mut cell) = (vec![goal], goal);
        while cell != start {
            let (east, south) = self.entry(cell).came;
            let behind = shifted(cell, (-east, -south));
            line.extend((east != 0 && south != 0).then(|| self.beside(behind, cell)));
            line.push(behind);
            cell = behind;
        }
        Some(Breach { cells: line.into_iter().rev().map(|cell| (cell, self.entry(cell).footing)).collect() })
    }
}

fn shifted((column, row): Cell, (east, south): (i8, i8)) -> Cell {
    (column.wrapping_add_signed(east.into()), row.wrapping_add_signed(south.into()))
}
