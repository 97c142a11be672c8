use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// An edit layer. Its grids are written as the terrain block's own, and index the same palette.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LayerEntry {
    /// No other layer has it.
    pub name: String,
    /// A layer with a higher number lies over one with a lower. Equal ones go by their ids.
    #[serde(default)]
    #[schema(minimum = -1000000, maximum = 1000000)]
    pub order: f64,
    #[schema(default = true)]
    pub visible: Option<bool>,
    #[serde(default)]
    pub locked: bool,
    /// Scales its heights.
    #[schema(default = 1, minimum = -1, maximum = 1)]
    pub height_alpha: Option<f64>,
    /// How much its paint covers what lies beneath.
    #[schema(default = 1, minimum = 0, maximum = 1)]
    pub paint_alpha: Option<f64>,
    pub height: Option<Vec<String>>,
    pub paint: Option<Vec<String>>,
    pub overlay: Option<Vec<String>>,
    pub blend: Option<Vec<String>>,
}
