use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Scatter;
use crate::Spot;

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

/// A round area with a character of its own.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Region {
    pub center: Spot,
    /// Within this many metres of the centre, the region has its full weight.
    #[schema(minimum = 0)]
    pub radius: f64,
    /// Metres beyond the radius over which it eases out.
    #[serde(default)]
    #[schema(minimum = 0)]
    pub fade: f64,
    /// Hills in place of the map's.
    pub hills: Option<Hills>,
    /// Its ground's material.
    pub material: Option<String>,
    pub scatter: Option<Scatter>,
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
}
