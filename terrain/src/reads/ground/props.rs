//! The props where they stand.

use std::collections::HashSet;

use spawnite_protocol::{
    socket::{GroundChannel, ServerFrame},
    surface::StandingProp,
};

use crate::{
    Map,
    document::place_of,
    geometry::{Extent, Position},
};

/// The frame that brings a client from one snapshot's props to another's, if they differ.
pub fn frame(held: Option<&Map>, map: &Map, takes_changes: bool) -> Option<ServerFrame> {
    let all = || Some(ServerFrame::GroundProps { props: map.standing_props() });
    let Some(held) = held else { return all() };
    let (old, new) = (&held.document.props, &map.document.props);
    let (changed, places) = (changed(held, map), new.json().members_beside(old.json()));
    let removed: Vec<String> = old
        .changed_from(new)
        .filter(|(name, _)| !new.contains_key(name))
        .map(|(name, _)| name.into())
        .collect();
    // A client adds new props last.
    let keeps_order = places.map(|(.., old)| old.map_or(usize::MAX, |(place, _)| place)).is_sorted();
    match (changed.is_empty() && removed.is_empty(), keeps_order) {
        (true, true) => None,
        (false, true) if takes_changes => Some(ServerFrame::GroundPropChanges { changed, removed }),
        _ => all(),
    }
}

/// The props that are new, were changed, or stand on ground that moved.
fn changed(held: &Map, map: &Map) -> Vec<StandingProp> {
    let (old, new, points) = (&held.document.props, &map.document.props, map.grid_spec().points());
    let edited: HashSet<&str> = new.changed_from(old).map(|(name, _)| name).collect();
    let moved: Option<Vec<Extent>> = map
        .changed_since(held, GroundChannel::Props)
        .map(|rects| rects.into_iter().map(|rect| points.extent_of(rect).grown(points.step)).collect());
    let is_moved = |at: Position| {
        moved
            .as_ref()
            .is_none_or(|moved| moved.iter().any(|it| it.overlaps(Extent::at(points.map_extent.clamp(at)))))
    };
    let may_differ = new.iter().filter(|(name, prop)| {
        edited.contains(name) || place_of(prop).is_some_and(|(spot, _)| is_moved(spot.into()))
    });
    let standing = may_differ.filter_map(|(name, prop)| map.standing_prop(name, prop));
    standing
        .filter(|prop| {
            old.get(&prop.name).and_then(|old| held.standing_prop(&prop.name, old)).as_ref() != Some(prop)
        })
        .collect()
}
