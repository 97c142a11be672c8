use spawnite_protocol::Problem;

use crate::{
    Change, Engine, Map,
    change::Written,
    grid::{Grid, Marks, Rect, TileIndex, TileMarks},
    kernel::{self, Movement},
    map::Channel,
    place::{Field, Footprint},
};

/// A working copy of a map. Tools read the composite from it and write one layer.
#[derive(Clone)]
pub struct Canvas {
    /// The map as the edit found it.
    pub origin: Map,
    pub map: Map,
    pub engine: Engine,
    written: Written,
}

impl Canvas {
    pub fn new(map: &Map, engine: Engine) -> Self {
        let working = map.with(map.plan.clone(), map.grids.clone());
        Self { origin: map.clone(), map: working, engine, written: Written::new() }
    }

    pub fn move_heights(&mut self, footprint: Footprint, movement: &impl Movement) {
        let side = self.map.frame().points().side;
        let grid = self.map.grids.entry(Channel::Height).or_insert_with(|| Grid::new(side));
        let marks = self.written.entry(Channel::Height).or_insert_with(|| Marks::new(side));
        kernel::run(self.engine, grid, marks, &self.map.plan.base, footprint, movement);
    }

    /// A channel's grid, and the marks of what has been written to it.
    pub fn layer(&mut self, channel: Channel) -> (&mut Grid, &mut Marks) {
        let side = channel.lattice(self.map.frame()).side;
        let grid = self.map.grids.entry(channel).or_insert_with(|| Grid::new(side));
        (grid, self.written.entry(channel).or_insert_with(|| Marks::new(side)))
    }

    /// Hands a channel's samples that have a weight back to the base and the rules.
    pub fn clear(&mut self, channel: Channel, field: &Field, bounds: Rect) {
        for index in bounds.tiles() {
            if self.map.grids.get(&channel).is_some_and(|grid| grid.tiles.get(index).is_some()) {
                let (grid, marks) = self.layer(channel);
                field.for_each(index.rect(), |column, row, _| {
                    if grid.get(column, row).is_some() {
                        grid.set(column, row, None);
                        marks.mark(column, row);
                    }
                });
            }
        }
    }

    /// Puts back the heights that a dab wrote in a tile where a mask does not pass. That keeps the
    /// mask out of the kernels, where every unmasked dab would pay for it.
    pub fn keep_only(&mut self, index: TileIndex, passing: &TileMarks) {
        let (Some(grid), Some(marks)) =
            (self.map.grids.get_mut(&Channel::Height), self.written.get_mut(&Channel::Height))
        else {
            return;
        };
        let Some(written) = marks.tiles.get(index) else { return };
        let barred = TileMarks(std::array::from_fn(|row| written.0[row] & !passing.0[row]));
        let (original, tile) = (self.origin.tile(Channel::Height, index), grid.tiles.tile_mut(index));
        barred.samples().for_each(|(column, row)| tile.0[row][column] = original.0[row][column]);
        marks
            .tiles
            .tile_mut(index)
            .0
            .iter_mut()
            .zip(passing.0)
            .for_each(|(written, passing)| *written &= passing);
    }

    /// Puts the tiles of some bounds back as the edit found them, in the grids of one side.
    pub fn restore(&mut self, bounds: Rect, side: usize) {
        for (channel, grid) in self.map.grids.iter_mut().filter(|(_, grid)| grid.side() == side) {
            let Some(marks) = self.written.get_mut(channel) else { continue };
            let original = self.origin.grids.get(channel);
            for index in bounds.tiles() {
                if marks.tiles.get(index).is_some() {
                    marks.tiles.set(index, None);
                    grid.tiles.set(index, original.and_then(|grid| grid.tiles.get(index)).cloned());
                }
            }
        }
    }

    /// Takes in a commit that wrote none of what this canvas has read or written.
    pub fn slide_beneath(&mut self, commit: &Change) {
        commit.lay_over(&mut self.map.grids);
        self.origin = commit.after().clone();
        self.recount();
    }

    /// Tools write the grids in place. This brings what the map knows about them up to date.
    pub fn recount(&mut self) {
        self.map = self.origin.with(self.map.plan.clone(), std::mem::take(&mut self.map.grids));
    }

    /// Refuses ground that has passed the limit within some bounds.
    pub fn check_heights(&self, bounds: Rect) -> Result<(), Problem> {
        let Some(marks) = self.written.get(&Channel::Height) else { return Ok(()) };
        self.map.check_heights(bounds.tiles().filter(|&index| marks.tiles.get(index).is_some()))
    }

    /// The change so far, with emptied grids dropped and the block left as it was.
    pub fn change(&self) -> Change {
        let mut grids = self.map.grids.clone();
        for (channel, marks) in &self.written {
            let Some(grid) = grids.get_mut(channel) else { continue };
            grid.prune(marks);
            if grid.tiles.is_empty() && !(marks.is_empty() && self.origin.grids.contains_key(channel)) {
                grids.remove(channel);
            }
        }
        Change::new(self.origin.clone(), self.origin.with(self.map.plan.clone(), grids), self.written.clone())
    }
}
