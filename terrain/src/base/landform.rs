//! Generator 1's four landforms. Each is a height from 0 to 1 over a plane measured in feature sizes.

use spawnite_protocol::map_file::Style;

use crate::{
    geometry::{Position, ease, mix},
    noise::{Noise, fraction, hash, stretch},
};

/// Keeps a recipe's noise apart from the hills', the rules' and the scatter's.
const FIRST_LAYER: usize = 300;
/// The share of an island's relief that lies under water.
pub const ISLAND_DRAUGHT: f64 = 0.2;

pub struct Landform {
    style: Style,
    /// Bends the plane, so that no outline is a line or a circle.
    bend: [Noise; 2],
    swell: Octaves,
    crests: Octaves,
    /// The way that a ridge runs.
    axis: Position,
}

impl Landform {
    pub fn new(style: Style, seed: i64) -> Self {
        let axis = Position { x: 1.0, z: 0.7 * fraction(hash(0x71d6e, seed, 0)) - 0.35 };
        Self {
            style,
            bend: [0, 1].map(|layer| Noise::new(seed, FIRST_LAYER + layer, 0.33)),
            swell: Octaves::new(seed, FIRST_LAYER + 2, 0.36, 4),
            crests: Octaves::new(seed, FIRST_LAYER + 7, 0.36, 5),
            axis: axis * (1.0 / axis.length()),
        }
    }

    pub fn height(&mut self, at: Position) -> f64 {
        let [east, south] = self.bend.each_mut().map(|noise| stretch(noise.at(at)));
        let bent = at + Position { x: east, z: south } * 0.13;
        let swell = self.swell.rolling(at);
        let height = match self.style {
            Style::Ridge => {
                let aside = self.axis.cross(bent);
                let body = (1.0 - (aside * aside + 0.0004).sqrt() / 0.8).max(0.0);
                // Drawn out across the axis, crests become spurs.
                let spurs = self.crests.ridged(Position { x: self.axis.dot(bent), z: aside * 0.7 });
                0.1 * swell + body * mix(body, 1.0, 0.15 * ease(2.0 * body)) * (0.46 + 0.48 * spurs)
            }
            Style::Basin => {
                let wall = ease((bent.length() - 0.25) / 0.75);
                mix(0.08 * swell, 0.35 + 0.25 * swell + 0.4 * self.crests.ridged(at), wall)
            }
            Style::Island => {
                let inland = 1.0 - bent.length() / 0.95 + 0.3 * (swell - 0.5);
                let shelf = ease(inland / 0.42) * (ISLAND_DRAUGHT + 0.02 + 0.1 * swell);
                shelf + ease((inland - 0.36) / 0.6) * (0.18 + 0.52 * self.crests.ridged(at))
            }
            _ => swell,
        };
        height.clamp(0.0, 1.0)
    }
}

/// Layers of noise, each about half the size of the last.
struct Octaves(Vec<Noise>);

impl Octaves {
    fn new(seed: i64, first_layer: usize, spacing: f64, count: usize) -> Self {
        let spacings = std::iter::successors(Some(spacing), |spacing| Some(spacing * 0.47));
        Self(
            (first_layer..)
                .zip(spacings)
                .take(count)
                .map(|(layer, it)| Noise::new(seed, layer, it))
                .collect(),
        )
    }

    /// Round hills, from 0 to 1.
    fn rolling(&mut self, at: Position) -> f64 {
        let (mut sum, mut weight) = (0.0, 0.9);
        for noise in &mut self.0 {
            sum += weight * noise.at(at);
            weight *= 0.31;
        }
        0.5 + 0.5 * stretch(sum)
    }

    /// Sharp crests with smooth valleys, from 0 to 1: each octave shows only where the last stood high.
    fn ridged(&mut self, at: Position) -> f64 {
        let (mut sum, mut weight, mut shown) = (0.0, 0.62, 1.0);
        for noise in &mut self.0 {
            let value = stretch(0.7 * noise.at(at));
            let crest = 1.0 - (value * value + 0.002).sqrt().min(1.0);
            sum += weight * shown * crest * crest;
            (weight, shown) = (weight * 0.4, (shown * (0.35 + crest)).min(1.0));
        }
        sum
    }
}
