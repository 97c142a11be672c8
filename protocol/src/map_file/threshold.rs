//! The number in a condition, which may ease in and have a rough edge.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value, json};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

/// `25`, `[22, 28]` or `[22, 28, 3]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Threshold {
    Hard(f64),
    /// The condition eases from none to full between two numbers, in either order.
    Soft([f64; 2]),
    /// The same, with noise moving it either way by up to a third number.
    Rough([f64; 2], f64),
}

impl Threshold {
    /// The lower first.
    pub fn ends(self) -> [f64; 2] {
        match self {
            Self::Hard(at) => [at; 2],
            Self::Soft([one, other]) | Self::Rough([one, other], _) => [one.min(other), one.max(other)],
        }
    }

    pub fn roughness(self) -> f64 {
        if let Self::Rough(_, roughness) = self { roughness } else { 0.0 }
    }

    /// No value over this lies in its edge.
    pub fn highest(self) -> f64 {
        self.ends()[1] + self.roughness()
    }
}

impl From<f64> for Threshold {
    fn from(at: f64) -> Self {
        Self::Hard(at)
    }
}

impl Default for Threshold {
    fn default() -> Self {
        Self::Hard(0.0)
    }
}

impl Serialize for Threshold {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Hard(at) => at.serialize(serializer),
            Self::Soft(ends) => ends.serialize(serializer),
            Self::Rough([one, other], roughness) => [one, other, roughness].serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Threshold {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ThresholdVisitor)
    }
}

struct ThresholdVisitor;

impl<'de> de::Visitor<'de> for ThresholdVisitor {
    type Value = Threshold;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number or a pair to ease between")
    }

    fn visit_f64<E>(self, at: f64) -> Result<Threshold, E> {
        Ok(at.into())
    }

    fn visit_i64<E>(self, at: i64) -> Result<Threshold, E> {
        Ok((at as f64).into())
    }

    fn visit_u64<E>(self, at: u64) -> Result<Threshold, E> {
        Ok((at as f64).into())
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Threshold, A::Error> {
        let fault = match Vec::<f64>::deserialize(de::value::SeqAccessDeserializer::new(items))?[..] {
            ref numbers if numbers.iter().any(|it| it.abs() > 1e9) => {
                "has a number past ±1e9: give a smaller one"
            }
            [one, other] => return Ok(Threshold::Soft([one, other])),
            [one, other, roughness] if roughness >= 0.0 => {
                return Ok(Threshold::Rough([one, other], roughness));
            }
            [_, _, _] => "has a roughness below 0: give its third number from 0 up",
            _ => "must be one number, a pair such as [22, 28], or a pair and a roughness such as [22, 28, 3]",
        };
        Err(de::Error::custom(fault))
    }
}

fn schema_within(mut number: Value) -> RefOr<Schema> {
    number["type"] = "number".into();
    crate::fields::schema_from(json!({
        "description": "A number; a pair to ease between; or a pair, and how far noise moves it.",
        "anyOf": [number, { "type": "array", "items": number, "minItems": 2, "maxItems": 3 }],
    }))
}

/// Declares the schemas of thresholds whose numbers have bounds.
macro_rules! bounded {
    ($($name:ident: $bounds:tt;)*) => {$(
        pub struct $name;

        impl ToSchema for $name {}
        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                schema_within(json!($bounds))
            }
        }
    )*};
}

bounded! {
    SoftNumber: {};
    SoftLength: { "minimum": 0 };
    SoftSlope: { "minimum": 0, "maximum": 90 };
    SoftAngle: { "minimum": 0, "maximum": 180 };
    SoftShare: { "minimum": 0, "maximum": 1 };
    SoftNoise: { "minimum": -1, "maximum": 1 };
}
