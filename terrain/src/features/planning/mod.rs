//! Finds the line of a road or a river, as a few points that a person can then move.

mod river;
mod road;
mod watershed;

pub use river::plan_river;
pub use road::{RoadBrief, plan_road};
pub use watershed::{Hollow, Stream, Watershed};

use crate::{
    curve::curve_through,
    geometry::{Position, Segment},
};

/// Few of a path's points, such that a curve through them stays within `tolerance` of it. The points at `kept`
/// are among them.
fn control_points(path: &[Position], kept: &[usize], tolerance: f64) -> Vec<Position> {
    let strayed = |chosen: &[usize], span: usize| furthest(path, chosen, span).filter(|it| it.0 > tolerance);
    let mut chosen = [&[0, path.len() - 1], kept].concat();
    loop {
        chosen.sort_unstable();
        chosen.dedup_by_key(|index| path[*index]);
        let more: Vec<usize> =
            (0..chosen.len() - 1).filter_map(|span| Some(strayed(&chosen, span)?.1)).collect();
        if more.is_empty() {
            break;
        }
        chosen.extend(more);
    }
    // Later points make some of the earlier ones needless.
    for place in (1..chosen.len() - 1).rev() {
        let fewer = [&chosen[..place], &chosen[place + 1..]].concat();
        let mut spans = place.saturating_sub(2)..(place + 1).min(fewer.len() - 1);
        if !kept.contains(&chosen[place])
            && path[fewer[place - 1]] != path[fewer[place]]
            && spans.all(|span| strayed(&fewer, span).is_none())
        {
            chosen = fewer;
        }
    }
    chosen.into_iter().map(|index| path[index]).collect()
}

/// Of the path's points between two chosen ones, the furthest from the curve, and how far it is.
fn furthest(path: &[Position], chosen: &[usize], span: usize) -> Option<(f64, usize)> {
    let around = &chosen[span.saturating_sub(1)..(span + 3).min(chosen.len())];
    let corners: Vec<Position> = around.iter().map(|&index| path[index]).collect();
    let longest = corners.windows(2).map(|it| (it[1] - it[0]).length()).fold(1.0, f64::max);
    let curve = curve_through(&corners, longest / 48.0).ok()?;
    let start = curve.iter().position(|&it| it == path[chosen[span]])?;
    let end = start + curve[start..].iter().position(|&it| it == path[chosen[span + 1]])?;
    let away = |index: usize| {
        let legs = curve[start..=end].windows(2).map(|it| Segment { from: it[0], to: it[1] });
        (legs.map(|leg| leg.distance(path[index])).fold(f64::INFINITY, f64::min), index)
    };
    (chosen[span] + 1..chosen[span + 1]).map(away).max_by(|one, other| one.0.total_cmp(&other.0))
}

/// Takes the search's own zigzags out of a path, and rounds all but its ends so that a file's numbers are short.
fn smooth(path: &mut [Position], passes: usize, cell: f64) {
    let inner = 1..path.len() - 1;
    for _ in 0..passes {
        let before = path.to_vec();
        inner.clone().for_each(|it| path[it] = (before[it - 1] + before[it] * 2.0 + before[it + 1]) * 0.25);
    }
    let unit = if cell >= 1000.0 { 100.0 } else { 1.0 };
    inner.for_each(|it| path[it] = (path[it] * (1.0 / unit)).rounded() * unit);
}
