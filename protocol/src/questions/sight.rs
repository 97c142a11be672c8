use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Question, pairs::pairs_of};
use crate::{Problem, Site, Spot, surface::Source};

/// Can one spot be seen from another?
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SightQuestion {
    /// The eye's spot, [x, z] or a name.
    pub from: Option<Site>,
    /// The target's spot, [x, z] or a name.
    pub to: Option<Site>,
    /// Many [from, to] pairs instead.
    #[schema(min_items = 1, max_items = 100, value_type = Option<Vec<Vec<Site>>>)]
    pub pairs: Option<Vec<[Site; 2]>>,
    /// Every pair of these spots instead.
    #[schema(min_items = 2, max_items = 14)]
    pub among: Option<Vec<Site>>,
    /// The eye's metres above the ground.
    #[schema(default = 1.7, minimum = 0, maximum = 10000)]
    pub from_height: Option<f64>,
    /// The target's metres above the ground. Without it, a named prop or group is seen if a prop's top is.
    #[schema(default = 1.7, minimum = 0, maximum = 10000)]
    pub to_height: Option<f64>,
}

impl Question for SightQuestion {
    const NAME: &str = "sight";

    fn check(&self) -> Result<(), Problem> {
        self.ends().map(drop)
    }
}

impl SightQuestion {
    pub fn ends(&self) -> Result<Vec<[Site; 2]>, Problem> {
        pairs_of([&self.from, &self.to], self.pairs.as_deref(), self.among.as_deref())
    }
}

/// A line of sight. Of many pairs, it is the first that is blocked, or else the first.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SightAnswer {
    #[serde(flatten)]
    pub source: Source,
    pub visible: bool,
    /// Metres from the eye to the target.
    pub distance: f64,
    /// The first thing in the way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub blocker: Option<Blocker>,
    /// A fromHeight that sees over all that is in the way.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub clear_from_height: Option<f64>,
    /// How many scattered trees the line passes through. They do not count as blocking it.
    pub trees: usize,
    /// Every pair, if pairs or among was given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub each: Vec<PairSight>,
    /// The same in sentences.
    pub text: String,
}

/// One pair's line of sight in brief.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PairSight {
    pub from: Site,
    pub to: Site,
    pub visible: bool,
    pub distance: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub blocker: Option<Blocker>,
}

/// Where a line of sight meets the ground or a prop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Blocker {
    pub at: Spot,
    /// The line's height there.
    pub height: f64,
    /// Left out for the ground.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub prop: Option<String>,
}
