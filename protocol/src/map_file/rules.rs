use std::{slice, sync::LazyLock};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Value, json};
use utoipa::{
    PartialSchema, ToSchema,
    openapi::{RefOr, Schema},
};

use super::threshold::{SoftAngle, SoftLength, SoftNoise, SoftNumber, SoftShare, SoftSlope, Threshold};
use crate::{
    fields::{schema_from, schema_of},
    json::{self, Object},
};

/// Which material stands where nothing is painted.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Ground {
    /// The material where nothing else applies.
    #[schema(default = "grass")]
    pub base: Option<String>,
    /// The material of ground steeper than steepAbove.
    #[schema(default = "rock")]
    pub steep: Option<String>,
    /// Degrees. No tree or bush stands on steeper ground.
    #[schema(default = 35, minimum = 0, maximum = 90)]
    pub steep_above: Option<f64>,
    /// The first rule with a material that holds gives a cell its material, and the first with an overlay its overlay.
    #[serde(default)]
    #[schema(max_items = 256)]
    pub rules: Vec<Rule>,
    /// The whole map's biome, under its own rules and densities.
    pub biome: Option<String>,
    /// The map's own biomes, and changes to the built-in ones.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schema(value_type = HashMap<String, BiomeEntry>, required = false)]
    pub biomes: IndexMap<String, BiomeEntry>,
}

/// Rules, scatter and cover that go together. What it leaves out is inherited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct BiomeEntry {
    /// The built-in biome that it is made from: temperate, alpine, desert, tropical, marsh or tundra.
    pub from: Option<String>,
    /// The material where nothing else applies.
    pub base: Option<String>,
    /// The material of steep ground.
    pub steep: Option<String>,
    /// These are tried before any that it inherits.
    #[serde(default)]
    #[schema(max_items = 256)]
    pub rules: Vec<Rule>,
    /// What grows, by kind.
    #[serde(default)]
    #[schema(value_type = HashMap<String, Growth>, required = false)]
    pub scatter: IndexMap<String, Growth>,
    /// Multiplies the grass that its materials grow.
    #[schema(default = 1, minimum = 0, maximum = 2)]
    pub cover: Option<f64>,
}

/// How one kind of scatter grows in a biome: a density, or that with conditions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Growth {
    Density(f64),
    Where(Box<GrowthWhere>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GrowthWhere {
    #[schema(minimum = 0, maximum = 1)]
    pub density: f64,
    #[serde(rename = "where")]
    pub mask: Option<Mask>,
}

impl Growth {
    pub fn parts(&self) -> (f64, Option<&Mask>) {
        match self {
            Self::Density(density) => (*density, None),
            Self::Where(it) => (it.density, it.mask.as_ref()),
        }
    }
}

impl<'de> Deserialize<'de> for Growth {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        match value.as_f64() {
            Some(density) => Ok(Self::Density(density)),
            None if value.is_object() => json::read(&value)
                .map(Self::Where)
                .map_err(|fault| de::Error::custom(format!("has a fault: {}", fault.sentence))),
            None => Err(de::Error::custom("must be a density, or an object with density and where")),
        }
    }
}

impl ToSchema for Growth {}
impl PartialSchema for Growth {
    fn schema() -> RefOr<Schema> {
        schema_from(
            json!({ "anyOf": [{ "type": "number", "minimum": 0, "maximum": 1 }, schema_of::<GrowthWhere>()] }),
        )
    }
}

/// Declares a struct with the conditions among its fields. serde's `flatten` would lose the name of
/// a field at fault.
macro_rules! with_conditions {
    ($(#[$meta:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            /// Higher than this many metres. Any number of a condition may be a pair to ease between, as [22, 28],
            /// and a third number roughens that edge by so much, as [22, 28, 3].
            #[schema(value_type = Option<SoftNumber>)]
            pub above: Option<Threshold>,
            /// Lower than this many metres.
            #[schema(value_type = Option<SoftNumber>)]
            pub below: Option<Threshold>,
            /// Degrees.
            #[schema(value_type = Option<SoftSlope>)]
            pub steeper_than: Option<Threshold>,
            /// Degrees.
            #[schema(value_type = Option<SoftSlope>)]
            pub flatter_than: Option<Threshold>,
            /// Where this region's weight is over a half.
            pub region: Option<String>,
            pub noise: Option<Patches>,
            /// Under more than this many metres of water.
            #[schema(value_type = Option<SoftLength>)]
            pub deeper_than: Option<Threshold>,
            /// Under water, by less than this many metres.
            #[schema(value_type = Option<SoftLength>)]
            pub shallower_than: Option<Threshold>,
            /// Dry, and within this many metres of water.
            #[schema(value_type = Option<SoftLength>)]
            pub shore_within: Option<Threshold>,
            pub facing: Option<Facing>,
            /// More than this many metres above the ground around it.
            #[schema(value_type = Option<SoftNumber>)]
            pub ridge: Option<Threshold>,
            /// More than this many metres below the ground around it.
            #[schema(value_type = Option<SoftNumber>)]
            pub hollow: Option<Threshold>,
            /// How many metres each way ridge and hollow look. Left out, 8 cells.
            #[schema(exclusive_minimum = 0)]
            pub around: Option<f64>,
            /// Where more rain than this gathers: 0 on an even slope, 1 where a stream would run.
            #[schema(value_type = Option<SoftShare>)]
            pub flow: Option<Threshold>,
            /// Wetter than this: 0 on a crest, about 0.4 on open ground, 1 on a valley's floor.
            #[schema(value_type = Option<SoftShare>)]
            pub wetness: Option<Threshold>,
            /// Where more than this settles below steeper ground, from 0 to 1.
            #[schema(value_type = Option<SoftShare>)]
            pub sediment: Option<Threshold>,
            pub near: Option<Near>,
            /// On this road, river, pad or stamp, its banks aside.
            pub feature: Option<String>,
            /// As far as the mask tool has painted this name.
            pub mask: Option<String>,
            /// Where these conditions do not hold.
            pub not: Option<Nested>,
            /// Where at least one of these sets of conditions holds.
            pub any: Option<Vec<Nested>>,
            /// Roughly the metres across one bump of a roughened edge. Left out, 12 cells.
            #[schema(exclusive_minimum = 0)]
            pub edge_scale: Option<f64>,
            $($own)*
        }
    };
}

