//! Rectangles of ground at one level of detail, as binary frames.

use std::ops::Range;

use spawnite_protocol::{
    map_file::Family,
    socket::{GroundChannel, GroundHeader},
};

use crate::{
    Map,
    grid::{GridSpec, Lattice, Rect, TILE, TileIndex},
    scatter::Kind,
    surface::Needs,
};

/// No cover is this thick, so the byte can mark a cell that is cut out.
const COVER_OF_A_HOLE: u8 = 255;
/// From this level up, a large map's materials are worked out at the samples alone.
const FIRST_SAMPLED: u8 = 2;

/// One channel at one level: every 2ⁿth point and the last, or every 2ⁿth cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level {
    pub channel: GroundChannel,
    pub level: u8,
}

impl Level {
    pub fn lattice(self, spec: GridSpec) -> Lattice {
        if self.channel == GroundChannel::Heights { spec.points() } else { spec.cells() }
    }

    /// Samples of the map between those of this level. Scatter is never thinned.
    pub fn step(self) -> usize {
        if self.channel == GroundChannel::Scatter { 1 } else { 1 << self.level }
    }

    /// This level's samples among a rectangle of the map's.
    pub fn samples_in(self, rect: Rect, spec: GridSpec) -> Rect {
        let (step, cells) = (self.step(), spec.cell_count());
        let span = |start: usize, end: usize, cells: usize| {
            start.div_ceil(step)..if end > cells { cells.div_ceil(step) + 1 } else { end.div_ceil(step) }
        };
        let rect = rect.intersection(self.lattice(spec).whole());
        Rect::new(span(rect.left, rect.right, cells.columns), span(rect.top, rect.bottom, cells.rows))
    }

    pub fn encode(self, map: &Map, rect: Rect) -> Vec<u8> {
        let mut bytes = header(self.channel, self.level, rect);
        match self.channel {
            GroundChannel::Materials
                if self.level >= FIRST_SAMPLED && map.grid_spec().cell_count().is_large() =>
            {
                bytes.extend(self.sampled_materials(map, rect).as_flattened())
            }
            GroundChannel::Materials => bytes.extend(self.materials(map, rect).as_flattened()),
            GroundChannel::Forest => bytes.extend(self.forest(map, rect).as_flattened()),
            GroundChannel::Scatter => {
                self.append_scatter(map, TileIndex::holding(rect.left, rect.top), &mut bytes)
            }
            _ if self.level == 0 => append_metres(&map.heights(rect), &mut bytes),
            _ => append_metres(&self.sparse_heights(map, rect), &mut bytes),
        }
        bytes
    }

    fn sparse_heights(self, map: &Map, rect: Rect) -> Vec<i32> {
        let points = |samples: Range<usize>, last: usize| {
            Vec::from_iter(samples.map(|it| (it * self.step()).min(last)))
        };
        let cells = map.grid_spec().cell_count();
        let (columns, rows) = (points(rect.columns(), cells.columns), points(rect.rows(), cells.rows));
        map.sparse_heights(&columns, &rows)
    }

    fn materials(self, map: &Map, rect: Rect) -> Vec<[u8; 4]> {
        let (step, spec, mut texels) = (self.step(), map.grid_spec(), vec![[0; 4]; rect.area()]);
        let cells = Rect::new(
            rect.left * step..(rect.right - 1) * step + 1,
            rect.top * step..(rect.bottom - 1) * step + 1,
        );
        for index in cells.tiles() {
            let part = self.samples_in(index.rect().intersection(cells), spec);
            if part.is_empty() {
                continue;
            }
            let shown = map.shown(index);
            let (grown, is_hole) = (map.cover(index, &shown), map.holes(index));
            let cover = |column, row| if is_hole(column, row) { COVER_OF_A_HOLE } else { grown(column, row) };
            for (column, row) in part.samples() {
                let cell = shown[row * step % TILE][column * step % TILE];
                let texel = [cell.material.0, cell.overlay.0, cell.blend, cover(column * step, row * step)];
                texels[(row - rect.top) * rect.width() + column - rect.left] = texel;
            }
        }
        texels
    }

    fn sampled_materials(self, map: &Map, rect: Rect) -> Vec<[u8; 4]> {
        let (sampled, mut texels) =
            (map.sampled(map.grid_spec().cells().whole(), self.step()), vec![[0; 4]; rect.area()]);
        for index in rect.tiles() {
            let part = sampled.part(index.rect().intersection(rect), &Needs::default());
            for ((column, row), cell, cover) in part.surface() {
                let cover = if part.is_hole(column, row) { COVER_OF_A_HOLE } else { cover };
                texels[(row - rect.top) * rect.width() + column - rect.left] =
                    [cell.material.0, cell.overlay.0, cell.blend, cover];
            }
        }
        texels
    }

    fn forest(self, map: &Map, rect: Rect) -> Vec<[u8; 4]> {
        let (sampled, planting) =
            (map.sampled(map.grid_spec().cells().whole(), self.step()), &map.evaluator.scatter.planting);
        let has_trees = planting
            .kinds
            .iter()
            .enumerate()
            .any(|(number, kind)| kind.family == Family::Tree && planting.grows(number));
        // All the trees, then those of the commonest kind, and that kind.
        let mut stands = vec![(0.0, 0.0, 0); rect.area()];
        for index in rect.tiles().filter(|_| has_trees) {
            let part = sampled.part(index.rect().intersection(rect), &planting.needs);
            part.stands(&[Family::Tree], |(column, row), kind, trees| {
                let (all, most, commonest) =
                    &mut stands[(row - rect.top) * rect.width() + column - rect.left];
                *all += trees;
                if trees > *most {
                    (*most, *commonest) = (trees, kind as u8);
                }
            });
        }
        let texel = |(all, _, kind): (f64, f64, u8)| {
            let [low, high] = ((all * 1e4).round() as u16).to_le_bytes();
            [low, high, kind, 0]
        };
        stands.into_iter().map(texel).collect()
    }

    fn append_scatter(self, map: &Map, index: TileIndex, bytes: &mut Vec<u8>) {
        let kinds = &map.evaluator.scatter.planting.kinds;
        let is_sent = |kind: &Kind| self.level == 0 || kind.shows_from_afar();
        let mut families = Family::ALL.to_vec();
        families.retain(|&family| kinds.iter().any(|kind| kind.family == family && is_sent(kind)));
        let standing = map.standing(index, &families).into_iter();
        for plant in standing.filter(|plant| is_sent(&kinds[usize::from(plant.kind)])) {
            let thousandths = [
                plant.position.x,
                f64::from(plant.height),
                plant.position.z,
                f64::from(plant.yaw) * 1000.0,
                f64::from(plant.scale),
            ];
            bytes.extend(thousandths.into_iter().flat_map(|value| ((value / 1000.0) as f32).to_le_bytes()));
            bytes.extend([plant.kind, 0, plant.pitch as u8, plant.roll as u8]);
        }
    }
}

pub fn header(channel: GroundChannel, level: u8, rect: Rect) -> Vec<u8> {
    let (column, row, width, height) =
        (rect.left as u32, rect.top as u32, rect.width() as u16, rect.height() as u16);
    GroundHeader { channel, level, column, row, width, height }.to_bytes()
}

pub fn append_metres(heights: &[i32], bytes: &mut Vec<u8>) {
    bytes.extend(heights.iter().flat_map(|&height| (height as f32 / 1000.0).to_le_bytes()));
}
