//! The colour of each ray: sky, haze, water, ground and the things on it.

use rayon::prelude::*;
use spawnite_protocol::{Spot, pictures::Mode};

use super::{
    camera::Camera,
    crowd::Crowd,
    land::{Hit, Land},
    shade::LandShade,
    surroundings::Surroundings,
    vector::{Ray, Vector},
};
use crate::progress::Steps;
use crate::{
    geometry::{ease, mix},
    noise::{fraction, hash, split},
    pictures::{
        colour::Rgb,
        ground::{Ground, Painter, water_over},
        ink::{Anchor, Area, Canvas, Pixel},
        notes::Viewpoint,
        things::Thing,
    },
};

const HORIZON: Rgb = Rgb::hex(0xd9e6ee);
const ZENITH: Rgb = Rgb::hex(0x4f8fd6);
/// What distance turns things toward, on their way to the horizon's colour.
const HAZE: Rgb = Rgb::hex(0x9dbde2);
/// What lies below the horizon, in a mode whose colours are figures.
const VOID: Rgb = Rgb::hex(0xaebcc6);
const EARTH: Rgb = Rgb::hex(0x5f4f40);
/// The light that a shadow leaves.
const SHADE: f32 = 0.64;
/// Neighbouring pixels that differ by more than this are an edge, and take more rays.
const EDGE: u8 = 14;

pub struct Scene<'a> {
    pub camera: &'a Camera,
    pub land: &'a Land,
    pub crowd: &'a Crowd,
    pub painter: &'a Painter<'a>,
    pub area: Area,
    pub sun: Vector,
    /// These two are for the ground's natural colours alone.
    pub shade: Option<LandShade>,
    pub surroundings: Option<Surroundings>,
    /// The height at which the map's sides end.
    pub floor: f64,
    /// The distance at which haze hides half.
    pub haze: f64,
}

