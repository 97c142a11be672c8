//! Properties that do not fit their types, keys that are ignored, and lines that name nothing.

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    json::Object,
    reads::Finding,
    wording::{name_of, quoted},
};

use super::fixes::{Defect, first_that_works};
use crate::{
    Map,
    document::{ADDED_KEYS, ignored_value},
    tools::check_line,
};

fn warning(problem: Problem) -> Finding {
    Finding::warning(&name_of(&problem.code), problem.detail)
}

pub fn properties(map: &Map) -> impl Iterator<Item = Defect<'_>> {
    let (fields, types) = (&map.document, &map.library().property_types);
    let things = fields.things().filter_map(|it| Some((Some(it), it.properties?)));
    things.chain(fields.properties.as_deref().map(|own| (None, own))).flat_map(move |(thing, properties)| {
        let owner = thing.map_or("the map".into(), |it| format!("{} {}", it.sort.noun(), quoted(it.name)));
        types.faults(properties).into_iter().map(move |fault| {
            let finding = warning(fault.clone().within(format!("the properties of {owner}")));
            Defect::new(finding, move || {
                let set: Object = types
                    .missing_defaults(properties)
                    .map(|(key, value)| (key.into(), value.clone()))
                    .collect();
                let mut mended = properties.clone();
                mended.extend(set.clone());
                let (key, owner): (_, Value) =
                    thing.map_or(("ofMap", json!(true)), |it| (it.sort.table(), json!([it.name])));
                let edit = json!({ "tool": "properties", key: owner, "set": set });
                first_that_works(map, (!types.faults(&mended).contains(&fault)).then(|| vec![edit]), |_| true)
            })
        })
    })
}

pub fn ignored(map: &Map) -> impl Iterator<Item = Defect<'_>> {
    let entries = map.document.things().map(|it| vec![it.sort.table(), it.name]);
    let paths = entries.chain(ADDED_KEYS.map(|key| vec![key]));
    let values = paths.filter_map(|path| ignored_value(&path, map.json().at(&path)?));
    let values = values.map(|it| format!("{}. It is ignored", it.sentence));
    let both = map.document.regions.iter().filter(|(_, it)| it.polygon.is_some() && it.corners().is_none());
    let both = both.map(|(name, _)| {
        format!(
            "region {} is a circle, so its polygon does nothing: take out center and radius, or polygon",
            quoted(name)
        )
    });
    values.chain(both).map(|detail| Defect::new(Finding::warning("unsupported-key", detail), || None))
}

pub fn lines(map: &Map) -> impl Iterator<Item = Defect<'_>> {
    map.document.features.iter().filter_map(|(name, entry)| {
        let problem = check_line(map, entry).err()?.within(format!("line {}", quoted(name)));
        Some(Defect::new(warning(problem), || None))
    })
}
