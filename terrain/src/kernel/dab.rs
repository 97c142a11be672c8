use std::{mem, ops::Range};

use fearless_simd::prelude::*;

use super::{Movement, Work};
use crate::{
    grid::{TILE, TileIndex},
    place::Dab,
};

/// True for a tile in a corner of the dab's bounds that the dab itself does not reach.
pub(super) fn misses(dab: &Dab, index: TileIndex) -> bool {
    dab.lattice.extent_of(index.rect()).distance(dab.centre) > dab.brush_shape.reach()
}

/// Presses a dab into one tile.
///
/// Distances are squared in f64, where whole millimetres are exact, and rounded to f32 once, so a
/// point exactly on the rim is never reached. The loop runs down a column of vectors, which keeps
/// what depends on x in a register.
#[inline(always)]
pub(super) fn press<S: Simd, M: Movement, const ROUND: bool>(
    simd: S,
    dab: &Dab,
    mut work: Work,
    movement: &M,
) {
    let Dab { centre, brush_shape, lattice, .. } = dab;
    let (corner, part, width) = (work.index.rect(), dab.bounds.within(work.index), S::f32s::LEN);
    let radius_squared = brush_shape.radius * brush_shape.radius;
    let measure = |offset: f64| if ROUND { offset * offset } else { offset.abs() };

    // A point is reached where its `across` is under its row's `room`.
    let (mut across, mut down, mut room) = ([0.0_f32; TILE], [0.0_f32; TILE], [0.0_f32; TILE]);
    for line in 0..TILE {
        across[line] = measure(lattice.x(corner.left + line) - centre.x) as f32;
        let z = measure(lattice.z(corner.top + line) - centre.z);
        down[line] = z as f32;
        room[line] = match ROUND {
            true => (radius_squared - z) as f32,
            false if down[line] < brush_shape.radius as f32 => brush_shape.radius as f32,
            false => 0.0,
        };
    }
    across[(lattice.size.columns - corner.left).min(TILE)..].fill(f32::MAX);
    let (start, slope) = match brush_shape.falloff {
        0.0 => (1.0, 0.0),
        falloff => ((1.0 / falloff) as f32, (1.0 / (brush_shape.radius * falloff)) as f32),
    };
    let (full, all) = (S::f32s::splat(simd, 1.0), S::mask32s::splat(simd, true));
    // A point with this much room to spare has the full weight, whatever the rounding, and needs no square root.
    let easing = (radius_squared * (1.001 - (1.0 - brush_shape.falloff).powi(2))) as f32;

    // Most of a large dab is tiles that it covers whole. They need no masks, and are read in their memory's order.
    let furthest = across[0].max(across[TILE - 1]);
    if ROUND && part.bottom == TILE && furthest < room[0].min(room[TILE - 1]) {
        for row in 0..TILE {
            for column in (0..TILE).step_by(width) {
                let across = S::f32s::from_slice(simd, &across[column..column + width]);
                let weight = match room[row] > furthest + easing {
                    true => full,
                    false => weight_at(simd, distance::<S, ROUND>(across, down[row]), start, slope),
                };
                work.step(simd, movement, (column, row), weight, all);
            }
        }
        return;
    }

    let on_map = u64::MAX >> (TILE - part.bottom);
    for column in (part.left / width * width..part.right.min(TILE)).step_by(width) {
        let across = S::f32s::from_slice(simd, &across[column..column + width]);
        let rows = span(rows_with_room(simd, &room, across.reduce_min()) & on_map);
        let core = match rows_with_room(simd, &room, across.reduce_max() + easing) & on_map {
            bits if ROUND && bits != 0 => span(bits),
            _ => rows.end..rows.end,
        };
        for row in core.clone() {
            work.step(simd, movement, (column, row), full, all);
        }
        for rows in [rows.start..core.start, core.end..rows.end] {
            // A square root is slow to arrive, so each is asked for a row before it is needed.
            let mut next = distance::<S, ROUND>(across, down[rows.start % TILE]);
            for row in rows {
                let distance = mem::replace(&mut next, distance::<S, ROUND>(across, down[(row + 1) % TILE]));
                let weight = weight_at(simd, distance, start, slope);
                work.step(simd, movement, (column, row), weight, across.simd_lt(room[row]));
            }
        }
    }
}

#[inline(always)]
fn weight_at<S: Simd>(simd: S, distance: S::f32s, start: f32, slope: f32) -> S::f32s {
    let t = (S::f32s::splat(simd, start) - distance * slope).min(1.0).max(0.0);
    t * t * (S::f32s::splat(simd, 3.0) - (t + t))
}

#[inline(always)]
fn span(rows: u64) -> Range<usize> {
    rows.trailing_zeros() as usize..TILE - rows.leading_zeros() as usize
}

#[inline(always)]
fn distance<S: Simd, const ROUND: bool>(across: S::f32s, down: f32) -> S::f32s {
    if ROUND { (across + down).sqrt() } else { across.max(down) }
}

/// A bit for each row that has more room than `needed`.
#[inline(always)]
fn rows_with_room<S: Simd>(simd: S, room: &[f32; TILE], needed: f32) -> u64 {
    let mut rows = 0;
    for first in (0..TILE).step_by(S::f32s::LEN) {
        rows |= S::f32s::from_slice(simd, &room[first..first + S::f32s::LEN]).simd_gt(needed).to_bitmask()
            << first;
    }
    rows
}
