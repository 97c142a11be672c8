use fearless_simd::prelude::*;

use super::{Movement, Work};
use crate::{grid::TILE, place::TileWeights};

/// Moves one tile by weights that are already worked out.
#[inline(always)]
pub(super) fn press<S: Simd, M: Movement>(simd: S, weights: &TileWeights, mut work: Work, movement: &M) {
    for row in 0..TILE {
        for column in (0..TILE).step_by(S::f32s::LEN) {
            let weight = S::f32s::from_slice(simd, &weights.0[row][column..column + S::f32s::LEN]);
            let reached = weight.simd_gt(0.0);
            if reached.any_true() {
                work.step(simd, movement, (column, row), weight, reached);
            }
        }
    }
}
