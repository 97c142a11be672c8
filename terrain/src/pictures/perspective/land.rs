//! The ground round an eye, as nested sheets that are coarser the further they reach, and where a ray meets it.

use rayon::prelude::*;

use super::vector::{Ray, Vector};
use crate::{
    Map,
    geometry::{Extent, Position},
    pictures::ground::{Painter, Sheet, Sheets},
};

pub struct Land {
    /// Finest first. The last holds the whole map.
    pub rings: Vec<Ring>,
}

pub struct Ring {
    pub sheets: Sheets,
    extent: Extent,
    /// The highest ground over each cell, then over each 2 × 2 cells, and so on, with the cells across.
    peaks: Vec<(Vec<f32>, usize)>,
}

pub struct Hit<'a> {
    pub distance: f64,
    pub sheets: &'a Sheets,
    /// It met the map's edge, under the ground.
    pub is_side: bool,
}

impl Land {
    /// Each ring reaches `reach` of its own cells from the eye. `sun` is the corner that the light comes from.
    pub fn round(
        map: &Map,
        painter: &Painter,
        eye: Vector,
        reach: f64,
        sun: [f32; 2],
        sun_rise: f32,
    ) -> Self {
        let (whole, mut rings) = (map.grid_spec().extent(), Vec::new());
        let centre = whole.clamp(eye.spot().into());
        let away = (eye - Vector::over(centre.spot(), map.height_at(centre) / 1000.0)).length();
        for stride in (0..).map(|power| f64::from(1 << power)) {
            let (spacing, span) =
                (stride * map.grid_spec().cell(), reach * stride * map.grid_spec().points().step);
            let is_last = span >= (whole.max - whole.min).chebyshev_length() / 2.0;
            // From far off, the finest rings would be finer than any pixel.
            if !is_last && spacing * reach * 2.0 < away {
                continue;
            }
            let Extent { min, max } = if is_last { whole } else { Extent::at(centre).grown(span) };
            let extent = Extent { min: whole.clamp(min), max: whole.clamp(max) };
            let mut sheets = painter.read(extent, spacing * 1.001);
            sheets.now.shine(sun, 1.3);
            sheets.now.cast_shadows(sun, sun_rise);
            rings.push(Ring { peaks: peaks(&sheets.now), sheets, extent });
            if is_last {
                break;
            }
        }
        Self { rings }
    }

    /// The finest sheets that hold a point.
    pub fn sheets_at(&self, point: Vector) -> &Sheets {
        let at = Position { x: point.x * 1000.0, z: point.z * 1000.0 };
        &self.rings.iter().find(|ring| ring.extent.clamp(at) == at).unwrap_or(self.outermost()).sheets
    }

    /// The whole map's.
    pub fn extent(&self) -> Extent {
        self.outermost().extent
    }

    pub fn outermost(&self) -> &Ring {
        &self.rings[self.rings.len() - 1]
    }

    /// `floor` is the height at which the map's sides end.
    pub fn hit(&self, ray: &Ray, floor: f64) -> Option<Hit<'_>> {
        let outermost = self.outermost();
        let (enter, leave) = outermost.span(ray)?;
        let entry = ray.at(enter);
        if enter > 0.0 && entry.y < f64::from(self.sheets_at(entry).now.at(entry.spot()).height) {
            return (entry.y > floor).then_some(Hit {
                distance: enter,
                sheets: &outermost.sheets,
                is_side: true,
            });
        }
        self.hit_within(self.rings.len() - 1, ray, enter, leave)
    }

    /// A ring takes the parts of a stretch that lie outside the next finer one.
    fn hit_within(&self, index: usize, ray: &Ray, from: f64, to: f64) -> Option<Hit<'_>> {
        let ring = &self.rings[index];
        let own = |from, to| {
            ring.march(ray, from, to).map(|distance| Hit { distance, sheets: &ring.sheets, is_side: false })
        };
        match index.checked_sub(1).and_then(|finer| self.rings[finer].span(ray)) {
            Some((enter, leave)) => own(from, enter)
                .or_else(|| self.hit_within(index - 1, ray, enter, leave))
                .or_else(|| own(leave, to)),
            None => own(from, to),
        }
    }
}

