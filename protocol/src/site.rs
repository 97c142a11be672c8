//! A spot that may be given as the name of something on the map.

use std::{borrow::Cow, fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, SeqAccess, Visitor, value::SeqAccessDeserializer},
};
use serde_json::{Value, json};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use crate::{Spot, StrokePoint, fields::schema_from, wording::quoted};

/// A list of numbers, or a name that stands for one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum OrName<T> {
    Given(T),
    Name(String),
}

pub type Site = OrName<Spot>;
pub type StrokeSite = OrName<StrokePoint>;
/// [x, z] or [x, y, z].
pub type CameraSite = OrName<Vec<f64>>;

impl<T> OrName<T> {
    pub fn given(&self) -> Option<&T> {
        match self {
            Self::Given(given) => Some(given),
            Self::Name(_) => None,
        }
    }
}

impl From<Site> for StrokeSite {
    fn from(site: Site) -> Self {
        match site {
            OrName::Given(spot) => Self::Given(spot.into()),
            OrName::Name(name) => Self::Name(name),
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Given(spot) => spot.fmt(f),
            Self::Name(name) => f.write_str(&quoted(name)),
        }
    }
}

/// In a flag or a query string, `12,x` is a mistyped spot and not a name.
pub fn is_meant_as_numbers(text: &str) -> bool {
    text.split(',').next().is_some_and(|first| first.trim().parse::<f64>().is_ok_and(f64::is_finite))
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OrName<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
            type Value = OrName<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a list such as [x, z], or a name")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
                match name.contains(',') && is_meant_as_numbers(name) {
                    true => Err(E::invalid_type(de::Unexpected::Str(name), &"a sequence")),
                    false => Ok(OrName::Name(name.into())),
                }
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
                T::deserialize(SeqAccessDeserializer::new(items)).map(OrName::Given)
            }
        }

        deserializer.deserialize_any(Either(PhantomData))
    }
}

macro_rules! schema {
    ($site:ident, $numbers:expr) => {
        impl PartialSchema for $site {
            fn schema() -> RefOr<Schema> {
                let numbers: Value = $numbers;
                let name = "A prop, a region, a feature, a path, a water or a group. NAME.start and NAME.end are a line's ends.";
                schema_from(json!({ "anyOf": [numbers, { "type": "string", "description": name }] }))
            }
        }

        impl ToSchema for $site {
            fn name() -> Cow<'static, str> {
                stringify!($site).into()
            }
        }
    };
}

schema!(Site, json!(Spot::schema()));
schema!(StrokeSite, json!(StrokePoint::schema()));
schema!(CameraSite, json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 }));
