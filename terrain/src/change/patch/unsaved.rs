//! A patch as a draft's unsaved work: values to apply to whatever the map has become.

use spawnite_protocol::{Problem, edit::OnBaseMove, json, map_file::BaseFields};

use super::{
    Patch, WriteSet,
    apply::apply,
    borrowed,
    easing::eased_past,
    entries::{Entry, is_in_block},
};
use crate::{
    Change, Map,
    base::{Base, Shape},
    change::Written,
    document::{Channel, PLACED_KEYS, Role, diff::same},
    grid::{Grid, GridSpec, Marks, TileMarks},
};

impl Patch {
    /// What `draft` holds at a write set, over what `committed` holds there.
    pub fn over(committed: &Map, draft: &Map, write_set: WriteSet) -> Self {
        let mut patch = Self::between(committed, draft, write_set);
        patch.after.fields.borrowed = borrowed::entries(&patch.after, &patch.write_set, draft);
        patch
    }

    /// Where a map no longer holds the values that this was made over.
    pub fn covered_values_changed(&self, map: &Map) -> WriteSet {
        self.before.differences(&self.write_set, map)
    }

    /// Whether its samples lie between the map's.
    pub fn needs_resampling(&self, map: &Map) -> bool {
        self.write_set.has_samples() && !self.after.spec.is_aligned_with(map.grid_spec())
    }

    /// Its edited points under which the map's base is no longer the one that it was made on.
    pub fn base_moved(&self, map: &Map) -> WriteSet {
        let mut write_set = WriteSet::none(map.grid_spec());
        let moved = self.on_grid_of(map).moved_points(map).into_iter().flat_map(|(_, moved)| moved);
        moved.for_each(|(channel, marks)| write_set.mark(channel, &marks));
        write_set
    }

    /// Whether it writes a region, a path or a group, and so may move the base.
    pub fn reshapes_base(&self) -> bool {
        self.write_set.entries.iter().any(|path| PLACED_KEYS.contains(&&*path[0]))
    }

    /// Gives a map the base that its samples were made on, by writing its entries first. The map's edits ride on that.
    pub fn reshape_base(&self, map: &Map) -> Result<Change, Problem> {
        if !self.reshapes_base() {
            return Ok(Change::between(map, map));
        }
        let restored = borrowed::restore(&self.after, &self.write_set, map)?;
        let mut entries = self.after.fields.entries.clone();
        entries.retain(|entry| !is_in_block(&entry.path));
        let mut after = restored
            .after()
            .with_block_described()?
            .edited(|edit| Entry::write_all(&entries, &mut edit.json))?;
        if map.obstacle().is_none() {
            after = after.with_block_normalized()?;
        }
        Ok(Change::between(map, &after))
    }

    /// Applies its values to a map, resampled if the grid has changed.
    pub fn apply_to(&self, map: &Map, on_base_move: OnBaseMove) -> Result<Change, Problem> {
        if self.write_set.has_ground() {
            map.grid_mismatch().map_or(Ok(()), Err)?;
        }
        let mut patch = self.on_grid_of(map);
        if on_base_move == OnBaseMove::KeepHeights
            && let Some((old_base, moved)) = patch.moved_points(map)
        {
            patch.keep_heights(map, &old_base, &moved);
        }
        let restored = borrowed::restore(&patch.after, &patch.write_set, map)?;
        let mut applied = apply(&patch.after, &patch.write_set, restored.after(), false)?;
        if !self.write_set.whole
            && applied.after().grid_spec() == map.grid_spec()
            && !self.needs_resampling(map)
        {
            applied = eased_past(self.after.spec, applied)?;
        }
        Ok(if restored.is_empty() { applied } else { restored.then(applied) })
    }

