//! The eroded grid as ground at any position, with the detail that is finer than its cells.

use spawnite_protocol::map_file::{MarkKind, Style};

use super::design::Design;
use crate::{
    erosion::FloatGrid,
    geometry::{Position, ease, mix},
    noise::{Noise, split, stretch},
};

/// Keeps this noise apart from all other.
const FIRST_LAYER: usize = 520;

pub struct Surface<'a> {
    design: &'a Design,
    grid: &'a FloatGrid,
    crags: [Noise; 2],
    /// These bend the dunes' crests, and the canyon's beds of rock.
    waves: [Noise; 5],
}

impl<'a> Surface<'a> {
    pub fn new(design: &'a Design, grid: &'a FloatGrid) -> Self {
        let noise = |layer: usize, spacing| Noise::new(design.seed, FIRST_LAYER + layer, spacing);
        let cell = 1.0 / design.density();
        Self {
            design,
            grid,
            crags: [noise(0, 0.9 * cell), noise(1, 0.42 * cell)],
            waves: [noise(2, 0.2), noise(3, 0.06), noise(4, 0.11), noise(5, 0.03), noise(6, 0.13)],
        }
    }

    /// Up to 1, and down to -1 under the sea. `at` is in feature sizes from the middle.
    pub fn height(&mut self, at: Position) -> f64 {
        let [x, z] =
            [(at.x, self.grid.columns), (at.z, self.grid.rows)].map(|(at, points)| self.on_grid(at, points));
        let mut height = f64::from(self.grid.cubic(x, z));
        if self.design.style == Style::Dunes {
            return height.min(0.4 * height) + 0.6 * ease(height / 0.25) * self.dunes(at);
        }
        // Only steep ground is rough, so floors stay smooth and no hollow is made.
        let rise = |east: f32, south: f32| {
            self.grid.linear(x + east, z + south) - self.grid.linear(x - east, z - south)
        };
        let rise = Position { x: rise(0.5, 0.0).into(), z: rise(0.0, 0.5).into() }.length();
        let roughness = ease((rise * self.design.density() * self.design.proportion() - 0.45) / 0.6);
        if roughness > 0.0 {
            height += roughness
                * rise
                * (0.2 * (0.3 - stretch(self.crags[0].at(at)).abs()) + 0.12 * self.crags[1].at(at));
        }
        if self.design.style == Style::Canyon && height > 0.0 {
            height = self.strata(height, at);
        }
        if self.design.has_sea() {
            // Low ground is flattened into beaches and shoals.
            let toe = if height > 0.0 && self.design.style == Style::Archipelago { 0.3 } else { 0.14 };
            height *= (height.abs() + 0.3 * toe) / (height.abs() + toe) * (1.0 + toe) / (1.0 + 0.3 * toe);
        }
        height.clamp(-1.0, 1.0)
    }

    /// Past its edge the grid is mirrored, unless it is sea all round.
    fn on_grid(&self, at: f64, points: usize) -> f32 {
        let last = (points - 1) as f64;
        let cells = at * self.design.density() + last / 2.0;
        let is_alone = matches!(self.design.style, Style::Island | Style::Archipelago);
        if is_alone || (0.0..=last).contains(&cells) {
            return cells.clamp(0.0, last) as f32;
        }
        (last * (1.0 - (2.0 * split(cells / (2.0 * last)).1 - 1.0).abs())) as f32
    }

    /// Hard beds stand as cliffs over slopes of scree, and the top one caps a plateau.
    fn strata(&mut self, height: f64, at: Position) -> f64 {
        const BEDS: f64 = 3.0;
        let rim = if self.design.has(MarkKind::Range) { 0.9 } else { 0.46 };
        let share = height / rim * (1.0 + 0.15 * self.waves[2].at(at));
        if share >= 1.0 {
            return 0.88 + 0.12 * (share - 1.0) / share;
        }
        let (bed, within) = split(share * BEDS);
        0.88 * (bed as f64 + mix(within, ease((within - 0.7) / 0.3), 0.5)) / BEDS
    }

    /// From 0 to 1. The wind blows east, up each long slope and over a steep one.
    fn dunes(&mut self, at: Position) -> f64 {
        let [sway, wiggle, swell, ripple, gap] = self.waves.each_mut().map(|noise| stretch(noise.at(at)));
        let dune = |phase: f64| {
            const CREST: f64 = 0.72;
            let along = split(phase).1;
            let (up, down) = (along / CREST, (1.0 - along) / (1.0 - CREST));
            if along < CREST { mix(ease(up), up * up, 0.4) } else { down * mix(down, 1.0, 0.55) }
        };
        let large = dune((at.x + 0.3 * at.z + 0.1 * sway + 0.028 * wiggle) / 0.2) * (0.68 + 0.32 * swell);
        let small = dune((at.x - 0.2 * at.z - 0.06 * swell + 0.02 * wiggle + 0.007 * ripple) / 0.065)
            * 0.22
            * ease(0.6 + 0.6 * gap);
        large + small * (1.0 - large)
    }
}
