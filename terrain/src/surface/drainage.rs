//! Where rain gathers, lingers and drops its load.
//!
//! Rain is passed downhill between nodes a few cells apart, for a fixed number of steps. So a node's result depends on
//! the ground within [`REACH`] alone: an edit is followed in its own neighbourhood, and gives what a fresh start would.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::{Arc, Mutex, PoisonError},
};

use crate::{
    base::Heightfield,
    geometry::{Extent, Position},
    grid::{Grid, GridSize, Lattice, Rect, Tile, TileIndex},
    progress::checkpoint,
};

/// Cells between nodes.
pub const SPACING: usize = 4;
const STEPS: usize = 10;
/// In nodes. The last step starts from a node whose neighbours decide where it sheds to.
const NODE_REACH: usize = STEPS + 1;
/// How many cells away a height can bear on a site.
pub const REACH: usize = (NODE_REACH + 1) * SPACING;
/// Results are rounded to this many levels, so that the faint far effects of an edit change nothing.
const LEVELS: f32 = 32.0;
/// A map, an open stroke and a few drafts are read in turn.
const SNAPSHOTS_KEPT: usize = 6;
/// Tiles of nodes that one of them holds before it starts afresh: all of a 4096 map.
const TILES_KEPT: usize = 17 * 17;
const NEIGHBOURS: [(isize, isize); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Runoff {
    Flow,
    Wetness,
    Sediment,
}

/// The drainage of the latest grounds on one base, newest first, as far as it has been read.
#[derive(Default)]
pub struct Drainage(Mutex<VecDeque<Drained>>);

struct Drained {
    offsets: Option<Grid>,
    /// Of the nodes.
    heights: Grid,
    /// A byte for each [`Runoff`].
    nodes: Grid,
    /// How many tiles of those are made.
    tiles: usize,
}

impl Drainage {
    /// The tiles of nodes that some samples read, each with the part that they read. A tile is shared with
    /// an earlier ground's while it is the same.
    pub fn under(&self, ground: Heightfield, samples: Rect) -> Vec<(TileIndex, Arc<Tile>, Rect)> {
        let nodes = Self::nodes_under(samples, size_of_nodes(ground));
        nodes.tiles().map(|index| (index, self.tile(ground, index), nodes.within(index))).collect()
    }

    fn tile(&self, ground: Heightfield, index: TileIndex) -> Arc<Tile> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_of_it = |it: &Drained| match (&it.offsets, ground.offsets) {
            (Some(old), Some(new)) => old.tiles.unshared(&new.tiles).next().is_none(),
            (old, new) => old.is_none() && new.is_none(),
        };
        let place = kept.iter().position(is_of_it).unwrap_or_else(|| {
            let drained = Drained::after(kept.front(), ground);
            kept.truncate(SNAPSHOTS_KEPT - 1);
            kept.push_front(drained);
            0
        });
        kept[place].tile(ground, index)
    }

    /// The cells whose drainage differs between two grounds, given the points at which those do.
    pub fn changed_cells(&self, [old, new]: [Heightfield; 2], points: &[Rect]) -> Vec<Rect> {
        let (size, cells) = (size_of_nodes(new), new.points.size.map(|points| points - 1));
        let reached = points.iter().map(|&rect| Self::nodes_under(rect, size).grown(NODE_REACH, size));
        let changed = |index: TileIndex| {
            let mut grids = [Grid::new(size), Grid::new(size)];
            grids
                .iter_mut()
                .zip([old, new])
                .for_each(|(grid, it)| grid.tiles.set(index, Some(self.tile(it, index))));
            grids[0].differences(&grids[1]).bounds()
        };
        let tiles = BTreeSet::from_iter(reached.flat_map(Rect::tiles)).into_iter();
        tiles
            .map(changed)
            .filter(|nodes| !nodes.is_empty())
            .map(|nodes| Self::cells_over(nodes, cells))
            .collect()
    }

    /// The nodes that the samples of a rectangle read.
    fn nodes_under(samples: Rect, nodes: GridSize) -> Rect {
        let span = |start: usize, end: usize| start / SPACING..end.div_ceil(SPACING) + 1;
        Rect::new(span(samples.left, samples.right), span(samples.top, samples.bottom))
            .intersection(nodes.whole())
    }

    /// The cells that read some nodes.
    fn cells_over(nodes: Rect, cells: GridSize) -> Rect {
        let span = |start: usize, end: usize| start.saturating_sub(1) * SPACING..end * SPACING;
        Rect::new(span(nodes.left, nodes.right), span(nodes.top, nodes.bottom)).intersection(cells.whole())
    }
}

fn size_of_nodes(ground: Heightfield) -> GridSize {
    ground.points.size.map(|count| (count - 1).div_ceil(SPACING) + 1)
}

