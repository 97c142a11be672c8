use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Selection;
use crate::{Notice, Revision, Spot, Warnings, pictures::Picture};

/// What an edit did. By the time this is sent, the map's file holds it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct EditAnswer {
    pub map: String,
    /// The edit's revision, or the map's own if the edit changed nothing.
    pub revision: Revision,
    pub changed: Changed,
    pub summary: String,
    /// What each edit of a batch did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<String>,
    /// Set when an edit or a save found nothing to change. `summary` says why.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchanged: bool,
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
    /// The names of the props placed, or of the material or the layer made, in the order asked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// The names of what was duplicated or pasted.
    #[serde(default, skip_serializing_if = "Selection::is_empty")]
    pub copies: Selection,
    /// The draft that it went into. The map's file is as it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub draft: Option<String>,
    /// How the map's requirements stand now. Left out if it has none, if nothing changed, on a socket, and
    /// with the header `Prefer: skip-requirements`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub requirements: Option<RequirementTally>,
    /// The result, if the edit asked for a picture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub picture: Option<Box<Picture>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RequirementTally {
    /// How many hold.
    pub met: usize,
    /// The names of the others. Those that this write broke are among its warnings too.
    pub failed: Vec<String>,
}

/// The samples that an edit wrote.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Changed {
    pub points: usize,
    pub cells: usize,
    /// Scattered instances erased or grown back.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub instances: usize,
    /// Their north-west and south-east corners, or null when there are none.
    #[schema(required, min_items = 2, max_items = 2)]
    pub bounds: Option<[Spot; 2]>,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}
