use crate::{
    geometry::{Extent, Position, Segment, crossing, encloses, fade_out, sides},
    grid::{Lattice, Rect, TILE},
};

use super::{TileWeights, line::gap};

/// A closed figure, filled by the even-odd rule, with its edges included.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    pub corners: Vec<Position>,
    pub fade: f64,
}

impl Polygon {
    /// The box round it and its fade.
    pub fn extent(&self) -> Extent {
        let first = Extent::at(self.corners.first().copied().unwrap_or_default());
        self.corners.iter().fold(first, |all, &corner| all.including(corner)).grown(self.fade)
    }

    pub fn contains(&self, position: Position) -> bool {
        encloses(&self.corners, position)
    }

    pub fn weight(&self, position: Position) -> f64 {
        let to_edge =
            || sides(&self.corners).map(|side| side.distance(position)).fold(f64::INFINITY, f64::min);
        if self.contains(position) { 1.0 } else { fade_out(to_edge(), self.fade) }
    }

    pub fn touches(&self, extent: Extent) -> bool {
        self.contains(extent.centre())
            || sides(&self.corners).any(|side| fade_out(gap(side, extent), self.fade) > 0.0)
    }

    /// Writes the weights of a part of one tile.
    pub fn weigh(&self, lattice: &Lattice, part: Rect, weights: &mut TileWeights) {
        let extent = lattice.extent_of(part);
        let spans_rows =
            |side: &Segment| side.extent().min.z <= extent.max.z && side.extent().max.z >= extent.min.z;
        let beside: Vec<Segment> = sides(&self.corners).filter(spans_rows).collect();
        for row in part.rows() {
            // Bit n says that an odd number of sides pass west of the part's nth column.
            let mut inside = 0_u64;
            for x in beside.iter().filter_map(|&side| crossing(side, lattice.z(row))) {
                let first_east =
                    ((lattice.indices(Position { x, z: 0.0 })[0] + 1.0) as usize).saturating_sub(part.left);
                inside ^= if first_east < TILE { u64::MAX << first_east } else { 0 };
            }
            for column in part.columns().filter(|column| inside >> (column - part.left) & 1 == 1) {
                weights.raise(column, row, 1.0);
            }
        }
        for side in sides(&self.corners).filter(|side| side.may_reach(extent, self.fade)) {
            for (column, row) in lattice.within(side.extent().grown(self.fade)).intersection(part).samples() {
                let distance = side.distance(lattice.position(column, row));
                weights.raise(column, row, fade_out(if distance < 1e-6 { 0.0 } else { distance }, self.fade));
            }
        }
    }
}
