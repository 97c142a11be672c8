//! Keys that do nothing, being misspelt or in the wrong place.

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    conform::StrayKey,
    reads::Finding,
    wording::{escaped, name_of},
};

use super::fixes::{Defect, MAX_LISTED, first_that_works, setting};
use crate::{
    Map,
    document::{Group, SCHEMA, misspelling_finding, misspellings},
    json::pointer,
};

pub fn misspelt_in(map: &Map) -> impl Iterator<Item = Defect<'_>> {
    let found: Vec<_> = misspellings(&map.fields(), &SCHEMA).collect();
    found.into_iter().map(move |(stray, meant)| {
        Defect::new(misspelling_finding(&stray, &meant, ""), move || {
            let plain = respelling(map.fields(), &stray, &meant)?;
            let mut keeping_edits = plain.clone();
            keeping_edits["onBaseMove"] = "keep-heights".into();
            first_that_works(map, [vec![plain], vec![keeping_edits]], |_| true)
        })
    })
}

/// The map and its regions have one form of scatter, though each heeds a key that the other does not.
pub fn ignored_in(map: &Map) -> impl Iterator<Item = Finding> {
    let fields = &map.document;
    let clearing = (fields.scatter.clearing > 0.0)
        .then(|| "scatter.clearing does nothing on the map itself: put it in a region's scatter".to_owned());
    let regions = fields.regions.iter();
    let kinds = regions.filter(|(_, it)| it.scatter.as_ref().is_some_and(|own| !own.kinds.is_empty())).map(|(name, _)| {
        let name = escaped(name);
        format!("regions.{name}.scatter.kinds does nothing: define them in the map's scatter.kinds, and give their densities here")
    });
    clearing
        .into_iter()
        .chain(kinds)
        .take(MAX_LISTED)
        .map(|detail| Finding::warning("unsupported-key", detail))
}

/// Masks and biomes that are named and are not there, which a map may hold and still load.
pub fn missing_in(map: &Map) -> Vec<Finding> {
    let needs = map.evaluator.surface.rules.needs.clone().and(&map.evaluator.scatter.planting.needs);
    let masks = map.unpainted_masks(&needs).map(|problem| problem.within("a condition holds nowhere"));
    let regions = map.document.regions.iter().filter_map(|(name, region)| {
        Some(
            map.check_biome(region.biome_name()?)
                .err()?
                .within(format!("regions.{}.biome does nothing", escaped(name))),
        )
    });
    let painted = map.grids.named(Group::Biomes).filter_map(|(name, _)| map.check_biome(name).err());
    let painted = painted.map(|problem| problem.within("some paint does nothing until it is cleared"));
    let warning = |problem: Problem| Finding::warning(&name_of(&problem.code), problem.detail);
    masks.chain(regions).chain(painted).take(MAX_LISTED).map(warning).collect()
}

/// Gives the value its right key, unless that key is there too.
fn respelling(mut fields: Value, stray: &StrayKey, meant: &str) -> Option<Value> {
    let owner = fields.pointer_mut(&pointer(&stray.owner))?.as_object_mut()?;
    let value = owner.shift_remove(&stray.key).filter(|_| !owner.contains_key(meant))?;
    owner.insert(meant.into(), value.clone());
    // A merge patch can only replace a list whole.
    let lists = (0..stray.owner.len()).map(|depth| &stray.owner[..depth]);
    let list =
        lists.filter_map(|path| Some((path, fields.pointer(&pointer(path))?))).find(|it| it.1.is_array());
    Some(match list {
        Some((path, list)) => setting(path, list.clone()),
        None => setting(&stray.owner, json!({ &stray.key: null, meant: value })),
    })
}
