//! Gives a shape branching valleys, from a coarse grid down to a fine one.
//!
//! Streams cut while uplift keeps the ridges at the shape's height, so the shape keeps its outline. Each doubling of the
//! grid adds smaller valleys to the sides of the last ones.
//!
//! Generator 2 bakes its recipes with this, so golden hashes pin it and all that it calls.

use super::{
    drainage::{Descent, Drainage},
    float_grid::{FloatGrid, tent},
    land::{Envelope, Land},
    sediment,
    stream_power::{self, Rock},
};
use crate::{
    Engine,
    noise::{fraction, hash},
};

/// The steps on each grid, from the coarsest. Finer ones take as many as the last.
const STEPS: [f32; 5] = [60.0, 24.0, 16.0, 10.0, 6.0];
/// The share of what the peaks have lost that a step's uplift gives back.
const UPLIFT: f32 = 0.7;
/// The most that a step lifts a point, as a share of its talus. More would stand slopes steeper than that.
const MOST_UPLIFT: f32 = 0.4;
/// The share of the relief by which a ridge may stand over ground that someone shaped.
const HEADROOM: f32 = 0.15;
/// How far such ground may sink as a whole, in cells of the coarsest grid. That keeps its valleys to their size.
const MOST_SINKING: f32 = 1.3;
/// How fast slopes round off. It wears the smallest rills away.
const CREEP: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Valleys {
    pub seed: i64,
    /// How many times the coarsest grid is doubled.
    pub doublings: usize,
    /// At 1 the valleys are as deep as they get.
    pub amount: f32,
    /// Soft ground, at 0, has gentle slopes and broad floors. Hard ground, at 1, has gorges.
    pub hardness: f32,
}

impl Valleys {
    /// Cells of the coarsest grid from one valley to the next.
    pub const CELLS_APART: f64 = 6.0;

    /// The land's heights once eroded. `report` is told the share that is done before each step, and may stop it.
    pub fn erode<E>(
        self,
        land: Land,
        engine: Engine,
        report: &dyn Fn(f32) -> Result<(), E>,
    ) -> Result<FloatGrid, E> {
        let mut lands = vec![land];
        (0..self.doublings).for_each(|finer| lands.push(lands[finer].halved(engine)));
        lands.reverse();
        let envelope = Envelope::of(&lands[0], &lands[self.doublings], self.doublings, engine);
        let cost = |level: usize| self.steps_at(level) << (2 * level);
        let (total, mut done) = ((0..=self.doublings).map(cost).sum::<usize>() as f32, 0);
        let mut heights = lands[0].heights.clone();
        for (number, land) in lands.iter().enumerate() {
            let moved = match number.checked_sub(1) {
                Some(coarser) => heights.zip(&lands[coarser].heights, |now, was| now - was).doubled(engine),
                None => heights.map(|_| 0.0),
            };
            let mut level = Level::new(self, number, (land, &envelope), &moved, engine);
            for step in 0..self.steps_at(number) {
                report(done as f32 / total)?;
                level.step(step);
                done += 1 << (2 * number);
            }
            heights = level.finish();
        }
        Ok(heights)
    }

    fn time_at(self, level: usize) -> f32 {
        STEPS[level.min(STEPS.len() - 1)] * self.amount
    }

    fn steps_at(self, level: usize) -> usize {
        self.time_at(level).ceil().max(1.0) as usize
    }
}

/// The work on one grid.
struct Level<'a> {
    valleys: Valleys,
    number: usize,
    land: &'a Land,
    envelope: &'a Envelope,
    engine: Engine,
    outlets: Vec<bool>,
    /// The land's, and 0 at an outlet.
    weights: FloatGrid,
    rock: Rock,
    /// The share of the uplift that each point gets.
    lifting: FloatGrid,
    /// No point is lifted past this.
    ceiling: FloatGrid,
    heights: FloatGrid,
}

