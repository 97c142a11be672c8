//! What the ground asks of one road, before it is reconciled with those that it meets. Lengths are in millimetres.

use spawnite_protocol::map_file::Crossing;

use super::{
    ground::{Site, Surfacing},
    layout::{Layout, tangent},
    line::Line,
    work::SHOULDER,
};
use crate::{geometry::Position, units::exact_millimetres};

/// The share of its grade that a road is built to. The rest is for the grid, which bends a curve's ground a little.
pub const MARGIN: f64 = 0.93;
/// A bridge's deck stands this far over the water, and a ford's bed this far under it.
const CLEARANCE: f64 = 1000.0;
pub const WADING: f64 = 200.0;
/// A gap is bridged if it is this much deeper than the road could dip from both sides.
const DEEP_GAP: f64 = 8000.0;

/// Two landings that differ by less than this, such as an end beside a pad, give way before the grade does.
const KERB: f64 = 1500.0;

/// A level that a station must have.
pub type Pin = (usize, f64);

#[derive(PartialEq)]
pub struct Survey {
    pub ground: Vec<f64>,
    /// The lowest and the highest ground round each station's edge.
    pub spans: Vec<[f64; 2]>,
    /// Where it would lie if it had no grade: on the ground, over water, and across gaps.
    pub wanted: Vec<f64>,
    /// The most that it may climb from each station to the next.
    pub rises: Vec<f64>,
    /// Where it meets the ground or a pad, unless a junction cannot then keep its grade.
    pub landings: Vec<Pin>,
    /// The least levels, over water.
    pub floors: Vec<Pin>,
    /// The floors that it goes down to.
    pub fords: Vec<Pin>,
    /// The levels that it was given.
    pub fixed: Vec<Pin>,
    /// Where it needs a bridge or a ford, for water and for a gap.
    pub is_wet: Vec<bool>,
    pub is_gap: Vec<bool>,
    /// The two pins that are steepest apart, if that is over its grade.
    pub too_steep: Option<[Pin; 2]>,
}

impl Survey {
    pub fn of(site: Site, layout: &Layout, line: &Line) -> Self {
        let (last, grade) = (line.last(), tangent(layout.max_degrees()));
        let fords = layout.entry.crossing == Some(Crossing::Ford);
        let ground: Vec<f64> = line.stations.iter().map(|&at| site.height(at)).collect();
        let water: Vec<Option<f64>> = (0..=last).map(|station| water_at(site, line, station)).collect();
        let floor =
            |station: usize| Some((station, water[station]? + if fords { -WADING } else { CLEARANCE }));
        let floors: Vec<Pin> = (0..=last).filter_map(floor).collect();
        let mut forded = if fords { floors.clone() } else { Vec::new() };
        let mut wanted = ground.clone();
        floors.iter().for_each(|&(station, floor)| wanted[station] = wanted[station].max(floor));

        let given = line.corners.iter().zip(layout.entry.levels.iter().flatten());
        let fixed: Vec<Pin> =
            given.filter_map(|(&station, level)| Some((station, exact_millimetres((*level)?)))).collect();
        // Between two neighbouring points that were both given a level, it runs straight.
        let levels = layout.entry.levels.iter().flat_map(|levels| levels.windows(2));
        for (ends, levels) in line.corners.windows(2).zip(levels) {
            let [Some(from), Some(to)] = [levels[0], levels[1]].map(|it| it.map(exact_millimetres)) else {
                continue;
            };
            let (start, length) =
                (line.distances[ends[0]], line.distances[ends[1]] - line.distances[ends[0]]);
            let level = |distance: &f64| from + (to - from) * (distance - start) / length.max(1.0);
            wanted.splice(ends[0]..=ends[1], line.distances[ends[0]..=ends[1]].iter().map(level));
            forded.retain(|pin| !(ends[0]..=ends[1]).contains(&pin.0));
        }
        let landing = |station: usize| {
            let is_an_end = !line.is_closed && (station == 0 || station == last);
            let pad = pad_at(site, line, station).filter(|_| water[station].is_none());
            let level = pad.or(is_an_end.then_some(wanted[station]))?;
            fixed.iter().all(|pin| pin.0 != station).then_some((station, level))
        };
        let landings: Vec<Pin> = (0..=last).filter_map(landing).collect();

        let mut pins = [&landings[..], &fixed].concat();
        pins.sort_by_key(|pin| pin.0);
        let needed = |pins: &[Pin]| {
            (pins[1].1 - pins[0].1).abs() / (line.distances[pins[1].0] - line.distances[pins[0].0]).max(1.0)
        };
        let mut rises: Vec<f64> = (0..last).map(|station| MARGIN * grade * line.run(station)).collect();
        // A road that cannot keep its grade still gets where it is going.
        let is_a_kerb = |pair: &[Pin]| {
            let is_given = |pin: &Pin| fixed.contains(pin);
            [pair[0].0, pair[1].0] != [0, last]
                && !pair.iter().all(is_given)
                && (pair[1].1 - pair[0].1).abs() < KERB
        };
        let pairs = || pins.windows(2).filter(|pair| !is_a_kerb(pair));
        for pair in pairs().filter(|pair| needed(pair) > MARGIN * grade) {
            (pair[0].0..pair[1].0).for_each(|station| rises[station] = needed(pair) * line.run(station));
        }
        let steepest = pairs().max_by(|one, other| needed(one).total_cmp(&needed(other)));
        let too_steep = steepest.filter(|pair| needed(pair) > grade).map(|pair| [pair[0], pair[1]]);

        let mut is_gap = if fords { vec![false; last + 1] } else { span_gaps(&mut wanted, &rises, line) };
        let fills = layout.entry.crossing == Some(Crossing::Causeway);
        is_gap.iter_mut().for_each(|is_gap| *is_gap &= !fills);
        let is_wet = water.iter().map(|water| water.is_some() && !fills).collect();
        let edges = line.stations.iter().zip(&line.half_widths);
        let spans =
            edges.map(|(&at, half)| site.span_round(at, half + SHOULDER * site.points.step)).collect();
        Self {
            ground,
            spans,
            fords: forded,
            wanted,
            rises,
            landings,
            floors,
            fixed,
            is_wet,
            is_gap,
            too_steep,
        }
    }
}

