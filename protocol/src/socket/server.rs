use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::{
    CellCount, Problem, Revision, Size, Spot,
    drafts::Draft,
    edit::EditAnswer,
    features::FittedFeature,
    json::Object,
    map_file::TextureSet,
    presence::Peer,
    requests::{Agent, AgentRequest},
    surface::{Material, ScatterKind, StandingProp},
};

/// A text frame from the daemon. Clients ignore types that they do not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[expect(clippy::large_enum_variant, reason = "a frame is sent as soon as it is made")]
pub enum ServerFrame {
    /// The whole map. With `more`, its grids follow as the patches of delta frames at the same revision.
    Snapshot {
        revision: Revision,
        /// Revisions are comparable only within one epoch.
        epoch: String,
        /// The map file's JSON.
        #[schema(value_type = HashMap<String, Value>)]
        map: Object,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        more: bool,
    },
    /// One commit: apply `ops`, then `patches`. With `more`, it goes on in the next delta frame.
    Delta {
        revision: Revision,
        actor: String,
        summary: String,
        ops: Vec<PatchOp>,
        patches: Vec<GridPatch>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        more: bool,
    },
    /// Sent when the map starts or stops refusing edits. A connection starts with no problem.
    Status {
        /// Why edits are refused (`file-invalid`, `file-missing`, `base-moved` or `grid-mismatch`), or null.
        #[schema(required)]
        problem: Option<Problem>,
    },
    /// An `edit` or a `stroke-end` was committed. Its delta and its ground came first.
    Answer {
        /// The `ref` of the frame that this answers.
        #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        reference: Option<u64>,
        answer: EditAnswer,
    },
    /// A frame was refused.
    Error {
        /// The `ref` of the frame that this answers.
        #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        reference: Option<u64>,
        problem: Problem,
    },
    /// Closes each run of binary ground frames: the ground is now whole, and may be drawn.
    Ground {
        revision: Revision,
        /// The `ref` of the newest frame from this client that the ground takes in.
        #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        reference: Option<u64>,
        /// The height of the sea in metres.
        sea: f64,
        /// Only the heights of an open stroke have come, and may be drawn. The rest follows, with the `ref`.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        more: bool,
    },
    /// The materials that the `materials` channel indexes. Sent before it, and again when they change.
    GroundMaterials { set: TextureSet, materials: Vec<Material> },
    /// The kinds that the `scatter` channel indexes. Sent before it, and again when they change.
    GroundKinds { kinds: Vec<ScatterKind> },
    /// Sent with scatter or props in a game that has models, and again when one may have come, gone or changed.
    GroundModels { version: String },
    /// Every prop where it stands, whenever any of them changes or its ground moves.
    GroundProps { props: Vec<StandingProp> },
    /// The props that are new or stand otherwise, and the names of those that went. A new one goes last.
    GroundPropChanges { changed: Vec<StandingProp>, removed: Vec<String> },
    /// The features that are new or lie otherwise, and the names of those that went. At first, all of them.
    GroundFeatures { changed: Vec<FittedFeature>, removed: Vec<String> },
    /// The socket's draft, whenever it changes. Null while there is none of that name on this branch.
    Draft {
        #[schema(required)]
        draft: Option<Box<Draft>>,
    },
    /// Everyone connected to this map, whenever any of them comes, goes or moves.
    Presence {
        /// This socket's own id.
        you: u64,
        peers: Vec<Peer>,
    },
    /// For an editor: the game's requests and the connected agents, whenever either changes.
    Requests { requests: Vec<AgentRequest>, agents: Vec<Agent> },
    /// For an editor: someone asked it to play from a spot, which may be on another map.
    Play { map: String, at: Spot },
    /// The map was renamed or deleted, and the socket closes next.
    Gone {
        /// Its new name, or null.
        #[serde(rename = "renamedTo")]
        #[schema(required)]
        renamed_to: Option<String>,
    },
    /// Comes before the first binary frame, and again if the map's grid changes: drop all ground held.
    GroundGrid {
        size: Size,
        /// The map's middle. Left out while that is the origin.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schema(nullable = false)]
        center: Option<Spot>,
        /// Metres between points at level 0.
        cell: f64,
        /// At level 0.
        cells: CellCount,
    },
}

/// One step of a JSON Patch (RFC 6902).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "op", rename_all = "lowercase")]
pub enum PatchOp {
    Add { path: String, value: Value },
    Replace { path: String, value: Value },
    Remove { path: String },
}

/// Replaces a rectangle of one grid. A grid that is missing starts untouched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GridPatch {
    /// A JSON Pointer to the grid, such as `/terrain/height`.
    pub grid: String,
    pub row: usize,
    pub column: usize,
    /// In the file's own form: `.` is untouched, and `.*200` is 200 of them.
    pub rows: Vec<String>,
}
