//! A shortest path over positions and headings, whose cost depends on the direction of travel (Galin et al. 2010).
//! Each step carries the road's own level, so a hairpin may cut and fill where the ground is too steep to follow.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{control_points, smooth};
use crate::{
    features::{Site, Surfacing},
    geometry::{Extent, Position, Segment, Turn},
    progress::checkpoint,
};

const HEADINGS: usize = 24;
const HEADING_RADIANS: f64 = std::f64::consts::TAU / HEADINGS as f64;
/// A leg is searched in about this many steps at most, unless its turns need shorter ones.
const STEPS: f64 = 200.0;
/// The share of the grade that is planned to, since a curve through few points is a little shorter.
const MARGIN: f64 = 0.86;
/// Cut or fill of this many millimetres doubles the cost of a step.
const EARTHWORK: f64 = 1200.0;
/// Costs in steps: of one over water, one over a pad, and a turn by one heading.
const WATER: f64 = 6.0;
const PAD: f64 = 2.0;
const TURNING: f64 = 0.12;
/// Above 1, the search heads for the goal sooner, and settles for a slightly longer road.
const HASTE: f64 = 1.25;
/// A hairpin may turn by this many headings, which is too few to cross itself.
const MOST_SPIN: i32 = 13;
const MOST_STATES: usize = 6_000_000;

/// What a road must do, in millimetres.
pub struct RoadBrief<'a> {
    /// The ends, and any waypoints between them.
    pub points: Vec<Position>,
    /// Rise over run.
    pub grade: f64,
    pub turn_radius: f64,
    /// Whether the road would cover ground that it must keep off, were its middle at a position.
    pub is_barred: &'a dyn Fn(Position) -> bool,
}

#[derive(Clone, Copy, Default)]
struct State {
    at: Position,
    level: f64,
    /// How far its level lies over the ground.
    fill: f64,
    cost: f64,
    steps: u32,
    heading: u8,
    /// The headings that it has lately turned by, one way.
    spin: i32,
    parent: u32,
}

/// The points of its line, or else the number of the given point that it cannot reach.
pub fn plan_road(site: Site, brief: &RoadBrief) -> Result<Vec<Position>, usize> {
    let start = brief.points[0];
    let first = State { at: start, level: surface(site, start).0, ..State::default() };
    let mut starts: Vec<State> = (0..HEADINGS as u8).map(|heading| State { heading, ..first }).collect();
    let (mut path, mut waypoints, mut finest) = (vec![start], Vec::new(), f64::INFINITY);
    for (number, &goal) in brief.points.iter().enumerate().skip(1) {
        let search = Search::new(site, brief, starts[0].at, goal, number + 1 == brief.points.len());
        let (leg, arrival) = search.run(&starts).ok_or(number)?;
        let mut leg = [&path[path.len() - 1..], &leg, &[goal]].concat();
        smooth(&mut leg, 1, site.points.step);
        path.extend(&leg[1..]);
        waypoints.push(path.len() - 1);
        (starts, finest) =
            (vec![State { at: goal, cost: 0.0, steps: 0, ..arrival }], finest.min(search.step));
    }
    Ok(control_points(&path, &waypoints, 0.25 * finest))
}

/// The height that a road would like at a position, and whether that is over water.
fn surface(site: Site, at: Position) -> (f64, bool) {
    let ground = site.height(at);
    site.water_over(at, ground).map_or((ground, false), |water| (water + 1000.0, true))
}

struct Search<'a> {
    site: Site<'a>,
    brief: &'a RoadBrief<'a>,
    goal: Position,
    /// The level that it must arrive at. A waypoint has none.
    goal_level: Option<f64>,
    step: f64,
    /// The most headings that it may turn by in one step.
    turns: i32,
    bounds: Extent,
}

impl<'a> Search<'a> {
    fn new(site: Site<'a>, brief: &'a RoadBrief, from: Position, goal: Position, is_last: bool) -> Self {
        let goal_level = surface(site, goal).0;
        let least_length =
            (goal - from).length().max((goal_level - surface(site, from).0).abs() / brief.grade);
        let around = Extent::at(from).including(goal).grown(0.6 * least_length + 8.0 * brief.turn_radius);
        let map = site.points.map_extent;
        let bounds = Extent { min: map.clamp(around.min), max: map.clamp(around.max) };
        let tightest = brief.turn_radius * HEADING_RADIANS;
        let least_step =
            ((bounds.max - bounds.min).chebyshev_length() / (2.0 * STEPS)).max(1.5 * site.points.step);
        let turns = (least_step / tightest).ceil().clamp(2.0, 4.0);
        let step = least_step.max(turns * tightest);
        Self {
            site,
            brief,
            goal,
            goal_level: is_last.then_some(goal_level),
            step,
            turns: turns as i32,
            bounds,
        }
    }

    /// About what is still to pay from a state: the length to the goal, and the earthworks until it is back on the ground.
    fn left(&self, state: &State) -> f64 {
        let climb = self.goal_level.map_or(0.0, |level| (level - state.level).abs());
        let (grade, earthwork) = (MARGIN * self.brief.grade, state.fill / EARTHWORK);
        let back_to_the_ground = earthwork * earthwork * state.fill.abs() / (6.0 * grade);
        (self.goal - state.at).length().max(climb / grade) + back_to_the_ground
    }

