//! What describe, query and check answer.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    Notice, Problem, Revision, Size, Spot, Warnings,
    drafts::Draft,
    json::Object,
    layers::EditLayer,
    map_file::Family,
    wording::{count, name_of},
};

/// A map in brief. It never holds grid rows.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub map: String,
    pub revision: Revision,
    pub size: Size,
    /// The map's middle. Left out while that is the origin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub center: Option<Spot>,
    /// Metres between points.
    pub cell: f64,
    /// The height of the sea in metres.
    pub sea: f64,
    /// The map sets no sea, so it lies below the lowest point of the base.
    pub sea_is_default: bool,
    /// The height of the lowest point, in metres.
    pub lowest: f64,
    /// The height of the highest point, in metres.
    pub highest: f64,
    pub water: Water,
    /// The share of the map that each material shows on, largest first.
    #[schema(value_type = HashMap<String, f64>)]
    pub materials: IndexMap<String, f64>,
    pub cover: CoverShare,
    /// How many of each family stand.
    #[schema(value_type = HashMap<String, usize>)]
    pub scatter: IndexMap<Family, usize>,
    pub regions: Vec<String>,
    pub paths: Vec<String>,
    /// The masks that are painted.
    pub masks: Vec<String>,
    /// The biomes that can be laid: the built-in ones, and the map's own.
    pub biomes: Vec<String>,
    pub waters: Vec<WaterSummary>,
    /// The names of its roads, rivers, pads, stamps and lines.
    pub features: Vec<String>,
    /// How many props stand on the map.
    pub props: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupSummary>,
    /// The map's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>, nullable = false)]
    pub properties: Option<crate::json::Object>,
    /// Set on a map of over 2048 × 2048 cells, whose heights, water, materials, cover and scatter are then estimated from
    /// evenly spread cells. What it says of the edits is exact.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub estimated: bool,
    /// How many points a brush has edited.
    pub edited_points: usize,
    /// How many cells are painted.
    pub painted_cells: usize,
    /// How many cells are cut out as holes.
    pub hole_cells: usize,
    /// The edit layers above the bottom one, lowest first.
    pub layers: Vec<EditLayer>,
    /// The largest edited areas, largest first.
    pub areas: Vec<EditedArea>,
    /// The drafts of this git branch that hold unsaved work.
    pub drafts: Vec<Draft>,
    /// Set while the file is broken or missing, and this is the map as it last loaded.
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
    /// The same in sentences, under 3,000 characters.
    pub text: String,
}

/// Things that move as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GroupSummary {
    pub name: String,
    /// How many things are in it.
    pub members: usize,
    pub hidden: bool,
}

/// A region that holds a spot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct HoldingRegion {
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>, nullable = false)]
    pub properties: Option<crate::json::Object>,
}

/// How much of a map is under its sea.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Water {
    /// From 0 to 1.
    pub share: f64,
    /// Metres.
    pub shoreline: f64,
}

/// A lake or a river.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WaterSummary {
    pub name: String,
    pub is_lake: bool,
    /// The spot that a lake floods from, or a river's source.
    pub at: Spot,
    /// The height of the water there now.
    pub level: f64,
    pub text: String,
}

/// How much of a map grows grass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CoverShare {
    /// From 0 to 1.
    pub share: f64,
    /// Its mean thickness where it grows, from 0 to 2.
    pub density: f64,
}

/// Edits of one sort that touch one another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EditedArea {
    pub kind: AreaKind,
    /// Its points, its cells or its erased instances.
    pub count: usize,
    /// Its north-west and south-east corners.
    #[schema(min_items = 2, max_items = 2)]
    pub bounds: [Spot; 2],
    /// The material painted, or the family of scatter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub name: Option<String>,
    /// The least and the most: metres over the base, the level flattened to, or the multiplier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(min_items = 2, max_items = 2, nullable = false)]
    pub range: Option<[f64; 2]>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum AreaKind {
    Height,
    Flattened,
    Paint,
    Scatter,
    Erased,
    Hole,
    Mask,
    Biome,
}

