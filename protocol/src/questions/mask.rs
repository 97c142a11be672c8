use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Question;
use crate::{Spot, map_file::Mask, surface::Source};

/// How fully some conditions hold, cell by cell.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct MaskQuestion {
    /// The conditions, as in an edit.
    #[serde(rename = "where")]
    pub mask: Mask,
    /// Two opposite [x, z] corners. Left out, the whole map.
    #[schema(min_items = 2, max_items = 2)]
    pub rect: Option<[Spot; 2]>,
    /// The most samples along a side.
    #[schema(default = 32, minimum = 1, maximum = 1024)]
    pub samples: Option<usize>,
}

impl Question for MaskQuestion {
    const NAME: &str = "mask";
}

/// The weights of some conditions at the centres of evenly spaced cells.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct MaskAnswer {
    #[serde(flatten)]
    pub source: Source,
    /// The north-west sample.
    pub origin: Spot,
    /// Metres between samples.
    pub step: f64,
    /// Rows of hundredths, north first.
    #[schema(value_type = Vec<Vec<u32>>)]
    pub weights: Vec<Vec<u8>>,
    /// Their mean, from 0 to 1.
    pub share: f64,
    /// That in a sentence, and a small answer drawn in characters.
    pub text: String,
}
