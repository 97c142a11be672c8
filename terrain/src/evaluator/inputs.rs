//! What a derived tile depends on. The caches and the frames that clients are sent both go by this.

use std::sync::Arc;

use crate::{
    Millimetres,
    base::Heightfield,
    document::{Alpha, Channel},
    grid::{Grid, Lattice, Rect},
    materials::MaterialId,
    surface::{Drainage, Needs},
};

/// What a derived tile reads of a snapshot, besides the fields that its cache belongs to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dependencies {
    /// Heights up to this many points beyond the tile's cells.
    pub halo: usize,
    /// Grids of cells, within the tile alone.
    pub cells: Vec<Channel>,
    /// The paint that shows, within the tile alone.
    pub paint: bool,
    /// Lakes and rivers, as far out as the heights.
    pub waters: bool,
    pub sea: bool,
    /// What features do to its cells.
    pub surfacing: bool,
    /// Which points the layers have written, which stamps and features may hide.
    pub sculpting: bool,
    pub drainage: bool,
}

impl Dependencies {
    /// Those of a tile on which conditions are weighed, the rules' own aside.
    pub fn of(needs: &Needs, cells: &Lattice) -> Self {
        Self {
            halo: needs.halo(cells),
            cells: needs.painted.clone(),
            paint: needs.materials,
            waters: needs.water.is_some(),
            sea: needs.water.is_some(),
            drainage: needs.drainage,
            ..Self::default()
        }
    }

    /// Those of a tile that is made from two others.
    #[must_use]
    pub fn and(mut self, other: &Self) -> Self {
        let more: Vec<Channel> = other.cells.iter().filter(|it| !self.cells.contains(it)).copied().collect();
        self.cells.extend(more);
        Self {
            halo: self.halo.max(other.halo),
            cells: self.cells,
            paint: self.paint || other.paint,
            waters: self.waters || other.waters,
            sea: self.sea || other.sea,
            surfacing: self.surfacing || other.surfacing,
            sculpting: self.sculpting || other.sculpting,
            drainage: self.drainage || other.drainage,
        }
    }
}

/// The material of each slot of a palette. An unused slot may name one that is gone.
pub type Palette = Arc<[Option<MaterialId>]>;

/// What one snapshot has for some dependencies.
pub struct Inputs<'a> {
    pub ground: Heightfield<'a>,
    pub halo: usize,
    /// Grids that are read out to the halo: the heights, and any of the waters, the surfacing and the sculpting.
    pub points: Vec<Option<&'a Grid>>,
    /// Grids of cells, each with how much of it shows. Paint is listed lowest first.
    pub cells: Vec<((Channel, Alpha), &'a Grid)>,
    /// None unless it is read.
    pub drainage: Option<&'a Drainage>,
    /// None unless paint is read.
    pub palette: Option<&'a Palette>,
    pub sea: Option<Millimetres>,
}

impl Inputs<'_> {
    /// The cells whose derived values may differ from an earlier snapshot's, or None if any of them may.
    /// `was_used` tells the slots of the earlier palette that any cell had.
    pub fn changed_cells(&self, earlier: &Inputs, was_used: impl Fn(usize) -> bool) -> Option<Vec<Rect>> {
        if self.sea != earlier.sea || !slots_agree(earlier.palette, self.palette, was_used) {
            return None;
        }
        // A point is a corner of the cells before it, too.
        let around = |rect: Rect| rect.grown(self.halo + 1, self.ground.points.size.map(|points| points - 1));
        let points =
            earlier.points.iter().zip(&self.points).flat_map(|(&old, &new)| Grid::changed_rects(old, new));
        let mut rects: Vec<Rect> = points.map(around).collect();
        if let Some(drainage) = self.drainage {
            let moved = Grid::changed_rects(earlier.ground.offsets, self.ground.offsets);
            rects.extend(drainage.changed_cells([earlier.ground, self.ground], &moved));
        }

        // Where two grids have changed places, all of both may show otherwise.
        let has = |inputs: &Inputs, id: &(Channel, Alpha)| inputs.cells.iter().any(|(own, _)| own == id);
        let (old, gone): (Vec<_>, Vec<_>) = earlier.cells.iter().partition(|(id, _)| has(self, id));
        let (new, added): (Vec<_>, Vec<_>) = self.cells.iter().partition(|(id, _)| has(earlier, id));
        for (&(was, old), &(is, new)) in old.into_iter().zip(new) {
            rects.extend(if was == is { old.differences(new) } else { old.touched_with(new) }.rects());
        }
        rects.extend(gone.into_iter().chain(added).flat_map(|(_, grid): &(_, &Grid)| grid.touched().rects()));
        Some(rects)
    }
}

/// Whether the slots that matter mean the same in two palettes.
pub fn slots_agree(old: Option<&Palette>, new: Option<&Palette>, matters: impl Fn(usize) -> bool) -> bool {
    let pairs = old.zip(new).into_iter().flat_map(|(old, new)| old.iter().zip(new.iter()));
    pairs.enumerate().all(|(slot, (old, new))| old == new || !matters(slot))
}
