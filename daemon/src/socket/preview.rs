use std::sync::Arc;

use spawnite_protocol::{
    Problem,
    edit::{Edit, EditAnswer, EditRequest},
};
use spawnite_terrain::{Engine, Map, Outcome, run_watched};

use super::map_view::MapView;
use crate::{
    maps::{Snapshot, answer_to},
    running::{self, compute},
};

/// Edits that one socket sees on its ground, and that are never committed.
pub struct Preview {
    edits: Arc<[Edit]>,
    over: MapView,
    /// None while the map refuses the edits.
    pub shown: Option<Map>,
}

impl Preview {
    /// With what the edits would be answered. They apply to the socket's own draft, whatever they name.
    pub async fn new(
        request: EditRequest,
        now: &Arc<Snapshot>,
        draft: Option<&str>,
    ) -> Result<(Self, EditAnswer), Problem> {
        let mut preview = Self { edits: request.edits.into(), over: MapView::of(now, draft), shown: None };
        let outcome = preview.run(now).await?;
        preview.shown = Some(outcome.change.after().clone());
        Ok((preview, answer_to(now.name.as_ref(), now.revision, &outcome)))
    }

    pub fn is_over(&self, map_view: &MapView) -> bool {
        self.over == *map_view
    }

    /// Runs the edits again, on ground that has changed.
    pub async fn move_to(&mut self, now: &Arc<Snapshot>, map_view: MapView) {
        self.over = map_view;
        self.shown = self.run(now).await.ok().map(|outcome| outcome.change.after().clone());
    }

    async fn run(&self, now: &Arc<Snapshot>) -> Result<Outcome, Problem> {
        let (edits, over, now, progress) =
            (Arc::clone(&self.edits), self.over.clone(), Arc::clone(now), running::progress());
        compute(move || {
            let run = || run_watched(over.map(now.readable()?.map())?, &edits, Engine::default(), &progress);
            progress.muted().watch(run)
        })
        .await
    }
}
