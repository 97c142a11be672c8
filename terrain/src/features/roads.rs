//! Fits a map's roads, solving again only those that are joined to one whose line or ground has changed.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use spawnite_protocol::map_file::Crossing;

use super::{
    Shown,
    ground::Site,
    junctions::Network,
    layout::{Layout, tangent},
    line::Line,
    profile::Group,
    survey::{Survey, WADING},
    work::{Bank, Kind, Materials, Section, Work},
};
use crate::{grid::TileIndex, progress::checkpoint};

/// Over a gap, an embankment gives way to the bridge at this many millimetres.
const ABUTMENT: f64 = 1000.0;

#[derive(Default)]
pub struct Roads {
    pub network: Arc<Network>,
    pub surveys: Vec<Arc<Survey>>,
    pub works: Vec<Arc<Work>>,
}

impl Roads {
    /// `changed` are the tiles in which the ground may differ from `earlier`'s.
    pub fn fit(site: Site, roads: &[&Shown], earlier: &Self, changed: &BTreeSet<TileIndex>) -> Self {
        let layouts = || roads.iter().map(|road| &road.layout);
        let network = match layouts().map(Arc::as_ptr).eq(earlier.network.roads.iter().map(Arc::as_ptr)) {
            true => Arc::clone(&earlier.network),
            false => Arc::new(Network::of(layouts().cloned().collect(), site.points.step, &earlier.network)),
        };
        let places: HashMap<_, usize> = earlier
            .network
            .roads
            .iter()
            .enumerate()
            .map(|(place, road)| (Arc::as_ptr(road), place))
            .collect();
        let was: Vec<Option<usize>> = layouts().map(|road| places.get(&Arc::as_ptr(road)).copied()).collect();
        let lines: Vec<&Line> = layouts().filter_map(|layout| layout.line()).collect();

        let survey = |road: usize| {
            let (old, layout) = (was[road].map(|place| &earlier.surveys[place]), &roads[road].layout);
            let is_touched = site.touches(layout.extent, changed)
                && lines[road].chunks.iter().any(|chunk| site.touches(chunk.1, changed));
            match old.filter(|_| !is_touched) {
                Some(old) => Arc::clone(old),
                None => {
                    let new = Survey::of(site, layout, lines[road]);
                    old.filter(|old| ***old == new).map_or_else(|| Arc::new(new), Arc::clone)
                }
            }
        };
        let surveys: Vec<Arc<Survey>> = (0..roads.len()).map(survey).collect();

        let mut works: Vec<_> =
            was.iter().map(|was| was.map(|place| Arc::clone(&earlier.works[place]))).collect();
        for group in &network.groups {
            let is_as_it_was = |&road: &usize| {
                was[road].is_some_and(|place| {
                    Arc::ptr_eq(&earlier.surveys[place], &surveys[road])
                        && earlier.works[place].materials == roads[road].materials
                })
            };
            let had_these_members = || {
                let old: Vec<usize> = group.iter().filter_map(|&road| was[road]).collect();
                Arc::ptr_eq(&network, &earlier.network) || earlier.network.groups.contains(&old)
            };
            if group.iter().all(is_as_it_was) && had_these_members() {
                continue;
            }
            checkpoint();
            let place = |road: usize| group.binary_search(&road).ok();
            let junctions = (network.junctions.iter())
                .filter_map(|([one, other], links)| Some(([place(*one)?, place(*other)?], &links[..])));
            let members = group.iter().map(|&road| (lines[road], &*surveys[road])).collect();
            let solved = Group::new(members, junctions.collect()).solve();
            for (&road, mut levels) in group.iter().zip(solved) {
                levels.iter_mut().for_each(|level| *level = level.round_ties_even());
                let has_levels =
                    |work: &Arc<Work>| work.sections().map(|it| it.level).eq(levels.iter().copied());
                if !(is_as_it_was(&road) && works[road].as_ref().is_some_and(has_levels)) {
                    let (layout, materials) = (&roads[road].layout, roads[road].materials);
                    works[road] = Some(Arc::new(build(
                        site,
                        (layout, materials),
                        lines[road],
                        &surveys[road],
                        &levels,
                    )));
                }
            }
        }
        Self { network, surveys, works: works.into_iter().flatten().collect() }
    }
}

fn build(
    site: Site,
    (layout, materials): (&Arc<Layout>, Materials),
    line: &Line,
    survey: &Survey,
    levels: &[f64],
) -> Work {
    let banking = layout.along_line(layout.entry.banking.as_deref(), 0.0);
    let section = |station: usize| Section {
        at: line.stations[station],
        half_width: line.half_widths[station],
        level: levels[station],
        tilt: if banking[station] == 0.0 { 0.0 } else { tangent(banking[station]) },
        depth: 0.0,
        span: survey.spans[station],
    };
    let sections: Vec<Section> = (0..=line.last()).map(section).collect();
    let fords = layout.entry.crossing == Some(Crossing::Ford);
    let is_over_a_gap = |it: usize| survey.is_gap[it] && levels[it] - survey.ground[it] > ABUTMENT;
    // A bridge begins back from the rim, so that the road's round end spills no earth into the gap.
    let mut is_raised = survey.is_wet.clone();
    for station in (0..=line.last()).filter(|&station| is_over_a_gap(station)) {
        let (along, reach) = (line.distances[station], line.half_widths[station] + 1.5 * site.points.step);
        let [first, end] =
            [-reach, reach].map(|reach| line.distances.partition_point(|&it| it < along + reach));
        is_raised[first..end].fill(true);
    }
    // A ford that the grade keeps out of the water would be a dam, so there the road has a bridge after all.
    let mut is_forded = vec![false; levels.len()];
    for run in survey.floors.chunk_by(|one, next| one.0 + 1 == next.0).filter(|_| fords) {
        let is_wading = run.iter().any(|&(station, floor)| levels[station] < floor + WADING / 2.0);
        is_forded[run[0].0..=run[run.len() - 1].0].fill(is_wading);
    }
    let kind = |first: usize| match [&is_forded, &is_raised].map(|it| it[first] || it[first + 1]) {
        [true, _] => Kind::Ford,
        [_, true] => Kind::Bridge,
        _ if layout.entry.crossing == Some(Crossing::Causeway) => Kind::Causeway,
        _ => Kind::Road,
    };
    let bank = Bank::of(layout, site.points.step, tangent(layout.max_degrees()));
    Work::new((layout, materials), bank, (&sections, survey.ground.clone()), site.points.step, kind)
}
