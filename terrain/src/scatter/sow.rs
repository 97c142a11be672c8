//! Decides which seeds of one tile stand.

use std::sync::Arc;

use spawnite_protocol::map_file::Family;

use super::{
    Kind, Plant, Plants, SHORE,
    planting::{Patch, Planting},
    seeds::{Seed, SeedGrid},
};
use crate::{
    base::PathStretch,
    document::HOLE,
    features::Surfacing,
    geometry::{Extent, Position, Turn, mix},
    grid::{Lattice, TILE, Tile, TileIndex, UNTOUCHED},
    noise::{Noise, fraction, hash, stretch},
    surface::{Ruled, Sites, Surroundings},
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
    pub surroundings: Surroundings,
    /// None unless the map has biomes laid over its own ground.
    pub ruled: Option<Arc<Ruled>>,
    pub holes: &'a Tile,
    pub surfacing: &'a Tile,
    /// For each kind: its family's, and its own.
    pub multipliers: Vec<[Option<&'a Tile>; 2]>,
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
    let may_grow = |(number, kind): (usize, &Kind)| kind.highest_density() > 0.0 || sower.may_grow(number);
    if !planting.kinds.iter().enumerate().any(may_grow) {
        return plants;
    }
    let SowingGround { surroundings, ruled, holes, surfacing, multipliers, steep_above } = ground();
    let (sites, mut probe, mut zones) = (&surroundings.sites, surroundings.probe(), vec![(0, 1.0)]);
    let paths: Vec<PathStretch> =
        planting.paths.iter().filter_map(|path| path.near(extent.grown(PATH_MARGIN))).collect();

    for (number, kind) in planting.kinds.iter().enumerate() {
        let in_a_biome = ruled.iter().flat_map(|it| it.zones()).any(|zone| kind.stands[zone].density > 0.0);
        if !in_a_biome && !sower.may_grow(number) {
            continue;
        }
        let multipliers = || multipliers[number].into_iter().flatten();
        let grids =
            1 + usize::from(multipliers().any(|tile| tile.0.as_flattened().iter().any(|&it| it > 100)));
        let mask = kind.mask.as_ref().map(|mask| mask.near(extent));
        let masks_of =
            |zone: usize| Vec::from_iter(kind.stands[zone].masks.iter().map(|mask| mask.near(extent)));
        let zone_masks: Vec<_> = (0..kind.stands.len()).map(masks_of).collect();
        for (grid, seed) in
            (0..grids).flat_map(|grid| kind.grids[grid].around(extent).map(move |seed| (grid, seed)))
        {
            let (column, row) = cells.nearest(seed.position);
            if TileIndex::holding(column, row) != index || !is_inside(cells.map_extent, seed.position) {
                continue;
            }
            let painted =
                multipliers().map(|tile| tile.0[row % TILE][column % TILE]).filter(|&it| it != UNTOUCHED);
            let multiplier: f64 = painted.map(|hundredths| f64::from(hundredths) / 100.0).product();
            if let Some(ruled) = &ruled {
                zones.clear();
                zones.extend(ruled.zones_at(column, row));
            }
            let (most, share) = (mixed_density(kind, &zones), (multiplier - grid as f64).clamp(0.0, 1.0));
            if !sower.is_drawn(number, seed, most, share) {
                continue;
            }
            probe.move_to(column, row);
            let inland =
                if kind.water_depth.is_some() { 1.0 } else { (probe.site.shore / SHORE).clamp(0.0, 1.0) };
            let kept = share * inland * mask.as_ref().map_or(1.0, |mask| mask.weight(&mut probe));
            let thinned = |&(zone, share): &(usize, f64)| {
                let weight: f64 = zone_masks[zone].iter().map(|mask| mask.weight(&mut probe)).product();
                kind.stands[zone].density * share * weight
            };
            let density: f64 = zones.iter().map(thinned).sum();
            if ((density, kept) != (most, share) && !sower.is_drawn(number, seed, density, kept))
                || sower.gives_way(number, seed)
                || (zones.iter().any(|(zone, _)| *zone > 0) && sower.is_crowded_in(&zones, number, seed))
            {
                continue;
            }
            let (site, height) = (&probe.site, sites.height_at(seed.position));
            let water_depth = kind.water_depth.unwrap_or(0.0);
            let margin = if kind.family == Family::Tuft { 0.0 } else { PATH_MARGIN };
            let is_too_steep = || site.slope_squared.max(sites.slope_squared_at(seed.position)) > steep_above;
            let built = Surfacing::of(surfacing.0[row % TILE][column % TILE]);
            let is_barred = site.depth > water_depth
                || if kind.family == Family::Tuft { built.clears_tufts } else { built.clears_trees }
                || holes.0[row % TILE][column % TILE] == HOLE
                || height + water_depth < sites.water_at(seed.position)
                || paths.iter().any(|path| path.weight(path.distance(seed.position) - margin) > 0.5)
                || (matches!(kind.family, Family::Tree | Family::Bush) && is_too_steep());
            if !is_barred {
                plants[kind.family as usize].push(plant(number, kind, seed, height, sites));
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
/// and the multipliers there say just now. `is_meant` picks the kinds to look at.
pub fn is_seeded(
    planting: &Planting,
    map: Extent,
    is_meant: impl Fn(&Kind) -> bool,
    position: Position,
) -> bool {
    let here = Extent::at(position);
    let mut sower = Sower::near(planting, here);
    let kinds = planting.kinds.iter().enumerate().filter(|(_, kind)| is_meant(kind));
    let seeds = kinds.flat_map(|(number, kind)| {
        kind.grids.iter().flat_map(move |grid| grid.around(here)).map(move |seed| (number, seed))
    });
    is_inside(map, position)
        && seeds.filter(|(_, seed)| seed.position == position).any(|(number, seed)| {
            sower.is_drawn(number, seed, planting.kinds[number].highest_density(), 1.0)
                && !sower.gives_way(number, seed)
        })
}

/// `zones` are those of a cell, each with its share.
fn mixed_density(kind: &Kind, zones: &[(usize, f64)]) -> f64 {
    zones.iter().map(|&(zone, share)| kind.stands[zone].density * share).sum()
}

fn is_inside(extent: Extent, position: Position) -> bool {
    let Extent { min, max } = extent;
    min.x < position.x && position.x < max.x && min.z < position.z && position.z < max.z
}

fn plant(number: usize, kind: &Kind, seed: Seed, height: f64, sites: &Sites) -> Plant {
    let scale = mix(kind.scale[0], kind.scale[1], fraction(hash(seed.bits, 2, 0)));
    let yaw = (hash(seed.bits, 1, 0) % 360) as u16;
    let [pitch, roll] =
        if kind.align > 0.0 { lean(sites.gradient_at(seed.position), kind.align, yaw) } else { [0; 2] };
    Plant {
        position: seed.position,
        height: (height - kind.sink * scale).round_ties_even() as i32,
        yaw,
        pitch,
        roll,
        scale: (scale * 1000.0).round().max(1.0) as u32,
        kind: number as u8,
    }
}

/// The pitch and the roll that tip an instance by a share of the ground's slope.
fn lean(gradient: Position, share: f64, yaw: u16) -> [i8; 2] {
    let rise = gradient.length();
    let (aside, up) = libm::sincos(libm::atan(rise) * share);
    let top = Turn::by(yaw.into()).undo(gradient * (-aside / rise.max(1e-12)));
    [libm::atan2(top.z, up), libm::asin((-top.x).clamp(-1.0, 1.0))]
        .map(|angle| angle.to_degrees().round() as i8)
}

/// What the fields alone say of seeds near one tile.
pub(super) struct Sower<'a> {
    planting: &'a Planting,
    pub patches: Vec<&'a Patch>,
    groves: [Noise; 4],
}

impl<'a> Sower<'a> {
    pub fn near(planting: &'a Planting, extent: Extent) -> Self {
        let widest_gap = planting.kinds.iter().map(|kind| kind.grids[0].gap).fold(0.0, f64::max);
        let is_near = |patch: &&Patch| {
            extent.distance(patch.disc.centre) <= patch.disc.reach().max(patch.clearing) + widest_gap
        };
        let groves =
            Family::ALL.map(|family| Noise::new(planting.seed, GROVE_LAYER + family as usize, GROVE_SPACING));
        Self { planting, patches: planting.patches.iter().filter(is_near).collect(), groves }
    }

    /// Leaves aside the biomes that are laid over the map.
    fn may_grow(&self, kind: usize) -> bool {
        self.planting.kinds[kind].stands[0].density > 0.0
            || self.patches.iter().any(|patch| patch.densities[kind] > 0.0)
    }

    /// A seed has one draw, and a smaller share or density only lowers the bar, so thinning keeps a subset.
    fn is_drawn(&mut self, kind: usize, seed: Seed, mut density: f64, share: f64) -> bool {
        let mut seed_offset = 0;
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

    /// Whether any multiplier could make a seed stand. Only ranked kinds are followed further back.
    fn may_stand(&mut self, kind: usize, seed: Seed) -> bool {
        self.is_drawn(kind, seed, self.planting.kinds[kind].stands[0].density, 1.0)
            && !(self.planting.kinds[kind].is_ranked() && self.gives_way(kind, seed))
    }

    /// Where biomes are laid, the fields alone do not say what else may stand. There all kinds settle it by rank, at
    /// the densities of the seed's own cell, so that a biome moves nothing outside itself.
    fn is_crowded_in(&mut self, zones: &[(usize, f64)], kind: usize, seed: Seed) -> bool {
        let kinds = &self.planting.kinds;
        let (own, gap) = (&kinds[kind], kinds[kind].grids[0].gap);
        let mut others = kinds.iter().enumerate().filter(|&(number, other)| {
            number != kind && other.family == own.family && !(own.is_ranked() && other.is_ranked())
        });
        others.any(|(number, other)| {
            let density = mixed_density(other, zones);
            let rivals = other.grids.iter().filter(|_| density > 0.0 && gap > 0.0);
            let mut rivals =
                rivals.flat_map(|grid| grid.crowding(seed, gap)).filter(|it| it.bits > seed.bits);
            rivals.any(|rival| self.is_drawn(number, rival, density, 1.0) && !self.gives_way(number, rival))
        })
    }

    /// The ranked kinds of a family settle it among themselves. Any other kind also gives way to what those and
    /// earlier kinds may sow, and so adding one moves nothing.
    pub fn gives_way(&mut self, kind: usize, seed: Seed) -> bool {
        let kinds = &self.planting.kinds;
        let (own, gap) = (&kinds[kind], kinds[kind].grids[0].gap);
        let crowding =
            |grids: [SeedGrid; 2]| grids.into_iter().flat_map(move |grid| grid.crowding(seed, gap));
        let outranks = |grids| crowding(grids).any(|rival| rival.bits > seed.bits);
        let mut family =
            kinds.iter().enumerate().filter(|(_, other)| other.family == own.family && gap > 0.0);
        if own.is_ranked() {
            return family.any(|(_, other)| other.ranked_grids.is_some_and(outranks));
        }
        family.any(|(number, other)| match number == kind {
            true => outranks(own.grids),
            false => {
                (number < kind || other.is_ranked())
                    && self.may_grow(number)
                    && crowding(other.grids).any(|earlier| self.may_stand(number, earlier))
            }
        })
    }
}
