//! Every grid of a terrain block, declared once.

use std::collections::BTreeSet;

use spawnite_protocol::{
    Problem,
    map_file::Family,
    wording::{escaped, quoted},
};

use super::{Grids, LayerId};
use crate::{
    grid::{GridSpec, Lattice},
    json::pointer,
};

pub const HOLE: i32 = 1;

/// One of the grids of a terrain block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    Height,
    Paint,
    Overlay,
    Blend,
    Scatter(Family),
    Holes,
    /// A layered one, by its place in [`Self::ALL`], on a layer above the bottom one.
    Upper(LayerId, u8),
    /// One of a group of grids that go by the user's names.
    Named(Group, GridName),
}

/// A grid's key within its group. Like a layer's, it is held in place.
pub type GridName = LayerId;

/// An object of the terrain block that holds a grid for each of some names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// The multipliers of one kind of scatter.
    Kinds,
    /// The weights of a mask that conditions can name.
    Masks,
    /// A biome's share of each cell.
    Biomes,
}

impl Group {
    pub const ALL: [Self; 3] = [Self::Kinds, Self::Masks, Self::Biomes];

    pub fn key(self) -> &'static str {
        self.description().path[0]
    }

    /// None if the name is too long for a grid.
    pub fn channel(self, name: &str) -> Option<Channel> {
        GridName::new(name).map(|name| Channel::Named(self, name))
    }

    /// The same for a grid that is about to be painted.
    pub fn channel_to_paint(self, name: &str) -> Result<Channel, Problem> {
        self.channel(name).ok_or_else(|| {
            let (name, most) = (quoted(name), GridName::LONGEST);
            Problem::limit(format!("{name} is too long a name to paint: give it one of {most} bytes at most"))
        })
    }

    /// What one of its grids is, after the grid's name.
    fn noun(self) -> &'static str {
        match self {
            Self::Kinds => "scatter",
            Self::Masks => "mask",
            Self::Biomes => "biome",
        }
    }

    fn description(self) -> &'static Description {
        const fn up_to(most: i32, path: &'static [&'static str]) -> Description {
            Description { path, values: Values::Hundredths(most), is_layered: false, follows: None }
        }
        const ALL: &[Description] =
            &[up_to(200, &["kinds"]), up_to(100, &["masks"]), up_to(100, &["biomes"])];
        &ALL[self as usize]
    }
}

/// What a grid's samples are.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    /// Millimetres added to the base, one for each point. All other values are one for each cell.
    Offsets,
    /// Indices into the palette.
    Slots,
    /// Hundredths, from 0 to this many.
    Hundredths(i32),
    /// [`HOLE`] where a cell is cut out.
    Holes,
}

struct Description {
    /// The keys that lead to it from the terrain block.
    path: &'static [&'static str],
    values: Values,
    /// Whether each edit layer has one of its own.
    is_layered: bool,
    /// The grid that it forms one sample with. The two are written, undone and merged together.
    follows: Option<Channel>,
}

/// Gives both the list and the `match`, so that a channel that is left out does not compile.
macro_rules! channels {
    ($($name:ident $(($family:path))? => $path:expr, $values:expr, layered: $layered:expr, follows: $follows:expr;)*) => {
        impl Channel {
            /// The block's own grids.
            pub const ALL: &[Self] = &[$(Self::$name $(($family))?),*];

            fn description(self) -> &'static Description {
                match self {
                    $(Self::$name $(($family))? => {
                        &Description { path: &$path, values: $values, is_layered: $layered, follows: $follows }
                    })*
                    Self::Upper(..) => self.plain().description(),
                    Self::Named(group, _) => group.description(),
                }
            }
        }
    };
}

channels! {
    Height => ["height"], Values::Offsets, layered: true, follows: None;
    Paint => ["paint"], Values::Slots, layered: true, follows: None;
    Overlay => ["overlay"], Values::Slots, layered: true, follows: Some(Channel::Paint);
    Blend => ["blend"], Values::Hundredths(100), layered: true, follows: Some(Channel::Paint);
    Scatter(Family::Tree) => ["scatter", "tree"], Values::Hundredths(200), layered: false, follows: None;
    Scatter(Family::Bush) => ["scatter", "bush"], Values::Hundredths(200), layered: false, follows: None;
    Scatter(Family::Rock) => ["scatter", "rock"], Values::Hundredths(200), layered: false, follows: None;
    Scatter(Family::Tuft) => ["scatter", "tuft"], Values::Hundredths(200), layered: false, follows: None;
    Holes => ["holes"], Values::Holes, layered: false, follows: None;
}

impl Channel {
    /// The three grids that together hold one cell's paint.
    pub const PAINT: [Self; 3] = [Self::Paint, Self::Overlay, Self::Blend];

