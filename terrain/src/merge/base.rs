//! A height is stored as an offset from the base, so it means the same only over the same base.

use std::sync::Arc;

use serde_json::Value;
use spawnite_protocol::wording::count;

use super::{Side, Sides};
use crate::{Map, base::Base, grid::Marks, json::Json};

/// Whether a side has yet to settle a base or a grid that changed under its edits.
pub fn is_unsettled(maps: Sides<&Map>) -> bool {
    maps.ours.obstacle().is_some() || maps.theirs.obstacle().is_some()
}

/// The `terrain.base` to keep while a side is unsettled: it alone remembers the old heights.
pub fn record(maps: Sides<&Map>) -> Option<Value> {
    let Sides { ancestor, ours, theirs } = maps.map(|map| map.json().at(&["terrain", "base"]));
    let records = Sides { ancestor, ours: ours.or(ancestor), theirs: theirs.or(ancestor) };
    records.agreed().unwrap_or(if maps.ours.obstacle().is_some() { ours } else { theirs }).map(Json::to_value)
}

/// Why the merged map cannot stand, if it has another base under the points that a side edited.
pub fn moved_under_edits(maps: Sides<&Map>, merged: &Map) -> Option<String> {
    Side::BRANCHES.into_iter().find_map(|side| {
        let own = maps.take(side);
        let size = own.grid_spec().points().size;
        let (mut edited, mut moved) = (Marks::new(size), Marks::new(size));
        for (channel, heights) in own.height_grids() {
            let (touched, old) = (heights.touched(), maps.ancestor.height_grids().find(|it| it.0 == channel));
            edited.add_all(&match old {
                Some((_, old)) => heights.differences(old).split(&touched, size).0,
                None => touched,
            });
        }
        let pairs = [(&own.evaluator.base, &merged.evaluator.base), (made_on(own), made_on(merged))];
        for (was, is) in pairs.iter().filter(|(was, is)| !Arc::ptr_eq(was, is)) {
            for (index, marks) in edited.tiles.iter() {
                let (was, is, corner) = (was.tile(index), is.tile(index), index.rect());
                let differing =
                    marks.samples().filter(|&(column, row)| was.0[row][column] != is.0[row][column]);
                differing
                    .map(|(column, row)| (corner.left + column, corner.top + row))
                    .for_each(|(column, row)| moved.mark(column, row));
            }
        }
        (!moved.is_empty()).then(|| {
            format!(
                "{} moved the base under {} that {side} edited, near {}",
                side.other(),
                count(moved.count(), "point"),
                own.grid_spec().points().extent_of(moved.bounds()).centre().spot(),
            )
        })
    })
}

fn made_on(map: &Map) -> &Arc<Base> {
    map.evaluator.old_base.as_ref().unwrap_or(&map.evaluator.base)
}
