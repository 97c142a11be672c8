//! Conditions weighed on a snapshot's ground.

use std::sync::Arc;

use spawnite_protocol::{Code, Problem, map_file::Mask, wording::unknown};

use super::Map;
use crate::{
    document::{Channel, Group},
    geometry::Position,
    grid::{Blank, Lattice, Rect, TILE, Tile, TileIndex, TileMarks, TileMask, UNTOUCHED},
    surface::{
        Biome, Conditions, DrainageWindow, NODE_SPACING, Needs, Relief, Reliefs, Sites, Surroundings, Zone,
        samples_in,
    },
};

impl Map {
    /// A request's `where`. Unlike a rule, it cannot wait for a mask to be painted.
    pub(crate) fn read_mask(&self, mask: &Mask) -> Result<Conditions, Problem> {
        let conditions = Conditions::read(mask, &self.scope(), &["where"])?;
        self.unpainted_masks(conditions.needs())
            .next()
            .map_or(Ok(()), |problem| Err(problem.within("where")))?;
        Ok(conditions)
    }

    /// A problem for each mask that is read and that the map lacks.
    pub(crate) fn unpainted_masks<'a>(&'a self, needs: &'a Needs) -> impl Iterator<Item = Problem> + 'a {
        needs.painted.iter().filter(|channel| !self.grids.contains_key(channel)).filter_map(|channel| {
            let Channel::Named(Group::Masks, name) = channel else { return None };
            let known: Vec<&str> = self.grids.named(Group::Masks).map(|(name, _)| name).collect();
            Some(Problem::new(Code::UnknownMask, unknown("painted mask", name.as_str(), &known)))
        })
    }

    /// Refuses a name that is no biome, or one that this map could not lay.
    pub(crate) fn check_biome(&self, name: &str) -> Result<(), Problem> {
        Zone::of(Biome::named(name, &self.document)?, &self.scope())?;
        Ok(())
    }

    /// Of a tile of its points or its cells.
    pub(crate) fn surroundings(&self, needs: &Needs, lattice: Lattice, index: TileIndex) -> Surroundings {
        if let Some(shown) = self.as_shown() {
            return shown.surroundings(needs, lattice, index);
        }
        let (sites, cells) = (self.sites(lattice, index, needs.water), self.grid_spec().cell_count());
        let (left, top) = cells.clamp(sites.part.left, sites.part.top);
        Surroundings {
            shown: needs.materials.then(|| (self.shown(TileIndex::holding(left, top)), cells)),
            ..self
                .surroundings_of(sites, needs, self.grid_spec().points(), lattice, |rect| self.heights(rect))
        }
    }

    /// Without the materials, for sites that may lie on a coarser grid of points than its own.
    pub(crate) fn surroundings_of(
        &self,
        sites: Sites,
        needs: &Needs,
        points: Lattice,
        lattice: Lattice,
        heights: impl FnOnce(Rect) -> Vec<i32>,
    ) -> Surroundings {
        let (part, relief) = (sites.part, needs.relief.filter(|_| !sites.part.is_empty()));
        let own = self.grid_spec().points();
        let is_coarse = own.size.is_large() && points.step > own.step;
        let drains = needs.drainage
            && !part.is_empty()
            && !(is_coarse && points.step > NODE_SPACING as f64 * own.step);
        let painted = |&channel: &Channel| Some((channel, self.painted_at(channel, lattice, part)?));
        Surroundings {
            seed: self.document.seed,
            relief: relief
                .map(|reach| Relief::over(part, samples_in(reach, points.step), points.size, heights))
                .map(if is_coarse { Reliefs::Coarse } else { Reliefs::Summed }),
            drainage: drains
                .then(|| DrainageWindow::over(&self.evaluator.drainage, self.heightfield(), sites.extent())),
            shown: None,
            painted: needs.painted.iter().filter_map(painted).collect(),
            sites,
        }
    }

    /// A grid of cells, at a part of one tile of any lattice. A point has the value of the cell south-east of it.
    fn painted_at(&self, channel: Channel, lattice: Lattice, part: Rect) -> Option<Arc<Tile>> {
        let (grid, cells) = (self.grid(channel)?, self.grid_spec().cells());
        if lattice == cells {
            return grid.tiles.get(TileIndex::holding(part.left, part.top)).cloned();
        }
        let (mut tile, nudge) = (Tile::BLANK, Position { x: 0.25, z: 0.25 } * cells.step);
        for (column, row) in part.samples() {
            let (east, south) = cells.nearest(lattice.position(column, row) + nudge);
            tile.0[row % TILE][column % TILE] = grid.get(east, south).unwrap_or(UNTOUCHED);
        }
        Some(Arc::new(tile))
    }

    /// How fully a mask holds at each sample of a tile.
    pub(crate) fn weighed(&self, mask: &Conditions, lattice: Lattice, index: TileIndex) -> TileMask {
        let ground = self.surroundings(mask.needs(), lattice, index);
        let (mask, mut probe) = (mask.near(ground.extent()), ground.probe());
        TileMask::of(ground.sites.part, |column, row| {
            probe.move_to(column, row);
            mask.weight(&mut probe)
        })
    }

    /// The samples of a tile where it holds by over a half.
    pub(crate) fn passing(&self, mask: &Conditions, lattice: Lattice, index: TileIndex) -> TileMarks {
        self.weighed(mask, lattice, index).hardened().marks
    }
}
