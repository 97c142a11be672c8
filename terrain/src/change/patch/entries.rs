//! A map's fields as the entries that work conflicts on: each prop, material, region, path, water and view,
//! each setting of a layer, and each other key whole.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use spawnite_protocol::json::Object;

use crate::map::same_at;

/// A key of the map, or the keys that lead to one of its entries.
pub type Path = Vec<String>;

const TABLES: [&str; 7] = ["props", "materials", "regions", "paths", "waters", "views", "terrain"];
/// The keys of the terrain block that are carried as samples, as spots or as its header.
const GROUND_KEYS: [&str; 6] = ["size", "cell", "base", "palette", "scatter", "erased"];

pub fn differing(before: &Value, after: &Value) -> BTreeSet<Path> {
    let mut paths = BTreeSet::new();
    for key in differing_keys(before, after) {
        let (old, new) = (&before[key], &after[key]);
        let entries: Vec<&str> = differing_keys(old, new).collect();
        if key == "terrain" {
            paths.extend(
                entries
                    .iter()
                    .filter(|entry| !GROUND_KEYS.contains(entry) && **entry != "layers")
                    .map(|entry| vec![key.into(), (*entry).into()]),
            );
            paths.extend(differing_layers(&old["layers"], &new["layers"]));
        } else if TABLES.contains(&key) && !entries.is_empty() && keeps_order(old, new) {
            paths.extend(entries.iter().map(|entry| vec![key.into(), (*entry).into()]));
        } else {
            paths.insert(vec![key.into()]);
        }
    }
    paths
}

/// A layer that came or went, and each setting of one that stayed.
fn differing_layers(old: &Value, new: &Value) -> Vec<Path> {
    let path = |keys: &[&str]| ["terrain", "layers"].iter().chain(keys).map(|&key| key.into()).collect();
    let of_layer = |id| match (old.get(id), new.get(id)) {
        (Some(old), Some(new)) => differing_keys(old, new).map(|setting| path(&[id, setting])).collect(),
        _ => vec![path(&[id])],
    };
    differing_keys(old, new).flat_map(of_layer).collect()
}

fn keys(object: &Value) -> impl Iterator<Item = &str> {
    object.as_object().into_iter().flat_map(Object::keys).map(String::as_str)
}

fn differing_keys<'a>(old: &'a Value, new: &'a Value) -> impl Iterator<Item = &'a str> {
    keys(old)
        .chain(keys(new).filter(|key| old.get(key).is_none()))
        .filter(|key| !same_at(key, old.get(key), new.get(key)))
}

fn keeps_order(old: &Value, new: &Value) -> bool {
    keys(old).filter(|key| new.get(key).is_some()).eq(keys(new).filter(|key| old.get(key).is_some()))
}

/// Whether a set has a path, the table that holds it, or an entry of it.
pub fn any_nested(paths: &BTreeSet<Path>, path: &Path) -> bool {
    (1..path.len()).any(|length| paths.contains(&path[..length]))
        || paths.range(path.clone()..).next().is_some_and(|other| other.starts_with(path))
}

pub fn get<'a>(fields: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(fields, |owner, key| owner.get(key))
}

/// What a map had at a path, and where among its neighbours.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub path: Path,
    place: usize,
    /// None where it had nothing. It is a list so that a stored `null` stays one.
    value: Option<[Value; 1]>,
    /// Stands for a table that holds some of the entries: whether it was there, not what was in it.
    is_table: bool,
}

impl Entry {
    /// Tables come first, then entries in the order that they stood in.
    pub fn all_of(fields: &Value, paths: &BTreeSet<Path>) -> Vec<Self> {
        let tables: BTreeSet<&[String]> = paths
            .iter()
            .filter(|path| path.len() > 1 && path[0] != "terrain")
            .map(|path| &path[..1])
            .collect();
        let mut places = std::collections::HashMap::new();
        let owners = paths.iter().map(|path| &path[..path.len() - 1]).chain([&[][..]]);
        for owner in owners.collect::<BTreeSet<_>>() {
            let owned = get(fields, owner).into_iter().flat_map(keys).enumerate();
            places.extend(owned.map(|(place, key)| ([owner, &[key.to_owned()]].concat(), place)));
        }
        let entry = |path: &[String], is_table| {
            let value = get(fields, path).map(|value| [if is_table { json!({}) } else { value.clone() }]);
            Self { path: path.to_vec(), place: places.get(path).copied().unwrap_or(0), value, is_table }
        };
        let mut entries: Vec<Self> = tables
            .iter()
            .map(|path| entry(path, true))
            .chain(paths.iter().map(|path| entry(path, false)))
            .collect();
        entries.sort_by_key(|entry| (entry.path.len(), entry.place));
        entries
    }

    /// Adds a later record's entries. Where both have one, it keeps its place.
    pub fn join(entries: &mut Vec<Self>, later: &[Self], takes_later_values: bool) {
        let held: BTreeMap<Path, usize> = match later {
            [] => return,
            _ => entries.iter().enumerate().map(|(index, entry)| (entry.path.clone(), index)).collect(),
        };
        for entry in later {
            match held.get(&entry.path).map(|&index| &mut entries[index]) {
                None => entries.push(entry.clone()),
                Some(_) if !takes_later_values => {}
                Some(earlier) => earlier.value.clone_from(&entry.value),
            }
        }
    }

    pub fn differs_in(&self, fields: &Value) -> bool {
        let key = &self.path[self.path.len() - 1];
        !self.is_table && !same_at(key, self.value.as_ref().map(|[value]| value), get(fields, &self.path))
    }

    /// Its name and its value, if it is one of a table's entries.
    pub fn of_table(&self, table: &str) -> Option<(&str, Option<&Value>)> {
        let [owner, name] = &self.path[..] else { return None };
        (owner == table).then(|| (&**name, self.value.as_ref().map(|[value]| value)))
    }

    pub fn value_mut(&mut self) -> Option<&mut Value> {
        self.value.as_mut().map(|[value]| value)
    }

    pub fn is_absent(&self) -> bool {
        self.value.is_none()
    }

    pub fn is_valid(&self) -> bool {
        matches!(self.path.len(), 1..=4)
    }

    /// Puts entries into a map's fields.
    pub fn write_all(entries: &[Self], fields: &mut Value) {
        let (present, absent): (Vec<&Self>, Vec<&Self>) =
            entries.iter().partition(|entry| entry.value.is_some());
        let (tables, absent): (Vec<&Self>, Vec<&Self>) = absent.into_iter().partition(|entry| entry.is_table);
        absent.into_iter().chain(present).chain(tables).for_each(|entry| entry.write(fields));
    }

    fn write(&self, fields: &mut Value) {
        let (key, owners) = (&self.path[self.path.len() - 1], &self.path[..self.path.len() - 1]);
        if self.value.is_none()
            && get(fields, &self.path).is_none_or(|held| self.is_table && *held != json!({}))
        {
            return;
        }
        let owner = owners.iter().fold(fields, |owner, key| &mut owner[key]);
        if !owner.is_object() {
            *owner = json!({});
        }
        let Some(owner) = owner.as_object_mut() else { return };
        match (&self.value, owner.get_mut(key)) {
            (None, _) => drop(owner.shift_remove(key)),
            (Some(_), Some(_)) if self.is_table => {}
            (Some([value]), Some(held)) => held.clone_from(value),
            (Some([value]), None) => {
                drop(owner.shift_insert(self.place.min(owner.len()), key.clone(), value.clone()))
            }
        }
    }
}
