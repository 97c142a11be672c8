use std::sync::Arc;

use serde_json::{Value, json};
use spawnite_protocol::{
    Code, NoticeCode, Problem, RemedyAction, Spot,
    conform::{StrayKey, stray_keys},
    edit::{Fields, OnBaseMove},
    json::ValidationError,
    map_file::Region,
    wording::{count, quoted},
};

use super::{Outcome, base_move, feature::check_line};
use crate::{
    Map,
    document::{
        MapFields, SCHEMA,
        diff::{steps, summarise},
        unless_own_kind,
    },
    json::Json,
};

pub fn set_fields(map: &Map, tool: &Fields) -> Result<Outcome, Problem> {
    // A block that does not say what it was made on is taken to be made on the map as it was.
    let before = map.with_block_described()?;
    let (mut json, patch) = (before.json().clone(), Value::from(tool.set.clone()));
    json.merge(&patch);
    let summary = summarise(&steps(before.json(), &json));
    if summary.is_empty() {
        return Ok(Outcome::nothing(map, "the fields are already so"));
    }
    refuse_new_stray_keys(before.json(), &patch, &json)?;
    let after = before.with_json(json)?;
    check_new_names(map, &after)?;
    with_fields(map, after, tool.on_base_move, summary)
}

/// The outcome of new fields, which may have moved the base.
pub fn with_fields(
    map: &Map,
    after: Map,
    on_base_move: Option<OnBaseMove>,
    summary: String,
) -> Result<Outcome, Problem> {
    after.check_palette()?;
    refuse_overridden_keys(&map.document, &after.document)?;

    let moves_base = !Arc::ptr_eq(&map.evaluator.base, &after.evaluator.base);
    let (after, summary) = match (after.moved_points(), on_base_move) {
        (Some(_), Some(choice)) => {
            let normalized = if choice == OnBaseMove::KeepHeights {
                base_move::keep_heights(&after)
            } else {
                base_move::move_with_ground(&after)
            }?;
            (normalized.change.after().clone(), format!("{summary}, and {}", normalized.summary))
        }
        (Some(moved), None) if moves_base => {
            let cause = format!("this would move the base under {}", count(moved.count(), "edited point"));
            let advice = "add onBaseMove, as keep-heights to leave them at their heights, or as move-with-ground to let \
                          them ride on the new ground";
            return Err(Problem::new(Code::BaseMoved, cause).remedy_for(
                RemedyAction::SetParameter,
                "onBaseMove",
                advice,
            ));
        }
        _ if after.obstacle().is_none() => (after.with_block_normalized()?, summary),
        _ => (after, summary),
    };
    let (old, new) = (&map.document, &after.document);
    let keeps_its_land =
        new.heightmap.is_none() && new.landscape.as_ref().is_some_and(|it| it.seed.is_some());
    let warning = (old.seed != new.seed && old.landscape == new.landscape && keeps_its_land).then(|| {
        NoticeCode::SeedUnused
            .notice("the land stays as it is, since the recipe has a seed of its own, landscape.seed")
    });
    Ok(Outcome { warnings: Vec::from_iter(warning), ..Outcome::between(map, &after, summary) })
}

/// Refuses a new value for a key that a recipe or a heightmap stands in for. Taking one out is allowed.
fn refuse_overridden_keys(old: &MapFields, new: &MapFields) -> Result<(), Problem> {
    let sets_hills = new.hills.is_some() && new.hills != old.hills;
    let sets_recipe = new.landscape.is_some() && new.landscape != old.landscape;
    let hills_of = |region: &Region| region.hills;
    let hilly = new.regions.iter().find(|(name, region)| {
        region.hills.is_some() && region.hills != old.regions.get(name).and_then(hills_of)
    });
    let shaping = (hilly.map(|(name, _)| format!("the hills of region {}", quoted(name))))
        .or_else(|| (new.rim > 0.0 && new.rim != old.rim).then(|| "rim".into()));
    let detail = match (&new.heightmap, shaping) {
        (Some(_), _) if sets_hills || sets_recipe => format!(
            "{} would do nothing, since the map's land is its heightmap: set heightmap to null as well, or change \
             heightmap.min and heightmap.max",
            if sets_hills { "hills" } else { "landscape" }
        ),
        (Some(image), Some(key)) if image.baked => format!(
            "{key} would do nothing, since the map's heightmap is baked: set heightmap.baked to false as well, or \
             sculpt the ground"
        ),
        (None, _) if sets_hills && new.landscape.is_some() => {
            "hills would do nothing, since the map's land is a recipe: change landscape.relief or \
             landscape.featureSize, or set landscape to null as well"
                .into()
        }
        _ => return Ok(()),
    };
    Err(Problem::invalid(detail))
}

