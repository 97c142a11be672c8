//! A rectangle of a map's ground, at every point or at every few.

use rayon::prelude::*;
use spawnite_protocol::Spot;

use super::cells::{self, Cell, Sorting};
use crate::{
    Map,
    document::Channel,
    geometry::Extent,
    grid::{Grid, GridSpec, Rect, TILE, UNTOUCHED},
    pictures::colour::Rgb,
    progress::Steps,
};

/// The light on level ground, in the sheet's bytes.
const LEVEL_LIGHT: f32 = 128.0;

/// Which of a map's points a sheet takes: every `stride`th, about the same centre.
#[derive(Clone, Copy)]
pub struct Sampling {
    pub stride: usize,
    /// The grid whose points they are. It may reach a little past the map's.
    pub spec: GridSpec,
    own: GridSpec,
}

impl Sampling {
    /// A point past the map's edge has the height of the edge.
    pub fn on_the_map(&self, spot: Spot) -> Spot {
        self.own.extent().clamp(spot.into()).spot()
    }

    /// The map's columns and rows for some of the sheet's points.
    pub fn points(&self, rect: Rect) -> [Vec<usize>; 2] {
        [
            rect.columns().map(|it| self.point(it, 0).0).collect(),
            rect.rows().map(|it| self.point(0, it).1).collect(),
        ]
    }

    /// The same for its cells.
    pub fn cells(&self, rect: Rect) -> [Vec<usize>; 2] {
        [
            rect.columns().map(|it| self.cell(it, 0).0).collect(),
            rect.rows().map(|it| self.cell(0, it).1).collect(),
        ]
    }

    /// The map's cell in the middle of one of the sheet's.
    pub fn cell(&self, column: usize, row: usize) -> (usize, usize) {
        let (first, last) = (self.point(column, row), self.point(column + 1, row + 1));
        self.own.cell_count().clamp((first.0 + last.0) / 2, (first.1 + last.1) / 2)
    }

    fn point(&self, column: usize, row: usize) -> (usize, usize) {
        let (coarse, own) = (self.spec.cell_count(), self.own.cell_count());
        let along = |sample: usize, coarse: usize, own: usize| {
            let overhang = (coarse * self.stride - own) / 2;
            (sample * self.stride).saturating_sub(overhang).min(own)
        };
        (along(column, coarse.columns, own.columns), along(row, coarse.rows, own.rows))
    }
}

pub struct Sheet {
    pub sampling: Sampling,
    /// The points that it holds, of the sampling's grid.
    pub window: Rect,
    /// The north-west point.
    pub origin: Spot,
    /// Metres between points.
    pub step: f64,
    /// Metres, north row first.
    pub heights: Vec<f32>,
    /// Minus infinity where no ground could be under it.
    pub sea: f32,
    /// The surfaces of lakes and rivers in millimetres, on the sampling's grid.
    pub inland: Option<Grid>,
    /// One fewer each way than the points.
    pub cells: Vec<Cell>,
    light: Vec<u8>,
}

/// A coordinate, as a place among a sheet's points and among its cells' centres.
#[derive(Clone, Copy)]
pub struct Along {
    point: usize,
    past_point: f32,
    cells: [usize; 2],
    past_cell: f32,
}

/// The ground at one spot. Lengths are metres.
#[derive(Clone, Copy)]
pub struct Ground {
    pub height: f32,
    /// Rise over run, to the east and to the south.
    pub gradient: [f32; 2],
    /// Below 0 on dry ground.
    pub depth: f32,
    /// 1 on level ground.
    pub light: f32,
    pub colour: Rgb,
    /// The cell that shows most.
    pub cell: Cell,
}

impl Ground {
    #[inline(always)]
    pub fn slope(&self) -> f32 {
        (self.gradient[0] * self.gradient[0] + self.gradient[1] * self.gradient[1]).sqrt()
    }
}

impl Sheet {
    /// `extent` is at least partly on the map. The light comes from the north-west.
    pub fn read(map: &Map, extent: Extent, stride: usize, sorting: Sorting) -> Self {
        let sampling = Sampling { stride, spec: map.grid_spec().coarser(stride), own: map.grid_spec() };
        let points = sampling.spec.points();
        let extent =
            Extent { min: points.map_extent.clamp(extent.min), max: points.map_extent.clamp(extent.max) };
        let window = points.within(extent.grown(2.0 * points.step));
        let mut sheet = Self {
            sampling,
            window,
            origin: points.extent_of(window).min.spot(),
            step: points.step / 1000.0,
            heights: read_heights(map, sampling, window),
            sea: sea_of(map),
            inland: map.water_levels().map(|levels| thinned(levels, sampling)),
            cells: Vec::new(),
            light: Vec::new(),
        };
        sheet.cells = cells::read(map, &sheet, sorting);
        sheet.shine([-1.0, -1.0], 1.7);
        sheet
    }

