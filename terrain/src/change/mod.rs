//! The change: the one currency. A tool returns one, a batch joins several, an outside edit is the
//! difference between two snapshots, and a delta is one put into words for clients.

mod delta;
mod patch;

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

pub use patch::{NameCollisions, Patch, SharedMaterialsChange, WriteSet};
use spawnite_protocol::{Problem, edit::Changed};

use crate::{
    Map, Millimetres,
    document::{Channel, Grids, PLACED_KEYS, Role, base_keys, channels_of, diff::same},
    geometry::Extent,
    grid::{Grid, GridSpec, Marks, offset_of},
};

pub type Written = BTreeMap<Channel, Marks>;

/// How many points and how many cells were written, each counted once however many grids have it.
fn count_written(written: &Written, spec: GridSpec) -> (usize, usize) {
    let count = |of_points: bool| {
        let own = || written.iter().filter(|(channel, _)| channel.is_on_points() == of_points);
        if own().count() < 2 {
            return own().map(|(_, marks)| marks.count()).sum();
        }
        let mut all = Marks::new(spec.points().size);
        own().for_each(|(_, marks)| all.add_all(marks));
        all.count()
    };
    (count(true), count(false))
}

/// The samples and fields written, before and after. The two maps share all that was not written.
#[derive(Clone)]
pub struct Change {
    before: Map,
    after: Map,
    /// On the grid of `after`. A sample may be written with the value that it had.
    written: Written,
    /// Instances that a tool erased or grew back.
    instances: usize,
}

impl Change {
    pub(crate) fn new(before: Map, after: Map, written: Written) -> Self {
        let instances = before.document.erased_difference(&after.document).count();
        Self { before: before.into_shown(), after: after.into_shown(), written, instances }
    }

    /// All that differs between two snapshots.
    pub fn between(before: &Map, after: &Map) -> Self {
        let mut change = Self::new(before.clone(), after.clone(), Written::new());
        change.written = channels_of([&before.grids, &after.grids])
            .into_iter()
            .filter_map(|channel| Some((channel, change.differences(channel)?)))
            .collect();
        change
    }

    /// The map as the change found it.
    pub fn before(&self) -> &Map {
        &self.before
    }

    /// The map with the change made.
    pub fn after(&self) -> &Map {
        &self.after
    }

    /// True when the map's file would hold the same values.
    pub fn is_empty(&self) -> bool {
        !self.changes_fields()
            && self.before.grids.keys().eq(self.after.grids.keys())
            && self.written.keys().all(|&channel| !self.differs_in(channel))
    }

    /// The change with the terrain block brought into line with it.
    pub(crate) fn normalized(self) -> Result<Self, Problem> {
        let mut after = self.after.without_stale_spots()?;
        if self.written.iter().any(|(channel, marks)| channel.plain() == Channel::Paint && !marks.is_empty())
        {
            after = after.without_trailing_slots()?;
        }
        Ok(Self { after: after.with_block_normalized()?, ..self })
    }

    /// The change with the erased spots that name nothing dropped, as any write to the terrain does.
    pub fn without_stale_spots(self) -> Result<Self, Problem> {
        if self.written.is_empty() || self.after.obstacle().is_some() {
            return Ok(self);
        }
        Ok(Self { after: self.after.without_stale_spots()?, ..self })
    }

    /// Whether it moves the base or the grid that edits stand on, or settles the edits after such a move.
    pub fn moves_base_or_grid(&self) -> bool {
        !Arc::ptr_eq(&self.before.evaluator.base, &self.after.evaluator.base)
            || self.before.obstacle().is_some() != self.after.obstacle().is_some()
    }

    /// Whether a draft can hold it. Of the base, that is only what regions and paths do to it.
    pub fn fits_a_draft(&self) -> bool {
        let (before, after) = (&self.before, &self.after);
        let is_kept = |key: &str| same(Role::MAP.child(key), before.json().get(key), after.json().get(key));
        !self.moves_base_or_grid()
            || (before.grid_spec() == after.grid_spec()
                && before.obstacle().or(after.obstacle()).is_none()
                && base_keys().all(|key| PLACED_KEYS.contains(&key) || is_kept(key)))
    }

    /// This change and the one made on top of it, as one.
    #[must_use]
    pub fn then(mut self, next: Self) -> Self {
        if next.changes_grid() {
            return Self::between(&self.before, &next.after);
        }
        for (channel, marks) in next.written {
            self.written.entry(channel).and_modify(|ours| ours.add_all(&marks)).or_insert(marks);
        }
        Self { after: next.after, instances: self.instances + next.instances, ..self }
    }

    /// Writes this change's samples into other grids of its grid.
    pub(crate) fn apply_to(&self, grids: &mut Grids) {
        for (&channel, marks) in &self.written {
            let blank = self.blank(channel);
            let grid = grids.entry(channel).or_insert_with(|| blank.clone());
            grid.copy_from(self.after.grids.get(&channel).unwrap_or(&blank), marks);
            grid.prune(marks);
        }
    }

