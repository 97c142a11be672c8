use spawnite_protocol::{Problem, wording::count};

use super::{Canvas, GroundTool};
use crate::{Change, map::Channel, place::Footprint};

pub struct Resetter;

impl GroundTool for Resetter {
    fn is_once(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let Footprint::Field(field, bounds) = footprint else { return Ok(()) };
        let (grid, marks) = canvas.layer(Channel::Height);
        for index in bounds.tiles() {
            if grid.tiles.get(index).is_some() {
                field.for_each(index.rect(), |column, row, _| {
                    if grid.get(column, row).is_some() {
                        grid.set(column, row, None);
                        marks.mark(column, row);
                    }
                });
            }
        }
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        format!("reset {} to the base", count(change.changed().points, "point"))
    }
}
