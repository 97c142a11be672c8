//! Thermal erosion. Two neighbours whose difference passes the talus trade a share of the excess.
//!
//! Both work the trade out alike, in whole millimetres, from the ground before the pass. So what one
//! loses the other gains, sums are exact in any order, and symmetric ground stays symmetric.

use fearless_simd::{dispatch, prelude::*};

use super::{BLOCK, DIAGONAL, Window};
use crate::Engine;

/// The share of the excess that slides to a straight neighbour. Much more would overshoot.
const SHARE: f32 = 1.0 / 9.0;
/// Values that one thread takes at a time.
const RUN: usize = 2048 * BLOCK;

pub struct Slide {
    /// The most that straight neighbours may differ by, in millimetres.
    talus: f32,
    engine: Engine,
    next: Vec<f32>,
}

impl Slide {
    pub fn new(window: &Window, talus: f32, engine: Engine) -> Self {
        // A pass writes all but the first and the last row of the border.
        let (mut next, border) = (vec![0.0; window.heights.len()], window.stride + 1);
        let tail = next.len() - border - BLOCK;
        next[..border].copy_from_slice(&window.heights[..border]);
        next[tail..].copy_from_slice(&window.heights[tail..]);
        Self { talus, engine, next }
    }

    pub fn pass(&mut self, window: &mut Window) {
        let (first, engine, talus) = (window.stride + 1, self.engine, self.talus);
        let length = (window.heights.len() - 2 * first) / BLOCK * BLOCK;
        let before = &*window;
        engine.each(self.next[first..first + length].chunks_mut(RUN), length, |number, after| {
            dispatch!(engine.level, simd => slide(simd, before, talus, first + number * RUN, after));
        });
        std::mem::swap(&mut window.heights, &mut self.next);
    }
}

#[inline(always)]
fn slide<S: Simd>(simd: S, window: &Window, talus: f32, start: usize, after: &mut [f32]) {
    let (width, length) = (S::f32s::LEN, after.len());
    let shifted = |offset: isize| {
        let start = start.wrapping_add_signed(offset);
        (&window.heights[start..][..length], &window.weights[start..][..length])
    };
    let ((heights, weights), around) = (shifted(0), window.neighbours().map(shifted));
    for (number, after) in after.chunks_exact_mut(width).enumerate() {
        let lanes = number * width..(number + 1) * width;
        let height = S::f32s::from_slice(simd, &heights[lanes.clone()]);
        let weight = S::f32s::from_slice(simd, &weights[lanes.clone()]);
        let mut gained = S::f32s::splat(simd, 0.0);
        for (side, (heights, weights)) in around.iter().enumerate() {
            let length = if side < 4 { 1.0 } else { DIAGONAL };
            let rise = S::f32s::from_slice(simd, &heights[lanes.clone()]) - height;
            let excess = rise - rise.max(-talus * length).min(talus * length);
            let shared = weight.min(S::f32s::from_slice(simd, &weights[lanes.clone()]));
            gained += (excess * shared * (SHARE / length)).round_ties_even();
        }
        (height + gained).store_slice(after);
    }
}
