use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Question;
use crate::{Site, Spot, surface::Source};

/// What can be seen from a spot?
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ViewshedQuestion {
    /// The eye's spot, [x, z] or a name.
    pub from: Site,
    /// How far to look, in metres. Left out, 200 cells.
    #[schema(exclusive_minimum = 0, maximum = 2_000_000)]
    pub radius: Option<f64>,
    /// The eye's metres above the ground.
    #[schema(default = 1.7, minimum = 0, maximum = 10000)]
    pub from_height: Option<f64>,
    /// A target's metres above the ground.
    #[schema(default = 1.7, minimum = 0, maximum = 10000)]
    pub to_height: Option<f64>,
}

impl Question for ViewshedQuestion {
    const NAME: &str = "viewshed";
}

/// The ground in sight of a spot.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ViewshedAnswer {
    #[serde(flatten)]
    pub source: Source,
    /// The share of the ground within radius on which a target is seen, from 0 to 1.
    pub share: f64,
    pub farthest: Spot,
    /// Of the 30 nearest props and regions, those whose middle is seen.
    pub seen: Vec<String>,
    /// The rest of those.
    pub hidden: Vec<String>,
    /// The north-west corner of rows.
    pub origin: Spot,
    /// Metres along a side of each character of rows.
    pub step: f64,
    /// A small map, north first: # is seen, + partly, . hidden, @ the eye, and a space is out of range.
    pub rows: Vec<String>,
    /// The same in sentences.
    pub text: String,
}