impl Drained {
    /// Brings up to date the tiles that an earlier one has.
    fn after(earlier: Option<&Self>, ground: Heightfield) -> Self {
        let (size, offsets) = (size_of_nodes(ground), ground.offsets.cloned());
        let Some(earlier) = earlier else {
            return Self { offsets, heights: Grid::new(size), nodes: Grid::new(size), tiles: 0 };
        };
        let (mut heights, mut nodes) = (earlier.heights.clone(), earlier.nodes.clone());
        let written = Grid::changed_rects(earlier.offsets.as_ref(), ground.offsets);
        let mut stale = BTreeMap::<TileIndex, Rect>::new();
        for under in written.into_iter().map(|rect| Drainage::nodes_under(rect, size)) {
            for (index, _) in earlier.heights.tiles.within(under) {
                let moved = read_heights(&mut heights, index.rect().intersection(under), ground);
                let reached = moved.grown(NODE_REACH, size);
                for (index, _) in nodes.tiles.within(reached) {
                    let part = index.rect().intersection(reached);
                    stale.entry(index).and_modify(|all| *all = all.union(part)).or_insert(part);
                }
            }
        }
        for part in stale.into_values() {
            checkpoint();
            drain(&heights, part, ground, &mut nodes);
        }
        Self { offsets, heights, nodes, tiles: earlier.tiles }
    }

    fn tile(&mut self, ground: Heightfield, index: TileIndex) -> Arc<Tile> {
        if !self.nodes.tiles.has(index) {
            if self.tiles >= TILES_KEPT {
                *self = Self::after(None, ground);
            }
            let size = self.nodes.size();
            let part = index.rect().intersection(size.whole());
            read_heights(&mut self.heights, part.grown(NODE_REACH, size), ground);
            drain(&self.heights, part, ground, &mut self.nodes);
            self.tiles += 1;
        }
        self.nodes.tiles.get(index).cloned().unwrap_or_else(|| Arc::new(Tile::or_blank(None).clone()))
    }
}

/// Brings some nodes' heights up to date, and gives the box round those that moved.
fn read_heights(heights: &mut Grid, part: Rect, ground: Heightfield) -> Rect {
    checkpoint();
    let GridSize { columns, rows } = ground.points.size;
    let [columns, rows] = [(part.columns(), columns), (part.rows(), rows)]
        .map(|(nodes, points)| Vec::from_iter(nodes.map(|node| (node * SPACING).min(points - 1))));
    let mut moved = Rect::default();
    for ((column, row), base) in part.samples().zip(ground.base.sparse(&columns, &rows)) {
        let offset =
            ground.offsets.and_then(|grid| grid.get(columns[column - part.left], rows[row - part.top]));
        let height = Some(base.saturating_add(offset.unwrap_or(0)));
        if heights.get(column, row) != height {
            heights.set(column, row, height);
            moved = moved.union(Rect::new(column..column + 1, row..row + 1));
        }
    }
    moved
}

/// Works out the nodes of a part.
fn drain(heights: &Grid, part: Rect, ground: Heightfield, nodes: &mut Grid) {
    let step = (ground.points.step * SPACING as f64) as f32;
    let window = part.grown(NODE_REACH, heights.size());
    // A border of NaN neither takes rain nor gives any, and lets every loop run straight along the rows.
    let width = window.width() + 2;
    let at = |column: usize, row: usize| (row - window.top + 1) * width + column - window.left + 1;
    let mut level = vec![f32::NAN; width * (window.height() + 2)];
    for row in window.rows() {
        let line = level[at(window.left, row)..].iter_mut();
        line.zip(heights.row(row, window.columns()).flatten())
            .for_each(|(level, &height)| *level = height as f32);
    }
    let inner = width + 1..level.len() - width - 1;
    let beside = |(across, down): (isize, isize), start: usize| {
        start.wrapping_add_signed(down * width as isize + across)
    };

    // Each node sheds to all that are lower, by the square of the fall.
    let (mut slope, mut total) = (vec![0.0_f32; level.len()], vec![0.0_f32; level.len()]);
    let mut shed = NEIGHBOURS.map(|way| {
        let per_run =
            if way.0 != 0 && way.1 != 0 { std::f32::consts::FRAC_1_SQRT_2 / step } else { 1.0 / step };
        let mut shares = vec![0.0_f32; level.len()];
        let falls = level[inner.clone()].iter().zip(&level[beside(way, inner.start)..]);
        let sums = slope[inner.clone()].iter_mut().zip(&mut total[inner.clone()]);
        for ((share, (own, other)), (slope, total)) in shares[inner.clone()].iter_mut().zip(falls).zip(sums) {
            let fall = (own - other) * per_run;
            let fall = if fall > 0.0 { fall } else { 0.0 };
            (*share, *slope, *total) =
                (fall * fall, if fall > *slope { fall } else { *slope }, *total + fall * fall);
        }
        shares
    });
    total.iter_mut().for_each(|total| *total = 1.0 / total.max(1e-20));
    shed.iter_mut().for_each(|shares| shares.iter_mut().zip(&total).for_each(|(share, by)| *share *= by));

    // Each node adds its own rain, and a load by its slope.
    let own = [vec![1.0_f32; level.len()], slope.clone()];
    let [rain, load] = own.map(|own| {
        let (mut gathered, mut next) = (own.clone(), own.clone());
        for left in (0..STEPS).rev() {
            // Only these rows can still reach the part.
            let rows = part.grown(left, heights.size());
            let span = at(window.left, rows.top)..at(window.right - 1, rows.bottom - 1) + 1;
            next[span.clone()].copy_from_slice(&own[span.clone()]);
            for ((across, down), shares) in NEIGHBOURS.into_iter().zip(&shed) {
                let from = beside((-across, -down), span.start);
                let given = gathered[from..].iter().zip(&shares[from..]);
                next[span.clone()]
                    .iter_mut()
                    .zip(given)
                    .for_each(|(sum, (amount, share))| *sum += amount * share);
            }
            std::mem::swap(&mut gathered, &mut next);
        }
        gathered
    });
    for (column, row) in part.samples() {
        let node = at(column, row);
        nodes.set(column, row, Some(runoff(rain[node], load[node], slope[node])));
    }
}