impl Ring {
    /// The distances between which a ray is over it.
    fn span(&self, ray: &Ray) -> Option<(f64, f64)> {
        let (min, max) = (self.extent.min.spot(), self.extent.max.spot());
        let (mut enter, mut leave) = (0.0_f64, 1e9_f64);
        for (start, run, low, high) in
            [(ray.from.x, ray.way.x, min.x, max.x), (ray.from.z, ray.way.z, min.z, max.z)]
        {
            let (one, other) = ((low - start) / run, (high - start) / run);
            (enter, leave) = (enter.max(one.min(other)), leave.min(one.max(other)));
        }
        (enter < leave).then_some((enter, leave))
    }

    /// Steps over the largest blocks of cells that the ray clears.
    fn march(&self, ray: &Ray, mut distance: f64, end: f64) -> Option<f64> {
        let sheet = &self.sheets.now;
        let start = [(ray.from.x - sheet.origin.x) / sheet.step, (ray.from.z - sheet.origin.z) / sheet.step];
        let run = [ray.way.x, ray.way.z].map(|it| if it.abs() < 1e-12 { 1e-12 } else { it } / sheet.step);
        let (per_cell, ahead) = (run.map(f64::recip), run.map(|it| usize::from(it > 0.0)));
        let last = [sheet.window.width() - 2, sheet.window.height() - 2];
        let (top, nudge, y) =
            (self.peaks.len() - 1, sheet.step * 1e-4, |distance| ray.from.y + ray.way.y * distance);
        let mut level = top.min(4);
        while distance < end {
            let cell = [0, 1]
                .map(|axis| ((start[axis] + run[axis] * (distance + nudge)) as u32 as usize).min(last[axis]));
            let block = cell.map(|it| it >> level);
            let exits = [0, 1].map(|axis| {
                (((block[axis] + ahead[axis]) << level) as u32 as f64 - start[axis]) * per_cell[axis]
            });
            let exit = exits[0].min(exits[1]).min(end).max(distance + nudge);
            let (peaks, across) = &self.peaks[level];
            let peak = f64::from(peaks[block[1] * across + block[0]]);
            if y(distance).min(y(exit)) > peak {
                (distance, level) = (exit, (level + 1).min(top));
                continue;
            }
            if y(distance) > peak {
                distance = ((peak - ray.from.y) / ray.way.y - 2.0 * nudge).max(distance);
            }
            if level > 0 {
                level -= 1;
                continue;
            }
            let width = sheet.window.width();
            let [a, b, c, d] =
                [0, 1, width, width + 1].map(|it| f64::from(sheet.heights[cell[1] * width + cell[0] + it]));
            let clearance = |distance: f64| {
                let [x, z] = [0, 1].map(|axis| start[axis] + run[axis] * distance - cell[axis] as u32 as f64);
                y(distance) - (a + (b - a) * x + (c - a) * z + (a - b - c + d) * x * z)
            };
            if let Some(share) = first_root([distance, (distance + exit) / 2.0, exit].map(clearance)) {
                return Some(distance + (exit - distance) * share);
            }
            distance = exit;
        }
        None
    }
}

/// Where from 0 to 1 a parabola with these values at 0, ½ and 1 first reaches 0.
fn first_root([start, middle, end]: [f64; 3]) -> Option<f64> {
    if start <= 0.0 {
        return Some(0.0);
    }
    let (square, linear) = (2.0 * (start + end) - 4.0 * middle, 4.0 * middle - 3.0 * start - end);
    let share = 2.0 * start / ((linear * linear - 4.0 * square * start).sqrt() - linear);
    (0.0..=1.0).contains(&share).then_some(share).or((end <= 0.0).then_some(1.0))
}

fn peaks(sheet: &Sheet) -> Vec<(Vec<f32>, usize)> {
    // Takes the highest of each 2 × 2 samples, `stride` apart.
    let pooled = |samples: &[f32], width: usize, stride: usize| {
        let height = samples.len() / width;
        let [across, down] = [width, height].map(|it| if stride == 1 { it - 1 } else { it.div_ceil(2) });
        let mut peaks = vec![0.0; across * down];
        peaks.par_chunks_mut(across).enumerate().for_each(|(row, peaks)| {
            let [north, south] =
                [0, 1].map(|it| &samples[(row * stride + it).min(height - 1) * width..][..width]);
            for (column, peak) in peaks.iter_mut().enumerate() {
                let (west, east) = (column * stride, (column * stride + 1).min(width - 1));
                *peak = north[west].max(north[east]).max(south[west]).max(south[east]);
            }
        });
        (peaks, across)
    };
    let finest = pooled(&sheet.heights, sheet.window.width(), 1);
    std::iter::successors(Some(finest), |(peaks, across)| {
        (peaks.len() > 1).then(|| pooled(peaks, *across, 2))
    })
    .collect()
}
