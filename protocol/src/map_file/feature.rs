use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Avoided, Spot, json::Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Circle,
    Square,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum StampMode {
    #[default]
    Add,
    Max,
    Min,
    Set,
}

/// How a road crosses water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Crossing {
    Bridge,
    Ford,
    /// On an embankment, as a breakwater or a dyke is.
    Causeway,
}

/// The tool that a feature belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum FeatureTool {
    #[default]
    Road,
    River,
    Pad,
    Stamp,
    Line,
}

/// A side of a road, facing along it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RoadSide {
    Left,
    Right,
    Both,
}

/// A road, a river, a pad, a stamp or a line that stays editable. It holds its tool's parameters, with that tool's defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Feature {
    pub tool: FeatureTool,
    /// Of two features of one tool, the higher lies on top. Equal ones go by name.
    #[serde(default)]
    pub order: f64,
    /// The version of its arithmetic.
    #[schema(default = 1, minimum = 1)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    /// The edit layer that it is hidden and removed with: its id in the file, and its name in an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,

    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Spot>,
    #[schema(min_items = 1, max_items = 10000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub along: Option<Vec<Spot>>,
    #[schema(min_items = 2, max_items = 2)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rect: Option<[Spot; 2]>,
    #[schema(min_items = 3, max_items = 10000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polygon: Option<Vec<Spot>>,
    #[schema(exclusive_minimum = 0, maximum = 256_000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    #[schema(minimum = 0, maximum = 1)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub falloff: Option<f64>,
    #[schema(minimum = 0, maximum = 256_000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fade: Option<f64>,
    #[schema(exclusive_minimum = 0, maximum = 1)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    #[schema(minimum = 0, maximum = 10000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rough: Option<f64>,

    #[schema(exclusive_minimum = 0, maximum = 512_000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub widths: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levels: Option<Vec<Option<f64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub banking: Option<Vec<f64>>,
    #[schema(exclusive_minimum = 0, maximum = 60)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_grade: Option<f64>,
    #[schema(exclusive_minimum = 0, maximum = 173)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_grade_percent: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crossing: Option<Crossing>,
    #[schema(minimum = 1, maximum = 10000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn_radius: Option<f64>,
    #[schema(max_items = 1000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avoid: Option<Vec<Avoided>>,
    #[schema(minimum = 0.01, maximum = 1000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depths: Option<Vec<f64>>,
    #[schema(minimum = 5, maximum = 89)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bank_slope: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bank_material: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub material: Option<String>,
    #[schema(minimum = -10000, maximum = 10000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<f64>,

    #[serde(skip_serializing_if = "Option::is_none")]
    pub stamp: Option<String>,
    #[schema(minimum = -20000, maximum = 20000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yaw: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<StampMode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<i64>,

    #[serde(skip_serializing_if = "Option::is_none")]
    pub smooth: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beside: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<RoadSide>,
    #[schema(minimum = -100, maximum = 1000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[schema(minimum = 0.1, maximum = 10000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spacing: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub joined: Option<bool>,
    #[schema(minimum = 0.001, maximum = 1000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,

    /// The group that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The game's own data.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub properties: Option<Object>,
}