    /// The grids that a layer has. None is the bottom layer.
    pub fn of_layer(layer: Option<LayerId>) -> impl Iterator<Item = Self> {
        Self::ALL.iter().filter(|channel| channel.is_layered()).map(move |channel| channel.on(layer))
    }

    /// The grid that some keys of the file lead to.
    pub fn at(path: &[&str]) -> Option<Self> {
        if let ["terrain", key, name] = path
            && let Some(group) = Group::ALL.into_iter().find(|group| group.key() == *key)
        {
            return group.channel(name);
        }
        let layer = if let ["terrain", "layers", id, ..] = path { LayerId::new(id) } else { None };
        Self::ALL.iter().map(|channel| channel.on(layer)).find(|channel| channel.path() == path)
    }

    /// The bottom layer's grid of the same sort.
    pub fn plain(self) -> Self {
        if let Self::Upper(_, place) = self { Self::ALL[usize::from(place)] } else { self }
    }

    pub fn layer(self) -> Option<LayerId> {
        if let Self::Upper(id, _) = self { Some(id) } else { None }
    }

    /// A layer's grid of the same sort. One that is not layered stays as it is.
    pub fn on(self, layer: Option<LayerId>) -> Self {
        let (plain, layer) = (self.plain(), layer.filter(|_| self.is_layered()));
        let place = || Self::ALL.iter().take_while(|&&channel| channel != plain).count() as u8;
        layer.map_or(plain, |id| Self::Upper(id, place()))
    }

    pub fn is_layered(self) -> bool {
        self.description().is_layered
    }

    pub fn values(self) -> Values {
        self.description().values
    }

    /// Whether its samples are slots of the palette.
    pub fn is_indexed(self) -> bool {
        self.values() == Values::Slots
    }

    pub fn is_on_points(self) -> bool {
        self.values() == Values::Offsets
    }

    /// The first of the grids that together hold one sample.
    pub fn leader(self) -> Self {
        self.description().follows.map_or(self, |leader| leader.on(self.layer()))
    }

    /// The grids that together hold one of its samples.
    pub fn with_followers(self) -> Vec<Self> {
        let followers = Self::ALL.iter().filter(|it| it.description().follows == Some(self.plain()));
        [self].into_iter().chain(followers.map(|channel| channel.on(self.layer()))).collect()
    }

    /// `height`, or `tree scatter`.
    pub fn name(self) -> String {
        if let Self::Named(group, name) = self {
            return format!("{} {}", escaped(name.as_str()), group.noun());
        }
        self.description().path.iter().rev().copied().collect::<Vec<_>>().join(" ")
    }

    /// The keys that lead to it in the file.
    pub fn path(&self) -> Vec<&str> {
        match self {
            Self::Upper(id, _) => [&["terrain", "layers", id.as_str()], self.description().path].concat(),
            Self::Named(group, name) => vec!["terrain", group.key(), name.as_str()],
            _ => [&["terrain"], self.description().path].concat(),
        }
    }

    pub fn pointer(self) -> String {
        pointer(&self.path())
    }

    pub fn at_pointer(pointer: &str) -> Option<Self> {
        let path =
            Vec::from_iter(pointer.split('/').skip(1).map(|part| part.replace("~1", "/").replace("~0", "~")));
        Self::at(&Vec::from_iter(path.iter().map(String::as_str)))
    }

    /// How many decimals of the file's number a sample keeps.
    pub fn decimals(self) -> u32 {
        match self.values() {
            Values::Offsets => 3,
            Values::Hundredths(_) => 2,
            Values::Slots | Values::Holes => 0,
        }
    }

    pub fn lattice(self, spec: GridSpec) -> Lattice {
        if self.is_on_points() { spec.points() } else { spec.cells() }
    }
}

pub fn channels_of<'a>(all: impl IntoIterator<Item = &'a Grids>) -> BTreeSet<Channel> {
    all.into_iter().flat_map(|grids| grids.keys()).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::map_schema;

    #[test]
    fn every_grid_is_in_the_schema_and_is_found_by_its_path() {
        let schema = map_schema();
        let named = Group::ALL.into_iter().filter_map(|group| group.channel("a/b"));
        for channel in Channel::ALL.iter().copied().chain(Channel::of_layer(LayerId::new("a/b"))).chain(named)
        {
            let own = channel.path().iter().fold(&schema, |owner, key| {
                owner["properties"].get(key).unwrap_or(&owner["additionalProperties"])
            });
            assert_eq!(own["items"]["type"], "string", "{channel:?}");
            assert_eq!(Channel::at(&channel.path()), Some(channel));
        }
    }
}