    /// Lights it from half way up the sky, toward a corner such as `[-1, 1]`, the south-west. A `relief`
    /// over 1 shades slopes as if they were steeper.
    pub fn shine(&mut self, [east, south]: [f32; 2], relief: f32) {
        let (width, last_row, heights) = (self.window.width(), self.window.height() - 1, &self.heights);
        let scale = relief / (2.0 * self.step as f32);
        let (east, south) = (east * 0.5_f32.sqrt(), south * 0.5_f32.sqrt());
        let lit = |eastward: f32, southward: f32| {
            let (x, z) = (eastward * scale, southward * scale);
            // Halving the squares keeps a cliff that faces the light from going dull.
            let facing = (1.0 - x * east - z * south) / (1.0 + 0.5 * (x * x + z * z)).sqrt();
            (LEVEL_LIGHT * (0.62 + 0.38 * facing.max(-0.45))) as u8
        };
        self.light.resize(heights.len(), 0);
        self.light.par_chunks_mut(width).enumerate().for_each(|(row, light)| {
            let [above, own, below] = [row.saturating_sub(1), row, (row + 1).min(last_row)]
                .map(|row| &heights[row * width..][..width]);
            let down = if row == 0 || row == last_row { 2.0 } else { 1.0 };
            let inner = light[1..].iter_mut().zip(own.windows(3)).zip(above[1..].iter().zip(&below[1..]));
            for ((light, own), (above, below)) in inner {
                *light = lit(own[2] - own[0], (below - above) * down);
            }
            for (column, west) in [(0, 0), (width - 1, width - 2)] {
                light[column] =
                    lit(2.0 * (own[west + 1] - own[west]), (below[column] - above[column]) * down);
            }
        });
    }

    /// Dims the points that higher ground hides from a light that [`Self::shine`] was given.
    pub fn cast_shadows(&mut self, [east, south]: [f32; 2], sun_rise: f32) {
        let (width, height) = (self.window.width(), self.window.height());
        let drop = self.step as f32 * 2.0_f32.sqrt() * sun_rise;
        let (mut shade, mut next) = (vec![f32::MIN; width + 2], vec![f32::MIN; width + 2]);
        for row in (0..height).map(|row| if south < 0.0 { row } else { height - 1 - row }) {
            let sunward = &shade[if east < 0.0 { 0 } else { 2 }..];
            let points = self.heights[row * width..][..width].iter().zip(&mut self.light[row * width..]);
            for (((ground, light), top), next) in points.zip(sunward).zip(&mut next[1..]) {
                let (hidden, own) = (((top - drop - ground) / drop).clamp(0.0, 1.0), f32::from(*light));
                *light = (own - (own - LEVEL_LIGHT * 0.62).max(0.0) * hidden) as u8;
                *next = ground.max(top - drop);
            }
            std::mem::swap(&mut shade, &mut next);
        }
    }

    pub fn across(&self, x: f64) -> Along {
        along(((x - self.origin.x) / self.step) as f32, self.window.width())
    }

    pub fn down(&self, z: f64) -> Along {
        along(((z - self.origin.z) / self.step) as f32, self.window.height())
    }

    pub fn spot(&self, index: usize) -> Spot {
        let (column, row) = (index % self.window.width(), index / self.window.width());
        Spot::new(self.origin.x + column as f64 * self.step, self.origin.z + row as f64 * self.step)
    }

    /// The points in an extent, counted from the sheet's corner. There is at least one.
    pub fn part(&self, extent: Extent) -> Rect {
        let points = self.sampling.spec.points();
        let Rect { left, top, right, bottom } =
            points.within(extent.grown(points.step / 2.0)).intersection(self.window);
        let span = |from: usize, to: usize, start: usize| {
            from.saturating_sub(start)..to.saturating_sub(start).max(1)
        };
        Rect::new(span(left, right, self.window.left), span(top, bottom, self.window.top))
    }

    pub fn at(&self, spot: Spot) -> Ground {
        self.ground(self.across(spot.x), self.down(spot.z))
    }

    #[inline(always)]
    pub fn ground(&self, across: Along, down: Along) -> Ground {
        let (width, x, z) = (self.window.width(), across.past_point, down.past_point);
        let first = down.point * width + across.point;
        let (north, south) =
            (&self.heights[first..first + 2], &self.heights[first + width..first + width + 2]);
        let (upper, lower) = (mix(north[0], north[1], x), mix(south[0], south[1], x));
        let (height, per_metre) = (mix(upper, lower, z), (self.step as f32).recip());
        let gradient =
            [mix(north[1] - north[0], south[1] - south[0], z) * per_metre, (lower - upper) * per_metre];
        let light = |first: usize| mix(f32::from(self.light[first]), f32::from(self.light[first + 1]), x);
        let light = mix(light(first), light(first + width), z) / LEVEL_LIGHT;
        let inland = self.inland.as_ref().and_then(|levels| self.inland_at(levels, across, down));
        let water = inland.map_or(self.sea, |level| level.max(self.sea));
        let (colour, cell) = self.cell_at(across, down);
        Ground { height, gradient, depth: water - height, light, colour, cell }
    }

