//! Joins the nodes that undo can no longer reach, so that a step costs the same however long the draft is.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use spawnite_protocol::Problem;
use spawnite_terrain::Patch;

use super::Draft;
use crate::{
    drafts::{state::State, store::DraftStore},
    undo::Overlaps,
};

/// Nodes are joined this many at a time, so that the joined patch is written once and never again.
const RUN: usize = 64;

impl Draft {
    /// Joins a run of old nodes, if there is one.
    pub fn compact(&mut self, store: &DraftStore) -> Result<(), Problem> {
        let Some(run) = self.state.joinable_run() else { return Ok(()) };
        let (mut start, mut joined) = (0, self.patch(run[0], store)?);
        for (index, &number) in run.iter().enumerate().skip(1) {
            let next = self.patch(number, store)?;
            joined = joined.then(&next).unwrap_or_else(|| {
                self.replace_nodes(&run[std::mem::replace(&mut start, index)..index], &joined);
                next
            });
        }
        self.replace_nodes(&run[start..], &joined);
        self.prune();
        Ok(())
    }

    fn replace_nodes(&mut self, nodes: &[u32], joined: &Patch) {
        let (last, mut conflicts) = (nodes[nodes.len() - 1], Overlaps::default());
        nodes
            .iter()
            .filter_map(|number| self.conflicts.remove(number))
            .for_each(|own| conflicts.add_all(&own));
        self.conflicts.extend((!conflicts.is_empty()).then_some((last, conflicts)));
        self.write_sets.insert(last, Arc::new(joined.write_set().clone().compacted()));
        self.put_patch(last, joined);
        self.state.join(nodes);
    }
}

impl State {
    /// The lowest full run of nodes that were made on one revision, and of which only the last can become
    /// the top or lie beneath another node. Lowest first.
    fn joinable_run(&self) -> Option<Vec<u32>> {
        let tops: BTreeSet<u32> = self.tops().collect();
        if self.nodes.len() < tops.len() + RUN {
            return None;
        }
        let mut children = BTreeMap::<u32, usize>::new();
        self.nodes.values().for_each(|node| *children.entry(node.parent).or_default() += 1);
        let mut run: Vec<u32> = Vec::new();
        for (&number, node) in &self.nodes {
            let continues = run.last().is_some_and(|last| {
                node.parent == *last
                    && node.since == self.nodes[last].since
                    && children[last] == 1
                    && !tops.contains(last)
            });
            if !continues {
                run.clear();
            }
            run.extend((node.joined == 0 && node.outdated.is_none()).then_some(number));
            if run.len() == RUN {
                return Some(run);
            }
        }
        None
    }

    /// Replaces consecutive nodes with the last of them.
    fn join(&mut self, nodes: &[u32]) {
        let parent = self.nodes[&nodes[0]].parent;
        let last = nodes[nodes.len() - 1];
        self.nodes.entry(last).and_modify(|it| (it.parent, it.joined) = (parent, nodes.len()));
    }
}
