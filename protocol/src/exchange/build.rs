use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Notice, Warnings};

pub const BUILD_FOLDER: &str = "public/terrain";

/// Where to publish the game's maps.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BuildRequest {
    /// A folder inside the game, from its root.
    #[schema(default = "public/terrain")]
    pub out: Option<String>,
}

/// What a build published.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct BuildAnswer {
    pub out: String,
    pub maps: Vec<String>,
    /// The files of this build.
    pub files: usize,
    pub bytes: u64,
    /// Those that an earlier build had not written already.
    pub written: usize,
    /// Files of older builds that were removed.
    pub removed: usize,
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
    pub text: String,
}