impl Scene<'_> {
    pub fn paint(&self, canvas: &mut Canvas) {
        let (width, height) = (self.area.width() as usize, self.area.height() as usize);
        let centre = |column: usize, row: usize| Pixel { x: column as f64 + 0.5, y: row as f64 + 0.5 };
        let mut first = vec![[0; 4]; width * height];
        let steps = Steps::new(2 * height);
        first.par_chunks_mut(width).enumerate().for_each(|(row, pixels)| {
            steps.advance();
            pixels
                .iter_mut()
                .enumerate()
                .for_each(|(column, pixel)| *pixel = self.colour(centre(column, row)).pixel());
        });
        canvas.pixels[..first.len()].par_chunks_mut(width).enumerate().for_each(|(row, pixels)| {
            steps.advance();
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let index = row * width + column;
                let differs = |other: usize| {
                    first
                        .get(other)
                        .is_some_and(|it| (0..3).any(|part| it[part].abs_diff(first[index][part]) > EDGE))
                };
                *pixel = first[index];
                if [index.wrapping_sub(1), index + 1, index.wrapping_sub(width), index + width]
                    .into_iter()
                    .any(differs)
                {
                    let more = [(0.13, 0.38), (0.38, -0.13), (-0.13, -0.38), (-0.38, 0.13)];
                    let add = |sum, (x, y)| sum + self.colour(centre(column, row).moved(x, y));
                    *pixel = (more.into_iter().fold(Rgb::of(*pixel), add) * 0.2).pixel();
                }
            }
        });
    }

    fn colour(&self, at: Pixel) -> Rgb {
        let ray = self.camera.ray(at);
        let to_level = |around: &Surroundings| (around.level - ray.from.y) / ray.way.y;
        let beyond = self.surroundings.as_ref().map(|around| (around, to_level(around)));
        let beyond = beyond.filter(|(_, distance)| *distance > 0.0 && distance.is_finite());
        let hit = self
            .land
            .hit(&ray, self.floor)
            .filter(|hit| !hit.is_side || beyond.is_none_or(|(_, distance)| distance > hit.distance));
        let behind = match (hit, beyond) {
            (Some(hit), _) => Some(self.ground(at, &ray, &hit)),
            (None, Some((around, distance))) => Some((self.beyond(around, &ray, distance), distance)),
            (None, None) => None,
        };
        let thing = self.crowd.hit(at, &ray, behind.map_or(f64::MAX, |(_, distance)| distance)).map(|hit| {
            let light = 0.62 + 0.12 * hit.normal.y + 0.14 * hit.up + 0.5 * hit.normal.dot(self.sun).max(-0.1);
            (hit.colour * self.shaded(light as f32, ray.at(hit.distance)), hit.distance)
        });
        match thing.or(behind) {
            Some((colour, distance)) => {
                let veil = (distance / (distance + self.haze)) as f32;
                colour.mix(HAZE.mix(HORIZON, veil), veil)
            }
            None => sky(ray.way.y),
        }
    }

    /// Its colour, and the distance to it or to the water over it.
    fn ground(&self, at: Pixel, ray: &Ray, hit: &Hit) -> (Rgb, f64) {
        let point = ray.at(hit.distance);
        if hit.is_side {
            return (EARTH * if point.x.abs() > point.z.abs() { 0.85 } else { 1.0 }, hit.distance);
        }
        let mut ground = hit.sheets.now.at(point.spot());
        let (is_natural, is_wet) =
            (self.painter.mode == Mode::Ground, ground.depth > 0.0 && !ground.cell.is_hole());
        if is_natural && is_wet && ray.way.y < 0.0 {
            // The depth is taken where the ray enters the water, so that a shore does not slide with the eye.
            let distance = (hit.distance + f64::from(ground.depth) / ray.way.y).max(0.0);
            let over = self.land.sheets_at(ray.at(distance)).now.at(ray.at(distance).spot());
            let colour = self.water(if over.depth > 0.0 { &over } else { &ground }, ray, distance);
            return (colour, distance);
        }
        if is_natural && ground.light > SHADE && self.crowd.shades(at, point, hit.distance) {
            ground.light = SHADE;
        }
        ground.light = self.shaded(ground.light, point);
        let [east, south] = ground.gradient.map(f64::from);
        let facing = (ray.way.y - east * ray.way.x - south * ray.way.z).abs()
            / (1.0 + east * east + south * south).sqrt();
        let footprint = hit.distance / self.camera.focal / facing.max(0.05).sqrt();
        let colour = self.painter.colour(hit.sheets, &ground, point.spot(), footprint as f32);
        (if is_natural { colour * mottle(point.spot(), footprint) } else { colour }, hit.distance)
    }

    /// A point's light, less what the land round it takes.
    fn shaded(&self, light: f32, point: Vector) -> f32 {
        let [shadow, occlusion] = self.shade.as_ref().map_or([0.0; 2], |shade| shade.at(point));
        (light - (light - SHADE).max(0.0) * shadow) * (1.0 - 0.3 * occlusion)
    }

    fn beyond(&self, around: &Surroundings, ray: &Ray, distance: f64) -> Rgb {
        let point = ray.at(distance);
        if !around.is_sea(point.spot()) {
            // Faded, so that nobody takes it for the map.
            return around.colour.mix(VOID, 0.35);
        }
        self.water(&self.land.sheets_at(point).now.at(point.spot()), ray, distance)
    }

    /// Beyond the map's edge, the sea deepens.
    fn water(&self, bed: &Ground, ray: &Ray, distance: f64) -> Rgb {
        let (point, map) = (ray.at(distance), self.land.extent());
        let (beyond, half) =
            (map.distance(point.spot().into()), (map.max - map.min).chebyshev_length() / 2.0);
        let settled = (beyond / (beyond + half * 0.6)) as f32;
        let depth = bed.depth.max(0.0) * (1.0 - settled) + 9.0 * settled;
        let colour = water_over(&Ground { depth, light: 1.0, ..*bed });
        colour.mix(sky(0.12 - ray.way.y), 0.04 + 0.55 * (1.0 + ray.way.y.min(0.0)).powi(6) as f32)
    }

    /// The point on the ground or the water at a spot.
    fn surface(&self, spot: Spot) -> Vector {
        let ground = self.land.sheets_at(Vector::over(spot, 0.0)).now.at(spot);
        Vector::over(spot, f64::from(ground.height + ground.depth.max(0.0)))
    }

    /// Whether no ground lies between the eye and a point.
    fn is_in_sight(&self, point: Vector) -> bool {
        let distance = (point - self.camera.eye).length();
        let way = (Vector { y: point.y + 0.2 + distance * 0.004, ..point } - self.camera.eye).unit();
        self.land
            .hit(&Ray { from: self.camera.eye, way }, self.floor)
            .is_none_or(|hit| hit.distance > distance * 0.98)
    }
}

