//! How a client finds a game and the daemon that owns it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub const DEFAULT_PORT: u16 = 7433;
/// Where a game keeps its maps.
pub const MAPS_FOLDER: &str = "src/maps";
/// Where the daemon keeps what is not for git.
pub const STATE_FOLDER: &str = ".spawnite";
/// In the state folder: the running daemon's [`Address`].
pub const ADDRESS_FILE: &str = "daemon.json";
/// In the state folder: what a detached daemon prints.
pub const LOG_FILE: &str = "daemon.log";

/// The nearest folder upward from `start` that has maps, or else `start`.
pub fn find_game(start: &Path) -> PathBuf {
    start.ancestors().find(|folder| folder.join(MAPS_FOLDER).is_dir()).unwrap_or(start).to_owned()
}

/// Where a game's daemon listens. A killed daemon leaves this behind, and a copied game carries it
/// along, so a client confirms it against [`Health::game`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub url: String,
    pub pid: u32,
    pub version: String,
    /// What every request needs, when the daemon listens beyond loopback.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

impl Address {
    pub fn read(game: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(game.join(STATE_FOLDER).join(ADDRESS_FILE)).ok()?).ok()
    }
}

/// Says that the daemon is up, and whose it is.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Health {
    pub ok: bool,
    pub version: String,
    pub pid: u32,
    /// The game's folder, with symbolic links resolved.
    pub game: String,
    /// It has been told to stop, and takes no more work.
    #[serde(default)]
    pub stopping: bool,
}
