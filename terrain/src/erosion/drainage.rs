//! Where rain runs. Each point drains to one neighbour, and each hollow over its lowest pass, so all of it
//! reaches an outlet. The method is that of Cordonnier, Bovy and Braun (2019).

use std::f32::consts::SQRT_2;

use super::float_grid::{FloatGrid, each_row};
use crate::{
    Engine,
    noise::{fraction, hash},
};

/// The steps to a point's neighbours, in the order of [`FloatGrid::around`], as one over their lengths.
const NEARNESS: [f32; 9] = {
    const FAR: f32 = 1.0 / SQRT_2;
    [FAR, 1.0, FAR, 1.0, 0.0, 1.0, FAR, 1.0, FAR]
};

/// Which lower neighbour a point drains to.
#[derive(Clone, Copy)]
pub enum Descent {
    Steepest,
    /// Drawn at random, the steeper more often, so that no direction of the grid shows. The draws are fixed to the
    /// map: `corner` is the grid's first column and row there.
    Random {
        key: u64,
        corner: [i64; 2],
    },
}

pub struct Drainage {
    columns: usize,
    /// The point that each drains to. An outlet's is itself.
    pub receivers: Vec<u32>,
    /// Every point, each before its receiver.
    pub order: Vec<u32>,
}

/// Two neighbours in different basins.
#[derive(Clone, Copy)]
struct Pass {
    height: f32,
    points: [u32; 2],
    basins: [u32; 2],
}

impl Drainage {
    /// With no outlet, all drains to one of the pits.
    pub fn of(heights: &FloatGrid, outlets: &[bool], descent: Descent, engine: Engine) -> Self {
        let (columns, mut receivers) = (heights.columns, vec![0; outlets.len()]);
        each_row(&mut receivers, columns, engine, &|row, line| {
            for (column, receiver) in line.iter_mut().enumerate() {
                let own = row * columns + column;
                let way = if outlets[own] { 4 } else { way_down(heights, column, row, descent) };
                *receiver = (own + way / 3 * columns + way % 3 - (columns + 1)) as u32;
            }
        });
        let mut drainage = Self { columns, order: upstream_first(&receivers), receivers };
        drainage.drain_hollows(heights, outlets);
        drainage
    }

    /// Each point with its receiver, from the outlets up. Outlets are left out.
    pub fn upstream(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        let pairs =
            self.order.iter().rev().map(|&point| (point as usize, self.receivers[point as usize] as usize));
        pairs.filter(|(point, receiver)| point != receiver)
    }

    /// Cells from a point to a neighbour.
    pub fn length(&self, point: usize, receiver: usize) -> f32 {
        let apart = point.abs_diff(receiver);
        if apart == 1 || apart == self.columns { 1.0 } else { SQRT_2 }
    }

    /// How many points drain through each, itself included.
    pub fn areas(&self) -> Vec<f32> {
        let mut areas = vec![1.0; self.receivers.len()];
        self.upstream().rev().for_each(|(point, receiver)| areas[receiver] += areas[point]);
        areas
    }

    /// The heights with each hollow filled to its pass.
    pub fn filled(&self, heights: &FloatGrid) -> FloatGrid {
        let mut filled = heights.clone();
        for (point, receiver) in self.upstream() {
            filled.values[point] = filled.values[point].max(filled.values[receiver]);
        }
        filled
    }

    /// Turns round the way from each hollow's pass down to its pit.
    fn drain_hollows(&mut self, heights: &FloatGrid, outlets: &[bool]) {
        // All that reaches an outlet is basin 0.
        let (mut basins, mut count) = (vec![0; outlets.len()], 1);
        for point in self.order.iter().rev().map(|&point| point as usize) {
            let receiver = self.receivers[point] as usize;
            if receiver != point {
                basins[point] = basins[receiver];
            } else if !outlets[point] {
                (basins[point], count) = (count, count + 1);
            }
        }
        if count == 1 {
            return;
        }
        let tree = spanning_tree(passes(heights, &basins), count as usize);
        let root = u32::from(!outlets.contains(&true));
        for [mut point, mut receiver] in outward(&tree, &basins, root, count as usize) {
            loop {
                let next = std::mem::replace(&mut self.receivers[point as usize], receiver);
                if next == point {
                    break;
                }
                (receiver, point) = (point, next);
            }
        }
        self.order = upstream_first(&self.receivers);
    }
}

