//! Turns the search's many short moves into a few straight legs.

use super::{Floor, Relief, search::search};
use crate::geometry::Position;

/// A straight leg may be this many times as long as the bends that it replaces.
const SLACK: f64 = 1.003;
/// Standing off from a corner may add this share of its two legs.
const BERTH: f64 = 0.005;

/// The corners of a walk between two positions that join, within 5% of the shortest.
pub fn shortest_walk(
    floor: &mut Floor,
    relief: &mut Relief,
    from: Position,
    to: Position,
) -> Option<Vec<Position>> {
    let (run, rise) = (to - from, relief.height(to) - relief.height(from));
    if floor.is_clear(from, to) && relief.length(from, to) <= 1.02 * (run.dot(run) + rise * rise).sqrt() {
        return Some(vec![from, to]);
    }
    // A lone cell has no corner that the search may use.
    let Some(way) = search(floor, relief, from, to) else {
        return floor.is_clear(from, to).then(|| vec![from, to]);
    };
    let mut way = pull(floor, relief, &way);
    way.reverse();
    way = pull(floor, relief, &way);
    way.reverse();
    stand_off(floor, relief, &mut way);
    Some(way)
}

/// From each corner, goes straight to the furthest point that it finds to be no longer a walk.
fn pull(floor: &mut Floor, relief: &mut Relief, way: &[Position]) -> Vec<Position> {
    let mut walked = vec![0.0];
    way.windows(2).for_each(|leg| walked.push(walked[walked.len() - 1] + relief.length(leg[0], leg[1])));
    let mut joins = |one: usize, other: usize| {
        floor.is_clear(way[one], way[other])
            && relief.length(way[one], way[other]) <= SLACK * (walked[other] - walked[one])
    };
    let (mut corners, mut corner, last) = (vec![way[0]], 0, way.len() - 1);
    while corner < last {
        // A far point may join where a nearer one does not, so a few misses are let pass.
        let (mut good, mut ahead, mut misses) = (corner + 1, 1, 0);
        while misses < 3 && corner + ahead < last {
            ahead = (2 * ahead).min(last - corner);
            (good, misses) =
                if joins(corner, corner + ahead) { (corner + ahead, 0) } else { (good, misses + 1) };
        }
        let mut bad = (2 * good - corner).min(last);
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            if joins(corner, middle) { good = middle } else { bad = middle }
        }
        corner = good;
        corners.push(way[corner]);
    }
    corners
}

/// Moves each corner off the blocked cells that it touches, by up to half a cell.
fn stand_off(floor: &mut Floor, relief: &mut Relief, way: &mut [Position]) {
    for index in 1..way.len() - 1 {
        let [before, corner, after] = [way[index - 1], way[index], way[index + 1]];
        let blocked =
            floor.touching(corner).samples().filter(|&cell| !floor.is_open(cell)).collect::<Vec<_>>();
        let away = blocked
            .iter()
            .fold(Position::default(), |sum, &cell| sum + (corner - floor.walkability.centre(cell)));
        if away.length() == 0.0 {
            continue;
        }
        let mut length = |corner| relief.length(before, corner) + relief.length(corner, after);
        let longest = (1.0 + BERTH) * length(corner);
        let step = floor.points.step;
        let mut choices = [0.5, 0.2, 0.05, 0.01]
            .into_iter()
            .map(|cells| (corner + away * (cells * step / away.chebyshev_length())).rounded());
        let fits = |&moved: &Position| {
            floor.is_clear(before, moved) && floor.is_clear(moved, after) && length(moved) <= longest
        };
        way[index] = choices.find(fits).unwrap_or(corner);
    }
}
