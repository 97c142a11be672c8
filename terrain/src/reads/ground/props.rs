//! The props where they stand.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use spawnite_protocol::{
    map_file::Prop,
    socket::{GroundChannel, ServerFrame},
    surface::StandingProp,
};

use crate::{Map, document::place_of, features::Row, geometry::Extent, grid::Lattice, map::ALIGNED_REACH};

/// Where the heights of two snapshots may differ.
pub struct Moved {
    /// None if anywhere.
    parts: Option<Vec<Extent>>,
    points: Lattice,
}

impl Moved {
    pub fn between(held: &Map, map: &Map) -> Self {
        let (rects, points) = (map.changed_since(held, GroundChannel::Props), map.grid_spec().points());
        let parts = rects
            .map(|rects| rects.into_iter().map(|rect| points.extent_of(rect).grown(points.step)).collect());
        Self { parts, points }
    }

    /// Off the map, the ground is its edge's.
    pub fn meets(&self, Extent { min, max }: Extent) -> bool {
        let extent =
            Extent { min: self.points.map_extent.clamp(min), max: self.points.map_extent.clamp(max) };
        self.parts.as_ref().is_none_or(|parts| parts.iter().any(|part| part.overlaps(extent)))
    }
}

/// The frame that brings a client from one snapshot's props to another's, if they differ.
pub fn frame(held: Option<&Map>, map: &Map, takes_changes: bool) -> Option<ServerFrame> {
    let all = || Some(ServerFrame::GroundProps { props: map.standing_props() });
    let Some(held) = held.filter(|held| held.document.groups.json() == map.document.groups.json()) else {
        return all();
    };
    let (old, new, moved) = (&held.document.props, &map.document.props, Moved::between(held, map));
    let is_shown = |prop: &Prop| map.document.is_shown(&prop.group);
    let mut edited = new.changed_from(old);
    if edited.any(|(name, prop)| old.get(name).is_some_and(|old| is_shown(old) != is_shown(prop))) {
        return all();
    }
    let (mut changed, places) = (changed(held, map, &moved), new.json().members_beside(old.json()));
    let gone = old.changed_from(new).filter(|(name, prop)| !new.contains_key(name) && is_shown(prop));
    let mut removed: Vec<String> = gone.map(|(name, _)| name.into()).collect();
    add_copies((held, map), &moved, &mut changed, &mut removed);
    // A client adds new props last.
    let keeps_order = places.map(|(.., old)| old.map_or(usize::MAX, |(place, _)| place)).is_sorted();
    match (changed.is_empty() && removed.is_empty(), keeps_order) {
        (true, true) => None,
        (false, true) if takes_changes => Some(ServerFrame::GroundPropChanges { changed, removed }),
        _ => all(),
    }
}

/// The props that are new, were changed, or stand on ground that moved.
fn changed(held: &Map, map: &Map, moved: &Moved) -> Vec<StandingProp> {
    let (old, new) = (&held.document.props, &map.document.props);
    let edited: HashSet<&str> = new.changed_from(old).map(|(name, _)| name).collect();
    let has_other_models = !Arc::ptr_eq(held.library(), map.library())
        || !Arc::ptr_eq(&held.document.scatter, &map.document.scatter);
    let may_differ = new.iter().filter(|(name, prop)| {
        let reach = if prop.align == Some(true) { ALIGNED_REACH } else { 0.0 };
        edited.contains(name)
            || (reach > 0.0 && has_other_models)
            || place_of(prop).is_some_and(|(spot, _)| moved.meets(Extent::at(spot.into()).grown(reach)))
    });
    let standing = may_differ.filter_map(|(name, prop)| map.standing_prop(name, prop));
    standing
        .filter(|prop| {
            !prop.hidden
                && old.get(&prop.name).and_then(|old| held.standing_prop(&prop.name, old)).as_ref()
                    != Some(prop)
        })
        .collect()
}

/// The same for the copies along lines.
fn add_copies(
    (held, map): (&Map, &Map),
    moved: &Moved,
    changed: &mut Vec<StandingProp>,
    removed: &mut Vec<String>,
) {
    let mut old: HashMap<&str, &Arc<Row>> =
        held.evaluator.features.rows().iter().map(|row| (&*row.layout.name, row)).collect();
    let road_of =
        |map: &Map, row: &Row| Some(Arc::as_ptr(map.fit()?.work(row.layout.entry.beside.as_ref()?)?));
    for row in map.evaluator.features.rows() {
        let was = old.remove(&*row.layout.name);
        if was.is_some_and(|was| Arc::ptr_eq(was, row))
            && !moved.meets(row.layout.extent)
            && road_of(held, row) == road_of(map, row)
        {
            continue;
        }
        let (then, now) = (was.map(|was| held.copies(was)).unwrap_or_default(), map.copies(row));
        removed.extend(then.iter().skip(now.len()).map(|copy| copy.name.clone()));
        changed.extend(
            now.into_iter().enumerate().filter(|(number, it)| then.get(*number) != Some(it)).map(|it| it.1),
        );
    }
    let gone = held.evaluator.features.rows().iter().filter(|row| old.contains_key(&*row.layout.name));
    removed.extend(gone.flat_map(|row| held.copies(row)).map(|copy| copy.name));
}
