//! A map's fields as the entries that edits conflict on. Each key's role says how far it is split.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    document::{
        Role,
        diff::{KeyChange, changed_keys, is_reordered, same},
    },
    json::Json,
};

/// A key of the map, or the keys that lead to one of its entries.
pub type Path = Vec<String>;

pub fn differing(before: &Json, after: &Json) -> BTreeSet<Path> {
    differing_within(&[], Role::MAP, before, after).into_iter().collect()
}

fn differing_within(owner: &[String], role: Role, old: &Json, new: &Json) -> Vec<Path> {
    let of_key = |KeyChange { key, old, new, .. }| {
        let (path, role) = ([owner, &[key.into()]].concat(), role.child(key));
        let [old, new] = [old, new].map(|json| json.unwrap_or(&Json::Null));
        let within = || differing_within(&path, role, old, new);
        match role {
            // A patch carries these as its header, its spots and its samples.
            Role::Header | Role::Palette | Role::Spots | Role::Grids => Vec::new(),
            Role::Settings if old.is_object() && new.is_object() => within(),
            Role::Item if differs_in_properties_alone(old, new) => within(),
            Role::Value | Role::Item | Role::Settings => vec![path],
            Role::Collection { ordered: true, .. } if is_reordered(old, new) => vec![path],
            Role::Section(_) | Role::Collection { .. } => match within() {
                // An empty one came or went.
                none if none.is_empty() && !is_in_block(&path) => vec![path],
                paths => paths,
            },
        }
    };
    changed_keys(role, old, new).into_iter().flat_map(of_key).collect()
}

/// Two edits of one thing conflict, unless each only wrote other keys of its properties.
fn differs_in_properties_alone(old: &Json, new: &Json) -> bool {
    let is_plain = |item: &Json| item.is_object() && item.get("properties").is_none_or(Json::is_object);
    is_plain(old)
        && is_plain(new)
        && changed_keys(Role::Item, old, new).iter().all(|it| it.key == "properties")
}

/// Whether it says where the map's edges lie.
pub fn is_of_edges(path: &[String]) -> bool {
    ["size", "center"].contains(&&*path[0])
}

/// The terrain block and the containers in it come and go with what they hold.
pub fn is_in_block(path: &[String]) -> bool {
    path[0] == "terrain"
}

/// Whether a set has a path, the table that holds it, or an entry of it.
pub fn any_nested(paths: &BTreeSet<Path>, path: &Path) -> bool {
    (1..path.len()).any(|length| paths.contains(&path[..length]))
        || paths.range(path.clone()..).next().is_some_and(|other| other.starts_with(path))
}

/// What a map had at a path, and where among its neighbours.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry {
    pub path: Path,
    place: usize,
    /// None where it had nothing. It is a list so that a stored `null` stays one.
    value: Option<[Json; 1]>,
    /// Stands for a table that holds some of the entries: whether it was there, not what was in it.
    is_table: bool,
}

impl Entry {
    /// Tables come first, then entries in the order that they stood in.
    pub fn all_of(fields: &Json, paths: &BTreeSet<Path>) -> Vec<Self> {
        let outside_block = paths.iter().filter(|path| !is_in_block(path));
        let tables: BTreeSet<&[String]> =
            outside_block.flat_map(|path| (1..path.len()).map(|end| &path[..end])).collect();
        let entry = |path: &[String], is_table| {
            let held =
                path.split_last().and_then(|(key, owner)| fields.at(owner)?.as_object()?.get_full(&**key));
            let value = held.map(|(.., value)| [if is_table { Json::object() } else { value.clone() }]);
            Self { path: path.to_vec(), place: held.map_or(0, |(place, ..)| place), value, is_table }
        };
        let mut entries: Vec<Self> = tables
            .iter()
            .map(|path| entry(path, true))
            .chain(paths.iter().map(|path| entry(path, false)))
            .collect();
        entries.sort_by_key(|entry| (entry.path.len(), entry.place));
        entries
    }

    /// Adds a later patch's entries. Where both have one, it keeps its place.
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

    pub fn differs_in(&self, fields: &Json) -> bool {
        !self.is_table
            && !same(Role::at(&self.path), self.value.as_ref().map(|[value]| value), fields.at(&self.path))
    }

    /// Its name and its value, if it is one of a table's entries.
    pub fn of_table(&self, table: &str) -> Option<(&str, Option<&Json>)> {
        let [owner, name] = &self.path[..] else { return None };
        (owner == table && !self.is_table).then(|| (&**name, self.value.as_ref().map(|[value]| value)))
    }

    pub fn value_mut(&mut self) -> Option<&mut Json> {
        self.value.as_mut().map(|[value]| value)
    }

    pub fn is_absent(&self) -> bool {
        self.value.is_none()
    }

    pub fn is_valid(&self) -> bool {
        !self.path.is_empty()
    }

    /// Puts entries into a map's fields.
    pub fn write_all(entries: &[Self], fields: &mut Json) {
        let (present, absent): (Vec<&Self>, Vec<&Self>) =
            entries.iter().partition(|entry| entry.value.is_some());
        let (mut tables, absent): (Vec<&Self>, Vec<&Self>) =
            absent.into_iter().partition(|entry| entry.is_table);
        // Last first, since each removal shifts the keys after it.
        absent.into_iter().rev().for_each(|entry| fields.remove_at(&entry.path));
        present.into_iter().for_each(|entry| entry.write(fields));
        tables.sort_by_key(|table| std::cmp::Reverse(table.path.len()));
        for Self { path, .. } in tables {
            if fields.at(path).is_some_and(Json::is_empty_object) {
                fields.remove_at(path);
            }
        }
    }

    fn write(&self, fields: &mut Json) {
        let (Some([value]), Some((key, owner))) = (&self.value, self.path.split_last()) else { return };
        // Properties do not bring back a thing that has gone.
        let item = self.path.get(..2).filter(|item| matches!(Role::at(item), Role::Item));
        if (self.is_table || self.path.len() > 2) && item.is_some_and(|item| fields.at(item).is_none()) {
            return;
        }
        let owner = fields.make_at(owner).make_object();
        match owner.get_mut(&**key) {
            Some(_) if self.is_table => {}
            Some(held) => held.clone_from(value),
            None => drop(owner.shift_insert(self.place.min(owner.len()), key.as_str().into(), value.clone())),
        }
    }
}
