//! What props, regions, paths and features have in common: a group and properties.

use indexmap::IndexMap;
use spawnite_protocol::{
    Problem,
    json::Object,
    map_file::{Path, Region},
    wording::quoted,
};

use super::MapFields;

/// The collections whose entries can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    Prop,
    Region,
    Path,
    Feature,
    View,
}

impl Sort {
    pub const ALL: [Self; 5] = [Self::Prop, Self::Region, Self::Path, Self::Feature, Self::View];

    /// Its collection's key in a map.
    pub fn table(self) -> &'static str {
        ["props", "regions", "paths", "features", "views"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        self.table().trim_end_matches('s')
    }
}

/// A prop, a region, a path or a feature.
#[derive(Clone, Copy)]
pub struct Thing<'a> {
    pub sort: Sort,
    pub name: &'a str,
    pub group: Option<&'a str>,
    pub properties: Option<&'a Object>,
}

macro_rules! things {
    ($sort:ident, $entries:expr) => {
        $entries.map(|(name, it)| Thing {
            sort: Sort::$sort,
            name,
            group: it.group.as_deref(),
            properties: it.properties.as_ref(),
        })
    };
}

impl MapFields {
    pub fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        things!(Prop, self.props.iter())
            .chain(things!(Region, self.regions.iter()))
            .chain(things!(Path, self.paths.iter()))
            .chain(things!(Feature, self.features.iter()))
    }

    /// Those that another map lacks, or has otherwise.
    pub fn things_changed_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Thing<'a>> {
        things!(Prop, self.props.changed_from(&other.props))
            .chain(things!(Region, self.regions.changed_from(&other.regions)))
            .chain(things!(Path, self.paths.changed_from(&other.paths)))
            .chain(things!(Feature, self.features.changed_from(&other.features)))
    }

    /// Each group, with how many things are in it.
    pub fn group_sizes(&self) -> IndexMap<&str, usize> {
        let mut sizes = IndexMap::new();
        self.things().filter_map(|it| it.group).for_each(|group| *sizes.entry(group).or_default() += 1);
        self.groups.keys().for_each(|group| *sizes.entry(group).or_default() += 0);
        sizes
    }

    /// Whether a member of a group, or of none, is there.
    pub fn is_shown(&self, group: &Option<String>) -> bool {
        group.as_ref().and_then(|name| self.groups.get(name)).is_none_or(|group| !group.hidden)
    }

    pub fn shown_regions(&self) -> impl Iterator<Item = (&str, &Region)> {
        self.regions.iter().filter(|(_, it)| self.is_shown(&it.group))
    }

    pub fn shown_paths(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.paths.iter().filter(|(_, it)| self.is_shown(&it.group))
    }
}

/// Refuses a region that is neither a circle nor a polygon.
pub fn check_region(region: &Region) -> Result<(), Problem> {
    let fault = match (region.corners(), region.center, region.radius) {
        (Some(corners), ..) if corners.len() < 3 => "its polygon has too few corners: give at least 3".into(),
        (Some(_), ..) | (None, Some(_), Some(_)) => return Ok(()),
        (None, center, _) => {
            let key = if center.is_none() { "center" } else { "radius" };
            format!("{} is missing: add it, or give a polygon", quoted(key))
        }
    };
    Err(Problem::invalid(fault))
}