/// The level of a pad that the road touches at a station.
fn pad_at(site: Site, line: &Line, station: usize) -> Option<f64> {
    let (at, right) =
        (line.stations[station], line.right_of(station) * (line.half_widths[station] + site.points.step));
    let ahead = Position { x: right.z, z: -right.x };
    [at, at + right, at - right, at + ahead, at - ahead].into_iter().find_map(|probe| {
        let (column, row) = site.cells.nearest(probe);
        let is_on_a_pad = Surfacing::of(site.ground.surfacing.get(column, row)?).is_pad;
        is_on_a_pad.then(|| site.height(site.cells.position(column, row)).round())
    })
}

/// The water under any part of the road's width, from a station to halfway to its neighbours.
fn water_at(site: Site, line: &Line, station: usize) -> Option<f64> {
    let (at, aside) = (line.stations[station], line.right_of(station) * line.half_widths[station]);
    let [behind, ahead] =
        [station.saturating_sub(1), (station + 1).min(line.last())].map(|it| (at + line.stations[it]) * 0.5);
    let over = |probe| {
        // Most of a road is far from water, and its heights need not be read.
        site.water_over(probe, f64::NEG_INFINITY)?;
        site.water_over(probe, site.height(probe))
    };
    [at, at + aside, at - aside, behind, ahead].into_iter().filter_map(over).reduce(f64::max)
}

/// Raises `wanted` straight across each deep gap, and marks its stations.
fn span_gaps(wanted: &mut [f64], rises: &[f64], line: &Line) -> Vec<bool> {
    let (mut from_behind, mut from_ahead) = (wanted.to_vec(), wanted.to_vec());
    for station in 0..rises.len() {
        from_behind[station + 1] = from_behind[station + 1].max(from_behind[station] - rises[station]);
    }
    for station in (0..rises.len()).rev() {
        from_ahead[station] = from_ahead[station].max(from_ahead[station + 1] - rises[station]);
    }
    let depths: Vec<f64> =
        (0..wanted.len()).map(|it| from_behind[it].min(from_ahead[it]) - wanted[it]).collect();
    let (mut is_gap, mut first) = (vec![false; wanted.len()], 0);
    for run in depths.chunk_by(|one, other| (*one > 0.0) == (*other > 0.0)) {
        let (mut start, mut end) = (first, first + run.len());
        first = end;
        if run.iter().any(|&depth| depth > DEEP_GAP) {
            // No end of the line is in a gap, so there is a station on each side. The lower side climbs to its rim.
            loop {
                let climbs_behind = start > 1 && wanted[start - 2] - wanted[start - 1] > rises[start - 2];
                let climbs_ahead = end < rises.len() && wanted[end + 1] - wanted[end] > rises[end];
                if climbs_behind && wanted[start - 1] <= wanted[end] {
                    start -= 1;
                } else if climbs_ahead && wanted[end] <= wanted[start - 1] {
                    end += 1;
                } else {
                    break;
                }
            }
            let [(near, from), (far, to)] = [start - 1, end].map(|rim| (line.distances[rim], wanted[rim]));
            for station in start..end {
                let across = from + (to - from) * (line.distances[station] - near) / (far - near);
                (wanted[station], is_gap[station]) = (across.max(wanted[station]), true);
            }
        }
    }
    is_gap
}
