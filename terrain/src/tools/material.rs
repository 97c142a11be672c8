use serde_json::{Value, json};
use spawnite_protocol::{Code, Problem, RemedyAction, edit::Material, json::Object, wording::count};

use super::{Canvas, Outcome, painter::Painter};
use crate::{
    Engine, Map,
    grid::TILE,
    map::Channel,
    materials::{MaterialId, refine},
    surface::Shown,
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
    let mut fields = before.fields().as_object().cloned().unwrap_or_default();
    let refined = refine(&mut fields, name, tool, &map.plan.catalogue)?;
    let after = before.with_json(fields.into())?;
    Ok(Outcome {
        names: refined.made.into_iter().collect(),
        ..Outcome::between(map, &after, refined.summary + &replaced)
    })
}

/// The map with another material wherever this one was, and the end of the summary.
fn replace(map: &Map, name: &str, replacement: Option<&str>) -> Result<(Map, String), Problem> {
    let going = map.plan.catalogue.id(name)?;
    let in_masks = map.plan.scatter.planting.masks().any(|mask| mask.material == Some(going));
    let is_used = in_masks || map.materials_in_use().contains(&going);
    let heir = match replacement {
        Some(other) if other == name => {
            return Err(Problem::invalid("replaceWith names the material that is going: give another"));
        }
        Some(other) => map.plan.catalogue.id(other)?,
        None if is_used => {
            let in_use = Problem::new(Code::MaterialInUse, format!("the map's paint or fields use {name}"));
            let advice = "give replaceWith, the material to stand in its place";
            return Err(in_use.remedy_for(RemedyAction::SetParameter, "replaceWith", advice));
        }
        None => going,
    };
    if !is_used {
        return Ok((map.clone(), String::new()));
    }
    map.obstacle().map_or(Ok(()), Err)?;
    let mut canvas = Canvas::new(map, Engine::default());
    repaint(&mut canvas, going, heir)?;
    let heir = &map.plan.catalogue.get(heir).name;
    canvas.map = canvas.map.rewritten(|fields| rename_in(fields, name, heir))?;
    let change = canvas.change().normalized()?;
    let cells = change.changed().cells;
    let painted = if cells > 0 { format!(" on {}", count(cells, "painted cell")) } else { String::new() };
    Ok((change.after().clone(), format!(", with {heir} in its place{painted}")))
}

fn repaint(canvas: &mut Canvas, going: MaterialId, heir: MaterialId) -> Result<(), Problem> {
    let (map, swap) = (canvas.origin.clone(), |material| if material == going { heir } else { material });
    let mut painter = Painter::new(&map);
    let names_it =
        |slot: i32| usize::try_from(slot).is_ok_and(|slot| map.plan.palette.get(slot) == Some(&Some(going)));
    for layer in map.layer_ids() {
        canvas.target = layer;
        for (index, paint) in map.grid(Channel::Paint.on(layer)).iter().flat_map(|grid| grid.tiles.iter()) {
            let (coat, overlay) = (map.coat(layer, index), map.tile(Channel::Overlay.on(layer), index));
            // An overlay may name it without showing: at a blend of 0, or on a cell with no paint.
            let cells = (0..TILE * TILE).filter(|&cell| {
                names_it(paint.0.as_flattened()[cell]) || names_it(overlay.0.as_flattened()[cell])
            });
            let repainted = |cell: usize| {
                let own = coat.as_ref().and_then(|coat| coat.cell(cell));
                (cell, own.map(|it| Shown::mixed(swap(it.material), swap(it.overlay), it.blend)))
            };
            painter.write(canvas, index, cells.map(repainted));
        }
    }
    painter.record_palette(canvas)
}

/// Renames a material wherever the fields name it, or mean it by naming none.
fn rename_in(fields: &mut Object, name: &str, heir: &str) {
    let rename = |owner: &mut Value, key: &str, default: Option<&str>| {
        if owner.is_object() && owner[key].as_str().or(default) == Some(name) {
            owner[key] = heir.into();
        }
    };
    fn members(owner: Option<&mut Value>) -> Vec<&mut Value> {
        match owner {
            Some(Value::Object(object)) => object.values_mut().collect(),
            Some(Value::Array(items)) => items.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
    if matches!(name, "grass" | "rock") {
        fields.entry("ground").or_insert_with(|| json!({}));
    }
    if let Some(ground) = fields.get_mut("ground") {
        rename(ground, "base", Some("grass"));
        rename(ground, "steep", Some("rock"));
        for rule in members(ground.get_mut("rules")) {
            ["material", "overlay"].into_iter().for_each(|key| rename(rule, key, None));
        }
    }
    members(fields.get_mut("regions")).into_iter().for_each(|region| rename(region, "material", None));
    members(fields.get_mut("paths")).into_iter().for_each(|path| rename(path, "surface", Some("dirt")));
    let kinds = members(fields.get_mut("scatter").and_then(|scatter| scatter.get_mut("kinds")));
    kinds
        .into_iter()
        .filter_map(|kind| kind.get_mut("where"))
        .for_each(|mask| rename(mask, "material", None));
}
