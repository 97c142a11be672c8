//! Requests while they run.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A label of the client's choosing, by which it finds its own request in the list.
pub const TAG_HEADER: &str = "spawnite-tag";

/// The requests that are running or waiting, oldest first.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct WorkList {
    pub work: Vec<WorkEntry>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct WorkEntry {
    /// The request's own id, or one made up for it.
    pub id: String,
    /// Empty for a request to the game as a whole.
    pub map: String,
    pub actor: String,
    /// From 0 to 1.
    pub done: f32,
    /// Such as "Export the ground".
    #[serde(default)]
    #[schema(required)]
    pub what: String,
    /// Since the request came in.
    #[serde(default)]
    #[schema(required)]
    pub seconds: f32,
    /// The request's Spawnite-Tag header.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub tag: Option<String>,
}
