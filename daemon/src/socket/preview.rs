use std::sync::Arc;

use spawnite_protocol::{
    Problem,
    edit::{Edit, EditAnswer, EditRequest},
};
use spawnite_terrain::{Engine, Map, Outcome, run_watched};

use super::sight::Sight;
use crate::{
    maps::Snapshot,
    running::{self, compute},
};

/// Edits that one socket sees on its ground, and that are never committed.
pub struct Preview {
    edits: Arc<[Edit]>,
    over: Sight,
    /// None while the map refuses the edits.
    pub shown: Option<Map>,
}

impl Preview {
    /// With what the edits would be answered. They lie over the socket's own draft, whatever they name.
    pub async fn new(
        request: EditRequest,
        now: &Arc<Snapshot>,
        draft: Option<&str>,
    ) -> Result<(Self, EditAnswer), Problem> {
        let mut preview = Self { edits: request.edits.into(), over: Sight::of(now, draft), shown: None };
        let Outcome { change, summary, warnings, names } = preview.run(now).await?;
        preview.shown = Some(change.after().clone());
        let changed = if change.is_empty() { Default::default() } else { change.changed() };
        let (map, revision) = (now.name.to_string(), now.revision);
        Ok((
            preview,
            EditAnswer {
                map,
                revision,
                changed,
                summary,
                unchanged: change.is_empty(),
                warnings,
                names,
                draft: None,
                picture: None,
            },
        ))
    }

    pub fn is_over(&self, sight: &Sight) -> bool {
        self.over == *sight
    }

    /// Runs the edits again, on ground that has changed.
    pub async fn move_to(&mut self, now: &Arc<Snapshot>, sight: Sight) {
        self.over = sight;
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
