//! The tools that move heights in a place.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Parameters, check_height};
use crate::{
    Problem,
    edit::place::{Place, check_distance},
    limits,
};

/// Raise or lower the ground. Each dab adds strength × radius/10 metres, unless height is given.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Sculpt {
    /// Add this many metres once, however the dabs overlap: the way to ask for a hill 4 m high. An area needs it.
    #[schema(minimum = -20000, maximum = 20000)]
    pub height: Option<f64>,
    /// Lower the ground instead of raising it.
    #[serde(default)]
    pub lower: bool,
    /// Fill up to a level plane, that far above where the stroke starts, and no further.
    #[serde(default)]
    pub clay: bool,
}

impl Parameters for Sculpt {
    fn check(&self, place: Option<&Place>) -> Result<(), Problem> {
        if self.height.is_none() && place.and_then(Place::stroke).is_none() {
            return Err(Problem::invalid(
                "sculpting an area needs height: give the metres to add, such as 2",
            ));
        }
        check_height("height", self.height, 2.0 * limits::HEIGHT_METRES)
    }
}

/// Move each point toward the mean of the ground around it.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Smooth {
    /// How far the mean looks, in metres. Left out, an eighth of the radius; always at least a cell.
    #[schema(exclusive_minimum = 0, maximum = 256_000)]
    pub reach: Option<f64>,
}

impl Parameters for Smooth {
    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        self.reach.map_or(Ok(()), |reach| check_distance("reach", reach))
    }
}

/// Move each point toward a level.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Flatten {
    /// The height to flatten to, in metres. Left out, the height where the stroke starts, or the area's mean.
    #[schema(minimum = -10000, maximum = 10000)]
    pub level: Option<f64>,
    /// raise only fills what lies below the level, and lower only cuts what stands above it.
    #[serde(default)]
    #[schema(default = "both")]
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    #[default]
    Both,
    Raise,
    Lower,
}

impl Parameters for Flatten {
    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        check_height("level", self.level, limits::HEIGHT_METRES)
    }
}

/// Hand the ground in a place back to the map's base and rules, dropping its heights, paint, holes and scatter edits.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Reset {}

impl Parameters for Reset {}

/// Multiply heights about a level, such as to make mountains 30% higher.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Scale {
    /// 1.3 makes the ground 30% higher over level, and 0.5 half as high.
    #[schema(minimum = -100, maximum = 100)]
    pub factor: f64,
    /// The height that stays as it is. Left out, the map's sea if it has one, or else the place's lowest ground.
    #[schema(minimum = -10000, maximum = 10000)]
    pub level: Option<f64>,
}

impl Parameters for Scale {}
