//! The image that a map names as its base.

use spawnite_protocol::{Problem, exchange::ImportOptions, limits};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    error::check_whole,
    formats::{self, Reading},
    samples::{Heights, Samples},
    source::{InputFile, Sidecars},
    tile::{Body, Tile},
    voids::fill_voids,
    window::Window,
};

pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub heights: Heights,
    /// Its lowest and its highest sample.
    pub span: [f64; 2],
    /// A hash of its file.
    pub identity: u64,
}

impl Raster {
    /// Reads a file that a map names. Sculpting is stored as offsets from this, so the result may never change: the
    /// rows are taken in the file's order, with no mask, scale or coordinate system.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self, Problem> {
        let identity = xxh3_64(&bytes);
        let file = InputFile::from_bytes(Some(name.into()), bytes);
        let label = file.label();
        let read = || {
            let tile = formats::open(file, &Sidecars::default(), &ImportOptions::default(), Reading::Stored)?;
            let [width, height] = tile.size;
            check_whole(width as u64, height as u64, 32, limits::IMPORT_BYTES as u64)?;
            Ok(Self::new(width, height, heights_of(tile)?, identity))
        };
        read().map_err(|problem: Problem| problem.within(label))
    }

    pub fn new(width: usize, height: usize, heights: Heights, identity: u64) -> Self {
        let span = match &heights {
            Heights::Levels(levels) => levels
                .iter()
                .fold([u16::MAX, 0], |[low, high], &it| [low.min(it), high.max(it)])
                .map(f64::from),
            Heights::Metres(metres) => metres
                .iter()
                .fold([f32::MAX, f32::MIN], |[low, high], &it| [low.min(it), high.max(it)])
                .map(f64::from),
        };
        Self { width, height, heights, span, identity }
    }

    pub fn is_in_metres(&self) -> bool {
        matches!(self.heights, Heights::Metres(_))
    }

    #[inline]
    pub fn sample(&self, column: usize, row: usize) -> f64 {
        match &self.heights {
            Heights::Levels(levels) => levels[row * self.width + column].into(),
            Heights::Metres(metres) => metres[row * self.width + column].into(),
        }
    }
}

fn heights_of(mut tile: Tile) -> Result<Heights, Problem> {
    let ([width, height], is_metres) = (tile.size, matches!(tile.body, Body::Heights(_)));
    let mut metres = match tile.body {
        Body::Decoded(Samples::Levels(levels)) => return Ok(Heights::Levels(levels)),
        Body::Decoded(Samples::Heights(metres)) => metres,
        _ => {
            let (mut values, scale, offset) = (vec![f32::NAN; width * height], tile.scale, tile.offset);
            tile.read(&Window::whole(tile.size), &mut |column, row, run| {
                for (value, stored) in values[row * width + column..].iter_mut().zip(run) {
                    *value = (f64::from(*stored) * scale + offset) as f32;
                }
            })?;
            if !is_metres {
                return Ok(Heights::Levels(values.into_iter().map(|level| level as u16).collect()));
            }
            values
        }
    };
    fill_voids(&mut metres, width)?;
    Ok(Heights::Metres(metres))
}
