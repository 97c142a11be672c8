//! Warnings as data: a code and fields for programs, and a sentence for people.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use crate::{Code, Problem, Remedy, RemedyAction, Spot, overlap::Overlap};

/// What a notice is about. A code keeps its meaning; later versions add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeCode {
    // The state of a map and its files.
    LastLoaded,
    BaseMoved,
    GridMismatch,
    SharedFileInvalid,
    HistoryLost,
    UnsavedWork,
    // A write.
    DryRun,
    NoPicture,
    MissingTexture,
    BrokenModel,
    NotSynced,
    SaveReplaced,
    RegionFiles,
    RequirementFailed,
    // Undo and drafts.
    Overwrote,
    KeptLaterWork,
    RestoredUndoneWork,
    RestoredMaterials,
    StackedHeights,
    DraftCropped,
    // Work for a request.
    ShowsDraft,
    JoinedDraft,
    WentToFile,
    NotListed,
    // Tools.
    NoPointMoved,
    NoCellCovered,
    NothingGrows,
    LockedKept,
    LayerFaded,
    PaintHidden,
    UnderSea,
    RiverTooNarrow,
    RiverClimbs,
    RoadUnderWater,
    SheerBanks,
    RoadTooSteep,
    FeatureHolds,
    BakedTogether,
    BridgeLost,
    DroppedSpots,
    // A new size or grid.
    Cropped,
    PropsOffMap,
    FeaturesOffMap,
    WaterOffMap,
    WaterDrains,
    DetailLost,
    EngineLimit,
    RimMoved,
    RimKept,
    SeaKept,
    EditsShifted,
    // New land.
    DroppedEdits,
    FeaturesRemain,
    ScatterEditsRemain,
    SeaRemains,
    SeaMoved,
    ReplacedRules,
    ReplacedHeightmap,
    SeedUnused,
    // Import and export.
    HeightAssumed,
    UnitAssumed,
    SpacingAssumed,
    Reduced,
    UnitRangeHeights,
    Terraced,
    BrightnessAsHeight,
    VerySteep,
    HillsRemain,
    Stretched,
    VoidsFilled,
    MaterialsGuessed,
    ColoursMatched,
    HolesLeftOut,
    NormalsAssumed,
    TexturesHidden,
    /// A warning that an older version stored, and how a client reads a code that it does not know.
    #[serde(other)]
    Other,
}

/// Something to know about a request that succeeded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Notice {
    pub code: NoticeCode,
    /// The same sentence as in `warnings`.
    pub message: String,
    /// Where on the map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub at: Option<Spot>,
    /// How many samples, props, spots or rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub count: Option<usize>,
    /// The height, length or level that the message gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub metres: Option<f64>,
    /// The layers, materials, waters, drafts, maps or files that it is about.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// Whose work it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub actor: Option<String>,
    /// The way out as data, where `message` words it in the API's terms.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub remedy: Option<Box<Remedy>>,
}

impl NoticeCode {
    pub fn notice(self, message: impl Into<String>) -> Notice {
        let (at, count, metres, names, actor, remedy) = Default::default();
        Notice { code: self, message: message.into(), at, count, metres, names, actor, remedy }
    }
}

impl Notice {
    pub fn dry_run() -> Self {
        NoticeCode::DryRun.notice("this was a dry run, so nothing was changed")
    }

    /// Warns that a forced undo or save replaced someone's work.
    pub fn overwrote(Overlap { actor, footprint, .. }: &Overlap) -> Self {
        NoticeCode::Overwrote
            .notice(format!("this overwrote {actor}'s work on {}", footprint.text))
            .actor(actor)
    }

    /// Warns of a problem that did not stop this request, and keeps its remedy.
    pub fn of_problem(code: NoticeCode, problem: Problem) -> Self {
        Self { remedy: problem.remedy, ..code.notice(problem.detail) }
    }

    /// Warns that the ground refuses edits, as `obstacle` says.
    pub fn of_obstacle(obstacle: Problem) -> Self {
        let is_grid = obstacle.code == Code::GridMismatch;
        Self::of_problem(if is_grid { NoticeCode::GridMismatch } else { NoticeCode::BaseMoved }, obstacle)
    }

    #[must_use]
    pub fn at(self, spot: Spot) -> Self {
        Self { at: Some(spot), ..self }
    }

    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    #[must_use]
    pub fn metres(self, metres: f64) -> Self {
        Self { metres: Some(metres), ..self }
    }

    #[must_use]
    pub fn names(self, names: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { names: names.into_iter().map(|name| name.to_string()).collect(), ..self }
    }

    #[must_use]
    pub fn actor(self, actor: &str) -> Self {
        Self { actor: Some(actor.into()), ..self }
    }

    /// Adds a way out to a message that so far gives only its cause, as [`Problem::remedy`] does.
    #[must_use]
    pub fn remedy(self, action: RemedyAction, name: Option<&str>, advice: &str) -> Self {
        let message = format!("{}: {advice}", self.message);
        let remedy = Remedy { cause: self.message, action, name: name.map(Into::into) };
        Self { message, remedy: Some(Box::new(remedy)), ..self }
    }

    /// Adds the advice to send the request again with another value of `parameter`.
    #[must_use]
    pub fn set(self, parameter: &str, advice: &str) -> Self {
        self.remedy(RemedyAction::SetParameter, Some(parameter), advice)
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// An answer's warnings, in two forms that always agree.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct Warnings {
    /// Anything else that you should know, in sentences.
    #[serde(default)]
    #[schema(required)]
    warnings: Vec<String>,
    /// The same warnings in the same order, each with a code.
    #[serde(default)]
    #[schema(required)]
    notices: Vec<Notice>,
}

/// With `#[serde(flatten, with = "Warnings")]`, one list of notices is written as both keys.
impl Warnings {
    pub fn serialize<S: Serializer>(notices: &[Notice], serializer: S) -> Result<S::Ok, S::Error> {
        let warnings = notices.iter().map(ToString::to_string).collect();
        Serialize::serialize(&Self { warnings, notices: notices.into() }, serializer)
    }

    /// An answer that an older version stored for a retry has the sentences alone.
    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Notice>, D::Error> {
        let Self { warnings, notices } = Deserialize::deserialize(deserializer)?;
        Ok(match notices.is_empty() {
            true => warnings.into_iter().map(|message| NoticeCode::Other.notice(message)).collect(),
            false => notices,
        })
    }
}
