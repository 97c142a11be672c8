//! The reads that list things. An agent pays for every word, so each can be cut short.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Problem, Spot,
    features::FeatureList,
    fields::{Field, schema_of},
    json::Object,
    layers::LayerList,
    map_file::{Family, PropPad, PropScale},
    surface::{FieldsAnswer, Heights, Material, MaterialList, PropList, ScatterList, Source, StandingProp},
    wording::{count, list, name_of, number, unknown},
};

use super::{Report, argument, encode, map_path};
use crate::{
    daemon::{Connection, Reply},
    failure::Outcome,
};

const BRIEF_LINES: usize = 40;
const BRIEF_HEIGHTS_ACROSS: usize = 21;
const BRIEF_CHARACTERS: usize = 3000;

#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    Whole,
    Brief,
}

/// A read, with the arguments that narrow it.
pub struct Read {
    pub fields: fn() -> Vec<Field>,
    pub run: fn(&Connection, &str, &Object, Length) -> Outcome<Report>,
}

pub const MATERIALS: Read =
    Read { fields: || vec![text_field("name", "One material, to see all its settings.")], run: materials };
pub const SCATTER: Read = Read { fields: || vec![family_field(), rect_field()], run: scatter };
pub const PROPS: Read = Read { fields: || vec![rect_field()], run: props };
pub const FEATURES: Read =
    Read { fields: || vec![text_field("name", "One feature, to see its parameters.")], run: features };
pub const LAYERS: Read = Read { fields: Vec::new, run: layers };
pub const HEIGHTS: Read = Read { fields: || vec![rect_field()], run: heights };
pub const FIELDS: Read =
    Read { fields: || vec![text_field("key", "One field, such as regions or regions.beach.")], run: fields };

fn materials(daemon: &Connection, map: &str, asked: &Object, length: Length) -> Outcome<Report> {
    let Reply::<MaterialList> { value: mut answer, json } = daemon.get(&map_path(map, "/materials"))?;
    if let Some(name) = argument::<String>(asked, "name")? {
        let names: Vec<String> = answer.materials.iter().map(|material| material.name.clone()).collect();
        answer.materials.retain(|material| material.name == name);
        let material = answer.materials.first();
        let material = material.ok_or_else(|| Problem::invalid(unknown("material", &name, &names)))?;
        return Ok(report(&answer.source, &json!(material).to_string(), json!(answer).to_string()));
    }
    answer.materials.sort_by_key(|material| !material.in_use);
    let lines = lines(answer.materials.iter().map(material_line), length, "give name to see one");
    let text = format!("{}, {} set{lines}", count(answer.materials.len(), "material"), name_of(&answer.set));
    Ok(report(&answer.source, &text, json))
}