/// A place in [`FloatGrid::around`]. It is the middle for a pit.
#[inline]
fn way_down(heights: &FloatGrid, column: usize, row: usize, descent: Descent) -> usize {
    let near = heights.around(column, row);
    let mut falls = [0.0; 9];
    for way in 0..9 {
        let fall = near[4] - near[way];
        falls[way] = if fall > 0.0 { fall * NEARNESS[way] } else { 0.0 };
    }
    let edges = [column == 0, column + 1 == heights.columns, row == 0, row + 1 == heights.rows];
    if edges != [false; 4] {
        let beyond = [[0, 3, 6], [2, 5, 8], [0, 1, 2], [6, 7, 8]].into_iter().zip(edges);
        beyond.filter(|it| it.1).flat_map(|it| it.0).for_each(|way| falls[way] = 0.0);
    }
    let Descent::Random { key, corner } = descent else {
        return (0..9).fold(4, |best, way| if falls[way] > falls[best] { way } else { best });
    };
    let (mut total, mut sums) = (0.0, falls);
    for sum in &mut sums {
        total += *sum * *sum;
        *sum = total;
    }
    let draw = total * 0.9999 * fraction(hash(key, corner[0] + column as i64, corner[1] + row as i64)) as f32;
    if draw < total { sums.iter().map(|&sum| usize::from(sum <= draw)).sum() } else { 4 }
}

/// Follows each stream down for as long as it meets none that is still to come.
fn upstream_first(receivers: &[u32]) -> Vec<u32> {
    let mut waiting = vec![0_u8; receivers.len()];
    for (point, &receiver) in receivers.iter().enumerate() {
        waiting[receiver as usize] += u8::from(receiver as usize != point);
    }
    let mut order = Vec::with_capacity(receivers.len());
    for start in 0..receivers.len() {
        let mut point = start;
        while point <= start && waiting[point] == 0 {
            order.push(point as u32);
            let receiver = receivers[point] as usize;
            if receiver == point {
                break;
            }
            waiting[receiver] -= 1;
            point = receiver;
        }
    }
    order
}

fn passes(heights: &FloatGrid, basins: &[u32]) -> Vec<Pass> {
    let (columns, mut passes) = (heights.columns, Vec::new());
    for row in 0..heights.rows {
        for point in row * columns..(row + 1) * columns {
            let [east, south] = [(point + 1).min((row + 1) * columns - 1), point + columns];
            for other in [east, south] {
                if basins.get(other).is_some_and(|&basin| basin != basins[point]) {
                    passes.push(Pass {
                        height: heights.values[point].max(heights.values[other]),
                        points: [point as u32, other as u32],
                        basins: [basins[point], basins[other]],
                    });
                }
            }
        }
    }
    passes
}

/// The lowest passes that join all the basins, by Borůvka's method: each group takes its lowest, round after round.
fn spanning_tree(mut passes: Vec<Pass>, count: usize) -> Vec<[u32; 2]> {
    fn group_of(groups: &mut [u32], mut basin: u32) -> u32 {
        while groups[basin as usize] != basin {
            groups[basin as usize] = groups[groups[basin as usize] as usize];
            basin = groups[basin as usize];
        }
        basin
    }
    let (mut groups, mut tree): (Vec<u32>, _) = ((0..count as u32).collect(), Vec::new());
    while !passes.is_empty() {
        let mut lowest = vec![(f32::INFINITY, usize::MAX); count];
        for (number, pass) in passes.iter().enumerate() {
            for best in pass.basins.map(|basin| basin as usize) {
                if pass.height < lowest[best].0 || lowest[best].1 == usize::MAX {
                    lowest[best] = (pass.height, number);
                }
            }
        }
        for pass in lowest.iter().filter_map(|it| passes.get(it.1)) {
            let [one, other] = pass.basins.map(|basin| group_of(&mut groups, basin));
            if one != other {
                groups[one.max(other) as usize] = one.min(other);
                tree.push(pass.points);
            }
        }
        passes.retain_mut(|pass| {
            pass.basins = pass.basins.map(|basin| group_of(&mut groups, basin));
            pass.basins[0] != pass.basins[1]
        });
    }
    tree
}

/// The tree's passes, each as the point inside a hollow and the point that it spills to.
fn outward(tree: &[[u32; 2]], basins: &[u32], root: u32, count: usize) -> Vec<[u32; 2]> {
    // A leaf has one pass left, and that is the exclusive or of all that it has.
    let mut links = vec![(0_u32, 0_usize); count];
    let basin_of = |point: u32| basins[point as usize] as usize;
    for (number, point) in
        tree.iter().enumerate().flat_map(|(number, pass)| pass.map(|point| (number, point)))
    {
        let link = &mut links[basin_of(point)];
        *link = (link.0 + 1, link.1 ^ number);
    }
    let mut spills = Vec::with_capacity(tree.len());
    for mut basin in 0..count {
        while basin != root as usize && links[basin].0 == 1 {
            let (number, [one, other]) = (links[basin].1, tree[links[basin].1]);
            let spill = if basin_of(one) == basin { [one, other] } else { [other, one] };
            spills.push(spill);
            links[basin].0 = 0;
            basin = basin_of(spill[1]);
            links[basin] = (links[basin].0 - 1, links[basin].1 ^ number);
        }
    }
    spills
}
