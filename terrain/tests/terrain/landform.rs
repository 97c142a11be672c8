//! Figures of how ground drains, which tell real land from noise. docs/reference/land.md defines them.

use std::{cmp::Reverse, collections::BinaryHeap};

use spawnite_terrain::Map;

use crate::support::*;

#[derive(Debug)]
pub struct Figures {
    pub hollows: f64,
    pub slender: f64,
    pub concave: f64,
    pub valleys: f64,
}

impl Figures {
    /// Of a square map of about 256 cells a side. `sea` is in millimetres.
    pub fn of(map: &Map, sea: i32) -> Self {
        let ground = heights(map);
        let side = ground.len().isqrt();
        let apart = |a: usize, b: usize| {
            ((a / side).abs_diff(b / side) as f64).hypot((a % side).abs_diff(b % side) as f64)
        };
        let near = |point: usize, reach: usize| {
            let span = move |at: usize| at.saturating_sub(reach)..(at + reach + 1).min(side);
            span(point / side).flat_map(move |row| span(point % side).map(move |column| row * side + column))
        };

        // Water rises from the edge and the sea. Each point drains to where it came from, unless it has a way down.
        let is_outlet = |&point: &usize| ground[point] <= sea || near(point, 1).count() < 9;
        let mut queue: BinaryHeap<_> =
            (0..ground.len()).filter(is_outlet).map(|it| Reverse((ground[it], 0, it))).collect();
        let mut water: Vec<Option<i32>> =
            (0..ground.len()).map(|it| is_outlet(&it).then_some(ground[it])).collect();
        let (mut below, mut land) = (vec![0; ground.len()], Vec::new());
        while let Some(Reverse((level, _, point))) = queue.pop() {
            land.extend((!is_outlet(&point)).then_some(point));
            for next in near(point, 1).filter(|&it| water[it].is_none()).collect::<Vec<_>>() {
                (water[next], below[next]) = (Some(level.max(ground[next])), point);
                queue.push(Reverse((level.max(ground[next]), land.len(), next)));
            }
        }
        let (mut areas, mut lengths) = (vec![1.0; ground.len()], vec![0.0_f64; ground.len()]);
        for &point in land.iter().rev() {
            let fall = |&to: &usize| f64::from(water[point].unwrap() - water[to].unwrap()) / apart(point, to);
            let steepest =
                near(point, 1).filter(|it| fall(it) > 0.0).max_by(|a, b| fall(a).total_cmp(&fall(b)));
            let to = steepest.unwrap_or(below[point]);
            (below[point], areas[to]) = (to, areas[to] + areas[point]);
            lengths[to] = lengths[to].max(lengths[point] + apart(point, to));
        }

        // The mean and the spread of the ground within 16 cells.
        let around = |point: usize| {
            let heights: Vec<f64> = near(point, 16).map(|it| ground[it].into()).collect();
            let mean = heights.iter().sum::<f64>() / heights.len() as f64;
            (mean, (heights.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / heights.len() as f64).sqrt())
        };
        let usual = median(land.iter().step_by(29).map(|&point| around(point).1));
        let streams = land.iter().filter(|&&point| areas[point] >= 30.0).map(|&point| (point, around(point)));
        let hilly: Vec<_> = streams.filter(|(_, (_, spread))| *spread > usual).collect();
        let draining = |least: f64, most: f64| {
            hilly.iter().filter(|it| (least..most).contains(&areas[it.0])).collect::<Vec<_>>()
        };

        let gradient =
            |point: usize| f64::from(ground[point] - ground[below[point]]) / apart(point, below[point]);
        let bin = |number: i32| {
            let [least, most] =
                [number, number + 1].map(|it| 30.0 * (1000.0_f64 / 3.0).powf(f64::from(it) / 9.0));
            let points: Vec<usize> =
                draining(least, most).iter().map(|it| it.0).filter(|&it| gradient(it) > 0.0).collect();
            (points.len() >= 20).then(|| {
                [
                    median(points.iter().map(|&it| areas[it])).ln(),
                    median(points.iter().map(|&it| gradient(it))).ln(),
                ]
            })
        };
        let bins: Vec<[f64; 2]> = (0..9).filter_map(bin).collect();
        let [x, y] = [0, 1].map(|axis| bins.iter().map(|it| it[axis]).sum::<f64>() / bins.len() as f64);
        let relief = land.iter().map(|&it| ground[it]).max().unwrap()
            - land.iter().map(|&it| ground[it]).min().unwrap();
        Self {
            hollows: land.iter().filter(|&&it| water[it].unwrap() - ground[it] > relief / 500).count() as f64
                / land.len() as f64,
            slender: median(draining(300.0, 3000.0).iter().map(|it| lengths[it.0].powi(2) / areas[it.0])),
            concave: -bins.iter().map(|it| (it[0] - x) * (it[1] - y)).sum::<f64>()
                / bins.iter().map(|it| (it[0] - x).powi(2)).sum::<f64>(),
            valleys: median(
                draining(500.0, f64::MAX)
                    .iter()
                    .map(|(point, (mean, spread))| (mean - f64::from(ground[*point])) / spread),
            ),
        }
    }

    pub fn has_real_valleys(&self) -> bool {
        self.slender < 4.0 && (0.2..0.7).contains(&self.concave) && self.valleys > 0.8
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}
