//! Errors, as RFC 9457 problem details.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Remedy, RemedyAction, Revision, overlap::Overlap, wording::escaped};

/// Why a request was refused. A code keeps its meaning; later versions add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Code {
    InvalidRequest,
    OutsideMap,
    UnknownRegion,
    UnknownMaterial,
    UnknownFamily,
    UnknownModel,
    UnknownKind,
    UnknownProp,
    UnknownInstance,
    UnknownLayer,
    UnknownStamp,
    UnknownWater,
    UnknownFeature,
    UnknownPath,
    UnknownGroup,
    InvalidProperties,
    UnknownBiome,
    UnknownMask,
    TooSteep,
    WouldSpill,
    WouldCrop,
    NeedsSize,
    UnreadableImage,
    Cancelled,
    Limit,
    Unauthorized,
    Forbidden,
    UnknownDraft,
    UnknownRequest,
    RequestTaken,
    UnknownRevision,
    UnknownMap,
    NotFound,
    MethodNotAllowed,
    TooLarge,
    StaleRevision,
    BaseMoved,
    GridMismatch,
    FileInvalid,
    FileMissing,
    MapExists,
    Overlap,
    IdReused,
    NothingToUndo,
    Expired,
    DraftParked,
    DraftChanged,
    DraftOpen,
    MaterialInUse,
    LayerLocked,
    UnexpectedHeights,
    Busy,
    WriteFailed,
    /// A fault of the daemon's, and how a client reads a code that it does not know.
    #[serde(other)]
    Internal,
}

impl Code {
    fn status_and_title(self) -> (u16, &'static str) {
        match self {
            Self::InvalidRequest => (400, "Invalid request"),
            Self::OutsideMap => (422, "Outside the map"),
            Self::UnknownRegion => (422, "Unknown region"),
            Self::UnknownMaterial => (422, "Unknown material"),
            Self::UnknownFamily => (422, "Unknown family"),
            Self::UnknownModel => (422, "Unknown model"),
            Self::UnknownKind => (422, "Unknown kind"),
            Self::UnknownProp => (422, "Unknown prop"),
            Self::UnknownInstance => (422, "Unknown instance"),
            Self::UnknownLayer => (422, "Unknown layer"),
            Self::LayerLocked => (409, "The layer is locked or hidden"),
            Self::UnknownStamp => (422, "Unknown stamp"),
            Self::UnknownWater => (422, "Unknown water"),
            Self::UnknownFeature => (422, "Unknown feature"),
            Self::UnknownPath => (422, "Unknown path"),
            Self::UnknownGroup => (422, "Unknown group"),
            Self::InvalidProperties => (422, "The properties do not fit their type"),
            Self::UnknownBiome => (422, "Unknown biome"),
            Self::UnknownMask => (422, "Unknown mask"),
            Self::TooSteep => (422, "The road would be too steep"),
            Self::WouldSpill => (422, "The lake would spill"),
            Self::WouldCrop => (409, "Edits would be cropped"),
            Self::NeedsSize => (422, "The file does not say its size"),
            Self::UnreadableImage => (422, "The image cannot be read"),
            Self::Cancelled => (409, "Cancelled"),
            Self::MaterialInUse => (409, "The material is in use"),
            Self::UnexpectedHeights => (409, "The heights are not as expected"),
            Self::Limit => (422, "Over a limit"),
            Self::Unauthorized => (401, "Unauthorized"),
            Self::UnknownDraft => (404, "Unknown draft"),
            Self::UnknownRequest => (404, "Unknown request"),
            Self::RequestTaken => (409, "The request is not free for that"),
            Self::UnknownRevision => (422, "Unknown revision"),
            Self::Overlap => (409, "Someone else wrote the same samples"),
            Self::IdReused => (409, "The id was used for another request"),
            Self::NothingToUndo => (409, "Nothing to undo"),
            Self::Expired => (409, "The history has expired"),
            Self::DraftParked => (409, "The draft belongs to another branch"),
            Self::DraftChanged => (409, "The draft has changed"),
            Self::DraftOpen => (409, "Someone has the draft open"),
            Self::Forbidden => (403, "Forbidden"),
            Self::UnknownMap => (404, "Unknown map"),
            Self::NotFound => (404, "Not found"),
            Self::MethodNotAllowed => (405, "Method not allowed"),
            Self::TooLarge => (413, "Request too large"),
            Self::StaleRevision => (409, "Stale revision"),
            Self::BaseMoved => (409, "The base moved under the edits"),
            Self::GridMismatch => (409, "The edits are on another grid"),
            Self::FileInvalid => (409, "The map's file is invalid"),
            Self::FileMissing => (409, "The map's file is missing"),
            Self::MapExists => (409, "The map exists"),
            Self::Busy => (503, "Busy"),
            Self::WriteFailed => (507, "The write failed"),
            Self::Internal => (500, "Internal error"),
        }
    }
}

