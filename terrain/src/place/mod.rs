//! Places, and the weight that they give each sample.

mod area;
mod course;
mod dab;
mod field;
mod line;
mod polygon;
mod rough;
mod trail;

pub use area::{Area, extent_of, extent_round};
pub use course::Course;
pub use dab::Dab;
pub use field::{Field, TileWeights};
pub use line::{BrushShape, Leg};
pub use polygon::Polygon;
pub use rough::Roughness;
pub use trail::Trail;

use crate::grid::Rect;

/// What one application of a tool covers.
#[derive(Clone, Copy)]
pub enum Footprint<'a> {
    /// One dab of a stroke. Kernels work its weights out as they go.
    Dab(&'a Dab),
    /// The part of a field in some whole tiles.
    Field(&'a Field, Rect),
}

impl Footprint<'_> {
    pub fn bounds(self) -> Rect {
        match self {
            Self::Dab(dab) => dab.bounds,
            Self::Field(_, bounds) => bounds,
        }
    }

    /// Scales every weight.
    pub fn strength(self) -> f64 {
        match self {
            Self::Dab(dab) => dab.strength,
            Self::Field(field, _) => field.strength,
        }
    }
}
