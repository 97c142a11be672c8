//! What a creator asks of an agent, and the agents that are there to be asked.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{Revision, Spot, drafts::Footprint};

/// Names who is reading, percent-encoded, so that an agent's reads see the draft of the request that it holds.
pub const ACTOR_HEADER: &str = "spawnite-actor";

/// A creator's words about a spot on a map, and what has come of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct AgentRequest {
    pub id: u64,
    pub state: RequestState,
    /// What the creator wants.
    pub words: String,
    /// Who sent it.
    pub creator: String,
    /// RFC 3339, in UTC.
    pub sent: String,
    pub map: String,
    pub at: Spot,
    /// The ground's height there when it was sent, in metres.
    pub height: f64,
    /// What was there, such as `grass (dirt 30%) · 3.2 m · slope 12°`.
    pub header: String,
    /// The prop that it is about, or null.
    #[schema(required)]
    pub prop: Option<String>,
    /// The creator's draft, which the agent's reads and edits of the map go to. Null if nothing was unsaved.
    #[schema(required)]
    pub draft: Option<String>,
    /// The picture's file, from the game's folder, or null.
    #[schema(required)]
    pub picture: Option<String>,
    /// Who took it, or null.
    #[schema(required)]
    pub agent: Option<String>,
    /// The agent's last word, or null.
    #[schema(required)]
    pub answer: Option<String>,
    /// What the agent did for it, oldest first.
    pub edits: Vec<RequestEdit>,
    /// Some of that is undone, and redoing the request would make it again.
    #[serde(default)]
    #[schema(required)]
    pub redoable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum RequestState {
    Waiting,
    Taken,
    Answered,
    /// The agent could not do it, and its answer says why.
    Declined,
    Cancelled,
}

/// One edit that was made for a request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RequestEdit {
    pub actor: String,
    pub summary: String,
    /// Its commit, or null if it went into the draft.
    #[schema(required)]
    pub revision: Option<Revision>,
    /// The map, with the request's draft, does not hold it.
    pub undone: bool,
    /// The agent took it back itself, so a redo of the request leaves it out.
    #[serde(default)]
    pub withdrawn: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RequestList {
    /// Oldest first.
    pub requests: Vec<AgentRequest>,
    pub agents: Vec<Agent>,
}

/// An agent that is waiting for a request, or was heard from in the last minute.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Agent {
    pub actor: String,
    /// It will take the next request unprompted.
    pub waiting: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct AgentList {
    pub agents: Vec<Agent>,
}

#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RequestQuery {
    /// Only this map's.
    pub map: Option<String>,
}

/// Sends a request.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct NewRequest {
    /// What you want.
    #[schema(min_length = 1, max_length = 4000)]
    pub words: String,
    pub map: String,
    /// The spot that it is about, [x, z] in metres from the origin.
    pub at: Spot,
    /// What is there, in a line. Left out, the daemon says.
    #[schema(max_length = 300)]
    pub header: Option<String>,
    /// The prop that it is about.
    pub prop: Option<String>,
    /// Your draft. If it holds unsaved work, the agent reads and edits that.
    pub draft: Option<String>,
    /// A PNG or a JPEG of up to 4 MiB, in base64.
    pub picture: Option<String>,
    /// Who asks.
    pub actor: Option<String>,
}

/// Says who the agent is.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct AsAgent {
    /// The name that its edits are made under. Left out, `http`.
    pub actor: Option<String>,
}

/// Takes the next request, once there is one.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct WaitForRequest {
    /// The name that the agent's edits are made under. Left out, `http`.
    pub actor: Option<String>,
    /// Only a request about this map.
    pub map: Option<String>,
    /// How many seconds to wait. Left out, 30.
    #[schema(minimum = 0, maximum = 3600)]
    pub timeout: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Waited {
    /// Null if none came in time.
    #[schema(required)]
    pub request: Option<AgentRequest>,
}

/// Ends the work on a request.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct AnswerRequest {
    /// What you did, in a sentence or two for the creator.
    #[schema(min_length = 1, max_length = 4000)]
    pub answer: String,
    /// You could not do it, and the answer says why.
    #[serde(default)]
    pub declined: bool,
    /// The agent. Left out, `http`.
    pub actor: Option<String>,
}

/// Takes back all that was done for a request, or makes it again.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct UndoOfRequest {
    /// Go ahead even where it has since been worked over, and lose that work.
    #[serde(default)]
    pub force: bool,
    /// Answer as if it had been done, and change nothing.
    #[serde(default)]
    pub dry_run: bool,
    /// Whose history the undo joins. Left out, `http`.
    pub actor: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct RequestUndone {
    pub map: String,
    /// The map's revision afterwards.
    pub revision: Revision,
    /// What was left as it is, since it had been worked over, or null.
    #[schema(required)]
    pub spared: Option<Footprint>,
    /// The same in a sentence.
    pub text: String,
}
