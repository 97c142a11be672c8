use fearless_simd::{dispatch, prelude::*};
use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::{Place, Smooth},
    wording::count,
};

use super::{Canvas, GroundTool};
use crate::{
    Change, Engine, Map,
    grid::{GridSize, GridSpec, Rect, TILE},
    kernel::{Lanes, Movement, Sheet},
    place::Footprint,
    progress::checkpoint,
    units::exact_millimetres,
};

pub struct Smoother {
    /// Points each way from the window's middle.
    reach: usize,
    /// The ground before the dab. Reading what the dab is writing would smear it toward one corner.
    before: Sheet<i32>,
    /// How far each point lies below its window's mean.
    pulls: Sheet<f32>,
}

impl Smoother {
    pub fn new(tool: &Smooth, place: &Place, spec: GridSpec) -> Self {
        let reach = exact_millimetres(tool.reach.unwrap_or(place.brush.radius / 8.0)) / spec.points().step;
        Self {
            reach: (reach as usize).clamp(1, spec.cell_count().longer()),
            before: Sheet::default(),
            pulls: Sheet::default(),
        }
    }

    fn read_ground(&mut self, map: &Map, engine: Engine, rect: Rect) {
        let stride = self.before.cover(rect);
        engine.each(self.before.bands(TILE), rect.area(), |_, (part, heights)| {
            dispatch!(engine.level, _ => map.read_heights(part, heights, stride));
        });
    }

    /// Slides running sums down and across, so that a point costs the same at any reach.
    fn work_out_pulls(&mut self, engine: Engine, bounds: Rect, size: GridSize) {
        let (before, reach) = (&self.before, self.reach);
        // Shrunk evenly at the map's edge, so that an even slope is its own mean there too.
        let window = |index: usize, count: usize| {
            let reach = reach.min(index).min(count - 1 - index);
            index - reach..index + reach + 1
        };
        let stride = self.pulls.cover(bounds);
        let shares = if engine.uses_threads_for(bounds.area()) { rayon::current_num_threads() } else { 1 };
        engine.each(self.pulls.bands(bounds.height().div_ceil(shares)), bounds.area(), |_, (part, pulls)| {
            let (left, width) = (before.rect.left, before.rect.width());
            let (mut down, mut across) = (vec![0_i64; width], vec![0_i64; width + 1]);
            let mut summed = window(part.top, size.rows).start..window(part.top, size.rows).start;
            for (row, pulls) in part.rows().zip(pulls.chunks_mut(stride)) {
                if row % TILE == 0 {
                    checkpoint();
                }
                let rows = window(row, size.rows);
                for (lines, sign) in [(summed.end..rows.end, 1), (summed.start..rows.start, -1)] {
                    for line in lines {
                        down.iter_mut()
                            .zip(before.from(left, line))
                            .for_each(|(sum, &height)| *sum += i64::from(sign * height));
                    }
                }
                summed = rows;
                let mut total = 0;
                for (running, sum) in across[1..].iter_mut().zip(&down) {
                    total += sum;
                    *running = total;
                }
                for ((column, pull), &height) in part.columns().zip(pulls).zip(before.from(part.left, row)) {
                    let columns = window(column, size.columns);
                    let points = (columns.len() * summed.len()) as i64;
                    let excess = across[columns.end - left]
                        - across[columns.start - left]
                        - points * i64::from(height);
                    *pull = excess as f32 / points as f32;
                }
            }
        });
    }
}

impl GroundTool for Smoother {
    fn margin(&self) -> usize {
        self.reach
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let (bounds, size, strength) =
            (footprint.bounds(), canvas.map.grid_spec().points().size, footprint.strength() as f32);
        if bounds.is_empty() {
            return Ok(());
        }
        let read = bounds.grown(self.reach, size);
        self.read_ground(&canvas.map, canvas.engine, read);
        let clear_of_the_edge = read.width() == bounds.width() + 2 && read.height() == bounds.height() + 2;
        if self.reach == 1 && clear_of_the_edge {
            let (before, lines) = (&self.before, self.before.three_rows());
            canvas.move_heights(footprint, &TowardNeighbours { before, lines, strength });
        } else {
            self.work_out_pulls(canvas.engine, bounds, size);
            canvas.move_heights(footprint, &ByPulls { pulls: &self.pulls, strength });
        }
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        format!("smoothed {} by up to {}", count(change.changed().points, "point"), change.furthest_move())
    }

    fn warning(&self, change: &Change) -> Option<Notice> {
        (change.furthest_move().0 == 0)
            .then(|| NoticeCode::NoPointMoved.notice("no point moved: the ground there is already smooth"))
    }
}

/// The commonest window, three points square, summed in the kernel itself.
struct TowardNeighbours<'a> {
    before: &'a Sheet<i32>,
    lines: [&'a [i32]; 3],
    strength: f32,
}

impl Movement for TowardNeighbours<'_> {
    #[inline(always)]
    fn offsets<S: Simd>(&self, lanes: Lanes<S>) -> S::i32s {
        let (simd, width) = (lanes.simd, S::i32s::LEN);
        let start = self.before.start(lanes.column, lanes.row - 1) - 1;
        let mut sum = S::i32s::splat(simd, 0);
        let mut middle = sum;
        for (line, heights) in self.lines.iter().enumerate() {
            let heights = &heights[start..start + width + 2];
            let centre = S::i32s::from_slice(simd, &heights[1..=width]);
            sum += S::i32s::from_slice(simd, &heights[..width])
                + centre
                + S::i32s::from_slice(simd, &heights[2..]);
            if line == 1 {
                middle = centre;
            }
        }
        let pull = (sum - middle * 9).to_float::<S::f32s>() / 9.0;
        lanes.moved_by(lanes.weight * self.strength * pull)
    }
}

struct ByPulls<'a> {
    pulls: &'a Sheet<f32>,
    strength: f32,
}

impl Movement for ByPulls<'_> {
    #[inline(always)]
    fn offsets<S: Simd>(&self, lanes: Lanes<S>) -> S::i32s {
        let pull = S::f32s::from_slice(lanes.simd, &self.pulls.from(lanes.column, lanes.row)[..S::f32s::LEN]);
        lanes.moved_by(lanes.weight * self.strength * pull)
    }
}
