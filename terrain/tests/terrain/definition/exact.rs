//! The tools a point at a time, with no tiles, vectors, running sums or threads. Lengths are
//! millimetres, and each `as f32` is a rounding that the kernels must make too.

use spawnite_protocol::{
    Spot, StrokePoint,
    edit::{Brush, Direction, Edit, Figure, Place, Shape, Tool},
};
use spawnite_terrain::Map;

use super::geometry::*;
use crate::support::{heights, offsets};

/// The points that have a weight, by index.
type Weights = Vec<(usize, f32)>;

pub struct Ground {
    side: usize,
    step: f64,
    base: Vec<i32>,
    pub offsets: Vec<Option<i32>>,
}

fn xz(spot: Spot) -> Xz {
    [millimetres(spot.x), millimetres(spot.z)]
}

/// Each dab's centre and pressure.
fn dabs(line: &[StrokePoint], radius: f64) -> Vec<(Xz, f64)> {
    let mut dabs = vec![(xz(line[0].spot), line[0].pressure)];
    let (mut travelled, mut count) = (0.0, 1.0);
    for ends in line.windows(2) {
        let (from, to, first, last) =
            (xz(ends[0].spot), xz(ends[1].spot), ends[0].pressure, ends[1].pressure);
        let leg = length(minus(to, from));
        if leg == 0.0 {
            dabs.push((to, last));
        }
        while count * (radius / 4.0) <= travelled + leg + 1e-6 {
            let share = ((count * (radius / 4.0) - travelled) / leg).min(1.0);
            let pressure = if first == last { first } else { first * (1.0 - share) + last * share };
            dabs.push((between(from, to, share), pressure));
            count += 1.0;
        }
        travelled += leg;
    }
    dabs.into_iter().map(|(at, pressure)| (at.map(f64::round_ties_even), pressure)).collect()
}

/// The dab on the last point, if none is there yet, with the share of a spacing that it lies past the one before.
fn closing_dab(line: &[StrokePoint], radius: f64) -> Option<(Xz, f64, f64)> {
    let (mut travelled, mut dwelt, spacing) = (0.0, 0.0, radius / 4.0);
    for ends in line.windows(2) {
        let leg = length(minus(xz(ends[1].spot), xz(ends[0].spot)));
        travelled += leg;
        dwelt = if leg == 0.0 { travelled } else { dwelt };
    }
    let (rest, end) =
        (travelled - (((travelled + 1e-6) / spacing).floor() * spacing).max(dwelt), line.last()?);
    (rest >= 0.5).then(|| (xz(end.spot).map(f64::round_ties_even), end.pressure, rest / spacing))
}

/// None out of reach.
fn dab_weight(brush: &Brush, [x, z]: Xz) -> Option<f32> {
    let radius = millimetres(brush.radius);
    let (reached, distance) = match brush.shape {
        Shape::Circle => {
            (((x * x) as f32) < (radius * radius - z * z) as f32, ((x * x) as f32 + (z * z) as f32).sqrt())
        }
        Shape::Square => ((x.abs().max(z.abs()) as f32) < radius as f32, x.abs().max(z.abs()) as f32),
    };
    let t = match brush.falloff {
        0.0 => 1.0,
        falloff => ((1.0 / falloff) as f32 - distance * (1.0 / (radius * falloff)) as f32).clamp(0.0, 1.0),
    };
    reached.then_some(t * t * (3.0 - (t + t)))
}

impl Ground {
    pub fn of(map: &Map) -> Self {
        let offsets = offsets(map);
        let base =
            heights(map).iter().zip(&offsets).map(|(height, offset)| height - offset.unwrap_or(0)).collect();
        Self {
            side: map.grid_spec().cell_count().columns + 1,
            step: millimetres(map.grid_spec().cell()),
            base,
            offsets,
        }
    }

    pub fn height(&self, index: usize) -> i32 {
        self.base[index] + self.offsets[index].unwrap_or(0)
    }

