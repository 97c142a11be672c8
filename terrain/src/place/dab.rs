use spawnite_protocol::edit::Shape;

use super::BrushShape;
use crate::{
    geometry::{Extent, Position, Segment},
    grid::{Lattice, Rect},
};

/// One press of the brush on a lattice.
#[derive(Clone, Debug)]
pub struct Dab {
    pub centre: Position,
    pub brush_shape: BrushShape,
    /// The brush's strength times the pen's pressure.
    pub strength: f64,
    /// The share of a spacing that it stands for. Only a stroke's closing dab has less than 1.
    pub share: f64,
    pub lattice: Lattice,
    pub bounds: Rect,
}

impl Dab {
    /// None if it lands off the map.
    pub fn new(
        mut brush_shape: BrushShape,
        mut centre: Position,
        strength: f64,
        lattice: Lattice,
    ) -> Option<Self> {
        if let Some((column, row)) = Self::stand_in(brush_shape, centre, &lattice) {
            centre = lattice.position(column, row);
            brush_shape = BrushShape { radius: lattice.step / 2.0, falloff: 0.0, shape: Shape::Square };
        }
        let bounds = lattice.within(Extent::at(centre).grown(brush_shape.radius));
        (!bounds.is_empty()).then_some(Self { centre, brush_shape, strength, share: 1.0, lattice, bounds })
    }

    /// The sample that a dab takes at full weight because it falls between samples. One that merely
    /// grazes the map's edge takes none.
    pub fn stand_in(brush_shape: BrushShape, centre: Position, lattice: &Lattice) -> Option<(usize, usize)> {
        if !brush_shape.can_miss(lattice) {
            return None;
        }
        let Position { x, z } = lattice.snap(centre) - centre;
        // Judged in f32, as the kernels judge it.
        let reaches = match brush_shape.shape {
            Shape::Circle => ((x * x) as f32) < (brush_shape.radius * brush_shape.radius - z * z) as f32,
            Shape::Square => (x.abs().max(z.abs()) as f32) < brush_shape.radius as f32,
        };
        (!reaches && brush_shape.touches(Segment { from: centre, to: centre }, lattice.map_extent))
            .then(|| lattice.nearest(centre))
    }
}
