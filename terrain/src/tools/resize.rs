use std::sync::Arc;

use spawnite_protocol::{
    Code, NoticeCode, Problem, RemedyAction, Spot,
    edit::Resize,
    map_file::Heightmap,
    wording::{count, list, number, quoted},
};

use super::{
    Outcome,
    resample::{cropped, resample_edits},
};
use crate::{
    Map,
    document::{MapFields, TerrainBlock},
    grid::GridSpec,
    waters::Body,
};

pub fn resize(map: &Map, tool: &Resize) -> Result<Outcome, Problem> {
    let old = map.grid_spec();
    let new = GridSpec::new(tool.size.unwrap_or(old.size()), tool.cell.unwrap_or(old.cell()))?;
    if new == old {
        return Ok(Outcome::nothing(map, "the map is already that size"));
    }
    let resized = map.with_block_described()?.edited(|edit| {
        edit.set(MapFields::size(), new.size());
        if new.cell() != old.cell() {
            edit.set(MapFields::cell(), Some(new.cell()));
        }
        // An image follows the map's size unless it has its own, and the ground must stay under the edits.
        if new.size() != old.size() {
            let pin = |image: &mut Heightmap| image.size = image.size.or(Some(old.size()));
            edit.update_some(MapFields::heightmap(), pin);
            edit.update_some(TerrainBlock::base(), |base| {
                Arc::make_mut(base).heightmap.iter_mut().for_each(pin)
            });
        }
    })?;
    let (points, cells) = cropped(&resized);
    if points + cells > 0 && !tool.crop {
        let lost =
            [(points, "edited point"), (cells, "edited cell")].into_iter().filter(|(amount, _)| *amount > 0);
        let lost: Vec<String> = lost.map(|(amount, noun)| count(amount, noun)).collect();
        let detail = format!(
            "a {} m map would crop {}, which lie beyond ±{} m",
            number(new.size()),
            list(&lost, "and"),
            number(new.size() / 2.0)
        );
        return Err(Problem::new(Code::WouldCrop, detail).remedy_for(
            RemedyAction::SetParameter,
            "crop",
            "add crop to go ahead, or give a larger size",
        ));
    }

    let resampled = resample_edits(&resized)?;
    let drained = drained_lakes(map, resampled.change.after());
    if !drained.is_empty() && !tool.crop {
        let detail = format!("a {new} would drain {} over its edge", list(&drained, "and"));
        return Err(Problem::new(Code::WouldCrop, detail).remedy_for(
            RemedyAction::SetParameter,
            "crop",
            "add crop to go ahead, or give another size",
        ));
    }
    let summary = format!("resized a {old} to a {new}");
    let mut outcome =
        Outcome { warnings: resampled.warnings, ..Outcome::between(map, resampled.change.after(), summary) };
    let is_left_out = |spot: Spot| new.locate(spot).is_err() && old.locate(spot).is_ok();
    let props =
        map.standing_props().into_iter().filter(|it| is_left_out(Spot::new(it.position[0], it.position[2])));
    match props.count() {
        0 => {}
        stranded => {
            let message = format!("{} will stand off the map: move or remove them", count(stranded, "prop"));
            outcome.warnings.push(NoticeCode::PropsOffMap.notice(message).count(stranded));
        }
    }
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
