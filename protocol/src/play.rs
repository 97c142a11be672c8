//! Asking an editor to walk on the ground.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::Spot;

#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct PlayRequest {
    /// Where the character stands, [x, z] in metres from the origin.
    pub at: Spot,
    /// Left out, the map that the editor has open, or else the game's first.
    pub map: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct PlayAnswer {
    pub map: String,
    pub at: Spot,
    /// Whose editor was told, or null if none is open.
    #[schema(required)]
    pub editor: Option<String>,
    /// The path and query of a page that plays there.
    pub page: String,
}
