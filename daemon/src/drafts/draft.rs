use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use spawnite_protocol::{Problem, Revision, limits};
use spawnite_terrain::{Change, Map, NameCollisions, Patch, WriteSet};

use super::{
    folds::{Edition, Fold, Folds},
    state::{BARE, Layer, State, Step, WayBack},
    store::{DraftStore, Packed, Update, damaged},
};
use crate::history::{Overlaps, answers::Receipt, from_json, now_in_milliseconds, to_json};

/// Unsaved work on one map: a stack of layers of values, and an undo list that moves its top.
///
/// Undo and redo only move the top, so undoing a sample's first write uncovers whatever is committed
/// there. Once a step has been saved, undoing it lays its old values on as a new layer.
///
/// The layers' and the steps' records stay in the store until one is needed.
#[derive(Clone)]
pub struct Draft {
    pub id: i64,
    pub state: State,
    /// As [`DraftStore::list`] gave it when this was last stored or loaded.
    pub writes: i64,
    /// By layer: the commits that have written over it.
    hits: BTreeMap<u32, Overlaps>,
    /// Where its own actor has undone or redone commits beneath it, which is no conflict.
    own_reversals: Option<WriteSet>,
    /// It always has the top's.
    folds: Folds,
    /// Of the layers' records.
    write_sets: BTreeMap<u32, Arc<WriteSet>>,
    /// Of the records that wrote entries.
    outlines: BTreeMap<u32, Arc<Patch>>,
    unstored: BTreeMap<u32, Arc<Packed>>,
}

/// The committed map and its revision, and the draft laid over it.
pub struct Footing<'a> {
    pub committed: &'a Map,
    pub revision: Revision,
    pub preview: &'a Map,
}

/// A commit, as a draft above it needs to know it.
pub struct CommitBeneath<'a> {
    pub actor: &'a str,
    pub revision: Revision,
    pub write_set: &'a WriteSet,
    /// It is an undo or a redo.
    pub is_reversal: bool,
}

impl Draft {
    pub fn new(id: i64, state: State) -> Self {
        let (hits, folds, write_sets, outlines, unstored) = Default::default();
        Self { id, state, writes: 0, hits, own_reversals: None, folds, write_sets, outlines, unstored }
    }

    /// Also gives the answer to its latest request that had an id.
    pub fn load(store: &DraftStore, id: i64, writes: i64) -> Result<(Self, Option<Receipt>), Problem> {
        let (state, receipt) = store.state(id)?;
        let state = from_json(&state).ok().filter(State::is_whole).ok_or_else(damaged)?;
        let mut draft = Self { writes, ..Self::new(id, state) };
        let of_layers: BTreeSet<u32> = draft.state.layer_records().collect();
        for number in draft.state.records() {
            let write_set = store.write_set(id, number)?;
            if write_set.has_entries() {
                draft.outlines.extend(store.record(id, number)?.outline().map(|it| (number, Arc::new(it))));
            }
            draft
                .write_sets
                .extend(of_layers.contains(&number).then(|| (number, Arc::new(write_set.compacted()))));
        }
        draft.fold_top(store)?;
        Ok((draft, receipt))
    }

    /// Stores it as one of a map's drafts, and removes others in the same step.
    pub fn store(
        &mut self,
        store: &DraftStore,
        map: &str,
        removed: &[i64],
        receipt: Option<&Receipt>,
    ) -> Result<(), Problem> {
        let update = Update {
            id: self.id,
            branch: &self.state.branch,
            state: to_json(&self.state),
            new_records: self.unstored.iter().map(|(number, packed)| (*number, &**packed)).collect(),
            kept_records: self.state.records(),
        };
        self.writes = store.write(map, Some(update), removed, receipt)?;
        self.unstored.clear();
        Ok(())
    }

    /// Differs after any change to it, and from that of any other draft.
    pub fn version(&self) -> String {
        format!("{:x}-{}", self.id, self.state.changes)
    }

    pub fn is_saved(&self) -> bool {
        self.state.top == BARE
    }

    /// Its unsaved work, to be laid in this order.
    pub fn records(&self) -> impl Iterator<Item = &Patch> + Clone {
        self.folds.get(self.state.top).into_iter().flat_map(|fold| fold.records.iter().map(Arc::as_ref))
    }

