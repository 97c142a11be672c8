use spawnite_protocol::{Notice, NoticeCode, Problem, wording::count};

use super::{Canvas, GroundTool};
use crate::{
    Change,
    document::{Channel, HOLE},
    grid::{GridSpec, Lattice},
    place::Footprint,
};

/// A cell is a hole or is not, so the pen's pressure has nothing to scale.
pub struct Cutter {
    restores: bool,
    covers_a_cell: bool,
}

impl Cutter {
    pub fn new(restores: bool) -> Self {
        Self { restores, covers_a_cell: false }
    }
}

impl GroundTool for Cutter {
    fn lattices(&self, spec: GridSpec) -> Vec<Lattice> {
        vec![spec.cells()]
    }

    fn is_once(&self) -> bool {
        true
    }

    fn heeds_pressure(&self) -> bool {
        false
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let Footprint::Field(field, bounds) = footprint else { return Ok(()) };
        let (grid, marks) = canvas.layer(Channel::Holes);
        field.for_each(bounds, |column, row, weight| {
            self.covers_a_cell |= weight > 0.5;
            if weight > 0.5 && (!self.restores || grid.get(column, row).is_some()) {
                grid.set(column, row, (!self.restores).then_some(HOLE));
                marks.mark(column, row);
            }
        });
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let verb = if self.restores { "closed" } else { "cut" };
        format!("{verb} a hole of {}", count(change.changed().cells, "cell"))
    }

    fn caveat(&self) -> Option<Notice> {
        let message = "it covers no cell by more than half: make it larger, or its edge harder";
        (!self.covers_a_cell).then(|| NoticeCode::NoCellCovered.notice(message))
    }
}
