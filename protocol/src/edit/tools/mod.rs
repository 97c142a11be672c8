//! The tools and their parameters. A tool listed in `tools!` is known to HTTP, the WebSocket, the
//! CLI and MCP.

mod course;
mod feature;
mod height;
mod imprint;
mod land;
mod layer;
mod line;
mod map;
mod objects;
mod surface;
mod weather;

use std::sync::LazyLock;

pub use course::*;
pub use feature::*;
pub use height::*;
pub use imprint::*;
pub use land::*;
pub use layer::*;
pub use line::*;
pub use map::*;
pub use objects::*;
pub use surface::*;
pub use weather::*;

use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{
    place::{Place, PlaceFields},
    unused::{Layers, unused},
};
use crate::{
    Problem, conform,
    fields::{Field, fields_of, schema_of},
    json, limits,
    wording::{list, number},
};

/// A tool as clients list it.
pub struct ToolInfo {
    pub name: &'static str,
    pub description: String,
    /// Whether it works on a place, and so takes the fields of [`place_fields`] too.
    pub takes_place: bool,
    /// Whether it writes the edit layer that `layer` names.
    pub takes_layer: bool,
    pub(super) layers: Layers,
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
    const LAYERS: Layers = if Self::TAKES_PLACE { Layers::Named } else { Layers::Any };

    /// Refuses what is wrong on any map.
    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        Ok(())
    }
}

macro_rules! tools {
    ($($name:literal => $parameters:ident,)*) => {
        /// A tool with its parameters.
        #[derive(Clone, Debug, PartialEq)]
        #[expect(clippy::large_enum_variant, reason = "there is one for each edit, and it is seldom moved")]
        pub enum Tool {
            $($parameters($parameters),)*
        }

        /// Every tool.
        pub fn tools() -> &'static [ToolInfo] {
            static TOOLS: LazyLock<Vec<ToolInfo>> = LazyLock::new(|| vec![$(ToolInfo {
                name: $name,
                description: description_of::<$parameters>(),
                takes_place: $parameters::TAKES_PLACE,
                takes_layer: $parameters::LAYERS == Layers::Named,
                layers: $parameters::LAYERS,
                fields: fields_of::<$parameters>(),
                read: |value, place| {
                    static SCHEMA: LazyLock<json::Object> = LazyLock::new(schema_of::<$parameters>);
                    json::refuse_stray_keys(value, &SCHEMA)?;
                    let parameters: $parameters = json::read(value)?;
                    parameters.check(place)?;
                    conform::check_bounds(value, &SCHEMA)?;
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
    "ramp" => Ramp,
    "erode" => Erode,
    "hydro" => Hydro,
    "noise" => Noise,
    "terrace" => Terrace,
    "scale" => Scale,
    "stamp" => Stamp,
    "copy" => CopyGround,
    "road" => Road,
    "river" => River,
    "pad" => Pad,
    "line" => Line,
    "feature" => EditFeature,
    "paint" => Paint,
    "fill" => Fill,
    "scatter" => Scatter,
    "biome" => PaintBiome,
    "mask" => PaintMask,
    "holes" => Holes,
    "reset" => Reset,
    "sea" => Sea,
    "lake" => Lake,
    "drainage" => Drainage,
    "generate" => Generate,
    "regenerate" => Regenerate,
    "resize" => Resize,
    "set-heights" => SetHeights,
    "layer" => Layer,
    "fields" => Fields,
    "material" => Material,
    "place" => PlaceProps,
    "region" => EditRegion,
    "path" => EditPath,
    "view" => EditView,
    "requirement" => EditRequirement,
    "properties" => SetProperties,
    "group" => EditGroup,
    "transform" => Transform,
    "paste" => Paste,
    "remove" => Remove,
    "make-editable" => MakeEditable,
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

/// Refuses all but exactly one of some parameters.
fn check_one_of(tool: &str, choices: &[(&str, bool)]) -> Result<(), Problem> {
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    match choices.iter().filter(|(_, given)| *given).count() {
        1 => Ok(()),
        0 => Err(Problem::invalid(format!("{tool} needs {}: give one", list(&names, "or")))),
        _ => Err(Problem::invalid(format!("{tool} takes only one of {}: keep one", list(&names, "and")))),
    }
}
