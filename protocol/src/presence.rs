//! Who is connected to a map.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Spot;

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Presence {
    pub map: String,
    /// In the order that they connected.
    pub peers: Vec<Peer>,
}

/// One open socket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Peer {
    /// Tells two sockets of one actor apart.
    pub id: u64,
    pub actor: String,
    /// The draft that it has open, or null.
    #[schema(required)]
    pub draft: Option<String>,
    #[serde(flatten)]
    pub cursor: Cursor,
}

/// Where a client points, and with what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Cursor {
    /// Null while the pointer is off the ground.
    pub at: Option<Spot>,
    /// The tool in hand, or null.
    #[schema(max_length = 100)]
    pub tool: Option<String>,
    /// The brush's radius in metres, or null.
    #[schema(exclusive_minimum = 0, maximum = 256_000)]
    pub radius: Option<f64>,
}
