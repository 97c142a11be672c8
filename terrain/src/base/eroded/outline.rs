//! Each style's smooth shape, before erosion gives it valleys. The plane is measured in feature sizes.

use spawnite_protocol::map_file::Style;

use crate::{
    geometry::{Position, ease, mix},
    noise::{Noise, fraction, hash, stretch},
};

/// Keeps this noise apart from all other.
const FIRST_LAYER: usize = 500;

pub struct Outline {
    style: Style,
    /// False where a sketched valley takes the place of the one that the style is named for.
    has_own_valley: bool,
    /// These bend the plane, so that no edge is a line or a circle.
    bend: [Noise; 4],
    swell: [Noise; 3],
    /// The way that a ridge, a valley or a shore runs.
    axis: Position,
    /// An archipelago's, each with its radius.
    islands: Vec<(Position, f64)>,
}

impl Outline {
    pub fn new(style: Style, seed: i64, has_own_valley: bool) -> Self {
        let noise = |layer: usize, spacing| Noise::new(seed, FIRST_LAYER + layer, spacing);
        let axis = Position { x: 1.0, z: 0.6 * fraction(hash(0x71d6e, seed, 0)) - 0.3 };
        Self {
            style,
            has_own_valley,
            bend: [noise(0, 0.42), noise(1, 0.42), noise(2, 0.15), noise(3, 0.15)],
            swell: [noise(4, 0.5), noise(5, 0.24), noise(6, 0.36)],
            axis: axis * (1.0 / axis.length()),
            islands: if style == Style::Archipelago { islands(seed) } else { Vec::new() },
        }
    }

    pub fn bent(&mut self, at: Position) -> Position {
        let [east, south, fine_east, fine_south] = self.bend.each_mut().map(|noise| stretch(noise.at(at)));
        at + Position { x: east, z: south } * 0.15 + Position { x: fine_east, z: fine_south } * 0.045
    }

    /// From 0 to 1, and down to -1 under the sea.
    pub fn height(&mut self, at: Position) -> f64 {
        let bent = self.bent(at);
        let swell = 0.5 + 0.5 * stretch(0.8 * self.swell[0].at(at) + 0.45 * self.swell[1].at(at));
        let (along, aside) = (self.axis.dot(bent), self.axis.cross(bent));
        let winding = stretch(self.swell[2].at(Position { x: along, z: 0.0 }));
        match self.style {
            Style::Valley if !self.has_own_valley => 0.72 + 0.26 * swell,
            Style::Canyon if !self.has_own_valley => 0.88 + 0.1 * swell,
            Style::Dunes => 0.25 + 0.75 * swell,
            Style::Hills => ease(0.15 + (aside + 0.35 * winding).abs() / 0.3) * (0.65 + 0.35 * swell),
            Style::Mountains => {
                let from_the_river = (aside - 0.3 + 0.3 * winding).abs();
                ease(0.12 + from_the_river / 0.6) * (0.55 + 0.45 * swell)
            }
            Style::Ridge => {
                let body = ease(1.15 - aside.abs() / 0.85);
                0.04 * swell + body * (0.7 + 0.26 * swell)
            }
            Style::Valley => {
                let wall = ease(((aside + 0.1 * winding).abs() + 0.03) / 0.7);
                0.02 * (1.0 - along).clamp(0.0, 2.0) + wall * (0.7 + 0.26 * swell)
            }
            Style::Basin => {
                let gap = ease(along / 0.3) * ease(1.0 - aside.abs() / 0.4);
                mix(0.01 * swell, (0.7 + 0.3 * swell) * (1.0 - 0.8 * gap), ease((bent.length() - 0.12) / 0.7))
            }
            Style::Canyon => {
                let wall = ease(((aside + 0.25 * winding).abs() - 0.03) / 0.25);
                0.02 * (1.0 - along).clamp(0.0, 2.0) + wall * (0.86 + 0.1 * swell)
            }
            Style::Coast => {
                shore(0.45 - aside + 0.15 * winding + 0.2 * (swell - 0.5), 1.0, 0.6 + 0.4 * swell)
            }
            Style::Island => shore(0.8 - bent.length() + 0.2 * (swell - 0.5), 0.65, 0.75 + 0.25 * swell),
            Style::Archipelago => {
                let at = at + (bent - at) * 0.7;
                let (mut nearest, mut next) = ((f64::MIN, 1.0), -9.0_f64);
                for &(centre, radius) in &self.islands {
                    let inland = radius - (at - centre).length() + 0.1 * (swell - 0.5);
                    next = next.max(inland.min(nearest.0));
                    nearest = if inland > nearest.0 { (inland, radius) } else { nearest };
                }
                // A strait parts two that would touch.
                let (inland, radius) = nearest;
                shore(inland.min((inland - next) / 2.0 - 0.025), 0.5 * radius, (1.9 * radius).min(1.0))
            }
        }
    }
}

/// The height so far inland, where the land takes `run` to reach `top`.
pub fn shore(inland: f64, run: f64, top: f64) -> f64 {
    if inland < 0.0 {
        return -ease(0.5 - inland / 0.6) * 2.0 + 1.0;
    }
    let share = (inland / run).min(1.0);
    top * mix(share, ease(share), 0.6)
}

/// The largest first, each where it has the most room of a few spots.
fn islands(seed: i64) -> Vec<(Position, f64)> {
    let mut islands: Vec<(Position, f64)> = Vec::new();
    for (number, radius) in (0..).zip([0.66, 0.42, 0.28, 0.2, 0.16, 0.13, 0.11, 0.1]) {
        let spot = |attempt: i64| {
            let along = |axis| {
                (2.0 * fraction(hash(hash(0x151e, seed, axis), number, attempt)) - 1.0) * (0.95 - radius)
            };
            Position { x: along(0), z: along(1) }
        };
        let from_others =
            |at: &Position| islands.iter().map(|it| (*at - it.0).length() - it.1).reduce(f64::min);
        let room = |at: &Position| from_others(at).unwrap_or(at.length());
        let best = (0..60).map(spot).max_by(|one, other| room(one).total_cmp(&room(other)));
        islands.extend(best.map(|centre| (centre, radius)));
    }
    islands
}
