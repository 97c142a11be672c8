//! Makes a road, a river, a pad or a named stamp.

use spawnite_protocol::{
    Code, Notice, NoticeCode, Problem, RemedyAction,
    edit::{Edit, Tool},
    limits,
    map_file::{Feature, FeatureTool},
    wording::{name_of, number, quoted},
};

use super::{entry::entry_of, line::check_line, plan};
use crate::{
    Change, Engine, Map,
    document::{Layer, MapFields},
    features::{Form, Layout, VERSION, Work},
    fitted::{earthworks, fitted, roughly, why_too_steep},
    geometry::Position,
    grid::GridSpec,
    names::check_name,
    place::{Field, extent_round},
    tools::{
        Outcome,
        lake::name_by_spot,
        objects::{drop_empty_groups, write_properties},
        stamp::top_and_floor,
    },
};

/// Millimetres that a river may cut before it is said to run uphill.
const GORGE: f64 = 5000.0;

pub fn makes_one(edit: &Edit) -> bool {
    match &edit.tool {
        Tool::Road(road) => !road.bake,
        Tool::River(river) => !river.bake,
        Tool::Stamp(stamp) => stamp.name.is_some(),
        Tool::Pad(_) | Tool::Line(_) => true,
        _ => false,
    }
}

/// About how many samples it is held against.
pub fn visits(edit: &Edit, spec: GridSpec) -> f64 {
    let Some(place) = &edit.place else { return 0.0 };
    spec.points().within(extent_round(place)).area() as f64
}

pub fn make(map: &Map, edit: &Edit) -> Result<Outcome, Problem> {
    let entry = entry_of(edit);
    let given = match &edit.tool {
        Tool::Road(it) => &it.name,
        Tool::River(it) => &it.name,
        Tool::Pad(it) => &it.name,
        Tool::Stamp(it) => &it.name,
        Tool::Line(it) => &it.name,
        _ => &None,
    };
    let first = || {
        let road = entry.beside.as_ref().and_then(|road| map.evaluator.features.named(road).ok()?.line());
        let beside = || road.map(|road| road.stations[0]).unwrap_or_default();
        let middle = || edit.place.as_ref().map(|place| extent_round(place).centre()).unwrap_or_else(beside);
        entry.along.iter().flatten().next().map_or_else(middle, |&spot| Position::from(spot))
    };
    let name = given.clone().unwrap_or_else(|| name_by_spot(map, &name_of(&entry.tool), first()));
    let (features, held) = (&map.document.features, map.document.features.get(&name));
    if let Some(other) = held.filter(|held| held.tool != entry.tool) {
        let (own, other) = (name_of(&entry.tool), name_of(&other.tool));
        return Err(Problem::invalid(format!("{} is a {other}: give the {own} another name", quoted(&name))));
    }
    if entry.tool == FeatureTool::River && map.document.waters.contains_key(&name) {
        let cause = format!("{} is a lake or a baked river: give the river another name", quoted(&name));
        return Err(Problem::invalid(cause));
    }
    let top = || features.values().map(|it| it.order).fold(0.0, f64::max).floor() + 1.0;
    let entry = Feature { order: held.map_or_else(top, |held| held.order), ..entry };
    let after = with_feature(map, &name, entry, edit)?;
    let verb = if held.is_some() { "remade" } else { "made" };
    outcome(map, &after, &name, &format!("{verb} {}", quoted(&name)))
}

