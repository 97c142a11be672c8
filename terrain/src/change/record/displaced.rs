//! Work that a change harms without writing it, by moving the base or the map's edge.

use std::sync::Arc;

use super::Touch;
use crate::{
    Change, Map,
    geometry::Position,
    grid::{Frame, Marks},
    map::Channel,
};

impl Touch {
    /// Every point that has been sculpted.
    pub fn all_edited(map: &Map) -> Self {
        let mut touch = Self::none(map.plan.block_frame);
        for (&channel, grid) in map.grids.iter().filter(|(channel, _)| channel.plain() == Channel::Height) {
            touch.mark(channel, &grid.touched());
        }
        touch
    }

    /// It changed the grid itself.
    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// Its samples that a change leaves on another base, or on another grid.
    #[must_use]
    pub fn displaced_by(&self, change: &Change) -> Self {
        let (before, after) = (change.before(), change.after());
        let mut displaced = Self::none(self.frame);
        if before.frame() != after.frame() {
            displaced.samples = self.samples.clone();
        } else if self.frame == after.frame() && !Arc::ptr_eq(&before.plan.base, &after.plan.base) {
            let edited = before.edited_points();
            for (channel, marks) in self.heights() {
                let (standing, _) = marks.split(&edited, self.frame.points().side);
                displaced.mark(channel, &after.plan.base.moved_from(&before.plan.base, &standing));
            }
        }
        displaced
    }

    /// Its samples and spots that lie off a map with this frame.
    #[must_use]
    pub fn beyond(&self, frame: Frame) -> Self {
        let mut beyond = Self::none(self.frame);
        if self.frame.size() <= frame.size() {
            return beyond;
        }
        let is_off = |position| frame.extent().distance(position) > 0.0;
        for (&channel, marks) in &self.samples {
            let lattice = channel.lattice(self.frame);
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
