//! Gives a map a recipe's land, and takes it back to that.

use serde_json::Value;
use spawnite_protocol::{
    Notice, NoticeCode, Problem, RemedyAction, Size,
    edit::Generate,
    layers::BOTTOM,
    map_file::{Clearing, Landscape, SCATTER_KINDS, Style},
    wording::{count, list, name_of, quoted},
};

use super::{
    Outcome,
    layer::emptied,
    recipe_rules::{STEEP_ABOVE, material_of, rules_of},
};
use crate::{
    Change, Map,
    base::{Design, Recipe},
    document::{Channel, DocumentEdit, Layer, MapFields},
    geometry::Position,
    grid::GridSpec,
    json::Json,
    scatter::habitat,
};

/// A landform of fewer metres than this has no room for valleys, and stays smooth if its style can.
const LEAST_ERODED: f64 = 12.0;

pub fn generate(map: &Map, tool: &Generate) -> Result<Outcome, Problem> {
    let bare = without_heights_and_paint(map)?;
    let recipe = Written::of(tool, map)?;
    let after = bare.edited(|edit| {
        recipe.write(edit);
        keep_to_habitats(edit, map);
    })?;
    let after = after.with_block_normalized()?;
    let Landscape { seed, relief, clearing, .. } = recipe.landscape;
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
    if !recipe.design.has_sea() && fields.sea.is_some() {
        let notice = NoticeCode::SeaRemains.notice(format!("the sea stays at {}", map.sea()));
        let advice = "move or remove it if it no longer fits";
        outcome.warnings.push(notice.metres(map.sea().metres()).remedy(RemedyAction::SetSea, None, advice));
    }
    Ok(outcome)
}

/// The recipe lays snow and sand where the map had none, and its woods must not stand on them.
fn keep_to_habitats(edit: &mut DocumentEdit, map: &Map) {
    let planting = &map.evaluator.scatter.planting;
    for (number, kind) in planting.kinds.iter().enumerate().take(SCATTER_KINDS.len()) {
        if kind.mask.is_none() && planting.grows(number) && map.document.ground.biome.is_none() {
            edit.json["scatter"]["kinds"][&kind.name]["where"] = Json::of(habitat(kind.family));
        }
    }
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

/// Half the map. A vast one of repeating land has more hills and not larger ones, up to the eight that erosion covers.
fn default_feature_size(style: Style, spec: GridSpec) -> f64 {
    let half = (spec.size().shorter() / 2.0).max(0.01);
    let repeats = matches!(style, Style::Hills | Style::Mountains | Style::Dunes);
    if repeats { half.min((4096.0 * spec.cell()).max(spec.size().longer() / 8.0)) } else { half }
}

/// A recipe with nothing left out, so that the file shows all that can be changed.
pub struct Written {
    landscape: Landscape,
    generator: Option<u32>,
    design: Design,
    /// One that its rules need, and that neither the map nor its game has.
    material: Option<(&'static str, Value)>,
    cell: f64,
}

impl Written {
    pub fn of(tool: &Generate, map: &Map) -> Result<Self, Problem> {
        let spec = map.grid_spec();
        let feature_size = tool.feature_size.unwrap_or(default_feature_size(tool.style, spec));
        let (seed, centre) =
            (tool.seed.unwrap_or(map.document.seed), tool.center.or(spec.center()).unwrap_or_default());
        let reach = spec.extent().corners().map(|corner| (corner - centre.into()).spot());
        let [width, depth] =
            [reach.map(|it| it.x), reach.map(|it| it.z)].map(|ends| 2.0 * ends[0].abs().max(ends[2].abs()));
        let mut landscape = Landscape {
            style: tool.style,
            seed: Some(seed),
            relief: None,
            feature_size: Some(feature_size),
            center: Some(Position::from(centre).spot()),
            clearing: Some(tool.clearing.unwrap_or_default()),
            extent: (width.max(depth) > 2.0 * feature_size).then_some(Size { width, depth }),
            sketch: tool.sketch.clone().filter(|marks| !marks.is_empty()),
        };
        let design = Design::of(&landscape, seed);
        // In proportion up to a mountain's height, in whole metres.
        landscape.relief =
            Some(tool.relief.unwrap_or((feature_size * design.proportion()).ceil().min(2000.0)));
        let generator = (feature_size >= LEAST_ERODED || landscape.needs_erosion()).then_some(2);
        landscape.extent = landscape.extent.filter(|_| generator.is_some());
        landscape.clearing =
            Recipe::new(&landscape, seed, generator, map.library())?.clearing.map(|glade| Clearing {
                center: Some(glade.centre.spot()),
                radius: Some(glade.radius / 1000.0),
                height: Some(glade.height / 1000.0),
            });
        let material = material_of(&design).filter(|(name, _)| map.evaluator.catalogue.find(name).is_none());
        Ok(Self { landscape, generator, design, material, cell: spec.cell() })
    }

    /// Writes it in place of a map's land, with rules to suit it.
    pub fn write(&self, edit: &mut DocumentEdit) {
        let Landscape { relief, feature_size, .. } = self.landscape;
        edit.set(MapFields::generator(), self.generator);
        edit.set(MapFields::landscape(), Some(self.landscape.clone()));
        edit.set(MapFields::heightmap(), None);
        if self.design.has_sea() {
            edit.set(MapFields::sea(), Some(0.0));
        }
        if let Some((name, entry)) = &self.material {
            edit.json["materials"][*name] = Json::from(entry);
        }
        let rules =
            rules_of(&self.design, relief.unwrap_or_default(), feature_size.unwrap_or_default(), self.cell);
        edit.set_json(MapFields::ground().rules(), Json::of(&rules));
        if self.generator.is_some() {
            edit.json["ground"]["steepAbove"] = Json::of(&STEEP_ABOVE);
        }
    }
}
