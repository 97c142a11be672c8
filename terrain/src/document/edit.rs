//! Writes typed values into a document. Whatever they do not change keeps its keys, its order and its spelling.

use std::{convert::Infallible, marker::PhantomData, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use spawnite_protocol::{
    Spot,
    map_file::{Family, Ground, Rule},
};

use super::{
    Document, MapFields, Role, Table, TerrainBlock, added_keys::read_leniently, diff::changed_keys,
    spot_order,
};
use crate::{
    grid::GridSpec,
    json::{Json, hunks, with_hunks},
};

/// Names a value of a document, such as `MapFields::sea()` or `MapFields::waters().entry("pond")`.
pub struct At<T> {
    path: Vec<String>,
    value: PhantomData<T>,
}

impl<T> At<T> {
    pub(super) fn new(owner: &[&str], key: &str) -> Self {
        Self { path: owner.iter().chain([&key]).map(|&key| key.into()).collect(), value: PhantomData }
    }
}

impl<T> At<Table<T>> {
    pub fn entry(mut self, name: &str) -> At<Option<T>> {
        self.path.push(name.into());
        At { path: self.path, value: PhantomData }
    }
}

impl At<Arc<Ground>> {
    pub fn rules(self) -> At<Vec<Rule>> {
        At::new(&[&self.path[0]], "rules")
    }
}

/// A document being changed. Nothing is checked until it is read again, and then only what was written.
pub struct DocumentEdit<'a> {
    before: &'a Document,
    /// For those that carry JSON as a user or a file gave it: merge patches, stored patches and git's merges.
    pub json: Json,
}

impl<'a> DocumentEdit<'a> {
    pub fn new(before: &'a Document) -> Self {
        Self { before, json: before.json.clone() }
    }

    /// Replaces a value. None takes its key out.
    pub fn set<T: Serialize>(&mut self, at: At<T>, value: T) {
        self.set_json(at, Json::of(&value));
    }

    pub fn get_json<T>(&self, at: At<T>) -> Option<&Json> {
        self.json.at(&at.path)
    }

    /// For a value that may have keys of the game's own. Null takes its key out.
    pub fn set_json<T>(&mut self, at: At<T>, json: Json) {
        if json.is_null() { self.json.remove_at(&at.path) } else { *self.json.make_at(&at.path) = json }
    }

    /// Changes a value in place, and writes only the fields that changed.
    pub fn update<T: Serialize + DeserializeOwned + Default>(
        &mut self,
        at: At<T>,
        change: impl FnOnce(&mut T),
    ) {
        let held =
            self.json.at(&at.path).and_then(|json| read_leniently(&at.path, json.to_value(), None).ok());
        let mut value: T = held.unwrap_or_default();
        let old = Json::of(&value);
        change(&mut value);
        let new = Json::of(&value);
        if new.is_null() {
            self.json.remove_at(&at.path);
        } else if new != old {
            write_changes(self.json.make_at(&at.path), &old, &new);
        }
    }

    /// The same for a value that may be missing, which it then leaves so.
    pub fn update_some<T: Serialize + DeserializeOwned>(
        &mut self,
        at: At<Option<T>>,
        change: impl FnOnce(&mut T),
    ) {
        if self.json.at(&at.path).is_some_and(|json| !json.is_null()) {
            self.update(at, |value| value.iter_mut().next().map_or((), change));
        }
    }

    /// Puts the map on a grid, and leaves its block as it is.
    pub fn set_grid(&mut self, spec: GridSpec) {
        self.set(MapFields::size(), spec.size());
        if spec.cell() != self.before.spec.cell() {
            self.set(MapFields::cell(), Some(spec.cell()));
        }
        if spec.center() != self.before.spec.center() {
            let (keys, center) = (self.json.make_object(), Json::of(&spec.center()));
            match keys.get_index_of("size").filter(|_| !center.is_null() && !keys.contains_key("center")) {
                Some(size) => drop(keys.shift_insert(size + 1, "center".into(), center)),
                None => self.set_json(MapFields::center(), center),
            }
        }
    }

    /// Says that the block's grids lie on a grid.
    pub fn set_block_grid(&mut self, spec: GridSpec) {
        self.set(TerrainBlock::size(), Some(spec.size()));
        self.set(TerrainBlock::center(), spec.center());
        self.set(TerrainBlock::cell(), Some(spec.cell()));
    }

    /// Keeps the entries of a collection whose names pass.
    pub fn retain<T>(&mut self, at: At<Table<T>>, keeps: impl Fn(&str) -> bool) {
        self.json.make_at(&at.path).make_object().retain(|name, _| keeps(name));
    }

    pub fn remove_if_empty<T>(&mut self, at: At<T>) {
        if self.json.at(&at.path).is_some_and(Json::is_empty_object) {
            self.json.remove_at(&at.path);
        }
    }

    /// Replaces a family's erased spots. Those that stay are shared with the old list.
    pub fn set_erased(&mut self, family: Family, spots: &[Spot]) {
        let (erased, name) = (TerrainBlock::erased, family.name());
        if spots.is_empty() {
            self.set_json(erased().entry(name), Json::Null);
            return self.remove_if_empty(erased());
        }
        let old = self.before.terrain.erased.json()[name].as_list().unwrap_or_default();
        let hunks =
            hunks(&self.before.erased(family).list, spots, |one, other| spot_order(one, other).is_lt());
        let Ok(list) = with_hunks::<_, Infallible>(old, &hunks, |index| Ok(Json::of(&spots[index])));
        // A family has one place among the others, so that an undo puts it back where it was.
        let families = self.json.make_at(&erased().path).make_object();
        let is_later = |name: &str| Family::named(name).is_ok_and(|it| it >= family);
        let place = families.get_index_of(name).or_else(|| families.keys().position(|name| is_later(name)));
        families.shift_insert(place.unwrap_or(families.len()), name.into(), Json::List(list.into()));
    }
}

/// Makes in `target` the changes that lead from `old` to `new`.
fn write_changes(target: &mut Json, old: &Json, new: &Json) {
    match (&mut *target, old, new) {
        (_, Json::Object(_), Json::Object(_)) => {
            for change in changed_keys(Role::Value, old, new) {
                match change.new {
                    Some(new) => write_changes(&mut target[change.key], &old[change.key], new),
                    None => target.remove_at(&[change.key]),
                }
            }
        }
        (Json::List(items), Json::List(old), Json::List(new))
            if [items.len(), old.len()] == [new.len(); 2] =>
        {
            let items = Arc::make_mut(items).iter_mut();
            for (item, (old, new)) in
                items.zip(old.iter().zip(new.iter())).filter(|(_, (old, new))| old != new)
            {
                write_changes(item, old, new);
            }
        }
        _ => *target = new.clone(),
    }
}
