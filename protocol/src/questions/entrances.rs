use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Question;
use crate::{Site, Spot, surface::Source};

/// How many ways lead into a place? They are the gaps in the tightest ring that can be drawn round its middle.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EntrancesQuestion {
    /// A region, a pad or a prop by name, or [x, z] with radius.
    pub into: Site,
    /// Metres from its middle to about where its walls stand. Left out, a named thing's own outline.
    #[schema(exclusive_minimum = 0, maximum = 256_000)]
    pub radius: Option<f64>,
    /// Metres beyond its edge within which walls count. Left out, half its radius, and at least 12 cells.
    #[schema(minimum = 0, maximum = 256_000)]
    pub within: Option<f64>,
    /// The steepest ground that can be walked, in degrees.
    #[schema(default = 45, minimum = 0, maximum = 90)]
    pub max_slope: Option<f64>,
    /// Metres of water that can be waded.
    #[schema(default = 0.5, minimum = 0)]
    pub wade: Option<f64>,
    /// Metres across the character, rounded up to whole cells.
    #[schema(default = 0, minimum = 0)]
    pub width: Option<f64>,
}

impl Question for EntrancesQuestion {
    const NAME: &str = "entrances";
}

/// The ways into a place.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct EntrancesAnswer {
    #[serde(flatten)]
    pub source: Source,
    /// Too little closes it in for its ways to be counted.
    pub open: bool,
    /// Null if it is open.
    #[schema(required)]
    pub count: Option<usize>,
    /// Widest first.
    pub entrances: Vec<Entrance>,
    /// Where a character that can fall or slide gets in as well. It is looked for only with no width.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub drop: Option<Spot>,
    /// The same in sentences.
    pub text: String,
}

/// One way in, at its narrowest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Entrance {
    pub at: Spot,
    /// Metres.
    pub width: f64,
}