    #[inline]
    fn inland_at(&self, levels: &Grid, across: Along, down: Along) -> Option<f32> {
        let (column, row) = (self.window.left + across.point, self.window.top + down.point);
        let level = |east, south| Some(levels.get(column + east, row + south)? as f32 / 1000.0);
        let line = |south| Some(mix(level(0, south)?, level(1, south)?, across.past_point));
        Some(mix(line(0)?, line(1)?, down.past_point))
    }

    /// Cells of a kind pool their shares, and the largest pool nearly wins, so edges are smooth and crisp.
    #[inline(always)]
    fn cell_at(&self, across: Along, down: Along) -> (Rgb, Cell) {
        let [north, south] = down.cells.map(|row| row * (self.window.width() - 1));
        let [west, east] = across.cells;
        let cells = [north + west, north + east, south + west, south + east].map(|index| self.cells[index]);
        if cells == [cells[0]; 4] {
            return (cells[0].colour(), cells[0]);
        }
        let (x, z) = (across.past_cell, down.past_cell);
        let shares = [(1.0 - x) * (1.0 - z), x * (1.0 - z), (1.0 - x) * z, x * z];
        let (mut sum, mut total, mut most) = (Rgb::default(), 0.0, (0.0, cells[0]));
        for (cell, share) in cells.into_iter().zip(shares) {
            let pool: f32 = (0..4)
                .map(|other| if cells[other].kind() == cell.kind() { shares[other] } else { 0.0 })
                .sum();
            let weight = share * (pool * pool) * (pool * pool) * (pool * pool);
            (sum, total) = (sum + cell.colour() * weight, total + weight);
            most = if weight > most.0 { (weight, cell) } else { most };
        }
        (sum * total.recip(), most.1)
    }
}

#[inline(always)]
fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

#[inline(always)]
fn along(place: f32, points: usize) -> Along {
    let last_cell = points - 2;
    let (place, centres) =
        (place.clamp(0.0, (points - 1) as f32), (place - 0.5).clamp(0.0, last_cell as f32));
    let (point, cell) = ((place as usize).min(last_cell), centres as usize);
    Along {
        point,
        past_point: place - point as f32,
        cells: [cell, (cell + 1).min(last_cell)],
        past_cell: centres - cell as f32,
    }
}

/// Fills a rectangle's samples a row of tiles at a time, on every thread.
pub fn by_bands<T: Clone + Default + Send>(whole: Rect, fill: impl Fn(Rect, &mut [T]) + Sync) -> Vec<T> {
    let mut samples = vec![T::default(); whole.area()];
    let (mut rest, mut bands) = (&mut samples[..], Vec::new());
    for row in whole.tile_span().rows() {
        let band = Rect::new(whole.columns(), row * TILE..(row + 1) * TILE).intersection(whole);
        let (own, later) = rest.split_at_mut(band.area());
        bands.push((band, own));
        rest = later;
    }
    let steps = Steps::filling(0.2, bands.len());
    bands.into_par_iter().for_each(|(band, samples)| {
        steps.advance();
        fill(band, samples);
    });
    samples
}

fn read_heights(map: &Map, sampling: Sampling, window: Rect) -> Vec<f32> {
    by_bands(window, |band, metres| {
        let heights = match sampling.stride {
            1 => map.heights(band),
            _ => {
                let [columns, rows] = sampling.points(band);
                map.sparse_heights(&columns, &rows)
            }
        };
        metres.iter_mut().zip(heights).for_each(|(metres, height)| *metres = height as f32 / 1000.0);
    })
}

/// The default sea takes a whole bake to find, and lies under all ground that is not dug a metre down.
pub fn sea_of(map: &Map) -> f32 {
    let is_dug = |grid: &Grid| {
        let mut samples = grid.tiles.iter().flat_map(|(_, tile)| tile.0.as_flattened());
        samples.any(|&offset| offset < -1000 && offset != UNTOUCHED)
    };
    match map.document.sea.is_some() || map.grid(Channel::Height).is_some_and(is_dug) {
        true => map.sea().0 as f32 / 1000.0,
        false => f32::NEG_INFINITY,
    }
}

/// Each wet point wets the corners of the coarse cell that it lies in, so no river slips between them.
fn thinned(levels: &Grid, sampling: Sampling) -> Grid {
    if sampling.stride == 1 {
        return levels.clone();
    }
    let (fine, coarse) = (sampling.own.points(), sampling.spec.points());
    let (mut thinned, every) = (Grid::new(coarse.size), sampling.stride.div_ceil(4));
    for index in levels.tiles.indices() {
        let rect = index.rect();
        for (column, row) in
            rect.rows().step_by(every).flat_map(|row| rect.columns().step_by(every).map(move |it| (it, row)))
        {
            let Some(level) = levels.get(column, row) else { continue };
            for ((column, row), _) in coarse.around(fine.position(column, row)) {
                thinned.set(column, row, thinned.get(column, row).max(Some(level)));
            }
        }
    }
    thinned
}
