//! The edit that opens a breach. Each is tried on a copy of the map, so one that is offered works.

use serde_json::{Value, json};

use super::{
    Breach, Crossing, Floor, Footing, Meeting, TerrainWindow, Walkability, alone, ford::fords, meet, trial,
};
use crate::{
    geometry::{Extent, Position},
    units::{json_number, to_the_millimetre},
};

/// The share of the walker's limit that a ramp is planned to. The rest is for the grid and the banks.
const MARGIN: f64 = 0.75;
const MOST_CROSSINGS: usize = 8;
const RAMPS_TRIED: usize = 6;

/// Edits after which a character can walk from one end of a breach to the other. None if a prop or a hole
/// is in the way: someone put it there, and only they can say that it should go.
pub fn opening(
    walkability: &Walkability,
    breach: &Breach,
    from: Position,
    to: Position,
) -> Option<Vec<Value>> {
    if breach.cells.iter().any(|(_, footing)| matches!(footing, Footing::Prop | Footing::Hole)) {
        return None;
    }
    let crossings = breach.crossings();
    let as_one = crossings.first()?.start..crossings.last()?.end;
    let one_by_one = (2..=MOST_CROSSINGS).contains(&crossings.len()).then_some(&crossings[..]);
    one_by_one
        .into_iter()
        .chain([std::slice::from_ref(&as_one)])
        .find_map(|crossings| open_each(walkability, breach, crossings, from, to))
}

fn open_each(
    walkability: &Walkability,
    breach: &Breach,
    crossings: &[Crossing],
    from: Position,
    to: Position,
) -> Option<Vec<Value>> {
    // Where the walk stands once each crossing is behind it.
    let landings = crossings[1..].iter().map(|next| walkability.centre(breach.cells[next.start - 1].0));
    let landings: Vec<Position> = landings.chain([to]).collect();
    let (mut walkability, mut edits, mut next) = (walkability.clone(), Vec::new(), 0);
    while let Some(crossing) = crossings.get(next) {
        let plans = fords(&walkability, &breach.cells[crossing.clone()]).unwrap_or_else(|| {
            ramps(&walkability, breach, crossing).into_iter().map(|ramp| vec![ramp]).collect()
        });
        let (plan, after, passed) = plans.into_iter().find_map(|plan| {
            let after = walkability.on(&trial(&walkability.map, &plan)?);
            let mut floor = Floor::near(&after, Extent::at(from).including(to));
            let starts = floor.footholds(from);
            let passed = (next..landings.len()).rev().find(|&index| {
                let goals = floor.footholds(landings[index]);
                meet(&mut floor, &starts, &goals) == Meeting::Joined
            })?;
            Some((plan, after, passed))
        })?;
        edits.extend(plan);
        (walkability, next) = (after, passed + 1);
    }
    Some(edits)
}

/// Ramps over a crossing that are gentle enough, shortest first. Each end is drawn back either straight
/// or along the breach, which is known to be walkable.
fn ramps(walkability: &Walkability, breach: &Breach, crossing: &Crossing) -> Vec<Value> {
    let (cells, last) = (walkability.map.grid_spec().cells(), breach.cells.len() - 1);
    let centre = |index: usize| walkability.centre(breach.cells[index.min(last)].0);
    let (near, far) = (centre(crossing.start.saturating_sub(1)), centre(crossing.end));
    let run = if near == far { Position { x: 1.0, z: 0.0 } } else { far - near };
    let axis = run * (cells.step / run.length());
    let draws = std::iter::successors(Some(1), |cells| Some(cells + 1 + cells / 2))
        .take_while(|&it| it <= cells.size.longer());
    let ends = draws.flat_map(|it| [(it, it), (it, 1), (1, it)]).flat_map(|(back, on): (usize, usize)| {
        let straight =
            [near - axis * back as f64, far + axis * on as f64].map(|it| cells.map_extent.clamp(it));
        [straight, [centre(crossing.start.saturating_sub(back + 1)), centre(crossing.end + on)]]
    });

    let mut gentle: Vec<([Position; 2], [Option<f64>; 2])> = Vec::new();
    for ends in ends.map(|ends| ends.map(|it| cells.map_extent.clamp(cells.snap(it)))) {
        let fords = ends.map(|end| ford_level(walkability, end));
        let [start, end] = [0, 1].map(|it| fords[it].unwrap_or_else(|| walkability.map.height_at(ends[it])));
        let length = (ends[1] - ends[0]).length();
        if length > 0.0
            && (end - start).abs() <= MARGIN * walkability.walker.grade() * length
            && !gentle.contains(&(ends, fords))
        {
            gentle.push((ends, fords));
        }
    }
    gentle
        .sort_by(|one, other| (one.0[1] - one.0[0]).length().total_cmp(&(other.0[1] - other.0[0]).length()));
    // The few shortest are much alike, so longer ones get their turn too.
    let tried = gentle.iter().take(RAMPS_TRIED / 2).chain(gentle.iter().skip(RAMPS_TRIED).step_by(4));
    tried.take(RAMPS_TRIED + 2).map(|&(ends, fords)| ramp_between(walkability, ends, fords)).collect()
}

/// An end with no level meets the ground.
pub(super) fn ramp_between(
    walkability: &Walkability,
    ends: [Position; 2],
    levels: [Option<f64>; 2],
) -> Value {
    let radius = json_number(to_the_millimetre((4.0 * walkability.map.grid_spec().cell()).max(2.0)));
    let mut ramp = json!({ "tool": "ramp", "along": ends.map(Position::json), "radius": radius });
    for (key, level) in ["from", "to"].into_iter().zip(levels) {
        level.iter().for_each(|level| ramp[key] = json_number((level / 10.0).ceil() / 100.0));
    }
    ramp
}

/// The height to bring the ground up to, where it is under too much water to start a ramp from.
pub(super) fn ford_level(walkability: &Walkability, position: Position) -> Option<f64> {
    let cell = walkability.map.grid_spec().cells().nearest(position);
    let terrain_window = TerrainWindow::of(&walkability.map, alone(cell));
    let excess = terrain_window.depth(cell) - walkability.walker.wade * 1000.0 * MARGIN;
    (excess > 0.0).then(|| terrain_window.height(cell) + excess + 10.0)
}
