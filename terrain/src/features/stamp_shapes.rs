//! The built-in stamps, and a game's own. Each is a height over the square from -1 to 1.

use std::sync::Arc;

use spawnite_protocol::{
    Code, Problem,
    edit::{BUILT_IN_STAMPS, Relief},
    wording::unknown,
};

use crate::{
    geometry::{Position, ease, mix},
    noise::{Noise, stretch},
};

const FIRST_LAYER: usize = 500;

#[derive(Clone)]
pub enum StampShape {
    BuiltIn { profile: fn(Spot) -> f64, noises: Box<[Noise; 5]> },
    Image(Arc<Relief>),
}

/// What a profile knows of a place on the stamp.
#[derive(Clone, Copy)]
pub struct Spot {
    at: Position,
    /// From the middle, with the outline made uneven.
    out: f64,
    /// Spurs and gullies that run down from the middle, from 0 to 1. It is 1 at the middle.
    spurs: f64,
    /// Small bumps, from -1 to 1.
    grit: f64,
}

impl StampShape {
    /// With the height that suits it, for a stamp of radius 1.
    pub fn of(name: &str, image: Option<&Arc<Relief>>, seed: Option<i64>) -> Result<(Self, f64), Problem> {
        let (profile, proportion): (fn(Spot) -> f64, f64) = match (image, name) {
            (Some(_), _) if seed.is_some_and(|seed| seed != 0) => {
                return Err(Problem::invalid(
                    "seed would do nothing, since it varies only the built-in stamps: leave it out",
                ));
            }
            (Some(image), _) => return Ok((Self::Image(Arc::clone(image)), 0.5)),
            (None, "mountain") => (mountain, 0.7),
            (None, "crater") => (crater, 0.22),
            (None, "mesa") => (mesa, 0.3),
            (None, "dune") => (dune, 0.16),
            (None, "volcano") => (volcano, 0.55),
            (None, other) => {
                return Err(Problem::new(Code::UnknownStamp, unknown("stamp", other, &BUILT_IN_STAMPS)));
            }
        };
        let mut layers = FIRST_LAYER..;
        let noises = [0.3, 0.3, 0.16, 0.075, 0.035]
            .map(|spacing| Noise::new(seed.unwrap_or(0), layers.next().unwrap_or_default(), spacing));
        Ok((Self::BuiltIn { profile, noises: Box::new(noises) }, proportion))
    }

    pub fn height(&mut self, at: Position) -> f64 {
        let (profile, noises) = match self {
            Self::Image(image) => return sample(image, at),
            Self::BuiltIn { profile, noises } => (profile, noises),
        };
        let ([outline, broad, middling, fine, grit], length) = (&mut **noises, at.length());
        if length >= 1.0 {
            return 0.0;
        }
        // Squeezed toward a ring, noise changes less on the way out than on the way round.
        let radial = at * ((0.3 + 0.35 * length) / (length + 0.12));
        let crest = |noise: &mut Noise, at| 1.0 - stretch(noise.at(at)).abs();
        let spurs = 0.58 * crest(broad, radial)
            + 0.29 * crest(middling, radial)
            + 0.13 * crest(fine, (radial + at) * 0.5);
        profile(Spot {
            at,
            out: length * (1.0 + 0.2 * (1.0 - length * length) * stretch(outline.at(at))),
            spurs: mix(1.0, spurs, ease(length / 0.22)),
            grit: stretch(grit.at(at)),
        })
    }
}

fn mountain(Spot { out, spurs, .. }: Spot) -> f64 {
    let body = (1.0 - out).max(0.0);
    body * mix(body, 1.0, 0.5) * (0.62 + 0.38 * spurs)
}

/// Its floor is at -1, and its rim stands above the ground.
fn crater(Spot { at, out, spurs, .. }: Spot) -> f64 {
    const RIM: f64 = 0.56;
    let (out, rim) = (mix(at.length(), out, 0.4), 0.25 + 0.15 * spurs);
    if out < RIM {
        let wall = ((out / RIM - 0.3) / 0.7).max(0.0);
        mix(-1.0, rim, mix(wall * wall, ease(wall), 0.5))
    } else {
        let apron = ((1.0 - out) / (1.0 - RIM)).max(0.0);
        rim * apron * apron
    }
}

/// A level top, a cliff, and a skirt of scree.
fn mesa(Spot { at, out, spurs, grit }: Spot) -> f64 {
    let out = out + (0.16 * (0.6 - spurs) + 0.012 * grit) * (1.0 - at.length());
    let skirt = ((1.0 - out) / 0.5).clamp(0.0, 1.0);
    0.58 * ease((0.5 - out) / 0.09 + 0.3) + 0.42 * skirt * mix(skirt, 1.0, 0.3)
}

/// A crescent with its long slope to the west, and its horns and its slip face to the east.
fn dune(Spot { at, out, .. }: Spot) -> f64 {
    let waver = out - at.length();
    let (east, girth) = (at.x - 0.9 * at.z * at.z + waver, ease(1.0 - at.z.abs() / 0.85));
    let section = if east < 0.0 {
        let windward = (1.0 + east / 0.95).max(0.0);
        mix(windward, ease(windward), 0.6)
    } else {
        (1.0 - east / (0.05 + 0.23 * girth)).max(0.0)
    };
    section * girth
}

fn volcano(Spot { at, out, spurs, .. }: Spot) -> f64 {
    const LIP: f64 = 0.17;
    let out = mix(at.length(), out, 0.5);
    if out < LIP {
        return mix(0.76, 1.0, ease(out / LIP));
    }
    let flank = ((1.0 - out) / (1.0 - LIP)).max(0.0);
    flank * mix(flank, 1.0, 0.35) * mix(1.0, 0.72 + 0.28 * spurs, ease((out - LIP) / 0.3))
}

/// Bilinear, with the corner pixels at the square's corners. Outside it is 0.
fn sample(image: &Relief, at: Position) -> f64 {
    if at.chebyshev_length() > 1.0 + 1e-9 {
        return 0.0;
    }
    let split = |coordinate: f64, pixels: usize| {
        let place = ((coordinate + 1.0) / 2.0).clamp(0.0, 1.0) * (pixels - 1) as f64;
        (place as usize, (place as usize + 1).min(pixels - 1), place.fract())
    };
    let ((west, east, x), (north, south, z)) = (split(at.x, image.width), split(at.z, image.height));
    let row = |row: usize| {
        let pixel = |column: usize| f64::from(image.values[row * image.width + column]);
        mix(pixel(west), pixel(east), x)
    };
    mix(row(north), row(south), z) / f64::from(u16::MAX)
}
