//! What describe, query and check answer.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Problem, Revision, Spot,
    wording::{count, name_of},
};

/// A map in brief. It never holds grid rows.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub map: String,
    pub revision: Revision,
    /// Metres along a side.
    pub size: f64,
    /// Metres between points.
    pub cell: f64,
    /// The height of the sea in metres.
    pub sea: f64,
    /// The map sets no sea, so it lies 1 m below the lowest point of the base.
    pub sea_is_default: bool,
    /// The height of the lowest point, in metres.
    pub lowest: f64,
    /// The height of the highest point, in metres.
    pub highest: f64,
    pub regions: Vec<String>,
    pub paths: Vec<String>,
    /// How many points a brush has edited.
    pub edited_points: usize,
    /// The largest edited areas, largest first.
    pub areas: Vec<EditedArea>,
    /// Set while the file is broken or missing, and this is the map as it last loaded.
    pub warnings: Vec<String>,
    /// The same in sentences.
    pub text: String,
}

/// Edited points that touch one another.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EditedArea {
    pub points: usize,
    /// Its north-west and south-east corners.
    #[schema(min_items = 2, max_items = 2)]
    pub bounds: [Spot; 2],
    /// The least that a point stands over the base, in metres.
    pub least_offset: f64,
    /// The most that a point stands over the base, in metres.
    pub most_offset: f64,
    pub text: String,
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
    /// Metres of sea over it, 0 on dry ground.
    pub depth: f64,
    /// Whether a brush has edited a point that this height depends on.
    pub edited: bool,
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
    pub warnings: Vec<String>,
}

/// Spots to read the ground at.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PointsQuery {
    /// Spots to read, each [x, z] in metres.
    #[schema(max_items = 10000)]
    pub points: Vec<Spot>,
}

/// The answer to a query of several spots.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PointsAnswer {
    pub map: String,
    pub revision: Revision,
    /// In the order asked.
    pub points: Vec<Sample>,
    /// Set while the file is broken or missing, and this is the map as it last loaded.
    pub warnings: Vec<String>,
}

/// What is wrong with a map.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct CheckReport {
    pub map: String,
    pub revision: Revision,
    /// False when any problem is an error.
    pub ok: bool,
    pub problems: Vec<Finding>,
    /// The same in sentences.
    pub text: String,
}

impl CheckReport {
    pub fn new(map: String, revision: Revision, problems: Vec<Finding>) -> Self {
        let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
        let verdict = match (errors, problems.len() - errors) {
            (0, 0) => "no problems".into(),
            (0, warnings) => count(warnings, "warning"),
            (errors, 0) => count(errors, "error"),
            (errors, warnings) => format!("{} and {}", count(errors, "error"), count(warnings, "warning")),
        };
        let lines =
            problems.iter().map(|it| format!("\n- {} ({}): {}", name_of(&it.severity), it.code, it.detail));
        let text = format!("{map}, revision {revision}: {verdict}.{}", lines.collect::<String>());
        Self { map, revision, ok: errors == 0, problems, text }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Finding {
    /// A stable name, such as `base-moved` or `unknown-key`.
    pub code: String,
    pub severity: Severity,
    /// The cause and the fix.
    pub detail: String,
}

impl Finding {
    pub fn warning(code: &str, detail: impl Into<String>) -> Self {
        Self { code: code.into(), severity: Severity::Warning, detail: detail.into() }
    }
}

/// Whatever refuses edits is an error.
impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self { code: name_of(&problem.code), severity: Severity::Error, detail: problem.detail }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}
