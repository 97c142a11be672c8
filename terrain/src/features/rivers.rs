//! The level of a river's water. Lengths are in millimetres.

use std::sync::Arc;

use super::{
    ground::Site,
    layout::Layout,
    line::Line,
    work::{Bank, Kind, Materials, Section, Work},
};
use crate::{
    geometry::{Position, Turn},
    units::exact_millimetres,
};

/// How far under its lower bank the water stands, as a share of its depth.
const FREEBOARD: f64 = 0.15;
/// Rounds in which the lips of its drops are worn down.
const EASINGS: usize = 4;
/// Cells beyond its width in which it looks for its banks, and for a lake.
pub const MARGIN: f64 = 2.0;

/// The rivers' numbers, each after any that it flows into, since it takes that one's level there.
pub fn main_stems_first(rivers: &[&Arc<Layout>]) -> Vec<usize> {
    let flows_into = |own: usize| {
        let mouth = rivers[own].line().map(|line| line.stations[line.last()]);
        (0..rivers.len())
            .find(|&other| other != own && mouth.is_some_and(|mouth| rivers[other].covers(mouth)))
    };
    let (mut order, mut is_placed) = (Vec::new(), vec![false; rivers.len()]);
    for first in 0..rivers.len() {
        let downstream = std::iter::successors(Some(first), |&river| flows_into(river));
        let chain: Vec<usize> =
            downstream.take_while(|&river| !std::mem::replace(&mut is_placed[river], true)).collect();
        order.extend(chain.into_iter().rev());
    }
    order
}

/// `earlier` are the rivers whose water it joins wherever it meets them.
pub fn fit(
    site: Site,
    (layout, line): (&Arc<Layout>, &Line),
    materials: Materials,
    earlier: &[&Work],
) -> Work {
    let entry = &layout.entry;
    let depths: Vec<f64> =
        (layout.along_line(entry.depths.as_deref(), entry.depth.unwrap_or(1.0)).into_iter())
            .map(exact_millimetres)
            .collect();
    let ground: Vec<f64> = line.stations.iter().map(|&at| site.height(at)).collect();
    let joined: Vec<Option<f64>> = (0..=line.last()).map(|it| water_met(site, line, it, earlier)).collect();

    let mut lowest = f64::INFINITY;
    let level_at = |station: usize| {
        let banks = probes(site, line, station).map(|at| site.height(at)).fold(f64::INFINITY, f64::min);
        lowest = lowest.min(joined[station].unwrap_or(banks - FREEBOARD * depths[station]));
        lowest
    };
    let mut levels: Vec<f64> = (0..=line.last()).map(level_at).collect();
    for _ in 0..EASINGS {
        for station in (1..line.last()).rev() {
            levels[station] = levels[station].min((levels[station - 1] + levels[station + 1]) / 2.0);
        }
    }
    // Upstream of a lake or the sea it cannot be lower than that. Lower water upstream is left behind, though.
    let mut floor = f64::NEG_INFINITY;
    for (level, joined) in levels.iter_mut().zip(&joined).rev() {
        floor = joined.map_or(floor, |joined| joined.max(floor));
        *level = level.max(floor).round_ties_even();
    }

    let section = |station: usize| Section {
        at: line.stations[station],
        // Narrower than this, it could pass between two points of the map.
        half_width: line.half_widths[station].max(0.75 * site.points.step),
        level: levels[station],
        depth: depths[station],
        tilt: 0.0,
        span: site.span_round(line.stations[station], line.half_widths[station] + site.points.step),
    };
    let sections: Vec<Section> = (0..=line.last()).map(section).collect();
    let (bank, flat) = (Bank::of(layout, site.points.step, 0.0), 1.0 - entry.falloff.unwrap_or(0.5));
    Work::new((layout, materials), bank, (&sections, ground), site.points.step, |_| Kind::River { flat })
}

/// Across the river at a station, and all round an end.
fn probes(site: Site, line: &Line, station: usize) -> impl Iterator<Item = Position> {
    let (at, right, half_width) = (line.stations[station], line.right_of(station), line.half_widths[station]);
    let is_an_end = station == 0 || station == line.last();
    let turns =
        (1..8).filter(move |eighth| is_an_end && *eighth != 4).map(|it| Turn::by(f64::from(it) * 45.0));
    let ways = [right, right * -1.0].into_iter().chain(turns.map(move |turn| turn.apply(right)));
    let reaches = [half_width, half_width + MARGIN * site.points.step];
    ways.flat_map(move |way| reaches.map(|reach| at + way * reach)).chain([at])
}

/// The level of the lake, the sea or the other river that a station lies in or beside.
fn water_met(site: Site, line: &Line, station: usize, earlier: &[&Work]) -> Option<f64> {
    let at = line.stations[station];
    let lakes = probes(site, line, station).filter_map(|probe| {
        let (column, row) = site.points.nearest(probe);
        site.ground.water.get(column, row).map(f64::from)
    });
    let sea = site.sea.filter(|&sea| probes(site, line, station).any(|probe| site.height(probe) < sea));
    let margin = line.half_widths[station] + site.points.step;
    let rivers = earlier.iter().filter_map(|river| river.level_at(at, margin));
    lakes.chain(sea).chain(rivers).reduce(f64::max)
}
