//! Gives a map a recipe's land, and takes it back to that.

use serde_json::{Value, json};
use spawnite_protocol::{
    Notice, NoticeCode, Problem, RemedyAction,
    edit::Generate,
    json::Object,
    layers::BOTTOM,
    map_file::{Landscape, Style},
    wording::{count, list, name_of, quoted},
};

use super::{Outcome, layer::emptied};
use crate::{
    Change, Map,
    base::Recipe,
    geometry::Position,
    map::{Channel, Layer},
    units::json_number,
};

pub fn generate(map: &Map, tool: &Generate) -> Result<Outcome, Problem> {
    let (size, seed) = (map.grid_spec().size(), map.plan.fields.seed);
    let bare = without_heights_and_paint(map)?;
    let after = bare.rewritten(|fields| write_recipe(fields, tool, size, seed))?.with_block_normalized()?;
    let landscape = &after.fields()["landscape"];
    let clearing = landscape["clearing"]["center"].as_array();
    let clearing = clearing.map(|at| format!(" and a clearing at ({}, {})", at[0], at[1]));
    let summary = format!(
        "generated {} from seed {}, with {} m of relief{}",
        name_of(&tool.style),
        landscape["seed"],
        landscape["relief"],
        clearing.unwrap_or_default()
    );
    let mut outcome = Outcome::between(map, &after, summary);
    let fields = &map.plan.fields;
    let shaping = fields.regions.iter().filter(|(_, region)| region.hills.is_some()).map(|(name, _)| name);
    let mut kept: Vec<String> =
        shaping.chain(fields.paths.keys()).chain(fields.waters.keys()).map(|it| quoted(it)).collect();
    if kept.len() > 5 {
        let more = kept.drain(4..).count();
        kept.push(format!("{more} more"));
    }
    if !kept.is_empty() {
        let kept = list(&kept, "and");
        outcome.warnings.push(NoticeCode::FeaturesRemain.notice(format!(
            "{kept} still lie on the new land: take out the regions, paths and waters that no longer fit"
        )));
    }
    outcome.warnings.extend(spared_edits(&after));
    outcome.warnings.extend(dropped_edits(&Change::between(map, &bare)));
    outcome.warnings.extend(replaced_fields(map, &after));
    if tool.style != Style::Island && fields.sea.is_some() {
        let notice = NoticeCode::SeaRemains.notice(format!("the sea stays at {}", map.sea()));
        let advice = "move or remove it if it no longer fits";
        outcome.warnings.push(notice.metres(map.sea().metres()).remedy(RemedyAction::SetSea, None, advice));
    }
    Ok(outcome)
}

/// `this drops 109 sculpted points and 12 painted cells, on "bottom" and "roads"`
fn dropped_edits(dropping: &Change) -> Option<Notice> {
    let (map, changed) = (dropping.before(), dropping.changed());
    let lost = [(changed.points, "sculpted point"), (changed.cells, "painted cell")];
    let lost: Vec<String> =
        lost.iter().filter(|it| it.0 > 0).map(|&(amount, noun)| count(amount, noun)).collect();
    let holds_edits = |&layer: &_| Channel::LAYERED.iter().any(|it| map.grids.contains_key(&it.on(layer)));
    let name = |id: Option<_>| quoted(id.and_then(|id| map.layer(id)).map_or(BOTTOM, |layer| &layer.name));
    let layers: Vec<String> = map.layer_ids().filter(holds_edits).map(name).collect();
    let layers =
        if map.plan.layers.is_empty() { String::new() } else { format!(", on {}", list(&layers, "and")) };
    let message = format!("this drops {}{layers}", list(&lost, "and"));
    (!lost.is_empty()).then(|| NoticeCode::DroppedEdits.notice(message).count(changed.points + changed.cells))
}

/// What the recipe took the place of, beside the land itself.
fn replaced_fields(before: &Map, after: &Map) -> impl Iterator<Item = Notice> {
    let (old, new) = (&before.plan.fields, &after.plan.fields);
    let has_other_rules = before.fields()["ground"]["rules"] != after.fields()["ground"]["rules"];
    let rules = (has_other_rules && !old.ground.rules.is_empty()).then(|| {
        let rules = old.ground.rules.len();
        let message = format!("this replaces the map's {} with the recipe's", count(rules, "ground rule"));
        NoticeCode::ReplacedRules.notice(message).count(rules)
    });
    let image = old.heightmap.as_ref().map(|it| {
        let message = format!("this replaces the heightmap {}", quoted(&it.file));
        NoticeCode::ReplacedHeightmap.notice(message).names([&it.file])
    });
    let sea = (old.sea.is_some() && old.sea != new.sea).then(|| {
        let message = format!("this moves the sea from {} to {}", before.sea(), after.sea());
        NoticeCode::SeaMoved.notice(message).metres(after.sea().metres())
    });
    [rules, image, sea].into_iter().flatten()
}

pub fn regenerate(map: &Map, layer: Option<&str>) -> Result<Outcome, Problem> {
    if let Some(name) = layer {
        // The other layers' edits stay, so a base that moved under them must be settled first.
        map.obstacle().map_or(Ok(()), Err)?;
        let after =
            emptied(map, map.layer_named(layer)?)?.without_trailing_slots()?.with_block_normalized()?;
        return Ok(Outcome::between(
            map,
            &after,
            format!("dropped the height and paint edits of layer {}", quoted(name)),
        ));
    }
    let after = without_heights_and_paint(map)?.with_block_normalized()?;
    let outcome = Outcome::between(map, &after, "dropped every height and paint edit".into());
    Ok(Outcome { warnings: Vec::from_iter(spared_edits(&after)), ..outcome })
}

