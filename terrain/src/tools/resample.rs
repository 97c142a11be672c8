//! Lays the edits onto a new grid. They stay where they are in metres, to within half a cell: a smaller map
//! crops them.

use spawnite_protocol::{
    Notice, NoticeCode, Problem,
    wording::{count, number, quoted},
};

use super::Outcome;
use crate::{
    Change, Map,
    base::{Base, Shape},
    document::Channel,
    geometry::{Extent, Position},
    grid::{Grid, GridSpec, TILE, check_tiles, shift},
    progress::checkpoint,
};

pub fn resample(map: &Map) -> Result<Outcome, Problem> {
    let mut outcome = resample_edits(map)?;
    let after = outcome.change.after();
    let floods = after.wet().filter(|_| !outcome.change.is_empty()).into_iter().flat_map(|wet| &wet.bodies);
    let spills = after.evaluator.waters.0.iter().zip(floods).filter_map(|((name, _), (_, flood))| {
        let (leak, level) = (flood.as_ref()?.spill?.spot(), flood.as_ref()?.level);
        let message = format!("{} runs off the map by way of {leak}, and drains to {level}", quoted(name));
        Some(NoticeCode::WaterDrains.notice(message).names([name]).at(leak).metres(level.metres()))
    });
    outcome.warnings.extend(spills);
    Ok(outcome)
}

pub fn resample_edits(map: &Map) -> Result<Outcome, Problem> {
    let (old, new) = (map.document.block_spec, map.grid_spec());
    if old == new {
        return Ok(Outcome::nothing(map, "the edits are already on the map's grid"));
    }
    let mut after = on_own_grid(map)?;
    let shift = shift(old.points(), new.points());
    if shift != Position::default() && old.cell() == new.cell() {
        after = with_heights_carried(&after, old)?;
    }
    after = eased_out(&after, old);
    // Recording a base that moved under the edits would lose their old heights for good.
    if after.base_moved().is_none() {
        after.check_heights(new.points().whole().tiles())?;
        after = after.without_trailing_slots()?.with_block_normalized()?;
    }

    let mut outcome =
        Outcome::new(Change::between(map, &after), format!("resampled the edits from a {old} to a {new}"));
    outcome.warnings.extend(cropped_notice(map));
    outcome.warnings.extend(rim_moved(&after, old));
    outcome.warnings.extend((shift != Position::default() && !after.grids.is_empty()).then(|| {
        let ways = [(shift.x, ["west", "east"]), (shift.z, ["north", "south"])].into_iter();
        let ways: Vec<&str> =
            ways.filter(|(by, _)| *by != 0.0).map(|(by, ways)| ways[usize::from(by > 0.0)]).collect();
        NoticeCode::EditsShifted.notice(format!(
            "the new grid's points lie between the old ones, so to stay sharp the edits moved {} m {}",
            number(shift.chebyshev_length() / 1000.0),
            ways.join(" and ")
        ))
    }));
    Ok(outcome)
}

/// The map with its block and its grids moved to the map's own grid.
pub fn on_own_grid(map: &Map) -> Result<Map, Problem> {
    let (old, new) = (map.document.block_spec, map.grid_spec());
    if !old.is_aligned_with(new) {
        let edited = map.grids.values().map(|grid| grid.tiles.indices().count()).max().unwrap_or(0);
        let tiles = ((edited as f64 * (old.cell() / new.cell()).powi(2)) as usize)
            .min(new.points().size.in_tiles().area());
        check_tiles(tiles, "resampling the edits", "keep a larger cell, or reset some ground first")?;
    }
    let resampled = map.grids.iter().map(|(&channel, grid)| {
        (channel, grid.resampled(channel.lattice(old), channel.lattice(new), channel.is_on_points()))
    });
    let resampled = || resampled.filter(|(_, grid)| !grid.tiles.is_empty()).collect();
    Ok(map.with_grids(map.grids_on(new).unwrap_or_else(resampled)).with_block_on_grid()?)
}