    pub fn apply(&mut self, edit: &Edit) {
        let place = edit.place.as_ref().unwrap();
        let (brush, start) = (&place.brush, place.stroke().map(|line| self.height_at(xz(line[0].spot))));
        let once = matches!(&edit.tool, Tool::Reset(_))
            || matches!(&edit.tool, Tool::Sculpt(it) if it.height.is_some());
        match place.stroke().filter(|_| !once) {
            Some(line) => {
                let radius = millimetres(brush.radius);
                let spaced = dabs(line, radius).into_iter().map(|(centre, pressure)| (centre, pressure, 1.0));
                for (centre, pressure, share) in spaced.chain(closing_dab(line, radius)) {
                    let share = if matches!(edit.tool, Tool::Sculpt(_)) { share } else { 1.0 };
                    if pressure > 0.0 {
                        self.press(edit, &self.dab(brush, centre), brush.strength * pressure * share, start);
                    }
                }
            }
            None => self.press(edit, &self.field(place), brush.strength, start),
        }
    }

    /// Every new offset is worked out before any is written.
    fn press(&mut self, edit: &Edit, weights: &Weights, strength: f64, start: Option<f64>) {
        let radius = edit.place.as_ref().unwrap().brush.radius;
        let sum = |of: &dyn Fn(usize) -> f64| {
            weights.iter().map(|&(at, weight)| f64::from(weight) * of(at)).sum::<f64>()
        };
        let mean = sum(&|index| self.height(index).into()) / sum(&|_| 1.0);
        let new_offset = |index: usize, weight: f32| {
            let (offset, share) = (self.offsets[index].unwrap_or(0), weight * strength as f32);
            let moved = |by: f32| offset - (offset & 1) + (by + (offset & 1) as f32).round_ties_even() as i32;
            match &edit.tool {
                Tool::Sculpt(tool) => {
                    let rise = millimetres(tool.height.unwrap_or(radius / 10.0))
                        * if tool.lower { -1.0 } else { 1.0 };
                    Some(moved(weight * (rise * strength) as f32))
                }
                Tool::Smooth(tool) => {
                    let reach = (millimetres(tool.reach.unwrap_or(radius / 8.0)) / self.step) as usize;
                    Some(moved(share * self.pull(index, reach.max(1))))
                }
                Tool::Flatten(tool) => {
                    let level =
                        tool.level.map(millimetres).or(start).unwrap_or(mean).round_ties_even() as i32;
                    let gap = match (level - self.height(index), tool.direction) {
                        (..=0, Direction::Raise) | (1.., Direction::Lower) => 0,
                        (gap, _) => gap,
                    };
                    Some(if share >= 1.0 { offset + gap } else { moved(share * gap as f32) })
                }
                Tool::Reset(_) => None,
                other => panic!("{other:?} has no definition"),
            }
        };
        let results: Vec<_> =
            weights.iter().map(|&(index, weight)| (index, new_offset(index, weight))).collect();
        results.into_iter().for_each(|(index, offset)| self.offsets[index] = offset);
    }

    /// How far a point lies below the mean of its window.
    fn pull(&self, index: usize, reach: usize) -> f32 {
        let window = |middle: usize| {
            let reach = reach.min(middle).min(self.side - 1 - middle);
            middle - reach..middle + reach + 1
        };
        let (mut excess, mut count) = (0_i64, 0);
        for row in window(index / self.side) {
            for column in window(index % self.side) {
                excess += i64::from(self.height(row * self.side + column) - self.height(index));
                count += 1;
            }
        }
        excess as f32 / count as f32
    }

    fn dab(&self, brush: &Brush, centre: Xz) -> Weights {
        if let Some(nearest) = self.stand_in(brush, centre) {
            return vec![(nearest, 1.0)];
        }
        let weighed = |index| Some((index, dab_weight(brush, minus(self.position(index), centre))?));
        (0..self.base.len()).filter_map(weighed).collect()
    }

