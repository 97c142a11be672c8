//! Decides which seeds of one tile stand.

use std::sync::Arc;

use spawnite_protocol::map_file::Family;

use super::{
    Plant, Plants, SHORE,
    planting::{Kind, Patch, Planting},
    seeds::Seed,
};
use crate::{
    base::PathStretch,
    document::HOLE,
    features::Surfacing,
    geometry::{Extent, Position, mix},
    grid::{Lattice, TILE, Tile, TileIndex, UNTOUCHED},
    noise::{Noise, fraction, hash, stretch},
    surface::{ShownTile, Sites},
};

/// Groves and glades come from a noise with this many millimetres between its lattice points.
const GROVE_SPACING: f64 = 14_000.0;
/// How far groves and glades pull a density from its mean, as a share of the most that they could.
const GROVE_STRENGTH: f64 = 0.85;
const GROVE_LAYER: usize = 200;
/// Trees, bushes and rocks have a girth, and keep this far back from a path's edge. Millimetres.
const PATH_MARGIN: f64 = 700.0;

/// The ground of one tile of cells.
pub struct SowingGround<'a> {
    pub sites: Sites,
    /// None unless a kind asks for a material.
    pub shown: Option<Arc<ShownTile>>,
    pub holes: &'a Tile,
    pub surfacing: &'a Tile,
    /// For each family.
    pub multipliers: [&'a Tile; 4],
    /// No tree or bush stands where the squared slope is over this.
    pub steep_above: f64,
}

/// `ground` is read only if anything may grow on the tile.
pub fn sow<'a>(
    planting: &Planting,
    cells: Lattice,
    index: TileIndex,
    ground: impl FnOnce() -> SowingGround<'a>,
) -> Plants {
    let (part, mut plants) = (index.rect().intersection(cells.whole()), Plants::default());
    if part.is_empty() {
        return plants;
    }
    let extent = cells.extent_of(part).grown(cells.step / 2.0);
    let mut sower = Sower::near(planting, extent);
    if !(0..planting.kinds.len()).any(|number| sower.may_grow(number)) {
        return plants;
    }
    let SowingGround { sites, shown, holes, surfacing, multipliers, steep_above } = ground();
    let paths: Vec<PathStretch> =
        planting.paths.iter().filter_map(|path| path.near(extent.grown(PATH_MARGIN))).collect();

    for (number, kind) in planting.kinds.iter().enumerate() {
        let multipliers = multipliers[kind.family as usize];
        let has_second_grid = multipliers.0.as_flattened().iter().any(|&multiplier| multiplier > 100);
        let grids = usize::from(sower.may_grow(number)) * (1 + usize::from(has_second_grid));
        let mut evaluator = kind.mask.as_ref().map(|mask| mask.evaluator());
        for (grid, seed) in
            (0..grids).flat_map(|grid| kind.grids[grid].around(extent).map(move |seed| (grid, seed)))
        {
            let (column, row) = cells.nearest(seed.position);
            if TileIndex::holding(column, row) != index || !is_inside(cells.map_extent, seed.position) {
                continue;
            }
            let multiplier = multipliers.0[row % TILE][column % TILE];
            let multiplier = if multiplier == UNTOUCHED { 1.0 } else { f64::from(multiplier) / 100.0 };
            let site = sites.site(column, row);
            let share = (multiplier - grid as f64).clamp(0.0, 1.0) * (site.shore / SHORE).clamp(0.0, 1.0);
            if !sower.is_drawn(number, seed, share) || sower.gives_way(number, seed) {
                continue;
            }
            let height = sites.height_at(seed.position);
            let material = shown.as_ref().map(|shown| shown[row % TILE][column % TILE].material);
            let margin = if kind.family == Family::Tuft { 0.0 } else { PATH_MARGIN };
            let is_too_steep = || site.slope_squared.max(sites.slope_squared_at(seed.position)) > steep_above;
            let built = Surfacing::of(surfacing.0[row % TILE][column % TILE]);
            let is_barred = site.depth > 0.0
                || if kind.family == Family::Tuft { built.clears_tufts } else { built.clears_trees }
                || holes.0[row % TILE][column % TILE] == HOLE
                || height < sites.water_at(seed.position)
                || paths.iter().any(|path| path.weight(path.distance(seed.position) - margin) > 0.5)
                || (matches!(kind.family, Family::Tree | Family::Bush) && is_too_steep())
                || evaluator.as_mut().is_some_and(|evaluator| !evaluator.holds(&site, material));
            if !is_barred {
                plants[kind.family as usize].push(plant(number, kind, seed, height));
            }
        }
    }
    for family in &mut plants {
        family.sort_by_key(Plant::key);
        // A spot names one instance of its family.
        family.dedup_by_key(|plant| plant.key());
        family.shrink_to_fit();
    }
    plants
}

