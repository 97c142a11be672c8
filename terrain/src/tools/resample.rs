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
    geometry::{Extent, Position},
    grid::{Grid, GridSpec, Lattice, TILE},
    map::Channel,
    progress::{Steps, checkpoint},
};

pub fn resample(map: &Map) -> Result<Outcome, Problem> {
    let mut outcome = resample_edits(map)?;
    let after = outcome.change.after();
    let floods = after.wet().filter(|_| !outcome.change.is_empty()).into_iter().flat_map(|wet| &wet.bodies);
    let spills = after.plan.waters.0.iter().zip(floods).filter_map(|((name, _), (_, flood))| {
        let (leak, level) = (flood.as_ref()?.spill?.spot(), flood.as_ref()?.level);
        let message = format!("{} runs off the map by way of {leak}, and drains to {level}", quoted(name));
        Some(NoticeCode::WaterDrains.notice(message).names([name]).at(leak).metres(level.metres()))
    });
    outcome.warnings.extend(spills);
    Ok(outcome)
}

pub fn resample_edits(map: &Map) -> Result<Outcome, Problem> {
    let (old, new) = (map.plan.block_spec, map.grid_spec());
    if old == new {
        return Ok(Outcome::nothing(map, "the edits are already on the map's grid"));
    }
    let relaid = map.grids.iter().map(|(&channel, grid)| {
        (channel, resample_grid(channel, grid, channel.lattice(old), channel.lattice(new)))
    });
    let grids = relaid.filter(|(_, grid)| !grid.tiles.is_empty()).collect();
    let mut after = map.with(map.plan.clone(), grids).with_block_on_grid()?;
    let shift = shift(old.points(), new.points());
    if shift != 0.0 && old.cell() == new.cell() {
        after = with_heights_carried(&after, old)?;
    }
    // Recording a base that moved under the edits would lose their old heights for good.
    if after.base_moved().is_none() {
        after.check_heights(new.points().whole().tiles())?;
        after = after.without_trailing_slots()?.with_block_normalized()?;
    }

    let (points, cells) = cropped(map);
    let cropped = points + cells;
    let mut outcome =
        Outcome::new(Change::between(map, &after), format!("resampled the edits from a {old} to a {new}"));
    if cropped > 0 {
        let message = format!("{} lay outside the new size and went", count(cropped, "edited sample"));
        outcome.warnings.push(NoticeCode::Cropped.notice(message).count(cropped));
    }
    outcome.warnings.extend(rim_moved(&after, old));
    outcome.warnings.extend((shift != 0.0 && !after.grids.is_empty()).then(|| {
        NoticeCode::EditsShifted.notice(format!(
            "the new grid's points lie between the old ones, so to stay sharp the edits moved {} m {}",
            number(shift.abs() / 1000.0),
            if shift > 0.0 { "east and south" } else { "west and north" }
        ))
    }));
    Ok(outcome)
}

/// The millimetres, east and south alike, that the edits move by where the points of one grid would fall midway
/// between the other's, and so blur. Going back to the old grid moves them back.
fn shift(old: Lattice, new: Lattice) -> f64 {
    let (fine, coarse) = (old.step.min(new.step), old.step.max(new.step));
    let rest = |length: f64| (length / fine - (length / fine).round()).abs();
    if rest(coarse) > 1e-6 || rest(new.map_extent.max.x - old.map_extent.max.x) < 0.25 {
        return 0.0;
    }
    let has_odd_cells = (2.0 * new.map_extent.max.x / fine).round() % 2.0 == 1.0;
    if has_odd_cells { fine / 2.0 } else { -fine / 2.0 }
}

/// The edits have shifted and the base has not. This gives each edited point the height that it had, so that
/// level ground stays level. As with keep-heights, the bottom layer takes the difference.
fn with_heights_carried(map: &Map, old: GridSpec) -> Result<Map, Problem> {
    let (fields, points) = (&map.plan.fields, map.grid_spec().points());
    let made_on =
        fields.terrain.as_ref().and_then(|block| block.base.clone()).unwrap_or_else(|| fields.base_fields());
    let old_base = Base::new(Shape::new(&made_on, map.grid_spec().extent(), map.library())?, old.points());
    let (base, shift) = (map.plan.old_base.as_ref().unwrap_or(&map.plan.base), shift(old.points(), points));
    let mut grids = map.grids.clone();
    let bottom = grids.entry(Channel::Height).or_insert_with(|| Grid::new(points.side));
    for (index, edited) in map.edited_points().tiles.iter() {
        checkpoint();
        let (beneath, corner) = (base.tile(index), index.rect());
        for (column, row) in edited.samples().map(|(column, row)| (corner.left + column, corner.top + row)) {
            let source = old.points().nearest(points.position(column, row) - Position { x: shift, z: shift });
            let difference = old_base.height(source.0, source.1).0 - beneath.0[row % TILE][column % TILE];
            if difference != 0 {
                bottom.set(column, row, Some(bottom.get(column, row).unwrap_or(0) + difference));
            }
        }
    }
    grids.retain(|_, grid| !grid.tiles.is_empty());
    Ok(map.with(map.plan.clone(), grids))
}

/// How many edited points, and how many edits of cells, lie outside the map's size.
pub fn cropped(map: &Map) -> (usize, usize) {
    let (old, new, mut counts) = (map.plan.block_spec, map.grid_spec(), (0, 0));
    // A cell's paint, overlay and blend are one sample.
    for (channel, grid) in map.grids.iter().filter(|(it, _)| it.leader() == **it) {
        let (lattice, touched) = (channel.lattice(old), grid.touched());
        let shift = shift(lattice, channel.lattice(new));
        let is_outside = |&(column, row): &(usize, usize)| {
            new.extent().distance(lattice.position(column, row) + Position { x: shift, z: shift }) > 1e-6
        };
        checkpoint();
        *(if lattice == old.points() { &mut counts.0 } else { &mut counts.1 }) +=
            touched.samples().filter(is_outside).count();
    }
    counts
}

/// The rim follows the map's edge, so a new size moves the base though none of its fields changed.
fn rim_moved(map: &Map, old: GridSpec) -> Option<Notice> {
    let grid = map.grid(Channel::Height).filter(|_| map.plan.fields.rim > 0.0)?;
    let (fields, points) = (map.plan.fields.base_fields(), map.grid_spec().points());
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

pub fn resample_grid(channel: Channel, grid: &Grid, old: Lattice, new: Lattice) -> Grid {
    // Heights blend. A material or a multiplier belongs to its cell, and is taken from the nearest.
    let sample = |position: Position| {
        if channel.plain() != Channel::Height {
            let (column, row) = old.nearest(position);
            return grid.get(column, row);
        }
        let around = old.around(position).into_iter().filter(|(_, share)| *share > 1e-9);
        let edited =
            around.filter_map(|((column, row), share)| Some(f64::from(grid.get(column, row)?) * share));
        edited.reduce(|sum, part| sum + part).map(|offset| offset.round_ties_even() as i32)
    };
    let (mut relaid, shift) = (Grid::new(new.side), shift(old, new));
    let shift = Position { x: shift, z: shift };
    let steps = Steps::filling(0.5, grid.tiles.iter().count());
    for (index, _) in grid.tiles.iter() {
        steps.advance();
        let Extent { min, max } = old.extent_of(index.rect()).grown(old.step);
        let on_old_map =
            Extent { min: old.map_extent.clamp(min) + shift, max: old.map_extent.clamp(max) + shift };
        for (column, row) in new.within(on_old_map).samples() {
            relaid.set(column, row, sample(new.position(column, row) - shift));
        }
    }
    relaid
}
