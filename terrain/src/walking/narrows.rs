//! The widest character that gets from one site to another, and where a wider one is stopped.

use spawnite_protocol::limits::WIDTH_CELLS;

use super::{
    Cell, Floor, Meeting, Reach, Relief,
    approach::{ends, stands},
    meet, shortest_walk,
};
use crate::{
    geometry::{Extent, Position, Segment},
    sites::Located,
};

pub struct Narrows {
    /// Cells.
    pub width: usize,
    /// None if the way is as wide as is looked for.
    pub at: Option<Position>,
}

/// None if there is no way at all.
pub fn narrows(mut floor: Floor, from: &Located, to: &Located) -> Option<Narrows> {
    let meeting = |floor: &mut Floor| {
        let (starts, goals) = (stands(floor, from), stands(floor, to));
        meet(floor, &starts, &goals)
    };
    let (mut fits, mut stopped) = (0, WIDTH_CELLS + 1);
    while stopped - fits > 1 {
        // Most passages are narrow, and a narrow disc is the cheaper to try.
        let width = (2 * fits + 1).min(fits.midpoint(stopped));
        floor = floor.widened(width);
        if meeting(&mut floor) == Meeting::Joined { fits = width } else { stopped = width }
    }
    if fits == 0 || fits == WIDTH_CELLS {
        return (fits > 0).then_some(Narrows { width: fits, at: None });
    }

    floor = floor.widened(fits);
    let ([start, goal], mut relief) = (ends(&mut floor, from, to), Relief::underfoot(floor.walkability));
    let mut way = paced(&shortest_walk(&mut floor, &mut relief, start, goal)?, floor.cells.step);
    floor = floor.widened(stopped);
    let is_backward = meeting(&mut floor) == Meeting::GoalShutIn;
    if is_backward {
        way.reverse();
    }
    let starts = stands(&mut floor, if is_backward { to } else { from });
    let mut shut_in = Reach::new(&floor, &starts, floor.cells.nearest(way[0]));
    while shut_in.spread(&mut floor).is_some() {}

    // The way is narrowest from where it leaves the wider character's ground until it comes to more.
    let cells = floor.cells;
    let round = |at: &Position| cells.within(Extent::at(*at).grown(2.0 * cells.step)).samples();
    let is_shut_in = |(column, row): Cell| shut_in.cells.holds(column, row);
    let left = way.iter().rposition(|at| round(at).any(is_shut_in)).unwrap_or(0);
    let beyond =
        way[left..].iter().position(|at| round(at).any(|cell| floor.is_open(cell) && !is_shut_in(cell)));
    Some(Narrows { width: fits, at: Some(way[left + beyond.unwrap_or(way.len() - left) / 2]) })
}

fn paced(corners: &[Position], stride: f64) -> Vec<Position> {
    let legs = corners.windows(2).map(|ends| Segment { from: ends[0], to: ends[1] });
    let strides = legs.flat_map(|leg| {
        let count = (leg.length() / stride).ceil();
        (1..=count as usize).map(move |number| leg.at(number as f64 / count))
    });
    corners.first().copied().into_iter().chain(strides).collect()
}
