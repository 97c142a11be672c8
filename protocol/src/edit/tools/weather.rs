//! The tools that give ground the look of land.

use serde::Deserialize;
use utoipa::ToSchema;

use super::Parameters;

/// Ground steeper than the talus slides down and piles up below. Volume is kept.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Erode {
    /// The steepest slope that holds, in degrees.
    #[schema(default = 35, minimum = 0, maximum = 89)]
    pub talus: Option<f64>,
    /// Left out, 1 for each dab and 30 for an area.
    #[schema(minimum = 1, maximum = 100000)]
    pub passes: Option<u32>,
}

impl Parameters for Erode {}

/// Rain gives the ground branching ridges and valleys. It keeps its outline and about its height.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hydro {
    /// Metres from one main valley to the next. Left out, about a fifth of the place.
    #[schema(exclusive_minimum = 0, maximum = 100000)]
    pub valley_size: Option<f64>,
    /// How far it goes: 0.1 scores the slopes, and 1 cuts the valleys to their full depth.
    #[schema(default = 1, exclusive_minimum = 0, maximum = 1)]
    pub amount: Option<f64>,
    /// 0 gives gentle slopes and broad floors, and 1 crags and gorges.
    #[schema(default = 0.5, minimum = 0, maximum = 1)]
    pub hardness: Option<f64>,
    /// Thirtieths of the amount. Left out, 1 for each dab and 30 for an area.
    #[schema(minimum = 1, maximum = 100000)]
    pub passes: Option<u32>,
    /// Chooses the pattern.
    #[schema(default = 0)]
    pub seed: Option<i64>,
}

impl Parameters for Hydro {}

/// Add bumps, once. They are fixed to the map, so strokes meet without a seam.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Noise {
    /// The most that a point moves, in metres.
    #[schema(default = 1, minimum = 0, maximum = 10000)]
    pub amplitude: Option<f64>,
    /// Roughly the metres across one bump.
    #[schema(default = 16, exclusive_minimum = 0, maximum = 100000)]
    pub scale: Option<f64>,
    /// Layers of ever finer detail.
    #[schema(default = 4, minimum = 1, maximum = 12)]
    pub octaves: Option<u32>,
    /// Sharp crests instead of round bumps.
    #[serde(default)]
    pub ridged: bool,
    /// Chooses the pattern.
    #[schema(default = 0)]
    pub seed: Option<i64>,
}

impl Parameters for Noise {}

/// Pull heights toward level steps.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Terrace {
    /// Metres from one step to the next.
    #[schema(default = 2, minimum = 0.001, maximum = 10000)]
    pub step: Option<f64>,
    /// The share of each step that is level: 1 leaves sheer risers.
    #[schema(default = 0.7, minimum = 0, maximum = 1)]
    pub sharpness: Option<f64>,
}

impl Parameters for Terrace {}
