use axum::extract::ws::Utf8Bytes;
use spawnite_protocol::{
    Problem, Revision,
    json::Object,
    limits,
    socket::{Grids, ServerFrame},
};

use crate::maps::{
    Snapshot,
    deltas::{CommitHeader, encode},
};

pub type Frames = Box<dyn Iterator<Item = Utf8Bytes> + Send>;

/// Keeps a client's copy of the map's file up to date.
pub struct Follower {
    grids: Grids,
    /// The revision that the client holds.
    held: Option<Revision>,
    has_begun: bool,
    sent: Option<Problem>,
}

impl Follower {
    pub fn new(grids: Grids, held: Option<Revision>) -> Self {
        Self { grids, held, has_begun: false, sent: None }
    }

    /// The deltas that the client lacks, or None if it needs a snapshot.
    pub fn deltas(&mut self, now: &Snapshot) -> Option<Vec<Utf8Bytes>> {
        if now.file.is_none() {
            return Some(Vec::new());
        }
        let held = self.held.replace(now.revision);
        // A map's region files may number its palette otherwise each time that it is opened.
        let is_resumed = !std::mem::replace(&mut self.has_begun, true);
        let has_regions = now.file.as_ref().is_some_and(|file| file.regions().is_some());
        let held = held.filter(|&held| !(is_resumed && has_regions && held <= now.opened_at))?;
        if held == now.revision { Some(Vec::new()) } else { now.deltas.since(held, self.grids) }
    }

    /// The whole map. A large one's frames are made as they are taken.
    pub fn snapshot(&self, now: &Snapshot, epoch: &str) -> Frames {
        let Some(file) = &now.file else { return Box::new(std::iter::empty()) };
        let frame = |json: serde_json::Value, more| {
            let mut map: Object = serde_json::from_value(json).unwrap_or_default();
            map.extend(file.revision().map(|_| ("revision".to_owned(), now.revision.0.into())));
            encode(&ServerFrame::Snapshot { revision: now.revision, epoch: epoch.into(), map, more })
        };
        let whole = match self.grids {
            Grids::None => Some(frame(file.map().fields(), false)),
            Grids::All => file
                .map()
                .to_json(limits::FRAME_BYTES)
                .map(|json| frame(json, false))
                .filter(|it| it.len() <= limits::FRAME_BYTES),
        };
        if let Some(whole) = whole {
            return Box::new(std::iter::once(whole));
        }
        let heading = CommitHeader {
            revision: now.revision,
            actor: "file".into(),
            summary: "the rest of the snapshot".into(),
        };
        Box::new(
            std::iter::once(frame(file.map().fields(), true))
                .chain(heading.frames(Vec::new(), file.map().patches())),
        )
    }

    /// A status frame, if what stands in the way of edits has changed.
    pub fn status(&mut self, problem: Option<Problem>) -> Option<ServerFrame> {
        (self.sent != problem).then(|| {
            self.sent.clone_from(&problem);
            ServerFrame::Status { problem }
        })
    }
}
