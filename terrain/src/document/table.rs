use std::sync::Arc;

use spawnite_protocol::json::ValidationError;

use super::section::{Earlier, Location, Part};
use crate::json::Json;

/// A collection's typed entries by name, in the file's order. Snapshots share the entries that did not change.
pub struct Table<T> {
    /// It holds the names.
    json: Json,
    values: Arc<Vec<Arc<T>>>,
}

impl<T> Table<T> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.get_shared(name).map(|value| &**value)
    }

    pub fn get_shared(&self, name: &str) -> Option<&Arc<T>> {
        self.values.get(self.json.as_object()?.get_index_of(name)?)
    }

    pub fn contains_key(&self, name: &str) -> bool {
        self.json.get(name).is_some()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.json.members().map(|(name, _)| name)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.values.iter().map(|value| &**value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.keys().zip(self.values())
    }

    pub fn iter_shared(&self) -> impl Iterator<Item = (&str, &Arc<T>)> {
        self.keys().zip(self.values.iter())
    }

    /// Its entries that another table lacks, or has otherwise.
    pub fn changed_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a str, &'a T)> {
        let count = if self.json.is_shared_with(&other.json) { 0 } else { self.len() };
        let pairs = self.json.members_beside(&other.json).zip(self.values.iter()).take(count);
        pairs
            .filter(|((_, own, it), _)| it.is_none_or(|(_, it)| it != *own))
            .map(|((name, ..), it)| (name, &**it))
    }

    /// The JSON that it was read from, or null if the file has none.
    pub fn json(&self) -> &Json {
        &self.json
    }
}

impl<T: Part> Part for Table<T> {
    fn parse(json: &Json, at: &Location, earlier: Earlier<Self>) -> Result<Self, ValidationError> {
        at.check_object(json)?;
        let none = Self::default();
        let earlier = earlier.map_or(&none, |(_, table)| table);
        let mut values = Vec::with_capacity(earlier.len() + 1);
        for (name, entry, old) in json.members_beside(&earlier.json) {
            values.push(match old.map(|(place, old)| (old, &earlier.values[place])) {
                Some((old, value)) if old.is_shared_with(entry) => Arc::clone(value),
                old => Arc::new(T::parse(entry, &at.child(name), old.map(|(old, value)| (old, &**value)))?),
            });
        }
        Ok(Self { json: json.clone(), values: Arc::new(values) })
    }
}

impl<T> Clone for Table<T> {
    fn clone(&self) -> Self {
        Self { json: self.json.clone(), values: Arc::clone(&self.values) }
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { json: Json::Null, values: Arc::default() }
    }
}