impl Viewpoint for Scene<'_> {
    fn pixel(&self, spot: Spot, y: Option<f64>) -> Option<Pixel> {
        let point = y.map_or_else(|| self.surface(spot), |y| Vector::over(spot, y));
        let is_on_map = self.land.extent().distance(spot.into()) == 0.0;
        self.camera.project(point).filter(|at| is_on_map && self.area.holds(*at) && self.is_in_sight(point))
    }

    fn stretches(&self, line: &[Spot]) -> Vec<Vec<Pixel>> {
        /// Enough to follow the ground, and few enough for the longest line.
        const MOST_PIECES: f64 = 1500.0;
        let length = |pair: &[Spot]| (pair[1].x - pair[0].x).hypot(pair[1].z - pair[0].z);
        let piece = (line.windows(2).map(length).sum::<f64>() / MOST_PIECES)
            .max(self.land.rings[0].sheets.now.step / 2.0);
        let spots = line.windows(2).flat_map(|pair| {
            let pieces = (length(pair) / piece).ceil().min(MOST_PIECES);
            let between = move |share: f64| {
                Spot::new(
                    pair[0].x + (pair[1].x - pair[0].x) * share,
                    pair[0].z + (pair[1].z - pair[0].z) * share,
                )
            };
            (0..pieces as usize).map(move |index| between(index as f64 / pieces))
        });
        let pixels: Vec<Option<Pixel>> =
            spots.chain(line.last().copied()).map(|spot| self.pixel(spot, None)).collect();
        let stretches = pixels.split(Option::is_none).filter(|stretch| stretch.len() > 1);
        stretches.map(|stretch| stretch.iter().flatten().copied().collect()).collect()
    }

    fn anchor(&self, prop: &Thing) -> Option<Anchor> {
        Some(Anchor { at: self.pixel(prop.spot, Some(prop.y + prop.height()))?, radius: Some(3.0) })
    }
}

/// `rise` is the sine of the angle over the horizon.
fn sky(rise: f64) -> Rgb {
    let share = (rise.abs() / (rise.abs() + 0.35) * 1.3) as f32;
    HORIZON.mix(if rise > 0.0 { ZENITH } else { VOID }, share)
}

/// A faint unevenness, without which near ground gives no sense of distance. It fades before it can shimmer.
fn mottle(spot: Spot, footprint: f64) -> f32 {
    let grain = |size: f64| {
        let fade = (1.0 - 2.5 * footprint / size).max(0.0);
        if fade == 0.0 {
            return 0.0;
        }
        let [(column, x), (row, z)] =
            [0.8 * spot.x + 0.6 * spot.z, 0.8 * spot.z - 0.6 * spot.x].map(|it| split(it / size));
        let value = |east: i64, south: i64| fraction(hash(7, column + east, row + south)) - 0.5;
        fade * mix(mix(value(0, 0), value(1, 0), ease(x)), mix(value(0, 1), value(1, 1), ease(x)), ease(z))
    };
    (1.0 + 0.07 * grain(2.3) + 0.07 * grain(0.5) + 0.08 * grain(0.11)) as f32
}
