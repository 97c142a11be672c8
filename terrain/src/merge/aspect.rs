//! Samples as versions of a map are compared: by meaning, whatever their palettes.

use std::collections::BTreeSet;

use crate::{
    Map,
    document::{Channel, Grids, channels_of},
    grid::{Grid, GridSpec, Lattice, Marks, UNTOUCHED},
};

/// One sort of sample on one layer: its heights, its paint, a family's scatter or the holes.
pub struct Aspect {
    /// The first of the grids that together hold a sample.
    pub channel: Channel,
    /// ` on layer "roads"`, or nothing.
    pub on_layer: String,
}

impl Aspect {
    /// Those that any of some versions has. A layer goes by its name in the first that has it.
    pub fn all(maps: &[&Map]) -> Vec<Self> {
        let grids = channels_of(maps.iter().map(|map| &map.grids));
        let aspect = |channel: Channel| {
            let layer = channel.layer().and_then(|id| maps.iter().find_map(|map| map.layer(id)));
            Self { channel, on_layer: layer.map(|layer| format!(" on {layer}")).unwrap_or_default() }
        };
        grids.into_iter().map(Channel::leader).collect::<BTreeSet<_>>().into_iter().map(aspect).collect()
    }

    pub fn lattice(&self, spec: GridSpec) -> Lattice {
        self.channel.lattice(spec)
    }

    pub fn name(&self) -> String {
        self.channel.name()
    }

    pub fn sample_noun(&self) -> &'static str {
        if self.channel.is_on_points() { "point" } else { "cell" }
    }
}

/// A map's grids, with its paint numbered by a list of names that other versions share.
pub struct Samples {
    spec: GridSpec,
    grids: Grids,
}

impl Samples {
    /// Adds the map's materials to `names`.
    pub fn of(map: &Map, names: &mut Vec<String>) -> Self {
        let mut number = |name: &String| {
            names.iter().position(|known| known == name).unwrap_or_else(|| {
                names.push(name.clone());
                names.len() - 1
            })
        };
        let numbers: Vec<usize> = map.document.terrain.palette.iter().map(&mut number).collect();
        let mut grids = map.grids.clone();
        if numbers.iter().enumerate().any(|(slot, &number)| slot != number) {
            for (_, grid) in grids.iter_mut().filter(|(channel, _)| channel.is_indexed()) {
                for index in grid.tiles.indices().collect::<Vec<_>>() {
                    let samples = grid.tiles.tile_mut(index).0.as_flattened_mut().iter_mut();
                    samples
                        .filter(|slot| **slot != UNTOUCHED)
                        .for_each(|slot| *slot = numbers[*slot as usize] as i32);
                }
            }
        }
        Self { spec: map.document.block_spec, grids }
    }

    pub fn grid(&self, channel: Channel) -> Grid {
        self.grids.get(&channel).cloned().unwrap_or_else(|| Grid::new(channel.lattice(self.spec).size))
    }

    /// Where two versions on one grid differ.
    pub fn differences(&self, other: &Self, leader: Channel) -> Marks {
        let mut marks = Marks::new(leader.lattice(self.spec).size);
        for channel in leader.with_followers() {
            marks.add_all(&self.grid(channel).differences(&other.grid(channel)));
        }
        marks
    }
}