    /// Corrects the bottom layer. Under the upper ones it does so only where the map has no edit, since
    /// the map's own edits have been settled already.
    fn keep_heights(&mut self, map: &Map, old_base: &Base, moved: &Written) {
        let size = map.grid_spec().points().size;
        let (mut corrected, mut bare) = (Marks::new(size), Marks::new(size));
        for (channel, marks) in moved {
            if channel.layer().is_some() { &mut bare } else { &mut corrected }.add_all(marks);
        }
        let bottom = self.after.grids.entry(Channel::Height).or_insert_with(|| Grid::new(size));
        if !bare.is_empty() {
            let (_, bare) = bare.split(&corrected, size);
            let (_, bare) = bare.split(&map.edited_points(), size);
            bottom.copy_from(&Grid::new(size), &bare);
            corrected.add_all(&bare);
        }
        map.evaluator.base.keep_heights(old_base, &corrected, bottom);
        self.write_set.mark(Channel::Height, &corrected);
    }

    fn moved_points(&self, map: &Map) -> Option<(Base, Written)> {
        self.write_set.heights().next()?;
        let header = self.after.fields.header.as_ref()?;
        if same(Role::Header, Some(header), Some(&map.header())) {
            return None;
        }
        let recorded: BaseFields = json::read(&self.after.base()?.to_value()).ok()?;
        // The rim, and an image with no size of its own, lay where the edges were then.
        let (size, center) =
            (json::read(&header["size"].to_value()), json::read(&header["center"].to_value()).ok()?);
        let then = size.ok().and_then(|size| GridSpec::new(size, header["cell"].as_f64()?, center).ok());
        let shape = Shape::new(&recorded, then.unwrap_or(map.grid_spec()).extent(), map.library()).ok()?;
        let points = map.grid_spec().points();
        let old_base = (!map.evaluator.base.is(&shape, points)).then(|| Base::new(shape, points))?;
        let of_layer = |(channel, marks)| {
            let edited = only(self.after.grids.get(&channel)?, marks).touched();
            Some((channel, map.evaluator.base.moved_from(&old_base, &edited)))
                .filter(|(_, moved)| !moved.is_empty())
        };
        let moved: Written = self.write_set.heights().filter_map(of_layer).collect();
        (!moved.is_empty()).then_some((old_base, moved))
    }

    fn on_grid_of(&self, map: &Map) -> Self {
        let (old, new, mut patch) = (self.after.spec, map.grid_spec(), self.clone());
        if !self.needs_resampling(map) {
            if old != new && old.is_aligned_with(new) && !self.write_set.whole {
                (patch.after, patch.write_set) = (self.after.on(new), self.write_set.on(new).into_owned());
            }
            return patch;
        }
        (patch.after.spec, patch.after.grids, patch.write_set.spec) = (new, Default::default(), new);
        patch.write_set.samples.clear();
        for (channel, marks) in self.write_set.grids() {
            let (old, new) = (channel.lattice(old), channel.lattice(new));
            // The marks are relaid as a grid too, since a sample that was reset has no value to carry it.
            let mut marked = Grid::new(old.size);
            marks.samples().for_each(|(column, row)| marked.set(column, row, Some(0)));
            patch.write_set.mark(channel, &marked.resampled(old, new, channel.is_on_points()).touched());
            patch.after.grids.extend(
                self.after
                    .grids
                    .get(&channel)
                    .map(|grid| (channel, only(grid, marks).resampled(old, new, channel.is_on_points()))),
            );
        }
        patch
    }
}

impl WriteSet {
    /// The part of this that another did not write.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        let shared = self.meeting(other);
        let mut rest = Self { whole: self.whole && !shared.whole, ..Self::none(self.spec) };
        for (&channel, ours) in &self.samples {
            let mut marks = Marks::new(channel.lattice(self.spec).size);
            for (index, tile) in ours.tiles.iter() {
                let taken = shared.samples.get(&channel).and_then(|marks| marks.tiles.get(index));
                let left = std::array::from_fn(|row| tile.0[row] & !taken.map_or(0, |taken| taken.0[row]));
                marks.add(index, &TileMarks(left));
            }
            rest.mark(channel, &marks);
        }
        rest.spots = &self.spots - &shared.spots;
        rest.entries = &self.entries - &shared.entries;
        rest
    }
}

fn only(grid: &Grid, marks: &Marks) -> Grid {
    let mut part = Grid::new(grid.size());
    part.copy_from(grid, marks);
    part
}
