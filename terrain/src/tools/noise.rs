//! Value noise whose lattices lie along the map's axes. That makes it two one-dimensional splines,
//! and each a few operations on whole rows. The spline has no crease, so the axes do not show.

use fearless_simd::{dispatch, prelude::*};
use spawnite_protocol::{
    Problem,
    edit::{Noise, Place},
    wording::count,
};

use super::{Canvas, GroundTool, moves::By};
use crate::{
    Change, Millimetres,
    grid::{GridSpec, Lattice, TILE, TileIndex},
    noise::{fraction, hash, spline, split},
    place::{Footprint, TileWeights},
    units::exact_millimetres,
};

/// Each octave's spacing and weight against the last. The spacings share no multiple.
const FINER: f64 = 0.47;
const FAINTER: f32 = 0.45;
/// Samples of a row that are summed together.
const BLOCK: usize = 16;
/// Lattice rows that are summed side by side, since one sum alone waits on each of its additions.
const ROWS: usize = 4;

/// For each column or each row of a tile, the first of the four lattice lines that bear on it, and their weights.
type Splines = [(i64, [f32; 4]); TILE];

pub struct Roughener {
    /// With the strength in it. Whole millimetres, so that rounding cannot pass it.
    amplitude: f32,
    ridged: bool,
    octaves: Vec<Octave>,
}

struct Octave {
    key: u64,
    /// Millimetres between its lattice's points.
    spacing: f64,
    weight: f32,
}

impl Roughener {
    pub fn new(tool: &Noise, place: &Place, spec: GridSpec) -> Self {
        // Detail finer than the grid would only alias.
        let finest = spec.points().step / 2.0;
        let coarsest = (exact_millimetres(tool.scale.unwrap_or(16.0)) / 2.0).max(finest);
        let sizes = std::iter::successors(Some((coarsest, 1.0)), |(spacing, weight)| {
            Some((spacing * FINER, weight * FAINTER)).filter(|&(spacing, _)| spacing >= finest)
        });
        let octave = |(number, (spacing, weight))| Octave {
            key: hash(0x15e, tool.seed.unwrap_or(0), number),
            spacing,
            weight,
        };
        Self {
            amplitude: (exact_millimetres(tool.amplitude.unwrap_or(1.0)) * place.brush.strength).floor()
                as f32,
            ridged: tool.ridged,
            octaves: (0..tool.octaves.unwrap_or(4).into()).zip(sizes).map(octave).collect(),
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&self, simd: S, across: &[Across], down: &[Splines], tile: &mut TileWeights) {
        let total: f32 = self.octaves.iter().map(|octave| octave.weight).sum();
        for ((octave, across), down) in self.octaves.iter().zip(across).zip(down) {
            let weight = octave.weight;
            if self.ridged {
                let crest = |value: f32| 1.0 - (2.0 * value.abs()).min(1.0);
                octave.add_to(simd, across, down, tile, |value| crest(value) * crest(value) * weight);
            } else {
                octave.add_to(simd, across, down, tile, |value| value * weight);
            }
        }
        let amplitude = self.amplitude;
        let values = tile.0.as_flattened_mut().iter_mut();
        if self.ridged {
            values.for_each(|value| *value = (*value * (2.0 / total) - 1.0).clamp(-1.0, 1.0) * amplitude);
        } else {
            // The spline huddles near 0. This spreads it, and levels off at ±1.
            values.for_each(|value| {
                let spread = (*value * 1.1).clamp(-1.0, 1.0);
                *value = (spread * (1.5 - 0.5 * spread * spread)).clamp(-1.0, 1.0) * amplitude;
            });
        }
    }
}

/// The splines of a tile's columns, turned about for vectors: for each block of samples, the first lattice
/// column that bears on it, and each such column's weight at each sample. Those that are 0 add exactly nothing.
struct Across {
    west: i64,
    columns: usize,
    blocks: [(usize, Vec<[f32; BLOCK]>); TILE / BLOCK],
}

impl Across {
    fn of(splines: &Splines) -> Self {
        let west = splines[0].0;
        let blocks = std::array::from_fn(|block| {
            let samples = &splines[block * BLOCK..][..BLOCK];
            let first = samples[0].0;
            let mut bases = vec![[0.0; BLOCK]; (samples[BLOCK - 1].0 - first) as usize + 4];
            for (lane, (own, weights)) in samples.iter().enumerate() {
                (0..4).for_each(|it| bases[(own - first) as usize + it][lane] = weights[it]);
            }
            ((first - west) as usize, bases)
        });
        Self { west, columns: (splines[TILE - 1].0 - west) as usize + 4, blocks }
    }

