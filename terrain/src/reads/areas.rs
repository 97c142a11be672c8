//! Groups marked samples into areas that touch.

use std::ops::Range;

use crate::grid::{Marks, Rect, TILE, TileIndex};

/// Marked samples that touch one another, by a side or a corner.
#[derive(Default)]
pub struct Area {
    pub count: usize,
    pub bounds: Rect,
    /// Its samples, as a row and columns within one tile.
    pub runs: Vec<(usize, Range<usize>)>,
}

/// Largest first.
pub fn areas(marks: &Marks) -> Vec<Area> {
    let bounds = marks.bounds();
    let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
    let mut groups = Groups(Vec::new());
    let mut above = 0..0;
    for row in bounds.rows() {
        let first = runs.len();
        for column in bounds.tile_span().columns() {
            let mut bits =
                marks.tiles.get(TileIndex { row: row / TILE, column }).map_or(0, |tile| tile.0[row % TILE]);
            while bits != 0 {
                let start = bits.trailing_zeros() as usize;
                let end = start + (bits >> start).trailing_ones() as usize;
                bits &= u64::MAX.checked_shl(end as u32).unwrap_or(0);
                let (run, columns) = (runs.len(), column * TILE + start..column * TILE + end);
                groups.0.push(run);
                if run > first && runs[run - 1].1.end == columns.start {
                    groups.join(run, run - 1);
                }
                while above.start < above.end && runs[above.start].1.end < columns.start {
                    above.start += 1;
                }
                for other in above.clone().take_while(|&other| runs[other].1.start <= columns.end) {
                    groups.join(run, other);
                }
                runs.push((row, columns));
            }
        }
        above = first..runs.len();
    }

    let (mut areas, mut area_of) = (Vec::<Area>::new(), vec![0; runs.len()]);
    for (run, (row, columns)) in runs.into_iter().enumerate() {
        let root = groups.root(run);
        if root == run {
            area_of[run] = areas.len();
            areas.push(Area::default());
        }
        let area = &mut areas[area_of[root]];
        area.count += columns.len();
        area.bounds = area.bounds.union(Rect::new(columns.clone(), row..row + 1));
        area.runs.push((row, columns));
    }
    areas.sort_by_key(|area| std::cmp::Reverse(area.count));
    areas
}

/// A union-find in which a group's root is its earliest member.
struct Groups(Vec<usize>);

impl Groups {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other)] = one.min(other);
    }
}
