//! The levels of some joined roads: as near the ground as their grades allow, and equal where they are linked.
//!
//! Levels that keep the grades still keep them after any minimum, maximum or mean with others that do. So each demand
//! is made into the nearest such levels, and the demands are then combined from the weakest to the strongest.

use super::{
    junctions::Link,
    line::Line,
    survey::{Pin, Survey},
};

/// Rounds of easing, which turn a change of grade into a curve some stations long.
const EASINGS: usize = 12;

/// The share of its grade that a road has on its first step out of a junction.
const LEAVING: f64 = 0.5;

type Levels = Vec<Vec<f64>>;

pub struct Group<'a> {
    roads: Vec<(&'a Line, &'a Survey)>,
    /// By the roads' places in this group.
    junctions: Vec<([usize; 2], &'a [Link])>,
    /// The stations that lie in a junction.
    is_linked: Vec<Vec<bool>>,
    rises: Levels,
}

impl<'a> Group<'a> {
    pub fn new(roads: Vec<(&'a Line, &'a Survey)>, junctions: Vec<([usize; 2], &'a [Link])>) -> Self {
        let mut is_linked: Vec<Vec<bool>> = roads.iter().map(|it| vec![false; it.0.stations.len()]).collect();
        for &([one, other], links) in &junctions {
            // A closed road's join is eased as any other station is.
            let is_join = |link: &&Link| one == other && **link == [0, roads[one].0.last()];
            for link in links.iter().filter(|link| !is_join(link)) {
                (is_linked[one][link[0]], is_linked[other][link[1]]) = (true, true);
            }
        }
        // A junction is not eased, so a road leaves it gently.
        let leaving = |((_, survey), is_linked): (&(_, &Survey), &Vec<bool>)| {
            let share = |ends: &[bool]| if ends[0] == ends[1] { 1.0 } else { LEAVING };
            survey.rises.iter().zip(is_linked.windows(2)).map(|(rise, ends)| rise * share(ends)).collect()
        };
        let rises = roads.iter().zip(&is_linked).map(leaving).collect();
        Self { roads, junctions, is_linked, rises }
    }

    /// A level for each station of each road.
    pub fn solve(&self) -> Levels {
        let mut is_held = self.is_linked.clone();
        // An end that lies on another road takes that road's level, and not the ground's.
        let landings = self.pins(|road, survey| {
            let is_free = |pin: &&Pin| !is_held[road][pin.0] || (pin.0 > 0 && pin.0 < survey.rises.len());
            survey.landings.iter().filter(is_free).copied().collect()
        });
        let (floors, fixed) = (self.pins(|_, it| it.floors.clone()), self.pins(|_, it| it.fixed.clone()));

        let mut levels = self.balanced(self.wanted_in_turn());
        let fords = self.pins(|_, it| it.fords.clone());
        if fords.iter().any(|pins| !pins.is_empty()) {
            combine(&mut levels, &self.envelope_of(&fords, -1.0), f64::min);
        }
        self.hold_to(&mut levels, &landings);
        let floor = floors.iter().any(|pins| !pins.is_empty()).then(|| self.envelope_of(&floors, 1.0));
        floor.iter().for_each(|floor| combine(&mut levels, floor, f64::max));
        self.hold_to(&mut levels, &fixed);

        for (road, levels) in levels.iter_mut().enumerate() {
            let held = &mut is_held[road];
            landings[road].iter().chain(&fixed[road]).for_each(|pin| held[pin.0] = true);
            floors[road].iter().for_each(|&(station, floor)| held[station] |= levels[station] <= floor + 1.0);
            ease(levels, self.roads[road].0, held);
        }
        levels
    }

    /// Halfway between the lowest road that never cuts and the highest that never fills balances the two.
    fn balanced(&self, wanted: Levels) -> Levels {
        let mut levels = self.envelope(wanted.clone(), 1.0);
        combine(&mut levels, &self.envelope(wanted, -1.0), f64::midpoint);
        levels
    }

    /// Where each road would lie if it went to meet those before it, so that a new branch through a hill lifts no highway.
    fn wanted_in_turn(&self) -> Levels {
        let mut wanted: Levels = self.roads.iter().map(|(_, survey)| survey.wanted.clone()).collect();
        for road in (0..self.roads.len()).filter(|_| self.roads.len() > 1) {
            let (roads, rises) = (vec![self.roads[road]], vec![self.rises[road].clone()]);
            let alone = Self { roads, junctions: Vec::new(), is_linked: Vec::new(), rises };
            let mut pins = Vec::new();
            for &(pair, links) in &self.junctions {
                for (own, other) in
                    [(0, 1), (1, 0)].into_iter().filter(|it| pair[it.0] == road && pair[it.1] < road)
                {
                    pins.extend(links.iter().map(|link| (link[own], wanted[pair[other]][link[other]])));
                }
            }
            let mut levels = alone.balanced(vec![std::mem::take(&mut wanted[road])]);
            alone.hold_to(&mut levels, &[pins]);
            wanted[road] = levels.swap_remove(0);
        }
        wanted
    }

    fn pins(&self, of: impl Fn(usize, &Survey) -> Vec<Pin>) -> Vec<Vec<Pin>> {
        self.roads.iter().enumerate().map(|(road, (_, survey))| of(road, survey)).collect()
    }

    /// Brings levels within reach of some pins. Where those are out of each other's reach, each gives way by half.
    fn hold_to(&self, levels: &mut Levels, pins: &[Vec<Pin>]) {
        if pins.iter().all(Vec::is_empty) {
            return;
        }
        let (least, most) = (self.envelope_of(pins, 1.0), self.envelope_of(pins, -1.0));
        let bounds = least.iter().flatten().zip(most.iter().flatten());
        for (level, (&least, &most)) in levels.iter_mut().flatten().zip(bounds) {
            *level = if least > most { least.midpoint(most) } else { level.max(least).min(most) };
        }
    }

    fn envelope_of(&self, pins: &[Vec<Pin>], side: f64) -> Levels {
        let pinned = |((line, _), pins): (&(&Line, _), &Vec<Pin>)| {
            let mut levels = vec![-side * f64::INFINITY; line.stations.len()];
            pins.iter().for_each(|&(station, level)| levels[station] = level);
            levels
        };
        self.envelope(self.roads.iter().zip(pins).map(pinned).collect(), side)
    }

    /// The nearest levels that keep the grades and lie wholly above some others, or with a `side` of -1, below them.
    fn envelope(&self, mut levels: Levels, side: f64) -> Levels {
        levels.iter_mut().flatten().for_each(|level| *level *= side);
        let mut is_raised = vec![true; levels.len()];
        while is_raised.contains(&true) {
            for (road, levels) in
                levels.iter_mut().enumerate().filter(|it| std::mem::take(&mut is_raised[it.0]))
            {
                let rises = &self.rises[road];
                for (station, rise) in rises.iter().enumerate() {
                    levels[station + 1] = levels[station + 1].max(levels[station] - rise);
                }
                for (station, rise) in rises.iter().enumerate().rev() {
                    levels[station] = levels[station].max(levels[station + 1] - rise);
                }
            }
            for &([one, other], links) in &self.junctions {
                for &[ours, theirs] in links.iter().chain(links.iter().rev()) {
                    if levels[one][ours] < levels[other][theirs] {
                        (levels[one][ours], is_raised[one]) = (levels[other][theirs], true);
                    } else if levels[other][theirs] < levels[one][ours] {
                        (levels[other][theirs], is_raised[other]) = (levels[one][ours], true);
                    }
                }
            }
        }
        levels.iter_mut().flatten().for_each(|level| *level *= side);
        levels
    }
}

fn combine(levels: &mut Levels, others: &Levels, by: impl Fn(f64, f64) -> f64) {
    levels
        .iter_mut()
        .flatten()
        .zip(others.iter().flatten())
        .for_each(|(level, &other)| *level = by(*level, other));
}

/// Moves each station that is not held halfway to the line between its neighbours, which steepens nothing.
fn ease(levels: &mut [f64], line: &Line, is_held: &[bool]) {
    let last = line.last();
    let share_of = |behind: f64, ahead: f64| behind / (behind + ahead);
    let shares: Vec<f64> = (1..last).map(|it| share_of(line.run(it - 1), line.run(it))).collect();
    let eased = |[behind, own, ahead]: [f64; 3], share: f64| own.midpoint(behind + (ahead - behind) * share);
    let mut before = levels.to_vec();
    for _ in 0..EASINGS {
        before.copy_from_slice(levels);
        for station in (1..last).filter(|&station| !is_held[station]) {
            levels[station] =
                eased([before[station - 1], before[station], before[station + 1]], shares[station - 1]);
        }
        if line.is_closed && !is_held[0] && !is_held[last] {
            levels[0] =
                eased([before[last - 1], before[0], before[1]], share_of(line.run(last - 1), line.run(0)));
            levels[last] = levels[0];
        }
    }
}