fn runoff(rain: f32, load: f32, slope: f32) -> i32 {
    // An even slope gathers one node's rain at each step.
    let gathered = rain / (STEPS + 1) as f32;
    let flow = (gathered.sqrt() - 1.0) / 1.5;
    // The fourth root of rain over slope stands for the logarithm in the topographic wetness index.
    let wetness = ((rain / (slope + 0.03)).sqrt().sqrt() - 1.2) / 4.0;
    // Water drops what it took from steeper ground than this.
    let sediment = (load / rain - slope) / 0.2 * gathered.min(1.0);
    let level = |share: f32| (share.clamp(0.0, 1.0) * LEVELS + 0.5) as i32;
    level(flow) | level(wetness) << 8 | level(sediment) << 16
}

/// Each [`Runoff`] on an even slope, which stands in where sites lie too far apart to show gullies.
pub fn on_an_even_slope(slope: f64) -> [f64; 3] {
    let (rain, slope) = ((STEPS + 1) as f32, slope as f32);
    [0, 8, 16].map(|shift| f64::from(runoff(rain, rain * slope, slope) >> shift & 0xff) / f64::from(LEVELS))
}

/// The nodes over an extent, to be read between.
pub struct DrainageWindow {
    points: Lattice,
    window: Rect,
    nodes: Vec<i32>,
}

impl DrainageWindow {
    pub fn over(drainage: &Drainage, ground: Heightfield, extent: Extent) -> Self {
        let points = ground.points;
        let [first, last] =
            [extent.min, extent.max].map(|corner| points.indices(points.map_extent.clamp(corner)));
        let span = |axis: usize| first[axis] as usize..last[axis] as usize + 1;
        let (samples, mut grid) = (Rect::new(span(0), span(1)), Grid::new(size_of_nodes(ground)));
        drainage
            .under(ground, samples)
            .into_iter()
            .for_each(|(index, tile, _)| grid.tiles.set(index, Some(tile)));
        let window = Drainage::nodes_under(samples, grid.size());
        let nodes =
            window.rows().flat_map(|row| grid.row(row, window.columns()).flatten().copied()).collect();
        Self { points, window, nodes }
    }

    /// Each [`Runoff`], from 0 to 1.
    #[inline]
    pub fn at(&self, position: Position) -> [f64; 3] {
        let Rect { left, top, right, bottom } = self.window;
        let [x, z] = self.points.indices(position);
        let (x, z) = (x.max(0.0) / SPACING as f64, z.max(0.0) / SPACING as f64);
        let (column, row) = (x as usize, z as usize);
        let (west, east) = (column.clamp(left, right - 1) - left, (column + 1).clamp(left, right - 1) - left);
        let line = |row: usize| &self.nodes[(row.clamp(top, bottom - 1) - top) * (right - left)..];
        let (north, south) = (line(row), line(row + 1));
        let between = |from: f64, to: f64, share: f64| from + (to - from) * share;
        let runoff = |shift: u8| {
            let level = |node: i32| f64::from(node >> shift & 0xff);
            let along = |line: &[i32]| between(level(line[west]), level(line[east]), x - column as f64);
            between(along(north), along(south), z - row as f64) / f64::from(LEVELS)
        };
        [runoff(0), runoff(8), runoff(16)]
    }
}
