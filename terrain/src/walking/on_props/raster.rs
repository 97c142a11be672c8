//! Which squares of a grid a triangle passes over, and between what heights.

use std::ops::Range;

use spawnite_models::Point;

use crate::grid::Rect;

/// In squares. A triangle that only touches one does not pass over it.
const HAIR: f64 = 1e-3;

/// What is left of a triangle after four cuts.
#[derive(Clone, Copy)]
struct Polygon {
    corners: [Point; 8],
    count: usize,
}

impl Polygon {
    /// The part where an axis is past a bound: above it for a `side` of 1, and below it for -1.
    fn cut(&self, axis: usize, bound: f64, side: f64) -> Self {
        let mut kept = Self { count: 0, ..*self };
        let mut keep = |corner: Point| {
            kept.corners[kept.count.min(7)] = corner;
            kept.count = (kept.count + 1).min(8);
        };
        for at in 0..self.count {
            let (from, to) = (self.corners[at], self.corners[(at + 1) % self.count]);
            let (here, there) = (side * (from[axis] - bound), side * (to[axis] - bound));
            if here >= 0.0 {
                keep(from);
            }
            if (here >= 0.0) != (there >= 0.0) {
                keep(std::array::from_fn(|part| {
                    from[part] + (to[part] - from[part]) * here / (here - there)
                }));
            }
        }
        kept
    }

    fn strip(&self, axis: usize, index: usize) -> Self {
        self.cut(axis, index as f64 - HAIR, 1.0).cut(axis, index as f64 + 1.0 + HAIR, -1.0)
    }

    fn ends(&self, axis: usize) -> [f64; 2] {
        let values = self.corners[..self.count].iter().map(|it| it[axis]);
        values.fold([f64::MAX, f64::MIN], |[least, most], it| [least.min(it), most.max(it)])
    }

    /// A wall that stands on a line of the grid belongs to the square behind it.
    fn strips(&self, axis: usize, facing: f64, within: Range<usize>) -> Range<usize> {
        let [least, most] = self.ends(axis);
        let (mut first, mut last) = ((least + HAIR).floor(), (most - HAIR).floor());
        if first > last && self.count > 0 {
            (first, last) = if facing > 0.0 { (last, last) } else { (first, first) };
        }
        (first as usize).max(within.start)..((last + 1.0) as usize).min(within.end)
    }
}

/// x and z of the corners are in squares. `take` is given each square's column and row, and the two heights.
pub fn rasterise(
    corners: [Point; 3],
    normal: Point,
    within: Rect,
    mut take: impl FnMut(usize, usize, [f64; 2]),
) {
    let mut whole = Polygon { corners: [[0.0; 3]; 8], count: 3 };
    whole.corners[..3].copy_from_slice(&corners);
    for row in whole.strips(2, normal[2], within.rows()) {
        let strip = whole.strip(2, row);
        for column in strip.strips(0, normal[0], within.columns()) {
            let part = strip.strip(0, column);
            if part.count > 0 {
                take(column, row, part.ends(1));
            }
        }
    }
}
