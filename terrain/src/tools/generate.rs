//! Gives a map a recipe's land, and takes it back to that.

use spawnite_protocol::{
    Notice, NoticeCode, Problem, RemedyAction,
    edit::Generate,
    layers::BOTTOM,
    map_file::{Clearing, Landscape, Patches, Rule, Style},
    wording::{count, list, name_of, quoted},
};

use super::{Outcome, layer::emptied};
use crate::{
    Change, Map,
    base::Recipe,
    document::{Channel, DocumentEdit, Layer, MapFields},
    geometry::Position,
};

pub fn generate(map: &Map, tool: &Generate) -> Result<Outcome, Problem> {
    let bare = without_heights_and_paint(map)?;
    let after = bare.edited(|edit| write_recipe(edit, tool, map))?.with_block_normalized()?;
    let Landscape { seed, relief, clearing, .. } = landscape_of(tool, map);
    let clearing =
        clearing.and_then(|it| it.center).map(|at| format!(" and a clearing at ({}, {})", at.x, at.z));
    let summary = format!(
        "generated {} from seed {}, with {} m of relief{}",
        name_of(&tool.style),
        seed.unwrap_or_default(),
        relief.unwrap_or_default(),
        clearing.unwrap_or_default()
    );
    let mut outcome = Outcome::between(map, &after, summary);
    let fields = &map.document;
    let shaping = fields.regions.iter().filter(|(_, region)| region.hills.is_some()).map(|(name, _)| name);
    let mut kept: Vec<String> = shaping
        .chain(fields.paths.keys())
        .chain(fields.waters.keys())
        .chain(fields.features.keys())
        .map(quoted)
        .collect();
    if kept.len() > 5 {
        let more = kept.drain(4..).count();
        kept.push(format!("{more} more"));
    }
    if !kept.is_empty() {
        let kept = list(&kept, "and");
        outcome.warnings.push(NoticeCode::FeaturesRemain.notice(format!(
            "{kept} still lie on the new land: take out the regions, paths, waters and features that no longer fit"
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
    let holds_edits = |&layer: &_| Channel::of_layer(layer).any(|it| map.grids.contains_key(&it));
    let name = |id: Option<_>| quoted(id.and_then(|id| map.layer(id)).map_or(BOTTOM, |layer| &layer.name));
    let layers: Vec<String> = map.layer_ids().filter(holds_edits).map(name).collect();
    let layers =
        if map.document.layers.is_empty() { String::new() } else { format!(", on {}", list(&layers, "and")) };
    let message = format!("this drops {}{layers}", list(&lost, "and"));
    (!lost.is_empty()).then(|| NoticeCode::DroppedEdits.notice(message).count(changed.points + changed.cells))
}

/// What the recipe took the place of, beside the land itself.
fn replaced_fields(before: &Map, after: &Map) -> impl Iterator<Item = Notice> {
    let (old, new) = (&before.document, &after.document);
    let has_other_rules = old.ground.rules != new.ground.rules;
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
    let is_spared = |channel: &Channel| !channel.is_layered();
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
    map.document.layers.iter().filter(is_held).try_for_each(Layer::check_unlocked)?;
    let mut grids = map.grids.clone();
    grids.retain(|channel, _| !channel.is_layered());
    Ok(map.with_grids(grids).without_trailing_slots()?)
}

/// Writes a recipe in place of a map's land, and rules to suit it.
pub fn write_recipe(edit: &mut DocumentEdit, tool: &Generate, map: &Map) {
    let landscape = landscape_of(tool, map);
    edit.set(MapFields::landscape(), Some(landscape));
    edit.set(MapFields::heightmap(), None);
    if tool.style == Style::Island {
        edit.set(MapFields::sea(), Some(0.0));
    }
    let rules = rules_of(
        tool.style,
        landscape.relief.unwrap_or_default(),
        landscape.feature_size.unwrap_or_default(),
    );
    edit.set(MapFields::ground().rules(), rules);
}

/// With nothing left out, so that the file shows all that can be changed.
fn landscape_of(tool: &Generate, map: &Map) -> Landscape {
    let feature_size = tool.feature_size.unwrap_or((map.grid_spec().size().shorter() / 2.0).max(0.01));
    let seed = tool.seed.unwrap_or(map.document.seed);
    let asked = Landscape {
        style: tool.style,
        seed: Some(seed),
        relief: Some(tool.relief.unwrap_or_else(|| relief_of(tool.style, feature_size))),
        feature_size: Some(feature_size),
        center: tool.center.or(map.grid_spec().center()),
        clearing: Some(tool.clearing.unwrap_or_default()),
    };
    let clearing = Recipe::new(&asked, seed).clearing.map(|glade| Clearing {
        center: Some(glade.centre.spot()),
        radius: Some(glade.radius / 1000.0),
        height: Some(glade.height / 1000.0),
    });
    Landscape { center: Some(asked.center.map(Position::from).unwrap_or_default().spot()), clearing, ..asked }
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

fn rules_of(style: Style, relief: f64, feature_size: f64) -> Vec<Rule> {
    let metres = |metres: f64| ((metres * 10.0).round() / 10.0).max(0.1);
    let at = |share: f64| Some(metres(relief * share));
    let patches = |part: f64, above| Some(Patches { scale: metres(feature_size / part), above });
    let material = |name: &str| Rule { material: Some(name.into()), ..Rule::default() };
    let mut rules = vec![Rule { steeper_than: Some(48.0), ..material("cliff") }];
    if style == Style::Island {
        rules.extend([
            Rule { deeper_than: at(0.09), ..material("deep-bed") },
            Rule { deeper_than: at(0.02), ..material("shallow-bed") },
            Rule { below: at(0.018), ..material("sand") },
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
        rules.extend((relief >= 30.0).then(|| Rule {
            above: at(snow),
            flatter_than: Some(42.0),
            ..material("snow")
        }));
        rules.push(Rule { above: at(rock + 0.05), ..material("rock") });
        rules.push(Rule { above: at(rock - 0.04), noise: patches(14.0, 0.0), ..material("rock") });
    }
    let overlay = |name: &str, blend| Rule {
        above: at(0.04).filter(|_| style == Style::Island),
        below: lines.and_then(|(rock, _)| at(rock - 0.04)),
        overlay: Some(name.into()),
        blend: Some(blend),
        ..Rule::default()
    };
    rules.push(Rule { steeper_than: Some(29.0), flatter_than: Some(35.0), ..overlay("rock", 0.4) });
    rules.push(Rule { flatter_than: Some(29.0), noise: patches(6.0, 0.35), ..overlay("dry-grass", 0.45) });
    rules
}
