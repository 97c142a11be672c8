//! Joins the layers that undo can no longer reach, so that a step costs the same however long the draft is.

use std::collections::{BTreeMap, BTreeSet};

use super::state::State;

/// Layers are joined this many at a time, so that the joined record is written once and never again.
const RUN: usize = 64;

impl State {
    /// The lowest full run of layers that were made on one revision, and of which only the last can become
    /// the top or lie beneath another layer. Lowest first.
    pub(super) fn joinable_run(&self) -> Option<Vec<u32>> {
        let tops: BTreeSet<u32> = self.tops().collect();
        if self.layers.len() < tops.len() + RUN {
            return None;
        }
        let mut layers_above = BTreeMap::<u32, usize>::new();
        self.layers.values().for_each(|layer| *layers_above.entry(layer.beneath).or_default() += 1);
        let mut run: Vec<u32> = Vec::new();
        for (&number, layer) in &self.layers {
            let continues = run.last().is_some_and(|last| {
                layer.beneath == *last
                    && layer.since == self.layers[last].since
                    && layers_above[last] == 1
                    && !tops.contains(last)
            });
            if !continues {
                run.clear();
            }
            run.extend((layer.joined == 0 && layer.outdated.is_none()).then_some(number));
            if run.len() == RUN {
                return Some(run);
            }
        }
        None
    }

    /// Has the last of some consecutive layers stand for them all.
    pub(super) fn join(&mut self, layers: &[u32]) {
        let beneath = self.layers[&layers[0]].beneath;
        let last = layers[layers.len() - 1];
        self.layers.entry(last).and_modify(|it| (it.beneath, it.joined) = (beneath, layers.len()));
    }
}
