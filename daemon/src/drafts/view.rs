use std::sync::{Arc, OnceLock};

use spawnite_protocol::{
    Code, Problem, RemedyAction,
    drafts::{self as protocol, Overlap},
    edit::OnBaseMove,
};
use spawnite_terrain::{Change, GridSpec, Map, Patch, WriteSet};

use super::Draft;
use crate::{game::Branch, history::rfc_3339, undo::union};

/// A draft over one state of its map. What follows from the two is worked out when someone asks,
/// so a commit does not pay for the drafts above it.
pub struct DraftView {
    pub draft: Arc<Draft>,
    /// Or why the map has never loaded.
    committed: Result<Map, Problem>,
    preview: OnceLock<Result<Map, Problem>>,
    conflicts: OnceLock<Vec<Overlap>>,
}

impl DraftView {
    /// `preview` is given where it is known already.
    pub fn new(draft: Arc<Draft>, committed: Result<Map, Problem>, preview: Option<Map>) -> Self {
        let preview = preview.map_or_else(OnceLock::new, |preview| Ok(preview).into());
        Self { draft, committed, preview, conflicts: OnceLock::new() }
    }

    /// The map with the draft applied.
    pub fn preview(&self) -> Result<&Map, Problem> {
        let apply = || Ok(self.apply_to(self.committed()?, OnBaseMove::MoveWithGround)?.after().clone());
        self.preview.get_or_init(apply).as_ref().map_err(Clone::clone)
    }

    /// All its unsaved work as one change to a map.
    pub fn apply_to(&self, map: &Map, on_base_move: OnBaseMove) -> Result<Change, Problem> {
        self.draft.patches().try_fold(Change::between(map, map), |change, patch| {
            let misfit = |problem: Problem| problem.within("the draft no longer fits the map");
            let change = match patch.reshapes_base() {
                true => change.clone().then(patch.reshape_base(change.after()).map_err(misfit)?),
                false => change,
            };
            let next = patch.apply_to(change.after(), on_base_move).map_err(misfit)?;
            Ok(change.then(next))
        })
    }

    /// Where commits have written over unsaved work.
    pub fn conflicts(&self) -> &[Overlap] {
        self.conflicts
            .get_or_init(|| self.committed().map_or(Vec::new(), |map| self.draft.overlaps(map).to_response()))
    }

    /// Its unsaved work that lies off a map with this grid.
    pub fn beyond(&self, spec: GridSpec) -> WriteSet {
        union(self.draft.patches().map(|patch| patch.write_set().beyond(spec)))
            .unwrap_or_else(|| WriteSet::none(spec))
    }

    fn committed(&self) -> Result<&Map, Problem> {
        self.committed.as_ref().map_err(Clone::clone)
    }

    /// Refuses a save that would lose something that no one has agreed to lose.
    pub fn check_save(
        &self,
        force: bool,
        crop: bool,
        on_base_move: Option<OnBaseMove>,
    ) -> Result<(), Problem> {
        let (patches, map) = (self.draft.patches(), self.committed()?);
        if !force && patches.clone().any(|patch| patch.needs_resampling(map)) {
            let detail = format!(
                "the map is now a {}, which is not the grid that the draft was made on",
                map.grid_spec()
            );
            return Err(Problem::new(Code::GridMismatch, detail).remedy_for(
                RemedyAction::SetParameter,
                "force",
                "save with force to resample the draft, or reload",
            ));
        }
        let cropped = self.beyond(map.grid_spec());
        if !crop && !cropped.is_empty() {
            let cause =
                format!("the map has shrunk, so saving would drop the draft's {}", cropped.footprint().text);
            return Err(Problem::new(Code::WouldCrop, cause).remedy_for(
                RemedyAction::SetParameter,
                "crop",
                "make the map larger, or save with crop too",
            ));
        }
        if !force {
            Patch::check_layers(patches.clone(), map)?;
        }
        // What the draft's own regions and paths did to the base is no surprise.
        let moved = patches.filter(|_| on_base_move.is_none()).scan(map.clone(), |map, patch| {
            if patch.reshapes_base() {
                *map = patch.reshape_base(map).ok()?.after().clone();
            }
            Some(patch.base_moved(map))
        });
        let moved = union(moved);
        if let Some(moved) = moved.filter(|it| !it.is_empty()) {
            let detail = format!("the base moved under the draft's {}", moved.footprint().text);
            let advice = "save with onBaseMove, as keep-heights to leave them at their heights, \
                or as move-with-ground to let them ride on the new ground";
            return Err(Problem::new(Code::BaseMoved, detail).remedy_for(
                RemedyAction::SetParameter,
                "onBaseMove",
                advice,
            ));
        }
        match self.conflicts() {
            conflicts if force || conflicts.is_empty() => Ok(()),
            conflicts => Err(Problem::overlap(
                conflicts.to_vec(),
                "the draft is kept, so reload to take theirs, or save with force to keep yours",
            )),
        }
    }

    pub fn is_parked(&self, branch: &Branch) -> bool {
        !branch.admits(&self.draft.state.branch)
    }

    pub fn to_response(&self, branch: &Branch, abandoned: bool) -> protocol::Draft {
        let (state, parked) = (&self.draft.state, self.is_parked(branch));
        let unsaved = self.draft.unsaved().map(|write_set| write_set.footprint());
        let problem = if parked {
            Some(super::parked(state))
        } else {
            self.check_save(false, false, None).and_then(|()| self.preview().map(drop)).err()
        };
        let holds =
            unsaved.as_ref().map_or("nothing unsaved".into(), |unsaved| format!("{} unsaved", unsaved.text));
        let mut text = format!("{}, by {}: {holds}", state.name, state.actor);
        text.extend((abandoned && !parked).then_some(", and no one has it open"));
        let in_the_way = problem.iter().filter(|_| unsaved.is_some());
        text.extend(in_the_way.map(|problem| format!(". It cannot be saved as it is, since {problem}")));
        text.extend((parked && unsaved.is_none()).then(|| format!(", parked on {}", state.branch.name())));
        protocol::Draft {
            name: state.name.clone(),
            actor: state.actor.clone(),
            branch: state.branch.0.clone(),
            parked,
            abandoned,
            version: self.draft.version(),
            updated: rfc_3339(state.updated),
            unsaved,
            undo: self.draft.next_undo().map(Into::into),
            redo: self.draft.next_redo().map(Into::into),
            conflicts: if parked { Vec::new() } else { self.conflicts().to_vec() },
            problem,
            text,
        }
    }
}
