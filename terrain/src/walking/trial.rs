//! Tries a suggested edit on a copy of the map. Every fix passes here, so none removes what a person made.

use std::sync::Arc;

use serde_json::Value;
use spawnite_protocol::{Spot, edit::EditRequest, map_file::Family};

use crate::{
    Engine, Map,
    document::{Channel, channels_of},
    geometry::Position,
    grid::{Grid, TileIndex},
    json::Json,
    waters::Body,
};

/// The map as some edits would leave it, unless they are refused or would lose something.
pub fn trial(map: &Map, edits: &[Value]) -> Option<Map> {
    let after = run(map, edits)?;
    let keeps_ground = match map.obstacle() {
        // What shows now is not what anyone made, so there is nothing to hold the result against.
        Some(_) => map.document.block_spec == after.document.block_spec || fits_the_new_frame(map),
        None => {
            after.obstacle().is_none()
                && (map.grid_spec() != after.grid_spec()
                    || (keeps_cells(map, &after) && keeps_water(map, &after) && keeps_props_dry(map, &after)))
        }
    };
    (keeps_ground && count_keys(&after) >= count_keys(map)).then_some(after)
}

/// The same for edits of features, which leave no trace where they were, and so can lose only a prop to the water.
pub fn trial_of_features(map: &Map, edits: &[Value]) -> Option<Map> {
    run(map, edits).filter(|after| keeps_props_dry(map, after))
}

fn run(map: &Map, edits: &[Value]) -> Option<Map> {
    let request = EditRequest::read([("edits".to_owned(), edits.into())].into_iter().collect()).ok()?;
    Some(crate::run(map, &request.edits, Engine::default()).ok()?.change.after().clone())
}

/// The keys that people set, at any depth. Renaming one or changing its value leaves the count as it is.
fn count_keys(map: &Map) -> usize {
    fn within(value: &Json) -> usize {
        let in_items = value.as_list().into_iter().flatten().map(within);
        value.members().map(|(_, value)| 1 + within(value)).chain(in_items).sum()
    }
    let own = map.json().members().filter(|(key, _)| *key != "terrain");
    own.map(|(_, value)| 1 + within(value)).sum::<usize>() + within(map.document.terrain.layers.json())
}

/// Whether every edit lies on the map as it is now sized.
fn fits_the_new_frame(map: &Map) -> bool {
    let is_on_the_map = |position| map.grid_spec().extent().distance(position) == 0.0;
    let corners = map.grids.iter().flat_map(|(channel, grid)| {
        let bounds = Some(grid.touched().bounds()).filter(|bounds| !bounds.is_empty());
        bounds
            .into_iter()
            .flat_map(|bounds| channel.lattice(map.document.block_spec).extent_of(bounds).corners())
    });
    let spots = Family::ALL.into_iter().flat_map(|family| map.erased_spots(family)).map(|&spot| spot.into());
    corners.chain(spots).all(is_on_the_map)
}

/// Paint, holes and multipliers are as they were, and no erased instance has grown back.
fn keeps_cells(before: &Map, after: &Map) -> bool {
    let blank = Grid::new(before.grid_spec().cells().size);
    let mut channels = channels_of([&before.grids, &after.grids]).into_iter();
    let keeps_spots = |family| {
        before.erased_spots(family) == after.erased_spots(family)
            || before.live_spots(family) == after.live_spots(family)
    };
    Family::ALL.into_iter().all(keeps_spots)
        && channels.all(|channel| {
            let [old, new] = [before, after].map(|map| map.grids.get(&channel).unwrap_or(&blank));
            channel.plain() == Channel::Height || old.differences(new).is_empty()
        })
}

/// No river is dammed, no lake is mostly filled in, and water has left no ground but what was raised out of it.
fn keeps_water(before: &Map, after: &Map) -> bool {
    let Some(old) = before.water_levels() else { return true };
    let Some(new) = after.water_levels() else { return false };
    let points = before.grid_spec().points().whole();
    let is_drained = |index: TileIndex| {
        let (part, is_same_base) =
            (index.rect().intersection(points), Arc::ptr_eq(&before.evaluator.base, &after.evaluator.base));
        let heights = before.heights(part).into_iter().zip(after.heights(part));
        part.samples().zip(heights).any(|((column, row), (was, is))| {
            let is_over = |levels: &Grid, ground| levels.get(column, row).is_some_and(|level| level > ground);
            is_over(old, was) && !is_over(new, is) && (is <= was || !is_same_base)
        })
    };
    let is_dammed = |(_, body): &(String, Body)| {
        let Body::River { course, .. } = body else { return false };
        let mut line = course.points.iter().zip(&course.levels);
        line.any(|(&at, &level)| before.height_at(at) < level && after.height_at(at) >= level)
    };
    let areas = |map: &Map| -> Vec<usize> {
        let bodies = map.wet().into_iter().flat_map(|wet| &wet.bodies);
        bodies.map(|(_, flood)| flood.as_ref().map_or(0, |flood| flood.wet_points)).collect()
    };
    let is_filled_in = areas(before).into_iter().zip(areas(after)).any(|(was, is)| 2 * is < was);
    !is_filled_in
        && !old.tiles.unshared(&new.tiles).any(is_drained)
        && !before.evaluator.waters.0.iter().any(is_dammed)
}

/// No prop that was clear of the water has gone under it.
fn keeps_props_dry(before: &Map, after: &Map) -> bool {
    let is_under = |map: &Map, [x, y, z]: [f64; 3]| {
        let at = Position::from(Spot::new(x, z));
        let surface = map.water_at(at).map_or(f64::MIN, |(_, level)| level).max(map.sea().0.into());
        map.grid_spec().extent().distance(at) == 0.0 && y * 1000.0 + 0.5 < surface
    };
    let pairs = before.standing_props().into_iter().zip(after.standing_props());
    pairs
        .filter(|(old, new)| old.name == new.name)
        .all(|(old, new)| !is_under(after, new.position) || is_under(before, old.position))
}
