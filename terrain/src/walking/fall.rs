//! The ways that open to a character that may go down any slope, as most in a game can.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use super::{Cell, Floor, Footing, Meeting, TerrainWindow, Walkability};
use crate::grid::TileIndex;

const MOST_CELLS: usize = 512 * 512;

/// The walkable cells above and below the longest drop of a way between two areas that do not join.
pub fn fall(floor: &Floor, start: Cell, goal: Cell, meeting: Meeting) -> Option<[Cell; 2]> {
    let mut survey = Survey { walkability: floor.walkability, tiles: HashMap::new() };
    // The smaller side is searched from, so that finding nothing costs little.
    let is_backward = meeting == Meeting::GoalShutIn;
    let (first, last) = if is_backward { (goal, start) } else { (start, goal) };
    let (mut came_from, mut queue) =
        (HashMap::from([(first, first)]), BinaryHeap::from([Reverse((0, first))]));
    while !came_from.contains_key(&last) {
        let Reverse((_, cell @ (x, z))) = queue.pop().filter(|_| came_from.len() < MOST_CELLS)?;
        for next in [(x.wrapping_sub(1), z), (x + 1, z), (x, z.wrapping_sub(1)), (x, z + 1)] {
            let (from, to) = if is_backward { (next, cell) } else { (cell, next) };
            if floor.cells.size.holds(next.0, next.1)
                && !came_from.contains_key(&next)
                && survey.leads(from, to)
            {
                came_from.insert(next, cell);
                queue.push(Reverse((next.0.abs_diff(last.0) + next.1.abs_diff(last.1), next)));
            }
        }
    }
    let way = std::iter::successors(Some(last), |cell| (*cell != first).then(|| came_from[cell]));
    let stands =
        way.map(|cell| (cell, survey.at(cell))).enumerate().filter(|(_, (_, it))| it.0.is_walkable());
    let stands: Vec<_> = stands.map(|(step, (cell, (_, height)))| (step, cell, height)).collect();
    let drops = stands.windows(2).filter(|pair| pair[1].0 > pair[0].0 + 1);
    let longest = drops.max_by_key(|pair| (pair[0].2 - pair[1].2).abs() as u64)?;
    Some(if is_backward { [longest[0].1, longest[1].1] } else { [longest[1].1, longest[0].1] })
}

struct Survey<'a> {
    walkability: &'a Walkability,
    tiles: HashMap<TileIndex, (TerrainWindow, Vec<Footing>)>,
}

impl Survey<'_> {
    fn at(&mut self, cell @ (column, row): Cell) -> (Footing, f64) {
        let index = TileIndex::holding(column, row);
        let (terrain_window, footings) = self.tiles.entry(index).or_insert_with(|| {
            let terrain_window = TerrainWindow::of(
                &self.walkability.map,
                index.rect().intersection(self.walkability.map.grid_spec().cells().whole()),
            );
            let footings = self.walkability.classify(&terrain_window);
            (terrain_window, footings)
        });
        (
            footings[(row - terrain_window.cells.top) * terrain_window.cells.width() + column
                - terrain_window.cells.left],
            terrain_window.height(cell),
        )
    }

    fn leads(&mut self, from: Cell, to: Cell) -> bool {
        let ((behind, above), (ahead, below)) = (self.at(from), self.at(to));
        behind.max(ahead).is_walkable() || (behind.max(ahead) == Footing::Steep && below < above)
    }
}
