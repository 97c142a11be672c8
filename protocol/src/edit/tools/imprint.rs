//! The tools that press a ready-made shape into the ground.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Parameters, feature::check_unmasked, unused};
use crate::{Problem, Site, edit::Place, json::Object, map_file::StampMode};

/// The stamps that every game has.
pub const BUILT_IN_STAMPS: [&str; 5] = ["mountain", "crater", "mesa", "dune", "volcano"];

/// The stamps that an edit can name.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StampList {
    pub built_in: Vec<String>,
    /// The images in the game's stamps/ and public/stamps/, by their paths.
    pub own: Vec<String>,
}

/// Press a landform in, fitted to the brush or the area. With a name it stays editable.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct Stamp {
    /// Makes it a feature of this name, which lies under all sculpting. One in use is replaced.
    pub name: Option<String>,
    /// mountain, crater, mesa, dune or volcano; or a PNG or JPEG in the game, such as stamps/peak.png.
    #[schema(default = "mountain")]
    pub stamp: Option<String>,
    /// Metres from its foot to its top. Left out, in proportion to its width.
    #[schema(minimum = -20000, maximum = 20000)]
    pub height: Option<f64>,
    /// Degrees to turn it, anticlockwise from above.
    #[schema(default = 0)]
    pub yaw: Option<f64>,
    /// add lays it on the ground. The others stand it at level: max only raises, min only cuts, set does both.
    #[serde(default)]
    #[schema(default = "add")]
    pub mode: StampMode,
    /// The height of its foot, unless mode is add.
    #[schema(default = 0, minimum = -10000, maximum = 10000)]
    pub level: Option<f64>,
    /// Chooses a built-in stamp's pattern.
    #[schema(default = 0)]
    pub seed: Option<i64>,
    /// The group that it is in.
    pub group: Option<String>,
    /// The game's own data.
    #[schema(value_type = Option<HashMap<String, serde_json::Value>>)]
    pub properties: Option<Object>,
    /// The game's own image. Tools read no files, so the daemon puts it here.
    #[serde(skip)]
    pub image: Option<Arc<Relief>>,
}

impl Stamp {
    /// Which landform it is.
    pub fn landform(&self) -> &str {
        self.stamp.as_deref().unwrap_or(BUILT_IN_STAMPS[0])
    }
}

impl Parameters for Stamp {
    fn check(&self, place: Option<&Place>) -> Result<(), Problem> {
        if self.name.is_some() {
            check_unmasked("stamp", place, "leave name out")?;
        } else if self.group.is_some() || self.properties.is_some() {
            return Err(Problem::invalid(
                "only a stamp that stays editable has a group or properties: give it a name",
            ));
        }
        if self.mode == StampMode::Add && self.level.is_some_and(|level| level != 0.0) {
            return Err(unused("level", "mode add lays the stamp on the ground, unlike max, min and set"));
        }
        Ok(())
    }
}

/// An image as heights from 0 to 65535, top row first.
#[derive(Debug, PartialEq, Eq)]
pub struct Relief {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u16>,
}

/// Lay the place's heights and paint down again elsewhere.
#[derive(Clone, Debug, PartialEq, Deserialize, ToSchema)]
pub struct CopyGround {
    /// Where the middle of the place lands, [x, z] or a name.
    pub to: Site,
    /// Degrees to turn it, anticlockwise from above.
    #[schema(default = 0)]
    pub yaw: Option<f64>,
    /// Swap its east and west, before turning it.
    #[serde(default)]
    pub mirror: bool,
    /// Metres to lift the copy by.
    #[schema(default = 0, minimum = -20000, maximum = 20000)]
    pub height: Option<f64>,
}

impl Parameters for CopyGround {}