    /// The nearest point, for a dab that covers some of the map but falls between the grid's points.
    fn stand_in(&self, brush: &Brush, centre: Xz) -> Option<usize> {
        let nearest = centre.map(|coordinate| (coordinate / self.step + self.middle() + 0.5).floor());
        let to_nearest = minus(nearest.map(|index| (index - self.middle()) * self.step), centre);
        let to_map = centre.map(|coordinate| (coordinate.abs() - self.middle() * self.step).max(0.0));
        let [column, row] = nearest.map(|index| (index as usize).min(self.side - 1));
        (dab_weight(brush, to_nearest).is_none() && dab_weight(brush, to_map).is_some())
            .then_some(row * self.side + column)
    }

    fn field(&self, place: &Place) -> Weights {
        let mut weights: Vec<f32> =
            (0..self.base.len()).map(|at| weight(place, self.position(at)) as f32).collect();
        if let Figure::Line(line) = &place.figure {
            let points = line.iter().map(|point| (xz(point.spot).map(f64::round_ties_even), point.pressure));
            for (centre, pressure) in dabs(line, millimetres(place.brush.radius)).into_iter().chain(points) {
                if let Some(nearest) = self.stand_in(&place.brush, centre) {
                    weights[nearest] = weights[nearest].max(pressure as f32);
                }
            }
        }
        let weights = weights.into_iter().map(|weight| if place.invert { 1.0 - weight } else { weight });
        weights.enumerate().filter(|&(_, weight)| weight > 0.0).collect()
    }

    fn middle(&self) -> f64 {
        (self.side - 1) as f64 / 2.0
    }

    fn position(&self, index: usize) -> Xz {
        [index % self.side, index / self.side].map(|index| (index as f64 - self.middle()) * self.step)
    }

    fn height_at(&self, at: Xz) -> f64 {
        let [x, z] =
            at.map(|coordinate| (coordinate / self.step + self.middle()).clamp(0.0, 2.0 * self.middle()));
        let [column, row] = [x, z].map(|index| (index as usize).min(self.side - 2));
        let (x, z) = (x - column as f64, z - row as f64);
        let corners = [
            (0, (1.0 - x) * (1.0 - z)),
            (1, x * (1.0 - z)),
            (self.side, (1.0 - x) * z),
            (self.side + 1, x * z),
        ];
        corners
            .iter()
            .map(|(step, share)| f64::from(self.height(row * self.side + column + step)) * share)
            .sum()
    }
}

/// What a place gives a position, for a tool that takes it once.
fn weight(place: &Place, at: Xz) -> f64 {
    match &place.figure {
        Figure::All => 1.0,
        Figure::Rect { corners, fade } => {
            let [one, other] = corners.map(xz);
            let nearest =
                [0, 1].map(|axis| at[axis].clamp(one[axis].min(other[axis]), one[axis].max(other[axis])));
            fade_out(length(minus(at, nearest)), millimetres(*fade))
        }
        Figure::Polygon { corners, fade } => {
            fade_out(to_polygon(at, &corners.iter().copied().map(xz).collect::<Vec<_>>()), millimetres(*fade))
        }
        Figure::Line(line) => {
            let measure = if place.brush.shape == Shape::Circle { to_segment } else { to_segment_squarely };
            let legs = (0..line.len())
                .map(|end| measure(at, xz(line[end.saturating_sub(1)].spot), xz(line[end].spot)));
            let (distance, radius) = (legs.fold(f64::MAX, f64::min), millimetres(place.brush.radius));
            let fade = radius * place.brush.falloff;
            if distance < radius {
                fade_out(distance - (radius - fade), fade) * line[0].pressure
            } else {
                0.0
            }
        }
        Figure::Region(_) => panic!("a region has no definition"),
    }
}