    /// The unsaved layers' numbers, newest first, each with the revision that it was made on.
    pub fn layers(&self) -> impl Iterator<Item = (u32, Revision)> {
        self.state.stack(self.state.top).map(|number| (number, self.state.layers[&number].since))
    }

    pub fn record(&self, number: u32, store: &DraftStore) -> Result<Patch, Problem> {
        match self.unstored.get(&number) {
            Some(packed) => packed.unpack().ok_or_else(damaged),
            None => store.record(self.id, number),
        }
    }

    pub fn unsaved(&self) -> Option<WriteSet> {
        self.records().map(|record| record.write_set().clone()).reduce(|mut all, write_set| {
            all.add(&write_set);
            all
        })
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.state.undo.last().map(|step| &*step.summary)
    }

    /// The number of the record of the step that undo would take back.
    pub fn latest_step(&self) -> Option<u32> {
        Some(self.state.undo.last()?.record)
    }

    /// The summary of the one step that is all its unsaved work, if there is such a step.
    pub fn only_step(&self) -> Option<&str> {
        let last = self.state.undo.last().filter(|step| matches!(step.way_back, WayBack::Top(BARE)))?;
        (self.state.unsaved_steps() == 1).then_some(&*last.summary)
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
        if self.state.unsaved_steps() >= limits::UNSAVED_STEPS {
            return Err(Problem::limit(format!(
                "the draft holds {} unsaved steps, which is the limit: save it",
                limits::UNSAVED_STEPS
            )));
        }
        let (record, old_top) = (Patch::of(change), self.state.top);
        self.lay(change, record.write_set().clone(), footing.revision, None, footing);
        self.add_step(&record, summary, footing.revision, old_top);
        Ok(())
    }

    /// Drops the unsaved work, as one step.
    pub fn reset(&mut self, footing: &Footing) {
        let since = self.layers().map(|(_, since)| since).fold(footing.revision, Revision::min);
        let old_top = self.move_top(BARE);
        let record = Patch::of(&Change::between(footing.preview, footing.committed));
        self.add_step(&record, "dropped the unsaved edits", since, old_top);
    }

    /// Drops the unsaved work and the undo list.
    pub fn reload(&mut self) {
        self.move_top(BARE);
        (self.state.undo, self.state.redo, self.own_reversals) = Default::default();
        self.tidy();
    }

    /// Undoes or redoes a step, and returns its summary. None if there is no such step.
    pub fn step(
        &mut self,
        is_redo: bool,
        footing: &Footing,
        store: &DraftStore,
    ) -> Result<Option<String>, Problem> {
        let Some(mut step) = if is_redo { &mut self.state.redo } else { &mut self.state.undo }.pop() else {
            return Ok(None);
        };
        let old_top = self.state.top;
        match step.way_back {
            WayBack::Top(top) => {
                self.move_top(top);
                self.fold_top(store)?;
            }
            WayBack::Saved => {
                let (record, map) = (self.record(step.record, store)?, footing.preview);
                let record = if is_redo { record.reversed() } else { record };
                let change = record.undo(map)?;
                // Keeping heights over a moved base rewrites their offsets, and is no one's work.
                let replaced = record.written_values_changed(map).without(&record.base_moved(map));
                let outdated =
                    (!replaced.is_empty()).then(|| self.keep_for_layer(&Patch::over(map, map, replaced)));
                self.lay(&change, WriteSet::of(&change), step.since, outdated, footing);
            }
        }
        step.way_back = WayBack::Top(old_top);
        let summary = step.summary.clone();
        if is_redo { &mut self.state.undo } else { &mut self.state.redo }.push(step);
        self.tidy();
        Ok(Some(summary))
    }

