//! The two ways out when the base has moved under the edits.

use spawnite_protocol::{Problem, wording::count};

use super::{Canvas, Outcome};
use crate::{Change, Engine, Map, map::Channel};

const NOT_MOVED: &str = "the base has not moved under any edited point";

pub fn keep_heights(map: &Map) -> Result<Outcome, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let (Some(moved), Some(old_base)) = (map.moved_points(), &map.plan.old_base) else {
        return Ok(Outcome::nothing(map, NOT_MOVED));
    };
    let mut canvas = Canvas::new(map, Engine::default());
    let (grid, marks) = canvas.layer(Channel::Height);
    marks.add_all(moved);
    for (index, points) in moved.tiles.iter() {
        let (old, new, offsets) =
            (old_base.tile(index), map.plan.base.tile(index), grid.tiles.tile_mut(index));
        for (column, row) in points.samples() {
            offsets.0[row][column] += old.0[row][column] - new.0[row][column];
        }
    }
    canvas.check_heights(moved.bounds())?;
    let summary = format!("kept the heights of {} over the new base", count(moved.count(), "point"));
    Ok(Outcome::new(canvas.change().settled()?, summary))
}

pub fn move_with_ground(map: &Map) -> Result<Outcome, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let Some(moved) = map.moved_points() else { return Ok(Outcome::nothing(map, NOT_MOVED)) };
    map.check_heights(moved.tiles.iter().map(|(index, _)| index))?;
    let summary = format!("let {} ride on the new base", count(moved.count(), "edited point"));
    Ok(Outcome::new(Change::between(map, map).settled()?, summary))
}
