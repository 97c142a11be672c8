//! Taking edits back by their values, so that it does not matter whether they have been saved since.

use spawnite_protocol::{Problem, Revision, edit::OnBaseMove, history::CommitKind};
use spawnite_terrain::{Change, Map, Outcome, Patch, WriteSet};

use crate::history::{commits::Origin, undo::settled};

#[derive(Clone)]
pub struct Revert {
    /// To be undone in this order.
    pub records: Vec<Patch>,
    /// The commits among them.
    pub reverses: Vec<Revision>,
    /// What others have committed since, which a change of the base or the grid must not deform.
    pub later_work: Option<WriteSet>,
    pub is_redo: bool,
    pub force: bool,
    pub summary: String,
}

impl Revert {
    pub fn new(summary: String, is_redo: bool, force: bool) -> Self {
        Self { records: Vec::new(), reverses: Vec::new(), later_work: None, is_redo, force, summary }
    }

    pub fn run_on(&self, map: &Map) -> Result<Outcome, Problem> {
        Outcome::of(self.change_to(map)?.0, self.summary.clone())
    }

    pub fn origin(&self) -> Origin {
        let kind = match (self.reverses.is_empty(), self.is_redo) {
            (true, _) => CommitKind::Edit,
            (false, true) => CommitKind::Redo,
            (false, false) => CommitKind::Undo,
        };
        Origin { kind, reverses: self.reverses.clone(), ..Origin::EDIT }
    }

    /// The change, and what it leaves alone since others have written there.
    pub fn change_to(&self, map: &Map) -> Result<(Change, WriteSet), Problem> {
        let (mut change, mut spared) = (Change::between(map, map), WriteSet::none(map.grid_spec()));
        for record in &self.records {
            let now = change.after();
            // Keeping heights over a moved base rewrites their offsets, and is no one's work.
            let replaced = record.written_values_changed(now).without(&record.base_moved(now));
            let whole = record.undo(now)?;
            let displaced = self
                .later_work
                .as_ref()
                .map(|it| it.displaced_by(&whole).without(record.write_set()))
                .filter(|it| !it.is_empty());
            let step = if let Some(displaced) = displaced {
                if !self.force {
                    spared.add(&displaced);
                    continue;
                }
                settled(whole)?
            } else if self.force || replaced.is_empty() {
                whole
            } else if whole.moves_base_or_grid() {
                // A base or a grid goes back whole, or not at all.
                spared.add(record.write_set());
                continue;
            } else {
                spared.add(&replaced.meeting(&record.reversed().written_values_changed(now)));
                let rest = Patch::over(now, whole.after(), record.write_set().without(&replaced));
                rest.apply_to(now, OnBaseMove::MoveWithGround)?
            };
            change = change.then(step);
        }
        Ok((change, spared))
    }
}
