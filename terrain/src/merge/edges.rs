//! A branch that grew or cropped the map merges with one that did not: all three versions get the same edges first.

use super::{Side, Sides};
use crate::{Change, Map, WriteSet, document::channels_of, grid::Grid, tools::with_edges_moved};

/// The three versions with each edge where either side put it. None if they have one grid already, or if
/// their points do not line up. The error says why the two cannot be merged.
pub fn align(maps: Sides<&Map>) -> Option<Result<Sides<Map>, String>> {
    let old = maps.ancestor.grid_spec();
    let (ours, theirs) =
        (old.extension_to(maps.ours.grid_spec())?, old.extension_to(maps.theirs.grid_spec())?);
    let is_settled = [maps.ancestor, maps.ours, maps.theirs].iter().all(|map| map.obstacle().is_none());
    (is_settled && [ours, theirs] != [[0.0; 4]; 2]).then(|| {
        // Where both moved an edge, the outer one keeps all the ground that either has.
        let edges = std::array::from_fn(|side| match (ours[side], theirs[side]) {
            (0.0, moved) | (moved, 0.0) => moved,
            (ours, theirs) => ours.max(theirs),
        });
        let together = |problem| super::words::invalid_together(&problem);
        let spec = old.extended(edges).map_err(together)?;
        // A side's own figures stay as it wrote them.
        let spec =
            [maps.ours, maps.theirs].map(Map::grid_spec).into_iter().find(|own| *own == spec).unwrap_or(spec);
        let moved = |map: &Map, spec| with_edges_moved(map, spec).map(|(map, _)| map).map_err(together);
        let edits_of = |side: Side| {
            let own = maps.take(side);
            let edits = WriteSet::of(&Change::between(&moved(maps.ancestor, own.grid_spec())?, own));
            match edits.beyond(spec) {
                lost if lost.is_empty() => Ok(edits.on(spec).into_owned()),
                lost => {
                    Err(format!("{} cropped off {} that {side} edited", side.other(), lost.footprint().text))
                }
            }
        };
        let edits = [edits_of(Side::Ours)?, edits_of(Side::Theirs)?];
        let [ancestor, ours, theirs] = [maps.ancestor, maps.ours, maps.theirs].map(|map| moved(map, spec));
        Ok(with_easing_agreed(Sides { ancestor: ancestor?, ours: ours?, theirs: theirs? }, &edits))
    })
}

/// Heights that only ease out past a side's old edge are nobody's work, and must not conflict. They add up
/// with whatever the other side has there.
fn with_easing_agreed(maps: Sides<Map>, edits: &[WriteSet; 2]) -> Sides<Map> {
    let blank = Grid::new(maps.ours.grid_spec().points().size);
    let mut agreed = [maps.ours.grids.clone(), maps.theirs.grids.clone()];
    for channel in channels_of(&agreed.clone()).into_iter().filter(|channel| channel.is_on_points()) {
        let Sides { ancestor, ours, theirs } =
            maps.as_ref().map(|map| map.grids.get(&channel).unwrap_or(&blank));
        let (by_both, _) = ancestor.differences(ours).split(&ancestor.differences(theirs), blank.size());
        for (column, row) in
            by_both.samples().filter(|&(column, row)| ours.get(column, row) != theirs.get(column, row))
        {
            let offset = |grid: &Grid| grid.get(column, row).unwrap_or(0);
            if edits.iter().all(|edits| edits.holds(channel, column, row)) {
                continue;
            }
            let sample = Some(offset(ours) + offset(theirs) - offset(ancestor));
            // Only where it is, since a layer that one side removed must stay removed.
            for grid in agreed.iter_mut().filter_map(|grids| grids.get_mut(&channel)) {
                grid.set(column, row, sample);
            }
        }
    }
    let [ours, theirs] = agreed;
    Sides {
        ours: maps.ours.with_grids(ours),
        theirs: maps.theirs.with_grids(theirs),
        ancestor: maps.ancestor,
    }
}
