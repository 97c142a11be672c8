//! The ground's colours, baked into JPEGs. Each such page covers a square of whole chunks.
//!
//! What runs for each texel avoids `array::map`, which a debug build does not inline.

use image::{RgbImage, codecs::jpeg::JpegEncoder};

use super::{
    Piece,
    colour::{self, Linear},
    paints::{Paints, Shuffle},
};
use crate::{
    GridSize, Map,
    geometry::Position,
    grid::{Rect, TILE, TileIndex},
    materials::MaterialId,
    noise::{Noise, hash, split},
    progress::checkpoint,
    surface::Shown,
};

/// A page has at least this many texels along a side, where the map is large enough.
const LEAST_SIDE: usize = 512;
const QUALITY: u8 = 85;
/// A page is baked from the cells up to this far outside it.
pub const REACH: usize = 2;
/// How far noise bends the grid, in cells, so that no seam runs straight.
const BEND: f64 = 0.65;

#[derive(Clone, Copy, PartialEq)]
pub struct Pages {
    cells: GridSize,
    /// Along a cell.
    texels: usize,
}

impl Pages {
    pub fn new(map: &Map, texels: usize) -> Self {
        Self { cells: map.grid_spec().cell_count(), texels }
    }

    /// In cells.
    fn side(self) -> usize {
        LEAST_SIDE.div_ceil(TILE * self.texels) * TILE
    }

    fn across(self) -> usize {
        self.cells.columns.div_ceil(self.side())
    }

    pub fn count(self) -> usize {
        self.across() * self.cells.rows.div_ceil(self.side())
    }

    pub fn holding(self, tile: TileIndex) -> usize {
        tile.row * TILE / self.side() * self.across() + tile.column * TILE / self.side()
    }

    pub fn cells_of(self, page: usize) -> Rect {
        let span = |number: usize| number * self.side()..(number + 1) * self.side();
        Rect::new(span(page % self.across()), span(page / self.across())).intersection(self.cells.whole())
    }

    pub fn bake(self, map: &Map, paints: &Paints, page: usize) -> Piece {
        let (own, lattice) = (self.cells_of(page), map.grid_spec().cells());
        let cells = Cells::read(map, own.grown(REACH, self.cells));
        let mut bends = [0, 1].map(|layer| Noise::new(0, layer, 1.3 * lattice.step));
        let [width, height] = [own.width(), own.height()].map(|cells| (cells * self.texels) as u32);
        let (per_texel, corner) = (1.0 / self.texels as f64, lattice.position(own.left, own.top));
        let image = RgbImage::from_fn(width, height, |x, y| {
            if x == 0 {
                checkpoint();
            }
            // In cells, from the middle of the page's first.
            let (east, south) =
                ((f64::from(x) + 0.5) * per_texel - 0.5, (f64::from(y) + 0.5) * per_texel - 0.5);
            let position = corner + Position { x: east, z: south } * lattice.step;
            let column = own.left as f64 + east + BEND * bends[0].at(position);
            let row = own.top as f64 + south + BEND * bends[1].at(position);
            let spot = [position.x * 0.001, position.z * 0.001];
            colour::srgb(colour_at(cells.around(column, row), spot, paints)).into()
        });
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, QUALITY)
            .encode_image(&image)
            .expect("memory takes every write");
        bytes.into()
    }
}

struct Cell {
    shown: Shown,
    shuffle: Shuffle,
    /// Broad patches, lighter and warmer or darker and cooler.
    tint: Linear,
    /// What is added to the share of rock, so that it stands out of soil in outcrops.
    outcrop: f32,
}

struct Cells {
    rect: Rect,
    all: Vec<Cell>,
}

