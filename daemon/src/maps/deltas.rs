//! Recent commits as ready-made frames. Subscribers read from this one log at their own pace, so a
//! slow one holds no memory of its own: when it falls off the end, it gets a snapshot.

use std::{collections::VecDeque, sync::Arc};

use axum::extract::ws::Utf8Bytes;
use spawnite_protocol::{
    Revision,
    edit::EditAnswer,
    limits,
    socket::{GridPatch, Grids, PatchOp, ServerFrame},
};
use spawnite_terrain::Change;

const MOST_DELTAS: usize = 2048;
const MOST_BYTES: usize = 16 << 20;
/// A change to more samples than this is as large as a snapshot, and is sent as one.
const MOST_SAMPLES: usize = 4_300_000;

pub struct Delta {
    /// The revision that it applies to.
    follows: Revision,
    with_grids: Option<Vec<Utf8Bytes>>,
    without_grids: Utf8Bytes,
}

/// What every frame of one commit repeats.
#[derive(Clone)]
pub struct CommitHeader {
    pub revision: Revision,
    pub actor: String,
    pub summary: String,
}

impl CommitHeader {
    /// For the commit that `answer` describes, which takes the revision after the answer's. The answer gets it too.
    pub fn next(actor: &str, answer: &mut EditAnswer) -> Self {
        answer.revision = answer.revision.next();
        Self { revision: answer.revision, actor: actor.into(), summary: answer.summary.clone() }
    }

    fn frame(&self, ops: Vec<PatchOp>, patches: Vec<GridPatch>, more: bool) -> Utf8Bytes {
        let (actor, summary) = (self.actor.clone(), self.summary.clone());
        encode(&ServerFrame::Delta { revision: self.revision, actor, summary, ops, patches, more })
    }

    /// One frame, or as many as it takes to keep each under the limit.
    pub fn frames(
        self,
        ops: Vec<PatchOp>,
        patches: impl Iterator<Item = GridPatch>,
    ) -> impl Iterator<Item = Utf8Bytes> {
        let (mut ops, mut patches) = (Some(ops), patches.peekable());
        let mut is_done = false;
        std::iter::from_fn(move || {
            if is_done {
                return None;
            }
            let ops = ops.take().unwrap_or_default();
            let mut bytes = self.frame(ops.clone(), Vec::new(), true).len();
            let mut taken = Vec::new();
            let is_alone = |taken: &[GridPatch]| taken.is_empty() && ops.is_empty();
            while let Some(patch) = patches
                .next_if(|patch| is_alone(&taken) || bytes + size_of_patch(patch) <= limits::FRAME_BYTES)
            {
                bytes += size_of_patch(&patch);
                taken.push(patch);
            }
            is_done = patches.peek().is_none();
            Some(self.frame(ops, taken, !is_done))
        })
    }
}

fn size_of_patch(patch: &GridPatch) -> usize {
    patch.grid.len() + 64 + patch.rows.iter().map(|row| row.len() + 3).sum::<usize>()
}

pub fn encode(frame: &ServerFrame) -> Utf8Bytes {
    serde_json::to_string(frame).unwrap_or_default().into()
}

impl Delta {
    pub fn new(follows: Revision, header: CommitHeader, change: &Change) -> Self {
        let (field_ops, changed) = (change.field_ops(), change.changed());
        let without_grids = header.frame(field_ops.clone(), Vec::new(), false);
        let frames = || header.frames([change.grid_ops(), field_ops].concat(), change.patches()).collect();
        Self {
            follows,
            with_grids: (changed.points + changed.cells <= MOST_SAMPLES).then(frames),
            without_grids,
        }
    }

    fn frames(&self, grids: Grids) -> Option<&[Utf8Bytes]> {
        match grids {
            Grids::All => self.with_grids.as_deref(),
            Grids::None => Some(std::slice::from_ref(&self.without_grids)),
        }
    }

    fn bytes(&self) -> usize {
        self.with_grids.iter().flatten().chain([&self.without_grids]).map(|frame| frame.len()).sum()
    }
}

#[derive(Clone, Default)]
pub struct DeltaLog {
    oldest_first: VecDeque<Arc<Delta>>,
    bytes: usize,
}

impl DeltaLog {
    /// The newest always stays, whatever its size.
    pub fn push(&mut self, delta: Delta) {
        self.bytes += delta.bytes();
        self.oldest_first.push_back(Arc::new(delta));
        while self.oldest_first.len() > 1
            && (self.oldest_first.len() > MOST_DELTAS || self.bytes > MOST_BYTES)
        {
            self.bytes -= self.oldest_first.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    /// The frames of every commit after a revision, unless some are gone.
    pub fn since(&self, revision: Revision, grids: Grids) -> Option<Vec<Utf8Bytes>> {
        let first = self.oldest_first.binary_search_by_key(&revision, |delta| delta.follows).ok()?;
        let frames: Option<Vec<&[Utf8Bytes]>> =
            self.oldest_first.range(first..).map(|delta| delta.frames(grids)).collect();
        Some(frames?.concat())
    }
}
