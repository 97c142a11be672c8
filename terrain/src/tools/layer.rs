//! The layer tool.

use serde_json::{Value, json};
use spawnite_protocol::{
    Problem,
    edit::{self, LayerAction},
    json::Object,
    layers::BOTTOM,
    wording::{list, name_of, number, quoted},
};

use super::{Outcome, collapse::collapse};
use crate::{
    Change, Map,
    map::{Channel, Layer, LayerId, check_room_for, free_name},
    units::json_number,
};

pub fn edit_layer(map: &Map, tool: &edit::Layer) -> Result<Outcome, Problem> {
    map.obstacle().map_or(Ok(()), Err)?;
    let (after, summary) = match tool.action {
        LayerAction::Add => add(map, tool)?,
        action => match (action, map.layer_named(tool.name.as_deref())?) {
            (LayerAction::Duplicate, layer) => duplicate(map, layer, tool.new_name.as_deref())?,
            (LayerAction::Clear, layer) => clear(map, layer)?,
            (_, Some(layer)) => change(map, layer, tool)?,
            (action, None) => {
                return Err(Problem::invalid(format!(
                    "{} is not for the bottom layer, which can only be cleared or duplicated: name another",
                    name_of(&action)
                )));
            }
        },
    };
    let change = Change::between(map, &after);
    if change.is_empty() {
        return Ok(Outcome::nothing(map, "the layer is already so"));
    }
    let made = after.plan.layers.iter().filter(|layer| map.layer(layer.id).is_none());
    let names = made.map(|layer| layer.name.clone()).collect();
    Ok(Outcome { names, ..Outcome::new(change.normalized()?, summary) })
}

fn add(map: &Map, tool: &edit::Layer) -> Result<(Map, String), Problem> {
    let name = tool.name.clone().unwrap_or_else(|| unused_name(map, "layer"));
    let mut entry = plain_entry();
    alphas(tool).for_each(|(key, alpha)| entry[key] = json_number(alpha));
    let top = map.plan.layers.len() + 1;
    let (after, _) = insert(map, &name, entry, place(tool.order, top)?)?;
    Ok((after, format!("added layer {}", quoted(&name))))
}

/// The copy lies just above, and is unlocked.
fn duplicate(map: &Map, layer: Option<&Layer>, name: Option<&str>) -> Result<(Map, String), Problem> {
    let (source, id) = (layer.map_or(BOTTOM, |layer| &layer.name), layer.map(|layer| layer.id));
    let name = name.map_or_else(|| unused_name(map, source), Into::into);
    let mut entry = id.and_then(|id| map.layer_entry(id)).cloned().unwrap_or_else(plain_entry);
    entry["locked"] = false.into();
    let (after, copy) = insert(map, &name, entry, place_of(map, id) + 1)?;
    Ok((
        after.with_grids_copied(id, copy),
        format!("duplicated layer {} as {}", quoted(source), quoted(&name)),
    ))
}

fn clear(map: &Map, layer: Option<&Layer>) -> Result<(Map, String), Problem> {
    Ok((emptied(map, layer)?, format!("cleared layer {}", quoted(layer.map_or(BOTTOM, |layer| &layer.name)))))
}

/// The map without one layer's heights and paint.
pub fn emptied(map: &Map, layer: Option<&Layer>) -> Result<Map, Problem> {
    layer.map_or(Ok(()), Layer::check_unlocked)?;
    let mut grids = map.grids.clone();
    for channel in Channel::LAYERED {
        grids.remove(&channel.on(layer.map(|layer| layer.id)));
    }
    Ok(map.with(map.plan.clone(), grids))
}