/// The ground at one spot.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Sample {
    pub at: Spot,
    /// The ground's height in metres.
    pub height: f64,
    /// Its height before any edit.
    pub base: f64,
    /// Degrees from level.
    pub slope: f64,
    /// The base material of the cell that holds the spot.
    pub material: String,
    /// The second material that the cell mixes in, or null.
    #[schema(required)]
    pub overlay: Option<String>,
    /// How much of the overlay shows, from 0 to 1.
    pub blend: f64,
    /// How thick the grass grows, from 0 for bare to 2.
    pub cover: f64,
    /// Each family's multiplier in the cell.
    #[schema(value_type = HashMap<String, f64>)]
    pub scatter: IndexMap<Family, f64>,
    /// The multiplier of each kind that was painted alone in the cell. Left out if none was.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schema(value_type = HashMap<String, f64>, required = false)]
    pub kinds: IndexMap<String, f64>,
    /// The weight of each mask that is painted on the cell. Left out if none is.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schema(value_type = HashMap<String, f64>, required = false)]
    pub masks: IndexMap<String, f64>,
    /// The share of the cell that each biome has. Left out if none has any.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schema(value_type = HashMap<String, f64>, required = false)]
    pub biomes: IndexMap<String, f64>,
    /// Metres of water over it, 0 on dry ground.
    pub depth: f64,
    /// The lake or the river that it is under. Left out under the sea, and on dry ground.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub water: Option<String>,
    /// Whether the cell is cut out of the ground. Nothing grows there, and the height is that beneath.
    pub hole: bool,
    /// Whether a brush has edited a point that this height depends on.
    pub edited: bool,
    /// Whether the cell's material is painted, rather than the rules'.
    pub painted: bool,
    /// The road, river, pad or stamp that holds the spot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub feature: Option<String>,
    /// The regions that hold the spot, their fades aside.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<HoldingRegion>,
    /// The same in a sentence.
    pub text: String,
}

/// The answer to a query of one spot.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct QueryAnswer {
    pub map: String,
    pub revision: Revision,
    #[serde(flatten)]
    pub sample: Sample,
    /// Set while the file is broken or missing, and this is the map as it last loaded.
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
}

/// Spots to read the ground at.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PointsQuery {
    /// Spots to read, each [x, z] in metres or a name.
    #[schema(max_items = 10000)]
    pub points: Vec<crate::Site>,
}

/// The answer to a query of several spots.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PointsAnswer {
    pub map: String,
    pub revision: Revision,
    /// In the order asked.
    pub points: Vec<Sample>,
    /// Set while the file is broken or missing, and this is the map as it last loaded.
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
}

/// What is wrong with a map.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct CheckReport {
    pub map: String,
    pub revision: Revision,
    /// False when any problem is an error.
    pub ok: bool,
    pub problems: Vec<Finding>,
    /// Left out while the map's file does not load.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub sea: Option<SeaReport>,
    /// The same in sentences.
    pub text: String,
}

/// A map's sea.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SeaReport {
    /// Its height in metres.
    pub level: f64,
    /// The map sets no sea, so it lies below the lowest point of the base.
    pub is_default: bool,
    #[serde(flatten)]
    pub water: Water,
    /// Set on a map of over 2048 × 2048 cells, where the share and the shoreline are estimates.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub estimated: bool,
    pub text: String,
}

impl CheckReport {
    pub fn new(map: String, revision: Revision, mut problems: Vec<Finding>, sea: Option<SeaReport>) -> Self {
        problems.sort_by_key(|problem| problem.severity != Severity::Error);
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
        let verdict = match (errors, problems.len() - errors) {
            (0, 0) => "no problems".into(),
            (0, warnings) => count(warnings, "warning"),
            (errors, 0) => count(errors, "error"),
            (errors, warnings) => format!("{} and {}", count(errors, "error"), count(warnings, "warning")),
        };
        let lines = problems
            .iter()
            .map(|it| format!("\n- {} ({}): {}{}", name_of(&it.severity), it.code, it.detail, it.told_fix()));
        let lines: String = lines.chain(sea.iter().map(|sea| format!("\n{}", sea.text))).collect();
        let text = format!("{map}, revision {revision}: {verdict}.{lines}");
        Self { map, revision, ok: errors == 0, problems, sea, text }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Finding {
    /// A stable name, such as `base-moved` or `unknown-key`.
    pub code: String,
    pub severity: Severity,
    /// The cause and the fix.
    pub detail: String,
    /// An edit, or a batch, that mends it. Left out where no edit can.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<HashMap<String, Value>>, nullable = false)]
    pub fix: Option<Object>,
}

impl Finding {
    pub fn warning(code: &str, detail: impl Into<String>) -> Self {
        Self { code: code.into(), severity: Severity::Warning, detail: detail.into(), fix: None }
    }

    fn told_fix(&self) -> String {
        const LONGEST: usize = 1500;
        match self.fix.clone().map(|fix| Value::from(fix).to_string()) {
            Some(fix) if fix.len() > LONGEST => "\n  fix: a long edit, which is in the answer's JSON".into(),
            Some(fix) => format!("\n  fix: {fix}"),
            None => String::new(),
        }
    }
}

/// Some edits as one request: the edit itself, or a batch.
pub fn one_request(edits: Vec<Value>) -> Object {
    match &edits[..] {
        [Value::Object(only)] => only.clone(),
        _ => Object::from_iter([("edits".to_owned(), edits.into())]),
    }
}

/// Whatever refuses edits is an error.
impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self { code: name_of(&problem.code), severity: Severity::Error, detail: problem.detail, fix: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}
