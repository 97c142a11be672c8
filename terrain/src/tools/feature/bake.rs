//! Turns a feature into plain heights, paint and multipliers, with the ground exactly as it was.

use std::sync::Arc;

use spawnite_protocol::{
    Code, NoticeCode, Problem,
    map_file::{Family, WaterBody},
    wording::{count, list, name_of, quoted},
};

use super::change::without;
use crate::{
    Change, Engine, Map,
    document::{Alpha, Channel, Layer, LayerId},
    features::{Form, Layout, Surfacing, Work},
    geometry::Extent,
    grid::{Grid, Marks, TILE, offset_of},
    map::View,
    tools::{Canvas, Outcome, lake::with_water, painter::Painter},
};

pub fn bake(map: &Map, layout: &Arc<Layout>) -> Result<Outcome, Problem> {
    map.obstacle().map_or(Ok(()), Err)?;
    let layer = map.document.layer_of(&layout.entry);
    layer.map_or(Ok(()), Layer::check_writable)?;
    // A faded layer would scale what is written into it.
    let target =
        layer.filter(|it| [it.height_alpha, it.paint_alpha] == [Alpha::FULL; 2]).map(|layer| layer.id);
    let mut names = vec![&*layout.name];
    let after = loop {
        let after = baked(map, &names, target)?;
        // Others may have been fitted to it, or may now fit themselves to its earthworks.
        let moved = moved_points(map, &after);
        match moved.samples().next() {
            None => break after,
            Some(_) => names.extend(holders(map, &after, &moved, &names)?),
        }
    };
    let floods = |map: &Map| -> Vec<_> {
        let bodies = map.wet().into_iter().flat_map(|wet| &wet.bodies);
        bodies.filter_map(|(_, flood)| Some(flood.as_ref()?.level)).collect()
    };
    let others: Vec<String> = names[1..].iter().map(|name| quoted(name)).collect();
    let others = (!others.is_empty()).then(|| list(&others, "and"));
    let refusal = |code, loss: &str| {
        let (name, way) = (quoted(&layout.name), "leave it a feature, or move it clear first");
        let with = others
            .as_ref()
            .map(|it| format!(" would move {it}, which lie on one another, and baking those too"));
        Problem::new(code, format!("baking {name}{} would {loss}: {way}", with.unwrap_or_default()))
    };
    if floods(map) != floods(&after) {
        return Err(refusal(Code::WouldSpill, "drain a lake"));
    }
    if works(map, &names[1..]).any(|work| !work.bridges().is_empty()) {
        return Err(refusal(Code::InvalidRequest, "lose a bridge"));
    }

    let summary = format!("baked {} {} into the ground", name_of(&layout.entry.tool), quoted(&layout.name));
    let mut outcome = Outcome::new(Change::between(map, &after).normalized()?, summary);
    outcome.warnings.extend(others.map(|others| {
        let message = format!("this baked {others} too, which would have moved without it");
        NoticeCode::BakedTogether.notice(message).names(&names[1..])
    }));
    let bridges: usize = works(map, &names).map(|work| work.bridges().len()).sum();
    outcome.warnings.extend((bridges > 0).then(|| {
        let message = format!("{} went, since ground cannot hold one", count(bridges, "bridge"));
        NoticeCode::BridgeLost.notice(message).count(bridges)
    }));
    Ok(outcome)
}

fn works<'a>(map: &'a Map, names: &'a [&str]) -> impl Iterator<Item = &'a Arc<Work>> {
    map.fit().into_iter().flat_map(|fit| fit.works()).filter(|work| names.contains(&&*work.layout.name))
}

fn moved_points(one: &Map, other: &Map) -> Marks {
    let blank = Grid::new(one.grid_spec().points().size);
    let [ours, theirs] = [one, other].map(|map| map.grid(Channel::Height).unwrap_or(&blank));
    let mut moved = Marks::new(blank.size());
    for (column, row) in ours.differences(theirs).samples() {
        if ours.get(column, row).unwrap_or(0) != theirs.get(column, row).unwrap_or(0) {
            moved.mark(column, row);
        }
    }
    moved
}