/// A road's bare strip outlives the road, which would puzzle whoever was not told.
fn spared_edits(map: &Map) -> Option<Notice> {
    let is_spared = |channel: &Channel| matches!(channel, Channel::Scatter(_) | Channel::Holes);
    let mut spared = map.grids.iter().filter(|(channel, _)| is_spared(channel));
    spared.any(|(_, grid)| grid.count_touched() > 0).then(|| {
        let notice = NoticeCode::ScatterEditsRemain
            .notice("scatter edits and holes stay, such as a road's bare strip");
        notice.remedy(RemedyAction::ResetGround, None, "reset the ground to take them out")
    })
}

fn without_heights_and_paint(map: &Map) -> Result<Map, Problem> {
    map.grid_mismatch().map_or(Ok(()), Err)?;
    let is_held = |layer: &&Layer| map.grids.keys().any(|channel| channel.layer() == Some(layer.id));
    map.plan.layers.iter().filter(is_held).try_for_each(Layer::check_unlocked)?;
    let mut grids = map.grids.clone();
    grids.retain(|channel, _| !Channel::LAYERED.contains(&channel.plain()));
    Ok(map.with(map.plan.clone(), grids).without_trailing_slots()?)
}

/// Writes a recipe with nothing left out, so that the file shows all that can be changed, and rules to suit it.
pub fn write_recipe(fields: &mut Object, tool: &Generate, map_size: f64, map_seed: i64) {
    let feature_size = tool.feature_size.unwrap_or((map_size / 2.0).max(0.01));
    let (seed, relief) =
        (tool.seed.unwrap_or(map_seed), tool.relief.unwrap_or_else(|| relief_of(tool.style, feature_size)));
    let recipe = Recipe::new(
        &Landscape {
            style: tool.style,
            seed: Some(seed),
            relief: Some(relief),
            feature_size: Some(feature_size),
            center: tool.center,
            clearing: Some(tool.clearing.unwrap_or_default()),
        },
        seed,
    );
    let spot = |position: Position| json!([json_number(position.spot().x), json_number(position.spot().z)]);
    let mut landscape = json!({
        "style": tool.style,
        "seed": seed,
        "relief": json_number(relief),
        "featureSize": json_number(feature_size),
        "center": spot(tool.center.map(Position::from).unwrap_or_default()),
    });
    if let Some(glade) = recipe.clearing {
        let [radius, height] = [glade.radius, glade.height].map(|it| json_number(it / 1000.0 + 0.0));
        landscape["clearing"] = json!({ "center": spot(glade.centre), "radius": radius, "height": height });
    }
    fields.insert("landscape".into(), landscape);
    fields.shift_remove("heightmap");
    if tool.style == Style::Island {
        fields.insert("sea".into(), 0.into());
    }
    let ground = fields.entry("ground").or_insert(Value::Null);
    ground["rules"] = rules_of(tool.style, relief, feature_size);
}

/// In proportion up to a mountain's height, in whole metres.
fn relief_of(style: Style, feature_size: f64) -> f64 {
    let proportion = match style {
        Style::Hills => 0.16,
        Style::Ridge => 0.42,
        Style::Basin => 0.3,
        Style::Island => 0.38,
    };
    (feature_size * proportion).ceil().min(2000.0)
}

fn rules_of(style: Style, relief: f64, feature_size: f64) -> Value {
    let metres = |metres: f64| json_number(((metres * 10.0).round() / 10.0).max(0.1));
    let (at, patches) = (|share: f64| metres(relief * share), metres(feature_size / 6.0));
    let mut rules = vec![json!({ "steeperThan": 48, "material": "cliff" })];
    if style == Style::Island {
        rules.extend([
            json!({ "deeperThan": at(0.09), "material": "deep-bed" }),
            json!({ "deeperThan": at(0.02), "material": "shallow-bed" }),
            json!({ "below": at(0.018), "material": "sand" }),
        ]);
    }
    // The tree line and the snow line, as shares of the relief.
    let lines = match style {
        Style::Hills => None,
        Style::Ridge => Some((0.58, 0.7)),
        Style::Basin => Some((0.78, 0.88)),
        Style::Island => Some((0.5, 0.66)),
    };
    if let Some((rock, snow)) = lines {
        let ragged = json!({ "scale": metres(feature_size / 14.0), "above": 0 });
        rules.extend(
            (relief >= 30.0).then(|| json!({ "above": at(snow), "flatterThan": 42, "material": "snow" })),
        );
        rules.push(json!({ "above": at(rock + 0.05), "material": "rock" }));
        rules.push(json!({ "above": at(rock - 0.04), "noise": ragged, "material": "rock" }));
    }
    let mut dry = json!({ "flatterThan": 29, "noise": { "scale": patches, "above": 0.35 }, "overlay": "dry-grass", "blend": 0.45 });
    let mut stony = json!({ "steeperThan": 29, "flatterThan": 35, "overlay": "rock", "blend": 0.4 });
    for rule in [&mut dry, &mut stony] {
        lines.into_iter().for_each(|(rock, _)| rule["below"] = at(rock - 0.04));
        (style == Style::Island).then(|| rule["above"] = at(0.04));
    }
    rules.extend([stony, dry]);
    rules.into()
}
