//! A way over a river that leaves it flowing, where a causeway would dam it.

use serde_json::{Value, json};

use super::{
    Cell, Footing, Walkability,
    opening::{ford_level, ramp_between},
};

/// How many cells the ramps down the banks are tried at.
const BANKS: [f64; 6] = [0.0, 3.0, 6.0, 12.0, 24.0, 48.0];

/// Edits that raise a river's bed to wading depth, with ever longer banks. None if the cells cross no river.
pub fn fords(walkability: &Walkability, cells: &[(Cell, Footing)]) -> Option<Vec<Vec<Value>>> {
    let (map, lattice) = (&walkability.map, walkability.map.grid_spec().cells());
    let deep: Vec<_> =
        cells.iter().filter(|it| it.1 == Footing::Deep).map(|it| walkability.centre(it.0)).collect();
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
