use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

use spawnite_protocol::{
    Spot,
    drafts::Footprint,
    map_file::{Family, Heightmap},
    wording::{count, list},
};

use super::{
    entries::{self, Path},
    layers::path_of,
};
use crate::{
    Change, Map,
    change::count_written,
    document::{Channel, Role, SpotKey, base_keys, channels_of, diff::same, key_of},
    geometry::{Extent, Position},
    grid::{Grid, GridSpec, Marks, TILE, TileMarks},
};

const MOST_NAMED: usize = 8;

/// What was written, without the values: samples by channel, erased spots, and entries of the fields.
/// Two edits conflict exactly where their write sets meet.
#[derive(Clone)]
pub struct WriteSet {
    pub(super) spec: GridSpec,
    /// The grid itself was changed, which writes every sample.
    pub(super) whole: bool,
    /// A cell's paint, overlay and blend are one sample, kept under `Channel::Paint`.
    pub(super) samples: BTreeMap<Channel, Marks>,
    pub(super) spots: BTreeSet<(Family, SpotKey)>,
    pub(super) entries: BTreeSet<Path>,
}

impl WriteSet {
    pub fn none(spec: GridSpec) -> Self {
        Self {
            spec,
            whole: false,
            samples: BTreeMap::new(),
            spots: BTreeSet::new(),
            entries: BTreeSet::new(),
        }
    }

    /// With no samples, it needs no map's grid.
    pub(super) fn of_entries(entries: BTreeSet<Path>) -> Self {
        Self { entries, ..Self::none(GridSpec::ONE_CELL) }
    }

    pub fn of(change: &Change) -> Self {
        let (before, after) = (&change.before, &change.after);
        let mut write_set = Self::of_moved_edges(before, after).unwrap_or_else(|| Self::of_samples(change));
        if !Arc::ptr_eq(&before.document, &after.document) {
            write_set.entries = entries::differing(before.json(), after.json());
            write_set.spots = before.document.erased_difference(&after.document).collect();
            if !change.changes_grid() {
                renamed_cells(before, after).for_each(|(channel, marks)| write_set.mark(channel, &marks));
            }
        }
        write_set
    }

    /// A change that only grows or crops the map writes just the samples that it adds, drops or alters, so that
    /// it conflicts with no work on the ground that stays. They lie on a grid that covers both.
    fn of_moved_edges(before: &Map, after: &Map) -> Option<Self> {
        let is_plain = || {
            let keeps = |key| {
                key == "heightmap"
                    || same(Role::MAP.child(key), before.json().get(key), after.json().get(key))
            };
            let images = [before, after].map(|map| {
                map.document.heightmap.clone().map(|image| Heightmap { size: None, center: None, ..image })
            });
            let [old, new] = [before, after].map(|map| &map.document.terrain.palette);
            base_keys().all(keeps)
                && images[0] == images[1]
                && old.iter().zip(new).all(|(old, new)| old == new)
                && before.obstacle().or(after.obstacle()).is_none()
        };
        let spec = before.grid_spec().union(after.grid_spec());
        let spec = spec.filter(|_| before.grid_spec() != after.grid_spec() && is_plain())?;
        let (old, new, mut write_set) = (before.grids_on(spec)?, after.grids_on(spec)?, Self::none(spec));
        for channel in channels_of([&old, &new]) {
            let blank = Grid::new(channel.lattice(spec).size);
            let [old, new] = [&old, &new].map(|grids| grids.get(&channel).unwrap_or(&blank));
            write_set.mark(channel, &old.differences(new));
        }
        Some(write_set)
    }

    fn of_samples(change: &Change) -> Self {
        let (before, after) = (&change.before, &change.after);
        // With no grids on one side, there is no other grid to tell the samples of.
        let spec = if after.grids.is_empty() && !before.grids.is_empty() { before } else { after }
            .document
            .block_spec;
        let mut write_set = Self::none(spec);
        let has_block = |map: &Map| map.document.has_block();
        write_set.whole = change.changes_grid() && has_block(before) && has_block(after);
        for (&channel, marks) in change.written.iter().filter(|_| !change.changes_grid()) {
            write_set.mark(channel, marks);
        }
        if change.changes_grid() && !write_set.whole {
            before
                .grids
                .iter()
                .chain(&after.grids)
                .for_each(|(&channel, grid)| write_set.mark(channel, &grid.touched()));
        }
        write_set
    }

