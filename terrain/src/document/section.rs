//! Reads a document's JSON into typed values, taking over those of an earlier document whose JSON it shares.

use serde::de::DeserializeOwned;
use serde_json::Value;
use spawnite_protocol::json::{self, Object, ValidationError};

use super::added_keys::{added_key, read_leniently};
use crate::json::Json;

/// A typed value with the JSON that it was read from.
pub type Earlier<'a, T> = Option<(&'a Json, &'a T)>;

/// A typed part of a document.
pub trait Part: Clone {
    fn parse(json: &Json, at: &Location, earlier: Earlier<Self>) -> Result<Self, ValidationError>;
}

/// Plain data is read whole whenever any of it changes.
impl<T: DeserializeOwned + Clone> Part for T {
    fn parse(json: &Json, at: &Location, _: Earlier<Self>) -> Result<Self, ValidationError> {
        read_leniently(&at.path, json.to_value(), at.schema)
    }
}

/// A key whose entries are read where they are used, so that a wrong one cannot keep the map from loading.
#[derive(Clone, Default)]
pub struct Unread;

impl Part for Unread {
    fn parse(_: &Json, _: &Location, _: Earlier<Self>) -> Result<Self, ValidationError> {
        Ok(Self)
    }
}

/// Where a part stands in the file, and its schema.
pub struct Location {
    pub path: Vec<String>,
    pub schema: Option<&'static Object>,
}

impl Location {
    pub fn root(schema: &'static Object) -> Self {
        Self { path: Vec::new(), schema: Some(schema) }
    }

    pub fn child(&self, key: &str) -> Self {
        let schema = self.schema.and_then(|schema| {
            let named = schema.get("properties").and_then(|properties| properties.get(key));
            named.or(schema.get("additionalProperties")).or(schema.get("items")).and_then(Value::as_object)
        });
        Self { path: [&self.path[..], &[key.to_owned()]].concat(), schema }
    }

    pub fn check_object(&self, json: &Json) -> Result<(), ValidationError> {
        if json.is_object() {
            Ok(())
        } else {
            json::read_at::<Object>(&self.path, &json.to_value()).map(drop)
        }
    }

    /// One key of the object here, which has its default if it is missing.
    pub fn field<T: Part + Default>(
        &self,
        owner: &Json,
        key: &str,
        earlier: Earlier<T>,
    ) -> Result<T, ValidationError> {
        let Some(json) = owner.get(key) else { return Ok(T::default()) };
        match earlier.and_then(|(owner, value)| Some((owner.get(key)?, value))) {
            Some((old, value)) if old.is_shared_with(json) => Ok(value.clone()),
            earlier => T::parse(json, &self.child(key), earlier).or_else(|invalid| {
                if added_key(&invalid.path) == Some(self.path.len() + 1) {
                    Ok(T::default())
                } else {
                    Err(invalid)
                }
            }),
        }
    }
}

/// Declares an object of the file. It gives the struct and its schema, `KEYS`, the reading of each key, and
/// for each key a function that names it to a [`super::DocumentEdit`].
macro_rules! section {
    (@key $field:ident) => { stringify!($field) };
    (@key $field:ident $key:literal) => { $key };
    (
        $(#[$meta:meta])*
        $name:ident at $path:tt {
            $(
                $(#[$field_meta:meta])*
                $field:ident $(as $key:literal)?: $type:ty = $role:expr, affects $affects:ident;
            )*
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Default, utoipa::ToSchema)]
        #[allow(dead_code, reason = "some keys are declared for the schema alone")]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
        }

        #[allow(dead_code, reason = "tools write only some of the keys")]
        impl $name {
            pub const KEYS: &[Key] = &[
                $(Key { name: section!(@key $field $($key)?), role: $role, affects: Affects::$affects },)*
            ];

            $(pub fn $field() -> super::At<$type> {
                super::At::new(&$path, section!(@key $field $($key)?))
            })*
        }

        impl super::section::Part for $name {
            fn parse(
                json: &crate::json::Json,
                at: &super::section::Location,
                earlier: super::section::Earlier<Self>,
            ) -> Result<Self, spawnite_protocol::json::ValidationError> {
                if !json.is_null() {
                    at.check_object(json)?;
                }
                Ok(Self {
                    $($field: at.field(
                        json,
                        section!(@key $field $($key)?),
                        earlier.map(|(json, own)| (json, &own.$field)),
                    )?,)*
                })
            }
        }
    };
}

pub(super) use section;
