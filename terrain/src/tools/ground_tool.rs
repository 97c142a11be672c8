use spawnite_protocol::{Notice, Problem};

use super::Canvas;
use crate::{
    Change,
    grid::{GridSpec, Lattice},
    place::{Field, Footprint},
};

/// A tool that works on the ground in a place.
pub trait GroundTool: Send + Sync {
    /// The grids that it weighs the place on.
    fn lattices(&self, spec: GridSpec) -> Vec<Lattice> {
        vec![spec.points()]
    }

    /// Whether it takes each sample once, at a line's strongest, instead of dab by dab.
    fn is_once(&self) -> bool {
        false
    }

    /// Whether a light pen does less than a firm one.
    fn heeds_pressure(&self) -> bool {
        true
    }

    /// How many samples beyond its footprint it reads.
    fn margin(&self) -> usize {
        0
    }

    /// Whether it holds on to anything of the map that a commit anywhere could outdate.
    fn keeps_state_of_the_map(&self) -> bool {
        false
    }

    /// How many times it goes over its footprint.
    fn passes(&self) -> u32 {
        1
    }

    /// Whether it moves ground from point to point. Each dab then comes as a field with the mask in it,
    /// since putting masked points back afterwards would undo one side of a trade.
    fn trades_between_points(&self) -> bool {
        false
    }

    /// Whether a point added to its line can change all that went before, so that drawing on begins afresh.
    fn hangs_on_the_whole_line(&self) -> bool {
        false
    }

    /// Its own weights, if the brush's do not say where it works.
    fn own_fields(&mut self, _: &Canvas) -> Result<Option<Vec<Field>>, Problem> {
        Ok(None)
    }

    fn apply(&mut self, canvas: &mut Canvas, footprint: Footprint) -> Result<(), Problem>;

    /// What it did, to be followed by where: `raised 109 points by up to 0.3 m`.
    fn summary(&self, change: &Change) -> String;

    /// What a person would otherwise have to ask next. `field` is where it worked.
    fn figures(&self, _: &Change, _field: &Field) -> Option<String> {
        None
    }

    /// The names of what it made.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Why nothing shows of a change that it made.
    fn warning(&self, _: &Change) -> Option<Notice> {
        None
    }

    /// What it left undone, which is reported even if it changed nothing.
    fn caveat(&self) -> Option<Notice> {
        None
    }
}
