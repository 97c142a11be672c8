//! The tools and their parameters. A tool listed in `tools!` is known to HTTP, the WebSocket, the
//! CLI and MCP.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::place::{Place, PlaceFields, check_distance};
use crate::{
    Problem,
    fields::{Field, fields_of},
    json, limits,
    wording::number,
};

/// A tool as clients list it.
pub struct ToolInfo {
    pub name: &'static str,
    pub description: String,
    /// Whether it works on a place, and so takes the fields of [`place_fields`] too.
    pub takes_place: bool,
    /// Its own parameters.
    pub fields: Vec<Field>,
    pub(super) read: fn(&Value, Option<&Place>) -> Result<Tool, Problem>,
}

/// The fields that say where a tool works, the brush's included.
pub fn place_fields() -> &'static [Field] {
    static FIELDS: LazyLock<Vec<Field>> = LazyLock::new(fields_of::<PlaceFields>);
    &FIELDS
}

trait Parameters {
    const TAKES_PLACE: bool = true;

    /// Refuses what is wrong on any map.
    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        Ok(())
    }
}

macro_rules! tools {
    ($($name:literal => $parameters:ident,)*) => {
        /// A tool with its parameters.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Tool {
            $($parameters($parameters),)*
        }

        /// Every tool.
        pub fn tools() -> &'static [ToolInfo] {
            static TOOLS: LazyLock<Vec<ToolInfo>> = LazyLock::new(|| vec![$(ToolInfo {
                name: $name,
                description: description_of::<$parameters>(),
                takes_place: $parameters::TAKES_PLACE,
                fields: fields_of::<$parameters>(),
                read: |value, place| {
                    let parameters: $parameters = json::read(value)?;
                    parameters.check(place)?;
                    Ok(Tool::$parameters(parameters))
                },
            },)*]);
            &TOOLS
        }
    };
}

tools! {
    "sculpt" => Sculpt,
    "smooth" => Smooth,
    "flatten" => Flatten,
    "reset" => Reset,
    "keep-heights" => KeepHeights,
    "move-with-ground" => MoveWithGround,
    "resample" => Resample,
}

fn description_of<T: ToSchema>() -> String {
    json!(T::schema())["description"].as_str().unwrap_or_default().replace('\n', " ")
}

fn check_height(name: &str, metres: Option<f64>, most: f64) -> Result<(), Problem> {
    match metres {
        Some(metres) if metres.abs() > most => Err(Problem::limit(format!(
            "{name} is {} m, and heights stay within ±{} m: give a smaller one",
            number(metres),
            limits::HEIGHT_METRES
        ))),
        _ => Ok(()),
    }
}

/// Raise or lower the ground. Each dab adds strength × radius/10 metres, unless height is given.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Sculpt {
    /// Add this many metres once, however the dabs overlap: the way to ask for a hill 4 m high. An area needs it.
    #[schema(minimum = -20000, maximum = 20000)]
    pub height: Option<f64>,
    /// Lower the ground instead of raising it.
    #[serde(default)]
    pub lower: bool,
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
    #[schema(exclusive_minimum = 0, maximum = 1024)]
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

/// Hand the ground in a place back to the map's base, dropping its edits.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Reset {}

impl Parameters for Reset {}

/// After the base moved under the edits, give every edited point back the height that it had.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct KeepHeights {}

impl Parameters for KeepHeights {
    const TAKES_PLACE: bool = false;
}

/// After the base moved under the edits, let them rise and fall with it.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct MoveWithGround {}

impl Parameters for MoveWithGround {
    const TAKES_PLACE: bool = false;
}

/// After the map's size or cell changed, lay its edits onto the new grid.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Resample {}

impl Parameters for Resample {
    const TAKES_PLACE: bool = false;
}