with_conditions! {
    /// A material, an overlay with its blend, or a biome, for the cells where all its conditions hold.
    Rule {
        pub material: Option<String>,
        /// A second material to mix in.
        pub overlay: Option<String>,
        /// How much of the overlay shows, from 0 to 1.
        #[schema(default = 0.5, minimum = 0, maximum = 1)]
        pub blend: Option<f64>,
        /// A biome in place of the map's other rules and its scatter.
        pub biome: Option<String>,
    }
}

with_conditions! {
    /// Only the ground where all these conditions hold, such as {"steeperThan": 30, "above": [4, 8]}.
    Mask {
        /// Where this, or one of these, is the cell's base material.
        pub material: Option<Names>,
    }
}

impl Rule {
    pub fn conditions(&self) -> Mask {
        let it = self.clone();
        Mask {
            above: it.above,
            below: it.below,
            steeper_than: it.steeper_than,
            flatter_than: it.flatter_than,
            region: it.region,
            noise: it.noise,
            deeper_than: it.deeper_than,
            shallower_than: it.shallower_than,
            shore_within: it.shore_within,
            facing: it.facing,
            ridge: it.ridge,
            hollow: it.hollow,
            around: it.around,
            flow: it.flow,
            wetness: it.wetness,
            sediment: it.sediment,
            near: it.near,
            feature: it.feature,
            mask: it.mask,
            not: it.not,
            any: it.any,
            edge_scale: it.edge_scale,
            material: None,
        }
    }
}

impl Mask {
    /// Calls `visit` with each material that it names, at any depth.
    pub fn visit_materials(&mut self, visit: &mut impl FnMut(&mut String)) {
        match &mut self.material {
            Some(Names::One(name)) => visit(name),
            Some(Names::Several(names)) => names.iter_mut().for_each(&mut *visit),
            None => {}
        }
        for Nested(inner) in self.not.iter_mut().chain(self.any.iter_mut().flatten()) {
            inner.visit_materials(visit);
        }
    }
}

/// Random patches: where the map's noise is over a threshold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Patches {
    /// Roughly the metres across one patch.
    #[schema(exclusive_minimum = 0)]
    pub scale: f64,
    /// From -1 for everywhere, through 0 for half, to 1 for nowhere.
    #[serde(default)]
    #[schema(value_type = SoftNoise, required = false)]
    pub above: Threshold,
}

/// Ground that slopes down toward a bearing. Level ground faces nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Facing {
    /// Degrees clockwise from north: 90 is east.
    #[schema(minimum = -360, maximum = 360)]
    pub toward: f64,
    /// Degrees either side of that. Left out, it eases out from 30 to 90.
    #[schema(value_type = Option<SoftAngle>)]
    pub within: Option<Threshold>,
}

/// Close to a feature or a path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Near {
    pub feature: Option<String>,
    pub path: Option<String>,
    /// Metres from its edge.
    #[schema(value_type = SoftLength)]
    pub within: Threshold,
}

/// One name, or a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "must be a name in double quotes, or a list of names")]
pub enum Names {
    One(String),
    Several(Vec<String>),
}

impl Names {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(name) => slice::from_ref(name),
            Self::Several(names) => names,
        }
    }
}

impl ToSchema for Names {}
impl PartialSchema for Names {
    fn schema() -> RefOr<Schema> {
        let name = json!({ "type": "string" });
        schema_from(json!({ "anyOf": [name, { "type": "array", "items": name, "maxItems": 256 }] }))
    }
}

/// Conditions within conditions. Our schemas have no references and so cannot hold themselves: these are held to
/// theirs as they are read.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Nested(pub Box<Mask>);

impl<'de> Deserialize<'de> for Nested {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<Mask>);
        let mask = json::read_strictly(&Object::deserialize(deserializer)?.into(), &SCHEMA);
        mask.map(Self).map_err(|problem| de::Error::custom(format!("has a fault: {}", problem.detail)))
    }
}

impl ToSchema for Nested {}
impl PartialSchema for Nested {
    fn schema() -> RefOr<Schema> {
        schema_from(json!({ "type": "object", "additionalProperties": true }))
    }
}
