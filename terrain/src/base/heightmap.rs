//! An image as the land.

use std::{fmt, sync::Arc};

use spawnite_protocol::{
    Problem, RemedyAction, limits,
    map_file::{Fit, Heightmap},
    wording::{number, quoted},
};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Library, Raster, check_public_path,
    geometry::{Position, mix},
    rasters::Heights,
    units::exact_millimetres,
};

/// An image laid on a map: where its samples lie, and how high.
#[derive(Clone)]
pub struct LaidImage {
    raster: Arc<Raster>,
    /// Samples in a millimetre, east and south.
    density: [f64; 2],
    /// A sample's height in millimetres is `foot + rise × sample`.
    foot: f64,
    rise: f64,
}

impl LaidImage {
    /// `map_size` is in millimetres.
    pub fn new(entry: &Heightmap, library: &Library, map_size: f64) -> Result<Self, Problem> {
        if entry.file.starts_with('/') || check_public_path(&entry.file).is_err() {
            return Err(Problem::invalid(format!(
                "{} is not a file beside the map: put the image there, and give its name",
                quoted(&entry.file)
            )));
        }
        let Some(images) = &library.images else { return Ok(Self::stand_in(entry, map_size)) };
        let raster = images.0.image(&entry.file)?;
        let [lowest, highest] = if raster.is_in_metres() { raster.span } else { [0.0, u16::MAX.into()] };
        let (min, max) = match (entry.min, entry.max, raster.is_in_metres()) {
            (min, Some(max), false) => (min.unwrap_or(0.0), max),
            (_, None, false) => {
                return Err(Problem::invalid(format!(
                    "{} does not say how high it is: give max, the height of white",
                    quoted(&entry.file)
                )));
            }
            (Some(min), None, true) => (min, min + highest - lowest),
            (min, max, true) => (min.unwrap_or(lowest), max.unwrap_or(highest)),
        };
        if entry.max.is_some() && max <= min {
            return Err(Problem::invalid(format!(
                "max is {} m, and must be above min, which is {} m",
                number(max),
                number(min)
            )));
        }
        if min.abs().max(max.abs()) > limits::HEIGHT_METRES {
            return Err(Problem::limit(format!(
                "its heights run from {} to {} m, and heights stay within ±{} m",
                number(min),
                number(max),
                limits::HEIGHT_METRES
            ))
            .remedy_for(RemedyAction::SetParameter, "max", "give min and max"));
        }
        let rise = if highest > lowest { (max - min) / (highest - lowest) * 1000.0 } else { 0.0 };
        let spans = fitted([raster.width - 1, raster.height - 1], entry.fit);
        let density = spans.map(|span| span / entry.size.map_or(map_size, exact_millimetres));
        Ok(Self { density, foot: min * 1000.0 - lowest * rise, rise, raster })
    }

    /// For a merge, which has no images and asks only whether two bases are the same: low ground that any
    /// other entry changes all over.
    fn stand_in(entry: &Heightmap, map_size: f64) -> Self {
        let identity = xxh3_64(format!("{entry:?}").as_bytes());
        let levels =
            identity.to_le_bytes().as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
        let raster = Arc::new(Raster::new(2, 2, Heights::Levels(levels), identity));
        Self { raster, density: [1.0 / map_size; 2], foot: 0.0, rise: 1.0 / 256.0 }
    }

    /// Its lowest and its highest height, in millimetres.
    pub fn span(&self) -> [f64; 2] {
        self.raster.span.map(|sample| self.foot + self.rise * sample)
    }

    /// Millimetres, bilinear between samples. Beyond the image it is the edge's height.
    pub fn height(&self, position: Position) -> f64 {
        let split = |coordinate: f64, samples: usize| {
            let last = (samples - 1) as f64;
            let index = (coordinate + last / 2.0).clamp(0.0, last);
            (index as usize, (index as usize + 1).min(samples - 1), index - f64::from(index as u32))
        };
        let (west, east, x) = split(position.x * self.density[0], self.raster.width);
        let (north, south, z) = split(position.z * self.density[1], self.raster.height);
        let along = |row| mix(self.raster.sample(west, row), self.raster.sample(east, row), x);
        self.foot + self.rise * mix(along(north), along(south), z)
    }
}

/// How much of an image's width and of its height the map's side covers.
pub fn fitted([width, height]: [usize; 2], fit: Fit) -> [f64; 2] {
    match fit {
        Fit::Stretch => [width, height],
        Fit::Crop => [width.min(height); 2],
        Fit::Pad => [width.max(height); 2],
    }
    .map(|span| span as f64)
}

impl PartialEq for LaidImage {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.raster.identity, it.density, it.foot, it.rise);
        key(self) == key(other)
    }
}

impl fmt::Debug for LaidImage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the image {:016x}", self.raster.identity)
    }
}
