//! Where each channel of the ground may differ between two snapshots.

use std::sync::Arc;

use spawnite_protocol::{map_file::Family, socket::GroundChannel};

use crate::{
    Map,
    grid::{Grid, Rect},
    map::Channel,
};

/// Rectangles of the channel's samples, or None where any of them may differ.
pub fn changed_rects(channel: GroundChannel, old: &Map, new: &Map) -> Option<Vec<Rect>> {
    let (was, is) = (&old.plan, &new.plan);
    if !Arc::ptr_eq(&was.base, &is.base) {
        return None;
    }
    let rects = |channels: &[Channel]| -> Vec<Rect> {
        channels.iter().flat_map(|&channel| differences(old.grid(channel), new.grid(channel))).collect()
    };
    // A point is a corner of the cells before it, too.
    let around_heights = |halo: usize| {
        let waters = differences(old.water_levels(), new.water_levels());
        rects(&[Channel::Height])
            .into_iter()
            .chain(waters)
            .map(move |rect| rect.grown(halo + 1, is.spec.cells().side))
    };
    match channel {
        GroundChannel::Materials => {
            let keeps_paint = || {
                was.palette.iter().enumerate().all(|(slot, id)| {
                    !old.slot_use.is_used(slot) || is.palette.get(slot).is_none_or(|it| it == id)
                })
            };
            let keeps_sea = was.fields.sea == is.fields.sea || is.surface.rules.water_reach().is_none();
            let keeps_look = || {
                Arc::ptr_eq(&was.surface, &is.surface)
                    && was.catalogue == is.catalogue
                    && keeps_sea
                    && keeps_paint()
            };
            let cells = [Channel::Scatter(Family::Tuft), Channel::Holes];
            (Arc::ptr_eq(was, is) || keeps_look()).then(|| {
                around_heights(is.surface.halo()).chain(rects(&cells)).chain(repainted(old, new)).collect()
            })
        }
        GroundChannel::Scatter => {
            let cells = [&[Channel::Holes][..], &Family::ALL.map(Channel::Scatter)].concat();
            let keeps_paint = !is.scatter.planting.reads_materials() || was.palette == is.palette;
            let spots =
                (!Arc::ptr_eq(was, is)).then(|| was.erased.difference(&is.erased)).into_iter().flatten();
            let spots = spots
                .map(|spot| is.spec.cells().nearest(spot))
                .map(|(column, row)| Rect::new(column..column + 1, row..row + 1));
            (Arc::ptr_eq(&was.scatter, &is.scatter) && was.fields.sea == is.fields.sea && keeps_paint).then(
                || {
                    around_heights(is.scatter.halo())
                        .chain(rects(&cells))
                        .chain(repainted(old, new))
                        .chain(spots)
                        .collect()
                },
            )
        }
        _ => Some(rects(&[Channel::Height])),
    }
}

/// Where a layer's paint was written, or a layer that has paint was hidden, faded or moved.
fn repainted(old: &Map, new: &Map) -> Vec<Rect> {
    let has_paint = |layer| [old, new].iter().any(|map| map.grid(Channel::Paint.on(layer)).is_some());
    let [was, is] = [old, new]
        .map(|map| map.painting_layers().filter(|(layer, _)| has_paint(*layer)).collect::<Vec<_>>());
    let kept = was.iter().zip(&is).take_while(|(was, is)| was == is).count();
    let written = is[..kept].iter().flat_map(|(layer, _)| Channel::PAINT.map(|channel| channel.on(*layer)));
    let restacked = [(old, &was[kept..]), (new, &is[kept..])]
        .into_iter()
        .flat_map(|(map, layers)| layers.iter().filter_map(|(layer, _)| map.grid(Channel::Paint.on(*layer))));
    let restacked = restacked.flat_map(|grid| grid.touched().rects());
    written.flat_map(|channel| differences(old.grid(channel), new.grid(channel))).chain(restacked).collect()
}

pub fn differences(old: Option<&Grid>, new: Option<&Grid>) -> Vec<Rect> {
    match (old, new) {
        (Some(old), Some(new)) => old.differences(new).rects(),
        (old, new) => old.or(new).map(Grid::touched).map(|marks| marks.rects()).unwrap_or_default(),
    }
}
