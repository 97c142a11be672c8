//! Joins a draft's consecutive patches, so that holding them costs what they cover, however many they are.

use spawnite_protocol::Spot;

use super::{
    Patch, WriteSet,
    entries::{self, Entry, Path},
    values::spot_keys,
    values::{FieldValues, Values},
};
use crate::{
    document::{Role, diff::same, is_in_order, key_of, spot_order},
    grid::{Grid, Tile},
    json::Json,
};

/// A rough size for one entry of the fields.
const ENTRY_BYTES: usize = 500;

impl Patch {
    /// This and a later patch as one, which has the later one's values over the earlier one's old values.
    /// None where one patch cannot say both, as when the base moved in between.
    pub fn then(&self, later: &Self) -> Option<Self> {
        let frames = [self, later].map(|it| [it.write_set.spec, it.before.spec, it.after.spec]);
        let bases = [self, later].map(|it| it.write_set.heights().next().map(|_| it.after.base()));
        let is_nested = |path: &Path| {
            !self.write_set.entries.contains(path) && entries::any_nested(&self.write_set.entries, path)
        };
        // An entry's place counts its neighbours, so one that comes or goes after a removal starts afresh.
        let removes = |it: &Self| it.after.fields.entries.iter().any(Entry::is_absent);
        if (later.write_set.has_entries()
            && self.write_set.has_entries()
            && (removes(self) || removes(later)))
            || frames.as_flattened().iter().any(|spec| *spec != self.write_set.spec)
            || matches!(&bases, [Some(one), Some(other)] if !same(Role::Header, *one, *other))
            || ((self.reshapes_base() || later.reshapes_base()) && bases.iter().any(Option::is_some))
            || self.write_set.whole
            || later.write_set.whole
            || !later.write_set.whole_layers().is_empty()
            || later.write_set.entries.iter().any(is_nested)
        {
            return None;
        }
        let (only_earlier, only_later) = (
            self.write_set.minus_samples_of(&later.write_set),
            later.write_set.minus_samples_of(&self.write_set),
        );
        let mut after = self.after.with(&only_earlier, &later.after, &later.write_set, Priority::Other)?;
        if bases[1].is_some() || bases[0].is_none() {
            after.fields.header = later.after.fields.header.clone().or(after.fields.header);
        }
        let before = self.before.with(&self.write_set, &later.before, &only_later, Priority::Own)?;
        let mut write_set = self.write_set.clone();
        write_set.add(&later.write_set);
        Some(Self { write_set, before, after, takes_header: false })
    }

    /// What [`super::NameCollisions`] needs of it, which is nothing unless it wrote entries.
    pub fn outline(&self) -> Option<Self> {
        if !self.write_set.whole_layers().is_empty() {
            return Some(self.clone());
        }
        let outline = |values: &Values| Values {
            spec: values.spec,
            grids: Default::default(),
            fields: FieldValues { erased: Vec::new(), ..values.fields.clone() },
        };
        self.write_set.has_entries().then(|| Self {
            write_set: WriteSet::of_entries(self.write_set.entries.clone()),
            before: outline(&self.before),
            after: outline(&self.after),
            takes_header: false,
        })
    }

    /// Roughly the memory of its entries and spots, which no other patch shares.
    pub fn field_bytes(&self) -> usize {
        let spots: usize = self.after.fields.erased.iter().map(|(_, spots)| spots.len()).sum();
        2 * (self.after.fields.entries.len() * ENTRY_BYTES
            + (spots + self.write_set.spots.len()) * size_of::<Spot>())
    }

    /// The memory of the tiles that it wrote, before and after.
    pub fn sample_bytes(&self) -> usize {
        2 * self.write_set.grids().map(|(_, marks)| marks.tiles.indices().count()).sum::<usize>()
            * size_of::<Tile>()
    }
}

impl WriteSet {
    /// Unlike `without`, this counts nothing as written but what is named.
    fn minus_samples_of(&self, other: &Self) -> Self {
        let mut rest = Self { spots: &self.spots - &other.spots, ..Self::none(self.spec) };
        for (&channel, ours) in &self.samples {
            match other.samples.get(&channel) {
                Some(theirs) => rest.mark(channel, &ours.split(theirs, channel.lattice(self.spec).size).1),
                None => rest.mark(channel, ours),
            }
        }
        rest
    }
}

/// Whose entries count where two sides have the same one.
#[derive(Clone, Copy, PartialEq)]
enum Priority {
    Own,
    Other,
}

impl Values {
    pub(super) fn base(&self) -> Option<&Json> {
        self.fields.header.as_ref()?.get("base")
    }

    /// Its own values at `kept`, and another side's at `taken`.
    fn with(&self, kept: &WriteSet, other: &Self, taken: &WriteSet, priority: Priority) -> Option<Self> {
        let palettes = [&other.fields.palette, &self.fields.palette];
        let palette = palettes.into_iter().find(|it| self.reads_by(it, kept) && other.reads_by(it, taken))?;
        let mut values = self.clone();
        values.fields.palette.clone_from(palette);
        for (channel, marks) in taken.grids() {
            let blank = Grid::new(channel.lattice(self.spec).size);
            if other.grids.contains_key(&channel) || values.grids.contains_key(&channel) {
                let grid = values.grids.entry(channel).or_insert_with(|| blank.clone());
                grid.copy_from(other.grids.get(&channel).unwrap_or(&blank), marks);
            }
        }
        values.take_erased(other, taken);
        Entry::join(&mut values.fields.entries, &other.fields.entries, priority == Priority::Other);
        let FieldValues { borrowed, layers, .. } = &mut values.fields;
        for (ours, theirs) in [(borrowed, &other.fields.borrowed), (layers, &other.fields.layers)] {
            for (key, value) in theirs {
                if priority == Priority::Other || !ours.contains_key(key) {
                    ours.insert(key.clone(), value.clone());
                }
            }
        }
        Some(values)
    }

    /// Whether its paint at a write set names the same materials under another palette.
    fn reads_by(&self, palette: &[String], write_set: &WriteSet) -> bool {
        let agrees = |slot: i32| palette.get(slot as usize) == self.fields.palette.get(slot as usize);
        palette.starts_with(&self.fields.palette)
            || write_set.grids().filter(|(channel, _)| channel.is_indexed()).all(|(channel, marks)| {
                let grid = self.grids.get(&channel);
                marks.samples().filter_map(|(column, row)| grid?.get(column, row)).all(agrees)
            })
    }

    fn take_erased(&mut self, other: &Self, taken: &WriteSet) {
        for (family, theirs) in &other.fields.erased {
            let Some((_, ours)) = self.fields.erased.iter_mut().find(|(own, _)| own == family) else {
                self.fields.erased.push((*family, theirs.clone()));
                continue;
            };
            let is_taken = |spot: &Spot| taken.spots.contains(&(*family, key_of((*spot).into())));
            let were_in_order = is_in_order(ours) && is_in_order(theirs);
            ours.retain(|spot| !is_taken(spot));
            ours.extend(theirs.iter().copied().filter(is_taken));
            // The same spots keep the order that the draft showed.
            if were_in_order {
                ours.sort_by(spot_order);
            } else if spot_keys(ours) == spot_keys(theirs) {
                ours.clone_from(theirs);
            }
        }
    }
}
