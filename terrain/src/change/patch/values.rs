use serde::{Deserialize, Serialize};
use serde_json::Value;
use spawnite_protocol::{Spot, json::Object, map_file::Family};

use super::{WriteSet, entries::Entry, layers, write_set::spot_keys};
use crate::{
    Map,
    change::channels_of,
    grid::{Grid, GridSpec, Marks},
    map::{Grids, HEADER_KEYS},
};

/// The values that a map had at a touch. Grids may hold other samples too, which mean nothing.
#[derive(Clone)]
pub struct Values {
    pub spec: GridSpec,
    pub grids: Grids,
    pub fields: FieldValues,
}

/// All of a side but its samples.
#[derive(Clone, Serialize, Deserialize)]
pub struct FieldValues {
    /// The block's size, cell and base, if there was a block.
    pub header: Option<Value>,
    /// The names that the paint's slots stand for.
    pub palette: Vec<String>,
    /// The whole list of each family in which a spot was touched.
    pub erased: Vec<(Family, Vec<Spot>)>,
    pub entries: Vec<Entry>,
    /// In a draft's layer, the entries of the materials that it rests on.
    #[serde(default, skip_serializing_if = "Object::is_empty")]
    pub borrowed: Object,
    /// The entries of the edit layers that were written in, by id.
    #[serde(default, skip_serializing_if = "Object::is_empty")]
    pub layers: Object,
}

impl Values {
    pub fn of(map: &Map, write_set: &WriteSet) -> Self {
        let block = map.fields().get("terrain").filter(|block| block.is_object());
        let header = block.map(|block| {
            HEADER_KEYS.iter().filter_map(|&key| Some((key, block.get(key)?.clone()))).collect()
        });
        let families = Family::ALL
            .into_iter()
            .filter(|family| write_set.spots.iter().any(|(touched, _)| touched == family));
        let spec = if write_set.whole { map.plan.block_spec } else { write_set.spec };
        let fields = FieldValues {
            header,
            borrowed: Object::new(),
            layers: layers::rested_on(map, write_set),
            palette: map.plan.palette_names().to_vec(),
            erased: families.map(|family| (family, map.erased_spots(family).to_vec())).collect(),
            entries: if write_set.entries.is_empty() {
                Vec::new()
            } else {
                Entry::all_of(map.fields(), &write_set.entries)
            },
        };
        Self {
            spec,
            grids: if spec == map.plan.block_spec { map.grids.clone() } else { Grids::new() },
            fields,
        }
    }

    /// The part of a touch at which a map does not hold these values.
    pub fn differences(&self, write_set: &WriteSet, map: &Map) -> WriteSet {
        let mut differing = WriteSet::none(self.spec);
        let has_other_grid = self.spec != map.plan.block_spec && !map.grids.is_empty();
        differing.whole = write_set.has_samples() && has_other_grid;
        let whole_channels = write_set.whole_channels();
        for channel in channels_of([&self.grids, &map.grids]).into_iter().filter(|_| !has_other_grid) {
            let blank = Grid::new(channel.lattice(self.spec).side);
            let [ours, theirs] = [&self.grids, &map.grids].map(|grids| grids.get(&channel).unwrap_or(&blank));
            let touched = match write_set.grids().find(|(touched, _)| *touched == channel) {
                _ if write_set.whole || whole_channels.contains(&channel) => ours.touched_with(theirs),
                Some((_, marks)) => marks.clone(),
                None => continue,
            };
            let is_by_name = channel.is_indexed() && self.fields.palette != map.plan.palette_names();
            let mut marks = Marks::new(blank.side());
            for (index, tile) in touched.tiles.iter() {
                let (ours, theirs, corner) = (ours.tile(index), theirs.tile(index), index.rect());
                let agrees = |one: i32, other: i32| match is_by_name {
                    true => {
                        self.fields.palette.get(one as usize) == map.plan.palette_names().get(other as usize)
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
            let (ours, theirs) = (spot_keys(spots), spot_keys(map.erased_spots(*family)));
            differing.spots.extend(
                ours.symmetric_difference(&theirs)
                    .map(|&key| (*family, key))
                    .filter(|spot| write_set.spots.contains(spot)),
            );
        }
        differing.entries = self
            .fields
            .entries
            .iter()
            .filter(|entry| entry.differs_in(map.fields()))
            .map(|entry| entry.path.clone())
            .collect();
        differing
    }
}
