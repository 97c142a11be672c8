//! How each key of a map takes part in undo, drafts, merges, diffs and deltas.

use super::MapFields;

#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// Two edits of it conflict, and git merges it field by field. Any key that is not declared is one.
    Value,
    /// A value that is one thing, such as a prop. Two that were added under one name are not mixed.
    Item,
    /// It comes and goes whole, and while it stays each of its fields is a value. A layer is one.
    Settings,
    /// An object that only groups other keys. To lack it is to have it empty.
    Section(&'static [Key]),
    /// Entries by name. To lack it is to have it empty. Unless it is ordered, their order is only layout.
    Collection { ordered: bool, of: &'static Role },
    /// A list of erased spots. Each spot comes and goes alone, so two lists never conflict.
    Spots,
    /// What the edits were made on. It is written from the map's other keys, and never merged.
    Header,
    /// The names that paint indexes. Patches and merges carry paint by name instead.
    Palette,
    /// An object of grids, whose rows are carried as samples.
    Grids,
}

/// What must be worked out again when a key changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Affects {
    Nothing,
    /// The materials, the waters or the scatter.
    Surface,
    /// The heights beneath the edits, and so the surface too. The terrain block keeps a copy of these keys.
    Base,
    /// Where the points lie, and so everything.
    Grid,
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub role: Role,
    pub affects: Affects,
}

impl Role {
    /// A whole map. materials.json shares it, since its one collection is a map's too.
    pub const MAP: Self = Self::Section(MapFields::KEYS);
    /// Items of which a later one lies over an earlier, or gives way to it.
    pub const ORDERED_ITEMS: Self = Self::Collection { ordered: true, of: &Self::Item };
    pub const ITEMS: Self = Self::Collection { ordered: false, of: &Self::Item };
    /// The game's own data, which merges key by key.
    pub const PROPERTIES: Self = Self::Collection { ordered: false, of: &Self::Value };

    pub fn at(path: &[impl AsRef<str>]) -> Self {
        path.iter().fold(Self::MAP, |role, key| role.child(key.as_ref()))
    }

    pub fn child(self, name: &str) -> Self {
        match self {
            Self::Section(keys) => {
                keys.iter().find(|key| key.name == name).map_or(Self::Value, |key| key.role)
            }
            Self::Collection { of, .. } => *of,
            Self::Header => Self::MAP.child(name),
            Self::Item if name == "properties" => Self::PROPERTIES,
            Self::Value | Self::Item | Self::Settings | Self::Spots | Self::Palette | Self::Grids => {
                Self::Value
            }
        }
    }

    pub fn is_ordered(self) -> bool {
        matches!(self, Self::Collection { ordered: true, .. })
    }

    /// Whether it is no more than the entries in it.
    pub fn is_container(self) -> bool {
        match self {
            Self::Section(_) | Self::Collection { .. } | Self::Grids => true,
            Self::Value | Self::Item | Self::Settings | Self::Spots | Self::Header | Self::Palette => false,
        }
    }

    /// Whether it follows from the grids and the other keys, and so is nobody's edit.
    pub fn is_bookkeeping(self) -> bool {
        match self {
            Self::Header | Self::Palette => true,
            Self::Value | Self::Item | Self::Settings | Self::Spots | Self::Grids => false,
            Self::Section(_) | Self::Collection { .. } => false,
        }
    }

    /// Every declared key at any depth with its path, owners first.
    pub fn declared() -> Vec<(Vec<&'static str>, Key)> {
        fn within(owner: &[&'static str], role: Role) -> Vec<(Vec<&'static str>, Key)> {
            let Role::Section(keys) = role else { return Vec::new() };
            let with_children = |key: &Key| {
                let path = [owner, &[key.name]].concat();
                [(path.clone(), *key)].into_iter().chain(within(&path, key.role))
            };
            keys.iter().flat_map(with_children).collect()
        }
        within(&[], Self::MAP)
    }
}
