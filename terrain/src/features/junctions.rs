//! Where roads overlap, and so must have one height.

use std::{collections::HashMap, sync::Arc};

use super::{layout::Layout, line::Line};

/// Two stations that have the same level.
pub type Link = [usize; 2];

/// The junctions of a list of roads, which follow from their lines alone.
#[derive(Default)]
pub struct Network {
    pub roads: Vec<Arc<Layout>>,
    /// For two roads by number, the earlier first, the links from its stations to the other's. A road may meet itself.
    pub junctions: Vec<([usize; 2], Arc<[Link]>)>,
    /// The roads that are joined to one another, however indirectly.
    pub groups: Vec<Vec<usize>>,
}

impl Network {
    /// `earlier` lends the links between the lines that it shares.
    pub fn of(roads: Vec<Arc<Layout>>, step: f64, earlier: &Self) -> Self {
        let places: HashMap<_, usize> =
            earlier.roads.iter().enumerate().map(|(place, road)| (Arc::as_ptr(road), place)).collect();
        let was: Vec<Option<usize>> =
            roads.iter().map(|road| places.get(&Arc::as_ptr(road)).copied()).collect();
        let known: HashMap<[usize; 2], &Arc<[Link]>> =
            earlier.junctions.iter().map(|it| (it.0, &it.1)).collect();
        let mut junctions = Vec::new();
        for (later, road) in roads.iter().enumerate() {
            let around = road.extent.grown(3.0 * step);
            for (first, other) in roads[..=later].iter().enumerate().filter(|it| it.1.extent.overlaps(around))
            {
                let found = match (was[first], was[later], other.line().zip(road.line())) {
                    (Some(one), Some(two), _) if one <= two => known.get(&[one, two]).copied().cloned(),
                    (.., lines) => lines.map(|(one, two)| links(one, two, step).into()),
                };
                junctions
                    .extend(found.filter(|links| !links.is_empty()).map(|links| ([first, later], links)));
            }
        }
        Self { groups: groups(roads.len(), &junctions), roads, junctions }
    }
}

/// Links each station that overlaps the other line to the nearest station there. At a crossing these chain
/// together, which makes all of it level. Where two roads run side by side they do not, and both may climb.
fn links(one: &Line, other: &Line, step: f64) -> Vec<Link> {
    let mut links = nearest(one, other, step);
    if std::ptr::eq(one, other) {
        links.extend(one.is_closed.then(|| [0, one.last()]));
    } else {
        links.extend(nearest(other, one, step).into_iter().map(|[theirs, ours]| [ours, theirs]));
    }
    links
}

fn nearest(from: &Line, to: &Line, step: f64) -> Vec<Link> {
    let (mut links, shoulders) = (Vec::new(), 3.0 * step);
    let is_own_bend = |own: usize, other: usize, reach: f64| {
        let apart = (from.distances[own] - to.distances[other]).abs();
        let round_the_join = if from.is_closed { from.length() - apart } else { apart };
        std::ptr::eq(from, to) && apart.min(round_the_join) < 3.0 * reach
    };
    for (run, extent) in &from.chunks {
        let near: Vec<_> =
            to.chunks.iter().filter(|chunk| chunk.1.overlaps(extent.grown(shoulders))).collect();
        for own in run.clone().skip(usize::from(run.start > 0)) {
            let overlapping = near.iter().flat_map(|chunk| chunk.0.clone()).filter_map(|other| {
                let (offset, widths) =
                    (from.stations[own] - to.stations[other], from.half_widths[own] + to.half_widths[other]);
                // A hairpin's legs may lie close with a bank between them, so one road's shoulders do not count.
                let reach = widths + if std::ptr::eq(from, to) { step } else { shoulders };
                (offset.dot(offset) < reach * reach && !is_own_bend(own, other, reach))
                    .then(|| (offset.dot(offset), other))
            });
            links.extend(
                overlapping.min_by(|one, two| one.0.total_cmp(&two.0)).map(|(_, other)| [own, other]),
            );
        }
    }
    links
}

fn groups(count: usize, junctions: &[([usize; 2], Arc<[Link]>)]) -> Vec<Vec<usize>> {
    let mut joined = vec![Vec::new(); count];
    for &([one, other], _) in junctions {
        joined[one].push(other);
        joined[other].push(one);
    }
    let (mut groups, mut is_placed) = (Vec::new(), vec![false; count]);
    for first in 0..count {
        let (mut group, mut waiting) = (Vec::new(), vec![first]);
        while let Some(road) = waiting.pop() {
            if !std::mem::replace(&mut is_placed[road], true) {
                group.push(road);
                waiting.extend(&joined[road]);
            }
        }
        group.sort_unstable();
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}
