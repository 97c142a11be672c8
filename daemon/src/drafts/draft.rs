use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use spawnite_protocol::{Problem, Revision, limits};
use spawnite_terrain::{Change, Map, Namesakes, Record, Touch};

use crate::{
    game::Branch,
    history::{Overlaps, now_in_milliseconds},
};

/// The number of no layer: a draft whose top is this has nothing unsaved.
const BARE: u32 = 0;

/// Unsaved work on one map: a stack of layers of values, and an undo list that moves its top.
///
/// Undo and redo only move the top, so undoing a sample's first write uncovers whatever is committed
/// there. Once a step has been saved, undoing it lays its old values on as a new layer.
#[derive(Clone)]
pub struct Draft {
    pub id: i64,
    pub state: State,
    /// By number: the layers' values, and what the steps did.
    pub records: BTreeMap<u32, Arc<Record>>,
    /// By layer: the commits that have written over it.
    pub hits: BTreeMap<u32, Overlaps>,
    /// All the layers as one, where that is known, so that laying them costs the same however many they are.
    pub merged: Option<Arc<Record>>,
}

/// All of a draft but its records. It is stored as JSON.
#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub name: String,
    pub actor: String,
    pub branch: Branch,
    /// Milliseconds since 1970.
    pub updated: i64,
    pub last_saved: Revision,
    top: u32,
    layers: BTreeMap<u32, Layer>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    numbered: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Layer {
    beneath: u32,
    /// A later commit that writes its samples conflicts with it.
    since: Revision,
    /// For a saved step reversed: the record of where the map no longer held that step's values.
    outdated: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Step {
    summary: String,
    record: u32,
    /// Once it is saved, reversing it conflicts with any later commit on its samples.
    since: Revision,
    way_back: WayBack,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum WayBack {
    /// Make this layer the top.
    Top(u32),
    /// The map has taken it in, so its values must be laid on.
    Saved,
}

/// The committed map and its revision, and the draft laid over it.
pub struct Footing<'a> {
    pub committed: &'a Map,
    pub revision: Revision,
    pub preview: &'a Map,
}

impl Draft {
    pub fn new(id: i64, name: &str, actor: &str, branch: &Branch, revision: Revision) -> Self {
        let state = State {
            name: name.into(),
            actor: actor.into(),
            branch: branch.clone(),
            updated: now_in_milliseconds(),
            last_saved: revision,
            top: BARE,
            layers: BTreeMap::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            numbered: BARE,
        };
        Self { id, state, records: BTreeMap::new(), hits: BTreeMap::new(), merged: None }
    }

    /// None if the state and the records do not fit together.
    pub fn restored(id: i64, state: State, records: BTreeMap<u32, Arc<Record>>) -> Option<Self> {
        let is_whole = state
            .layers
            .iter()
            .all(|(number, layer)| records.contains_key(number) && layer.beneath < *number)
            && state.undo.iter().chain(&state.redo).all(|step| records.contains_key(&step.record));
        is_whole.then(|| Self { id, state, records, hits: BTreeMap::new(), merged: None })
    }

    pub fn is_saved(&self) -> bool {
        self.state.top == BARE
    }

    /// The unsaved layers by number, lowest first.
    pub fn layers(&self) -> Vec<(u32, &Record)> {
        let mut layers: Vec<_> = self
            .stack(self.state.top)
            .filter_map(|number| Some((number, &**self.records.get(&number)?)))
            .collect();
        layers.reverse();
        layers
    }

    /// The revision of the map that a layer was made on.
    pub fn made_at(&self, layer: u32) -> Option<Revision> {
        Some(self.state.layers.get(&layer)?.since)
    }

    /// Where a layer reversed a saved step whose values something else had replaced.
    pub fn outdated(&self, layer: u32) -> Option<&Touch> {
        Some(self.records.get(&self.state.layers.get(&layer)?.outdated?)?.touch())
    }

    pub fn unsaved(&self) -> Option<Touch> {
        let merged = self.merged.as_ref().map(|merged| merged.touch().clone());
        merged.or_else(|| {
            self.layers().into_iter().map(|(_, layer)| layer.touch().clone()).reduce(|mut all, touch| {
                all.add(&touch);
                all
            })
        })
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.state.undo.last().map(|step| &*step.summary)
    }

    /// The number and the record of the step that undo would take back.
    pub fn latest_step(&self) -> Option<(u32, Arc<Record>)> {
        let number = self.state.undo.last()?.record;
        Some((number, Arc::clone(self.records.get(&number)?)))
    }

    /// The summary of the one step that is all its unsaved work, if there is such a step.
    pub fn only_step(&self) -> Option<&str> {
        let last = self.state.undo.last().filter(|step| matches!(step.way_back, WayBack::Top(BARE)))?;
        (self.stack(self.state.top).count() == 1).then_some(&*last.summary)
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.state.redo.last().map(|step| &*step.summary)
    }

    /// The revision after which commits can bear on it.
    pub fn since(&self) -> Revision {
        self.state.layers.values().map(|layer| layer.since).fold(self.state.last_saved, Revision::min)
    }

    /// Takes a change that was made on its preview, as one step.
    pub fn write(&mut self, change: &Change, summary: &str, footing: &Footing) -> Result<(), Problem> {
        if self.stack(self.state.top).count() >= limits::UNSAVED_STEPS {
            return Err(Problem::limit(format!(
                "the draft holds {} unsaved steps, which is the limit: save it",
                limits::UNSAVED_STEPS
            )));
        }
        let (record, old_top) = (Record::of(change), self.state.top);
        self.lay(change, record.touch(), footing.revision, None, footing);
        self.add_step(record, summary, footing.revision, old_top);
        Ok(())
    }

    /// Drops the unsaved work, as one step.
    pub fn reset(&mut self, footing: &Footing) {
        let layers = self.stack(self.state.top).filter_map(|number| self.state.layers.get(&number));
        let since = layers.map(|layer| layer.since).fold(footing.revision, Revision::min);
        let old_top = self.move_top(BARE);
        let record = Record::of(&Change::between(footing.preview, footing.committed));
        self.add_step(record, "dropped the unsaved edits", since, old_top);
    }

    /// Drops the unsaved work and the undo list.
    pub fn reload(&mut self) {
        self.move_top(BARE);
        (self.state.undo, self.state.redo) = Default::default();
        self.tidy();
    }

    /// Undoes or redoes a step, and returns its summary. None if there is no such step.
    pub fn step(&mut self, is_redo: bool, footing: &Footing) -> Result<Option<String>, Problem> {
        let Some(mut step) = if is_redo { &mut self.state.redo } else { &mut self.state.undo }.pop() else {
            return Ok(None);
        };
        let old_top = self.state.top;
        match step.way_back {
            WayBack::Top(top) => drop(self.move_top(top)),
            WayBack::Saved => {
                let (record, map) = (&self.records[&step.record], footing.preview);
                let record = if is_redo { record.reversed() } else { Record::clone(record) };
                let change = record.undo(map)?;
                // Keeping heights over a moved base rewrites their offsets, and is no one's work.
                let replaced = record.written_values_changed(map).without(&record.base_moved(map));
                let outdated = (!replaced.is_empty()).then(|| self.keep(Record::over(map, map, replaced)));
                self.lay(&change, &Touch::of(&change), step.since, outdated, footing);
            }
        }
        step.way_back = WayBack::Top(old_top);
        let summary = step.summary.clone();
        if is_redo { &mut self.state.undo } else { &mut self.state.redo }.push(step);
        self.tidy();
        Ok(Some(summary))
    }

    /// The map holds its work now. The undo list stays.
    pub fn saved(&mut self, revision: Revision) {
        let old_top = self.move_top(BARE);
        let overruled: Vec<&Record> = (self.stack(old_top))
            .filter(|number| self.hits.contains_key(number))
            .filter_map(|number| Some(&**self.records.get(&number)?))
            .collect();
        self.state.last_saved = revision;
        for step in self.state.undo.iter_mut().chain(&mut self.state.redo) {
            // A conflict that Save anyway settled is not raised again.
            let touch = self.records[&step.record].touch();
            if overruled.iter().any(|layer| !layer.touch().meeting(touch).is_empty()) {
                step.since = revision;
            }
            step.way_back = WayBack::Saved;
        }
        self.tidy();
    }

    /// Where a commit wrote over its layers, undone ones included since they may be redone.
    pub fn hits_of(&self, revision: Revision, touch: &Touch) -> Vec<(u32, Touch)> {
        let earlier = self.state.layers.iter().filter(|(_, layer)| layer.since < revision);
        let met = earlier
            .filter_map(|(number, _)| Some((*number, self.records.get(number)?.touch().meeting(touch))));
        met.filter(|(_, met)| !met.is_empty()).collect()
    }

    pub fn take_hits(&mut self, actor: &str, revision: Revision, hits: &[(u32, Touch)]) {
        hits.iter().for_each(|(layer, touch)| {
            self.hits.entry(*layer).or_default().add(actor, Some(revision), touch)
        });
    }

    /// The draft with new names for the props and edit layers that it added, if the map has gained others of those names.
    pub fn apart_from(&self, map: &Map) -> Option<Self> {
        let layers = self.state.layers.keys().filter_map(|number| self.records.get(number));
        let namesakes =
            Namesakes::find(layers.map(Arc::as_ref), self.records.values().map(Arc::as_ref), map)?;
        let (mut draft, given_up) = (Self { merged: None, ..self.clone() }, namesakes.given_up());
        draft.records.values_mut().for_each(|record| *record = Arc::new(namesakes.rename_in(record)));
        draft.hits.values_mut().for_each(|hits| hits.forget(&given_up));
        draft.hits.retain(|_, hits| !hits.is_empty());
        Some(draft)
    }

    fn lay(
        &mut self,
        change: &Change,
        touch: &Touch,
        since: Revision,
        outdated: Option<u32>,
        footing: &Footing,
    ) {
        let is_on_one_grid = self.merged.as_ref().map_or_else(
            || self.layers().iter().all(|(_, layer)| !layer.needs_resampling(footing.committed)),
            |merged| !merged.needs_resampling(footing.committed),
        );
        let mut all = self.unsaved().unwrap_or_else(|| touch.clone());
        all.add(touch);
        let number = self.keep(Record::over(footing.committed, change.after(), touch.clone()));
        self.state.layers.insert(number, Layer { beneath: self.state.top, since, outdated });
        self.move_top(number);
        self.merged = is_on_one_grid.then(|| Arc::new(Record::over(footing.committed, change.after(), all)));
    }

    fn add_step(&mut self, record: Record, summary: &str, since: Revision, old_top: u32) {
        let (record, way_back) = (self.keep(record), WayBack::Top(old_top));
        self.state.undo.push(Step { summary: summary.into(), record, since, way_back });
        self.state.undo.drain(..self.state.undo.len().saturating_sub(limits::DRAFT_UNDO_STEPS));
        self.state.redo.clear();
        self.tidy();
    }

    /// Returns the old top.
    fn move_top(&mut self, top: u32) -> u32 {
        (self.merged, self.state.updated) = (None, now_in_milliseconds());
        std::mem::replace(&mut self.state.top, top)
    }

    fn keep(&mut self, record: Record) -> u32 {
        self.state.numbered += 1;
        self.records.insert(self.state.numbered, Arc::new(record));
        self.state.numbered
    }

    /// A layer and all beneath it, from the top down.
    fn stack(&self, top: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(top), |number| Some(self.state.layers.get(number)?.beneath))
            .take_while(|&number| number != BARE)
    }

    /// Lets go of the layers and records that nothing leads to any more.
    fn tidy(&mut self) {
        let steps = || self.state.undo.iter().chain(&self.state.redo);
        let mut needed: std::collections::BTreeSet<u32> = steps().map(|step| step.record).collect();
        let tops =
            steps().filter_map(|step| if let WayBack::Top(top) = step.way_back { Some(top) } else { None });
        for top in tops.chain([self.state.top]) {
            self.stack(top).find(|&number| !needed.insert(number));
        }
        self.state.layers.retain(|number, _| needed.contains(number));
        needed.extend(self.state.layers.values().filter_map(|layer| layer.outdated));
        self.records.retain(|number, _| needed.contains(number));
        self.hits.retain(|number, _| needed.contains(number));
    }
}
