use std::{
    collections::{BTreeMap, btree_map},
    ops::{Deref, DerefMut},
    sync::Arc,
};

use super::{Channel, Group};
use crate::grid::{Grid, GridSpec};

/// A map's grids by channel. Clones share the list itself until one writes, so a snapshot costs the
/// same however many layers it has.
#[derive(Clone, Default)]
pub struct Grids(Arc<BTreeMap<Channel, Grid>>);

impl Grids {
    pub fn new() -> Self {
        Self::default()
    }

    /// The same samples on a grid that is aligned with theirs.
    pub fn translated(&self, old: GridSpec, new: GridSpec) -> Self {
        if old == new {
            return self.clone();
        }
        let moved = self
            .iter()
            .map(|(&channel, grid)| (channel, grid.translated(channel.lattice(old), channel.lattice(new))));
        moved.filter(|(_, grid)| !grid.tiles.is_empty()).collect()
    }

    /// The grids that a group has, each with its name.
    pub fn named(&self, group: Group) -> impl Iterator<Item = (&str, Channel)> {
        self.keys().filter_map(move |channel| match channel {
            Channel::Named(own, name) if *own == group => Some((name.as_str(), *channel)),
            _ => None,
        })
    }

    /// True only if nothing can differ.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Deref for Grids {
    type Target = BTreeMap<Channel, Grid>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Grids {
    fn deref_mut(&mut self) -> &mut Self::Target {
        Arc::make_mut(&mut self.0)
    }
}

impl FromIterator<(Channel, Grid)> for Grids {
    fn from_iter<T: IntoIterator<Item = (Channel, Grid)>>(grids: T) -> Self {
        Self(Arc::new(grids.into_iter().collect()))
    }
}

impl<'a> IntoIterator for &'a Grids {
    type Item = (&'a Channel, &'a Grid);
    type IntoIter = btree_map::Iter<'a, Channel, Grid>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
