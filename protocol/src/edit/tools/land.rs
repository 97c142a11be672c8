//! The tools that remake a map's land as a whole, and fill its lakes.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Layers, Parameters, unused};
use crate::{
    Problem, Site, Size, Spot,
    edit::Place,
    map_file::{Clearing, SketchMark, Style},
};

/// Replace the hills and the ground rules with a recipe's, and drop all height and paint edits.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Generate {
    /// The landform.
    #[serde(default)]
    #[schema(default = "hills")]
    pub style: Style,
    /// Chooses the pattern. Left out, the map's.
    pub seed: Option<i64>,
    /// Metres from the lowest ground to the highest, at most. Left out, to suit the map's size.
    #[schema(minimum = 0, maximum = 10000)]
    pub relief: Option<f64>,
    /// Metres from the landform's middle to its edge. Left out, half the map.
    #[schema(minimum = 0.01, maximum = 10000000)]
    pub feature_size: Option<f64>,
    /// The [x, z] of the landform's middle.
    pub center: Option<Spot>,
    pub clearing: Option<Clearing>,
    /// Lines and areas that steer the land: a range here, a valley there, the sea on that side.
    #[schema(max_items = 64)]
    pub sketch: Option<Vec<SketchMark>>,
}

impl Parameters for Generate {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        self.sketch.iter().flatten().try_for_each(SketchMark::check)?;
        match self.clearing {
            Some(Clearing { radius: Some(0.0), center, height }) if center.is_some() || height.is_some() => {
                Err(unused("the clearing's center or height", "a radius of 0 makes no clearing"))
            }
            _ => Ok(()),
        }
    }
}

/// Drop the height and paint edits of every layer, or of the one that layer names, leaving the map's recipe.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Regenerate {}

impl Parameters for Regenerate {
    const TAKES_PLACE: bool = false;
    const LAYERS: Layers = Layers::Named;
}

/// Grow or crop the map by side, or change its size or cell. Its edits stay where they are.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Resize {
    /// Metres to add on each side, in whole cells. A negative amount crops. What stays does not change.
    pub extend: Option<Extension>,
    /// Metres along a side, or width and depth, about the map's middle.
    pub size: Option<Size>,
    /// Metres between points.
    #[schema(minimum = 0.01, maximum = 1000)]
    pub cell: Option<f64>,
    /// Go ahead though edits lie outside the new size, or a lake would drain.
    #[serde(default)]
    pub crop: bool,
}

impl Parameters for Resize {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        match (self.extend.is_some(), self.size.is_some() || self.cell.is_some()) {
            (false, false) => Err(Problem::invalid("resize needs size or cell, or else extend: give one")),
            (true, true) => Err(Problem::invalid(
                "extend keeps the grid, so it does not go with size or cell: send them as two edits",
            )
            .parameter("extend")),
            _ => Ok(()),
        }
    }
}

/// Metres for each side of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, ToSchema)]
pub struct Extension {
    /// Metres to add toward −z.
    pub north: Option<f64>,
    /// Metres to add toward +x.
    pub east: Option<f64>,
    /// Metres to add toward +z.
    pub south: Option<f64>,
    /// Metres to add toward −x.
    pub west: Option<f64>,
}

/// Add rivers where the rain would gather, and lakes in the hollows. They stay editable.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Drainage {
    /// How many rivers to add at most, the largest first.
    #[schema(default = 6, minimum = 0, maximum = 200)]
    pub rivers: Option<u32>,
    /// How many lakes to add at most. A river ends in a hollow that has none.
    #[schema(default = 4, minimum = 0, maximum = 50)]
    pub lakes: Option<u32>,
    /// Metres across a river that drains a square kilometre.
    #[schema(default = 10, minimum = 0.1, maximum = 1000)]
    pub width: Option<f64>,
}

impl Parameters for Drainage {
    const TAKES_PLACE: bool = false;
    const LAYERS: Layers = Layers::Named;
}

/// Flood the hollow round at. It is refused if it would spill off the map.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Lake {
    /// A spot under the water, [x, z] or a name.
    pub at: Option<Site>,
    /// The height of its surface. Left out, just under the brim.
    #[schema(minimum = -10000, maximum = 10000)]
    pub level: Option<f64>,
    /// Its name in the map's waters. One in use is replaced.
    pub name: Option<String>,
    /// Drain the lake or river of that name.
    #[serde(default)]
    pub clear: bool,
}

impl Parameters for Lake {
    const TAKES_PLACE: bool = false;
    const LAYERS: Layers = Layers::None;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        match self {
            Self { clear: true, name: Some(_), at: None, level: None }
            | Self { clear: false, at: Some(_), .. }
            | Self { clear: false, name: Some(_), .. } => Ok(()),
            Self { clear: true, .. } => {
                Err(Problem::invalid("clear drains one lake or river: give its name, and no at or level"))
            }
            _ => Err(Problem::invalid("a lake needs at: give an [x, z] in the hollow to flood")),
        }
    }
}
