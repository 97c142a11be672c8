//! An image as the land.

use std::{fmt, sync::Arc};

use spawnite_protocol::{
    Problem, RemedyAction, limits,
    map_file::{Fit, Heightmap},
    wording::{number, quoted},
};
use spawnite_rasters::Heights;
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Library, Raster, check_public_path,
    geometry::{Extent, Position, mix},
    units::exact_millimetres,
};

/// An image laid on a map: where its samples lie, and how high.
#[derive(Clone)]
pub struct LaidImage {
    raster: Arc<Raster>,
    centre: Position,
    /// Samples in a millimetre, east and south.
    density: [f64; 2],
    /// A sample's height in millimetres is `foot + rise × sample`.
    foot: f64,
    rise: f64,
}

impl LaidImage {
    pub fn new(entry: &Heightmap, library: &Library, map: Extent) -> Result<Self, Problem> {
        if entry.file.starts_with('/') || check_public_path(&entry.file).is_err() {
            return Err(Problem::invalid(format!(
                "{} is not a file beside the map: put the image there, and give its name",
                quoted(&entry.file)
            )));
        }
        let (centre, covered) = match entry.size {
            Some(size) if size.shorter() < 0.01 => {
                return Err(Problem::invalid(format!("size is {size}: give 0.01 m or more")));
            }
            Some(size) => {
                (entry.center.unwrap_or_default().into(), [size.width, size.depth].map(exact_millimetres))
            }
            None => (map.centre(), [map.max.x - map.min.x, map.max.z - map.min.z]),
        };
        let Some(images) = &library.images else { return Ok(Self::stand_in(entry, centre, covered)) };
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
        let density = densities([raster.width - 1, raster.height - 1], covered, entry.fit);
        Ok(Self { centre, density, foot: min * 1000.0 - lowest * rise, rise, raster })
    }

    /// For a merge, which has no images and asks only whether two bases are the same: low ground that any
    /// other entry changes all over.
    fn stand_in(entry: &Heightmap, centre: Position, covered: [f64; 2]) -> Self {
        let identity =
            xxh3_64(format!("{:?}", Heightmap { size: None, center: None, ..entry.clone() }).as_bytes());
        let levels =
            identity.to_le_bytes().as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
        let raster = Arc::new(Raster::new(2, 2, Heights::Levels(levels), identity));
        Self { raster, centre, density: covered.map(f64::recip), foot: 0.0, rise: 1.0 / 256.0 }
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
        let position = position - self.centre;
        let (west, east, x) = split(position.x * self.density[0], self.raster.width);
        let (north, south, z) = split(position.z * self.density[1], self.raster.height);
        let along = |row| mix(self.raster.sample(west, row), self.raster.sample(east, row), x);
        self.foot + self.rise * mix(along(north), along(south), z)
    }
}

/// An image's samples to each unit of the ground that it is fitted to, east and south.
pub fn densities(spans: [usize; 2], covered: [f64; 2], fit: Fit) -> [f64; 2] {
    let [across, down] = [0, 1].map(|axis| spans[axis] as f64 / covered[axis]);
    match fit {
        Fit::Stretch => [across, down],
        Fit::Crop => [across.min(down); 2],
        Fit::Pad => [across.max(down); 2],
    }
}

impl PartialEq for LaidImage {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.raster.identity, it.centre, it.density, it.foot, it.rise);
        key(self) == key(other)
    }
}

impl fmt::Debug for LaidImage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the image {:016x}", self.raster.identity)
    }
}
