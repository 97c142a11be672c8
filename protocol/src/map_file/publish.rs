use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Spot;

/// The area that a build has in full detail. The rest is built coarsely.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Publish {
    /// Two opposite [x, z] corners.
    #[schema(value_type = Option<Vec<Spot>>, min_items = 2, max_items = 2)]
    pub rect: Option<[Spot; 2]>,
    /// The names of regions.
    #[serde(default)]
    pub regions: Vec<String>,
}
