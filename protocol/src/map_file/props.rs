use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::{Value, json};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use crate::{
    Size,
    fields::{schema_from, schema_of},
    json::Object,
};

/// The kinds of prop that need no model. Only the editor draws a marker.
pub const SHAPES: [&str; 6] = ["box", "sphere", "cylinder", "cone", "ramp", "marker"];
/// The built-in fence and wall, each with its post. A game's own kind of one of these names is used instead.
pub const BARRIERS: [[&str; 2]; 2] = [["fence", "fencePost"], ["wall", "wallPost"]];
/// The built-in buildings, which a game's own kind replaces in the same way.
pub const BUILDINGS: [&str; 2] = ["house", "tower"];

/// One thing that stands on the map: a model, a kind of scatter or a shape.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Prop {
    /// One of the game's models.
    pub model: Option<String>,
    /// A kind of scatter, such as treeRound, or box, sphere, cylinder, cone or ramp (1 m each way), house (8 × 6 m), tower (5 m wide, 12 high), fence, wall or marker.
    pub kind: Option<String>,
    /// [x, z] stands on the ground and follows it; [x, y, z] is fixed.
    #[schema(min_items = 2, max_items = 3)]
    pub position: Option<Vec<f64>>,
    /// Read as position.
    #[schema(min_items = 2, max_items = 3)]
    pub at: Option<Vec<f64>>,
    /// Degrees about the upright.
    #[schema(default = 0)]
    pub yaw: Option<f64>,
    /// Degrees about its own x axis, after yaw.
    #[schema(default = 0)]
    pub pitch: Option<f64>,
    /// Degrees about its own z axis, after pitch.
    #[schema(default = 0)]
    pub roll: Option<f64>,
    #[schema(default = 1)]
    pub scale: Option<PropScale>,
    /// Lean with the ground under it, whatever that becomes.
    pub align: Option<bool>,
    pub pad: Option<PropPad>,
    /// The group that it is in.
    pub group: Option<String>,
    /// The game's own data.
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub properties: Option<Object>,
}

/// Times a prop's own size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum PropScale {
    Even(f64),
    Axes([f64; 3]),
}

impl Default for PropScale {
    fn default() -> Self {
        Self::ONE
    }
}

impl PropScale {
    pub const ONE: Self = Self::Even(1.0);

    pub fn of(axes @ [x, y, z]: [f64; 3]) -> Self {
        if x == y && y == z { Self::Even(x) } else { Self::Axes(axes) }
    }

    pub fn axes(self) -> [f64; 3] {
        match self {
            Self::Even(scale) => [scale; 3],
            Self::Axes(axes) => axes,
        }
    }
}

impl<'de> Deserialize<'de> for PropScale {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let read =
            value.as_f64().map(Self::Even).or_else(|| <[f64; 3]>::deserialize(&value).map(Self::Axes).ok());
        read.ok_or_else(|| D::Error::custom("must be a number, or [x, y, z]"))
    }
}

impl ToSchema for PropScale {}
impl PartialSchema for PropScale {
    fn schema() -> RefOr<Schema> {
        let factor = json!({ "type": "number", "exclusiveMinimum": 0 });
        schema_from(json!({
            "description": "Times its own size: one number, or [x, y, z].",
            "anyOf": [factor, { "type": "array", "items": factor, "minItems": 3, "maxItems": 3 }],
        }))
    }
}

/// Whether a prop has a pad, or the pad's settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum PropPad {
    Switch(bool),
    Settings(PadSettings),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PadSettings {
    /// Metres along a side, or [width, depth]. Left out, the prop's footprint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    /// Metres within which its banks end. Left out, they slope at 34°.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 0, maximum = 1024)]
    pub fade: Option<f64>,
    /// Its surface. Left out, the ground's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub material: Option<String>,
}

impl Prop {
    /// None unless it has a pad.
    pub fn pad_settings(&self) -> Option<&PadSettings> {
        static PLAIN: PadSettings = PadSettings { size: None, fade: None, material: None };
        match self.pad.as_ref()? {
            PropPad::Switch(has_one) => has_one.then_some(&PLAIN),
            PropPad::Settings(settings) => Some(settings),
        }
    }
}

impl<'de> Deserialize<'de> for PropPad {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = match Value::deserialize(deserializer)? {
            Value::Bool(has_one) => Some(Self::Switch(has_one)),
            value @ Value::Object(_) => PadSettings::deserialize(value).map(Self::Settings).ok(),
            _ => None,
        };
        read.ok_or_else(|| D::Error::custom(r#"must be true, or such as {"size": [8, 6], "fade": 3}"#))
    }
}

impl ToSchema for PropPad {}
impl PartialSchema for PropPad {
    fn schema() -> RefOr<Schema> {
        schema_from(json!({
            "description": "Level the ground and clear the scatter under it: true, or the pad's settings.",
            "anyOf": [schema_of::<PadSettings>(), { "type": "boolean" }],
        }))
    }
}

/// A saved camera.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct View {
    /// [x, y, z].
    #[schema(min_items = 3, max_items = 3)]
    pub eye: [f64; 3],
    /// [x, y, z].
    #[schema(min_items = 3, max_items = 3)]
    pub target: [f64; 3],
    /// Degrees from top to bottom.
    #[schema(default = 50, exclusive_minimum = 0, maximum = 179)]
    pub fov: Option<f64>,
}