/// The map with each layer's heights carried on past the edge of its old grid, so that they end in no wall.
pub fn eased_out(map: &Map, old: GridSpec) -> Map {
    let points = map.grid_spec().points();
    let (Extent { min, max }, shift) = (old.extent(), shift(old.points(), points));
    let kept = points.within(Extent { min: min + shift, max: max + shift });
    let mut grids = map.grids.clone();
    let heights = grids.iter_mut().filter(|(channel, _)| channel.is_on_points() && !kept.is_empty());
    heights.for_each(|(_, grid)| grid.ease_out(kept, points.step));
    map.with_grids(grids)
}

/// The edits have shifted and the base has not. This gives each edited point the height that it had, so that
/// level ground stays level. As with keep-heights, the bottom layer takes the difference.
fn with_heights_carried(map: &Map, old: GridSpec) -> Result<Map, Problem> {
    let (fields, points) = (&map.document, map.grid_spec().points());
    let made_on = fields.terrain.base.clone().unwrap_or_else(|| fields.base_fields().into());
    let old_base = Base::new(Shape::new(&made_on, map.grid_spec().extent(), map.library())?, old.points());
    let (base, shift) =
        (map.evaluator.old_base.as_ref().unwrap_or(&map.evaluator.base), shift(old.points(), points));
    let mut grids = map.grids.clone();
    let bottom = grids.entry(Channel::Height).or_insert_with(|| Grid::new(points.size));
    for (index, edited) in map.edited_points().tiles.iter() {
        checkpoint();
        let (beneath, corner) = (base.tile(index), index.rect());
        for (column, row) in edited.samples().map(|(column, row)| (corner.left + column, corner.top + row)) {
            let source = old.points().nearest(points.position(column, row) - shift);
            let difference = old_base.height(source.0, source.1).0 - beneath.0[row % TILE][column % TILE];
            if difference != 0 {
                bottom.set(column, row, Some(bottom.get(column, row).unwrap_or(0) + difference));
            }
        }
    }
    grids.retain(|_, grid| !grid.tiles.is_empty());
    Ok(map.with_grids(grids))
}

pub fn cropped_notice(map: &Map) -> Option<Notice> {
    let (points, cells) = cropped(map);
    let message = format!("{} lay outside the new size and went", count(points + cells, "edited sample"));
    (points + cells > 0).then(|| NoticeCode::Cropped.notice(message).count(points + cells))
}

/// How many edited points, and how many edits of cells, lie outside the map's size.
pub fn cropped(map: &Map) -> (usize, usize) {
    let (old, new, mut counts) = (map.document.block_spec, map.grid_spec(), (0, 0));
    // A cell's paint, overlay and blend are one sample.
    for (channel, grid) in map.grids.iter().filter(|(it, _)| it.leader() == **it) {
        let (lattice, touched) = (channel.lattice(old), grid.touched());
        let shift = shift(lattice, channel.lattice(new));
        let is_outside = |&(column, row): &(usize, usize)| {
            new.extent().distance(lattice.position(column, row) + shift) > 1e-6
        };
        checkpoint();
        *(if lattice == old.points() { &mut counts.0 } else { &mut counts.1 }) +=
            touched.samples().filter(is_outside).count();
    }
    counts
}

/// The rim follows the map's edge, so a new size moves the base though none of its fields changed.
fn rim_moved(map: &Map, old: GridSpec) -> Option<Notice> {
    let grid = map.sculpting().filter(|_| map.document.rim > 0.0)?;
    let (fields, points) = (map.document.base_fields(), map.grid_spec().points());
    let [before, after] =
        [old, map.grid_spec()].map(|spec| Shape::new(&fields, spec.extent(), map.library()).ok());
    let (before, after) = before.zip(after)?;
    let touched = grid.touched();
    let positions = touched.samples().map(|(column, row)| points.position(column, row));
    let moved =
        positions.filter(|&position| before.rim_height(position) != after.rim_height(position)).count();
    (moved > 0).then(|| {
        let points = count(moved, "edited point");
        let message = format!("the rim moved with the map's edge, and took the ground at {points} with it");
        NoticeCode::RimMoved.notice(message).count(moved)
    })
}