/// The other features that account for some moved points: those whose heights changed, or else the nearest.
fn holders<'a>(map: &'a Map, after: &Map, moved: &Marks, baked: &[&str]) -> Result<Vec<&'a str>, Problem> {
    let others =
        || map.fit().into_iter().flat_map(|fit| fit.works()).filter(|it| !baked.contains(&&*it.layout.name));
    let has_refitted = |work: &&Arc<Work>| {
        after.fit().and_then(|fit| fit.work(&work.layout.name)).is_none_or(|now| now.pieces != work.pieces)
    };
    let mut holders: Vec<&Arc<Work>> = others().filter(has_refitted).collect();
    if holders.is_empty() {
        let at = moved.samples().next().map(|(column, row)| map.grid_spec().points().position(column, row));
        let away = |work: &&Arc<Work>| {
            let pieces = at
                .into_iter()
                .flat_map(|at| work.pieces_near(Extent::at(at), f64::MAX).map(move |it| (it, at)));
            pieces
                .map(|(piece, at)| piece.segment().distance(at) - piece.half_width())
                .fold(f64::MAX, f64::min)
        };
        holders.extend(others().min_by(|one, other| away(one).total_cmp(&away(other))));
    }
    for work in &holders {
        map.document.layer_of(&work.layout.entry).map_or(Ok(()), Layer::check_unlocked)?;
    }
    match holders.is_empty() {
        true => Err(Problem::new(Code::Internal, "baking would move the ground: leave it a feature")),
        false => Ok(holders.into_iter().map(|work| &*work.layout.name).collect()),
    }
}

/// The map without some features, and with what they did written into a layer.
fn baked(map: &Map, names: &[&str], target: Option<LayerId>) -> Result<Map, Problem> {
    let bare = without(map, names)?;
    // A stamp goes into the ground beneath the other features, which then lie as they did.
    let is_a_stamp = map.evaluator.features.named(names[0]).is_ok_and(|it| matches!(it.form, Form::Stamp(_)));
    let view = if is_a_stamp { View::Beneath } else { View::Shown };
    let (wanted, blank) = (map.view(view), Grid::new(map.grid_spec().points().size));
    let mut canvas = Canvas::new(&bare, Engine::default());
    canvas.target = target;

    let moved = moved_points(&wanted, &bare.view(view));
    let (grid, marks) = canvas.layer(Channel::Height);
    marks.add_all(&moved);
    for (column, row) in moved.samples() {
        let sample = wanted.tile(Channel::Height, crate::grid::TileIndex::holding(column, row)).0[row % TILE]
            [column % TILE];
        grid.set(column, row, Some(offset_of(sample)));
    }

    let [with, without] = [map, &bare].map(|map| map.surfacing().unwrap_or(&blank));
    let mut painter = Painter::new(&bare);
    for (index, cells) in with.differences(without).tiles.iter().filter(|(_, cells)| !cells.is_empty()) {
        let (shown, corner) = (map.shown(index), index.rect());
        let surfacing = |(column, row): (usize, usize)| Surfacing::of(with.tile(index).0[row][column]);
        let painted = cells.samples().filter(|&cell| surfacing(cell).amount > 0);
        painter.write(
            &mut canvas,
            index,
            painted.map(|(column, row)| (row * TILE + column, Some(shown[row][column]))),
        );
        for family in Family::ALL {
            let clears =
                |it: Surfacing| if family == Family::Tuft { it.clears_tufts } else { it.clears_trees };
            for (column, row) in cells.samples().filter(|&cell| clears(surfacing(cell))) {
                let (grid, marks) = canvas.layer(Channel::Scatter(family));
                grid.set(corner.left + column, corner.top + row, Some(0));
                marks.mark(corner.left + column, corner.top + row);
            }
        }
    }
    painter.record_palette(&mut canvas)?;
    let mut rivers = works(map, names).filter(|work| matches!(work.layout.form, Form::River(_)));
    rivers.try_fold(canvas.change().after().clone(), |after, river| {
        with_water(&after, &river.layout.name, Some(fixed_water(river, map.grid_spec().points().step)))
    })
}

fn fixed_water(river: &Work, step: f64) -> WaterBody {
    let widest = river.sections().map(|section| section.half_width).fold(0.0, f64::max);
    let points = river.sections().map(|it| [it.at.spot().x, it.level / 1000.0, it.at.spot().z]).collect();
    WaterBody {
        at: None,
        level: None,
        half_width: Some((widest + step).round() / 1000.0),
        points: Some(points),
    }
}
