//! How thickly each kind would stand, with no seed drawn.

use spawnite_protocol::map_file::Family;

use super::{
    Kind, Planting, SHORE,
    sow::{Sower, SowingGround},
};
use crate::{
    document::HOLE,
    features::Surfacing,
    geometry::{Extent, Position, mix},
    grid::{TILE, UNTOUCHED},
};

/// Slots along a side of the patch in which a kind's seeds are counted.
const COUNTED_SLOTS: f64 = 24.0;

/// Each kind's instances to a square metre at full density: its seeds, less those that give way to others.
pub fn full_stands(planting: &Planting) -> Vec<f64> {
    let of_kind = |(number, kind): (usize, &Kind)| {
        let grid = kind.grids[0];
        let patch = Extent::at(Position::default()).grown(COUNTED_SLOTS * grid.slot / 2.0);
        let (mut sower, seeds) = (Sower::near(planting, patch), Vec::from_iter(grid.around(patch)));
        let standing = seeds.iter().filter(|&&seed| !sower.gives_way(number, seed)).count();
        standing as f64 / seeds.len() as f64 / (grid.slot / 1000.0).powi(2)
    };
    let counted = |(number, kind)| if planting.grows(number) { of_kind((number, kind)) } else { 0.0 };
    planting.kinds.iter().enumerate().map(counted).collect()
}

/// Calls `visit` with a site, a kind's number and its instances to a square metre. Groves and paths are left aside.
pub fn expect(
    planting: &Planting,
    full_stands: &[f64],
    ground: &SowingGround,
    families: &[Family],
    mut visit: impl FnMut((usize, usize), usize, f64),
) {
    let (extent, mut probe) = (ground.surroundings.extent(), ground.surroundings.probe());
    let patches = Sower::near(planting, extent).patches;
    let grows =
        |(number, kind): &(usize, &Kind)| full_stands[*number] > 0.0 && families.contains(&kind.family);
    let near = |(number, kind): (usize, _)| {
        let kind: &Kind = kind;
        let zone_masks =
            kind.stands.iter().map(|stand| Vec::from_iter(stand.masks.iter().map(|it| it.near(extent))));
        (number, kind, kind.mask.as_ref().map(|mask| mask.near(extent)), Vec::from_iter(zone_masks))
    };
    let kinds = Vec::from_iter(planting.kinds.iter().enumerate().filter(grows).map(near));
    for (column, row) in ground.surroundings.sites.part.samples() {
        let (line, place) = (row % TILE, column % TILE);
        probe.move_to(column, row);
        let (site, built) = (probe.site.clone(), Surfacing::of(ground.surfacing.0[line][place]));
        let is_cleared =
            patches.iter().any(|patch| (site.position - patch.disc.centre).length() < patch.clearing);
        if is_cleared || ground.holes.0[line][place] == HOLE {
            continue;
        }
        for (number, kind, mask, zone_masks) in &kinds {
            let is_barred = site.depth > kind.water_depth.unwrap_or(0.0)
                || if kind.family == Family::Tuft { built.clears_tufts } else { built.clears_trees }
                || (matches!(kind.family, Family::Tree | Family::Bush)
                    && site.slope_squared > ground.steep_above);
            if is_barred {
                continue;
            }
            let zones = ground.ruled.iter().flat_map(|ruled| ruled.zones_at(column, row));
            let thinned = |(zone, share): (usize, f64)| {
                let weight: f64 = zone_masks[zone].iter().map(|mask| mask.weight(&mut probe)).product();
                kind.stands[zone].density * share * weight
            };
            let density: f64 = zones.filter(|(zone, _)| kind.stands[*zone].density > 0.0).map(thinned).sum();
            let density = (patches.iter()).fold(density, |density, patch| {
                mix(density, patch.densities[*number], patch.disc.weight(site.position))
            });
            if density > 0.0 {
                let painted = ground.multipliers[*number].iter().flatten().map(|tile| tile.0[line][place]);
                let multiplier: f64 =
                    painted.filter(|&it| it != UNTOUCHED).map(|it| f64::from(it) / 100.0).product();
                let inland =
                    if kind.water_depth.is_some() { 1.0 } else { (site.shore / SHORE).clamp(0.0, 1.0) };
                let kept =
                    multiplier.min(2.0) * inland * mask.as_ref().map_or(1.0, |mask| mask.weight(&mut probe));
                visit((column, row), *number, density * kept * full_stands[*number]);
            }
        }
    }
}
