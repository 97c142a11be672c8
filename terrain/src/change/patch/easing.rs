//! Work from before a map grew, where it reaches the old edge.

use spawnite_protocol::Problem;

use crate::{
    Change,
    document::channels_of,
    grid::{Grid, GridSpec, Rect},
};

/// Carries what a change did along the edges of the grid that it was made on out over the ground that the map has
/// gained since. So a draft or an undo from before the map grew leaves no wall there.
pub fn eased_past(old: GridSpec, change: Change) -> Result<Change, Problem> {
    let (before, after) = (change.before(), change.after());
    let (points, mut grids) = (after.grid_spec().points(), after.grids.clone());
    let (kept, blank) = (points.within(old.extent()), Grid::new(points.size));
    if kept.is_empty() || kept == points.whole() {
        return Ok(change);
    }
    let is_on_an_edge = |&(column, row): &(usize, usize)| {
        [kept.left, kept.right - 1].contains(&column) || [kept.top, kept.bottom - 1].contains(&row)
    };
    let mut has_eased = false;
    for channel in channels_of([&before.grids, &after.grids]).into_iter().filter(|it| it.is_on_points()) {
        let [was, is] = [before, after].map(|map| map.grids.get(&channel).unwrap_or(&blank));
        let is_written_there =
            change.written.get(&channel).is_some_and(|it| it.samples().any(|it| is_on_an_edge(&it)));
        if !is_written_there || channel.layer().is_some_and(|id| after.layer(id).is_none()) {
            continue;
        }
        // Each side is eased whole, so that this takes away exactly what growing the map carried out.
        let [old_easing, new_easing] = [was, is].map(|grid| {
            let mut edge = blank.clone();
            border(kept).for_each(|(column, row)| edge.set(column, row, grid.get(column, row)));
            edge.ease_out(kept, points.step);
            edge
        });
        let moved = old_easing.differences(&new_easing);
        let mut eased = is.clone();
        for (column, row) in moved
            .samples()
            .filter(|&(column, row)| !(kept.columns().contains(&column) && kept.rows().contains(&row)))
        {
            let [own, old, new] =
                [is, &old_easing, &new_easing].map(|grid| grid.get(column, row).unwrap_or(0));
            eased.set(column, row, Some(own - old + new).filter(|&offset| offset != 0));
            has_eased = true;
        }
        eased.prune(&moved);
        if eased.tiles.is_empty() {
            grids.remove(&channel)
        } else {
            grids.insert(channel, eased)
        };
    }
    if !has_eased {
        return Ok(change);
    }
    let eased = Change::between(after, &after.with_grids(grids).with_block_normalized()?);
    Ok(change.then(eased))
}

fn border(rect: Rect) -> impl Iterator<Item = (usize, usize)> {
    let across = rect.columns().flat_map(move |column| [(column, rect.top), (column, rect.bottom - 1)]);
    across.chain(rect.rows().flat_map(move |row| [(rect.left, row), (rect.right - 1, row)]))
}
