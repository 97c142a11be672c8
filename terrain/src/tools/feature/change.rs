//! The feature tool.

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem, Spot,
    edit::{Edit, EditFeature},
    json::Object,
    map_file::{Feature, FeatureTool},
    wording::{list, name_of, quoted},
};

use super::{
    bake::bake,
    entry::{edit_of, entry_of},
    line::detach_lines,
    make::{outcome, with_feature},
};
use crate::{
    Map,
    document::{Layer, MapFields},
    geometry::Position,
    names::check_name,
    tools::renaming::follow_rename,
    tools::{Outcome, objects::drop_empty_groups, shaping::shaped},
};

/// Parameters that say one thing in several ways. Setting one takes the others out.
const ALTERNATIVES: [&[&str]; 5] = [
    &["at", "along", "rect", "polygon", "beside"],
    &["model", "kind"],
    &["widths", "width", "radius"],
    &["maxGrade", "maxGradePercent"],
    &["depths", "depth"],
];
const FOR_EACH_POINT: [&str; 4] = ["widths", "levels", "banking", "depths"];
const OF_PLANNING: [&str; 2] = ["turnRadius", "avoid"];

pub fn change(map: &Map, tool: &EditFeature) -> Result<Outcome, Problem> {
    let (layout, name) = (map.evaluator.features.named(&tool.name)?, &tool.name);
    map.document.layer_of(&layout.entry).map_or(Ok(()), Layer::check_unlocked)?;
    let what = format!("{} {}", name_of(&layout.entry.tool), quoted(name));
    if tool.bake && layout.entry.tool == FeatureTool::Line {
        return Err(Problem::invalid(format!(
            "{what} touches no ground, so it has nothing to bake: leave bake out"
        )));
    }
    if let Some(road) = layout.entry.beside.as_ref().filter(|_| tool.offset.is_some()) {
        return Err(Problem::invalid(format!(
            "{what} follows {}: move that, or set its offset",
            quoted(road)
        )));
    }
    if tool.bake {
        return bake(map, layout);
    }
    if tool.remove {
        return Ok(Outcome::between(map, &without(map, &[name])?, format!("removed {what}")));
    }
    let (mut after, mut verbs) = (map.clone(), Vec::new());
    if tool.set.is_some() || tool.offset.is_some() {
        after = reshaped(map, tool, &layout.entry)?;
        verbs.extend(
            [tool.set.as_ref().map(|_| "changed"), tool.offset.map(|_| "moved")].into_iter().flatten(),
        );
    }
    if let Some(place) = tool.order {
        after = reordered(&after, name, place as usize)?;
        verbs.push("reordered");
    }
    let new_name = tool.new_name.as_ref().filter(|new| *new != name);
    if let Some(new_name) = new_name {
        after = renamed(&after, name, new_name)?;
        verbs.push("renamed");
    }
    let to = new_name.map(|new| format!(" to {}", quoted(new))).unwrap_or_default();
    outcome(map, &after, new_name.unwrap_or(name), &format!("{} {}{to}", list(&verbs, "and"), quoted(name)))
}

pub fn without(map: &Map, names: &[&str]) -> Result<Map, Problem> {
    Ok(map.edited(|edit| {
        detach_lines(map, &mut edit.json, |name| names.contains(&name));
        // Baking a feature bakes the pads that would move without it.
        let pads = map.evaluator.features.prop_pads.iter().filter(|pad| names.contains(&&*pad.name));
        pads.filter_map(|pad| pad.prop.as_deref())
            .for_each(|prop| edit.json.remove_at(&["props", prop, "pad"]));
        edit.retain(MapFields::features(), |name| !names.contains(&name));
        drop_empty_groups(&mut edit.json);
        edit.remove_if_empty(MapFields::features());
    })?)
}

/// Makes the feature again, by its own edit with the new values in it.
fn reshaped(map: &Map, tool: &EditFeature, old: &Feature) -> Result<Map, Problem> {
    let (mut fields, set) = (edit_of(old), tool.set.clone().unwrap_or_default());
    if let Some(key) = ["tool", "name", "bake"].into_iter().find(|key| set.contains_key(*key)) {
        return Err(Problem::invalid(format!(
            "set cannot change {key}: give newName or bake beside name, or make another feature"
        )));
    }
    fields.insert("layer".into(), json!(map.document.layer_of(old).map(|layer| &layer.name)));
    fields.insert("name".into(), json!(tool.name));
    apply(&mut fields, &set, old);
    let edit = Edit::read(fields).map_err(|problem| problem.within("set"))?;
    let edit = shaped(map, &edit).map_err(|problem| problem.within("set"))?;
    edit.check_limits(map.grid_spec().cell())?;
    let mut entry = Feature { order: old.order, ..entry_of(&edit) };
    // They are kept for the next plan.
    entry.turn_radius = entry.turn_radius.or(old.turn_radius.filter(|_| !set.contains_key("turnRadius")));
    entry.avoid = entry.avoid.or(old.avoid.clone().filter(|_| !set.contains_key("avoid")));
    tool.offset.into_iter().for_each(|offset| shift(&mut entry, offset));
    with_feature(map, &tool.name, entry, &edit)
}

