use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Scatter;
use crate::{Spot, json::Object};

/// Rolling hills, centred on height 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Hills {
    /// Metres from trough to peak, never exceeded.
    #[schema(minimum = 0, maximum = 20000)]
    pub amplitude: f64,
    /// Roughly the metres across one hill.
    #[schema(exclusive_minimum = 0)]
    pub wavelength: f64,
    /// How much finer relief is mixed in, from 0 to 1.
    #[schema(minimum = 0, maximum = 1)]
    pub detail: f64,
}

impl Default for Hills {
    fn default() -> Self {
        Self { amplitude: 0.0, wavelength: 40.0, detail: 0.0 }
    }
}

/// A circle or a polygon with a character of its own.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Region {
    /// A circle's middle.
    pub center: Option<Spot>,
    /// Within this many metres of the centre, the region has its full weight.
    #[schema(minimum = 0)]
    pub radius: Option<f64>,
    /// Its corners, in place of center and radius.
    #[schema(min_items = 3, max_items = 1000)]
    pub polygon: Option<Vec<Spot>>,
    /// Metres beyond its edge over which it eases out.
    #[serde(default)]
    #[schema(minimum = 0)]
    pub fade: f64,
    /// Hills in place of the map's.
    pub hills: Option<Hills>,
    /// Its ground's material.
    pub material: Option<String>,
    pub scatter: Option<Scatter>,
    /// Its biome, which blends out over its fade.
    // Any value is read, since a game may have used the key for itself.
    #[schema(value_type = Option<String>)]
    pub biome: Option<serde_json::Value>,
    /// The group that it is in.
    pub group: Option<String>,
    /// The game's own data.
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub properties: Option<Object>,
}

impl Region {
    pub fn biome_name(&self) -> Option<&str> {
        self.biome.as_ref()?.as_str()
    }

    /// None for a circle. One that has both is a circle, as it was before there were polygons.
    pub fn corners(&self) -> Option<&[Spot]> {
        self.polygon.as_deref().filter(|_| self.center.is_none() || self.radius.is_none())
    }
}

/// A way that is level from side to side and follows the ground along its line.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Path {
    #[schema(max_items = 10000)]
    pub points: Vec<Spot>,
    /// Metres from its line to its edge.
    #[schema(minimum = 0)]
    pub half_width: f64,
    /// Metres beyond its edge over which it eases out.
    #[serde(default)]
    #[schema(minimum = 0)]
    pub fade: f64,
    /// Its material.
    #[schema(default = "dirt")]
    pub surface: Option<String>,
    /// The group that it is in.
    pub group: Option<String>,
    /// The game's own data.
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub properties: Option<Object>,
}
