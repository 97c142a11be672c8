//! The way that water takes from a source: downhill, and out of each hollow by its lowest rim.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use super::{control_points, smooth};
use crate::{features::Site, geometry::Position, progress::checkpoint};

/// The search looks at about this many places along the map's longer side at most.
const PLACES: f64 = 512.0;

/// The points after `source`, to the sea, the map's edge, or a place that `is_river` passes. Lengths are in millimetres.
pub fn plan_river(
    site: Site,
    source: Position,
    width: f64,
    is_river: impl Fn(Position) -> bool,
) -> Vec<Position> {
    let map = site.points.map_extent;
    let step = ((map.max - map.min).chebyshev_length() / PLACES).max(width / 2.0).max(site.points.step);
    let position = |(east, south): (i32, i32)| source + Position { x: east.into(), z: south.into() } * step;
    // A lake is flat, so the water crosses it by the shortest way.
    let surface = |at: Position| site.water_over(at, site.height(at)).unwrap_or_else(|| site.height(at));
    let is_mouth = |at: Position| {
        map.distance(at) > 0.0 || site.sea.is_some_and(|sea| site.height(at) < sea - 300.0) || is_river(at)
    };

    let mut parents = HashMap::from([((0, 0), (0, 0))]);
    // The lowest first. In a hollow that has filled, all are as high as its rim, and the nearest comes first.
    let mut open = BinaryHeap::from([Reverse((i64::MIN, 0_i64, (0, 0)))]);
    let mut mouth = (0, 0);
    while let Some(Reverse((_, travelled, place))) = open.pop() {
        checkpoint();
        mouth = place;
        if place != (0, 0) && is_mouth(position(place)) {
            break;
        }
        for (east, south) in [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)] {
            let next = (place.0 + east, place.1 + south);
            parents.entry(next).or_insert_with(|| {
                let further = travelled + if east == 0 || south == 0 { 10 } else { 14 };
                open.push(Reverse((surface(position(next)) as i64, further, next)));
                place
            });
        }
    }
    let back = std::iter::successors(Some(mouth), |place| (*place != (0, 0)).then(|| parents[place]));
    let mut path: Vec<Position> = back.map(|place| map.clamp(position(place))).collect();
    path.reverse();
    let mouth = path.len() - 1;
    path[mouth] = path[mouth].rounded();
    smooth(&mut path, 4, site.points.step);
    control_points(&path, &[], 0.6 * step).split_off(1)
}
