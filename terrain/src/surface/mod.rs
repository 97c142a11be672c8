//! What the ground is made of: the rules' result, with the paint on top, and the cover that it grows.

mod coats;
mod conditions;
mod rules;
mod shore;
mod sites;

use std::sync::Arc;

pub use conditions::{Conditions, Scope, slope_squared, water_reach};
pub use rules::Rules;
pub use sites::{Site, Sites};
use spawnite_protocol::map_file::Family;

use crate::{
    Map,
    derived::{Memo, Reading},
    grid::{GridSpec, Lattice, TILE, TileIndex, TileMarks, UNTOUCHED},
    map::{Channel, HOLE},
    materials::MaterialId,
};

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown {
    pub material: MaterialId,
    /// The material itself where there is no overlay.
    pub overlay: MaterialId,
    /// Hundredths.
    pub blend: u8,
}

pub type ShownTile = [[Shown; TILE]; TILE];

impl Shown {
    pub fn plain(material: MaterialId) -> Self {
        Self { material, overlay: material, blend: 0 }
    }

    pub fn mixed(material: MaterialId, overlay: MaterialId, blend: u8) -> Self {
        if blend == 0 || overlay == material {
            Self::plain(material)
        } else {
            Self { material, overlay, blend }
        }
    }

    pub fn overlay(self) -> Option<MaterialId> {
        (self.blend > 0).then_some(self.overlay)
    }
}

/// A map's rules with their result. Snapshots share one while the rules and the base hold.
pub struct Surface {
    pub rules: Rules,
    memo: Memo<ShownTile>,
}

impl Surface {
    pub fn new(rules: Rules, spec: GridSpec) -> Self {
        let reach = rules.water_reach();
        let reading =
            Reading { halo: Sites::halo(reach, &spec.cells()), cells: Vec::new(), sea: reach.is_some() };
        Self { rules, memo: Memo::new(reading, spec.points().side) }
    }

    /// A height can change the rules' result this many cells beyond the cells that it is a corner of.
    pub fn halo(&self) -> usize {
        self.memo.reading().halo
    }
}

impl Map {
    /// What the rules alone give a tile of cells.
    pub(crate) fn ruled(&self, index: TileIndex) -> Arc<ShownTile> {
        let (Surface { rules, memo }, cells) = (&*self.plan.surface, self.grid_spec().cells());
        memo.get(self, index, || rules.apply(&cells, &Sites::read(self, cells, index, rules.water_reach())))
    }

    /// What a tile of cells shows. Paint wins over every rule, and brings its own overlay.
    pub(crate) fn shown(&self, index: TileIndex) -> Arc<ShownTile> {
        let mut shown = self.ruled(index);
        self.coats(index).for_each(|coat| coat.apply_to(Arc::make_mut(&mut shown)));
        shown
    }

    /// Whether each cell of a tile is cut out.
    pub(crate) fn holes(&self, index: TileIndex) -> impl Fn(usize, usize) -> bool + '_ {
        let tile = self.tile(Channel::Holes, index);
        move |column, row| tile.0[row % TILE][column % TILE] == HOLE
    }

    /// How thick the grass grows on each cell of a tile, in hundredths, given what the tile shows.
    pub(crate) fn cover<'a>(
        &'a self,
        index: TileIndex,
        shown: &'a ShownTile,
    ) -> impl Fn(usize, usize) -> u8 + 'a {
        let tufts = self.tile(Channel::Scatter(Family::Tuft), index);
        let (densities, is_hole) = (self.plan.catalogue.cover_densities(), self.holes(index));
        let is_flooded = self.flooded(index);
        move |column, row| {
            let (cell, multiplier) = (shown[row % TILE][column % TILE], tufts.0[row % TILE][column % TILE]);
            let (density, blend) = (|id: MaterialId| densities[usize::from(id.0)], f64::from(cell.blend));
            let grown = density(cell.material) * (100.0 - blend) + density(cell.overlay) * blend;
            let scaled = if multiplier == UNTOUCHED { grown } else { grown * f64::from(multiplier) / 100.0 };
            if is_hole(column, row) || is_flooded(column, row) { 0 } else { (scaled + 0.5).min(200.0) as u8 }
        }
    }

    /// The samples of a tile where a mask holds. A point has the material of the cell south-east of it.
    pub(crate) fn passing(&self, mask: &Conditions, lattice: Lattice, index: TileIndex) -> TileMarks {
        let (sites, mut judge) = (Sites::read(self, lattice, index, mask.water_reach()), mask.judge());
        let last = self.grid_spec().cells_per_side() - 1;
        let shown = mask
            .material
            .map(|_| self.shown(TileIndex::holding(sites.part.left.min(last), sites.part.top.min(last))));
        let mut passing = TileMarks([0; TILE]);
        for (column, row) in sites.part.samples() {
            let material =
                shown.as_ref().map(|shown| shown[row.min(last) % TILE][column.min(last) % TILE].material);
            passing.0[row % TILE] |=
                u64::from(judge.holds(&sites.site(column, row), material)) << (column % TILE);
        }
        passing
    }
}
