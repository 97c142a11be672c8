use std::sync::Arc;

use parking_lot::Mutex;
use spawnite_protocol::{
    Code, Problem, StrokePoint,
    edit::{Edit, EditAnswer, EditOptions, EditRequest},
};
use spawnite_terrain::{Drag, Engine, Map};

use super::map_view::MapView;
use crate::{
    maps::{Maps, Queue, Snapshot, Work},
    running::compute,
};

/// A socket's open stroke: a draft held in memory over the committed map, and saved as it ends.
#[derive(Default)]
pub struct ActiveStroke {
    open: Option<OpenStroke>,
}

struct OpenStroke {
    stroke: Arc<Mutex<Drag>>,
    options: EditOptions,
    /// The ground that it is drawn on. None once the queue has had it.
    over: Option<MapView>,
}

impl ActiveStroke {
    pub async fn begin(&mut self, mut request: EditRequest, now: &Snapshot) -> Result<(), Problem> {
        if self.open.is_some() {
            return Err(Problem::invalid("a stroke is already open: send stroke-end or stroke-cancel first"));
        }
        let edit = only_edit(request.edits)?;
        let map_view = MapView::of(now, request.options.draft.as_deref());
        // A draft can be drawn in while the file is broken.
        let committed = if request.options.draft.is_some() { now.readable() } else { now.writable() }?.map();
        let (committed, over) = (committed.clone(), map_view.clone());
        let stroke = compute(move || Drag::begin(over.map(&committed)?, edit, Engine::default())).await?;
        // However it is cut into frames, a stroke sent again under its id is the same stroke.
        request.options.digest = 0;
        self.open = Some(OpenStroke {
            stroke: Arc::new(Mutex::new(stroke)),
            options: request.options,
            over: Some(map_view),
        });
        Ok(())
    }

    pub async fn draw(&mut self, points: Vec<StrokePoint>) -> Result<(), Problem> {
        self.change(move |stroke| stroke.extend(&points)).await
    }

    pub async fn switch(&mut self, request: EditRequest) -> Result<(), Problem> {
        self.change(move |stroke| stroke.switch(only_edit(request.edits)?)).await
    }

    /// A cancel stops the stroke half way through a dab, so it drops the whole stroke.
    async fn change(
        &mut self,
        change: impl FnOnce(&mut Drag) -> Result<(), Problem> + Send + 'static,
    ) -> Result<(), Problem> {
        let stroke = Arc::clone(&self.open.as_ref().ok_or_else(none_open)?.stroke);
        let outcome = compute(move || change(&mut stroke.lock())).await;
        if outcome.as_ref().is_err_and(|problem| problem.code == Code::Cancelled) {
            self.cancel();
        }
        outcome
    }

    /// A stroke that is refused stays open, so that nothing drawn is lost.
    pub async fn end(&mut self, maps: &Maps, queue: &Queue, actor: &str) -> Result<EditAnswer, Problem> {
        let open = self.open.as_mut().ok_or_else(none_open)?;
        open.over = None;
        let answer =
            maps.submit(queue, Work::Stroke(Arc::clone(&open.stroke)), open.options.clone(), actor).await?;
        self.open = None;
        Ok(answer)
    }

    pub fn cancel(&mut self) {
        self.open = None;
    }

    /// The draft that the open stroke goes into, if a stroke is open.
    pub fn draft(&self) -> Option<Option<&str>> {
        self.open.as_ref().map(|open| open.options.draft.as_deref())
    }

    /// The map with the stroke applied. While the map refuses the stroke, that is the map alone.
    pub fn applied_to(&mut self, map: &Map, map_view: &MapView) -> Map {
        let Some(open) = &mut self.open else { return map.clone() };
        let mut stroke = open.stroke.lock();
        if open.over.as_ref() != Some(map_view) && stroke.rebase(map).is_err() {
            return map.clone();
        }
        open.over = Some(map_view.clone());
        stroke.preview().clone()
    }
}

fn only_edit(edits: Vec<Edit>) -> Result<Edit, Problem> {
    let is_a_batch = |_| Problem::invalid("a stroke is one edit: send a batch as an edit frame");
    edits.try_into().map(|[edit]: [Edit; 1]| edit).map_err(is_a_batch)
}

fn none_open() -> Problem {
    Problem::invalid("no stroke is open: send stroke-begin first")
}
