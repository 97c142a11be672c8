//! The layer tool.

use spawnite_protocol::{
    Problem,
    edit::{self, LayerAction},
    layers::BOTTOM,
    map_file::LayerEntry,
    wording::{list, name_of, number, quoted},
};

use super::{Outcome, collapse::collapse};
use crate::{
    Change, Map,
    document::{Channel, DocumentEdit, Layer, LayerId, check_room_for},
    json::Json,
    names::free_name,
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
    let made = after.document.layers.iter().filter(|layer| map.layer(layer.id).is_none());
    let names = made.map(|layer| layer.name.clone()).collect();
    Ok(Outcome { names, ..Outcome::new(change.normalized()?, summary) })
}

fn add(map: &Map, tool: &edit::Layer) -> Result<(Map, String), Problem> {
    let name = tool.name.clone().unwrap_or_else(|| unused_name(map, "layer"));
    let top = map.document.layers.len() + 1;
    let (after, _) = insert(map, &name, None, place(tool.order, top)?, |entry| set_alphas(entry, tool))?;
    Ok((after, format!("added layer {}", quoted(&name))))
}

/// The copy lies just above, and is unlocked.
fn duplicate(map: &Map, layer: Option<&Layer>, name: Option<&str>) -> Result<(Map, String), Problem> {
    let (source, id) = (layer.map_or(BOTTOM, |layer| &layer.name), layer.map(|layer| layer.id));
    let name = name.map_or_else(|| unused_name(map, source), Into::into);
    let (after, copy) = insert(map, &name, id, place_of(map, id) + 1, |entry| entry.locked = false)?;
    Ok((
        after.with_grids_copied(id, copy),
        format!("duplicated layer {} as {}", quoted(source), quoted(&name)),
    ))
}

fn clear(map: &Map, layer: Option<&Layer>) -> Result<(Map, String), Problem> {
    let emptied = emptied(map, layer)?;
    let after = layer.map_or(Ok(emptied.clone()), |layer| emptied.without_features_of(layer.id))?;
    Ok((after, format!("cleared layer {}", quoted(layer.map_or(BOTTOM, |layer| &layer.name)))))
}

/// The map without one layer's heights and paint.
pub fn emptied(map: &Map, layer: Option<&Layer>) -> Result<Map, Problem> {
    layer.map_or(Ok(()), Layer::check_unlocked)?;
    let mut grids = map.grids.clone();
    for channel in Channel::of_layer(layer.map(|layer| layer.id)) {
        grids.remove(&channel);
    }
    Ok(map.with_grids(grids))
}

/// What only a layer above the bottom one can have done to it.
fn change(map: &Map, layer: &Layer, tool: &edit::Layer) -> Result<(Map, String), Problem> {
    let set = |write: &dyn Fn(&mut LayerEntry), summary: String| {
        Ok((map.with_layers(|edit| edit.update_some(layer.id.entry(), write))?, summary))
    };
    let show = |wanted: bool, verb: &str| {
        let written = Some(wanted).filter(|_| wanted != layer.visible);
        set(&|entry| entry.visible = written.or(entry.visible), format!("{verb} {layer}"))
    };
    let lock = |wanted: bool, verb: &str| set(&|entry| entry.locked = wanted, format!("{verb} {layer}"));
    let mut others = map.document.layers.clone();
    others.retain(|other| other.id != layer.id);
    let own_place = place_of(map, Some(layer.id));
    match tool.action {
        LayerAction::Show => show(true, "showed"),
        LayerAction::Hide => show(false, "hid"),
        LayerAction::Lock => lock(true, "locked"),
        LayerAction::Unlock => lock(false, "unlocked"),
        LayerAction::Rename => {
            let name = tool.new_name.as_deref().unwrap_or_default();
            check_room_for(name, &others)?;
            set(&|entry| entry.name = name.into(), format!("renamed {layer} to {}", quoted(name)))
        }
        LayerAction::Move => {
            let to = place(tool.order, map.document.layers.len())?;
            let moved = map.with_layers(|edit| {
                if to != own_place {
                    put_at(edit, layer.id, &others, to);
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
            let given = ["heightAlpha", "paintAlpha"].into_iter().zip(alphas(tool));
            let given: Vec<String> =
                given.filter_map(|(key, alpha)| Some(format!("{key} {}", number(alpha?)))).collect();
            set(&|entry| set_alphas(entry, tool), format!("gave {layer} {}", list(&given, "and")))
        }
    }
}

/// The height's and the paint's, to three decimals, since a slider's values have many.
fn alphas(tool: &edit::Layer) -> [Option<f64>; 2] {
    [tool.height_alpha, tool.paint_alpha].map(|alpha| Some((alpha? * 1000.0).round() / 1000.0))
}

fn set_alphas(entry: &mut LayerEntry, tool: &edit::Layer) {
    let [height, paint] = alphas(tool);
    (entry.height_alpha, entry.paint_alpha) = (height.or(entry.height_alpha), paint.or(entry.paint_alpha));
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

/// Adds a layer with the settings of `like`, or with every default written out.
fn insert(
    map: &Map,
    name: &str,
    like: Option<LayerId>,
    place: usize,
    change: impl FnOnce(&mut LayerEntry),
) -> Result<(Map, LayerId), Problem> {
    check_room_for(name, &map.document.layers)?;
    let id = LayerId::free(name, |id| map.document.terrain.layers.contains_key(id));
    let plain = LayerEntry {
        visible: Some(true),
        height_alpha: Some(1.0),
        paint_alpha: Some(1.0),
        ..Default::default()
    };
    let after = map.with_layers(|edit| {
        edit.set_json(
            id.entry(),
            like.and_then(|like| map.layer_entry(like)).cloned().unwrap_or(Json::of(&plain)),
        );
        edit.update_some(id.entry(), |entry| {
            entry.name = name.into();
            change(entry);
        });
        put_at(edit, id, &map.document.layers, place);
    })?;
    Ok((after, id))
}

/// Gives a layer an order between its new neighbours'. The others keep theirs while there is room, so
/// that this conflicts with no work on them.
fn put_at(edit: &mut DocumentEdit, id: LayerId, others: &[Layer], place: usize) {
    let (beneath, above) = others.split_at(place - 1);
    let order = match (beneath.last().map(|it| it.order), above.first().map(|it| it.order)) {
        (Some(low), Some(high)) => Some((low + high) / 2.0).filter(|_| high - low > 0.01),
        (Some(low), None) => Some(low.floor() + 1.0),
        (None, Some(high)) => Some(high.ceil() - 1.0),
        (None, None) => Some(1.0),
    };
    let mut give = |id: LayerId, order: f64| edit.update_some(id.entry(), |entry| entry.order = order);
    match order.filter(|order| order.abs() < 1000.0) {
        Some(order) => give(id, order),
        None => {
            let ids = beneath.iter().map(|it| it.id).chain([id]).chain(above.iter().map(|it| it.id));
            ids.zip(1_u32..).for_each(|(id, order)| give(id, order.into()));
        }
    }
}
