//! The features as they lie.

use std::{cell::LazyCell, collections::HashMap, sync::Arc};

use spawnite_protocol::socket::ServerFrame;

use super::props::Moved;
use crate::{
    Map,
    features::Form,
    fitted::{fitted, with_works},
};

/// The frame that brings a client from one snapshot's features to another's, if they differ.
pub fn frame(held: Option<&Map>, map: &Map) -> Option<ServerFrame> {
    let mut old: HashMap<&str, _> =
        held.into_iter().flat_map(with_works).map(|it| (&*it.0.name, it)).collect();
    let has_same_layers = held.is_some_and(|held| {
        held.document.layers == map.document.layers
            && held.document.groups.json() == map.document.groups.json()
    });
    let moved = LazyCell::new(|| held.map(|held| Moved::between(held, map)));
    let has_same_rows = held.is_some_and(|held| Arc::ptr_eq(&held.evaluator, &map.evaluator));
    let mut changed = Vec::new();
    for (layout, work) in with_works(map) {
        let was = old.remove(&*layout.name);
        let is_shared = was
            .is_some_and(|was| Arc::ptr_eq(was.0, layout) && was.1.map(Arc::as_ptr) == work.map(Arc::as_ptr));
        // A line has no work, and reads the ground itself.
        let may_lie_otherwise = matches!(layout.form, Form::Line(_))
            && (moved.as_ref().is_none_or(|moved| moved.meets(layout.extent.grown(1000.0)))
                || (!has_same_rows && layout.entry.model.is_some())
                || layout.entry.beside.is_some());
        if !(is_shared && has_same_layers) || may_lie_otherwise {
            let (now, then) =
                (fitted(map, layout, work), held.zip(was).map(|(held, was)| fitted(held, was.0, was.1)));
            changed.extend(Some(now).filter(|now| then.as_ref() != Some(now)));
        }
    }
    let mut removed: Vec<String> = old.into_keys().map(Into::into).collect();
    removed.sort();
    (held.is_none() || !changed.is_empty() || !removed.is_empty())
        .then_some(ServerFrame::GroundFeatures { changed, removed })
}