/// A key that the file already has is the game's own business. A new one is most likely misspelt.
pub fn refuse_new_stray_keys(before: &Json, patch: &Value, after: &Json) -> Result<(), Problem> {
    let has =
        |json: &Json, stray: &StrayKey| json.at(&stray.owner).is_some_and(|it| it.get(&stray.key).is_some());
    let new = stray_keys(patch, &SCHEMA).into_iter().filter(|stray| has(after, stray) && !has(before, stray));
    let kinds = json!({ "scatter": after["scatter"] });
    let mut new = new.filter_map(|stray| unless_own_kind(stray, &kinds));
    new.next().map_or(Ok(()), |stray| Err(stray.refusal()))
}

/// Holds new props and kinds to what the place tool asks, and leaves old ones be.
fn check_new_names(before: &Map, after: &Map) -> Result<(), ValidationError> {
    let (old, new) = (&before.document, &after.document);
    check_new_regions(before, after)?;
    for name in new.publish.iter().filter(|_| old.publish != new.publish).flat_map(|it| &it.regions) {
        new.region(name).map_err(|problem| ValidationError::at(&["publish", "regions"], problem))?;
    }
    for (name, prop) in
        new.props.changed_from(&old.props).filter(|&(name, prop)| old.props.get(name) != Some(prop))
    {
        after.check_prop(prop).map_err(|problem| ValidationError::at(&["props", name], problem))?;
    }
    for (name, feature) in new.features.changed_from(&old.features) {
        check_line(after, feature).map_err(|problem| ValidationError::at(&["features", name], problem))?;
    }
    for (name, kind) in new
        .scatter
        .kinds
        .iter()
        .filter(|(name, kind)| old.scatter.kinds.get(*name).is_none_or(|old| old.model != kind.model))
    {
        (kind.model.as_ref())
            .map_or(Ok(()), |model| after.evaluator.library.check_model(model))
            .map_err(|problem| ValidationError::at(&["scatter", "kinds", name, "model"], problem))?;
    }
    Ok(())
}

pub fn check_new_regions(before: &Map, after: &Map) -> Result<(), ValidationError> {
    let (old, new) = (&before.document, &after.document);
    for (name, region) in new.regions.changed_from(&old.regions) {
        if let Some(biome) = region
            .biome
            .as_ref()
            .filter(|&it| old.regions.get(name).and_then(|old| old.biome.as_ref()) != Some(it))
        {
            (after.check_biome(&biome.as_str().map_or_else(|| biome.to_string(), String::from)))
                .map_err(|problem| ValidationError::at(&["regions", name, "biome"], problem))?;
        }
        if region.corners().is_none()
            && region.polygon.is_some()
            && old.regions.get(name).is_none_or(|old| old.polygon != region.polygon)
        {
            let detail = "it would be both a polygon and a circle: set center and radius to null";
            return Err(ValidationError::at(&["regions", name], Problem::invalid(detail)));
        }
        if region.corners().is_some_and(is_a_line) {
            let detail = "its corners lie in a line, so nothing is inside it: move one of them";
            return Err(ValidationError::at(&["regions", name], Problem::invalid(detail)));
        }
    }
    Ok(())
}

fn is_a_line(corners: &[Spot]) -> bool {
    let mut ways =
        corners.iter().map(|it| (it.x - corners[0].x, it.z - corners[0].z)).filter(|&it| it != (0.0, 0.0));
    ways.next().is_none_or(|(x, z)| ways.all(|(other_x, other_z)| (x * other_z - z * other_x).abs() < 1e-9))
}
