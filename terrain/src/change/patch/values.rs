use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use spawnite_protocol::{Spot, map_file::Family};

use super::{WriteSet, entries::Entry, layers};
use crate::{
    Map,
    document::{Grids, SpotKey, channels_of, header_keys, is_in_order, key_of},
    grid::{Grid, GridSpec, Marks},
    json::{Json, Members},
};

/// The values that a map had at a write set. Grids may hold other samples too, which mean nothing.
#[derive(Clone)]
pub struct Values {
    pub spec: GridSpec,
    pub grids: Grids,
    pub fields: FieldValues,
}

/// All of those values but the samples.
#[derive(Clone, Serialize, Deserialize)]
pub struct FieldValues {
    /// The block's size, cell and base, if there was a block.
    pub header: Option<Json>,
    /// The names that the paint's slots stand for.
    pub palette: Vec<String>,
    /// For each family in which a spot was written, those of the written spots that were erased. Where the
    /// list was not in order it is the whole list, so that the order comes back too.
    pub erased: Vec<(Family, Vec<Spot>)>,
    pub entries: Vec<Entry>,
    /// In a draft's layer, the entries of the materials that it rests on.
    #[serde(default, skip_serializing_if = "Members::is_empty")]
    pub borrowed: Members,
    /// The entries of the edit layers that were written in, by id.
    #[serde(default, skip_serializing_if = "Members::is_empty")]
    pub layers: Members,
}

impl Values {
    /// `other` is the map on the patch's other side.
    pub fn of(map: &Map, other: &Map, write_set: &WriteSet) -> Self {
        let block = map.json().get("terrain").filter(|block| block.is_object());
        let header =
            block.map(|block| header_keys().filter_map(|key| Some((key, block.get(key)?.clone()))).collect());
        let families = Family::ALL
            .into_iter()
            .filter(|family| write_set.spots.iter().any(|(touched, _)| touched == family));
        let spec = if write_set.whole { map.document.block_spec } else { write_set.spec };
        let erased = |family| {
            let spots = map.erased_spots(family);
            if !is_in_order(spots) || !is_in_order(other.erased_spots(family)) {
                return spots.to_vec();
            }
            write_set.spots_among(family, spots)
        };
        let fields = FieldValues {
            header,
            borrowed: Members::new(),
            layers: layers::rested_on(map, write_set),
            palette: map.document.terrain.palette.to_vec(),
            erased: families.map(|family| (family, erased(family))).collect(),
            entries: if write_set.entries.is_empty() {
                Vec::new()
            } else {
                Entry::all_of(map.json(), &write_set.entries)
            },
        };
        Self { spec, grids: map.grids_on(spec).unwrap_or_default(), fields }
    }

    /// The same on a grid that is aligned with its own.
    pub fn on(&self, spec: GridSpec) -> Self {
        Self { spec, grids: self.grids.translated(self.spec, spec), fields: self.fields.clone() }
    }

    /// The part of a write set at which a map does not hold these values.
    pub fn differences(&self, write_set: &WriteSet, map: &Map) -> WriteSet {
        let mut differing = WriteSet::none(self.spec);
        let is_on_other_grid = write_set.whole && self.spec != map.document.block_spec;
        let grids = map.grids_on(self.spec).filter(|_| !is_on_other_grid);
        let (has_other_grid, grids) = (grids.is_none() && !map.grids.is_empty(), grids.unwrap_or_default());
        differing.whole = write_set.has_samples() && has_other_grid;
        let whole_channels = write_set.whole_channels();
        for channel in channels_of([&self.grids, &grids]).into_iter().filter(|_| !has_other_grid) {
            let blank = Grid::new(channel.lattice(self.spec).size);
            let [ours, theirs] = [&self.grids, &grids].map(|grids| grids.get(&channel).unwrap_or(&blank));
            let touched = match write_set.grids().find(|(touched, _)| *touched == channel) {
                _ if write_set.whole || whole_channels.contains(&channel) => ours.touched_with(theirs),
                Some((_, marks)) => marks.clone(),
                None => continue,
            };
            let is_by_name = channel.is_indexed() && self.fields.palette != map.document.terrain.palette;
            let mut marks = Marks::new(blank.size());
            for (index, tile) in touched.tiles.iter() {
                let (ours, theirs, corner) = (ours.tile(index), theirs.tile(index), index.rect());
                let agrees = |one: i32, other: i32| match is_by_name {
                    true => {
                        self.fields.palette.get(one as usize)
                            == map.document.terrain.palette.get(other as usize)
                    }
                    false => one == other,
                };
                if is_by_name || !std::ptr::eq(ours, theirs) {
                    let changed = tile
                        .samples()
                        .filter(|&(column, row)| !agrees(ours.0[row][column], theirs.0[row][column]));
                    changed.for_each(|(column, row)| marks.mark(corner.left + column, corner.top + row));
                }
            }
            differing.mark(channel, &marks);
        }
        for (family, spots) in &self.fields.erased {
            let (ours, theirs) = (spot_keys(spots), map.document.erased(*family));
            let written = write_set.spots.iter().filter(|(own, _)| own == family);
            differing.spots.extend(written.filter(|(_, key)| ours.contains(key) != theirs.holds(*key)));
        }
        differing.entries = self
            .fields
            .entries
            .iter()
            .filter(|entry| entry.differs_in(map.json()))
            .map(|entry| entry.path.clone())
            .collect();
        differing
    }
}

pub fn spot_keys(spots: &[Spot]) -> BTreeSet<SpotKey> {
    spots.iter().map(|&spot| key_of(spot.into())).collect()
}
