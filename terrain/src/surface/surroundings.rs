//! All that conditions may ask of the ground on one tile.

use std::sync::Arc;

use super::{
    ShownTile, Site, Sites,
    drainage::{self, DrainageWindow, Runoff},
    relief::Relief,
};
use crate::{
    document::Channel,
    geometry::{Extent, Position},
    grid::{GridSize, Lattice, TILE, Tile},
    materials::MaterialId,
    noise::{Noise, stretch},
};

/// These keep the patches and the rough edges apart from the hills' own layers of noise.
const PATCH_LAYER: usize = 101;
const EDGE_LAYERS: [usize; 2] = [102, 103];

/// What some conditions read, besides the height and the slope. Lengths are in millimetres.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Needs {
    /// How far to look for water. None if they ignore it.
    pub water: Option<f64>,
    /// How far ridges and hollows are measured.
    pub relief: Option<f64>,
    pub drainage: bool,
    /// Which material each cell shows.
    pub materials: bool,
    /// Painted masks and biomes.
    pub painted: Vec<Channel>,
}

impl Needs {
    #[must_use]
    pub fn and(mut self, other: &Self) -> Self {
        let most = |one: Option<f64>, other: Option<f64>| one.into_iter().chain(other).reduce(f64::max);
        self.painted.extend(&other.painted);
        self.painted.sort();
        self.painted.dedup();
        Self {
            water: most(self.water, other.water),
            relief: most(self.relief, other.relief),
            drainage: self.drainage || other.drainage,
            materials: self.materials || other.materials,
            painted: self.painted,
        }
    }

    /// The samples beyond a tile whose heights are read for it.
    pub fn halo(&self, lattice: &Lattice) -> usize {
        Sites::halo(self.water, lattice).max(self.relief.map_or(0, |reach| samples_in(reach, lattice.step)))
    }

    /// How many samples away a height can make a difference.
    pub fn reach(&self, lattice: &Lattice) -> usize {
        self.halo(lattice).max(if self.drainage { drainage::REACH } else { 0 })
    }
}

pub fn samples_in(reach: f64, step: f64) -> usize {
    ((reach / step + 0.5) as usize).max(1)
}

/// How far the sites stand above the ground around them. It is taken to grow with the reach, where only one is measured.
pub enum Reliefs {
    Summed(Relief),
    /// Of sites that may lie further apart than the reach.
    Coarse(Relief),
    /// For each site of the tile, over the reach at which it was measured.
    PerReach(Vec<f64>),
}

pub struct Surroundings {
    pub seed: i64,
    pub sites: Sites,
    pub relief: Option<Reliefs>,
    pub drainage: Option<DrainageWindow>,
    /// What the cells show, and how many of them the map has. A point has the material of the cell south-east of it.
    pub shown: Option<(Arc<ShownTile>, GridSize)>,
    /// Hundredths at each site. A grid with no paint here is left out.
    pub painted: Vec<(Channel, Arc<Tile>)>,
}

impl Surroundings {
    pub fn extent(&self) -> Extent {
        self.sites.extent()
    }

    pub fn painted(&self, channel: Channel) -> Option<&Tile> {
        self.painted.iter().find(|(own, _)| *own == channel).map(|(_, tile)| &**tile)
    }

    pub fn probe(&self) -> Probe<'_> {
        Probe { ground: self, site: Site::default(), sample: (0, 0), runoffs: None, noises: Vec::new() }
    }
}

/// Reads one site after another. Conditions that ask for the same noise share its value.
pub struct Probe<'a> {
    ground: &'a Surroundings,
    pub site: Site,
    sample: (usize, usize),
    runoffs: Option<[f64; 3]>,
    noises: Vec<KeptNoise>,
}

struct KeptNoise {
    key: (usize, f64),
    noise: Noise,
    last: Option<(Position, f64)>,
}

impl Probe<'_> {
    #[inline]
    pub fn move_to(&mut self, column: usize, row: usize) {
        (self.site, self.sample) = (self.ground.sites.site(column, row), (column, row));
        self.runoffs = None;
    }

    /// From -1 to 1.
    pub fn patches(&mut self, spacing: f64) -> f64 {
        stretch(self.noise(PATCH_LAYER, spacing))
    }

    /// From -1 to 1, with finer bumps on the large ones.
    pub fn edge_noise(&mut self, spacing: f64) -> f64 {
        (1.6 * self.noise(EDGE_LAYERS[0], spacing) + 0.7 * self.noise(EDGE_LAYERS[1], spacing * 0.35))
            .clamp(-1.0, 1.0)
    }

    fn noise(&mut self, layer: usize, spacing: f64) -> f64 {
        let (key, position) = ((layer, spacing), self.site.position);
        let at = self.noises.iter().position(|kept| kept.key == key).unwrap_or_else(|| {
            self.noises.push(KeptNoise {
                key,
                noise: Noise::new(self.ground.seed, layer, spacing),
                last: None,
            });
            self.noises.len() - 1
        });
        let KeptNoise { noise, last, .. } = &mut self.noises[at];
        match *last {
            Some((known, value)) if known == position => value,
            _ => last.insert((position, noise.at(position))).1,
        }
    }

    pub fn relief(&self, reach: f64) -> f64 {
        let ((column, row), step) = (self.sample, self.ground.sites.step());
        match &self.ground.relief {
            None => 0.0,
            Some(Reliefs::Summed(relief)) => relief.at(column, row, samples_in(reach, step)),
            Some(Reliefs::Coarse(relief)) => {
                relief.at(column, row, samples_in(reach, step)) * (reach / step).min(1.0)
            }
            Some(Reliefs::PerReach(shares)) => shares[row % TILE * TILE + column % TILE] * reach,
        }
    }

    #[inline]
    pub fn runoff(&mut self, runoff: Runoff) -> f64 {
        let read = || match &self.ground.drainage {
            Some(drainage) => drainage.at(self.site.position),
            None => drainage::on_an_even_slope(self.site.slope_squared.sqrt()),
        };
        self.runoffs.get_or_insert_with(read)[runoff as usize]
    }

    pub fn material(&self) -> Option<MaterialId> {
        let (shown, cells) = self.ground.shown.as_ref()?;
        let (column, row) = cells.clamp(self.sample.0, self.sample.1);
        Some(shown[row % TILE][column % TILE].material)
    }

    /// From 0 to 1.
    pub fn painted(&self, channel: Channel) -> f64 {
        self.ground.painted(channel).map_or(0.0, |tile| self.share_in(tile))
    }

    /// The same, of one of the surroundings' own tiles.
    #[inline]
    pub fn share_in(&self, tile: &Tile) -> f64 {
        f64::from(tile.0[self.sample.1 % TILE][self.sample.0 % TILE].max(0)) / 100.0
    }
}
