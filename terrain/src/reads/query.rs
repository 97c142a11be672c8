use spawnite_protocol::{Problem, Spot, reads::Sample, wording::number};

use crate::{Map, Point, geometry::Position, units::to_the_millimetre};

/// The ground at a spot.
pub fn query(map: &Map, at: Spot) -> Result<Sample, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let position = map.frame().locate(at)?;
    let around = map.frame().points().around(position);
    let base: f64 =
        around.iter().map(|&((column, row), share)| map.plan.base.height(column, row).metres() * share).sum();
    let edited = around
        .iter()
        .any(|&((column, row), share)| share > 1e-9 && map.offset(Point { column, row }).is_some());
    let (height, base) = (to_the_millimetre(map.height_at(position) / 1000.0), to_the_millimetre(base));
    let slope = (gradient(map, position).atan().to_degrees() * 100.0).round() / 100.0;
    // The default sea takes a whole bake to find, and lies under all ground that is not dug out.
    let is_dry = map.plan.fields.sea.is_none() && height >= base - 1.0;
    let depth = if is_dry { 0.0 } else { to_the_millimetre((map.sea().metres() - height).max(0.0)) };

    let mut text = format!("{at}: {} m, slope {}°", number(height), slope.round());
    if edited {
        text += &format!(", edited (base {} m)", number(base));
    }
    if depth > 0.0 {
        text += &format!(", under {} m of sea", number(depth));
    }
    Ok(Sample { at, height, base, slope, depth, edited, text })
}

/// The rise over the run, measured across one cell centred on the position.
fn gradient(map: &Map, position: Position) -> f64 {
    let (extent, half) = (map.frame().extent(), map.frame().points().step / 2.0);
    let rise = |step: Position| {
        let (from, to) = (extent.clamp(position - step), extent.clamp(position + step));
        (map.height_at(to) - map.height_at(from)) / (to - from).length()
    };
    Position { x: rise(Position { x: half, z: 0.0 }), z: rise(Position { x: 0.0, z: half }) }.length()
}