    /// The map holds its work now. The undo list stays.
    pub fn saved(&mut self, revision: Revision, store: &DraftStore) {
        let is_hit = |number: &u32| self.hits.contains_key(number);
        let overruled =
            self.state.stack(self.state.top).filter(is_hit).map(|it| WriteSet::clone(&self.write_sets[&it]));
        let overruled = overruled.reduce(|mut all, write_set| {
            all.add(&write_set);
            all
        });
        self.move_top(BARE);
        (self.state.last_saved, self.own_reversals) = (revision, None);
        for step in self.state.undo.iter_mut().chain(&mut self.state.redo) {
            // A conflict that Save anyway settled is not raised again.
            let meets = |all: &WriteSet| {
                store.write_set(self.id, step.record).is_ok_and(|it| !all.meeting(&it).is_empty())
            };
            if overruled.as_ref().is_some_and(meets) {
                step.since = revision;
            }
            step.way_back = WayBack::Saved;
        }
        self.tidy();
    }

    /// The draft with a commit's conflicts noted, if it has any. Undone layers count, since they may be redone.
    pub fn after_commit(&self, commit: &CommitBeneath) -> Option<Self> {
        let earlier = self.state.layers.iter().filter(|(_, layer)| layer.since < commit.revision);
        let met = earlier.map(|(number, _)| (*number, self.write_sets[number].meeting(commit.write_set)));
        let mut draft = None;
        for (layer, write_set) in met.filter(|(_, met)| !met.is_empty()) {
            let draft = draft.get_or_insert_with(|| self.clone());
            if commit.is_reversal && commit.actor == self.state.actor {
                draft.own_reversals.get_or_insert_with(|| write_set.clone()).add(&write_set);
            } else {
                draft.hits.entry(layer).or_default().add(
                    commit.actor,
                    Some(commit.revision),
                    &write_set.compacted(),
                );
            }
        }
        draft
    }

    /// For a draft that is brought to another branch, whose commits are not the ones that it met.
    pub fn forget_commits(&mut self) {
        (self.hits, self.own_reversals) = Default::default();
    }

    /// Who has written over its unsaved work.
    pub fn overlaps(&self, committed: &Map) -> Overlaps {
        let mut all = Overlaps::default();
        let mut layers: Vec<u32> = self.state.stack(self.state.top).collect();
        layers.reverse();
        layers.iter().filter_map(|number| self.hits.get(number)).for_each(|hits| all.add_all(hits));
        // What git did, or what was done while the daemon was stopped, shows in the values alone.
        let outdated = layers.iter().filter_map(|number| self.state.layers[number].outdated);
        let outdated = outdated.map(|number| WriteSet::clone(&self.write_sets[&number]));
        for write_set in outdated.chain(self.records().map(|record| record.covered_values_changed(committed)))
        {
            all.add_unexplained(
                self.own_reversals.iter().fold(write_set, |write_set, own| write_set.without(own)),
            );
        }
        all
    }

    /// The draft with new names for the props and edit layers that it added, if the map has gained others of those names.
    pub fn without_name_collisions(&self, map: &Map, store: &DraftStore) -> Result<Option<Self>, Problem> {
        let layers = self.state.layers.keys().filter_map(|number| self.outlines.get(number));
        let Some(collisions) =
            NameCollisions::find(layers.map(Arc::as_ref), self.outlines.values().map(Arc::as_ref), map)
        else {
            return Ok(None);
        };
        let (mut draft, given_up) = (Self { folds: Folds::default(), ..self.clone() }, collisions.given_up());
        for number in self.state.records() {
            if collisions.is_in(&store.write_set(self.id, number)?) {
                let renamed = collisions.rename_in(&store.record(self.id, number)?);
                draft
                    .write_sets
                    .entry(number)
                    .and_modify(|it| *it = Arc::new(renamed.write_set().clone().compacted()));
                draft.keep_as(number, &renamed);
            }
        }
        draft.hits.values_mut().for_each(|hits| hits.forget(&given_up));
        draft.hits.retain(|_, hits| !hits.is_empty());
        draft.fold_top(store)?;
        Ok(Some(draft))
    }

    /// Joins a run of old layers, if there is one.
    pub fn compact(&mut self, store: &DraftStore) -> Result<(), Problem> {
        let Some(run) = self.state.joinable_run() else { return Ok(()) };
        let (mut start, mut joined) = (0, self.record(run[0], store)?);
        for (index, &number) in run.iter().enumerate().skip(1) {
            let next = self.record(number, store)?;
            joined = joined.then(&next).unwrap_or_else(|| {
                self.replace_layers(&run[std::mem::replace(&mut start, index)..index], &joined);
                next
            });
        }
        self.replace_layers(&run[start..], &joined);
        self.tidy();
        Ok(())
    }

