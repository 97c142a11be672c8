use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Spot;

/// Water above the sea: a lake, with at and level, or a river, with points and halfWidth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WaterBody {
    /// The spot that a lake floods outward from.
    pub at: Option<Spot>,
    /// The height of a lake's surface.
    #[schema(minimum = -10000, maximum = 10000)]
    pub level: Option<f64>,
    /// Metres from a river's line to the furthest that its water reaches.
    #[schema(exclusive_minimum = 0, maximum = 256_000)]
    pub half_width: Option<f64>,
    /// A river's line from its source, as [x, y, z], where y is the height of its surface.
    #[schema(min_items = 2, max_items = 10000)]
    pub points: Option<Vec<[f64; 3]>>,
}
