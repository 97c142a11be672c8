//! Which parts a map's build has, worked out before any is made.

use std::collections::BTreeMap;

use rayon::prelude::*;
use spawnite_protocol::{Problem, map_file::Family};

use super::{
    area::{self, PART, Places},
    part::{Layer, Part},
};
use crate::{Map, grid::Rect};

/// Outside the chosen area, the ground has at most this many samples across the map.
const SCENERY_SAMPLES: usize = 2048;
/// Finer levels than this cost as much to make as full detail does.
const FINEST_SCENERY_LEVEL: u8 = 2;
/// Nearer than this level is seen from, the trees themselves are drawn.
const FINEST_FOREST_LEVEL: u8 = 2;
/// Each level reaches this many of its parts past the chosen area, so that the ground grows coarser by steps.
const GROUND_MARGIN: usize = 2;
/// And trees this many of theirs, which is as far as they are drawn.
const SCATTER_MARGIN: usize = 4;
/// How many batches of each sort an estimate makes.
const SAMPLED_BATCHES: usize = 4;

pub struct BuildPlan<'a> {
    pub(super) map: &'a Map,
    /// The parts in a batch are made from the same tiles, which can then leave the cache.
    pub(super) batches: Vec<Vec<Part>>,
    /// The share of the map's cells that is in full detail.
    pub detail: f64,
}

/// A few batches that stand for many.
pub struct BuildSample<'a> {
    map: &'a Map,
    batches: Vec<&'a [Part]>,
    /// How many times its own work it stands for.
    pub weight: f64,
}

impl<'a> BuildPlan<'a> {
    pub fn new(map: &'a Map) -> Result<Self, Problem> {
        map.obstacle().map_or(Ok(()), Err)?;
        let (detailed, cells) = (area::detailed(map)?, map.grid_spec().cell_count());
        let level_with = |samples: usize| cells.longer().div_ceil(samples).next_power_of_two().ilog2() as u8;
        let scenery = level_with(SCENERY_SAMPLES).max(FINEST_SCENERY_LEVEL);

        let mut batches = BTreeMap::<_, Vec<Part>>::new();
        let mut add = |layer: Layer, places: &Places| {
            let level = layer.channel_and_level().1;
            let shift = u8::from(level == 0);
            for &place in places {
                let batch = (level.max(1), place.0 >> shift, place.1 >> shift);
                batches.entry(batch).or_default().push(Part { layer, place });
            }
        };
        add(Layer::Ground(0), &detailed);
        add(Layer::Scatter(0), &detailed);
        for level in 1..=level_with(PART) {
            let places = match level < scenery {
                true => area::around(&detailed, level, GROUND_MARGIN, cells),
                false => area::everywhere(cells, PART << level),
            };
            add(Layer::Ground(level), &places);
            if level >= FINEST_FOREST_LEVEL {
                add(Layer::Forest(level), &places);
            }
        }
        add(Layer::Scatter(1), &area::around(&detailed, 1, SCATTER_MARGIN, cells));

        let held: usize = detailed.iter().map(|&place| area::cells_of(place, PART, cells).area()).sum();
        let detail = held as f64 / cells.whole().area() as f64;
        Ok(Self { map, batches: batches.into_values().collect(), detail })
    }

    /// Works out what all the parts share.
    pub fn prepare(&self) {
        let corner = Rect::square(1);
        self.map.heights(corner);
        corner.tiles().for_each(|index| drop(self.map.standing(index, &Family::ALL)));
    }

    /// A sample of each sort of batch, spread over the map.
    pub fn samples(&self) -> Vec<BuildSample<'_>> {
        let mut sorts = BTreeMap::<Layer, Vec<&[Part]>>::new();
        self.batches.iter().for_each(|batch| sorts.entry(batch[0].layer).or_default().push(batch));
        let parts_in = |batches: &[&[Part]]| batches.iter().map(|batch| batch.len()).sum::<usize>() as f64;
        let mut samples = Vec::new();
        for all in sorts.into_values() {
            let count = all.len().min(SAMPLED_BATCHES);
            // Even steps would all fall in one column of a square.
            let pick = |number: usize| (number as f64 + (0.5 + number as f64 * 0.618).fract()) / count as f64;
            let batches = Vec::from_iter((0..count).map(|it| all[(pick(it) * all.len() as f64) as usize]));
            samples.push(BuildSample { map: self.map, weight: parts_in(&all) / parts_in(&batches), batches });
        }
        samples
    }
}

impl BuildSample<'_> {
    /// Makes its files, and gives the length of each.
    pub fn lengths(&self) -> Vec<usize> {
        let lengths = |batch: &&[Part]| {
            Vec::from_iter(batch.iter().filter_map(|part| part.file(self.map)).map(|file| file.len()))
        };
        self.batches.par_iter().flat_map_iter(lengths).collect()
    }
}
