//! Pads, and the tool that changes any feature.

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Parameters, unused};
use crate::{
    Problem, Spot,
    edit::{Brush, Figure, Place},
    json::Object,
};

/// Level a rect, a polygon or the disc at a spot, with banks. It stays editable, and is cleared of trees and rocks.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Pad {
    /// Its name among the features. One in use is replaced. Left out, it is named by where it is.
    pub name: Option<String>,
    /// Its height. Left out, the one that balances cut and fill, whatever the ground becomes.
    #[schema(minimum = -10000, maximum = 10000)]
    pub level: Option<f64>,
    /// The slope of its banks, in degrees. With fade, they steepen to end within that.
    #[schema(default = 34, minimum = 5, maximum = 89)]
    pub bank_slope: Option<f64>,
    /// The material of its banks. Left out, the ground's own.
    pub bank_material: Option<String>,
    /// Its surface. Left out, the ground's own.
    pub material: Option<String>,
    /// The group that it is in.
    pub group: Option<String>,
    /// The game's own data.
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub properties: Option<Object>,
}

impl Parameters for Pad {
    fn check(&self, place: Option<&Place>) -> Result<(), Problem> {
        check_unmasked("pad", place, "use flatten")?;
        match place {
            Some(Place { figure: Figure::Line(line), .. }) if line.len() > 1 => Err(Problem::invalid(
                "a pad is an area, not a line: give at, rect or polygon, or make a road",
            )),
            Some(Place { brush, .. }) if ![Brush::DEFAULT.falloff, 0.0].contains(&brush.falloff) => {
                Err(unused("falloff", "a pad is level to its edge, and bankSlope shapes its banks"))
            }
            _ => Ok(()),
        }
    }
}

/// Change, move, rename, reorder, bake or remove a road, a river, a pad, a line or a named stamp.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EditFeature {
    /// The feature.
    pub name: String,
    /// New values for any of its tool's parameters, such as {"maxGrade": 6}. Null puts a default back.
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub set: Option<Object>,
    /// Metres to move all of it, as [east, south].
    #[serde(rename = "move")]
    pub offset: Option<Spot>,
    /// Its name from now on.
    pub new_name: Option<String>,
    /// Its place among the features, from 1, the lowest.
    #[schema(minimum = 1)]
    pub order: Option<u32>,
    /// Take it away, with all that it did to the ground.
    #[serde(default)]
    pub remove: bool,
    /// Turn it into plain heights and paint. The ground stays exactly as it is.
    #[serde(default)]
    pub bake: bool,
}

impl Parameters for EditFeature {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        let changes =
            self.set.is_some() || self.offset.is_some() || self.new_name.is_some() || self.order.is_some();
        match [changes, self.remove, self.bake].into_iter().filter(|&is_given| is_given).count() {
            1 => Ok(()),
            0 => Err(Problem::invalid("feature needs set, move, newName, order, remove or bake: give one")),
            _ => Err(Problem::invalid("remove and bake each stand alone: send the rest as another edit")),
        }
    }
}

/// A feature has an outline of its own, which cannot depend on the ground or on another entry.
pub(super) fn check_unmasked(tool: &str, place: Option<&Place>, instead: &str) -> Result<(), Problem> {
    let field = match place {
        Some(Place { mask: Some(_), .. }) => "where",
        Some(Place { invert: true, .. }) => "invert",
        Some(Place { figure: Figure::Region(_), .. }) => "region",
        Some(Place { figure: Figure::All, .. }) => "all",
        Some(Place { figure: Figure::Line(line), .. }) if line.iter().any(|it| it.pressure != 1.0) => {
            return Err(unused("a point's third number", "it is pen pressure, which a feature does not use"));
        }
        _ => return Ok(()),
    };
    Err(Problem::invalid(format!(
        "a {tool} that stays editable takes no {field}: leave that out, or {instead}"
    )))
}
