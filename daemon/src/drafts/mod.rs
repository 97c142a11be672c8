//! Drafts: edits that the daemon holds over a map until they are saved. A draft holds values and is
//! never replayed, so commits can arrive beneath it.

mod draft;
mod squashed;
mod state;
mod store;
mod view;

use std::sync::Arc;

pub use draft::{CommitBeneath, Draft, DraftBase};
use rusqlite::Connection;
use spawnite_protocol::{
    Code, Problem,
    history::CommitKind,
    wording::{then, unknown},
};
use spawnite_terrain::Map;
pub use squashed::MapVersion;
pub use state::State;
pub use store::DraftStore;
pub use view::DraftView;

use crate::{
    game::Branch,
    history::{Sql, commits},
};

/// A map's drafts, on every branch.
#[derive(Clone, Default)]
pub struct Drafts(Vec<Arc<DraftView>>);

impl Drafts {
    pub fn iter(&self) -> impl Iterator<Item = &Arc<DraftView>> {
        self.0.iter()
    }

    /// Those that are not parked.
    pub fn on_branch(&self, branch: &Branch) -> impl Iterator<Item = &Arc<DraftView>> {
        self.0.iter().filter(|view| !view.is_parked(branch))
    }

    pub fn with_id(&self, id: i64) -> Option<&Arc<DraftView>> {
        self.0.iter().find(|view| view.draft.id == id)
    }

    /// The draft of a name on a branch.
    pub fn get(&self, name: &str, branch: &Branch) -> Option<&Arc<DraftView>> {
        self.named(name).find(|view| !view.is_parked(branch))
    }

    pub fn find(&self, name: &str, branch: &Branch) -> Result<&Arc<DraftView>, Problem> {
        self.get(name, branch).ok_or_else(|| match self.named(name).next() {
            Some(elsewhere) => parked(&elsewhere.draft.state),
            None => {
                let names: Vec<&String> = self.iter().map(|view| &view.draft.state.name).collect();
                Problem::new(
                    Code::UnknownDraft,
                    then(&unknown("draft", name, &names), "An edit with draft begins one"),
                )
            }
        })
    }

    /// Adds a draft, or replaces the one with its id.
    pub fn put(&mut self, view: DraftView) {
        match self.0.iter_mut().find(|held| held.draft.id == view.draft.id) {
            Some(held) => *held = Arc::new(view),
            None => self.0.push(Arc::new(view)),
        }
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Draft) -> bool) {
        self.0.retain(|view| is_kept(&view.draft));
    }

    /// Applies them to a new state of the map.
    pub fn move_onto(&mut self, map: &Result<Map, Problem>) {
        for view in &mut self.0 {
            *view = Arc::new(DraftView::new(Arc::clone(&view.draft), map.clone(), None));
        }
    }

    /// Marks the conflicts that a commit makes. `map` is its result, and `saved` the draft that it saved.
    pub fn note_commit(&mut self, commit: &CommitBeneath, branch: &Branch, saved: Option<i64>, map: &Map) {
        for view in self.0.iter_mut().filter(|view| !view.is_parked(branch) && Some(view.draft.id) != saved) {
            if let Some(draft) = view.draft.after_commit(commit) {
                *view = Arc::new(DraftView::new(Arc::new(draft), Ok(map.clone()), None));
            }
        }
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Arc<DraftView>> {
        self.0.iter().filter(move |view| view.draft.state.name == name)
    }
}

/// Adds to a draft's conflicts from the history, which may have lost some that the draft knows. A save
/// whose commit landed just as the daemon died is noticed here too.
pub fn catch_up(db: &Connection, mut draft: Draft, store: &DraftStore) -> Sql<Draft> {
    if draft.is_saved() && draft.next_undo().is_none() && draft.next_redo().is_none() {
        return Ok(draft);
    }
    for stored in commits::after(db, draft.since())? {
        let revision = stored.commit.revision;
        if stored.draft == Some(draft.id) {
            if revision > draft.state.last_saved {
                draft.saved(revision, store);
            }
        } else if let Some(write_set) =
            stored.write_set()?.filter(|_| stored.is_known_on(&draft.state.branch))
        {
            let (actor, is_reversal) = (&stored.commit.actor, stored.commit.kind != CommitKind::Edit);
            draft = draft
                .after_commit(&CommitBeneath { actor, revision, write_set: &write_set, is_reversal })
                .unwrap_or(draft);
        }
    }
    Ok(draft)
}

fn parked(state: &State) -> Problem {
    let (name, branch) = (&state.name, state.branch.name());
    Problem::new(
        Code::DraftParked,
        format!(
            "the draft {name} belongs to the git branch {branch}: switch back to it, or take the draft up here, with branch {branch}"
        ),
    )
}
