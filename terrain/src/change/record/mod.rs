//! A change made independent of the snapshots that it came from, so that it can be stored, and
//! undone or laid over a map that has moved on.

mod borrowed;
mod codec;
mod displaced;
mod entries;
mod join;
mod lay;
mod layers;
mod look;
mod name_collisions;
mod side;
mod touch;
mod unsaved;

use std::sync::Arc;

pub use look::LookChange;
pub use name_collisions::NameCollisions;
use side::Side;
use spawnite_protocol::Problem;
pub use touch::Touch;

use crate::{Change, Map};

/// What was written, with the values before and after. Paint is carried by name, never by slot.
#[derive(Clone)]
pub struct Record {
    touch: Touch,
    before: Side,
    after: Side,
    /// It settled a moved base or a new grid, so the block's header is part of what it wrote.
    takes_header: bool,
}

impl Record {
    pub fn of(change: &Change) -> Self {
        let (old, new) = (&change.before, &change.after);
        let mut record = Self::between(old, new, Touch::of(change));
        let moves_base_under_edits = || {
            old.frame() == new.frame()
                && !Arc::ptr_eq(&old.plan.base, &new.plan.base)
                && !new.plan.base.moved_from(&old.plan.base, &old.edited_points()).is_empty()
        };
        record.takes_header = record.before.facts.header != record.after.facts.header
            && (record.touch.whole
                || old.obstacle().is_some()
                || new.obstacle().is_some()
                || moves_base_under_edits());
        record
    }

    fn between(old: &Map, new: &Map, touch: Touch) -> Self {
        Self { before: Side::of(old, &touch), after: Side::of(new, &touch), touch, takes_header: false }
    }

    pub fn touch(&self) -> &Touch {
        &self.touch
    }

    #[must_use]
    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone(), ..self.clone() }
    }

    /// Puts back what it overwrote, and nothing else.
    pub fn undo(&self, map: &Map) -> Result<Change, Problem> {
        lay::lay(&self.before, &self.touch, map, self.takes_header || map.plan.fields.terrain.is_none())
    }

    /// Where a map no longer holds the values that this wrote.
    pub fn written_values_changed(&self, map: &Map) -> Touch {
        self.after.differences(&self.touch, map)
    }
}
