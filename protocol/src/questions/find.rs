use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Question;
use crate::{Site, Spot, map_file::Mask, surface::Source};

/// Where are the best squares of a size? Every condition holds all over each of them.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FindQuestion {
    /// What makes a square best.
    #[schema(default = "flattest")]
    pub best: Option<Best>,
    /// Metres along the square's side.
    #[schema(default = 4, exclusive_minimum = 0)]
    pub size: Option<f64>,
    /// Look round [x, z] or a name, within radius.
    pub near: Option<Site>,
    /// Metres round near. Left out, 50, or no limit for nearest.
    #[schema(exclusive_minimum = 0)]
    pub radius: Option<f64>,
    /// Within two opposite [x, z] corners.
    #[schema(min_items = 2, max_items = 2)]
    pub rect: Option<[Spot; 2]>,
    /// Only where these conditions hold, as in an edit.
    #[serde(rename = "where")]
    pub mask: Option<Mask>,
    /// Keep out of the water, unless where asks for a depth.
    #[schema(default = true)]
    pub dry: Option<bool>,
    /// Only ground that can be walked to from [x, z] or a name.
    pub from: Option<Site>,
    /// The steepest ground that can be walked, in degrees.
    #[schema(default = 45, minimum = 0, maximum = 90)]
    pub max_slope: Option<f64>,
    /// Metres of water that can be waded.
    #[schema(default = 0.5, minimum = 0)]
    pub wade: Option<f64>,
    /// How many places to list.
    #[schema(default = 3, minimum = 1, maximum = 20)]
    pub count: Option<usize>,
    /// The least metres between them. Left out, twice the size, and at least 10.
    #[schema(minimum = 0)]
    pub apart: Option<f64>,
}

impl Question for FindQuestion {
    const NAME: &str = "find";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Best {
    Flattest,
    Steepest,
    Highest,
    Lowest,
    Nearest,
}

/// The places that were found.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct FindAnswer {
    #[serde(flatten)]
    pub source: Source,
    /// Best first. Empty if no square meets the conditions.
    pub places: Vec<Found>,
    /// The same in sentences.
    pub text: String,
}

/// One square.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Found {
    /// Its centre.
    pub at: Spot,
    /// Its north-west and south-east corners, as an edit takes them.
    #[schema(min_items = 2, max_items = 2)]
    pub rect: [Spot; 2],
    /// Its mean height.
    pub height: f64,
    /// Metres from its lowest point to its highest.
    pub relief: f64,
    /// Its mean slope in degrees.
    pub slope: f64,
    /// Metres from near, or else from from, or else from the map's centre.
    pub distance: f64,
}
