//! What the ground is made of: the rules' result, with the paint on top, and the cover that it grows.

mod conditions;
mod paint;
mod rules;
mod shore;
mod sites;

pub use conditions::{Conditions, Scope, slope_squared, water_reach};
pub use paint::{PaintLayer, surfaced};
pub use rules::Rules;
pub use sites::{Site, Sites, slope_squared_at};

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
