//! A bounding volume hierarchy: boxes within boxes, so that a ray tests few of a mesh's triangles.

use std::{array::from_fn, ops::Range};

use crate::Point;

const LEAF_TRIANGLES: usize = 6;

/// Each node splits its run of `order` in half, so node `n` has the children `2n + 1` and `2n + 2`.
pub struct Tree {
    boxes: Vec<[[f32; 3]; 2]>,
    order: Vec<u32>,
}

impl Tree {
    pub fn new(points: &[[f32; 3]], triangles: &[[u32; 3]]) -> Self {
        let nodes = 2 * triangles.len().div_ceil(LEAF_TRIANGLES).next_power_of_two();
        let mut tree =
            Self { boxes: vec![[[0.0; 3]; 2]; nodes], order: (0..triangles.len() as u32).collect() };
        let corners = |triangle: &u32| triangles[*triangle as usize].map(|it| points[it as usize]);
        let mut waiting = vec![(0, 0..triangles.len())];
        while let Some((node, run)) = waiting.pop() {
            let own = &mut tree.order[run.clone()];
            let [least, most] =
                own.iter().flat_map(corners).fold([[f32::MAX; 3], [f32::MIN; 3]], |[least, most], it| {
                    [from_fn(|axis| least[axis].min(it[axis])), from_fn(|axis| most[axis].max(it[axis]))]
                });
            tree.boxes[node] = [least, most];
            if own.len() > LEAF_TRIANGLES {
                let side = |axis: &usize| most[*axis] - least[*axis];
                let axis = (0..3).max_by(|one, other| side(one).total_cmp(&side(other))).unwrap_or(0);
                let middle = |triangle: &u32| corners(triangle).iter().map(|it| it[axis]).sum::<f32>();
                own.select_nth_unstable_by(own.len() / 2, |one, other| middle(one).total_cmp(&middle(other)));
                waiting.extend(children(node, run));
            }
        }
        tree
    }

    /// The least distance that `meets` gives for any triangle near a ray, and that triangle.
    pub fn first(
        &self,
        from: Point,
        way: Point,
        meets: impl Fn(usize) -> Option<f64>,
    ) -> Option<(f64, usize)> {
        let mut first = (f64::INFINITY, 0);
        self.visit((0, 0..self.order.len()), &(from, way.map(f64::recip)), &meets, &mut first);
        (first.0 < f64::INFINITY).then_some(first)
    }

    fn visit(
        &self,
        (node, run): (usize, Range<usize>),
        ray: &(Point, Point),
        meets: &impl Fn(usize) -> Option<f64>,
        first: &mut (f64, usize),
    ) {
        if run.len() <= LEAF_TRIANGLES {
            for triangle in self.order[run].iter().map(|&it| it as usize) {
                if let Some(distance) = meets(triangle).filter(|it| *it < first.0) {
                    *first = (distance, triangle);
                }
            }
            return;
        }
        let mut halves = children(node, run).map(|half| (self.entry(half.0, ray), half));
        if halves[1].0 < halves[0].0 {
            halves.swap(0, 1);
        }
        for (entry, half) in halves {
            if entry < first.0 {
                self.visit(half, ray, meets, first);
            }
        }
    }

    /// Where a ray enters a node's box, or infinity. It has a start, and the reciprocal of its direction.
    #[inline]
    fn entry(&self, node: usize, (from, slowness): &(Point, Point)) -> f64 {
        let (mut enter, mut leave) = (0.0_f64, f64::INFINITY);
        for axis in 0..3 {
            let [one, other] = [(0, -1e-7), (1, 1e-7)].map(|(end, hair)| {
                (f64::from(self.boxes[node][end][axis]) + hair - from[axis]) * slowness[axis]
            });
            (enter, leave) = (enter.max(one.min(other)), leave.min(one.max(other)));
        }
        if enter <= leave { enter } else { f64::INFINITY }
    }
}

fn children(node: usize, run: Range<usize>) -> [(usize, Range<usize>); 2] {
    let middle = run.start + run.len() / 2;
    [(2 * node + 1, run.start..middle), (2 * node + 2, middle..run.end)]
}
