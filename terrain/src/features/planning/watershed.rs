//! The hollows and the streams of a whole map, on a coarse grid. Lengths are in millimetres.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{control_points, smooth};
use crate::{
    Engine,
    erosion::{Descent, Drainage, FloatGrid},
    features::{Site, Surfacing},
    geometry::Position,
    noise::{Noise, stretch},
};

/// Cells along the map's longer side, at most.
const CELLS: f64 = 320.0;
/// A stream begins where it drains this share of the map.
const SOURCE: f32 = 1.0 / 250.0;
/// Upstream of this rise over run, a stream is too steep to be a river.
const STEEPEST: f32 = 0.3;
/// Cells.
const SHORTEST: usize = 8;
const MEANDER_LAYER: usize = 540;

pub struct Watershed<'a> {
    site: Site<'a>,
    step: f64,
    heights: FloatGrid,
    outlets: Vec<bool>,
}

pub struct Hollow {
    pub pit: Position,
    pub floor: f64,
    pub brim: f64,
    /// The lowest pad in it.
    pub pad: Option<f64>,
    volume: f64,
}

pub struct Stream {
    /// From its source, each with the square millimetres that it drains.
    pub points: Vec<(Position, f64)>,
}

impl<'a> Watershed<'a> {
    /// Streams end at the map's edge, in the sea, and wherever `is_river` passes.
    pub fn of(site: Site<'a>, is_river: impl Fn(Position) -> bool) -> Self {
        let span = site.points.map_extent.max - site.points.map_extent.min;
        let step = (span.chebyshev_length() / CELLS).max(site.points.step);
        let size = [span.x, span.z].map(|length| ((length / step).ceil() as usize).max(2) + 1);
        let mut shed = Self {
            site,
            step,
            heights: FloatGrid::from_fn(size, Engine::default(), |_, _| 0.0),
            outlets: Vec::new(),
        };
        let positions = (0..size[0] * size[1]).map(|point| shed.position(point));
        let (heights, in_rivers): (Vec<f32>, Vec<bool>) =
            positions.map(|at| (site.height(at) as f32, is_river(at))).unzip();
        let is_at_sea = |point: usize| site.sea.is_some_and(|sea| f64::from(heights[point]) < sea - 300.0);
        shed.outlets = (0..heights.len())
            .map(|it| in_rivers[it] || is_at_sea(it) || shed.heights.is_on_the_edge(it))
            .collect();
        shed.heights.values = heights;
        shed
    }

    fn position(&self, point: usize) -> Position {
        let (column, row) = (point % self.heights.columns, point / self.heights.columns);
        let map = self.site.points.map_extent;
        map.clamp(map.min + Position { x: column as f64, z: row as f64 } * self.step)
    }

    fn is_on_a_pad(&self, point: usize) -> bool {
        let (column, row) = self.site.cells.nearest(self.position(point));
        self.site.ground.surfacing.get(column, row).is_some_and(|it| Surfacing::of(it).is_pad)
    }

    /// Those that could hold a lake, the largest first.
    pub fn hollows(&self) -> Vec<Hollow> {
        let drainage = Drainage::of(&self.heights, &self.outlets, Descent::Steepest, Engine::default());
        let (filled, mut hollows) = (drainage.filled(&self.heights), Vec::<Hollow>::new());
        let mut numbers = vec![None; self.outlets.len()];
        for (point, receiver) in drainage.upstream() {
            let (floor, brim) = (f64::from(self.heights.values[point]), f64::from(filled.values[point]));
            if floor >= brim {
                continue;
            }
            let number = numbers[receiver].unwrap_or_else(|| {
                hollows.push(Hollow { pit: self.position(point), floor, brim, pad: None, volume: 0.0 });
                hollows.len() - 1
            });
            let hollow = &mut hollows[number];
            (numbers[point], hollow.volume) = (Some(number), hollow.volume + brim - floor);
            if floor < hollow.floor {
                (hollow.pit, hollow.floor) = (self.position(point), floor);
            }
            if self.is_on_a_pad(point) {
                hollow.pad = Some(hollow.pad.map_or(floor, |pad| pad.min(floor)));
            }
        }
        let least = (0.2 * self.step).max(500.0);
        hollows.retain(|hollow| hollow.brim - hollow.floor > least && hollow.volume > 20.0 * least);
        hollows.sort_by(|one, other| other.volume.total_cmp(&one.volume));
        hollows
    }

