use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Climb, Grade, Question, pairs::pairs_of};
use crate::{Avoided, Problem, Site, Spot, json::Object, surface::Source};

/// Can a character walk from one spot to another, and how far is it?
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RouteQuestion {
    /// The start, [x, z] or a name.
    pub from: Option<Site>,
    /// The goal, [x, z] or a name. A walk goes up to a named thing that cannot be stood on.
    pub to: Option<Site>,
    /// Many [from, to] pairs instead.
    #[schema(min_items = 1, max_items = 100, value_type = Option<Vec<Vec<Site>>>)]
    pub pairs: Option<Vec<[Site; 2]>>,
    /// Every pair of these spots instead.
    #[schema(min_items = 2, max_items = 14)]
    pub among: Option<Vec<Site>>,
    /// The steepest ground that can be walked, in degrees.
    #[schema(default = 45, minimum = 0, maximum = 90)]
    pub max_slope: Option<f64>,
    /// Metres of water that can be waded.
    #[schema(default = 0.5, minimum = 0)]
    pub wade: Option<f64>,
    /// Sail instead, in water at least this many metres deep.
    #[schema(exclusive_minimum = 0, maximum = 10000)]
    pub draught: Option<f64>,
    /// Metres across the character, rounded up to whole cells.
    #[schema(default = 0, minimum = 0)]
    pub width: Option<f64>,
    /// Ground to keep off: discs as x,z,radius and rectangles as x,z,x,z.
    #[serde(default)]
    #[schema(max_items = 1000)]
    pub avoid: Vec<Avoided>,
}

impl Question for RouteQuestion {
    const NAME: &str = "route";

    fn check(&self) -> Result<(), Problem> {
        check_boat(self.draught, self.max_slope.or(self.wade))?;
        self.ends().map(drop)
    }
}

pub(super) fn check_boat(draught: Option<f64>, on_foot: Option<f64>) -> Result<(), Problem> {
    match draught.and(on_foot) {
        Some(_) => Err(Problem::invalid(
            "with draught it is a boat, which neither climbs nor wades: leave maxSlope and wade out",
        )),
        None => Ok(()),
    }
}

impl RouteQuestion {
    pub fn ends(&self) -> Result<Vec<[Site; 2]>, Problem> {
        pairs_of([&self.from, &self.to], self.pairs.as_deref(), self.among.as_deref())
    }
}

/// A walk, or what stands in its way. Of many pairs, it is the first that has none, or else the longest.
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
    /// Every pair, if pairs or among was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub each: Vec<PairRoute>,
    /// The same in sentences.
    pub text: String,
}

/// One pair's walk in brief.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PairRoute {
    pub from: Site,
    pub to: Site,
    pub reachable: bool,
    /// Metres over the ground. Null if there is no walk.
    #[schema(required)]
    pub length: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub steepest: Option<Grade>,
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
    /// A gap that the character is too wide for.
    Narrow,
    /// Land, or water that a boat is too deep for.
    Shallow,
}
