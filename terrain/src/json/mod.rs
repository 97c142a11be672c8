//! JSON whose clones share their parts, so that a snapshot of a map costs only what an edit changed.

mod list;

use std::{
    fmt,
    ops::{Index, IndexMut},
    sync::Arc,
};

use indexmap::IndexMap;
pub use list::{Hunk, hunks, with_hunks};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Number, Value};

use crate::units::json_number;

/// An object's keys and values, in the order that they were written.
pub type Members = IndexMap<Arc<str>, Json>;

/// A JSON value. A write copies the objects on the way to it and shares the rest.
#[derive(Clone, Debug, Default)]
pub enum Json {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    String(Arc<str>),
    List(Arc<Vec<Json>>),
    Object(Arc<Members>),
}

static NULL: Json = Json::Null;

impl Json {
    pub(crate) fn object() -> Self {
        Self::Object(Arc::default())
    }

    /// A typed value as maps spell it: without its empty options, and with whole numbers as integers.
    pub(crate) fn of(value: &impl Serialize) -> Self {
        fn spell(value: &Value) -> Json {
            match value {
                Value::Array(items) => items.iter().map(spell).collect(),
                Value::Object(object) => object
                    .iter()
                    .filter(|(_, it)| !it.is_null())
                    .map(|(key, it)| (&**key, spell(it)))
                    .collect(),
                other => other.into(),
            }
        }
        spell(&serde_json::to_value(value).unwrap_or_default())
    }

    pub fn to_value(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.as_object()?.get(key)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        self.get(key)?;
        self.make_object().get_mut(key)
    }

    /// The value that some keys and indices lead to.
    pub(crate) fn at(&self, path: &[impl AsRef<str>]) -> Option<&Self> {
        path.iter().try_fold(self, |owner, key| match owner {
            Self::List(items) => items.get(key.as_ref().parse::<usize>().ok()?),
            _ => owner.get(key.as_ref()),
        })
    }

    /// The same for writing. It makes any object that is missing on the way.
    pub(crate) fn make_at(&mut self, path: &[impl AsRef<str>]) -> &mut Self {
        path.iter().fold(self, |owner, key| &mut owner[key.as_ref()])
    }

    pub(crate) fn remove_at(&mut self, path: &[impl AsRef<str>]) {
        if let (Some(_), Some((key, owner))) = (self.at(path), path.split_last()) {
            self.make_at(owner).make_object().shift_remove(key.as_ref());
        }
    }

    /// Its members for writing. Any other value becomes an empty object first.
    pub(crate) fn make_object(&mut self) -> &mut Members {
        match self {
            Self::Object(members) => Arc::make_mut(members),
            _ => {
                *self = Self::object();
                self.make_object()
            }
        }
    }

    pub fn as_object(&self) -> Option<&Members> {
        if let Self::Object(members) = self { Some(members) } else { None }
    }

    /// None unless it is an object.
    pub fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.as_object().into_iter().flatten().map(|(key, value)| (&**key, value))
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { number.as_f64() } else { None }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn is_object(&self) -> bool {
        self.as_object().is_some()
    }

    pub(crate) fn is_empty_object(&self) -> bool {
        self.as_object().is_some_and(Members::is_empty)
    }

    /// True only if nothing can differ. It never looks inside a list or an object.
    #[inline]
    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Object(ours), Self::Object(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::List(ours), Self::List(theirs)) => Arc::ptr_eq(ours, theirs),
            (Self::String(ours), Self::String(theirs)) => ours == theirs,
            (Self::Number(ours), Self::Number(theirs)) => ours == theirs,
            (Self::Bool(ours), Self::Bool(theirs)) => ours == theirs,
            (ours, theirs) => ours.is_null() && theirs.is_null(),
        }
    }

    /// Each member, with the place and the value of that key in another object.
    pub(crate) fn members_beside<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (&'a str, &'a Self, Option<(usize, &'a Self)>)> {
        // Keys nearly always follow one another in both, which spares hashing them.
        let (other, mut next) = (other.as_object(), 0);
        self.as_object().into_iter().flatten().map(move |(key, value)| {
            let found = other.and_then(|other| match other.get_index(next) {
                Some((own, value)) if Arc::ptr_eq(own, key) || own == key => Some((next, value)),
                _ => other.get_full(key).map(|(place, _, value)| (place, value)),
            });
            next = found.map_or(next, |(place, _)| place + 1);
            (&**key, value, found)
        })
    }

    /// Applies a JSON merge patch (RFC 7386), keeping the order of keys.
    pub(crate) fn merge(&mut self, patch: &Value) {
        let Value::Object(changes) = patch else { return *self = patch.into() };
        let members = self.make_object();
        members.retain(|key, _| !changes.get(&**key).is_some_and(Value::is_null));
        for (key, change) in changes.iter().filter(|(_, change)| !change.is_null()) {
            members.entry(key.as_str().into()).or_default().merge(change);
        }
    }
}

/// [`Json::merge`] for a plain value.
pub fn merge(target: &mut Value, patch: &Value) {
    let mut json = Json::from(&*target);
    json.merge(patch);
    *target = json.to_value();
}

/// A path of keys as a JSON Pointer (RFC 6901).
pub fn pointer(path: &[impl AsRef<str>]) -> String {
    path.iter().map(|key| format!("/{}", key.as_ref().replace('~', "~0").replace('/', "~1"))).collect()
}

/// The order of an object's keys does not count.
impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other)
            || match (self, other) {
                (Self::List(ours), Self::List(theirs)) => ours == theirs,
                (Self::Object(ours), Self::Object(theirs)) => {
                    ours.len() == theirs.len()
                        && self.members_beside(other).all(|(_, own, it)| it.is_some_and(|(_, it)| own == it))
                }
                _ => false,
            }
    }
}

/// A missing key reads as null.
impl Index<&str> for Json {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(&NULL)
    }
}

impl IndexMut<&str> for Json {
    fn index_mut(&mut self, key: &str) -> &mut Self {
        self.make_object().entry(key.into()).or_default()
    }
}

impl From<&Value> for Json {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(switch) => Self::Bool(*switch),
            Value::Number(number) => match number.as_f64().filter(|_| !number.is_i64()).map(json_number) {
                Some(Value::Number(respelt)) => Self::Number(respelt),
                _ => Self::Number(number.clone()),
            },
            Value::String(text) => text.as_str().into(),
            Value::Array(items) => items.iter().map(Self::from).collect(),
            Value::Object(object) => object.iter().map(|(key, value)| (&**key, value.into())).collect(),
        }
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl FromIterator<Json> for Json {
    fn from_iter<T: IntoIterator<Item = Json>>(items: T) -> Self {
        Self::List(Arc::new(items.into_iter().collect()))
    }
}

impl<'a> FromIterator<(&'a str, Json)> for Json {
    fn from_iter<T: IntoIterator<Item = (&'a str, Json)>>(members: T) -> Self {
        Self::Object(Arc::new(members.into_iter().map(|(key, value)| (key.into(), value)).collect()))
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(switch) => switch.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::String(text) => text.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Object(members) => members.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(|value| Self::from(&value))
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_value().fmt(f)
    }
}
