//! Moves a map's edges, and nothing else: every point that stays keeps its place and its height.

use std::sync::Arc;

use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    edit::Extension,
    map_file::Heightmap,
    wording::{count, given},
};

use super::resample::{eased_out, on_own_grid};
use crate::{
    Map,
    document::{Channel, MapFields, TerrainBlock},
    grid::{Grid, GridSpec, TILE},
    progress::checkpoint,
};

/// In the order that [`GridSpec::extended`] takes them.
pub const SIDES: [&str; 4] = ["west", "north", "east", "south"];

pub fn metres_of(extension: Extension) -> [f64; 4] {
    [extension.west, extension.north, extension.east, extension.south].map(Option::unwrap_or_default)
}

pub fn extended(spec: GridSpec, extension: Extension) -> Result<GridSpec, Problem> {
    let cells = metres_of(extension).map(|metres| metres / spec.cell());
    // A survey's cell has more digits than anyone types, so there any amount is rounded.
    let is_refused = |cells: f64| match spec.has_measured_cell() {
        true => cells != 0.0 && cells.round() == 0.0,
        false => (cells - cells.round()).abs() > 0.01,
    };
    match SIDES.iter().zip(cells).find(|(_, cells)| is_refused(*cells)) {
        None => spec.extended(cells.map(f64::round)),
        Some((side, cells)) => {
            let whole = if cells.round() == 0.0 { cells.signum() } else { cells.round() };
            let fitting = (whole * spec.cell() * 1e4).round() / 1e4;
            let detail = format!(
                "extend.{side} is no whole number of {} m cells: give one, such as {}",
                given(spec.cell()),
                given(fitting)
            );
            Err(Problem::invalid(detail).parameter("extend"))
        }
    }
}

/// The map's fields on a new grid, with its block still on the old one.
pub fn with_fields_on(map: &Map, new: GridSpec) -> Result<Map, Problem> {
    let old = map.grid_spec();
    // An image follows the map's edges unless it has its own size, and the ground must stay under the edits.
    let pin = |image: &mut Heightmap| {
        if image.size.is_none() && old.extent() != new.extent() {
            (image.size, image.center) = (Some(old.size()), old.center());
        }
    };
    Ok(map.with_block_described()?.edited(|edit| {
        edit.set_grid(new);
        edit.update_some(MapFields::heightmap(), pin);
        edit.update_some(TerrainBlock::base(), |base| Arc::make_mut(base).heightmap.iter_mut().for_each(pin));
    })?)
}

/// The map on a grid that has its points in common with its own, and what had to be done to keep its ground.
pub fn with_edges_moved(map: &Map, new: GridSpec) -> Result<(Map, Vec<Notice>), Problem> {
    map.obstacle().map_or(Ok(()), Err)?;
    if new == map.grid_spec() {
        return Ok((map.clone(), Vec::new()));
    }
    let (after, held) = with_old_rim(&on_own_grid(&with_fields_on(map, new)?)?, map);
    let mut after = eased_out(&after, map.grid_spec()).without_trailing_slots()?.with_block_normalized()?;
    after.check_heights(new.points().whole().tiles())?;
    let mut notices = Vec::from_iter((held > 0).then(|| {
        let message = format!(
            "the rim follows the map's edge, so {} were sculpted to keep their heights: reset that ground to let the rim move",
            count(held, "point")
        );
        NoticeCode::RimKept.notice(message).count(held)
    }));
    // The default sea follows the lowest point of the base, which may be another now.
    if (map.shows_default_sea() || after.shows_default_sea()) && map.sea() != after.sea() {
        after = after.edited(|edit| edit.set(MapFields::sea(), Some(map.sea().metres())))?;
        let message = format!("the sea was given its level of {}, so that it stays where it was", map.sea());
        notices.push(NoticeCode::SeaKept.notice(message).metres(map.sea().metres()));
    }
    Ok((after, notices))
}

/// Gives the bottom layer whatever the rim's move took from the ground that stays, and counts those points.
fn with_old_rim(map: &Map, before: &Map) -> (Map, usize) {
    let (old, new, rim) = (before.grid_spec().points(), map.grid_spec().points(), map.document.rim * 1000.0);
    let (kept, mut grids, mut held) = (new.within(old.map_extent), map.grids.clone(), 0);
    let clear_of_rims =
        [old, new].iter().fold(kept, |rect, it| rect.intersection(new.within(it.map_extent.grown(-rim))));
    let bottom = grids.entry(Channel::Height).or_insert_with(|| Grid::new(new.size));
    for index in kept.tiles() {
        let part = index.rect().intersection(kept);
        if part.intersection(clear_of_rims) == part {
            continue;
        }
        checkpoint();
        let base = map.evaluator.base.tile(index);
        for (column, row) in part.samples() {
            let was = old.nearest(new.position(column, row));
            let lost = before.evaluator.base.height(was.0, was.1).0 - base.0[row % TILE][column % TILE];
            if lost != 0 {
                // An offset that comes to nothing goes, so that cropping the new ground off again leaves no trace.
                let offset = bottom.get(column, row).unwrap_or(0) + lost;
                bottom.set(column, row, Some(offset).filter(|&offset| offset != 0));
                held += usize::from(offset != 0);
            }
        }
        bottom.prune_tile(index);
    }
    grids.retain(|_, grid| !grid.tiles.is_empty());
    (map.with_grids(grids), held)
}
