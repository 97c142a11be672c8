use spawnite_protocol::{
    Code, NoticeCode, Problem, RemedyAction, Size, Spot,
    edit::{Extension, Resize},
    wording::{count, list, number, quoted},
};

use super::{
    Outcome, extend,
    resample::{cropped, cropped_notice, resample_edits},
};
use crate::{Map, grid::GridSpec, waters::Body};

pub fn grid_after(old: GridSpec, tool: &Resize) -> Result<GridSpec, Problem> {
    match tool.extend {
        Some(extension) => extend::extended(old, extension),
        None => {
            let (size, cell) = (tool.size.unwrap_or(old.size()), tool.cell.unwrap_or(old.cell()));
            let whole = |metres: f64| ((metres / cell).round().max(1.0) * cell * 1e6).round() / 1e6;
            let rounded = Size { width: whole(size.width), depth: whole(size.depth) };
            GridSpec::new(if old.has_measured_cell() { rounded } else { size }, cell, old.center())
        }
    }
}

pub fn resize(map: &Map, tool: &Resize) -> Result<Outcome, Problem> {
    let (old, new) = (map.grid_spec(), grid_after(map.grid_spec(), tool)?);
    if new == old {
        return Ok(Outcome::nothing(map, "the map is already that size"));
    }
    let resized = extend::with_fields_on(map, new)?;
    let (points, cells) = cropped(&resized);
    if points + cells > 0 && !tool.crop {
        let lost =
            [(points, "edited point"), (cells, "edited cell")].into_iter().filter(|(amount, _)| *amount > 0);
        let lost: Vec<String> = lost.map(|(amount, noun)| count(amount, noun)).collect();
        let beyond = match new.center().is_none() && new.size().is_square() {
            true => format!("beyond ±{} m", number(new.size().width / 2.0)),
            false => format!("off it: it would run {}", new.describe_span("", ["x", "z"])),
        };
        let detail = format!("a {} m map would crop {}, which lie {beyond}", new.size(), list(&lost, "and"));
        return Err(Problem::new(Code::WouldCrop, detail).remedy_for(
            RemedyAction::SetParameter,
            "crop",
            "add crop to go ahead, or give a larger size",
        ));
    }

    let (after, warnings) = match tool.extend {
        Some(_) => {
            let (after, notices) = extend::with_edges_moved(map, new)?;
            (after, cropped_notice(&resized).into_iter().chain(notices).collect())
        }
        None => resample_edits(&resized).map(|it| (it.change.after().clone(), it.warnings))?,
    };
    let drained = drained_lakes(map, &after);
    if !drained.is_empty() && !tool.crop {
        let detail = format!("a {new} would drain {} over its edge", list(&drained, "and"));
        return Err(Problem::new(Code::WouldCrop, detail).remedy_for(
            RemedyAction::SetParameter,
            "crop",
            "add crop to go ahead, or give another size",
        ));
    }
    let summary = tool.extend.map_or_else(|| format!("resized a {old} to a {new}"), |it| summarise(it, new));
    let mut outcome = Outcome { warnings, ..Outcome::between(map, &after, summary) };
    let is_left_out = |spot: Spot| new.locate(spot).is_err() && old.locate(spot).is_ok();
    let props = map.placed_props().filter(|it| is_left_out(Spot::new(it.position[0], it.position[2])));
    match props.count() {
        0 => {}
        stranded => {
            let message = format!("{} will stand off the map: move or remove them", count(stranded, "prop"));
            outcome.warnings.push(NoticeCode::PropsOffMap.notice(message).count(stranded));
        }
    }
    let off = after.evaluator.features.all.iter().filter(|it| !it.extent.overlaps(new.extent()));
    let off: Vec<&str> = off.filter(|it| it.extent.overlaps(old.extent())).map(|it| &*it.name).collect();
    outcome.warnings.extend((!off.is_empty()).then(|| {
        let message = format!("{} will lie off the map: move or remove them", count(off.len(), "feature"));
        NoticeCode::FeaturesOffMap.notice(message).names(&off)
    }));
    for (name, water) in map.document.waters.iter() {
        let line = water.points.iter().flatten().map(|point| Spot::new(point[0], point[2]));
        if water.at.into_iter().chain(line).any(is_left_out) {
            let message = format!("{} will run off the map: drain it, or make it again", quoted(name));
            outcome.warnings.push(NoticeCode::WaterOffMap.notice(message).names([name]));
        } else if drained.contains(&quoted(name)) {
            let message = format!("{} drains over the new edge", quoted(name));
            outcome.warnings.push(NoticeCode::WaterDrains.notice(message).names([name]));
        }
    }
    if new.cell() > old.cell() && !map.grids.is_empty() {
        let message = format!("the edits lose their detail under {} m", number(new.cell()));
        outcome.warnings.push(NoticeCode::DetailLost.notice(message).metres(new.cell()));
    }
    Ok(outcome)
}

/// `added 256 m on the east, so the map runs from …`
fn summarise(extension: Extension, spec: GridSpec) -> String {
    let moves = extend::metres_of(extension).map(|metres| (metres / spec.cell()).round() * spec.cell());
    let sides = extend::SIDES.into_iter().zip(moves).filter(|(_, metres)| *metres != 0.0);
    let moved = sides.map(|(side, metres)| match metres > 0.0 {
        true => format!("added {} m on the {side}", number(metres)),
        false => format!("cropped {} m off the {side}", number(-metres)),
    });
    format!(
        "{}, so the map runs {}",
        list(&moved.collect::<Vec<_>>(), "and"),
        spec.describe_span(" m", ["x", "z"])
    )
}

/// The quoted names of the lakes that lose water, or whose spots lie off the map.
fn drained_lakes(before: &Map, after: &Map) -> Vec<String> {
    let floods =
        before.wet().zip(after.wet()).into_iter().flat_map(|(old, new)| old.bodies.iter().zip(&new.bodies));
    let drained =
        before.evaluator.waters.0.iter().zip(floods).filter_map(|((name, body), ((_, old), (_, new)))| {
            let (Body::Lake { at, .. }, Some(old), Some(new)) = (body, old, new) else { return None };
            let loses_water = new.level < old.level
                || new.wet_points == 0
                || after.grid_spec().extent().distance(*at) > 0.0;
            (old.wet_points > 0 && loses_water).then(|| quoted(name))
        });
    drained.collect()
}
