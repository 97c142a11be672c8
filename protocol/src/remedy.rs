//! A problem's or a notice's way out as data, so that each client can word it in its own terms.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// What would get past a problem, or answer a notice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Remedy {
    /// The problem's `detail`, or the notice's `message`, without its advice.
    pub cause: String,
    pub action: RemedyAction,
    /// The layer, map or parameter that the action is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub name: Option<String>,
}

/// Later versions add more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RemedyAction {
    /// Send the request again with the parameter `name` given, changed or left out.
    SetParameter,
    UnlockLayer,
    ShowLayer,
    AddLayer,
    /// Take one of the map's materials out of use.
    RemoveMaterial,
    Resample,
    /// Run keep-heights or move-with-ground.
    SettleBase,
    /// Give the sea another level, or remove it.
    SetSea,
    /// Run reset where the edits should go.
    ResetGround,
    ReadHistory,
    ListScatter,
    Build,
    AddMap,
    CopyMap,
    /// Write a map whose file is gone back as it last was.
    RestoreMap,
    /// How a client reads an action that it does not know.
    #[serde(other)]
    Other,
}
