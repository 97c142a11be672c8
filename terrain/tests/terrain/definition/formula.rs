//! One dab as the manual words it, in metres and plain f64.

use spawnite_protocol::edit::{Direction, Edit, Shape, Tool};
use spawnite_terrain::Map;

use crate::support::heights;

/// Allows for the binary form of decimal metres.
const HAIR: f64 = 1e-9;

/// Every point's height after a dab on a map that has no edits.
pub fn heights_after_dab(map: &Map, edit: &Edit) -> Vec<f64> {
    let place = edit.place.as_ref().unwrap();
    let (brush, at) = (place.brush, place.stroke().unwrap()[0].spot);
    let (cell, side, half) = (
        map.grid_spec().cell(),
        map.grid_spec().cell_count().columns + 1,
        map.grid_spec().size().width / 2.0,
    );
    let before: Vec<f64> = heights(map).into_iter().map(|height| f64::from(height) / 1000.0).collect();
    let from_centre = |index: usize| {
        (
            ((index % side) as f64 * cell - half - at.x).abs(),
            ((index / side) as f64 * cell - half - at.z).abs(),
        )
    };

    let weight = |index| {
        let (x, z) = from_centre(index);
        let d = if brush.shape == Shape::Circle { x.hypot(z) } else { x.max(z) } / brush.radius;
        let t = ((1.0 - d) / brush.falloff).min(1.0);
        if d >= 1.0 - HAIR { 0.0 } else { t * t * (3.0 - 2.0 * t) }
    };
    let mut weights: Vec<f64> = (0..before.len()).map(weight).collect();
    if weights.iter().all(|&weight| weight == 0.0) {
        let is_nearest = |&index: &usize| from_centre(index).0.max(from_centre(index).1) <= cell / 2.0 + HAIR;
        weights[(0..before.len()).rfind(is_nearest).unwrap()] = 1.0;
    }

    let tent = |(x, z): (f64, f64)| (1.0 - x / cell).max(0.0) * (1.0 - z / cell).max(0.0);
    let start: f64 = (0..before.len()).map(|index| before[index] * tent(from_centre(index))).sum();
    let mean = |index: usize, reach: f64| {
        let window = |middle: usize| {
            let reach = ((reach / cell + HAIR) as usize).max(1).min(middle).min(side - 1 - middle);
            middle - reach..middle + reach + 1
        };
        let (rows, columns) = (window(index / side), window(index % side));
        let count = (rows.len() * columns.len()) as f64;
        rows.map(|row| before[row * side..][columns.clone()].iter().sum::<f64>()).sum::<f64>() / count
    };
    let full_move = |index: usize| match &edit.tool {
        Tool::Sculpt(tool) => {
            tool.height.unwrap_or(brush.radius / 10.0) * if tool.lower { -1.0 } else { 1.0 }
        }
        Tool::Smooth(tool) => mean(index, tool.reach.unwrap_or(brush.radius / 8.0)) - before[index],
        Tool::Flatten(tool) => match (tool.level.unwrap_or(start) - before[index], tool.direction) {
            (gap, Direction::Both) => gap,
            (gap, Direction::Raise) => gap.max(0.0),
            (gap, Direction::Lower) => gap.min(0.0),
        },
        _ => 0.0,
    };
    let moved = |index: usize| {
        if weights[index] > 0.0 { brush.strength * weights[index] * full_move(index) } else { 0.0 }
    };
    (0..before.len()).map(|index| before[index] + moved(index)).collect()
}
