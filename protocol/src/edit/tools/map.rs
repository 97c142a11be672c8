//! The tools that work on a map as a whole.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::{Layers, Parameters, check_height, check_one_of};
use crate::{
    CameraSite, Problem, Spot,
    edit::Place,
    fields::schema_from,
    json::Object,
    limits,
    map_file::{Mask, Prop},
};

/// Set the height of the sea.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Sea {
    /// The sea's height in metres.
    #[schema(minimum = -10000, maximum = 10000)]
    pub level: Option<f64>,
    /// Return it to the default, below the lowest point of the base.
    #[serde(default)]
    pub clear: bool,
}

impl Parameters for Sea {
    const TAKES_PLACE: bool = false;
    const LAYERS: Layers = Layers::None;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        check_one_of("sea", &[("level", self.level.is_some()), ("clear", self.clear)])?;
        check_height("level", self.level, limits::HEIGHT_METRES)
    }
}

/// Write exact heights, for ground that a program made.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct SetHeights {
    /// The [x, z] of the north-west point.
    pub origin: Spot,
    /// Rows of heights in metres, north first, one for each point. null leaves a point as it is.
    #[schema(value_type = Vec<Vec<f64>>)]
    pub heights: Vec<Vec<Option<f64>>>,
    /// The heights that the same points must have now, or the edit is refused.
    #[schema(value_type = Option<Vec<Vec<f64>>>)]
    pub expected: Option<Vec<Vec<Option<f64>>>>,
    #[serde(rename = "where")]
    pub mask: Option<Mask>,
}

impl Parameters for SetHeights {
    const TAKES_PLACE: bool = false;
    const LAYERS: Layers = Layers::Named;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        let (rows, width) = (self.heights.len(), self.heights.first().map_or(0, Vec::len));
        if width == 0 {
            return Err(Problem::invalid("heights is empty: give rows of metres, such as [[0, 1], [1, 2]]"));
        }
        for (name, grid) in [("heights", &self.heights)]
            .into_iter()
            .chain(self.expected.as_ref().map(|grid| ("expected", grid)))
        {
            if let Some((row, values)) = grid.iter().enumerate().find(|(_, values)| values.len() != width) {
                let given = values.len();
                return Err(Problem::invalid(format!(
                    "{name}[{row}] has {given} values, and heights[0] has {width}: make every row as long"
                )));
            }
            if grid.len() != rows {
                return Err(Problem::invalid(format!(
                    "expected has {} rows, and heights {rows}: give as many",
                    grid.len()
                )));
            }
        }
        self.heights
            .iter()
            .flatten()
            .try_for_each(|&height| check_height("a height", height, limits::HEIGHT_METRES))
    }
}

/// Place, replace or take out props.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct PlaceProps {
    /// The props to place. One that gives the name of a standing prop replaces it, or with no model or kind changes it.
    #[serde(default)]
    #[schema(value_type = Vec<NamedProp>, max_items = 10000)]
    pub props: Vec<Object>,
    /// The names of props to take out.
    #[serde(default)]
    #[schema(max_items = 10000)]
    pub remove: Vec<String>,
}

/// A prop to place.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the objects, which are written as they were sent")]
struct NamedProp {
    /// Left out, its model's or kind's, then villager-2 and on.
    name: Option<String>,
    /// A standing prop's name from now on.
    #[schema(rename = "newName")]
    new_name: Option<String>,
    #[serde(flatten)]
    prop: PlacedProp,
}

/// A prop as the file has it, but for a position that may be a name.
struct PlacedProp;

impl PartialSchema for PlacedProp {
    fn schema() -> RefOr<Schema> {
        let mut schema = Prop::schema();
        if let RefOr::T(Schema::Object(prop)) = &mut schema {
            for (_, field) in prop.properties.iter_mut().filter(|it| ["position", "at"].contains(&&**it.0)) {
                let mut site = json!(CameraSite::schema());
                site["description"] = json!(field)["description"].take();
                *field = schema_from(site);
            }
        }
        schema
    }
}

impl ToSchema for PlacedProp {
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        Prop::schemas(schemas);
    }
}

impl Parameters for PlaceProps {
    const TAKES_PLACE: bool = false;
    const LAYERS: Layers = Layers::None;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        if self.props.is_empty() && self.remove.is_empty() {
            return Err(Problem::invalid("the edit places nothing: give props, or the names to remove"));
        }
        Ok(())
    }
}

/// Change the map's own fields: add a region or a path, reshape its hills, set its rules or its scatter.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Fields {
    /// A JSON merge patch of the map's file, in which null removes a key, such as
    /// {"regions": {"camp": {"center": [0, 0], "radius": 8, "fade": 4, "material": "dirt"}}}.
    #[schema(value_type = HashMap<String, Value>)]
    pub set: Object,
    /// What becomes of edited points if this moves the base under them. Without it, such an edit is refused.
    pub on_base_move: Option<OnBaseMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum OnBaseMove {
    KeepHeights,
    MoveWithGround,
}

impl Parameters for Fields {
    const TAKES_PLACE: bool = false;

    fn check(&self, _place: Option<&Place>) -> Result<(), Problem> {
        if self.set.get("regionFiles").is_some_and(|value| !value.is_null()) {
            return Err(Problem::invalid(
                "regionFiles says how the map is stored: set the map's storage instead",
            ));
        }
        match ["terrain", "revision"].into_iter().find(|&key| self.set.contains_key(key)) {
            Some(key) => {
                Err(Problem::invalid(format!("{key} is written by the daemon alone: leave it out of set")))
            }
            None => Ok(()),
        }
    }
}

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