    /// The map with the draft laid over it, if that was made on this edition of the map.
    pub fn known_preview(&self, edition: Edition) -> Option<Map> {
        self.folds.preview(self.state.top, edition)
    }

    pub fn remember_preview(&mut self, edition: Edition, preview: &Map) {
        self.folds.remember_preview(self.state.top, edition, preview);
    }

    pub fn note_change(&mut self) {
        (self.state.updated, self.state.changes) = (now_in_milliseconds(), self.state.changes + 1);
    }

    fn lay(
        &mut self,
        change: &Change,
        write_set: WriteSet,
        since: Revision,
        outdated: Option<u32>,
        footing: &Footing,
    ) {
        let record = Patch::over(footing.committed, change.after(), write_set);
        let (number, beneath) = (self.keep_for_layer(&record), self.state.top);
        self.state.layers.insert(number, Layer { beneath, since, outdated, joined: 0 });
        self.folds.put(number, self.folds.get(beneath).cloned().unwrap_or_default().under(record));
        self.move_top(number);
    }

    fn replace_layers(&mut self, layers: &[u32], joined: &Patch) {
        let (last, mut hits) = (layers[layers.len() - 1], Overlaps::default());
        layers.iter().filter_map(|number| self.hits.remove(number)).for_each(|own| hits.add_all(&own));
        self.hits.extend((!hits.is_empty()).then_some((last, hits)));
        self.write_sets.insert(last, Arc::new(joined.write_set().clone().compacted()));
        self.keep_as(last, joined);
        self.state.join(layers);
    }

    /// Makes the top's fold, from the nearest one beneath it that is at hand.
    fn fold_top(&mut self, store: &DraftStore) -> Result<(), Problem> {
        let nearest = self.state.stack(self.state.top).find(|&number| self.folds.get(number).is_some());
        let missing: Vec<u32> =
            self.state.stack(self.state.top).take_while(|&it| Some(it) != nearest).collect();
        let mut fold: Fold = nearest.and_then(|number| self.folds.get(number)).cloned().unwrap_or_default();
        let tops: BTreeSet<u32> = self.state.tops().collect();
        for number in missing.into_iter().rev() {
            fold = fold.under(self.record(number, store)?);
            if tops.contains(&number) {
                self.folds.put(number, fold.clone());
            }
        }
        Ok(())
    }

    fn add_step(&mut self, record: &Patch, summary: &str, since: Revision, old_top: u32) {
        let (record, way_back) = (self.keep(record), WayBack::Top(old_top));
        self.state.undo.push(Step { summary: summary.into(), record, since, way_back });
        self.state.undo.drain(..self.state.undo.len().saturating_sub(limits::DRAFT_UNDO_STEPS));
        self.state.redo.clear();
        self.tidy();
    }

    /// Returns the old top.
    fn move_top(&mut self, top: u32) -> u32 {
        self.note_change();
        std::mem::replace(&mut self.state.top, top)
    }

    fn keep_for_layer(&mut self, record: &Patch) -> u32 {
        let number = self.keep(record);
        self.write_sets.insert(number, Arc::new(record.write_set().clone().compacted()));
        number
    }

    fn keep(&mut self, record: &Patch) -> u32 {
        self.state.numbered += 1;
        self.keep_as(self.state.numbered, record);
        self.state.numbered
    }

    fn keep_as(&mut self, number: u32, record: &Patch) {
        self.unstored.insert(number, Arc::new(Packed::of(record)));
        self.outlines.extend(record.outline().map(|outline| (number, Arc::new(outline))));
    }

    /// Lets go of all that nothing leads to any more.
    fn tidy(&mut self) {
        self.state.drop_unreachable_layers();
        let (records, tops) = (self.state.records(), self.state.tops().collect::<BTreeSet<_>>());
        self.folds.retain(|number| tops.contains(&number));
        self.hits.retain(|number, _| records.contains(number));
        self.write_sets.retain(|number, _| records.contains(number));
        self.outlines.retain(|number, _| records.contains(number));
        self.unstored.retain(|number, _| records.contains(number));
    }
}
