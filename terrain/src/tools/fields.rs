use std::sync::Arc;

use serde_json::Value;
use spawnite_protocol::{
    Code, Problem,
    conform::stray_keys,
    edit::{Fields, OnBaseMove},
    json::{Misfit, subject},
    wording::{count, list},
};

use super::{Outcome, base_move};
use crate::{
    Map,
    change::fields::{Step, merge, steps},
    map::SCHEMA,
};

pub fn set_fields(map: &Map, tool: &Fields) -> Result<Outcome, Problem> {
    // A block that does not say what it was made on is taken to be made on the map as it was.
    let before = map.with_block_described()?;
    let mut json = before.fields().clone();
    merge(&mut json, &tool.set.clone().into());
    let summary = summarise(&steps(before.fields(), &json));
    if summary.is_empty() {
        return Ok(Outcome::nothing(map, "the fields are already so"));
    }
    refuse_new_stray_keys(before.fields(), &json)?;
    let after = before.with_json(json)?;
    after.check_palette()?;
    check_new_names(map, &after)?;

    let moves_base = !Arc::ptr_eq(&map.plan.base, &after.plan.base);
    let (after, summary) = match (after.moved_points(), tool.on_base_move) {
        (Some(_), Some(choice)) => {
            let settled = if choice == OnBaseMove::KeepHeights {
                base_move::keep_heights(&after)
            } else {
                base_move::move_with_ground(&after)
            }?;
            (settled.change.after().clone(), format!("{summary}, and {}", settled.summary))
        }
        (Some(moved), None) if moves_base => {
            let detail = format!(
                "this would move the base under {}: add onBaseMove, as keep-heights to leave them at their heights, \
                 or as move-with-ground to let them ride on the new ground",
                count(moved.count(), "edited point")
            );
            return Err(Problem::new(Code::BaseMoved, detail));
        }
        _ if after.obstacle().is_none() => (after.with_block_settled()?, summary),
        _ => (after, summary),
    };
    Ok(Outcome::between(map, &after, summary))
}

/// A key that the file already has is the game's own business. A new one is most likely misspelt.
fn refuse_new_stray_keys(before: &Value, after: &Value) -> Result<(), Problem> {
    let old = stray_keys(before, &SCHEMA);
    let new = stray_keys(after, &SCHEMA)
        .into_iter()
        .filter(|stray| !old.iter().any(|it| it.owner == stray.owner && it.key == stray.key));
    let mut new = new.filter_map(|stray| crate::scatter::unless_own_kind(stray, after));
    new.next().map_or(Ok(()), |stray| Err(stray.refusal()))
}

/// Holds new props and kinds to what the place tool asks, and leaves old ones be.
fn check_new_names(before: &Map, after: &Map) -> Result<(), Misfit> {
    let (old, new) = (&before.plan.fields, &after.plan.fields);
    for (name, prop) in new.props.iter().filter(|(name, prop)| old.props.get(*name) != Some(prop)) {
        after.check_prop(prop).map_err(|problem| Misfit::at(&["props", name], problem))?;
    }
    for (name, kind) in new
        .scatter
        .kinds
        .iter()
        .filter(|(name, kind)| old.scatter.kinds.get(*name).is_none_or(|old| old.model != kind.model))
    {
        after
            .plan
            .library
            .check_model(&kind.model)
            .map_err(|problem| Misfit::at(&["scatter", "kinds", name, "model"], problem))?;
    }
    Ok(())
}

/// `added regions.camp, and changed hills.amplitude`
fn summarise(steps: &[Step]) -> String {
    const TOLD: usize = 4;
    let mut by_verb = [("added", Vec::new()), ("changed", Vec::new()), ("removed", Vec::new())];
    for step in steps {
        let (verb, path) = match step {
            Step::Add { path, .. } => (0, path),
            Step::Replace { path, .. } => (1, path),
            Step::Remove { path } => (2, path),
        };
        by_verb[verb].1.push(subject(&path.iter().map(ToString::to_string).collect::<Vec<_>>()));
    }
    let told = by_verb.into_iter().filter(|(_, paths)| !paths.is_empty()).map(|(verb, mut paths)| {
        if paths.len() > TOLD + 1 {
            let more = paths.drain(TOLD..).count();
            paths.push(format!("{more} more"));
        }
        format!("{verb} {}", list(&paths, "and"))
    });
    told.collect::<Vec<_>>().join(", ")
}
