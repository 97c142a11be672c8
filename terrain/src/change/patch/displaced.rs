//! Work that a change harms without writing it, by moving the ground beneath it or the map's edge.

use std::sync::Arc;

use super::WriteSet;
use crate::{
    Change, Map,
    document::Channel,
    geometry::Position,
    grid::{GridSpec, Marks, TILE, offset_of},
    map::View,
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
    /// change raises or lowers through another layer. Also its features whose layer the change takes away.
    /// Other work on layers is meant to ride on those beneath.
    #[must_use]
    pub fn displaced_by(&self, change: &Change) -> Self {
        let (before, after) = (change.before(), change.after());
        let mut displaced = Self::none(self.spec);
        let [old, new] = [before, after].map(Map::grid_spec);
        if old != new
            && old.is_aligned_with(new)
            && self.spec.is_aligned_with(new)
            && after.obstacle().is_none()
        {
            displaced = self.beyond(new);
            for (channel, marks) in self.heights() {
                displaced.mark(channel, &on_moved_base(marks, self.spec, [before, after]));
            }
        } else if old != new {
            displaced.samples = self.samples.clone();
        } else if self.spec == after.grid_spec()
            && !Arc::ptr_eq(&before.evaluator.base, &after.evaluator.base)
        {
            let edited = before.edited_points();
            for (channel, marks) in self.heights() {
                let (standing, _) = marks.split(&edited, self.spec.points().size);
                displaced.mark(channel, &after.evaluator.base.moved_from(&before.evaluator.base, &standing));
            }
        } else if self.spec == after.grid_spec() {
            self.heights()
                .for_each(|(channel, marks)| displaced.mark(channel, &level_and_moved(marks, change)));
        }
        for gone in before.document.layers.iter().filter(|layer| after.layer(layer.id).is_none()) {
            displaced.entries.extend(self.features_on(gone.id, after).cloned());
        }
        displaced
    }

    /// Its samples and spots that lie off a map with this grid.
    #[must_use]
    pub fn beyond(&self, spec: GridSpec) -> Self {
        let mut beyond = Self::none(self.spec);
        if spec.covers(self.spec) {
            return beyond;
        }
        let is_off = |position| spec.extent().distance(position) > 0.0;
        for (&channel, marks) in &self.samples {
            let lattice = channel.lattice(self.spec);
            let mut off = Marks::new(lattice.size);
            let samples = marks.samples().filter(|&(column, row)| is_off(lattice.position(column, row)));
            samples.for_each(|(column, row)| off.mark(column, row));
            beyond.mark(channel, &off);
        }
        let spots = self.spots.iter().copied();
        beyond.spots = spots.filter(|&(_, (x, z))| is_off(Position { x: x as f64, z: z as f64 })).collect();
        beyond
    }
}

/// The marked points at which two maps with aligned grids have other bases.
fn on_moved_base(marks: &Marks, spec: GridSpec, maps: [&Map; 2]) -> Marks {
    let (points, mut moved) = (spec.points(), Marks::new(spec.points().size));
    let lattices = maps.map(|map| map.grid_spec().points());
    for (column, row) in marks.samples() {
        let [old, new] = [0, 1].map(|side| {
            let (column, row) = lattices[side].nearest(points.position(column, row));
            maps[side].evaluator.base.height(column, row)
        });
        if old != new {
            moved.mark(column, row);
        }
    }
    moved
}

/// The marked points that stood as high as their marked neighbours to the east and the south, and are moved.
fn level_and_moved(marks: &Marks, change: &Change) -> Marks {
    let [before, after] = &[change.before(), change.after()].map(|map| map.view(View::Beneath));
    let size = before.grid_spec().points().size;
    let mut moved = Marks::new(size);
    for (index, marked) in marks.tiles.iter() {
        let ([old, new], corner) =
            ([before, after].map(|map| map.tile(Channel::Height, index)), index.rect());
        let samples = marked.samples().take_while(|_| !std::ptr::eq(old, new));
        for (column, row) in samples.map(|(column, row)| (corner.left + column, corner.top + row)) {
            let is_level_with = |(other, line): (usize, usize)| {
                size.holds(other, line)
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
