//! A map's size, which is one number while it is square.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::json;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use crate::wording::given;

/// Metres west to east, and north to south.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f64,
    pub depth: f64,
}

impl Size {
    pub const fn square(side: f64) -> Self {
        Self { width: side, depth: side }
    }

    pub fn is_square(self) -> bool {
        self.width == self.depth
    }

    pub fn shorter(self) -> f64 {
        self.width.min(self.depth)
    }

    pub fn longer(self) -> f64 {
        self.width.max(self.depth)
    }
}

/// `256`, or `512 × 256`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&given(self.width))?;
        if self.is_square() { Ok(()) } else { write!(f, " × {}", given(self.depth)) }
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.is_square() {
            self.width.serialize(serializer)
        } else {
            [self.width, self.depth].serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SizeVisitor)
    }
}

struct SizeVisitor;

impl<'de> de::Visitor<'de> for SizeVisitor {
    type Value = Size;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number or [width, depth]")
    }

    fn visit_f64<E>(self, side: f64) -> Result<Size, E> {
        Ok(Size::square(side))
    }

    fn visit_i64<E>(self, side: i64) -> Result<Size, E> {
        Ok(Size::square(side as f64))
    }

    fn visit_u64<E>(self, side: u64) -> Result<Size, E> {
        Ok(Size::square(side as f64))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Size, A::Error> {
        match Vec::<f64>::deserialize(de::value::SeqAccessDeserializer::new(items))?[..] {
            [width, depth] => Ok(Size { width, depth }),
            ref other => {
                Err(de::Error::custom(format!("must be two numbers, [width, depth], not {}", other.len())))
            }
        }
    }
}

impl ToSchema for Size {}
impl PartialSchema for Size {
    fn schema() -> RefOr<Schema> {
        let side = json!({ "type": "number", "exclusiveMinimum": 0 });
        crate::fields::schema_from(json!({
            "description": "Metres along a side of a square, or [width, depth].",
            "anyOf": [side, { "type": "array", "items": side, "minItems": 2, "maxItems": 2 }],
        }))
    }
}

/// Cells along a side of a square, or [columns, rows].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(untagged)]
pub enum CellCount {
    Square(usize),
    Rectangle([usize; 2]),
}
