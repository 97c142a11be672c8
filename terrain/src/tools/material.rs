use std::sync::Arc;

use spawnite_protocol::{
    Code, Problem, RemedyAction,
    edit::Material,
    json::Object,
    map_file::{Ground, Growth, Scatter},
    wording::{count, escaped},
};

use super::{Canvas, Outcome, painter::Painter};
use crate::{
    Engine, Map,
    document::{Channel, Document, DocumentEdit, MapFields},
    grid::TILE,
    json::Json,
    materials::{MaterialId, refine},
    surface::{Biome, Shown},
};

pub fn edit_material(map: &Map, tool: &Material) -> Result<Outcome, Problem> {
    let (Some(name), false) = (&tool.name, tool.game) else {
        return Err(Problem::invalid(
            "materials.json is a file of its own, so an edit with game cannot share a batch: send it alone",
        ));
    };
    let (before, replaced) = if tool.remove {
        replace(map, name, tool.replace_with.as_deref())?
    } else {
        (map.clone(), String::new())
    };
    let held = before.json().get("materials").map(|materials| ("materials".to_owned(), materials.to_value()));
    let mut fields = Object::from_iter(held);
    let refined = refine(&mut fields, name, tool, &map.evaluator.catalogue)?;
    let materials = fields.get("materials").map(Json::from).unwrap_or_default();
    let after = before.edited(|edit| edit.set_json(MapFields::materials(), materials))?;
    Ok(Outcome {
        names: refined.made.into_iter().collect(),
        ..Outcome::between(map, &after, refined.summary + &replaced)
    })
}

/// The map with another material wherever this one was, and the end of the summary.
fn replace(map: &Map, name: &str, replacement: Option<&str>) -> Result<(Map, String), Problem> {
    let removed = map.evaluator.catalogue.id(name)?;
    let is_used = names_material(&map.document, name) || map.materials_in_use().contains(&removed);
    let heir = match replacement {
        Some(other) if other == name => {
            return Err(Problem::invalid("replaceWith names the material that is going: give another"));
        }
        Some(other) => map.evaluator.catalogue.id(other)?,
        None if is_used => {
            let in_use = Problem::new(Code::MaterialInUse, format!("the map's paint or fields use {name}"));
            let advice = "give replaceWith, the material to stand in its place";
            return Err(in_use.remedy_for(RemedyAction::SetParameter, "replaceWith", advice));
        }
        None => removed,
    };
    if !is_used {
        return Ok((map.clone(), String::new()));
    }
    map.obstacle().map_or(Ok(()), Err)?;
    let mut canvas = Canvas::new(map, Engine::default());
    repaint(&mut canvas, removed, heir)?;
    let heir = &map.evaluator.catalogue.get(heir).name;
    canvas.map = canvas.map.edited(|edit| rename_in(edit, map, name, heir))?;
    let change = canvas.change().normalized()?;
    let zones = &change.after().evaluator.surface.rules.zones;
    if let Some(biome) = zones.iter().filter(|zone| zone.lays(removed)).find_map(|zone| zone.biome.as_ref()) {
        let detail = format!(
            "the {} biome lays {name}: refine the material instead, or take the biome off",
            escaped(biome)
        );
        return Err(Problem::new(Code::MaterialInUse, detail));
    }
    let cells = change.changed().cells;
    let painted = if cells > 0 { format!(" on {}", count(cells, "painted cell")) } else { String::new() };
    Ok((change.after().clone(), format!(", with {heir} in its place{painted}")))
}

