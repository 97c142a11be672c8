//! The list of a map's regions, by which a missing file is told from untouched ground.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use spawnite_protocol::{Problem, json};

use super::id::RegionId;
use crate::text::PlainFile;

/// For each z, the x of each region.
#[derive(Clone, Default, PartialEq)]
pub struct Index(pub BTreeMap<i32, BTreeSet<i32>>);

impl Index {
    /// It has a line for each of some rows, whether or not they hold a region.
    pub fn of(rows: RangeInclusive<i32>, ids: impl Iterator<Item = RegionId>) -> Self {
        let mut index = Self(rows.map(|z| (z, BTreeSet::new())).collect());
        ids.for_each(|id| _ = index.0.entry(id.z).or_default().insert(id.x));
        index
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let file = PlainFile::parse(name, bytes)?;
        let rows: BTreeMap<String, BTreeSet<i32>> =
            json::read(&file.json).map_err(|invalid| file.blame(invalid))?;
        let row = |(z, row): (String, _)| {
            let invalid = json::ValidationError::invalid(
                &[&z],
                "a key must be a whole number: restore the file from git",
            );
            Ok((z.parse().map_err(|_| file.blame(invalid))?, row))
        };
        rows.into_iter().map(row).collect::<Result<_, Problem>>().map(Self)
    }

    pub fn ids(&self) -> impl Iterator<Item = RegionId> {
        self.0.iter().flat_map(|(&z, row)| row.iter().map(move |&x| RegionId { x, z }))
    }

    /// Blank lines part the rows, so that git alone can merge changes to any two.
    pub fn text(&self) -> Vec<u8> {
        let line = |(z, row): (&i32, &BTreeSet<i32>)| {
            format!("  \"{z}\": [{}]", Vec::from_iter(row.iter().map(i32::to_string)).join(", "))
        };
        format!("{{\n{}\n}}\n", Vec::from_iter(self.0.iter().map(line)).join(",\n\n")).into_bytes()
    }
}