fn apply(fields: &mut Object, set: &Object, old: &Feature) {
    let is_set = |key: &str| set.get(key).is_some_and(|value| !value.is_null());
    // A merge may have left two alternatives, of which the first holds.
    for keys in &ALTERNATIVES[1..] {
        let held = keys.iter().find(|key| fields.contains_key(**key));
        fields.retain(|key, _| !keys.contains(&key.as_str()) || held == Some(&key.as_str()));
    }
    let has_width = fields.contains_key("width") || fields.contains_key("widths");
    let mut remove = |keys: &[&str]| fields.retain(|key, _| !keys.contains(&key.as_str()));
    ALTERNATIVES.into_iter().filter(|keys| keys.iter().any(|key| is_set(key))).for_each(&mut remove);
    if is_set("rect") || is_set("polygon") {
        remove(&["radius", "falloff", "shape"]);
    } else if is_set("at") || is_set("along") {
        remove(&["fade"]);
    }
    if is_set("along") {
        remove(&["side", "offset"]);
    } else if is_set("beside") {
        remove(&["smooth"]);
    }
    let is_cleared = |key: &str| set.get(key).is_some_and(Value::is_null);
    if (is_cleared("model") || old.model.is_none())
        && (is_cleared("kind") || old.kind.is_none())
        && !is_set("model")
        && !is_set("kind")
    {
        remove(&["spacing", "joined", "scale"]);
        remove(if old.tool == FeatureTool::Line { &["yaw"] } else { &[] });
    }
    if old.tool == FeatureTool::Road && (has_width || is_set("width") || is_set("widths")) {
        remove(&["falloff"]);
    }
    if set.get("mode").is_some_and(|mode| mode.is_null() || mode == "add") {
        remove(&["level"]);
    }
    let plans = set.get("plan") == Some(&json!(true));
    remove(if plans { &FOR_EACH_POINT } else { &OF_PLANNING });
    match (
        old.along.as_deref(),
        set.get("along").and_then(|along| serde_json::from_value::<Vec<Spot>>(along.clone()).ok()),
    ) {
        (Some(from), Some(to)) => carry_values(fields, from, &to),
        (Some([first, .., last]), None) if plans && !is_set("at") => {
            let ends = if old.tool == FeatureTool::Road { json!([first, last]) } else { json!([first]) };
            fields.insert("along".into(), ends);
        }
        (Some(along), None) => carry_values(fields, along, along),
        _ => {}
    }
    fields.extend(set.clone());
    if let (Some(held), Some(Value::Object(given))) = (&old.properties, set.get("properties")) {
        let mut all = held.clone();
        all.extend(given.clone());
        fields.insert("properties".into(), all.into());
    }
}

/// Gives each new point the values of the old one that it was. A point that is new takes its nearest's, but no level.
fn carry_values(fields: &mut Object, from: &[Spot], to: &[Spot]) {
    let source = |place: usize| {
        let away = |&old: &usize| (Position::from(from[old]) - to[place].into()).length();
        let nearest = (0..from.len()).min_by(|one, other| away(one).total_cmp(&away(other))).unwrap_or(0);
        if from.len() == to.len() { (place, true) } else { (nearest, away(&nearest) == 0.0) }
    };
    for (key, values) in fields.iter_mut().filter(|(key, _)| FOR_EACH_POINT.contains(&key.as_str())) {
        let old = values.as_array().cloned().unwrap_or_default();
        let value = |(place, is_same): (usize, bool)| match key.as_str() {
            "levels" => old.get(place).filter(|_| is_same),
            _ => old.get(place).or(old.last()),
        };
        *values = (0..to.len()).map(|place| value(source(place)).cloned().unwrap_or(Value::Null)).collect();
    }
}

fn shift(entry: &mut Feature, by: Spot) {
    let lists = entry.along.iter_mut().chain(&mut entry.polygon).flatten();
    for spot in entry.at.iter_mut().chain(entry.rect.iter_mut().flatten()).chain(lists) {
        *spot = (Position::from(*spot) + by.into()).spot();
    }
}

/// Gives it an order between its new neighbours', so that no other entry changes while there is room.
fn reordered(map: &Map, name: &str, place: usize) -> Result<Map, Problem> {
    let all = &map.evaluator.features.all;
    if place > all.len() {
        let top = all.len();
        return Err(Problem::invalid(format!(
            "order is {place}: give a place from 1 to {top}, which is the top"
        )));
    }
    if all[place - 1].name == name {
        return Ok(map.clone());
    }
    let others: Vec<_> = all.iter().filter(|layout| layout.name != name).collect();
    let (beneath, above) = others.split_at(place - 1);
    let order = match (beneath.last().map(|it| it.entry.order), above.first().map(|it| it.entry.order)) {
        (Some(low), Some(high)) => Some(low.midpoint(high)).filter(|_| high - low > 0.01),
        (Some(low), None) => Some(low.floor() + 1.0),
        (None, high) => high.map(|high| high.ceil() - 1.0),
    };
    Ok(map.edited(|edit| {
        let mut give =
            |name: &str, order| edit.update_some(MapFields::features().entry(name), |it| it.order = order);
        match order.filter(|order| order.abs() < 1e9) {
            Some(order) => give(name, order),
            None => {
                let names =
                    beneath.iter().map(|it| &*it.name).chain([name]).chain(above.iter().map(|it| &*it.name));
                names.zip(1_u32..).for_each(|(name, order)| give(name, order.into()));
            }
        }
    })?)
}

fn renamed(map: &Map, name: &str, new_name: &str) -> Result<Map, Problem> {
    check_name("a feature", new_name)?;
    if map.document.features.contains_key(new_name) {
        return Err(Problem::invalid(format!(
            "there is a feature {} already: give another name",
            quoted(new_name)
        )));
    }
    Ok(map.edited(|edit| {
        edit.set_json(MapFields::features().entry(new_name), map.document.features.json()[name].clone());
        edit.set(MapFields::features().entry(name), None);
        let beside = map.document.features.iter().filter(|(_, it)| it.beside.as_deref() == Some(name));
        beside.for_each(|(line, _)| edit.json["features"][line]["beside"] = new_name.into());
        follow_rename(&mut edit.json, "feature", name, new_name);
    })?)
}
