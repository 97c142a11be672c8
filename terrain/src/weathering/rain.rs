//! Erodes a window of a map on a coarser grid, and moves its points by as much as that grid moved.
//!
//! The grid is set out in metres from the origin, so the valleys are the same whatever the map's cell.

use spawnite_protocol::{Problem, wording::number};

use super::Window;
use crate::{
    Engine,
    erosion::{Descent, Drainage, FloatGrid, Land, Valleys, each_row},
    grid::Lattice,
};

/// Points of the finest grid, which take about 70 bytes each.
const MOST_POINTS: f64 = 2304.0 * 2304.0;
/// Millimetres. Rills on a finer grid than this are too sharp to walk among.
const WALKABLE_CELL: f64 = 3000.0;
/// The steepest wall that is left where the place ends.
const EDGE_SLOPE: f32 = 0.7;

pub struct Rain {
    /// Millimetres from one valley to the next.
    pub valley_size: f64,
    pub seed: i64,
    pub amount: f32,
    pub hardness: f32,
}

impl Rain {
    /// `floor` is the water's surface at each value, which nothing is cut below. It is empty with no water near.
    pub fn fall(
        &self,
        (window, floor): (&mut Window, &[f32]),
        points: &Lattice,
        engine: Engine,
        report: &dyn Fn(f32) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let (extent, coarse) = (points.extent_of(window.rect), self.valley_size / Valleys::CELLS_APART);
        // It takes in the window's border, unless that is off the map.
        let around = points.extent_of(window.rect.grown(1, points.size));
        let first = [around.min.x, around.min.z].map(|it| (it / coarse).floor());
        let last = [around.max.x, around.max.z].map(|it| (it / coarse).ceil());
        let cells = [0, 1].map(|axis| (last[axis] - first[axis]).max(2.0));
        let doublings = self.doublings(cells[0] * cells[1], points.step)?;
        let (cell, size) =
            (coarse / f64::from(1 << doublings), cells.map(|it| ((it as usize) << doublings) + 1));

        // From the grid's cells to the window's, which begin at its border.
        let ratio = cell / points.step;
        let starts = [first[0] * coarse - extent.min.x, first[1] * coarse - extent.min.z]
            .map(|it| it / points.step + 1.0);
        let (heights, weights) =
            window.sampled(floor, points, size, engine, |axis, index| starts[axis] + index * ratio);
        let (before, leeway) = (heights.clone(), distances_to_fixed(&weights));
        let is_wet: Vec<bool> = weights.values.iter().map(|&weight| weight < 0.0).collect();
        let corner = first.map(|it| (it as i64) << doublings);
        let land = Land { heights, weights, corner, cell: cell as f32, is_shaped: true };
        let valleys = Valleys { seed: self.seed, doublings, amount: self.amount, hardness: self.hardness };
        let eroded = valleys.erode(land, engine, &|done| report(0.9 * done))?;
        let bases = is_wet.contains(&true).then(|| base_levels(&eroded, &is_wet, engine));
        let moved = eroded.zip(&before, |now, was| now - was).zip(&leeway, |moved, cells| {
            let most = EDGE_SLOPE * cell as f32 * cells;
            moved.clamp(-most, most)
        });

        let (stride, weights) = (window.stride, &window.weights);
        each_row(&mut window.heights, stride, engine, &|row, line| {
            for (column, height) in
                line.iter_mut().enumerate().filter(|it| weights[row * stride + it.0] > 0.0)
            {
                let [x, z] =
                    [(0, column), (1, row)].map(|(axis, at)| ((at as f64 - starts[axis]) / ratio) as f32);
                let lowest = floor.get(row * stride + column).copied().unwrap_or(f32::MIN);
                let base = bases.as_ref().map_or(f32::MIN, |bases| bases.nearest(x, z).min(*height));
                *height = (*height + moved.cubic(x, z) * (8.0 * weights[row * stride + column]).min(1.0))
                    .max(lowest.max(base));
            }
        });
        Ok(())
    }

