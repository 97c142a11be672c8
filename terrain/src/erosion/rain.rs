//! Hydraulic erosion. Rain gathers downhill into streams, which cut by their size and their slope,
//! and drop what they carry where they slow. A cut draws more water on the next pass, so channels
//! deepen and capture their neighbours, which is what makes them branch.
//!
//! Points are taken from the highest down, on one thread, so the sums have one order. Sediment that
//! leaves the place or reaches water is lost: volume is not conserved.

use super::{DIAGONAL, Window};
use crate::{
    geometry::Position,
    noise::{Noise, fraction, hash, stretch},
    progress::checkpoint,
};

/// How readily a stream cuts, for the points that it drains to the power of ¾.
const CUTTING: f32 = 0.015;
/// The water of this many points runs as a sheet, and cuts nothing.
const SHEET_FLOW: f32 = 3.0;
/// How readily a slow stream drops its load.
const SETTLING: f32 = 5.0;
/// The rise over run below which a stream slows, and spreads into a fan.
const SLOW: f32 = 0.11;
/// The most that a pass lays down, in cells.
const DEEPEST_LAYER: f32 = 0.08;
/// The share of a cut that stays in its own point. The rest takes its banks down with it. Under a
/// quarter, the ground breaks into ripples.
const NARROWNESS: f32 = 0.28;
/// How fast the slopes between streams round off. It wears the smallest rills away, and so spaces the rest.
const CREEP: f32 = 0.19;
/// Softer and harder beds of ground lie about this many points apart, and make streams wander and meet.
const BED_SPACING: f64 = 7.0;
const BED_LAYER: usize = 400;

/// One pass over a large map takes seconds, so it looks for a cancel after this many points.
const POINTS_BETWEEN_CHECKS: usize = 1 << 20;

pub struct Rain {
    /// Millimetres between points.
    step: f32,
    /// How soft each point is, and how much it draws a stream aside. It is fixed to the map.
    grain: Vec<f32>,
    /// Each point as its height, then its index.
    order: Vec<u64>,
    water: Vec<f32>,
    load: Vec<f32>,
    change: Vec<f32>,
    /// The water's surface at each point, which nothing is cut below. Empty with no water near.
    floor: Vec<f32>,
}

impl Rain {
    pub fn new(window: &Window, step: f32, seed: i64, floor: Vec<f32>) -> Self {
        let key = hash(0x7a1d, seed, 0);
        let mut beds = Noise::new(seed, BED_LAYER, BED_SPACING);
        let grain = |index| {
            check_now_and_then(index);
            let (column, row) = window.point_of(index);
            let bed = stretch(beds.at(Position { x: column as f64, z: row as f64 }));
            (0.8 + 0.4 * fraction(hash(key, column, row)) + 0.7 * bed) as f32
        };
        let blank = vec![0.0; window.heights.len()];
        Self {
            step,
            grain: (0..blank.len()).map(grain).collect(),
            order: (0..blank.len())
                .filter(|&index| window.weights[index] > 0.0)
                .map(|it| it as u64)
                .collect(),
            water: blank.clone(),
            load: blank.clone(),
            change: blank,
            floor,
        }
    }

    pub fn pass(&mut self, window: &mut Window) {
        self.sort(&window.heights);
        self.water.fill(1.0);
        self.load.fill(0.0);
        for rank in (0..self.order.len()).rev() {
            check_now_and_then(rank);
            self.drain(window, self.order[rank] as u32 as usize);
        }
        let around = window.neighbours();
        for (index, &weight) in window.weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
            check_now_and_then(index);
            let near = |side: usize| self.change[index.wrapping_add_signed(around[side])];
            let (straight, diagonal): (f32, f32) = ((0..4).map(near).sum(), (4..8).map(near).sum());
            let banks = (2.0 * straight + diagonal) / 12.0;
            window.heights[index] += weight * (NARROWNESS * self.change[index] + (1.0 - NARROWNESS) * banks);
            if let Some(&floor) = self.floor.get(index) {
                window.heights[index] = window.heights[index].max(floor);
            }
        }
    }

    fn sort(&mut self, heights: &[f32]) {
        for key in &mut self.order {
            let (index, bits) = (*key as u32, heights[*key as u32 as usize].to_bits());
            let rising = if bits >> 31 == 1 { !bits } else { bits | 1 << 31 };
            *key = u64::from(rising) << 32 | u64::from(index);
        }
        sort_in_pieces(&mut self.order);
    }

    /// Cuts or fills one point, and hands its water and its load to the points below it.
    fn drain(&mut self, window: &Window, index: usize) {
        let around = window.neighbours().map(|offset| index.wrapping_add_signed(offset));
        let drops: [f32; 8] = std::array::from_fn(|side| {
            (window.heights[index] - window.heights[around[side]]).max(0.0)
                * if side < 4 { 1.0 } else { 1.0 / DIAGONAL }
        });
        let drop = drops.into_iter().fold(0.0, f32::max);
        let (water, slope) = (self.water[index], drop / self.step / SLOW);
        let slowness = 1.0 / (1.0 + slope * slope * slope * slope);
        let stream = (water - SHEET_FLOW).max(0.0);
        let power = CUTTING * self.grain[index] * (stream * stream.sqrt()).sqrt() * (1.0 - slowness);
        let cut = drop * power / (1.0 + power);
        let deposit = self.load[index] * (SETTLING * slowness / water).min(0.5);
        let deposit = deposit.min(DEEPEST_LAYER * self.step);
        let around_mean =
            around.iter().map(|&near| window.heights[near] - window.heights[index]).sum::<f32>() / 8.0;
        self.change[index] = deposit - cut + CREEP * around_mean;
        if drop == 0.0 {
            return;
        }

        // A fast stream keeps to the steepest way down, and a slow one spreads over every way.
        let shares: [f32; 8] = std::array::from_fn(|side| {
            let steep = drops[side] / drop * self.grain[around[side]];
            let squared = steep * steep;
            (1.0 - slowness) * squared * squared * squared + slowness * steep
        });
        let (total, load) = (shares.iter().sum::<f32>(), self.load[index] + cut - deposit);
        for (below, share) in around.into_iter().zip(shares) {
            self.water[below] += water * share / total;
            self.load[below] += load * share / total;
        }
    }
}

fn check_now_and_then(count: usize) {
    if count % POINTS_BETWEEN_CHECKS == POINTS_BETWEEN_CHECKS - 1 {
        checkpoint();
    }
}

fn sort_in_pieces(keys: &mut [u64]) {
    if keys.len() <= 4 * POINTS_BETWEEN_CHECKS {
        return keys.sort_unstable();
    }
    let (lower, _, higher) = keys.select_nth_unstable(keys.len() / 2);
    for half in [lower, higher] {
        checkpoint();
        sort_in_pieces(half);
    }
}