impl<'a> Level<'a> {
    /// `moved` is how far the coarser grids have moved each point.
    fn new(
        valleys: Valleys,
        number: usize,
        (land, envelope): (&'a Land, &'a Envelope),
        moved: &FloatGrid,
        engine: Engine,
    ) -> Self {
        let (size, cells) = (land.heights.size(), (1 << number) as f32);
        let [top, foot, basins, steepness] =
            [&envelope.top, &envelope.foot, &envelope.basins, &envelope.steepness]
                .map(|it| it.resized(size, engine));
        let relief = top.zip(&foot, |top, foot| (top - foot).max(1.0));
        let above =
            land.heights.zip(&foot, |height, foot| height - foot).zip(&relief, |over, relief| over / relief);
        let is_outlet = |point: usize| {
            let is_a_pit = above.values[point] <= 0.005 && basins.values[point] > 0.0;
            let is_a_way_out = above.values[point] <= 0.1 && above.is_on_the_edge(point);
            land.weights.values[point] < 0.0 || land.is_shaped && (is_a_pit || is_a_way_out)
        };
        let outlets: Vec<bool> = (0..above.values.len()).map(is_outlet).collect();
        let weights = FloatGrid::from_fn(size, engine, |x, z| {
            if outlets[z * size[0] + x] { 0.0 } else { land.weights.at(x, z) }
        });

        // Beds differ from one rill to the next, and rocks from one valley to the next.
        let beds = land.noise(valleys.seed, number, 3.0, engine);
        let rocks = land.noise(valleys.seed, 20, 5.0 * f64::from(cells), engine);
        let talus = (0.35 + 0.7 * valleys.hardness) * land.cell;
        let pace = valleys.time_at(number) / valleys.steps_at(number) as f32;
        let rock = Rock {
            softness: beds.zip(&rocks, |bed, rock| 0.1 * (1.0 + 0.6 * bed) * (1.0 - 0.4 * rock)),
            talus: (beds.zip(&rocks, |bed, rock| talus * (1.0 + 0.3 * rock - 0.25 * bed)))
                .zip(&steepness, |talus, own| talus.max(own / cells)),
            shares: weights.map(|weight| weight * pace),
        };
        let lifting = above.zip(&weights, |above, weight| weight * (1.4 * above).clamp(0.0, 1.0));

        let headroom = if land.is_shaped { HEADROOM } else { f32::INFINITY };
        let ceiling = land.heights.zip(&relief, |height, relief| height + headroom * relief);

        // Bumps in proportion to the slope start the new valleys.
        let start = land
            .heights
            .zip(&moved.zip(&weights, |moved, it| if it > 0.0 { moved } else { 0.0 }), |a, b| a + b);
        let (key, amount) = (hash(0x70a6, valleys.seed, number as i64), valleys.amount.min(1.0));
        let heights = FloatGrid::from_fn(size, engine, |x, z| {
            let draw = fraction(hash(key, land.corner[0] + x as i64, land.corner[1] + z as i64)) as f32;
            let bump = 0.3 * (draw - 0.5) + 0.6 * beds.at(x, z);
            start.at(x, z) + weights.at(x, z) * amount * bump * start.steepness(x, z)
        });
        Self { valleys, number, land, envelope, engine, outlets, weights, rock, lifting, ceiling, heights }
    }

    fn step(&mut self, step: usize) {
        let (engine, key) = (self.engine, hash(self.valleys.seed as u64, self.number as i64, step as i64));
        let descent = Descent::Random { key, corner: self.land.corner };
        let drainage = Drainage::of(&self.heights, &self.outlets, descent, engine);
        stream_power::cut(&mut self.heights, &drainage, &self.rock);
        if self.land.is_shaped {
            self.hold_up();
        }
        // The first grid has no rivers until it has run a while.
        if step == if self.number == 0 { self.valleys.steps_at(0) / 2 } else { 0 } {
            self.broaden_floors(&drainage);
        }
        let top = Envelope::top_of(&self.heights, self.number, engine);
        let lost = self.envelope.top.zip(&top, |was, now| (was - now).max(0.0)).blurred(8, engine);
        let share = 1.0 / (1 << self.number) as f32;
        self.heights = FloatGrid::from_fn(self.heights.size(), engine, |x, z| {
            let lost =
                lost.linear(x as f32 * share, z as f32 * share).min(MOST_UPLIFT * self.rock.talus.at(x, z));
            let near = self.heights.around(x, z);
            let lost = lost.min((self.ceiling.at(x, z) - near[4]).max(0.0) / 2.0);
            near[4]
                + UPLIFT * self.lifting.at(x, z) * lost
                + CREEP * self.rock.shares.at(x, z) * (tent(near) - near[4])
        });
    }

