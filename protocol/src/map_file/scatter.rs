use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::Mask;
use crate::{Code, Problem, fields::schema_of, wording::unknown};

/// The built-in kinds of scatter, each with its family.
pub const SCATTER_KINDS: [(&str, Family); 6] = [
    ("treeRound", Family::Tree),
    ("treeTall", Family::Tree),
    ("bushRound", Family::Bush),
    ("rockBoulder", Family::Rock),
    ("rockFlat", Family::Rock),
    ("grassTuft", Family::Tuft),
];

/// More built-in kinds, which the biomes need. A map's own kind may take one of these names.
pub const BIOME_KINDS: [(&str, Family); 8] = [
    ("treePalm", Family::Tree),
    ("treeSnowy", Family::Tree),
    ("treeDead", Family::Tree),
    ("cactus", Family::Tree),
    ("bushDry", Family::Bush),
    ("reeds", Family::Bush),
    ("log", Family::Rock),
    ("flowers", Family::Tuft),
];

/// Kinds of scatter that are painted and erased together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    Tree,
    Bush,
    Rock,
    Tuft,
}

impl Family {
    pub const ALL: [Self; 4] = [Self::Tree, Self::Bush, Self::Rock, Self::Tuft];

    pub fn name(self) -> &'static str {
        ["tree", "bush", "rock", "tuft"][self as usize]
    }

    pub fn named(name: &str) -> Result<Self, Problem> {
        let unknown =
            || Problem::new(Code::UnknownFamily, unknown("family", name, &Self::ALL.map(Self::name)));
        Self::ALL.into_iter().find(|family| family.name() == name).ok_or_else(unknown)
    }
}

/// How thickly each kind stands, on the map or in a region.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Scatter {
    pub seed_offset: i64,
    pub clearing: f64,
    pub kinds: IndexMap<String, KindEntry>,
    /// Each kind's density, among any keys that are unknown.
    #[serde(flatten)]
    pub densities: crate::json::Object,
}

impl ToSchema for Scatter {}
impl PartialSchema for Scatter {
    fn schema() -> RefOr<Schema> {
        let density = json!({ "type": "number", "minimum": 0, "maximum": 1 });
        let mut properties: crate::json::Object = SCATTER_KINDS
            .iter()
            .chain(&BIOME_KINDS)
            .map(|(kind, _)| ((*kind).into(), density.clone()))
            .collect();
        properties.extend([
            ("seedOffset".into(), json!({ "type": "integer", "description": "Reshuffles the scatter alone." })),
            ("clearing".into(), json!({
                "type": "number", "minimum": 0,
                "description": "In a region: the radius round its centre in which nothing stands.",
            })),
            ("kinds".into(), json!({
                "type": "object", "additionalProperties": schema_of::<KindEntry>(),
                "description": "On the map: the settings of built-in kinds, and the game's own kinds, which take a density as those do.",
            })),
        ]);
        let description = "A density from 0 to 1 for each kind. A kind left out has none.";
        crate::fields::schema_from(
            json!({ "type": "object", "description": description, "properties": properties }),
        )
    }
}

/// The settings of a built-in kind of scatter, or with a model and a family a kind of the game's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct KindEntry {
    /// One of the game's models.
    pub model: Option<String>,
    pub family: Option<Family>,
    /// The least and the most that an instance is scaled by.
    #[schema(min_items = 2, max_items = 2)]
    pub scale: Option<[f64; 2]>,
    /// At density 1 there is up to one instance in each square of this many metres. Left out, its family's.
    #[schema(minimum = 0.1, maximum = 10000)]
    pub spacing: Option<f64>,
    /// How far an instance leans with the slope: 0 stands upright, and 1 square to the ground.
    #[schema(minimum = 0, maximum = 1)]
    pub align: Option<f64>,
    /// Metres that an instance is set into the ground, at scale 1.
    #[schema(minimum = -100, maximum = 100)]
    pub sink: Option<f64>,
    /// Metres from the eye past which it is not drawn. Left out, trees and rocks reach the horizon.
    #[schema(minimum = 1, maximum = 100000)]
    pub draw_distance: Option<f64>,
    pub collision: Option<Collision>,
    /// It stands in water up to this many metres deep, and does not thin out toward the shore.
    #[schema(minimum = 0, maximum = 10000)]
    pub water_depth: Option<f64>,
    #[serde(rename = "where")]
    pub mask: Option<Mask>,
}

/// What of an instance is solid: nothing, a post through its middle, the convex hull round it, or its own triangles.
/// Left out, a tree has a trunk and a rock a hull.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Collision {
    None,
    Trunk,
    Hull,
    Mesh,
}

impl Collision {
    pub fn usual(family: Family) -> Self {
        match family {
            Family::Tree => Self::Trunk,
            Family::Rock => Self::Hull,
            Family::Bush | Family::Tuft => Self::None,
        }
    }
}