    /// The same on a grid that is aligned with its own, less the samples that lie off that one. On any other
    /// grid it stays as it is.
    pub(crate) fn on(&self, spec: GridSpec) -> Cow<'_, Self> {
        if self.spec == spec || self.whole || !self.spec.is_aligned_with(spec) {
            return Cow::Borrowed(self);
        }
        let mut moved = Self { spots: self.spots.clone(), entries: self.entries.clone(), ..Self::none(spec) };
        for (&channel, marks) in &self.samples {
            moved.mark(channel, &marks.translated(channel.lattice(self.spec), channel.lattice(spec)));
        }
        Cow::Owned(moved)
    }

    pub fn is_empty(&self) -> bool {
        !self.has_samples() && self.spots.is_empty() && self.entries.is_empty()
    }

    pub(crate) fn holds(&self, channel: Channel, column: usize, row: usize) -> bool {
        self.samples.get(&channel).is_some_and(|marks| marks.holds(column, row))
    }

    pub fn has_entries(&self) -> bool {
        !self.entries.is_empty()
    }

    /// The same, for keeping: all its tiles that are marked throughout are one in memory.
    #[must_use]
    pub fn compacted(mut self) -> Self {
        static FULL: LazyLock<Arc<TileMarks>> = LazyLock::new(|| Arc::new(TileMarks([u64::MAX; TILE])));
        for marks in self.samples.values_mut() {
            let full = marks.tiles.iter().filter(|(_, tile)| **tile == *FULL).map(|(index, _)| index);
            for index in full.collect::<Vec<_>>() {
                marks.tiles.set(index, Some(Arc::clone(&FULL)));
            }
        }
        self
    }

    /// The part of this that another also wrote.
    #[must_use]
    pub fn meeting(&self, other: &Self) -> Self {
        let (mut both, other) = (Self::none(self.spec), &*other.on(self.spec));
        if self.has_samples() && other.has_samples() && (self.whole || other.whole || self.spec != other.spec)
        {
            let narrower = if self.whole { other } else { self };
            both = Self {
                samples: narrower.samples.clone(),
                whole: narrower.whole,
                ..Self::none(narrower.spec)
            };
        } else {
            for (&channel, ours, theirs) in self
                .samples
                .iter()
                .filter_map(|(channel, ours)| Some((channel, ours, other.samples.get(channel)?)))
            {
                let mut marks = Marks::new(channel.lattice(self.spec).size);
                for (index, ours, theirs) in ours
                    .tiles
                    .iter()
                    .filter_map(|(index, ours)| Some((index, ours, theirs.tiles.get(index)?)))
                {
                    marks.add(index, &TileMarks(std::array::from_fn(|row| ours.0[row] & theirs.0[row])));
                }
                both.mark(channel, &marks);
            }
        }
        both.spots = self.spots.intersection(&other.spots).copied().collect();
        both.entries =
            self.entries.iter().filter(|path| entries::any_nested(&other.entries, path)).cloned().collect();
        // Adding or removing a layer writes all of it.
        let (ours, theirs) = (self.whole_layers(), other.whole_layers());
        both.entries.extend(ours.into_iter().filter(|&id| other.has_samples_in(id)).map(path_of));
        for (&channel, marks) in &self.samples {
            if channel.layer().is_some_and(|id| theirs.contains(&id)) && both.spec == self.spec {
                both.mark(channel, marks);
            }
        }
        both
    }

    /// Takes another in. Across two grids that are not aligned, all that can be said is that the whole ground was written.
    pub fn add(&mut self, other: &Self) {
        if !self.has_samples() {
            self.spec = other.spec;
        }
        if let Some(both) =
            (self.spec != other.spec && other.has_samples()).then(|| self.spec.union(other.spec)).flatten()
        {
            *self = self.on(both).into_owned();
        }
        let other = &*other.on(self.spec);
        self.whole |= other.whole || (self.spec != other.spec && other.has_samples());
        if self.whole {
            self.samples.clear();
        }
        other.samples.iter().for_each(|(&channel, marks)| self.mark(channel, marks));
        self.spots.extend(&other.spots);
        self.entries.extend(other.entries.iter().cloned());
    }

    pub fn footprint(&self) -> Footprint {
        let ((points, cells), instances) = (count_written(&self.samples, self.spec), self.spots.len());
        let corners = self
            .samples
            .iter()
            .flat_map(|(channel, marks)| channel.lattice(self.spec).extent_of(marks.bounds()).corners());
        let spots = self.spots.iter().map(|&(_, (x, z))| Position { x: x as f64, z: z as f64 });
        let whole = self.whole.then(|| self.spec.extent());
        let extent = corners
            .chain(spots)
            .fold(whole, |all, position| Some(all.unwrap_or(Extent::at(position)).including(position)));

        let counts = [(points, "point"), (cells, "cell"), (instances, "scattered instance")];
        let counts: Vec<String> = counts
            .iter()
            .filter(|(amount, _)| *amount > 0)
            .map(|&(amount, noun)| count(amount, noun))
            .collect();
        let ground = extent.map(|extent| {
            if self.whole {
                "the whole ground".into()
            } else {
                format!("{} near {}", list(&counts, "and"), extent.centre().rounded().spot())
            }
        });
        let entries: Vec<String> = self.entries.iter().map(|path| path.join(".")).collect();
        let named = if entries.len() > 4 { self.things() } else { entries.clone() };
        let text = list(&ground.into_iter().chain(named).collect::<Vec<_>>(), "and");
        Footprint {
            points,
            cells,
            instances,
            entries,
            bounds: extent.map(|extent| [extent.min.spot(), extent.max.spot()]),
            text,
        }
    }

    /// The first few things that its entries belong to, such as `props.keep`, and a count of the rest.
    fn things(&self) -> Vec<String> {
        let all = BTreeSet::from_iter(self.entries.iter().map(|path| path[..path.len().min(2)].join(".")));
        let more = (all.len() > MOST_NAMED).then(|| format!("{} more", all.len() - MOST_NAMED));
        all.into_iter().take(MOST_NAMED).chain(more).collect()
    }

    /// Those of a family's spots that it wrote. The spots are in order.
    pub(super) fn spots_among(&self, family: Family, spots: &[Spot]) -> Vec<Spot> {
        let mut places = BTreeSet::new();
        for &(_, key) in self.spots.iter().filter(|(own, _)| *own == family) {
            let key_at = |place: usize| key_of(spots[place].into());
            let first = spots.partition_point(|&spot| key_of(spot.into()).1 < key.1);
            let row = (first..spots.len()).take_while(|&place| key_at(place).1 == key.1);
            places.extend(row.filter(|&place| key_at(place) == key));
        }
        places.into_iter().map(|place| spots[place]).collect()
    }

    pub(super) fn has_samples(&self) -> bool {
        self.whole || !self.samples.is_empty()
    }

    pub(super) fn has_paint(&self) -> bool {
        self.samples.keys().any(|channel| channel.plain() == Channel::Paint)
    }

    /// Each layer's written points.
    pub(super) fn heights(&self) -> impl Iterator<Item = (Channel, &Marks)> {
        self.grids().filter(|(channel, _)| channel.plain() == Channel::Height)
    }

    /// Whether it is of the terrain block, and not of other fields alone.
    pub fn has_ground(&self) -> bool {
        self.has_samples()
            || !self.spots.is_empty()
            || self.entries.iter().any(|path| entries::is_in_block(path))
    }

    pub(super) fn mark(&mut self, channel: Channel, marks: &Marks) {
        if !self.whole && !marks.is_empty() {
            self.samples
                .entry(channel.leader())
                .or_insert_with(|| Marks::new(channel.lattice(self.spec).size))
                .add_all(marks);
        }
    }

    /// Each grid of the file with its touched samples.
    pub(super) fn grids(&self) -> impl Iterator<Item = (Channel, &Marks)> {
        let samples = self.samples.iter();
        samples.flat_map(|(leader, marks)| leader.with_followers().into_iter().map(move |it| (it, marks)))
    }
}

/// Cells whose material changed because someone renamed its slot in the palette.
fn renamed_cells<'a>(before: &'a Map, after: &'a Map) -> impl Iterator<Item = (Channel, Marks)> {
    let [old, new] = [before, after].map(|map| &map.document.terrain.palette);
    let is_renamed = move |slot: usize| {
        before.slot_use.is_used(slot) && after.slot_use.is_used(slot) && old.get(slot) != new.get(slot)
    };
    let is_any_renamed = (0..new.len()).any(is_renamed);
    let indexed = after.grids.iter().filter(move |(channel, _)| is_any_renamed && channel.is_indexed());
    indexed.map(move |(&channel, grid)| {
        let (touched, mut marks) = (grid.touched(), Marks::new(grid.size()));
        let renamed = touched
            .samples()
            .filter(|&(column, row)| grid.get(column, row).is_some_and(|slot| is_renamed(slot as usize)));
        renamed.for_each(|(column, row)| marks.mark(column, row));
        (channel, marks)
    })
}
