//! The samples that changed, by area.

use std::{collections::BTreeMap, sync::Arc};

use indexmap::IndexMap;
use spawnite_protocol::wording::{count, list, number};

use crate::{
    Map, Millimetres,
    document::Channel,
    grid::{Grid, Marks},
    reads::areas::{Area, areas},
};
use crate::{
    document::ChannelValues,
    merge::{
        aspect::{Aspect, Samples},
        words,
    },
};

pub fn changes(before: &Map, after: &Map) -> Vec<String> {
    let (old_frame, spec) = (before.document.block_spec, after.document.block_spec);
    let mut listed = Vec::new();
    if old_frame != spec && !(before.grids.is_empty() && after.grids.is_empty()) {
        listed
            .push(format!("the edits lie on a {spec}, and cannot be compared with those on the {old_frame}"));
    }
    if before.grid_spec() == after.grid_spec() && !Arc::ptr_eq(&before.evaluator.base, &after.evaluator.base)
    {
        listed.push("reshaped the base, the ground beneath the edits".into());
    }
    match (before.base_moved(), after.base_moved()) {
        (None, Some(problem)) => listed.push(problem.detail),
        (Some(_), None) => listed.push("settled the edits on the base that had moved under them".into()),
        _ => {}
    }
    if old_frame != spec {
        return listed;
    }
    // One stroke sets every family alike, in many patches, so those share a line.
    let (mut names, mut shares) = (Vec::new(), IndexMap::<(&str, String), Vec<String>>::new());
    let [old, new] = [before, after].map(|map| Samples::of(map, &mut names));
    for aspect in Aspect::all(&[after, before]) {
        let (channel, noun, name) = (aspect.channel, aspect.sample_noun(), aspect.name());
        let (lattice, grid) = (aspect.lattice(spec), new.grid(channel));
        let (written, reset) = old.differences(&new, channel).split(&grid.touched(), lattice.size);
        if let ChannelValues::Hundredths(_) = channel.values() {
            for (marks, is_reset) in
                [(&written, false), (&reset, true)].into_iter().filter(|it| !it.0.is_empty())
            {
                let (all, areas) = (
                    Area { count: marks.count(), bounds: marks.bounds(), runs: Vec::new() },
                    areas(marks, 0).1,
                );
                let scattered = if areas > 1 { format!(" in {areas} areas") } else { String::new() };
                let samples = format!(
                    "{}{scattered} {}{}",
                    count(all.count, noun),
                    words::place(lattice, &all),
                    aspect.on_layer
                );
                let words = match is_reset {
                    true => ("reset", format!("of {samples}")),
                    false => ("set", format!("to {} on {samples}", multipliers(marks, &grid))),
                };
                shares.entry(words).or_default().push(name.clone());
            }
            continue;
        }
        let mut describe = |marks: &Marks, what: &dyn Fn(Option<&Area>, String) -> String| {
            let (areas, others) = words::largest(marks, noun);
            let areas = areas.iter().map(|area| {
                format!("{} {}", what(Some(area), count(area.count, noun)), words::place(lattice, area))
            });
            listed.extend(
                areas.chain(others.map(|others| what(None, others))).map(|line| line + &aspect.on_layer),
            );
        };
        describe(&written, &|area, samples| match (channel.values(), area) {
            (ChannelValues::Holes, _) => format!("cut a hole of {samples}"),
            (_, None) | (ChannelValues::Hundredths(_), _) => format!("changed the {name} of {samples}"),
            (ChannelValues::Offsets, Some(area)) => moved(channel, area, &samples, [before, after]),
            (ChannelValues::Slots, Some(area)) => {
                format!("painted {samples} {}", materials(channel, area, &new, &names))
            }
        });
        describe(&reset, &|_, samples| match channel.values() {
            ChannelValues::Holes => format!("closed a hole of {samples}"),
            _ => format!("reset the {name} of {samples}"),
        });
    }
    listed.extend(
        shares.iter().map(|((verb, rest), names)| format!("{verb} the {} {rest}", list(names, "and"))),
    );
    listed
}

fn span(values: impl Iterator<Item = i32>) -> (i32, i32) {
    values.fold((i32::MAX, i32::MIN), |(least, most), value| (least.min(value), most.max(value)))
}

fn moved(channel: Channel, area: &Area, points: &str, maps: [&Map; 2]) -> String {
    let height = |map: &Map, column, row| {
        let is_on_base = channel.layer().is_none() && map.grid_mismatch().is_none();
        let base = if is_on_base { map.evaluator.base.height(column, row).0 } else { 0 };
        let offset = map.grids.get(&channel).and_then(|grid| grid.get(column, row));
        base.saturating_add(offset.unwrap_or(0))
    };
    let rise = |(column, row)| height(maps[1], column, row).saturating_sub(height(maps[0], column, row));
    let (least, most) = span(area.samples().map(rise));
    let (down, up) = (Millimetres(least.saturating_neg()), Millimetres(most));
    match (least.signum(), most.signum()) {
        (0, 0) => format!("kept the height of {points}"),
        (0 | 1, _) => format!("raised {points} by up to {up}"),
        (_, -1 | 0) => format!("lowered {points} by up to {down}"),
        _ => format!("moved {points} by up to {down} down and {up} up"),
    }
}

/// `snow (with some grass and rock)`: what shows in an area, the largest share first.
fn materials(paint: Channel, area: &Area, painted: &Samples, names: &[String]) -> String {
    let grids = Channel::PAINT.map(|channel| painted.grid(channel.on(paint.layer())));
    let mut shares = BTreeMap::<&str, i64>::new();
    for (column, row) in area.samples() {
        let [paint, overlay, blend] = grids.each_ref().map(|grid| grid.get(column, row));
        let blend = overlay.and(blend).unwrap_or(0);
        for (name, share) in [(paint, 100 - blend), (overlay, blend)] {
            if let Some(name) = name {
                *shares.entry(&names[name as usize]).or_default() += i64::from(share);
            }
        }
    }
    let mut shown: Vec<&str> = shares.keys().copied().collect();
    shown.sort_by_key(|name| -shares[name]);
    match &shown[..] {
        [most, others @ ..] if !others.is_empty() => format!("{most} (with some {})", list(others, "and")),
        only => only.concat(),
    }
}

fn multipliers(marks: &Marks, grid: &Grid) -> String {
    let (least, most) = span(marks.samples().filter_map(|(column, row)| grid.get(column, row)));
    let [low, high] = [least, most].map(|hundredths| number(f64::from(hundredths) / 100.0));
    if least == most { format!("×{low}") } else { format!("between ×{low} and ×{high}") }
}