fn repaint(canvas: &mut Canvas, removed: MaterialId, heir: MaterialId) -> Result<(), Problem> {
    let (map, swap) = (canvas.origin.clone(), |material| if material == removed { heir } else { material });
    let mut painter = Painter::new(&map);
    let names_it = |slot: i32| {
        usize::try_from(slot).is_ok_and(|slot| map.evaluator.palette.get(slot) == Some(&Some(removed)))
    };
    for layer in map.layer_ids() {
        canvas.target = layer;
        for (index, paint) in map.grid(Channel::Paint.on(layer)).iter().flat_map(|grid| grid.tiles.iter()) {
            let (layer_paint, overlay) =
                (map.layer_paint(layer, index), map.tile(Channel::Overlay.on(layer), index));
            // An overlay may name it without showing: at a blend of 0, or on a cell with no paint.
            let cells = (0..TILE * TILE).filter(|&cell| {
                names_it(paint.0.as_flattened()[cell]) || names_it(overlay.0.as_flattened()[cell])
            });
            let repainted = |cell: usize| {
                let own = layer_paint.as_ref().and_then(|layer_paint| layer_paint.cell(cell));
                (cell, own.map(|it| Shown::mixed(swap(it.material), swap(it.overlay), it.blend)))
            };
            painter.write(canvas, index, cells.map(repainted));
        }
    }
    painter.record_palette(canvas)
}

/// Renames a material wherever the fields name it, or mean it by naming none.
fn rename_in(edit: &mut DocumentEdit, map: &Map, name: &str, heir: &str) {
    let document = &map.document;
    let rename = |material: &mut Option<String>, default: Option<&str>| {
        if material.as_deref().or(default) == Some(name) {
            *material = Some(heir.into());
        }
    };
    let mut swap = |material: &mut String| {
        if material == name {
            *material = heir.into();
        }
    };
    edit.update(MapFields::ground(), |ground| {
        let ground = Arc::make_mut(ground);
        let whole = ground.biome.as_ref().and_then(|name| Biome::named(name, document).ok());
        rename(&mut ground.base, whole.and_then(Biome::base).or(Some("grass")));
        rename(&mut ground.steep, whole.and_then(Biome::steep).or(Some("rock")));
        visit_ground(ground, &mut swap);
    });
    for region in document.regions.keys() {
        edit.update_some(MapFields::regions().entry(region), |region| rename(&mut region.material, None));
    }
    for path in document.paths.keys() {
        edit.update_some(MapFields::paths().entry(path), |path| rename(&mut path.surface, Some("dirt")));
    }
    for layout in map.evaluator.features.all.iter().filter(|layout| layout.material() == Some(name)) {
        edit.update_some(MapFields::features().entry(&layout.name), |it| it.material = Some(heir.into()));
    }
    for layout in map.evaluator.features.all.iter().filter(|layout| layout.bank_material() == Some(name)) {
        edit.update_some(MapFields::features().entry(&layout.name), |it| {
            it.bank_material = Some(heir.into())
        });
    }
    for pad in map.evaluator.features.prop_pads.iter().filter(|pad| pad.material() == Some(name)) {
        pad.prop.iter().for_each(|prop| edit.json["props"][prop]["pad"]["material"] = heir.into());
    }
    edit.update(MapFields::scatter(), |scatter| visit_scatter(Arc::make_mut(scatter), &mut swap));
}

/// Whether a rule, a biome or a kind names it, though that may be laid nowhere.
fn names_material(document: &Document, name: &str) -> bool {
    let mut is_named = false;
    let mut note = |material: &mut String| is_named |= material == name;
    visit_ground(&mut Ground::clone(&document.ground), &mut note);
    visit_scatter(&mut Scatter::clone(&document.scatter), &mut note);
    is_named
}

fn visit_ground(ground: &mut Ground, visit: &mut impl FnMut(&mut String)) {
    let rules = ground.rules.iter_mut().chain(ground.biomes.values_mut().flat_map(|biome| &mut biome.rules));
    rules.flat_map(|rule| rule.material.iter_mut().chain(&mut rule.overlay)).for_each(&mut *visit);
    for biome in ground.biomes.values_mut() {
        biome.base.iter_mut().chain(&mut biome.steep).for_each(&mut *visit);
        for growth in biome.scatter.values_mut() {
            if let Growth::Where(growth) = growth {
                growth.mask.iter_mut().for_each(|mask| mask.visit_materials(visit));
            }
        }
    }
}

fn visit_scatter(scatter: &mut Scatter, visit: &mut impl FnMut(&mut String)) {
    scatter.kinds.values_mut().flat_map(|kind| &mut kind.mask).for_each(|mask| mask.visit_materials(visit));
}
