//! What lies past the map's edge: the sea where the edge is under it, and elsewhere a plain.

use std::f64::consts::TAU;

use spawnite_protocol::Spot;

use crate::{
    geometry::{Extent, mix},
    pictures::{
        colour::Rgb,
        ground::{Ground, Sheet},
    },
};

const BEARINGS: usize = 128;
/// Each bearing pools this many either side, so that a stream's mouth opens no ocean.
const POOLED: usize = 6;

pub struct Surroundings {
    /// The height of the sea and of the plain.
    pub level: f64,
    /// The mean colour of the dry edge.
    pub colour: Rgb,
    middle: Spot,
    /// The share of the edge that is under the sea, by bearing from the middle.
    wetness: Vec<f64>,
}

impl Surroundings {
    /// `sheet` holds the whole map.
    pub fn new(sheet: &Sheet, map: Extent) -> Self {
        let (min, max) = (map.min.spot(), map.max.spot());
        let middle = Spot::new((min.x + max.x) / 2.0, (min.z + max.z) / 2.0);
        let at_bearing = |index: usize| {
            let (z, x) = (index as f64 / BEARINGS as f64 * TAU).sin_cos();
            let out = ((max.x - middle.x) / x.abs()).min((max.z - middle.z) / z.abs());
            sheet.at(Spot::new(middle.x + x * out, middle.z + z * out))
        };
        let edge: Vec<Ground> = (0..BEARINGS).map(at_bearing).collect();
        let is_wet = |ground: &&Ground| ground.height < sheet.sea;
        let pooled = |index: usize| {
            let near = edge.iter().cycle().skip(index + BEARINGS - POOLED).take(2 * POOLED + 1);
            near.filter(is_wet).count() as f64 / (2 * POOLED + 1) as f64
        };
        let dry: Vec<Rgb> = edge.iter().filter(|it| !is_wet(it)).map(|it| it.colour).collect();
        let lowest = edge.iter().map(|it| it.height).fold(f32::MAX, f32::min);
        Self {
            level: lowest.max(sheet.sea).into(),
            colour: dry.iter().fold(Rgb::default(), |sum, &it| sum + it) * (dry.len().max(1) as f32).recip(),
            middle,
            wetness: (0..BEARINGS).map(pooled).collect(),
        }
    }

    pub fn is_sea(&self, spot: Spot) -> bool {
        let turn = (spot.z - self.middle.z).atan2(spot.x - self.middle.x) / TAU;
        let bearing = turn.rem_euclid(1.0) * BEARINGS as f64;
        let [one, other] = [0, 1].map(|next| self.wetness[(bearing as usize + next) % BEARINGS]);
        mix(one, other, bearing.fract()) > 0.4
    }
}
