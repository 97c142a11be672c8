use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Climb, Question};
use crate::{Avoided, Spot, json::Object, surface::Source};

/// Can a character walk from one spot to another, and how far is it?
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RouteQuestion {
    /// The start, [x, z].
    pub from: Spot,
    /// The goal, [x, z].
    pub to: Spot,
    /// The steepest ground that can be walked, in degrees.
    #[schema(default = 45, minimum = 0, maximum = 90)]
    pub max_slope: Option<f64>,
    /// Metres of water that can be waded.
    #[schema(default = 0.5, minimum = 0)]
    pub wade: Option<f64>,
    /// Ground to keep off: discs as x,z,radius and rectangles as x,z,x,z.
    #[serde(default)]
    #[schema(max_items = 1000)]
    pub avoid: Vec<Avoided>,
}

impl Question for RouteQuestion {
    const NAME: &str = "route";
}

/// A walk, or what stands in its way.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct RouteAnswer {
    #[serde(flatten)]
    pub source: Source,
    pub reachable: bool,
    /// Metres over the ground, within 5% of the shortest walk. Null if there is none.
    #[schema(required)]
    pub length: Option<f64>,
    /// The start, each corner and the goal. Empty if there is no walk.
    pub points: Vec<Spot>,
    /// Left out if there is no walk.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub climb: Option<Climb>,
    /// What blocks the way, where it is cheapest to break through, in order from the start.
    pub barriers: Vec<Barrier>,
    /// Set if there is no walk, but a character that may go down any slope gets there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub fall: Option<Fall>,
    /// An edit, or a batch, after which the goal can be reached.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>, nullable = false)]
    pub fix: Option<Object>,
    /// The same in sentences.
    pub text: String,
}

/// The longest drop on a way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Fall {
    pub from: Spot,
    pub to: Spot,
    /// Metres.
    pub height: f64,
}

/// One obstacle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Barrier {
    /// What most of it is.
    pub cause: Cause,
    /// The prop, the lake or the river.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub name: Option<String>,
    /// A spot on it.
    pub at: Spot,
    /// The last ground before it that can be stood on. Null if the start is on it.
    #[schema(required)]
    pub before: Option<Spot>,
    /// The first such ground beyond it. Null if the goal is on it.
    #[schema(required)]
    pub beyond: Option<Spot>,
    pub text: String,
}

/// Why ground cannot be walked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    Slope,
    Water,
    Prop,
    Hole,
    Avoided,
}