    /// Writes what it did to the sum of the layers' heights into another sum of its grid.
    pub(crate) fn apply_sum_to(&self, sum: &mut Grid) {
        let blank = self.blank(Channel::Height);
        let [before, after] = [&self.before, &self.after].map(|map| map.offsets().unwrap_or(&blank));
        sum.copy_from(after, &before.differences(after));
    }

    /// How many samples were written, and where.
    pub fn changed(&self) -> Changed {
        let (points, cells) = count_written(&self.reached(), self.after.document.block_spec);
        Changed {
            points,
            cells,
            instances: self.instances,
            bounds: self.extent().map(|extent| [extent.min.spot(), extent.max.spot()]),
        }
    }

    /// The samples written, with those that show otherwise because a feature changed.
    fn reached(&self) -> Cow<'_, Written> {
        let (before, after) = (&self.before, &self.after);
        let has_one_ground = Arc::ptr_eq(&before.evaluator.base, &after.evaluator.base)
            && [before, after].iter().all(|map| map.grid_mismatch().is_none());
        let has_same_features = || {
            before.document.features.json() == after.document.features.json()
                && before.document.groups.json() == after.document.groups.json()
                && before.evaluator.features.prop_pads == after.evaluator.features.prop_pads
        };
        if !has_one_ground || Arc::ptr_eq(&before.evaluator, &after.evaluator) || has_same_features() {
            return Cow::Borrowed(&self.written);
        }
        let (mut reached, blank) = (self.written.clone(), self.blank(Channel::Height));
        let [old, new] = [before, after].map(|map| [map.grid(Channel::Height), map.surfacing()]);
        for (channel, (old, new)) in
            [Channel::Height, Channel::Paint].into_iter().zip(old.into_iter().zip(new))
        {
            let marks = old.unwrap_or(&blank).differences(new.unwrap_or(&blank));
            reached.entry(channel).and_modify(|ours| ours.add_all(&marks)).or_insert(marks);
        }
        Cow::Owned(reached)
    }

    /// The points and the cells that it wrote in any layer's heights or paint.
    pub(crate) fn written_ground(&self) -> impl Iterator<Item = (Channel, &Marks)> {
        let plain = self.written.iter().map(|(channel, marks)| (channel.plain(), marks));
        plain.filter(|(channel, _)| matches!(channel, Channel::Height | Channel::Paint))
    }

    /// The box around the written samples.
    pub(crate) fn extent(&self) -> Option<Extent> {
        let (spec, reached) = (self.after.document.block_spec, self.reached());
        let bounds = reached.iter().map(|(channel, marks)| (channel, marks.bounds()));
        bounds
            .filter(|(_, bounds)| !bounds.is_empty())
            .map(|(channel, bounds)| channel.lattice(spec).extent_of(bounds))
            .reduce(|all, extent| all.including(extent.min).including(extent.max))
    }

    /// The furthest that a written point moved, in millimetres.
    pub(crate) fn furthest_move(&self) -> Millimetres {
        let blank = self.blank(Channel::Height);
        let [before, after] = [&self.before, &self.after].map(|map| map.offsets().unwrap_or(&blank));
        let moves = before.tiles.unshared(&after.tiles).filter_map(|index| {
            let pairs = before.tile(index).0.as_flattened().iter().zip(after.tile(index).0.as_flattened());
            pairs.map(|(&old, &new)| (offset_of(new) - offset_of(old)).abs()).max()
        });
        Millimetres(moves.max().unwrap_or(0))
    }

    fn changes_fields(&self) -> bool {
        !same(Role::MAP, Some(self.before.json()), Some(self.after.json()))
    }

    pub(crate) fn drops_a_grid(&self) -> bool {
        self.before.grids.keys().any(|channel| !self.after.grids.contains_key(channel))
    }

    fn changes_grid(&self) -> bool {
        self.before.document.block_spec != self.after.document.block_spec
    }

    /// Stops at the first tile that does.
    fn differs_in(&self, channel: Channel) -> bool {
        match (self.before.grids.get(&channel), self.after.grids.get(&channel)) {
            (Some(before), Some(after)) if !self.changes_grid() => {
                before.tiles.unshared(&after.tiles).any(|index| before.tile(index) != after.tile(index))
            }
            _ => self.differences(channel).is_some_and(|marks| !marks.is_empty()),
        }
    }

    /// The samples of a channel whose values differ. On a new grid, that is every touched one.
    fn differences(&self, channel: Channel) -> Option<Marks> {
        let before = self.before.grids.get(&channel).filter(|_| !self.changes_grid());
        match (before, self.after.grids.get(&channel)) {
            (Some(before), Some(after)) => Some(before.differences(after)),
            (before, after) => before.or(after).map(Grid::touched),
        }
    }

    fn blank(&self, channel: Channel) -> Grid {
        Grid::new(channel.lattice(self.after.document.block_spec).size)
    }
}
