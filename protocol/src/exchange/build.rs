use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Notice, Warnings};

pub const BUILD_FOLDER: &str = "public/terrain";

/// Where to publish the game's maps.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct BuildRequest {
    /// A folder inside the game, from its root.
    #[schema(default = "public/terrain")]
    pub out: Option<String>,
    /// Estimate the files, the bytes and the time, and write nothing.
    #[serde(default)]
    pub dry_run: bool,
}

/// What a build published, or for a dry run, about what it would.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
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
    /// For each map, the share of it that is in full detail, from 0 to 1.
    #[serde(default)]
    pub detail: BTreeMap<String, f64>,
    /// For a dry run, roughly how long the build would take on this machine.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub seconds: Option<f64>,
    #[serde(flatten, with = "Warnings")]
    #[schema(value_type = Warnings)]
    pub warnings: Vec<Notice>,
    pub text: String,
}
