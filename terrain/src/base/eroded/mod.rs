//! Generator 2's recipes: a style's outline, steered by a sketch, and eroded.
//!
//! It is eroded when first read, on a grid of its own that does not depend on the map's.

mod design;
mod outline;
mod sketch;
mod surface;

use std::{
    convert::Infallible,
    fmt,
    sync::{Arc, OnceLock},
};

pub use design::Design;
use spawnite_protocol::map_file::Style;
pub use surface::Surface;
use xxhash_rust::xxh3::xxh3_64;

use crate::{Engine, ImageSource, Library, erosion::FloatGrid, geometry::Position, progress::Steps};

pub struct ErodedLand {
    pub design: Design,
    cache: Option<Arc<dyn ImageSource>>,
    grid: OnceLock<FloatGrid>,
}

impl ErodedLand {
    pub fn new(design: Design, library: &Library) -> Self {
        let cache = library.images.as_ref().map(|images| Arc::clone(&images.0));
        Self { design, cache, grid: OnceLock::new() }
    }

    pub fn surface(&self) -> Surface<'_> {
        Surface::new(&self.design, self.grid())
    }

    /// The flattest dry ground that is low and near the middle, in feature sizes.
    pub fn lowland(&self) -> Position {
        let mut surface = self.surface();
        // It keeps off the beach, and leaves the bottom of a basin for a lake.
        let least = match self.design.style {
            Style::Basin => 0.08,
            _ if self.design.has_sea() => 0.015,
            _ => -1.0,
        };
        let mut cost = |at: Position| {
            let around = [
                (0.0, 0.0),
                (1.0, 0.0),
                (0.0, 1.0),
                (-1.0, 0.0),
                (0.0, -1.0),
                (0.7, 0.7),
                (-0.7, 0.7),
                (0.7, -0.7),
                (-0.7, -0.7),
            ];
            let heights = around.map(|(x, z)| surface.height(at + Position { x, z } * 0.07));
            let [low, high] =
                heights.iter().fold([1.0_f64, -1.0_f64], |[low, high], &it| [low.min(it), high.max(it)]);
            let wetness = 30.0 * (least - low).max(0.0);
            high - low + wetness + 0.15 * high + 0.05 * at.length()
        };
        let spots = (-22..=22)
            .flat_map(|z| (-22..=22).map(move |x| Position { x: x.into(), z: z.into() } * (1.0 / 32.0)));
        let costs = spots.map(|at| (cost(at), at));
        costs.min_by(|one, other| one.0.total_cmp(&other.0)).map(|it| it.1).unwrap_or_default()
    }

    fn grid(&self) -> &FloatGrid {
        self.grid.get_or_init(|| {
            let key = xxh3_64(format!("2 {:?}", self.design).as_bytes());
            let cached =
                self.cache.as_ref().and_then(|cache| decode(&cache.cached_land(key)?, self.design.size()));
            cached.unwrap_or_else(|| {
                let steps = Steps::filling(0.5, 200);
                let report = |_| {
                    steps.advance();
                    Ok::<_, Infallible>(())
                };
                // On one thread: one that waits on rayon inside a `OnceLock` may be handed a job that asks for it again.
                let Ok(grid) = self.design.erode(Engine::default().with_threads_from(usize::MAX), &report);
                self.cache.iter().for_each(|cache| cache.cache_land(key, &encode(&grid)));
                grid
            })
        })
    }
}

/// The values, and then their hash.
fn encode(grid: &FloatGrid) -> Vec<u8> {
    let mut bytes: Vec<u8> = grid.values.iter().flat_map(|value| value.to_le_bytes()).collect();
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// None if the bytes are damaged.
fn decode(bytes: &[u8], [columns, rows]: [usize; 2]) -> Option<FloatGrid> {
    let (values, hash) = bytes.split_last_chunk()?;
    let is_whole = values.len() == 4 * columns * rows && xxh3_64(values) == u64::from_le_bytes(*hash);
    let values = values.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value));
    is_whole.then(|| FloatGrid { columns, rows, values: values.collect() })
}

impl PartialEq for ErodedLand {
    fn eq(&self, other: &Self) -> bool {
        self.design == other.design
    }
}

impl fmt::Debug for ErodedLand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.design.fmt(f)
    }
}