/// Whether the seed and the fields put an instance at a position, on either grid, whatever the ground
/// and the multipliers there say just now.
pub fn is_seeded(planting: &Planting, map: Extent, family: Family, position: Position) -> bool {
    let here = Extent::at(position);
    let mut sower = Sower::near(planting, here);
    let kinds = planting.kinds.iter().enumerate().filter(|(_, kind)| kind.family == family);
    let seeds = kinds.flat_map(|(number, kind)| {
        kind.grids.iter().flat_map(move |grid| grid.around(here)).map(move |seed| (number, seed))
    });
    is_inside(map, position)
        && seeds
            .filter(|(_, seed)| seed.position == position)
            .any(|(number, seed)| sower.is_drawn(number, seed, 1.0) && !sower.gives_way(number, seed))
}

fn is_inside(extent: Extent, position: Position) -> bool {
    let Extent { min, max } = extent;
    min.x < position.x && position.x < max.x && min.z < position.z && position.z < max.z
}

fn plant(number: usize, kind: &Kind, seed: Seed, height: f64) -> Plant {
    let scale = mix(kind.scale[0], kind.scale[1], fraction(hash(seed.bits, 2, 0)));
    Plant {
        position: seed.position,
        height: height.round_ties_even() as i32,
        yaw: (hash(seed.bits, 1, 0) % 360) as u16,
        scale: (scale * 1000.0).round().max(1.0) as u32,
        kind: number as u8,
    }
}

/// What the fields alone say of seeds near one tile.
struct Sower<'a> {
    planting: &'a Planting,
    patches: Vec<&'a Patch>,
    groves: [Noise; 4],
}

impl<'a> Sower<'a> {
    fn near(planting: &'a Planting, extent: Extent) -> Self {
        let widest_gap = planting.kinds.iter().map(|kind| kind.grids[0].gap).fold(0.0, f64::max);
        let is_near = |patch: &&Patch| {
            extent.distance(patch.disc.centre) <= patch.disc.reach().max(patch.clearing) + widest_gap
        };
        let groves =
            Family::ALL.map(|family| Noise::new(planting.seed, GROVE_LAYER + family as usize, GROVE_SPACING));
        Self { planting, patches: planting.patches.iter().filter(is_near).collect(), groves }
    }

    fn may_grow(&self, kind: usize) -> bool {
        self.planting.kinds[kind].density > 0.0
            || self.patches.iter().any(|patch| patch.densities[kind] > 0.0)
    }

    /// A seed has one draw, and a smaller share only lowers the bar, so thinning keeps a subset.
    fn is_drawn(&mut self, kind: usize, seed: Seed, share: f64) -> bool {
        let (mut density, mut seed_offset) = (self.planting.kinds[kind].density, 0);
        for patch in &self.patches {
            if (seed.position - patch.disc.centre).length() < patch.clearing {
                return false;
            }
            let weight = patch.disc.weight(seed.position);
            density = mix(density, patch.densities[kind], weight);
            seed_offset = if weight > 0.5 { patch.seed_offset } else { seed_offset };
        }
        let swing = density.min(1.0 - density) * GROVE_STRENGTH;
        let grove = stretch(self.groves[self.planting.kinds[kind].family as usize].at(seed.position));
        fraction(hash(seed.bits, 0, seed_offset)) < (density + swing * grove) * share
    }

    /// Whether any multiplier could make a seed stand. Own kinds are not followed further back.
    fn may_stand(&mut self, kind: usize, seed: Seed) -> bool {
        self.is_drawn(kind, seed, 1.0)
            && (self.planting.kinds[kind].model.is_some() || !self.gives_way(kind, seed))
    }

    /// Built-in kinds of a family settle it by rank. A game's own kind also gives way to what earlier
    /// kinds may sow, and so adding one moves nothing.
    fn gives_way(&mut self, kind: usize, seed: Seed) -> bool {
        let kinds = &self.planting.kinds;
        let own = &kinds[kind];
        let is_rival = |other: usize| other == kind || (own.model.is_none() && kinds[other].model.is_none());
        own.grids[0].gap > 0.0
            && (0..kinds.len()).filter(|&other| kinds[other].family == own.family).any(|other| {
                if is_rival(other) {
                    kinds[other]
                        .grids
                        .iter()
                        .flat_map(|grid| grid.crowding(seed))
                        .any(|rival| rival.bits > seed.bits)
                } else {
                    let mut crowding = kinds[other].grids.iter().flat_map(|grid| grid.crowding(seed));
                    other < kind && crowding.any(|earlier| self.may_stand(other, earlier))
                }
            })
    }
}
