use spawnite_protocol::{
    Code, Problem, Spot,
    edit::SetHeights,
    wording::{count, number},
};

use super::{Canvas, Outcome, feature};
use crate::{
    Engine, Map, Millimetres,
    document::Channel,
    geometry::{Position, mix},
    grid::{Rect, TILE},
};

pub fn set_heights(map: &Map, tool: &SetHeights, layer: Option<&str>) -> Result<Outcome, Problem> {
    map.obstacle().map_or(Ok(()), Err)?;
    let (points, rect) = (map.grid_spec().points(), rect_of(map, tool)?);
    let given = |rows: &[Vec<Option<f64>>], column: usize, row: usize| {
        rows[row - rect.top][column - rect.left].map(Millimetres::from_metres)
    };
    if let Some(expected) = &tool.expected {
        let pairs = rect
            .samples()
            .zip(map.heights(rect))
            .filter_map(|(at, found)| Some((at, Millimetres(found), given(expected, at.0, at.1)?)));
        let mut wrong = pairs.filter(|(_, found, expected)| found != expected);
        if let Some(((column, row), found, expected)) = wrong.next() {
            let detail = format!(
                "the ground at {} is at {found}, not {expected}, and {} in all differ: read the heights again",
                points.position(column, row).spot(),
                count(wrong.count() + 1, "point")
            );
            return Err(Problem::new(Code::UnexpectedHeights, detail));
        }
    }

    let mask = tool.mask.as_ref().map(|mask| map.read_mask(mask)).transpose()?;
    let mut canvas = Canvas::on_layer(map, Engine::default(), layer)?;
    let (grid, marks) = canvas.layer(Channel::Height);
    for index in rect.tiles() {
        let (base, passing) =
            (map.evaluator.base.tile(index), mask.as_ref().map(|mask| map.weighed(mask, points, index)));
        for (column, row) in index.rect().intersection(rect).samples() {
            let weight = passing.as_ref().map_or(1.0, |it| it.weight(column, row));
            if let Some(height) = given(&tool.heights, column, row).filter(|_| weight > 0.0) {
                let [held, given] =
                    [grid.get(column, row).unwrap_or(0), height.0 - base.0[row % TILE][column % TILE]];
                grid.set(column, row, Some(mix(held.into(), given.into(), weight).round_ties_even() as i32));
                marks.mark(column, row);
            }
        }
    }
    let change = canvas.change();
    if change.is_empty() {
        return Ok(Outcome::nothing(map, "the ground there is already so"));
    }
    let summary = format!(
        "set the heights of {} near {}{}",
        count(change.changed().points, "point"),
        points.extent_of(rect).centre().spot(),
        canvas.name_layer(),
    );
    let warnings =
        canvas.layer_warnings().into_iter().chain(feature::holds_written_ground(&change)).collect();
    Ok(Outcome { warnings, ..Outcome::new(change.normalized()?, summary) })
}

/// The points that the heights are for. Exact heights are never shifted or clipped to fit.
fn rect_of(map: &Map, tool: &SetHeights) -> Result<Rect, Problem> {
    let (spec, points) = (map.grid_spec(), map.grid_spec().points());
    let origin = spec.locate(tool.origin)?;
    let (column, row) = points.nearest(origin);
    let nearest: Position = points.position(column, row);
    if (nearest - origin).chebyshev_length() > 0.5 {
        let detail = format!(
            "origin {} lies between the map's points, which are {} m apart: give {}",
            tool.origin,
            number(spec.cell()),
            nearest.spot()
        );
        return Err(Problem::invalid(detail));
    }
    let rect =
        Rect::new(column..column + tool.heights.first().map_or(0, Vec::len), row..row + tool.heights.len());
    if rect.right > points.size.columns || rect.bottom > points.size.rows {
        let corner: Spot = points.extent_of(rect).max.spot();
        return Err(spec.outside(&format!("the south-east corner of the heights, {corner},")));
    }
    Ok(rect)
}