/// The map with an entry under a name, on the edit's layer, and planned if the edit says so.
pub fn with_feature(map: &Map, name: &str, entry: Feature, edit: &Edit) -> Result<Map, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    check_name("a feature", name)?;
    let (layer, held) = (map.layer_named(edit.layer.as_deref())?, map.document.features.get(name));
    layer.map_or(Ok(()), Layer::check_writable)?;
    held.and_then(|held| map.document.layer_of(held)).map_or(Ok(()), Layer::check_unlocked)?;
    let layer = layer.map(|layer| layer.id.as_str().into());
    let entry = plan::planned(map, name, Feature { version: Some(VERSION), layer, ..entry }, &edit.tool)?;
    // Read apart first, so that a refusal is in the edit's terms and not the file's.
    let layout = Layout::new(name, &entry.clone().into(), map.grid_spec())?;
    layout
        .material()
        .into_iter()
        .chain(layout.bank_material())
        .try_for_each(|material| map.evaluator.catalogue.id(material).map(drop))?;
    check_line(map, &entry)?;
    let extent = map.grid_spec().extent();
    let is_on_the_map = match layout.line() {
        Some(line) => {
            line.stations.iter().zip(&line.half_widths).any(|(&at, &half)| extent.distance(at) < half)
        }
        None => entry.beside.is_some() || layout.extent.overlaps(extent),
    };
    if !is_on_the_map {
        return Err(map.grid_spec().outside(&format!(
            "the {} at {}",
            name_of(&entry.tool),
            roughly(layout.extent.centre())
        )));
    }
    // A typed value is written without its nulls, and the game's own data may hold some.
    let properties = entry.properties.clone().unwrap_or_default();
    let after = map.edited(|edit| {
        edit.update(MapFields::features().entry(name), |held| *held = Some(entry));
        write_properties(&mut edit.json["features"][name], &properties);
        drop_empty_groups(&mut edit.json);
    })?;
    refuse_too_many_copies(&after, name)?;
    refuse_too_steep(map, &after, name)?;
    Ok(after)
}

fn refuse_too_many_copies(map: &Map, name: &str) -> Result<(), Problem> {
    let layout = map.evaluator.features.named(name)?;
    let (Form::Line(track), Some(spacing)) = (&layout.form, layout.entry.spacing) else { return Ok(()) };
    match ((track.length() / 1000.0 / spacing).round(), limits::LINE_COPIES) {
        (copies, most) if copies > most as f64 => Err(Problem::limit(format!(
            "the line would stand {copies} copies, over the limit of {most}: give a wider spacing, or split it"
        ))),
        _ => Ok(()),
    }
}

/// A road that could not keep its grade already may be changed, so that it can be mended a step at a time.
fn refuse_too_steep(before: &Map, after: &Map, name: &str) -> Result<(), Problem> {
    let why = |map: &Map| {
        let (work, survey) = map.fit()?.roads().find(|(work, _)| work.layout.name == name)?;
        why_too_steep(work, survey)
    };
    let Some((cause, needed)) = why(after).filter(|_| why(before).is_none()) else { return Ok(()) };
    let advice = format!(
        "add bends to lengthen it, add plan to have them found, or raise maxGrade past {}°",
        number(needed)
    );
    Err(Problem::new(Code::TooSteep, format!("the road {cause}")).remedy_for(
        RemedyAction::SetParameter,
        "maxGrade",
        &advice,
    ))
}

/// `done` begins the summary, which goes on to say how the feature now lies.
pub fn outcome(before: &Map, after: &Map, name: &str, done: &str) -> Result<Outcome, Problem> {
    let change = Change::between(before, after);
    if change.is_empty() {
        return Ok(Outcome {
            names: vec![name.into()],
            ..Outcome::nothing(before, "the feature is already so")
        });
    }
    let (layout, work) = (after.evaluator.features.named(name)?, after.fit().and_then(|fit| fit.work(name)));
    let layer =
        after.document.layer_of(&layout.entry).map(|layer| format!(", on {layer}")).unwrap_or_default();
    let figures = match &layout.form {
        Form::Stamp(place) => top_and_floor(
            after,
            &Field::of_place(place, &after.document, Engine::default(), after.grid_spec().points())?,
        ),
        _ => None,
    };
    let figures = figures.map(|figures| format!(": {figures}")).unwrap_or_default();
    let summary = format!("{done}: {}{layer}{figures}", fitted(after, layout, work).text);
    let warnings = work.and_then(|work| climbs(work)).into_iter().collect();
    Ok(Outcome { names: vec![name.into()], warnings, ..Outcome::new(change, summary) })
}

fn climbs(river: &Work) -> Option<Notice> {
    let ([(cut, at), _], source) = (earthworks(river), river.pieces[0].from);
    let cut = cut - source.depth;
    (river.layout.entry.tool == FeatureTool::River && cut > GORGE.max(4.0 * source.half_width)).then(|| {
        let (metres, at) = ((cut / 100.0).round() / 10.0, roughly(at));
        let cause =
            format!("the ground rises along the river, so it cuts a gorge of {} m at {at}", number(metres));
        let notice = NoticeCode::RiverClimbs.notice(cause).metres(metres).at(at);
        notice.set("along", "give its points from the source down, and keep them to low ground")
    })
}