    /// Three, and more for large valleys, while the map's cell and the memory allow.
    fn doublings(&self, coarse_cells: f64, step: f64) -> Result<usize, Problem> {
        let fits = |doublings: usize| coarse_cells * f64::from(1 << (2 * doublings)) <= MOST_POINTS;
        if !fits(0) {
            let least = (self.valley_size * (coarse_cells / MOST_POINTS).sqrt() / 1000.0).ceil() + 1.0;
            return Err(Problem::limit(format!(
                "valleys {} m apart are too many for so large a place: give a valleySize of {} or more, or a smaller place",
                number(self.valley_size / 1000.0),
                number(least)
            )));
        }
        let is_worth_it = |&doublings: &usize| {
            let cell = self.valley_size / Valleys::CELLS_APART / f64::from(1 << doublings);
            fits(doublings)
                && cell >= step * if doublings > 2 { 1.5 } else { 0.9 }
                && (doublings <= 3 || cell >= WALKABLE_CELL)
        };
        Ok((1..=6).take_while(is_worth_it).count())
    }
}

impl Window {
    /// Its heights and weights on another grid. `place` gives the column (axis 0) or the row of the window at one of that grid's.
    fn sampled(
        &self,
        floor: &[f32],
        points: &Lattice,
        size: [usize; 2],
        engine: Engine,
        place: impl Fn(usize, f64) -> f64 + Sync,
    ) -> (FloatGrid, FloatGrid) {
        // The border has no weight, which holds the place's edge still. The map's own edge is free.
        let span = |start: usize, end: usize, all: usize| {
            [f64::from(start == 0), (end - start + usize::from(end < all)) as f64]
        };
        let rect = self.rect;
        let spans =
            [span(rect.left, rect.right, points.size.columns), span(rect.top, rect.bottom, points.size.rows)];
        let within = |axis: usize, index: f64| place(axis, index).clamp(spans[axis][0], spans[axis][1]);
        let linear = |values: &[f32], x: f64, z: f64| {
            let (x, z) = (within(0, x), within(1, z));
            let (column, row) = ((x as usize).min(rect.width()), (z as usize).min(rect.height()));
            let (index, east, south) =
                (row * self.stride + column, (x - column as f64) as f32, (z - row as f64) as f32);
            let along = |index: usize| values[index] + (values[index + 1] - values[index]) * east;
            along(index) + (along(index + self.stride) - along(index)) * south
        };
        let nearest = |x: usize, z: usize| {
            (within(1, z as f64) + 0.5) as usize * self.stride + (within(0, x as f64) + 0.5) as usize
        };
        let is_wet =
            |index: usize| self.weights[index] == 0.0 && floor.get(index) == Some(&self.heights[index]);
        let heights = FloatGrid::from_fn(size, engine, |x, z| {
            let around = [(-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25)];
            let [a, b, c, d] =
                around.map(|(east, south)| linear(&self.heights, x as f64 + east, z as f64 + south));
            if is_wet(nearest(x, z)) { self.heights[nearest(x, z)] } else { ((a + b) + (c + d)) / 4.0 }
        });
        let weight =
            |x, z| if is_wet(nearest(x, z)) { -1.0 } else { linear(&self.weights, x as f64, z as f64) };
        (heights, FloatGrid::from_fn(size, engine, weight))
    }
}

/// The level of the water that each point drains to, which it cannot be cut below.
fn base_levels(heights: &FloatGrid, is_wet: &[bool], engine: Engine) -> FloatGrid {
    let outlets: Vec<bool> =
        (0..is_wet.len()).map(|point| is_wet[point] || heights.is_on_the_edge(point)).collect();
    let values =
        heights.values.iter().zip(is_wet).map(|(&height, &is_wet)| if is_wet { height } else { f32::MIN });
    let mut levels = FloatGrid { values: values.collect(), ..*heights };
    for (point, receiver) in Drainage::of(heights, &outlets, Descent::Steepest, engine).upstream() {
        levels.values[point] = levels.values[receiver];
    }
    levels
}

/// About how many cells each point lies from one that takes no part.
fn distances_to_fixed(weights: &FloatGrid) -> FloatGrid {
    let mut distances = weights.map(|weight| if weight == 0.0 { 0.0 } else { 1e6 });
    // Forward, and then the same with the grid turned round.
    for _ in 0..2 {
        for (row, column) in (0..weights.rows).flat_map(|row| (0..weights.columns).map(move |it| (row, it))) {
            let near = distances.around(column, row);
            let least = (near[1].min(near[3]) + 1.0).min(near[0].min(near[2]) + 1.4);
            distances.values[row * weights.columns + column] = near[4].min(least);
        }
        distances.values.reverse();
    }
    distances
}
