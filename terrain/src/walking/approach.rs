//! Where a walk begins and ends, when a character cannot stand at the very spot.

use super::{Cell, Floor, Meeting, Reach, meet};
use crate::{
    geometry::{Extent, Position},
    sites::{Located, Shape},
};

/// Cells from a lake's spot within which its shore is looked for, and from a road or a river, its bank.
const SHORE: f64 = 512.0;
const BANK: f64 = 16.0;

/// The cells that count as being there. A bare spot or a marker that cannot be stood on has none.
pub fn stands(floor: &mut Floor, site: &Located) -> Vec<Cell> {
    let (own, cells, at) = (floor.footholds(site.position), floor.cells, site.position);
    if !own.is_empty() {
        return own;
    }
    // A boat comes alongside.
    let is_a_boat = floor.walkability.walker.draught.is_some();
    let room = floor.width() as f64 * cells.step;
    let open_within = |floor: &mut Floor, extent: Extent| -> Vec<(Cell, Position)> {
        let open = cells.within(extent).samples().filter(|&cell| floor.is_open(cell));
        open.map(|cell @ (column, row)| (cell, cells.position(column, row))).collect()
    };
    let reach = match &site.shape {
        // A wide character stands a little off the wall that the spot is beside.
        _ if !floor.bare().footholds(at).is_empty() => {
            let near = open_within(floor, Extent::at(at).grown(room));
            return near.into_iter().filter(|it| floor.bare().is_clear(at, it.1)).map(|it| it.0).collect();
        }
        Shape::Point if is_a_boat && site.name.is_some() => BANK * cells.step,
        Shape::Point => return Vec::new(),
        Shape::Solid(outline) => {
            let beside = |side: f64| -> Vec<Cell> {
                let near = open_within(floor, outline.extent.grown(side)).into_iter();
                near.filter(|it| outline.meets_square(it.1, side)).map(|it| it.0).collect()
            };
            let gaps = [3.0].into_iter().chain(is_a_boat.then_some(BANK));
            return gaps
                .map(|gap| room + gap * cells.step)
                .map(beside)
                .find(|it| !it.is_empty())
                .unwrap_or_default();
        }
        Shape::Region(_, disc) | Shape::Area(disc) => {
            (disc.radius + if is_a_boat { BANK * cells.step } else { 0.0 }).min(SHORE * cells.step)
        }
        Shape::Line { half_width, .. } => half_width + BANK * cells.step,
        Shape::Lake => SHORE * cells.step,
    };
    // It is a boat's side that comes near, and not its middle.
    let reach = reach + if is_a_boat { (room - cells.step) / 2.0 } else { 0.0 };
    let radii =
        std::iter::successors(Some(4.0 * cells.step), |radius| (*radius < reach).then_some(2.0 * radius));
    for radius in radii.map(|radius| radius.min(reach)) {
        let mut near = open_within(floor, Extent::at(at).grown(radius));
        near.retain(|(_, centre)| match &site.shape {
            _ if (*centre - at).length() > radius => false,
            Shape::Region(_, disc) | Shape::Area(disc) => is_a_boat || disc.holds(*centre),
            _ => true,
        });
        if !near.is_empty() {
            return near.into_iter().map(|it| it.0).collect();
        }
    }
    Vec::new()
}

/// The positions to walk between, which join if any do.
pub fn ends(floor: &mut Floor, from: &Located, to: &Located) -> [Position; 2] {
    let [is_start, is_goal] = [from, to].map(|site| !floor.footholds(site.position).is_empty());
    if is_start && is_goal {
        return [from.position, to.position];
    }
    let (mut starts, mut goals) = (stands(floor, from), stands(floor, to));
    let walkability = floor.walkability;
    let nearest = |cells: &[Cell], position: Position| {
        let away = |cell: &&Cell| (walkability.centre(**cell) - position).length();
        cells.iter().min_by(|one, other| away(one).total_cmp(&away(other))).copied()
    };
    // Any side of a building will do, but only the middle of an area.
    let aim = |site: &Located, other: &Located| {
        if let Shape::Solid(_) = site.shape { other.position } else { site.position }
    };
    if meet(floor, &starts, &goals) == Meeting::Joined {
        goals = Vec::from_iter(nearest(&reached(floor, &starts, &goals), aim(to, from)));
        starts = reached(floor, &goals, &starts);
    }
    [(from, is_start, starts, to), (to, is_goal, goals, from)].map(|(site, is_open, cells, other)| {
        nearest(&cells, aim(site, other))
            .filter(|_| !is_open)
            .map_or(site.position, |cell| walkability.centre(cell))
    })
}

/// The first of some cells that a flood comes to.
fn reached(floor: &mut Floor, starts: &[Cell], goals: &[Cell]) -> Vec<Cell> {
    let Some(&toward) = goals.first() else { return Vec::new() };
    let mut reach = Reach::new(floor, starts, toward);
    let held = |reach: &Reach| -> Vec<Cell> {
        goals.iter().copied().filter(|it| reach.cells.holds(it.0, it.1)).collect()
    };
    while held(&reach).is_empty() && reach.spread(floor).is_some() {}
    held(&reach)
}
