use spawnite_protocol::{Problem, limits};

use crate::geometry::Position;

/// A centripetal Catmull-Rom spline, which passes through each corner and makes no loop or cusp between
/// two. It comes as points about `spacing` apart, in whole millimetres. No two neighbouring corners may
/// be the same.
pub fn curve_through(corners: &[Position], spacing: f64) -> Result<Vec<Position>, Problem> {
    let pieces = |ends: &[Position]| ((ends[1] - ends[0]).length() / spacing).ceil();
    if corners.windows(2).map(pieces).sum::<f64>() >= limits::POINTS as f64 {
        return Err(Problem::limit(format!(
            "the curve would have over {} points: make it shorter, in several edits",
            limits::POINTS
        )));
    }
    let mut curve = corners[..1].to_vec();
    for (index, ends) in corners.windows(2).enumerate() {
        let (from, to) = (ends[0], ends[1]);
        let before = index.checked_sub(1).map_or(from + (from - to), |it| corners[it]);
        let after = corners.get(index + 2).copied().unwrap_or(to + (to - from));
        let [first, middle, last] = [from - before, to - from, after - to].map(|leg| leg.length().sqrt());
        let chord = (to - from) * (1.0 / middle);
        let leaving =
            ((from - before) * (1.0 / first) - (to - before) * (1.0 / (first + middle)) + chord) * middle;
        let arriving =
            (chord - (after - from) * (1.0 / (middle + last)) + (after - to) * (1.0 / last)) * middle;
        let count = pieces(ends);
        curve.extend((1..=count as usize).map(|piece| {
            let t = piece as f64 / count;
            let eased = from + (to - from) * (t * t * (3.0 - 2.0 * t));
            (eased + (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t))).rounded()
        }));
    }
    curve.dedup();
    Ok(curve)
}
