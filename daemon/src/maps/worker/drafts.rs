//! Keeping a map's drafts in step with its commits, and with the store.

use std::sync::Arc;

use spawnite_protocol::{Problem, limits};
use spawnite_terrain::Map;

use super::MapWorker;
use crate::{
    drafts::{self, Draft, DraftView, Drafts},
    history::answers,
};

impl MapWorker {
    /// Reads all the map's drafts again, once there is a map to judge them by.
    pub(super) fn reload_drafts(&mut self) {
        self.now.drafts = Drafts::default();
        self.load_drafts();
    }

    /// Takes up the drafts that are the map's now, and lets go of those that have followed it to another name.
    pub(super) fn load_drafts(&mut self) {
        let context = Arc::clone(&self.context);
        let (store, mut problems) = (&context.drafts, Vec::new());
        match store.list(self.now.name.as_ref()) {
            Ok(stored) => {
                self.now.drafts.retain(|draft| stored.get(&draft.id) == Some(&draft.writes));
                for (id, writes) in stored {
                    if self.now.drafts.with_id(id).is_none() {
                        problems.extend(self.load_draft(id, writes).err());
                    }
                }
                problems.extend(self.rename_duplicate_drafts().err());
            }
            Err(problem) => problems.push(problem),
        }
        self.awaits_drafts = store.may_return_to(self.now.name.as_ref());
        problems.iter().for_each(|problem| tracing::warn!("{problem}"));
        self.now.drafts_warning = problems.pop().map(|problem| problem.detail).or_else(|| store.warning());
        self.move_drafts();
    }

    fn load_draft(&mut self, id: i64, writes: i64) -> Result<(), Problem> {
        let (mut draft, receipt) = Draft::load(&self.context.drafts, id, writes)?;
        if self.now.file.is_some() {
            // The map's count starts again from its file's if the history is lost.
            draft.state.renumber(|revision| revision.min(self.now.revision));
            // The daemon may have died between storing the draft and storing this.
            let _ = self.history.with(|db| answers::keep(db, &receipt));
            draft = self.catch_up(draft);
        }
        self.show_draft(draft, None);
        Ok(())
    }

    /// Adds the conflicts that the history knows of. Without it, the values still show them.
    pub fn catch_up(&mut self, draft: Draft) -> Draft {
        let store = &self.context.drafts;
        let caught_up = self.history.with(|db| drafts::catch_up(db, draft.clone(), store));
        caught_up.inspect_err(|problem| tracing::warn!("{problem}")).unwrap_or(draft)
    }

    /// Two maps' drafts can meet under one map's name. The latest with unsaved work keeps its own, and the others get a number.
    fn rename_duplicate_drafts(&mut self) -> Result<(), Problem> {
        let mut on_branch: Vec<Arc<Draft>> = self.drafts_on_branch().collect();
        on_branch.sort_by_key(|draft| (draft.is_saved(), std::cmp::Reverse(draft.state.updated)));
        for (index, draft) in on_branch.iter().enumerate() {
            if on_branch[..index].iter().any(|first| first.state.name == draft.state.name) {
                let stem: String = draft.state.name.chars().take(limits::ACTOR_CHARACTERS - 4).collect();
                let mut names = (2..).map(|number| format!("{stem}-{number}"));
                let mut renamed = Draft::clone(draft);
                renamed.state.name = names
                    .find(|name| self.now.drafts.get(name, &self.now.branch).is_none())
                    .unwrap_or(stem.clone());
                self.store_draft(renamed)?;
            }
        }
        Ok(())
    }

    /// A draft's work is in the map now.
    pub fn mark_saved(&mut self, id: i64) {
        let Some(view) = self.now.drafts.with_id(id) else { return };
        let mut draft = Draft::clone(&view.draft);
        draft.saved(self.now.revision, &self.context.drafts);
        // If this fails, the commit itself tells the next start.
        if let Err(problem) = self.store_draft(draft.clone()) {
            tracing::warn!("{problem}");
            self.show_draft(draft, None);
        }
    }

    /// Renames the drafts' new props where the map now has others of their names, so that both are kept.
    pub fn resolve_name_collisions(&mut self) {
        let Some(map) = self.now.map().cloned() else { return };
        for draft in self.drafts_on_branch().collect::<Vec<_>>() {
            let renamed = draft.without_name_collisions(&map, &self.context.drafts);
            // If this fails, the names conflict until the next commit.
            if let Err(problem) = renamed.and_then(|it| it.map_or(Ok(()), |draft| self.store_draft(draft))) {
                tracing::warn!("{problem}");
            }
        }
    }

    /// `preview` is given where it is known already.
    pub fn show_draft(&mut self, draft: Draft, preview: Option<Map>) {
        let view = DraftView::new(Arc::new(draft), self.now.committed(), preview);
        self.now.drafts.put(view);
    }

    pub(super) fn move_drafts(&mut self) {
        let committed = self.now.committed();
        self.now.drafts.move_onto(&committed);
    }

    fn store_draft(&mut self, mut draft: Draft) -> Result<(), Problem> {
        draft.store(&self.context.drafts, self.now.name.as_ref(), &[], None)?;
        self.show_draft(draft, None);
        Ok(())
    }

    fn drafts_on_branch(&self) -> impl Iterator<Item = Arc<Draft>> {
        self.now.drafts.on_branch(&self.now.branch).map(|view| Arc::clone(&view.draft))
    }
}
