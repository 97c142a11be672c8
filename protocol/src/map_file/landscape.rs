use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Problem, Size, Spot};

/// A recipe for the land, which stands in for the hills.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Landscape {
    #[serde(default)]
    #[schema(default = "hills")]
    pub style: Style,
    /// Chooses its shape. Left out, the map's.
    pub seed: Option<i64>,
    /// Metres from the lowest ground to the highest, at most.
    #[schema(default = 30, minimum = 0, maximum = 10000)]
    pub relief: Option<f64>,
    /// Metres from the landform's middle to its edge.
    #[schema(default = 128, minimum = 0.01, maximum = 10000000)]
    pub feature_size: Option<f64>,
    /// The landform's middle. Left out, the origin.
    pub center: Option<Spot>,
    pub clearing: Option<Clearing>,
    /// The metres that are eroded, about the middle. Beyond them the land is mirrored. Left out, twice the feature size.
    pub extent: Option<Size>,
    /// Lines and areas that steer the land. A later one lies over an earlier.
    #[schema(max_items = 64)]
    pub sketch: Option<Vec<SketchMark>>,
}

impl Landscape {
    /// Whether it has what only generator 2 can make, and so takes that whatever the map says.
    pub fn needs_erosion(&self) -> bool {
        !matches!(self.style, Style::Hills | Style::Ridge | Style::Basin | Style::Island)
            || self.sketch.as_ref().is_some_and(|marks| !marks.is_empty())
    }
}

/// A line or an area of a recipe's sketch. It has one of along, polygon and side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SketchMark {
    pub kind: MarkKind,
    /// The [x, z] points that a line curves through, or one spot. A valley falls from the first to the last, unless it has a height.
    #[schema(max_items = 64)]
    pub along: Option<Vec<Spot>>,
    /// The [x, z] corners of an area.
    #[schema(max_items = 64)]
    pub polygon: Option<Vec<Spot>>,
    /// About a quarter of the land, on that side.
    pub side: Option<Compass>,
    /// Metres across a line, slopes included. Left out, to suit the kind.
    #[schema(minimum = 0.01, maximum = 10000000)]
    pub width: Option<f64>,
    /// A share of the relief. Left out, 1 for a range and near 0 for a valley or a plain.
    #[schema(minimum = 0, maximum = 1)]
    pub height: Option<f64>,
}

impl SketchMark {
    pub fn check(&self) -> Result<(), Problem> {
        let spots = || self.along.iter().chain(&self.polygon).flatten();
        let fault = match (self.along.as_deref(), self.polygon.as_deref(), self.side) {
            _ if self.kind == MarkKind::Sea && self.height.is_some() => {
                "a sea lies at 0: leave its height out"
            }
            _ if spots().any(|spot| spot.x.abs().max(spot.z.abs()) > 1e7) => {
                "a point is over 10,000 km off: bring it to the map"
            }
            (Some([_, ..]), None, None) | (None, Some([_, _, _, ..]), None) | (None, None, Some(_)) => {
                return Ok(());
            }
            _ => "a mark needs one place: give along a point or more, or polygon three or more, or a side",
        };
        Err(Problem::invalid(format!("in the sketch, {fault}")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    Range,
    Valley,
    Plain,
    Sea,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Compass {
    North,
    East,
    South,
    West,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    #[default]
    Hills,
    Ridge,
    Basin,
    Island,
    Mountains,
    Valley,
    Coast,
    Canyon,
    Dunes,
    Archipelago,
}

impl Style {
    pub fn has_sea(self) -> bool {
        matches!(self, Self::Island | Self::Coast | Self::Archipelago)
    }
}

/// A level disc to start a game on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Clearing {
    /// Left out, a low place that suits the style.
    pub center: Option<Spot>,
    /// In metres. 0 is none.
    #[schema(minimum = 0, maximum = 10000000)]
    pub radius: Option<f64>,
    /// Left out, the land's own there.
    #[schema(minimum = -10000, maximum = 10000)]
    pub height: Option<f64>,
}
