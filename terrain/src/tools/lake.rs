use spawnite_protocol::{
    Code, NoticeCode, Problem,
    edit::Lake,
    map_file::WaterBody,
    wording::{number, quoted, unknown},
};

use super::Outcome;
use crate::{
    Map, Millimetres,
    document::MapFields,
    geometry::Position,
    map::View,
    names::check_name,
    sites::spot_in,
    waters::{Body, Flood, brim, pit_below},
};

/// How far under its brim a lake stands when it is given no level.
const FREEBOARD: i32 = 100;

pub fn edit_lake(map: &Map, tool: &Lake) -> Result<Outcome, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let basins = &map.view(View::Basins);
    let held = |name: &str| {
        if map.document.features.contains_key(name) && !map.document.waters.contains_key(name) {
            let cause = format!(
                "{} is a feature, not a lake: change or remove it with the feature tool",
                quoted(name)
            );
            return Err(Problem::new(Code::UnknownWater, cause));
        }
        let names: Vec<&str> = map.document.waters.keys().collect();
        let unknown = || Problem::new(Code::UnknownWater, unknown("lake or river", name, &names));
        map.document.waters.get(name).ok_or_else(unknown)
    };
    let name = tool.name.as_deref().unwrap_or_default();
    if tool.clear {
        held(name)?;
        return Ok(Outcome::between(map, &with_water(map, name, None)?, format!("drained {}", quoted(name))));
    }
    let is_a_river = || Problem::invalid(format!("{} is a river: give the lake another name", quoted(name)));
    let spot_held = map.document.waters.get(name).map(|it| it.at.ok_or_else(is_a_river)).transpose()?;
    let at = spot_in(map, "at", tool.at.as_ref())?
        .or(spot_held)
        .map_or_else(|| held(name)?.at.ok_or_else(is_a_river), Ok)?;
    let at = map.grid_spec().locate(at)?;
    let (at, level) = match tool.level {
        Some(level) => (at, Millimetres::from_metres(level)),
        None => full_to_the_brim(basins, at)?,
    };
    let flood = Flood::from(basins.heightfield(), at, level);
    check_holds(basins, at, level, &flood)?;

    let there = lake_over(map, at);
    let name = tool.name.clone().or_else(|| there.clone()).unwrap_or_else(|| name_by_spot(map, "lake", at));
    let lake = WaterBody { at: Some(at.spot()), level: Some(level.metres()), half_width: None, points: None };
    let area = (flood.wet_points as f64 * map.grid_spec().cell() * map.grid_spec().cell()).round();
    let mut summary = format!("filled {} to {level}, over {} m²", quoted(&name), number(area));
    let mut after = with_water(map, &name, Some(lake))?;
    // Two lakes in one hollow would show as the higher alone.
    if let Some(replaced) = there.filter(|there| *there != name) {
        after = with_water(&after, &replaced, None)?;
        summary += &format!(", in place of {}", quoted(&replaced));
    }
    let mut outcome = Outcome::between(map, &after, summary);
    if map.document.sea.is_some() && level <= map.sea() {
        let message = format!("the sea, at {}, already stands over it", map.sea());
        outcome.warnings.push(NoticeCode::UnderSea.notice(message).metres(map.sea().metres()));
    }
    Ok(Outcome { names: vec![name], ..outcome })
}

/// From the slope of a hollow, the lake starts at its bottom.
fn full_to_the_brim(map: &Map, at: Position) -> Result<(Position, Millimetres), Problem> {
    let filled = |at: Position| {
        let (brim, (column, row)) =
            (brim(map.heightfield(), at).height.0, map.grid_spec().points().nearest(at));
        let depth = brim - map.composite(column, row);
        (depth > 0).then(|| (at, Millimetres(brim - FREEBOARD.min(depth / 2))))
    };
    filled(at).or_else(|| filled(pit_below(map.heightfield(), at))).ok_or_else(|| {
        let detail = format!(
            "water at {} runs off the map: dig a hollow there first, or pick a spot in one",
            at.spot()
        );
        Problem::new(Code::WouldSpill, detail)
    })
}

fn check_holds(map: &Map, at: Position, level: Millimetres, flood: &Flood) -> Result<(), Problem> {
    if let Some(leak) = flood.spill {
        let fix = if flood.wet_points > 0 {
            format!("give a level up to {}, or raise the ground there", flood.level)
        } else {
            "there is no hollow here, so dig one first".into()
        };
        let detail = format!(
            "a lake at {level} would spill off the map, by way of {}, where the ground is at {}: {fix}",
            leak.spot(),
            flood.level
        );
        return Err(Problem::new(Code::WouldSpill, detail));
    }
    if flood.wet_points == 0 {
        let (column, row) = map.grid_spec().points().nearest(at);
        return Err(Problem::invalid(format!(
            "the ground at {} is at {}, so a lake at {level} would be dry: give a higher level, or a lower spot",
            at.spot(),
            Millimetres(map.composite(column, row))
        )));
    }
    Ok(())
}

fn lake_over(map: &Map, at: Position) -> Option<String> {
    let (name, _) = map.water_at(at)?;
    map.evaluator
        .waters
        .0
        .iter()
        .any(|(it, body)| it == name && matches!(body, Body::Lake { .. }))
        .then(|| name.into())
}

/// `lake@12,-40`. Named by where it is, two people's lakes do not take one name.
pub fn name_by_spot(map: &Map, kind: &str, at: Position) -> String {
    let stem = format!("{kind}@{},{}", number(at.spot().x.round()), number(at.spot().z.round()));
    let mut names = [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem}-{count}")));
    names
        .find(|name| !map.document.waters.contains_key(name) && !map.document.features.contains_key(name))
        .unwrap_or_default()
}

/// The map with one of its waters set, or taken out.
pub fn with_water(map: &Map, name: &str, water: Option<WaterBody>) -> Result<Map, Problem> {
    water.as_ref().map_or(Ok(()), |_| check_name("a lake or a river", name))?;
    Ok(map.edited(|edit| {
        edit.set(MapFields::waters().entry(name), water);
        edit.remove_if_empty(MapFields::waters());
    })?)
}