impl Cells {
    fn read(map: &Map, rect: Rect) -> Self {
        let (lattice, span) = (map.grid_spec().cells(), rect.tile_span());
        let tiles: Vec<_> =
            span.samples().map(|(column, row)| map.shown(TileIndex { row, column })).collect();
        let mut layer = 1;
        let mut noises = [35.0, 7.0, 35.0, 7.0, 4.0].map(|metres| {
            layer += 1;
            Noise::new(0, layer, metres * 1000.0)
        });
        // Cells under a metre turn together, or no feature of a texture would be left whole.
        let together = (1000.0 / lattice.step).ceil() as usize;
        let cell = |(column, row): (usize, usize)| {
            let [broad, fine, broad_warmth, fine_warmth, relief] =
                noises.each_mut().map(|noise| noise.at(lattice.position(column, row)) as f32);
            let (light, warmth) = (1.0 + 0.22 * broad + 0.2 * fine, 0.9 * broad_warmth + 0.45 * fine_warmth);
            let tile = &tiles[(row / TILE - span.top) * span.width() + column / TILE - span.left];
            Cell {
                shown: tile[row % TILE][column % TILE],
                shuffle: Shuffle::new(hash(1, (column / together) as i64, (row / together) as i64)),
                tint: [0.24, 0.06, -0.16].map(|part| light * (1.0 + warmth * part)),
                outcrop: relief,
            }
        };
        Self { rect, all: rect.samples().map(cell).collect() }
    }

    /// The four whose middles lie round a place, each with its weight.
    fn around(&self, column: f64, row: f64) -> [(&Cell, f32); 4] {
        let ends = |place: f64, first: usize, count: usize| {
            let (whole, rest) = split(place);
            let index = |step: i64| (whole + step - first as i64).clamp(0, count as i64 - 1) as usize;
            [(index(0), 1.0 - rest as f32), (index(1), rest as f32)]
        };
        let width = self.rect.width();
        let (columns, rows) =
            (ends(column, self.rect.left, width), ends(row, self.rect.top, self.rect.height()));
        let corner = |(column, across): (usize, f32), (row, down): (usize, f32)| {
            (&self.all[row * width + column], across * down)
        };
        let ([west, east], [north, south]) = (columns, rows);
        [corner(west, north), corner(east, north), corner(west, south), corner(east, south)]
    }
}

/// Where materials meet, the taller texture shows, as in the renderer.
fn colour_at(cells: [(&Cell, f32); 4], spot: [f64; 2], paints: &Paints) -> Linear {
    let (mut shares, mut count) = ([(MaterialId(0), 0.0); 8], 0);
    let (mut tint, mut outcrop, mut nearest) = ([0.0_f32; 3], 0.0, cells[0]);
    for (cell, weight) in cells {
        let overlaid = weight * f32::from(cell.shown.blend) * 0.01;
        for (material, share) in [(cell.shown.material, weight - overlaid), (cell.shown.overlay, overlaid)] {
            if share > 1e-4 {
                let slot = shares[..count].iter().position(|it| it.0 == material).unwrap_or(count);
                (shares[slot], count) = ((material, shares[slot].1 + share), count.max(slot + 1));
            }
        }
        tint = plus(tint, cell.tint, weight);
        outcrop += cell.outcrop * weight;
        nearest = if weight > nearest.1 { (cell, weight) } else { nearest };
    }
    let (mut sum, mut total) = ([0.0_f32; 3], 0.0_f32);
    for &(material, share) in &shares[..count] {
        let paint = paints.get(material);
        let (colour, height) = paint.at(spot, nearest.0.shuffle);
        let weight = if count == 1 {
            1.0
        } else {
            let stature = share + height + if paint.is_craggy { outcrop } else { 0.0 };
            // Eased in, or a tall texture would stop dead where its share ends.
            libm::powf(stature.clamp(0.4, 2.0), paint.sharpness) * (share / 0.12).min(1.0)
        };
        let tint = if paint.is_natural() { tint } else { [1.0; 3] };
        sum = plus(sum, [colour[0] * tint[0], colour[1] * tint[1], colour[2] * tint[2]], weight);
        total += weight;
    }
    [sum[0] / total, sum[1] / total, sum[2] / total]
}

#[inline(always)]
fn plus(sum: Linear, colour: Linear, weight: f32) -> Linear {
    [sum[0] + colour[0] * weight, sum[1] + colour[1] * weight, sum[2] + colour[2] * weight]
}
