use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Question;
use crate::{Problem, Site, Spot, surface::Source};

/// The heights, grades and water along a line.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct ProfileQuestion {
    /// A line through these [x, z] points or names.
    #[schema(min_items = 2, max_items = 10000)]
    pub along: Option<Vec<Site>>,
    /// Curve through along, as a road or a river does.
    #[serde(default)]
    pub curve: bool,
    /// One of the map's roads, rivers or paths, instead of along.
    pub path: Option<String>,
    /// How many evenly spaced samples to list.
    #[schema(default = 21, minimum = 2, maximum = 10000)]
    pub count: Option<usize>,
}

impl Question for ProfileQuestion {
    const NAME: &str = "profile";

    fn check(&self) -> Result<(), Problem> {
        match self.along.is_some() == self.path.is_some() {
            true => Err(Problem::invalid("a profile follows one line: give either along or path")),
            false => Ok(()),
        }
    }
}

/// The ground along a line. All but the samples is measured a cell at a time.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ProfileAnswer {
    #[serde(flatten)]
    pub source: Source,
    /// Metres, as seen from above.
    pub distance: f64,
    /// Metres over the ground.
    pub length: f64,
    pub lowest: super::Extreme,
    pub highest: super::Extreme,
    pub climb: Climb,
    /// The stretches under water.
    pub wet: Vec<Stretch>,
    pub samples: Vec<ProfileSample>,
    /// The same in sentences.
    pub text: String,
}

/// The ups and downs of a way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Climb {
    /// Metres climbed in all.
    pub up: f64,
    /// Metres descended in all.
    pub down: f64,
    /// The steepest stride along the way, up or down.
    pub steepest: Grade,
    pub steepest_at: Spot,
}

/// One steepness, in both of its units: 45° is 100%.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Grade {
    pub degrees: f64,
    pub percent: f64,
}

impl std::fmt::Display for Grade {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}° ({}%)", self.degrees, self.percent)
    }
}

/// A part of a line that is under water.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Stretch {
    pub from: Spot,
    pub to: Spot,
    /// Metres, at its deepest.
    pub depth: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ProfileSample {
    pub at: Spot,
    /// Metres from the start, as seen from above.
    pub distance: f64,
    pub height: f64,
    /// From the last sample to this one. Downhill is negative, and the first is 0.
    pub grade: Grade,
    /// Metres of water over it.
    pub depth: f64,
}
