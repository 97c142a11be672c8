//! Work that a change harms without writing it, by moving the ground beneath it or the map's edge.

use std::sync::Arc;

use super::WriteSet;
use crate::{
    Change, Map,
    document::Channel,
    geometry::Position,
    grid::{GridSpec, Marks, TILE, offset_of},
};

impl WriteSet {
    /// Every point that has been sculpted.
    pub fn all_edited(map: &Map) -> Self {
        let mut write_set = Self::none(map.document.block_spec);
        for (&channel, grid) in map.grids.iter().filter(|(channel, _)| channel.plain() == Channel::Height) {
            write_set.mark(channel, &grid.touched());
        }
        write_set
    }

    /// It changed the grid itself.
    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// Its samples that a change leaves on another base or another grid, and its level ground that the
    /// change raises or lowers through another layer. Other work on layers is meant to ride on those beneath.
    #[must_use]
    pub fn displaced_by(&self, change: &Change) -> Self {
        let (before, after) = (change.before(), change.after());
        let mut displaced = Self::none(self.spec);
        if before.grid_spec() != after.grid_spec() {
            displaced.samples = self.samples.clone();
        } else if self.spec == after.grid_spec()
            && !Arc::ptr_eq(&before.evaluator.base, &after.evaluator.base)
        {
            let edited = before.edited_points();
            for (channel, marks) in self.heights() {
                let (standing, _) = marks.split(&edited, self.spec.points().side);
                displaced.mark(channel, &after.evaluator.base.moved_from(&before.evaluator.base, &standing));
            }
        } else if self.spec == after.grid_spec() {
            self.heights()
                .for_each(|(channel, marks)| displaced.mark(channel, &level_and_moved(marks, change)));
        }
        displaced
    }

    /// Its samples and spots that lie off a map with this grid.
    #[must_use]
    pub fn beyond(&self, spec: GridSpec) -> Self {
        let mut beyond = Self::none(self.spec);
        if self.spec.size() <= spec.size() {
            return beyond;
        }
        let is_off = |position| spec.extent().distance(position) > 0.0;
        for (&channel, marks) in &self.samples {
            let lattice = channel.lattice(self.spec);
            let mut off = Marks::new(lattice.side);
            let samples = marks.samples().filter(|&(column, row)| is_off(lattice.position(column, row)));
            samples.for_each(|(column, row)| off.mark(column, row));
            beyond.mark(channel, &off);
        }
        let spots = self.spots.iter().copied();
        beyond.spots = spots.filter(|&(_, (x, z))| is_off(Position { x: x as f64, z: z as f64 })).collect();
        beyond
    }
}

/// The marked points that stood as high as their marked neighbours to the east and the south, and are moved.
fn level_and_moved(marks: &Marks, change: &Change) -> Marks {
    let (before, after) = (change.before(), change.after());
    let side = before.grid_spec().points().side;
    let mut moved = Marks::new(side);
    for (index, marked) in marks.tiles.iter() {
        let ([old, new], corner) =
            ([before, after].map(|map| map.tile(Channel::Height, index)), index.rect());
        let samples = marked.samples().take_while(|_| !std::ptr::eq(old, new));
        for (column, row) in samples.map(|(column, row)| (corner.left + column, corner.top + row)) {
            let is_level_with = |(other, line): (usize, usize)| {
                other.max(line) < side
                    && marks.holds(other, line)
                    && before.composite(other, line) == before.composite(column, row)
            };
            let [old, new] = [old, new].map(|tile| offset_of(tile.0[row % TILE][column % TILE]));
            if old != new && [(column + 1, row), (column, row + 1)].into_iter().all(is_level_with) {
                moved.mark(column, row);
            }
        }
    }
    moved
}