fn material_line(material: &Material) -> String {
    let facts = [
        Some(material.swatch.clone()),
        material.from.as_ref().map(|from| format!("from {from}")),
        material.wet.then(|| "wet".into()),
        material
            .cover
            .as_ref()
            .map(|cover| format!("grows {} {}", name_of(&cover.kind), number(cover.density))),
        material.in_use.then(|| "in use".into()),
    ];
    format!("{}: {}", material.name, facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn scatter(daemon: &Connection, map: &str, asked: &Object, length: Length) -> Outcome<Report> {
    let families = match asked.get("family") {
        Some(Value::String(one)) => one.clone(),
        _ => argument::<Vec<String>>(asked, "family")?.unwrap_or_default().join(","),
    };
    let route = format!("/scatter?family={}&rect={}", encode(&families), rect_parameter(asked)?);
    let Reply::<ScatterList> { value: answer, json } = daemon.get(&map_path(map, &route))?;
    let mut counts = BTreeMap::new();
    answer.instances.iter().for_each(|instance| *counts.entry(instance.family.name()).or_insert(0) += 1);
    let counts: Vec<String> = counts.into_iter().map(|(family, all)| format!("{family} {all}")).collect();
    let heading = if counts.is_empty() { "no scatter stands there".into() } else { counts.join(", ") };
    // Spots are never rounded, since they name their instances.
    let each = (answer.instances.iter())
        .map(|it| format!("{} {} at {},{}", it.family.name(), it.kind, it.spot.x, it.spot.z));
    Ok(report(&answer.source, &(heading + &lines(each, length, "give family or a smaller rect")), json))
}

fn props(daemon: &Connection, map: &str, asked: &Object, length: Length) -> Outcome<Report> {
    let Reply::<PropList> { value: mut answer, mut json } = daemon.get(&map_path(map, "/props"))?;
    if let Some([one, other]) = argument::<[Spot; 2]>(asked, "rect")? {
        let between = |value: f64, a: f64, b: f64| (a.min(b)..=a.max(b)).contains(&value);
        (answer.props)
            .retain(|it| between(it.position[0], one.x, other.x) && between(it.position[2], one.z, other.z));
        json = json!(answer).to_string();
    }
    let names = |names: &[String]| match length {
        _ if names.is_empty() => "none".into(),
        Length::Whole => names.join(", "),
        Length::Brief => list(names, "and"),
    };
    let text = format!(
        "{}{}\nModels: {}\nKinds: {}",
        count(answer.props.len(), "prop"),
        lines(answer.props.iter().map(|prop| prop_line(prop, length)), length, "give a smaller rect"),
        names(&answer.models),
        names(&answer.kinds),
    );
    Ok(report(&answer.source, &text, json))
}

fn properties_text(properties: &Object, length: Length) -> String {
    let text = json!(properties).to_string();
    match text.char_indices().nth(200).filter(|_| length == Length::Brief) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn prop_line(prop: &StandingProp, length: Length) -> String {
    let [x, y, z] = prop.position.map(number);
    let facts = [
        prop.model.as_ref().map(|model| format!("model {model}")),
        prop.kind.clone(),
        Some(format!("at {x},{z}")),
        Some(format!("{} {y} m", if prop.grounded { "on the ground at" } else { "fixed at" })),
        (prop.yaw != 0.0).then(|| format!("yaw {}", number(prop.yaw))),
        (prop.pitch != 0.0).then(|| format!("pitch {}", number(prop.pitch))),
        (prop.roll != 0.0).then(|| format!("roll {}", number(prop.roll))),
        match prop.scale {
            PropScale::Even(scale) => (scale != 1.0).then(|| format!("scale {}", number(scale))),
            PropScale::Axes(axes) => Some(format!("scale {}", axes.map(number).join(","))),
        },
        prop.align.then(|| "aligned".into()),
        prop.pad.as_ref().filter(|pad| **pad != PropPad::Switch(false)).map(|_| "on a pad".into()),
        prop.group.as_ref().map(|group| format!("in {group}{}", if prop.hidden { " (hidden)" } else { "" })),
        prop.properties.as_ref().map(|properties| properties_text(properties, length)),
    ];
    format!("{}: {}", prop.name, facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn features(daemon: &Connection, map: &str, asked: &Object, length: Length) -> Outcome<Report> {
    let Reply::<FeatureList> { value: mut answer, json } = daemon.get(&map_path(map, "/features"))?;
    if let Some(name) = argument::<String>(asked, "name")? {
        let names: Vec<String> = answer.features.iter().map(|feature| feature.name.clone()).collect();
        answer.features.retain(|feature| feature.name == name);
        let found = answer.features.first();
        let found =
            found.ok_or_else(|| Problem::new(Code::UnknownFeature, unknown("feature", &name, &names)))?;
        let text = format!("{}\n{}", found.text, json!(found.feature));
        return Ok(report(&answer.source, &text, json!(answer).to_string()));
    }
    let each = answer.features.iter().map(|it| {
        let properties =
            it.feature.properties.as_ref().map(|own| format!(", {}", properties_text(own, length)));
        let group = it.feature.group.as_ref().map(|group| format!(", in {group}")).unwrap_or_default();
        format!("{}: {}{group}{}", it.name, it.text, properties.unwrap_or_default())
    });
    let text =
        format!("{}{}", count(answer.features.len(), "feature"), lines(each, length, "give name to see one"));
    Ok(report(&answer.source, &text, json))
}

fn layers(daemon: &Connection, map: &str, _: &Object, length: Length) -> Outcome<Report> {
    let Reply::<LayerList> { value: answer, json } = daemon.get(&map_path(map, "/layers"))?;
    let each = answer.layers.iter().rev().map(|layer| format!("{}: {}", layer.order, layer.text));
    let text =
        format!("{}, the top one first{}", count(answer.layers.len(), "layer"), lines(each, length, ""));
    Ok(report(&answer.source, &text, json))
}

fn heights(daemon: &Connection, map: &str, asked: &Object, length: Length) -> Outcome<Report> {
    let route = format!("/heights?rect={}", rect_parameter(asked)?);
    let Reply::<Heights> { value: answer, json } = daemon.get(&map_path(map, &route))?;
    let (down, across) = (answer.heights.len(), answer.heights.first().map_or(0, Vec::len));
    let is_cut = length == Length::Brief && down * across > BRIEF_HEIGHTS_ACROSS.pow(2);
    let step = if is_cut { (down.max(across) - 1).div_ceil(BRIEF_HEIGHTS_ACROSS - 1) } else { 1 };
    let mut text = format!(
        "{} × {} heights in metres, {} m apart, east and south from {},{}",
        across.div_ceil(step),
        down.div_ceil(step),
        number(answer.cell * step as f64),
        answer.origin.x,
        answer.origin.z,
    );
    for row in answer.heights.iter().step_by(step) {
        let row: Vec<String> = row.iter().step_by(step).copied().map(number).collect();
        text += &format!("\n{}", row.join(" "));
    }
    if is_cut {
        let side = number(answer.cell * (BRIEF_HEIGHTS_ACROSS - 1) as f64);
        text +=
            &format!("\nThis is 1 point in {step} each way: for all, give a rect of up to {side} m a side.");
    }
    Ok(report(&answer.source, &text, json))
}

fn fields(daemon: &Connection, map: &str, asked: &Object, length: Length) -> Outcome<Report> {
    let Reply::<FieldsAnswer> { value: answer, mut json } = daemon.get(&map_path(map, "/fields"))?;
    let (whole, key) = (Value::from(answer.fields), argument::<String>(asked, "key")?.unwrap_or_default());
    let value = if key.is_empty() { &whole } else { field_at(&whole, &key)? };
    if !key.is_empty() {
        json = value.to_string();
    }
    let entries: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(name, inner)| (name.clone(), inner)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| (at.to_string(), item)).collect(),
        _ => Vec::new(),
    };
    let fits = |text: &str, room: usize| length == Length::Whole || text.len() <= room;
    let (compact, prefix) =
        (value.to_string(), if key.is_empty() { String::new() } else { format!("{key}.") });
    let is_short = fits(&compact, BRIEF_CHARACTERS);
    if entries.is_empty() || (is_short && !key.is_empty()) {
        let shown =
            if is_short { compact } else { compact.chars().take(BRIEF_CHARACTERS).chain(['…']).collect() };
        return Ok(report(&answer.source, &format!("{key} is {shown}"), json));
    }
    let room = BRIEF_CHARACTERS / entries.len().min(BRIEF_LINES);
    let each = entries.into_iter().map(|(name, inner)| match inner.to_string() {
        text if is_short || fits(&text, room) => format!("{prefix}{name}: {text}"),
        text => format!("{prefix}{name}: {} characters: give this as key to read it", text.len()),
    });
    Ok(report(&answer.source, &format!("its fields{}", lines(each, length, "give key to read one")), json))
}

/// A name may itself hold dots, so the longest one that the key starts with is taken.
fn field_at<'a>(parent: &'a Value, key: &str) -> Result<&'a Value, Problem> {
    let child = |name: &str| parent.get(name).or_else(|| parent.get(name.parse::<usize>().ok()?));
    let deeper = || key.rmatch_indices('.').find_map(|(at, _)| Some((child(&key[..at])?, &key[at + 1..])));
    match (child(key), deeper()) {
        (Some(value), _) => Ok(value),
        (None, Some((inner, rest))) => field_at(inner, rest),
        (None, None) => {
            let names: Vec<&String> = parent.as_object().into_iter().flat_map(Object::keys).collect();
            Err(Problem::invalid(unknown("key", key.split('.').next().unwrap_or(key), &names)))
        }
    }
}

/// Each on a new line. `narrow` says how to see those that a brief answer leaves out.
pub fn lines(all: impl ExactSizeIterator<Item = String>, length: Length, narrow: &str) -> String {
    let (total, most) = (all.len(), if length == Length::Brief { BRIEF_LINES } else { usize::MAX });
    let rest = (total > most).then(|| format!("and {} more: {narrow}", total - most));
    all.take(most).chain(rest).flat_map(|line| ["\n".into(), line]).collect()
}

fn report(Source { map, revision, warnings }: &Source, text: &str, json: String) -> Report {
    Report { notices: warnings.clone(), ..Report::new(format!("{map}, revision {revision}: {text}"), json) }
}

fn rect_parameter(asked: &Object) -> Result<String, Problem> {
    let corners = argument::<[Spot; 2]>(asked, "rect")?;
    Ok(corners.map(|[a, b]| format!("{},{}:{},{}", a.x, a.z, b.x, b.z)).unwrap_or_default())
}

fn text_field(name: &str, description: &str) -> Field {
    super::optional(name, json!({ "type": "string", "description": description }))
}

fn family_field() -> Field {
    let items = json!({ "type": "string", "enum": Family::ALL.map(Family::name) });
    let description = "Only these families. Left out, all four.";
    super::optional("family", json!({ "type": "array", "items": items, "description": description }))
}

fn rect_field() -> Field {
    let description = "Only between these two opposite [x, z] corners. Left out, the whole map.";
    let mut corner = schema_of::<Spot>();
    corner.shift_remove("description");
    super::optional(
        "rect",
        json!({ "type": "array", "items": corner, "minItems": 2, "maxItems": 2, "description": description }),
    )
}