    /// Some rows of the lattice, `width` apart, at each of the tile's columns.
    #[inline(always)]
    fn spread<S: Simd>(&self, simd: S, values: &[f32], width: usize, lines: &mut [[f32; TILE]]) {
        let lanes = S::f32s::LEN;
        for start in (0..TILE).step_by(lanes) {
            let (first, bases) = &self.blocks[start / BLOCK];
            let row = |row: usize| &values[row * width + first..][..bases.len()];
            let columns = row(0).iter().zip(row(1)).zip(row(2).iter().zip(row(3)));
            let [mut a, mut b, mut c, mut d] = [S::f32s::splat(simd, 0.0); ROWS];
            for (basis, ((&p, &q), (&r, &s))) in bases.iter().zip(columns) {
                let basis = S::f32s::from_slice(simd, &basis[start % BLOCK..][..lanes]);
                (a, b, c, d) = (a + basis * p, b + basis * q, c + basis * r, d + basis * s);
            }
            for (line, sum) in lines.iter_mut().zip([a, b, c, d]) {
                sum.store_slice(&mut line[start..start + lanes]);
            }
        }
    }
}

impl Octave {
    fn splines(&self, lattice: &Lattice, first: usize, axis: i64) -> Splines {
        let (shift, per_millimetre) = (fraction(hash(self.key, i64::MIN, axis)), 1.0 / self.spacing);
        let coordinate = if axis == 0 { Lattice::x } else { Lattice::z };
        std::array::from_fn(|line| {
            let (whole, rest) = split(coordinate(lattice, first + line) * per_millimetre + shift);
            (whole, spline(rest).map(|weight| weight as f32))
        })
    }

    #[inline(always)]
    fn add_to<S: Simd>(
        &self,
        simd: S,
        across: &Across,
        down: &Splines,
        tile: &mut TileWeights,
        shape: impl Fn(f32) -> f32,
    ) {
        let (north, width, lanes) = (down[0].0, across.columns.next_multiple_of(BLOCK), S::f32s::LEN);
        let rows = ((down[TILE - 1].0 - north) as usize + 4).next_multiple_of(ROWS);
        let (mut lines, mut values) = (vec![[0.0; TILE]; rows], vec![0.0; ROWS * width]);
        let counting: [u32; BLOCK] = std::array::from_fn(|lane| lane as u32);
        let west = S::u32s::from_slice(simd, &counting[..lanes]) + across.west as u32;
        for (first, lines) in (north..).step_by(ROWS).zip(lines.chunks_exact_mut(ROWS)) {
            for (z, values) in (first..).zip(values.chunks_exact_mut(width)) {
                for (column, values) in (0_u32..).step_by(lanes).zip(values.chunks_exact_mut(lanes)) {
                    lattice_values::<S>(self.key as u32, west + column, z as u32).store_slice(values);
                }
            }
            across.spread(simd, &values, width, lines);
        }
        for (row, &(first, weights)) in tile.0.iter_mut().zip(down) {
            let near = &lines[(first - north) as usize..][..4];
            for (column, sum) in row.iter_mut().enumerate() {
                let part = |it: usize| weights[it] * near[it][column];
                *sum += shape((part(0) + part(1)) + (part(2) + part(3)));
            }
        }
    }
}

/// From -1 up to 1. It hashes in 32 bits, which vectors can multiply.
#[inline(always)]
fn lattice_values<S: Simd>(key: u32, x: S::u32s, z: u32) -> S::f32s {
    let mut bits = x * 0x9e37_79b9 + key.wrapping_add(z.wrapping_mul(0x85eb_ca6b));
    bits = (bits ^ (bits >> 16)) * 0x7feb_352d;
    bits = (bits ^ (bits >> 15)) * 0x846c_a68b;
    (bits.bitcast::<S::i32s>() >> 8).to_float::<S::f32s>() * (1.0 / (1 << 23) as f32)
}

impl GroundTool for Roughener {
    fn is_once(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let (points, level, span) =
            (canvas.map.grid_spec().points(), canvas.engine.level, footprint.bounds().tile_span());
        let splines =
            |tile: usize, axis| self.octaves.iter().map(move |it| it.splines(&points, tile * TILE, axis));
        let across: Vec<Vec<Across>> =
            span.columns().map(|tile| splines(tile, 0).map(|it| Across::of(&it)).collect()).collect();
        let down: Vec<Vec<Splines>> = span.rows().map(|tile| splines(tile, 1).collect()).collect();
        let noise = |index: TileIndex, tile: &mut _| {
            let (across, down) = (&across[index.column - span.left], &down[index.row - span.top]);
            dispatch!(level, simd => self.fill(simd, across, down, tile));
        };
        canvas.move_heights(footprint, &By(noise));
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let most = Millimetres(self.amplitude as i32);
        format!("roughened {} by up to {most}", count(change.changed().points, "point"))
    }
}