    /// Lifts wide ground that has sunk too far, floors and all.
    fn hold_up(&mut self) {
        let (engine, most) = (self.engine, MOST_SINKING * self.land.cell * (1 << self.number) as f32);
        let sunk = self.land.heights.zip(&self.heights, |was, now| was - now);
        let sunk = (0..self.number).fold(sunk, |sunk, _| sunk.halved(engine, tent)).blurred(8, engine);
        let lift =
            sunk.map(|sunk| (sunk - most).max(0.0)).blurred(2, engine).resized(self.heights.size(), engine);
        self.heights = self.heights.zip(&lift.zip(&self.weights, |lift, weight| lift * weight), |a, b| a + b);
    }

    /// Ground beside a large stream is soft and is hardly lifted, so it wears down to a floor that can be built on.
    fn broaden_floors(&mut self, drainage: &Drainage) {
        let (cells, hardness) = ((1 << self.number) as f32, self.valleys.hardness);
        let share = |area: f32| (area.sqrt() / cells - (1.0 + 2.5 * hardness)) / (4.0 + 5.0 * hardness);
        let streams =
            FloatGrid { values: drainage.areas(), ..self.heights }.map(|area| share(area).clamp(0.0, 1.0));
        let floors = streams.dilated((cells / 2.0) as usize, self.engine, f32::max);
        let floors = floors.blurred(if self.number == 0 { 0 } else { 2 }, self.engine);
        self.lifting = self.lifting.zip(&floors, |lift, floor| lift * (1.0 - 0.85 * floor));
        self.rock.softness = self.rock.softness.zip(&floors, |soft, floor| soft * (1.0 + floor * floor));
    }

    fn finish(mut self) -> FloatGrid {
        let (size, engine, envelope) = (self.heights.size(), self.engine, self.envelope);
        let relief = envelope.top.zip(&envelope.foot, |top, foot| (top - foot).max(1.0));
        let mut filling =
            self.weights.map(|it| it * self.valleys.amount.min(1.0) * (1.5 - self.valleys.hardness));
        if self.land.is_shaped {
            // Uplift cannot hold up a peak that is steeper than its talus, so that is stretched back.
            let left = Envelope::top_of(&self.heights, self.number, engine)
                .zip(&envelope.foot, |top, foot| (top - foot).max(1.0));
            let short = relief.zip(&left, |was, now| (was / now - 1.0).clamp(0.0, 0.2));
            let [short, foot, top] =
                [&short, &envelope.foot, &envelope.top].map(|it| it.blurred(8, engine).resized(size, engine));
            self.heights = FloatGrid::from_fn(size, engine, |x, z| {
                let height = self.heights.at(x, z);
                let stretch = self.weights.at(x, z) * short.at(x, z) * (height - foot.at(x, z));
                height
                    + stretch
                        .min(
                            self.ceiling.at(x, z) + 0.5 * (top.at(x, z) - self.ceiling.at(x, z)).max(0.0)
                                - height,
                        )
                        .max(0.0)
            });
            // Fans thin out over the plain.
            let nearness = envelope.rise.zip(&relief, |rise, relief| (rise / (0.6 * relief)).clamp(0.0, 1.0));
            filling = filling.zip(&nearness.resized(size, engine), |filling, nearness| filling * nearness);
        }
        if self.number == 0 {
            return self.heights;
        }
        let drainage = Drainage::of(&self.heights, &self.outlets, Descent::Steepest, engine);
        sediment::settle(
            &self.heights,
            &drainage,
            &filling,
            (self.land.cell, (1 << self.number) as f32),
            engine,
        )
    }
}
