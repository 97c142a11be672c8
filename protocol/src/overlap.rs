//! Where two pieces of work meet.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Revision, Spot};

/// Some samples and entries of a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Footprint {
    pub points: usize,
    pub cells: usize,
    /// Scattered instances.
    pub instances: usize,
    /// Keys of the file, such as `sea` or `props.villager`.
    pub entries: Vec<String>,
    /// The north-west and south-east corners of the samples and instances, or null when there are none.
    #[schema(required, min_items = 2, max_items = 2)]
    pub bounds: Option<[Spot; 2]>,
    /// The same in words.
    pub text: String,
}

/// Where someone else wrote the same samples or entries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Overlap {
    pub actor: String,
    /// That actor's latest commit there. Null where only the values tell, as after a change by git.
    #[schema(required)]
    pub revision: Option<Revision>,
    #[serde(flatten)]
    pub footprint: Footprint,
}
