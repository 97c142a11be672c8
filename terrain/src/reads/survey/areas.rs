//! Groups marked samples into areas that touch.

use std::{ops::Range, sync::Arc};

use crate::grid::{GridSize, Marks, Rect, TILE, TileIndex, TileMarks};

/// A row, and columns of it.
type Run = (usize, Range<usize>);

/// Marked samples that touch one another, by a side or a corner.
#[derive(Default)]
pub struct Area {
    pub count: usize,
    pub bounds: Rect,
    pub runs: Vec<Run>,
}

impl Area {
    pub fn is_rectangle(&self) -> bool {
        self.count == self.bounds.area()
    }

    /// Each as (column, row).
    pub fn samples(&self) -> impl Iterator<Item = (usize, usize)> {
        self.runs.iter().flat_map(|(row, columns)| columns.clone().map(move |column| (column, *row)))
    }

    pub fn marks(&self, size: GridSize) -> Marks {
        let mut marks = Marks::new(size);
        for band in self.runs.chunk_by(|one, other| one.0 / TILE == other.0 / TILE) {
            let mut tiles = vec![TileMarks([0; TILE]); self.bounds.tile_span().width()];
            let first = self.bounds.left / TILE;
            for (row, columns) in band {
                for column in columns.start / TILE..columns.end.div_ceil(TILE) {
                    let (start, end) = (
                        columns.start.saturating_sub(column * TILE),
                        (columns.end - column * TILE).min(TILE),
                    );
                    tiles[column - first].0[row % TILE] |= (u64::MAX >> (TILE - (end - start))) << start;
                }
            }
            for (offset, tile) in tiles.into_iter().enumerate().filter(|(_, tile)| !tile.is_empty()) {
                marks
                    .tiles
                    .set(TileIndex { row: band[0].0 / TILE, column: first + offset }, Some(Arc::new(tile)));
            }
        }
        marks
    }
}

/// The `most` largest areas, largest first, and how many there are in all.
pub fn areas(marks: &Marks, most: usize) -> (Vec<Area>, usize) {
    let runs = runs_of(marks);
    let mut groups = Groups((0..runs.len()).collect());
    let mut above = 0;
    for (run, (row, columns)) in runs.iter().enumerate() {
        while (runs[above].0 + 1, runs[above].1.end) < (*row, columns.start) {
            above += 1;
        }
        let touching =
            (above..run).take_while(|&other| runs[other].0 + 1 == *row && runs[other].1.start <= columns.end);
        touching.for_each(|other| groups.join(run, other));
    }

    let mut counts = vec![0; runs.len()];
    runs.iter().enumerate().for_each(|(run, (_, columns))| counts[groups.root(run)] += columns.len());
    let mut roots: Vec<usize> = (0..runs.len()).filter(|&run| counts[run] > 0).collect();
    let total = roots.len();
    roots.sort_by_key(|&root| std::cmp::Reverse(counts[root]));
    roots.truncate(most);

    let mut areas: Vec<Area> =
        roots.iter().map(|&root| Area { count: counts[root], ..Area::default() }).collect();
    let mut place_of = vec![usize::MAX; runs.len()];
    roots.iter().enumerate().for_each(|(place, &root)| place_of[root] = place);
    for (run, (row, columns)) in runs.into_iter().enumerate() {
        if let Some(area) = areas.get_mut(place_of[groups.root(run)]) {
            area.bounds = area.bounds.union(Rect::new(columns.clone(), row..row + 1));
            area.runs.push((row, columns));
        }
    }
    (areas, total)
}

/// Every unbroken run of marks, row by row.
fn runs_of(marks: &Marks) -> Vec<Run> {
    let (tiles, mut runs): (Vec<_>, Vec<Run>) = (marks.tiles.iter().collect(), Vec::new());
    for band in tiles.chunk_by(|one, other| one.0.row == other.0.row) {
        for row in band[0].0.rect().rows() {
            for (index, tile) in band {
                let (mut bits, left) = (tile.0[row % TILE], index.column * TILE);
                while bits != 0 {
                    let start = bits.trailing_zeros() as usize;
                    let end = start + (bits >> start).trailing_ones() as usize;
                    bits &= u64::MAX.checked_shl(end as u32).unwrap_or(0);
                    match runs.last_mut() {
                        Some((last_row, columns)) if *last_row == row && columns.end == left + start => {
                            columns.end = left + end
                        }
                        _ => runs.push((row, left + start..left + end)),
                    }
                }
            }
        }
    }
    runs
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
