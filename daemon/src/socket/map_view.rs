use std::sync::Arc;

use spawnite_protocol::Problem;
use spawnite_terrain::Map;

use crate::{
    drafts::{DraftView, MapVersion},
    maps::Snapshot,
};

/// The ground that a socket sees: one state of the map, under one state of its draft.
#[derive(Clone)]
pub struct MapView {
    version: MapVersion,
    pub draft: Option<Arc<DraftView>>,
}

impl MapView {
    /// A draft that has not been begun on this branch shows the map as it is.
    pub fn of(now: &Snapshot, draft: Option<&str>) -> Self {
        Self {
            version: now.version(),
            draft: draft.and_then(|name| now.drafts.get(name, &now.branch)).cloned(),
        }
    }

    pub fn map<'a>(&'a self, committed: &'a Map) -> Result<&'a Map, Problem> {
        self.draft.as_ref().map_or(Ok(committed), |draft| draft.preview())
    }
}

impl PartialEq for MapView {
    fn eq(&self, other: &Self) -> bool {
        self.version == other.version
            && self.draft.as_ref().map(Arc::as_ptr) == other.draft.as_ref().map(Arc::as_ptr)
    }
}
