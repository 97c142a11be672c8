use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Spot;

/// A recipe for the land, which stands in for the hills.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Landscape {
    #[serde(default)]
    #[schema(default = "hills")]
    pub style: Style,
    /// Chooses its shape. Left out, the map's.
    pub seed: Option<i64>,
    /// Metres from the lowest ground to the highest, at most.
    #[schema(default = 30, minimum = 0, maximum = 10000)]
    pub relief: Option<f64>,
    /// Metres from the landform's middle to its edge.
    #[schema(default = 128, minimum = 0.01, maximum = 10000000)]
    pub feature_size: Option<f64>,
    /// The landform's middle. Left out, the origin.
    pub center: Option<Spot>,
    pub clearing: Option<Clearing>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Hills,
    Ridge,
    Basin,
    Island,
}

/// A level disc to start a game on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Clearing {
    /// Left out, a low place that suits the style.
    pub center: Option<Spot>,
    /// In metres. 0 is none.
    #[schema(minimum = 0, maximum = 10000000)]
    pub radius: Option<f64>,
    /// Left out, the land's own there.
    #[schema(minimum = -10000, maximum = 10000)]
    pub height: Option<f64>,
}