    /// The positions between the start and the goal, and the state in which it arrives.
    fn run(&self, starts: &[State]) -> Option<(Vec<Position>, State)> {
        let ways: Vec<Position> = (0..HEADINGS)
            .map(|it| Turn::by(it as f64 * 360.0 / HEADINGS as f64).apply(Position { x: 1.0, z: 0.0 }))
            .collect();
        // Two states in one square, with one heading and on one side of the ground, are the same. Only the better goes on.
        let (size, side) = (self.bounds.max - self.bounds.min, 0.9 * self.step);
        let columns = (size.x / side) as usize + 1;
        let slot = |state: &State| {
            let offset = self.bounds.clamp(state.at) - self.bounds.min;
            let square = (offset.z / side) as usize * columns + (offset.x / side) as usize;
            let class =
                usize::from(state.fill > -EARTHWORK / 2.0) + usize::from(state.fill > EARTHWORK / 2.0);
            (square * HEADINGS + usize::from(state.heading)) * 3 + class
        };
        let mut best = vec![f32::INFINITY; columns * ((size.z / side) as usize + 1) * HEADINGS * 3];
        let estimate = |state: &State| (state.cost + HASTE * self.left(state)) as f32;
        let mut states = starts.to_vec();
        let mut open: BinaryHeap<_> = states
            .iter()
            .zip(0_u32..)
            .map(|(state, number)| Reverse((estimate(state).to_bits(), number)))
            .collect();

        while let Some(Reverse((_, number))) = open.pop().filter(|_| states.len() < MOST_STATES) {
            let state = states[number as usize];
            if std::mem::replace(&mut best[slot(&state)], f32::NEG_INFINITY) == f32::NEG_INFINITY {
                continue;
            }
            if number % 4096 == 0 {
                checkpoint();
            }
            if self.arrives(&state, ways[usize::from(state.heading)]) {
                let is_start = |number: u32| (number as usize) < starts.len();
                let back = std::iter::successors(Some(number), |&it| Some(states[it as usize].parent));
                let mut leg: Vec<_> =
                    back.take_while(|&it| !is_start(it)).map(|it| states[it as usize].at).collect();
                leg.reverse();
                return Some((leg, state));
            }
            for turn in -self.turns..=self.turns {
                let heading = (i32::from(state.heading) + turn).rem_euclid(HEADINGS as i32) as u8;
                let at = state.at + ways[usize::from(heading)] * self.step;
                let spin = if turn == 0 { state.spin - state.spin.signum() } else { state.spin + turn };
                let spin = if turn * state.spin < 0 { turn } else { spin };
                if spin.abs() > MOST_SPIN || self.bounds.distance(at) > 0.0 || self.is_barred(&state, at) {
                    continue;
                }
                let next = self.step_to(State { at, heading, spin, parent: number, ..state }, turn);
                if estimate(&next) < best[slot(&next)] {
                    best[slot(&next)] = estimate(&next);
                    open.push(Reverse((estimate(&next).to_bits(), states.len() as u32)));
                    states.push(next);
                }
            }
        }
        None
    }

    fn is_barred(&self, from: &State, to: Position) -> bool {
        [0.5, 1.0].into_iter().any(|share| (self.brief.is_barred)(Segment { from: from.at, to }.at(share)))
    }

    /// Gives a state that has its parent's level and cost its own.
    fn step_to(&self, state: State, turn: i32) -> State {
        let ((wanted, is_wet), rise) = (surface(self.site, state.at), MARGIN * self.brief.grade * self.step);
        let level = wanted.clamp(state.level - rise, state.level + rise);
        let (column, row) = self.site.cells.nearest(state.at);
        let is_on_a_pad =
            self.site.ground.surfacing.get(column, row).is_some_and(|it| Surfacing::of(it).is_pad);
        let (earthwork, climb) = ((level - wanted) / EARTHWORK, (level - state.level) / rise);
        let extra = earthwork * earthwork
            + 0.1 * climb * climb
            + TURNING * f64::from(turn.abs())
            + WATER * f64::from(u8::from(is_wet))
            + PAD * f64::from(u8::from(is_on_a_pad));
        let cost = state.cost + self.step * (1.0 + extra);
        State { level, fill: level - wanted, cost, steps: state.steps + 1, ..state }
    }

    /// Whether the goal lies just ahead, within the grade.
    fn arrives(&self, state: &State, way: Position) -> bool {
        let (ahead, distance) = ((self.goal - state.at).dot(way), (self.goal - state.at).length());
        // The road is built a little steeper than it is planned, which makes up a small shortfall.
        let spare = self.brief.grade * (distance + 0.03 * f64::from(state.steps) * self.step);
        distance < 2.0 * self.step
            && (state.steps == 0 || (ahead >= 0.8 * distance && distance > 0.6 * self.step))
            && self.goal_level.is_none_or(|level| (level - state.level).abs() <= spare)
    }
}
