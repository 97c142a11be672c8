//! What the ground is made of: the rules' result, with the paint on top, and the cover that it grows.

mod biomes;
mod built_in;
mod condition;
mod conditions;
mod drainage;
mod edge;
mod mixture;
mod outline;
mod paint;
mod relief;
mod rule_set;
mod rules;
mod scope;
mod shore;
mod sites;
mod surroundings;

pub use biomes::Biome;
pub use built_in::BuiltIn;
pub use conditions::{Conditions, slope_squared};
pub use drainage::{Drainage, DrainageWindow, SPACING as NODE_SPACING};
pub use paint::{PaintLayer, surfaced};
pub use relief::Relief;
pub use rules::{Ruled, Rules, Zone};
pub use scope::Scope;
pub use sites::{Site, Sites, slope_squared_at};
pub use surroundings::{Needs, Probe, Reliefs, Surroundings, samples_in};

use crate::{grid::TILE, materials::MaterialId};

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown {
    pub material: MaterialId,
    /// The material itself where there is no overlay.
    pub overlay: MaterialId,
    /// Hundredths.
    pub blend: u8,
}

pub type ShownTile = [[Shown; TILE]; TILE];

impl Shown {
    pub fn plain(material: MaterialId) -> Self {
        Self { material, overlay: material, blend: 0 }
    }

    pub fn mixed(material: MaterialId, overlay: MaterialId, blend: u8) -> Self {
        if blend == 0 || overlay == material {
            Self::plain(material)
        } else {
            Self { material, overlay, blend }
        }
    }

    pub fn overlay(self) -> Option<MaterialId> {
        (self.blend > 0).then_some(self.overlay)
    }
}
