//! Erased instances, each named by its spot.

use std::{cmp::Ordering, collections::BTreeSet};

use spawnite_protocol::{Spot, json::ValidationError};

use super::section::{Earlier, Location, Part};
use crate::{
    geometry::Position,
    json::{Hunk, Json, hunks, with_hunks},
};

/// A spot in whole millimetres.
pub type SpotKey = (i64, i64);

pub fn key_of(position: Position) -> SpotKey {
    (position.x.round() as i64, position.z.round() as i64)
}

pub fn position_of((x, z): SpotKey) -> Position {
    Position { x: x as f64, z: z as f64 }
}

/// The order that tools keep spots in: north to south, then west to east. A stroke then gives the same
/// list however it is streamed.
pub fn spot_order(one: &Spot, other: &Spot) -> Ordering {
    one.z.total_cmp(&other.z).then(one.x.total_cmp(&other.x))
}

pub fn is_in_order(spots: &[Spot]) -> bool {
    spots.is_sorted_by(|one, other| spot_order(one, other).is_le())
}

/// The hunks between two lists of spots as they are written.
pub fn spot_hunks(old: &[Json], new: &[Json]) -> Vec<Hunk> {
    let place = |spot: &Json| ["1", "0"].map(|index| spot.at(&[index]).and_then(Json::as_f64));
    hunks(old, new, |one, other| place(one) < place(other))
}

/// One family's erased spots.
#[derive(Clone, Default)]
pub struct Spots {
    /// As the file lists them. One may be listed twice.
    pub list: Vec<Spot>,
    /// Sorted, for looking up.
    keys: Vec<SpotKey>,
}

impl Spots {
    pub fn holds(&self, key: SpotKey) -> bool {
        self.keys.binary_search(&key).is_ok()
    }

    /// The spots that one has and the other lacks.
    pub fn difference(&self, other: &Self) -> BTreeSet<SpotKey> {
        if std::ptr::eq(self, other) {
            return BTreeSet::new();
        }
        let hunks = hunks(&self.keys, &other.keys, SpotKey::lt).into_iter();
        let keys = hunks.flat_map(|hunk| self.keys[hunk.old].iter().chain(&other.keys[hunk.new])).copied();
        keys.filter(|&key| self.holds(key) != other.holds(key)).collect()
    }
}

impl Part for Spots {
    fn parse(json: &Json, at: &Location, earlier: Earlier<Self>) -> Result<Self, ValidationError> {
        let keys_of = |spots: &[Spot]| spots.iter().map(|&spot| key_of(spot.into())).collect::<Vec<_>>();
        let (Some(items), Some((Json::List(old), earlier))) = (json.as_list(), earlier) else {
            let list = Vec::<Spot>::parse(json, at, None)?;
            let mut keys = keys_of(&list);
            keys.sort_unstable();
            return Ok(Self { list, keys });
        };
        let hunks = spot_hunks(old, items);
        let read = |index: usize| Spot::parse(&items[index], &at.child(&index.to_string()), None);
        let list = with_hunks(&earlier.list, &hunks, read)?;

        let mut gone: Vec<SpotKey> =
            hunks.iter().flat_map(|it| keys_of(&earlier.list[it.old.clone()])).collect();
        gone.sort_unstable_by(|one, other| other.cmp(one));
        let mut keys = Vec::with_capacity(list.len());
        keys.extend(earlier.keys.iter().filter(|key| gone.pop_if(|next| next == *key).is_none()));
        keys.extend(hunks.iter().flat_map(|it| keys_of(&list[it.new.clone()])));
        // The stable sort takes one pass over what is sorted already.
        keys.sort();
        Ok(Self { list, keys })
    }
}
