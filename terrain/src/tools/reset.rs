use spawnite_protocol::{
    Problem,
    map_file::Family,
    wording::{count, list},
};

use super::{Canvas, GroundTool, scatter::grow_back};
use crate::{
    Change,
    grid::{Frame, Lattice},
    map::Channel,
    place::Footprint,
};

pub struct Resetter;

impl GroundTool for Resetter {
    fn lattices(&self, frame: Frame) -> Vec<Lattice> {
        vec![frame.points(), frame.cells()]
    }

    fn is_once(&self) -> bool {
        true
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem> {
        let (Footprint::Field(field, bounds), frame) = (footprint, canvas.map.frame()) else { return Ok(()) };
        for channel in Channel::ALL.into_iter().filter(|channel| channel.lattice(frame) == field.lattice) {
            canvas.clear(channel, field, bounds);
        }
        if field.lattice == frame.cells() {
            Family::ALL.into_iter().try_for_each(|family| grow_back(canvas, family, field))?;
        }
        Ok(())
    }

    fn summary(&self, change: &Change) -> String {
        let changed = change.changed();
        let parts =
            [(changed.points, "point"), (changed.cells, "cell"), (changed.instances, "erased instance")];
        let parts: Vec<String> = parts
            .iter()
            .filter(|(amount, _)| *amount > 0)
            .map(|&(amount, noun)| count(amount, noun))
            .collect();
        format!("reset {} to the base", list(&parts, "and"))
    }
}