/// A refusal. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    /// Names the kind of problem, as a URI reference.
    #[serde(rename = "type")]
    #[schema(value_type = String)]
    pub kind: Box<str>,
    #[schema(value_type = String)]
    pub title: Box<str>,
    /// The HTTP status.
    pub status: u16,
    pub code: Code,
    /// The cause and the fix.
    pub detail: String,
    /// With `stale-revision`, the map's current revision.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub revision: Option<Revision>,
    /// With `overlap`, who wrote where.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    #[schema(value_type = Vec<Overlap>)]
    pub overlaps: Box<[Overlap]>,
    /// The way out as data, where `detail` words it in the API's terms.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub remedy: Option<Box<Remedy>>,
    #[serde(flatten)]
    pub fault: Box<ProblemFault>,
}

/// What in a request was at fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ProblemFault {
    /// The field that was refused, such as `size` or `clearing.radius`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub parameter: Option<String>,
    /// The part of the request, such as `props[0]` or a file's name. `detail` and the remedy's `cause` begin with
    /// it and a colon.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub within: Option<String>,
    /// With `needs-size`, each [width, height] that the file could have, squarest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sizes: Vec<[u64; 2]>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let (status, title) = code.status_and_title();
        let kind = format!("urn:spawnite:problem:{}", crate::wording::name_of(&code));
        Self {
            kind: kind.into(),
            title: title.into(),
            status,
            code,
            detail: escaped(&detail.into()),
            revision: None,
            overlaps: Box::default(),
            remedy: None,
            fault: Box::default(),
        }
    }

    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }

    pub fn limit(detail: impl Into<String>) -> Self {
        Self::new(Code::Limit, detail)
    }

    pub fn cancelled() -> Self {
        Self::new(Code::Cancelled, "the request was cancelled, and nothing was changed")
    }

    /// Adds a way out to a problem that so far gives only its cause. `advice` words it for the API's users, and
    /// names no command: each client words `action` in its own terms.
    #[must_use]
    pub fn remedy(self, action: RemedyAction, advice: &str) -> Self {
        self.with_remedy(action, None, advice)
    }

    /// As [`Self::remedy`], for an action on the layer, map or parameter `name`.
    #[must_use]
    pub fn remedy_for(self, action: RemedyAction, name: &str, advice: &str) -> Self {
        self.with_remedy(action, Some(name.into()), advice)
    }

    fn with_remedy(self, action: RemedyAction, name: Option<String>, advice: &str) -> Self {
        let cause = self.detail;
        let detail = format!("{cause}: {}", escaped(advice));
        Self { detail, remedy: Some(Box::new(Remedy { cause, action, name })), ..self }
    }

    /// `fix` says how to go ahead all the same, with `force`.
    pub fn overlap(overlaps: Vec<Overlap>, fix: &str) -> Self {
        const MAX_LISTED: usize = 3;
        let describe = |Overlap { actor, revision, footprint }: &Overlap| {
            format!(
                "{actor} has since written {}{}",
                footprint.text,
                revision.map(|it| format!(" (revision {it})")).unwrap_or_default()
            )
        };
        let mut parts: Vec<String> = overlaps.iter().take(MAX_LISTED).map(describe).collect();
        parts.extend(
            (overlaps.len() > MAX_LISTED).then(|| format!("so have {} more", overlaps.len() - MAX_LISTED)),
        );
        Self { overlaps: overlaps.into(), ..Self::new(Code::Overlap, parts.join(", and ")) }.remedy_for(
            RemedyAction::SetParameter,
            "force",
            fix,
        )
    }

    /// Names the request's field that was refused.
    #[must_use]
    pub fn parameter(mut self, name: &str) -> Self {
        self.fault.parameter = Some(name.into());
        self
    }

    /// Says which part of a larger request was at fault.
    #[must_use]
    pub fn within(mut self, part: impl fmt::Display) -> Self {
        self.detail = format!("{part}: {}", self.detail);
        self.remedy.iter_mut().for_each(|remedy| remedy.cause = format!("{part}: {}", remedy.cause));
        let inner = self.fault.within.take();
        self.fault.within = Some(inner.map_or_else(|| part.to_string(), |inner| format!("{part}: {inner}")));
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl std::error::Error for Problem {}
