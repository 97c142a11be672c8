//! Joins a draft's consecutive records, so that holding them costs what they cover, however many they are.

use std::collections::BTreeSet;

use spawnite_protocol::Spot;

use super::{
    Record, Touch,
    entries::{self, Entry, Path},
    side::{Facts, Side},
    touch::spot_keys,
};
use crate::{
    grid::{Grid, Tile},
    scatter::key_of,
};

/// A rough size for one entry of the fields.
const ENTRY_BYTES: usize = 500;

impl Record {
    /// This and a later record as one, which has the later one's values over the earlier one's old values.
    /// None where one record cannot say both, as when the base moved in between.
    pub fn then(&self, later: &Self) -> Option<Self> {
        let frames = [self, later].map(|it| [it.touch.frame, it.before.frame, it.after.frame]);
        let bases = [self, later].map(|it| it.touch.heights().next().map(|_| it.after.base()));
        let is_nested = |path: &Path| {
            !self.touch.entries.contains(path) && entries::any_nested(&self.touch.entries, path)
        };
        // An entry's place counts its neighbours, so one that comes or goes after a removal starts afresh.
        let removes = |it: &Self| it.after.facts.entries.iter().any(Entry::is_absent);
        if (later.touch.has_entries() && self.touch.has_entries() && (removes(self) || removes(later)))
            || frames.as_flattened().iter().any(|frame| *frame != self.touch.frame)
            || matches!(&bases, [Some(one), Some(other)] if one != other)
            || self.touch.whole
            || later.touch.whole
            || !later.touch.whole_layers().is_empty()
            || later.touch.entries.iter().any(is_nested)
        {
            return None;
        }
        let (only_earlier, only_later) =
            (self.touch.minus_samples_of(&later.touch), later.touch.minus_samples_of(&self.touch));
        let mut after = self.after.with(&only_earlier, &later.after, &later.touch, Priority::Other)?;
        if bases[1].is_some() || bases[0].is_none() {
            after.facts.header = later.after.facts.header.clone().or(after.facts.header);
        }
        let before = self.before.with(&self.touch, &later.before, &only_later, Priority::Own)?;
        let mut touch = self.touch.clone();
        touch.add(&later.touch);
        Some(Self { touch, before, after, takes_header: false })
    }

    /// What [`super::NameCollisions`] needs of it, which is nothing unless it wrote entries.
    pub fn outline(&self) -> Option<Self> {
        if !self.touch.whole_layers().is_empty() {
            return Some(self.clone());
        }
        let outline = |side: &Side| Side {
            frame: side.frame,
            grids: Default::default(),
            facts: Facts { erased: Vec::new(), ..side.facts.clone() },
        };
        self.touch.has_entries().then(|| Self {
            touch: Touch::of_entries(self.touch.entries.clone()),
            before: outline(&self.before),
            after: outline(&self.after),
            takes_header: false,
        })
    }

    /// Roughly the memory of its entries and spots, which no other record shares.
    pub fn field_bytes(&self) -> usize {
        let spots: usize = self.after.facts.erased.iter().map(|(_, spots)| spots.len()).sum();
        2 * (self.after.facts.entries.len() * ENTRY_BYTES
            + (spots + self.touch.spots.len()) * size_of::<Spot>())
    }

    /// The memory of the tiles that it wrote, before and after.
    pub fn sample_bytes(&self) -> usize {
        2 * self.touch.grids().map(|(_, marks)| marks.tiles.iter().count()).sum::<usize>() * size_of::<Tile>()
    }
}

impl Touch {
    /// Unlike `without`, this counts nothing as written but what is named.
    fn minus_samples_of(&self, other: &Self) -> Self {
        let mut rest = Self { spots: &self.spots - &other.spots, ..Self::none(self.frame) };
        for (&channel, ours) in &self.samples {
            match other.samples.get(&channel) {
                Some(theirs) => rest.mark(channel, &ours.split(theirs, channel.lattice(self.frame).side).1),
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

impl Side {
    /// As text, since the order of its keys matters.
    fn base(&self) -> Option<String> {
        Some(self.facts.header.as_ref()?.get("base")?.to_string())
    }

    /// Its own values at `kept`, and another side's at `taken`.
    fn with(&self, kept: &Touch, other: &Self, taken: &Touch, priority: Priority) -> Option<Self> {
        let palettes = [&other.facts.palette, &self.facts.palette];
        let palette = palettes.into_iter().find(|it| self.reads_by(it, kept) && other.reads_by(it, taken))?;
        let mut side = self.clone();
        side.facts.palette.clone_from(palette);
        for (channel, marks) in taken.grids() {
            let blank = Grid::new(channel.lattice(self.frame).side);
            if other.grids.contains_key(&channel) || side.grids.contains_key(&channel) {
                let grid = side.grids.entry(channel).or_insert_with(|| blank.clone());
                grid.copy_from(other.grids.get(&channel).unwrap_or(&blank), marks);
            }
        }
        side.take_erased(other, taken);
        Entry::join(&mut side.facts.entries, &other.facts.entries, priority == Priority::Other);
        let Facts { borrowed, layers, .. } = &mut side.facts;
        for (ours, theirs) in [(borrowed, &other.facts.borrowed), (layers, &other.facts.layers)] {
            for (key, value) in theirs {
                if priority == Priority::Other || !ours.contains_key(key) {
                    ours.insert(key.clone(), value.clone());
                }
            }
        }
        Some(side)
    }

    /// Whether its paint at a touch names the same materials under another palette.
    fn reads_by(&self, palette: &[String], touch: &Touch) -> bool {
        let agrees = |slot: i32| palette.get(slot as usize) == self.facts.palette.get(slot as usize);
        palette.starts_with(&self.facts.palette)
            || touch.grids().filter(|(channel, _)| channel.is_indexed()).all(|(channel, marks)| {
                let grid = self.grids.get(&channel);
                marks.samples().filter_map(|(column, row)| grid?.get(column, row)).all(agrees)
            })
    }

    fn take_erased(&mut self, other: &Self, taken: &Touch) {
        for (family, theirs) in &other.facts.erased {
            let Some((_, ours)) = self.facts.erased.iter_mut().find(|(own, _)| own == family) else {
                self.facts.erased.push((*family, theirs.clone()));
                continue;
            };
            let is_taken = |spot: &Spot| taken.spots.contains(&(*family, key_of((*spot).into())));
            ours.retain(|spot| !is_taken(spot));
            ours.extend(theirs.iter().copied().filter(is_taken));
            let keys: [BTreeSet<_>; 2] = [spot_keys(ours), spot_keys(theirs)];
            // The same spots keep the order that the draft showed.
            if keys[0] == keys[1] {
                ours.clone_from(theirs);
            }
        }
    }
}