/// What only a layer above the bottom one can have done to it.
fn change(map: &Map, layer: &Layer, tool: &edit::Layer) -> Result<(Map, String), Problem> {
    let set = |settings: Vec<(&str, Value)>, summary: String| {
        let write = |entry: &mut Value| settings.into_iter().for_each(|(key, value)| entry[key] = value);
        Ok((map.with_layers(|layers| write(&mut layers[layer.id.as_str()]))?, summary))
    };
    let switch = |key, held: bool, wanted: bool, verb: &str| {
        set(Vec::from_iter((held != wanted).then(|| (key, wanted.into()))), format!("{verb} {layer}"))
    };
    let mut others = map.plan.layers.clone();
    others.retain(|other| other.id != layer.id);
    let own_place = place_of(map, Some(layer.id));
    match tool.action {
        LayerAction::Show => switch("visible", layer.visible, true, "showed"),
        LayerAction::Hide => switch("visible", layer.visible, false, "hid"),
        LayerAction::Lock => switch("locked", layer.locked, true, "locked"),
        LayerAction::Unlock => switch("locked", layer.locked, false, "unlocked"),
        LayerAction::Rename => {
            let name = tool.new_name.as_deref().unwrap_or_default();
            check_room_for(name, &others)?;
            set(vec![("name", name.into())], format!("renamed {layer} to {}", quoted(name)))
        }
        LayerAction::Move => {
            let to = place(tool.order, map.plan.layers.len())?;
            let moved = map.with_layers(|layers| {
                if to != own_place {
                    put_at(layers, layer.id, &others, to);
                }
            })?;
            Ok((moved, format!("moved {layer} to place {to}")))
        }
        LayerAction::Remove => {
            layer.check_unlocked()?;
            Ok((map.without_layer(layer.id)?, format!("removed {layer}")))
        }
        LayerAction::Collapse => {
            let lower = others[..own_place - 1].last();
            let into = quoted(lower.map_or(BOTTOM, |lower| &lower.name));
            Ok((collapse(map, layer, lower)?, format!("collapsed {layer} into {into}")))
        }
        _ => {
            let told: Vec<String> =
                alphas(tool).map(|(key, alpha)| format!("{key} {}", number(alpha))).collect();
            let settings = alphas(tool).map(|(key, alpha)| (key, json_number(alpha))).collect();
            set(settings, format!("gave {layer} {}", list(&told, "and")))
        }
    }
}

fn plain_entry() -> Value {
    json!({ "name": "", "order": 0, "visible": true, "locked": false, "heightAlpha": 1, "paintAlpha": 1 })
}

/// Those that are given, to three decimals, since a slider's values have many.
fn alphas(tool: &edit::Layer) -> impl Iterator<Item = (&'static str, f64)> {
    let given = [("heightAlpha", tool.height_alpha), ("paintAlpha", tool.paint_alpha)];
    given.into_iter().filter_map(|(key, alpha)| Some((key, (alpha? * 1000.0).round() / 1000.0)))
}

fn unused_name(map: &Map, like: &str) -> String {
    free_name(like, |name| map.layer_named(Some(name)).is_ok())
}

fn place_of(map: &Map, layer: Option<LayerId>) -> usize {
    map.layer_ids().take_while(|&other| other != layer).count()
}

/// The place that an edit asks for, which is the top if it asks for none.
fn place(order: Option<u32>, top: usize) -> Result<usize, Problem> {
    match order.map_or(top, |order| order as usize) {
        place if (1..=top).contains(&place) => Ok(place),
        place => {
            Err(Problem::invalid(format!("order is {place}: give a place from 1 to {top}, which is the top")))
        }
    }
}

fn insert(map: &Map, name: &str, mut entry: Value, place: usize) -> Result<(Map, LayerId), Problem> {
    check_room_for(name, &map.plan.layers)?;
    let id = LayerId::free(name, |id| map.plan.layers.iter().any(|layer| layer.id.as_str() == id));
    entry["name"] = name.into();
    let after = map.with_layers(|layers| {
        layers.insert(id.as_str().into(), entry);
        put_at(layers, id, &map.plan.layers, place);
    })?;
    Ok((after, id))
}

/// Gives a layer an order between its new neighbours'. The others keep theirs while there is room, so
/// that this conflicts with no work on them.
fn put_at(layers: &mut Object, id: LayerId, others: &[Layer], place: usize) {
    let (beneath, above) = others.split_at(place - 1);
    let order = match (beneath.last().map(|it| it.order), above.first().map(|it| it.order)) {
        (Some(low), Some(high)) => Some((low + high) / 2.0).filter(|_| high - low > 0.01),
        (Some(low), None) => Some(low.floor() + 1.0),
        (None, Some(high)) => Some(high.ceil() - 1.0),
        (None, None) => Some(1.0),
    };
    let mut give = |id: LayerId, order: f64| layers[id.as_str()]["order"] = json_number(order);
    match order.filter(|order| order.abs() < 1000.0) {
        Some(order) => give(id, order),
        None => {
            let ids = beneath.iter().map(|it| it.id).chain([id]).chain(above.iter().map(|it| it.id));
            ids.zip(1_u32..).for_each(|(id, order)| give(id, order.into()));
        }
    }
}
