use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Size, Spot};

/// An image that stands in for the hills, and for a recipe. Its corner samples lie on the map's corners.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Heightmap {
    /// Its file, beside the map's.
    pub file: String,
    /// The height of black; for a file in metres, of its lowest point.
    #[schema(minimum = -10000, maximum = 10000)]
    pub min: Option<f64>,
    /// The height of white; for a file in metres, of its highest point.
    #[schema(minimum = -10000, maximum = 10000)]
    pub max: Option<f64>,
    /// It is the whole base: regions, paths and the rim shape nothing.
    #[serde(default)]
    pub baked: bool,
    /// How an image of another shape meets the map.
    #[serde(default)]
    #[schema(default = "stretch")]
    pub fit: Fit,
    /// The metres that it covers, along a side or as [width, depth]. Left out, it covers the map.
    pub size: Option<Size>,
    /// With size: the middle of what it covers. Left out, the origin.
    pub center: Option<Spot>,
}

/// stretch shows it all, out of proportion. crop cuts its longer side, and pad draws out the edges of its shorter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    #[default]
    Stretch,
    Crop,
    Pad,
}
