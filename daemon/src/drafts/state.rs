//! A draft's stack of nodes and its undo list, which name their patches by number. It is stored as JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use spawnite_protocol::Revision;

use crate::{game::Branch, history::now_in_milliseconds};

/// The number of no node: a draft whose top is this has nothing unsaved.
pub const ROOT: u32 = 0;

#[derive(Clone, Serialize, Deserialize)]
pub struct State {
    pub name: String,
    pub actor: String,
    pub branch: Branch,
    /// Milliseconds since 1970.
    pub updated: i64,
    /// Counts the changes to it.
    #[serde(default)]
    pub changes: u64,
    pub last_saved: Revision,
    pub(super) top: u32,
    #[serde(rename = "layers")]
    pub(super) nodes: BTreeMap<u32, Node>,
    pub(super) undo: Vec<Step>,
    pub(super) redo: Vec<Step>,
    #[serde(rename = "numbered")]
    pub(super) last_number: u32,
}

/// One patch of the stack. The stacks that undo and redo can reach share their lower nodes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Node {
    #[serde(rename = "beneath")]
    pub parent: u32,
    /// A later commit that writes its samples conflicts with it.
    pub since: Revision,
    /// For a saved step reversed: the patch of where the map no longer held that step's values.
    pub outdated: Option<u32>,
    /// How many steps were joined to make it, or 0 if it is as its step made it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub joined: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    pub summary: String,
    #[serde(rename = "record")]
    pub patch: u32,
    /// Once it is saved, reversing it conflicts with any later commit on its samples.
    pub since: Revision,
    #[serde(rename = "way_back")]
    pub action: UndoAction,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum UndoAction {
    /// Make this node the top.
    Top(u32),
    /// It has been saved, so its values must be applied.
    Saved,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

impl State {
    pub fn new(name: &str, actor: &str, branch: &Branch, revision: Revision) -> Self {
        Self {
            name: name.into(),
            actor: actor.into(),
            branch: branch.clone(),
            updated: now_in_milliseconds(),
            changes: 0,
            last_saved: revision,
            top: ROOT,
            nodes: BTreeMap::new(),
            undo: Vec::new(),
            redo: Vec::new(),
            last_number: ROOT,
        }
    }

    /// For a map whose revisions have been numbered anew.
    pub fn renumber(&mut self, new: impl Fn(Revision) -> Revision) {
        let nodes = self.nodes.values_mut().map(|node| &mut node.since);
        let steps = self.undo.iter_mut().chain(&mut self.redo).map(|step| &mut step.since);
        nodes.chain(steps).chain([&mut self.last_saved]).for_each(|revision| *revision = new(*revision));
    }

    /// Whether every stack leads down to the map.
    pub(super) fn is_whole(&self) -> bool {
        let is_layer = |number| number == ROOT || self.nodes.contains_key(&number);
        self.nodes.iter().all(|(number, node)| node.parent < *number && is_layer(node.parent))
            && self.tops().all(is_layer)
    }

    /// A node and all beneath it, from the top down.
    pub(super) fn stack(&self, top: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(top), |number| Some(self.nodes.get(number)?.parent))
            .take_while(|&number| number != ROOT)
    }

    pub(super) fn unsaved_steps(&self) -> usize {
        self.stack(self.top).map(|number| self.nodes[&number].joined.max(1)).sum()
    }

    /// The top, and each node that undo or redo could make the top.
    pub(super) fn tops(&self) -> impl Iterator<Item = u32> {
        let action = |step: &Step| if let UndoAction::Top(top) = step.action { Some(top) } else { None };
        self.steps().filter_map(action).chain([self.top])
    }

    /// The patches of the nodes, which conflicts are judged by.
    pub(super) fn node_patches(&self) -> impl Iterator<Item = u32> {
        self.nodes.iter().flat_map(|(number, node)| [*number].into_iter().chain(node.outdated))
    }

    pub(super) fn patches(&self) -> BTreeSet<u32> {
        self.node_patches().chain(self.steps().map(|step| step.patch)).collect()
    }

    /// Drops the nodes that no undo or redo can reach.
    pub(super) fn drop_unreachable_nodes(&mut self) {
        let mut reached = BTreeSet::new();
        for top in self.tops() {
            self.stack(top).find(|&number| !reached.insert(number));
        }
        self.nodes.retain(|number, _| reached.contains(number));
    }

    fn steps(&self) -> impl Iterator<Item = &Step> {
        self.undo.iter().chain(&self.redo)
    }
}