    /// Streams end at a position from now on.
    pub fn add_outlet(&mut self, at: Position) {
        let cells = ((at - self.site.points.map_extent.min) * (1.0 / self.step)).rounded();
        self.outlets[cells.z as usize * self.heights.columns + cells.x as usize] = true;
    }

    /// The largest streams, each after the one that it joins. They keep off pads where they can.
    pub fn streams(&self, most: usize, seed: i64) -> Vec<Stream> {
        // Low bumps make a stream wind where the floor is flat.
        let (mut noise, mut routed) =
            (Noise::new(seed, MEANDER_LAYER, 5.0 * self.step), self.heights.clone());
        for (point, height) in routed.values.iter_mut().enumerate() {
            let lift = 0.06 * stretch(noise.at(self.position(point))) + f64::from(self.is_on_a_pad(point));
            *height += (lift * self.step) as f32;
        }
        let drainage = Drainage::of(&routed, &self.outlets, Descent::Steepest, Engine::default());
        let (areas, mut donors) = (drainage.areas(), vec![Vec::new(); self.outlets.len()]);
        let least = (SOURCE * areas.len() as f32).max(30.0);
        drainage
            .upstream()
            .filter(|it| areas[it.0] >= least)
            .for_each(|(point, receiver)| donors[receiver].push(point));
        let ranked = |&point: &usize| (areas[point] as u32, Reverse(point));
        let at_outlets =
            (0..areas.len()).filter(|&point| self.outlets[point]).flat_map(|point| &donors[point]);
        let (mut mouths, mut streams) = (at_outlets.map(ranked).collect::<BinaryHeap<_>>(), Vec::new());
        while streams.len() < most
            && let Some((_, Reverse(mouth))) = mouths.pop()
        {
            let upstream =
                std::iter::successors(Some(mouth), |&point| donors[point].iter().copied().max_by_key(ranked));
            let mut path: Vec<usize> =
                [drainage.receivers[mouth] as usize].into_iter().chain(upstream).collect();
            let is_steep = |run: &[usize]| {
                self.heights.values[run[5]] - self.heights.values[run[0]] > 6.0 * STEEPEST * self.step as f32
            };
            path.truncate(
                path.windows(6).rposition(|run| !is_steep(run)).map_or(0, |last| last + 4).max(SHORTEST),
            );
            if path.len() < SHORTEST {
                continue;
            }
            mouths.extend(
                path[1..]
                    .iter()
                    .flat_map(|&point| &donors[point])
                    .filter(|it| !path.contains(it))
                    .map(ranked),
            );
            path.reverse();
            streams.push(self.stream_along(&path, &areas));
        }
        streams
    }

    fn stream_along(&self, path: &[usize], areas: &[f32]) -> Stream {
        let mut line: Vec<Position> = path.iter().map(|&point| self.position(point).rounded()).collect();
        smooth(&mut line, 5, self.site.points.step);
        // Its mouth's area is that of the water which it joins.
        let area_at = |at: Position| {
            let place = line.iter().position(|&it| it == at).unwrap_or(0).min(path.len() - 2);
            f64::from(areas[path[place]]) * self.step * self.step
        };
        Stream {
            points: control_points(&line, &[], 0.5 * self.step)
                .into_iter()
                .map(|at| (at, area_at(at)))
                .collect(),
        }
    }
}
