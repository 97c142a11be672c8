//! The ring round a place that crosses the least open ground. What it does cross are the ways in.
//!
//! By duality that is a minimum cut between the place and the outside, found as a shortest loop.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use super::{Cell, Floor, Footing, TerrainWindow};
use crate::{geometry::Position, grid::Rect, progress::checkpoint};

/// The cost of a straight and of a diagonal step onto open ground. One onto blocked ground costs 1.
const STEPS: [u32; 2] = [10_000, 14_142];
const NEIGHBOURS: [(isize, isize); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Where a cell lies, for the ring.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    /// The ring goes round it.
    Middle,
    Between,
    Outside,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ground {
    Middle,
    Open,
    Blocked,
    Outside,
}

/// A window of the floor, with a border of one cell.
pub struct Cordon {
    window: Rect,
    across: usize,
    ground: Vec<Ground>,
    /// Each cell of the ring, as an index.
    ring: Vec<usize>,
}

impl Cordon {
    /// `centre` must be in the middle. With `has_walled_edge`, the map's edge closes the place like a wall.
    pub fn new(
        floor: &mut Floor,
        window: Rect,
        centre: Cell,
        has_walled_edge: bool,
        zone: impl Fn(Cell) -> Zone,
    ) -> Self {
        let (across, whole) = (window.width() + 2, floor.cells.whole());
        let ground = Rect::new(0..across, 0..window.height() + 2).samples().map(|(x, z)| {
            let cell @ (column, row) = ((window.left + x).wrapping_sub(1), (window.top + z).wrapping_sub(1));
            match window.columns().contains(&column) && window.rows().contains(&row) {
                false if has_walled_edge && (column >= whole.right || row >= whole.bottom) => Ground::Blocked,
                false => Ground::Outside,
                true => match zone(cell) {
                    Zone::Middle => Ground::Middle,
                    Zone::Outside => Ground::Outside,
                    Zone::Between if floor.is_open(cell) => Ground::Open,
                    Zone::Between => Ground::Blocked,
                },
            }
        });
        let mut cordon = Self { window, across, ground: ground.collect(), ring: Vec::new() };
        cordon.ring = cordon.shortest_loop((centre.1 - window.top + 1) * across + centre.0 - window.left + 1);
        cordon
    }

    /// True if it is the middle's own edge that is tightest, and not any wall.
    pub fn is_open(&self) -> bool {
        let open = || self.ring.iter().filter(|&&index| self.ground[index] == Ground::Open);
        let hugs =
            |index: &&usize| self.neighbours(**index).any(|(next, _)| self.ground[next] == Ground::Middle);
        self.ring.is_empty() || 4 * open().filter(hugs).count() > open().count()
    }

    /// The middle of each gap, and its width in cells.
    pub fn gaps(&self, floor: &Floor) -> Vec<(Position, f64)> {
        let is_open = |index: &usize| self.ground[*index] == Ground::Open;
        let mut ring = self.ring.clone();
        ring.rotate_left(self.ring.iter().position(|index| !is_open(index)).unwrap_or(0));
        let centre = |index: usize| floor.walkability.centre(self.cell(index));
        let gap = |run: &[usize]| {
            let inner: f64 = run.windows(2).map(|pair| (centre(pair[1]) - centre(pair[0])).length()).sum();
            let middle = (centre(run[run.len() / 2]) + centre(run[(run.len() - 1) / 2])) * 0.5;
            (middle, inner / floor.cells.step + floor.width() as f64)
        };
        ring.chunk_by(|one, other| is_open(one) == is_open(other))
            .filter(|run| is_open(&run[0]))
            .map(gap)
            .collect()
    }

    /// Where a character that may go down any slope gets in, with every gap shut.
    pub fn drop(&self, floor: &Floor) -> Option<Position> {
        let terrain_window = TerrainWindow::of(&floor.walkability.map, self.window);
        let mut footings = vec![Footing::Hole; self.ground.len()];
        let rows = footings.chunks_mut(self.across).skip(1);
        rows.zip(floor.walkability.classify(&terrain_window).chunks(self.window.width()))
            .for_each(|(row, own)| row[1..=own.len()].copy_from_slice(own));
        for &index in self.ring.iter().filter(|&&index| self.ground[index] == Ground::Open) {
            footings[index] = Footing::Avoided;
        }
        let outside = (0..footings.len())
            .filter(|&it| self.ground[it] == Ground::Outside && footings[it].is_walkable());
        let mut queue: VecDeque<(usize, Option<usize>)> = outside.map(|index| (index, None)).collect();
        let (mut is_seen, height) =
            (vec![false; footings.len()], |index| terrain_window.height(self.cell(index)));
        while let Some((index, slope)) = queue.pop_front() {
            if self.ground[index] == Ground::Middle && footings[index].is_walkable() {
                return slope.map(|index| floor.walkability.centre(self.cell(index)));
            }
            for (next, _) in self.neighbours(index).filter(|(_, is_diagonal)| !is_diagonal) {
                let worse = footings[index].max(footings[next]);
                let leads = worse.is_walkable() || (worse == Footing::Steep && height(next) < height(index));
                if leads && !std::mem::replace(&mut is_seen[next], true) {
                    queue
                        .push_back((next, Some(next).filter(|_| footings[next] == Footing::Steep).or(slope)));
                }
            }
        }
        None
    }

    fn cell(&self, index: usize) -> Cell {
        (self.window.left + index % self.across - 1, self.window.top + index / self.across - 1)
    }

    fn neighbours(&self, index: usize) -> impl Iterator<Item = (usize, bool)> {
        let (column, row) = (index % self.across, index / self.across);
        NEIGHBOURS.into_iter().filter_map(move |(east, south)| {
            let column = column.checked_add_signed(east).filter(|&it| it < self.across)?;
            let next = row.checked_add_signed(south)? * self.across + column;
            (next < self.ground.len()).then_some((next, east != 0 && south != 0))
        })
    }

    /// Every loop passes east of the centre. The cheapest way round from some of those cells to any of them bounds
    /// their loops from below, so the cheapest span is halved until its way closes.
    fn shortest_loop(&self, centre: usize) -> Vec<usize> {
        let bounded = |first: usize, last: usize| {
            let (cost, way) = self.way_round(centre, first..=last)?;
            Some(Reverse((cost, last - first, first, way)))
        };
        let mut spans =
            BinaryHeap::from_iter(bounded(centre + 1, centre - centre % self.across + self.across - 1));
        while let Some(Reverse((_, length, first, mut way))) = spans.pop() {
            if way.first() == way.last() {
                way.pop();
                return way;
            }
            let middle = first + length / 2;
            spans.extend([bounded(first, middle), bounded(middle + 1, first + length)].into_iter().flatten());
        }
        Vec::new()
    }

    /// A state is a cell, and whether the line east of the centre has been crossed an odd number of times.
    fn way_round(&self, centre: usize, ends: std::ops::RangeInclusive<usize>) -> Option<(u32, Vec<usize>)> {
        checkpoint();
        let (column_of, row_of) = (|index: usize| index % self.across, |index: usize| index / self.across);
        let is_free = |index: usize| matches!(self.ground[index], Ground::Open | Ground::Blocked);
        let (mut costs, mut came_from) =
            (vec![u32::MAX; 2 * self.ground.len()], vec![u32::MAX; 2 * self.ground.len()]);
        let starts = ends.clone().filter(|&index| is_free(index)).map(|index| 2 * index);
        let mut queue: BinaryHeap<_> =
            starts.inspect(|&state| costs[state] = 0).map(|it| Reverse((0, it))).collect();
        while let Some(Reverse((cost, state))) = queue.pop() {
            let index = state / 2;
            if state % 2 == 1 && ends.contains(&index) {
                let behind = |&state: &usize| {
                    Some(came_from[state]).filter(|&it| it != u32::MAX).map(|it| it as usize)
                };
                return Some((
                    cost,
                    std::iter::successors(Some(state), behind).map(|state| state / 2).collect(),
                ));
            }
            let is_stale = cost > costs[state];
            for (next, is_diagonal) in self.neighbours(index).filter(|&(next, _)| !is_stale && is_free(next))
            {
                let crosses = row_of(index) != row_of(next)
                    && row_of(index).max(row_of(next)) == row_of(centre)
                    && column_of(index).max(column_of(next)) > column_of(centre);
                let step =
                    if self.ground[next] == Ground::Open { STEPS[usize::from(is_diagonal)] } else { 1 };
                let (next, cost) =
                    (2 * next + ((state % 2) ^ usize::from(crosses)), cost.saturating_add(step));
                if cost < costs[next] {
                    (costs[next], came_from[next]) = (cost, state as u32);
                    queue.push(Reverse((cost, next)));
                }
            }
        }
        None
    }
}
