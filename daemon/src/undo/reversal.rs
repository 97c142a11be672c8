//! Applies steps' old values to a map.

use spawnite_protocol::{Problem, edit::OnBaseMove};
use spawnite_terrain::{Change, Map, Patch, WriteSet};

use super::{
    overlaps::Overlaps,
    step::{Evidence, Step},
};
use crate::base_move;

/// What to do where later work is in the way.
#[derive(Clone, Copy, PartialEq)]
pub enum OnOverlap {
    /// Only list the overlaps, for a refusal.
    Refuse,
    /// Undo the rest, and leave that work alone.
    Spare,
    Overwrite,
}

/// The steps undone so far.
pub struct Reversal {
    pub change: Change,
    /// Later work that is, or would be, lost.
    pub overwritten: Overlaps,
    /// Later work whose base or grid changes, and which [`Self::refit_displaced`] keeps as it was.
    pub displaced: Overlaps,
    pub spared: WriteSet,
    /// Where the map no longer held the steps' values.
    pub outdated: WriteSet,
    on_overlap: OnOverlap,
    needs_refit: bool,
}

impl Reversal {
    pub fn new(map: &Map, on_overlap: OnOverlap) -> Self {
        let none = WriteSet::none(map.grid_spec());
        Self {
            change: Change::between(map, map),
            overwritten: Overlaps::default(),
            displaced: Overlaps::default(),
            spared: none.clone(),
            outdated: none,
            on_overlap,
            needs_refit: false,
        }
    }

    pub fn undo(mut self, step: &Step) -> Result<Self, Problem> {
        let (patch, map) = (&step.patch, self.change.after().clone());
        let mut changed = patch.written_values_changed(&map);
        if step.evidence == Evidence::Values {
            // Keeping heights over a moved base rewrites their offsets, which is no one's work.
            changed = changed.without(&patch.base_moved(&map));
        }
        self.outdated.add(&changed);
        let overlaps = step.overlaps(patch.write_set(), &changed);
        self.overwritten.add_all(&overlaps);
        if self.on_overlap == OnOverlap::Refuse && !(self.overwritten.is_empty() && self.displaced.is_empty())
        {
            return Ok(self);
        }
        let mut undo = patch.undo(&map).map_err(|problem| match step.revision {
            Some(revision) => problem.within(format!("revision {revision} cannot be undone")),
            None => problem,
        })?;
        let displaced = step.displaced_by(&undo);
        if self.on_overlap == OnOverlap::Spare {
            let Some(rest) = self.spare(patch, undo, &overlaps, &displaced)? else { return Ok(self) };
            undo = rest;
        } else if undo.moves_base_or_grid() {
            self.needs_refit |= !displaced.is_empty();
            let (cropped, kept) = displaced.split(|work| work.beyond(undo.after().grid_spec()));
            self.overwritten.add_all(&cropped);
            self.displaced.add_all(&kept);
        } else {
            // Level ground that moves with a layer beneath it loses its heights.
            self.overwritten.add_all(&displaced);
        }
        self.change = self.change.then(undo);
        Ok(self)
    }

    /// Puts the later work back at its place and its heights, if a step changed the base or the grid under it.
    pub fn refit_displaced(mut self) -> Result<Self, Problem> {
        if std::mem::take(&mut self.needs_refit) {
            let resampled = base_move::resample(self.change.after())?;
            let kept = base_move::resolve(resampled.after(), OnBaseMove::KeepHeights)?;
            self.change = self.change.then(resampled).then(kept);
        }
        Ok(self)
    }

    /// The part of `undo` that harms no later work, if any.
    fn spare(
        &mut self,
        patch: &Patch,
        undo: Change,
        overlaps: &Overlaps,
        displaced: &Overlaps,
    ) -> Result<Option<Change>, Problem> {
        if let Some(displaced) = displaced.write_set() {
            self.spared.add(&displaced);
            return Ok(None);
        }
        let Some(replaced) = overlaps.write_set() else { return Ok(Some(undo)) };
        if undo.moves_base_or_grid() {
            // A base or a grid goes back whole, or not at all.
            self.spared.add(patch.write_set());
            return Ok(None);
        }
        let map = undo.before();
        self.spared.add(&replaced.meeting(&patch.reversed().written_values_changed(map)));
        let rest = Patch::over(map, undo.after(), patch.write_set().without(&replaced));
        rest.apply_to(map, OnBaseMove::MoveWithGround).map(Some)
    }
}
