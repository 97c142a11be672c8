//! Features as they lie on the ground.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{map_file::Feature, surface::Source};

/// A map's features, in their order.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct FeatureList {
    #[serde(flatten)]
    pub source: Source,
    pub features: Vec<FittedFeature>,
}

/// A feature's parameters, and what was worked out from them and the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FittedFeature {
    pub name: String,
    #[serde(flatten)]
    pub feature: Feature,
    /// Its layer or its group is hidden, so nothing was worked out.
    pub hidden: bool,
    /// [x, y, z] points a few metres apart: a road's surface, a river's water, a pad's edge or a line. A stamp has none.
    pub centerline: Vec<[f64; 3]>,
    /// A road's or a river's width at each point of centerline.
    pub centerline_widths: Vec<f64>,
    /// A river's current at each point of centerline, in metres a second.
    pub speeds: Vec<f64>,
    /// Metres along centerline, as seen from above.
    pub length: f64,
    /// Degrees.
    pub steepest_grade: f64,
    /// The most metres that it lies under the ground beneath it.
    pub cut: f64,
    /// The most metres that it lies over that ground, bridges aside. For a stamp, its height.
    pub fill: f64,
    /// Each bridge, as the indices in centerline of its two ends. Its deck is the road's surface between them.
    pub bridges: Vec<[usize; 2]>,
    /// Each waterfall, as the indices in centerline of its top and its foot.
    pub falls: Vec<[usize; 2]>,
    /// How many copies stand along a line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub copies: Option<usize>,
    /// The same in a sentence.
    pub text: String,
}
