//! Drafts: unsaved edits that the daemon holds over a map.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use crate::overlap::{Footprint, Overlap};
use crate::{
    Problem, Revision,
    edit::{EditOptions, OnBaseMove, read_name},
    json::{self, Object},
};

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct DraftList {
    pub map: String,
    pub revision: Revision,
    /// Those of this git branch, then the parked ones.
    pub drafts: Vec<Draft>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Draft {
    pub name: String,
    /// Who began it, or last took it up.
    pub actor: String,
    /// The git branch that it belongs to, or null outside a repository.
    #[schema(required)]
    pub branch: Option<String>,
    /// Its branch is not the one checked out, so it cannot be seen or saved until that is.
    pub parked: bool,
    /// No socket has it open.
    pub abandoned: bool,
    /// Differs after any change to the draft itself. Commits beneath it leave it as it is.
    pub version: String,
    /// When it last changed. RFC 3339, in UTC.
    pub updated: String,
    /// What it holds that the map does not, or null when it is all saved.
    #[schema(required)]
    pub unsaved: Option<Footprint>,
    /// The step that undo would take back, or null.
    #[schema(required)]
    pub undo: Option<String>,
    /// The step that redo would make again, or null.
    #[schema(required)]
    pub redo: Option<String>,
    /// Where commits have written over its unsaved work. Save is refused while there is any.
    pub conflicts: Vec<Overlap>,
    /// Why Save would be refused, or null.
    #[schema(required)]
    pub problem: Option<Problem>,
    /// The same in a sentence.
    pub text: String,
}

/// Commits a draft as one revision.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SaveRequest {
    /// Save anyway: the draft's values win where commits wrote the same samples, and it is resampled if the grid changed.
    #[serde(default)]
    pub force: bool,
    /// With `force`, drop the part of the draft that lies off a map that has shrunk.
    #[serde(default)]
    pub crop: bool,
    /// What becomes of the draft's heights if the base has moved under them.
    pub on_base_move: Option<OnBaseMove>,
    #[serde(flatten)]
    pub options: EditOptions,
}

impl SaveRequest {
    pub fn read(draft: &str, request: Object) -> Result<Self, Problem> {
        let (own, options): (Self, _) = EditOptions::read_beside(&format!("save {draft}"), request)?;
        Ok(Self { options: options.in_draft(draft)?, ..own })
    }
}

#[derive(Clone, Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct DiscardQuery {
    /// The git branch that the draft is parked on. Left out, the one checked out.
    pub branch: Option<String>,
    /// Refuse unless the draft still has this `version`.
    pub version: Option<String>,
    /// Refuse if a socket has the draft open.
    #[serde(default, deserialize_with = "json::from_text")]
    pub abandoned: Option<bool>,
}

/// Takes a draft up.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct TakeRequest {
    /// The git branch that it is parked on, to bring it to the one checked out.
    pub branch: Option<String>,
    /// Its new name. The old one is then free, so whoever used it begins another draft.
    #[serde(rename = "as")]
    pub new_name: Option<String>,
    /// Refuse unless the draft still has this `version`.
    pub version: Option<String>,
    /// Refuse if a socket has the draft open.
    #[serde(default)]
    pub abandoned: bool,
    #[serde(flatten)]
    pub options: EditOptions,
}

impl TakeRequest {
    pub fn read(draft: &str, request: Object) -> Result<Self, Problem> {
        let (own, options): (Self, _) = EditOptions::read_beside(&format!("take {draft}"), request)?;
        let new_name = own.new_name.map(|name| read_name("as", name)).transpose()?;
        Ok(Self { options: options.in_draft(draft)?, new_name, ..own })
    }
}
