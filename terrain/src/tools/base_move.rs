//! The two ways out when the base has moved under the edits.

use spawnite_protocol::{Problem, wording::count};

use super::{Canvas, Outcome};
use crate::{Change, Engine, Map, document::Channel};

const NOT_MOVED: &str = "the base has not moved under any edited point";

pub fn keep_heights(map: &Map) -> Result<Outcome, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let (Some(moved), Some(old_base)) = (map.moved_points(), &map.evaluator.old_base) else {
        return Ok(Outcome::nothing(map, NOT_MOVED));
    };
    let mut canvas = Canvas::new(map, Engine::default());
    let (grid, marks) = canvas.layer(Channel::Height);
    marks.add_all(moved);
    map.evaluator.base.keep_heights(old_base, moved, grid);
    canvas.check_heights(moved.bounds())?;
    let summary = format!("kept the heights of {} over the new base", count(moved.count(), "point"));
    Ok(Outcome::new(canvas.change().normalized()?, summary))
}

pub fn move_with_ground(map: &Map) -> Result<Outcome, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let Some(moved) = map.moved_points() else { return Ok(Outcome::nothing(map, NOT_MOVED)) };
    map.check_heights(moved.tiles.indices())?;
    let summary = format!("let {} ride on the new base", count(moved.count(), "edited point"));
    Ok(Outcome::new(Change::between(map, map).normalized()?, summary))
}
