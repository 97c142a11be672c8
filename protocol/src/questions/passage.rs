use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Question, route::check_boat};
use crate::{Avoided, Problem, Site, Spot, surface::Source};

/// How wide a character can walk from one spot to another, and where is the way narrowest?
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PassageQuestion {
    /// The start, [x, z] or a name.
    pub from: Site,
    /// The goal, [x, z] or a name.
    pub to: Site,
    /// The steepest ground that can be walked, in degrees.
    #[schema(default = 45, minimum = 0, maximum = 90)]
    pub max_slope: Option<f64>,
    /// Metres of water that can be waded.
    #[schema(default = 0.5, minimum = 0)]
    pub wade: Option<f64>,
    /// Sail instead, in water at least this many metres deep.
    #[schema(exclusive_minimum = 0, maximum = 10000)]
    pub draught: Option<f64>,
    /// Ground to keep off: discs as x,z,radius and rectangles as x,z,x,z.
    #[serde(default)]
    #[schema(max_items = 1000)]
    pub avoid: Vec<Avoided>,
}

impl Question for PassageQuestion {
    const NAME: &str = "passage";

    fn check(&self) -> Result<(), Problem> {
        check_boat(self.draught, self.max_slope.or(self.wade))
    }
}

/// The narrowest point of the widest way.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PassageAnswer {
    #[serde(flatten)]
    pub source: Source,
    pub reachable: bool,
    /// Metres, in whole cells and 64 of them at most. 0 if there is no way.
    pub width: f64,
    /// Where it is narrowest. Null if there is no way, or if it is 64 cells wide throughout.
    #[schema(required)]
    pub at: Option<Spot>,
    /// The same in sentences.
    pub text: String,
}
