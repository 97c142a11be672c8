//! A change made independent of the snapshots that it came from, so that it can be stored, and
//! undone or applied to a map that has moved on.

mod apply;
mod borrowed;
mod codec;
mod displaced;
mod easing;
mod entries;
mod join;
mod layers;
mod name_collisions;
mod shared_materials;
mod unsaved;
mod values;
mod write_set;

use std::sync::Arc;

pub use name_collisions::NameCollisions;
pub use shared_materials::SharedMaterialsChange;
use spawnite_protocol::Problem;
use values::Values;
pub use write_set::WriteSet;

use crate::{Change, Map, document::base_keys};

/// What was written, with the values before and after. Paint is carried by name, never by slot.
#[derive(Clone)]
pub struct Patch {
    write_set: WriteSet,
    before: Values,
    after: Values,
    /// It settled a moved base or a new grid, so the block's header is part of what it wrote.
    takes_header: bool,
}

impl Patch {
    pub fn of(change: &Change) -> Self {
        let (old, new) = (&change.before, &change.after);
        let mut patch = Self::between(old, new, WriteSet::of(change));
        let moves_base_under_edits = || {
            old.grid_spec() == new.grid_spec()
                && !Arc::ptr_eq(&old.evaluator.base, &new.evaluator.base)
                && !new.evaluator.base.moved_from(&old.evaluator.base, &old.edited_points()).is_empty()
        };
        patch.takes_header = patch.before.fields.header != patch.after.fields.header
            && (patch.write_set.whole
                || old.obstacle().is_some()
                || new.obstacle().is_some()
                || moves_base_under_edits());
        patch
    }

    fn between(old: &Map, new: &Map, write_set: WriteSet) -> Self {
        Self {
            before: Values::of(old, new, &write_set),
            after: Values::of(new, old, &write_set),
            write_set,
            takes_header: false,
        }
    }

    pub fn write_set(&self) -> &WriteSet {
        &self.write_set
    }

    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone(), ..self.clone() }
    }

    /// Puts back what it overwrote, and nothing else.
    pub fn undo(&self, map: &Map) -> Result<Change, Problem> {
        apply::apply(
            &self.before,
            &self.write_set,
            map,
            self.takes_header || (!map.document.has_block() && !self.fits_by_moving_edges(map)),
        )
    }

    /// Whether its samples reach a map by an exact move to another grid, and so need no header of their own.
    fn fits_by_moving_edges(&self, map: &Map) -> bool {
        let (own, spec) = (self.write_set.spec, map.grid_spec());
        let is_of_the_base =
            |path: &Vec<String>| path[0] != "heightmap" && base_keys().any(|key| key == path[0]);
        own.is_aligned_with(spec)
            && !self.write_set.entries.iter().any(is_of_the_base)
            && (own != spec || self.write_set.entries.iter().any(|path| entries::is_of_edges(path)))
    }

    /// Where a map no longer holds the values that this wrote.
    pub fn written_values_changed(&self, map: &Map) -> WriteSet {
        self.after.differences(&self.write_set, map)
    }
}
