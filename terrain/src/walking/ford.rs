//! A way over a river that leaves it flowing, where a causeway would dam it.

use serde_json::{Value, json};

use super::{
    Cell, Footing, Walkability,
    opening::{ford_level, ramp_between},
};
use crate::geometry::{Position, Turn};

/// How many cells the ramps down the banks are tried at.
const BANKS: [f64; 6] = [0.0, 3.0, 6.0, 12.0, 24.0, 48.0];

/// Ever longer roads across a river that is a feature. Its bed follows no brush, and a road bridges it.
fn bridges(walkability: &Walkability, cells: &[(Cell, Footing)]) -> Vec<Vec<Value>> {
    let lattice = walkability.map.grid_spec().cells();
    let [near, far] = [cells[0], cells[cells.len() - 1]].map(|it| walkability.centre(it.0));
    let eighths = (0..4).map(|it| Turn::by(f64::from(it) * 45.0).apply(Position { x: 1.0, z: 0.0 }));
    let ways: Vec<Position> =
        if near == far { eighths.collect() } else { vec![(far - near) * (1.0 / (far - near).length())] };
    let grade = walkability.walker.max_slope.clamp(1.0, 20.0);
    let road = |(bank, way): (f64, &Position)| {
        let reach = *way * ((6.0 + bank) * lattice.step);
        let along = [near - reach, far + reach].map(|it| lattice.map_extent.clamp(it).json());
        vec![
            json!({ "tool": "road", "along": along, "width": 3.0 * lattice.step / 1000.0, "maxGrade": grade }),
        ]
    };
    BANKS.into_iter().flat_map(|bank| ways.iter().map(move |way| (bank, way))).map(road).collect()
}

/// Edits that raise a river's bed to wading depth, with ever longer banks. None if the cells cross no river.
pub fn fords(walkability: &Walkability, cells: &[(Cell, Footing)]) -> Option<Vec<Vec<Value>>> {
    let (map, lattice) = (&walkability.map, walkability.map.grid_spec().cells());
    let deep: Vec<_> =
        cells.iter().filter(|it| it.1 == Footing::Deep).map(|it| walkability.centre(it.0)).collect();
    let is_a_feature =
        |name| map.document.features.contains_key(name) && !map.document.waters.contains_key(name);
    if deep.iter().any(|&it| map.water_at(it).is_some_and(|(name, _)| is_a_feature(name))) {
        return Some(bridges(walkability, cells));
    }
    let is_river = |name| map.document.waters.get(name).is_some_and(|water| water.at.is_none());
    deep.iter().find(|&&it| map.water_at(it).is_some_and(|(name, _)| is_river(name)))?;

    let ends = [deep[0], deep[deep.len() - 1]];
    let levels = ends.map(|end| ford_level(walkability, end));
    let run = ends[1] - ends[0];
    if walkability.walker.wade == 0.0 {
        return Some(Vec::new());
    } else if run.length() == 0.0 {
        let level = levels[0]?.round() / 1000.0;
        let radius = 3.0 * map.grid_spec().cell();
        return Some(vec![vec![
            json!({ "tool": "flatten", "at": ends[0].json(), "radius": radius, "level": level, "direction": "raise" }),
        ]]);
    }
    let beyond = |cells: f64| {
        let reach = run * (cells * lattice.step / run.length());
        [ends[0] - reach, ends[1] + reach].map(|it| lattice.map_extent.clamp(it).rounded())
    };
    let shallows = beyond(1.0);
    let plan = |bank: f64| {
        let tops = beyond(1.0 + bank);
        let banks = (0..2).filter(|&side| tops[side] != shallows[side]);
        let banks =
            banks.map(|side| ramp_between(walkability, [tops[side], shallows[side]], [None, levels[side]]));
        // The bed goes last, so that no bank stands in the stream.
        banks.chain([ramp_between(walkability, shallows, levels)]).collect()
    };
    Some(BANKS.map(plan).into())
}
