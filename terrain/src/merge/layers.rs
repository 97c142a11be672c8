//! Edit layers merge by their ids. This makes one id mean one layer in all three versions first.

use std::collections::BTreeMap;

use serde_json::Value;
use spawnite_protocol::{Problem, map_file::Feature, wording::quoted};

use super::{Conflict, ConflictKind, Remarks, Side, Sides, aspect::Samples};
use crate::{
    Map,
    document::{Channel, LayerId, MapFields, TerrainBlock, deduplicate_layer_names},
    json::Json,
    names::stem,
};

/// The three maps' blocks are on one grid.
pub fn align(maps: &mut Sides<Map>, keep: Side, remarks: &mut Remarks) -> Result<(), Problem> {
    for id in ids(&maps.theirs) {
        if maps.ancestor.layer(id).is_none() && maps.ours.layer(id).is_some() && !is_one_layer(maps, id) {
            let all = [ids(&maps.ancestor), ids(&maps.ours), ids(&maps.theirs)].concat();
            let free = LayerId::free(id.as_str(), |free| all.iter().any(|id| id.as_str() == free));
            maps.theirs = with_id(&maps.theirs, id, free)?;
        }
    }
    for side in Side::BRANCHES {
        for id in ids(&maps.ancestor) {
            let Some(new) = parted_earlier(maps, side, id) else { continue };
            maps.ancestor = with_id(&maps.ancestor, id, new)?;
            let other = maps.as_mut().take(side.other());
            *other = with_id(other, id, new)?;
        }
    }
    for side in Side::BRANCHES {
        for id in ids(&maps.ancestor) {
            resolve_removal(maps, side, id, keep, remarks)?;
        }
    }
    Ok(())
}

/// Gives each version's fields the layers that its map has now, and the features that name them.
pub fn take_entries(maps: Sides<&Map>, json: &mut Sides<Value>) {
    for side in [Side::Ancestor, Side::Ours, Side::Theirs] {
        if let Some(features) = json.as_mut().take(side).get_mut("features") {
            *features =
                maps.take(side).json().get("features").cloned().unwrap_or_else(Json::object).to_value();
        }
        let Some(Value::Object(block)) = json.as_mut().take(side).get_mut("terrain") else { continue };
        match maps.take(side).json()["terrain"].get("layers") {
            Some(layers) => block.insert("layers".into(), layers.to_value()),
            None => block.shift_remove("layers"),
        };
    }
}

/// Where the merged fields give two layers one name, ours keeps it. Tells of the new names.
pub fn part_names(merged: &mut Value, ours: &Map) -> Vec<String> {
    let Some(written) = merged.pointer_mut("/terrain/layers") else { return Vec::new() };
    let (before, held) = (Json::from(&*written), ours.document.terrain.layers.json());
    let describe = |(old, new): (String, String)| {
        format!("both sides have a layer {}: both are kept, and theirs is now {}", quoted(&old), quoted(&new))
    };
    let mut layers = before.clone();
    let renamed = deduplicate_layer_names(layers.make_object(), |id| before[id]["name"] != held[id]["name"]);
    *written = layers.to_value();
    renamed.into_iter().map(describe).collect()
}

fn ids(map: &Map) -> Vec<LayerId> {
    map.layer_ids().flatten().collect()
}

fn with_id(map: &Map, old: LayerId, new: LayerId) -> Result<Map, Problem> {
    if map.layer(old).is_none() {
        return Ok(map.clone());
    }
    let moved = map.with_grids_copied(Some(old), new);
    let entries = map.document.terrain.layers.json().members();
    let renamed =
        entries.map(|(id, entry)| (if id == old.as_str() { new.as_str() } else { id }, entry.clone()));
    Ok(moved.with_layers(|edit| {
        edit.set_json(TerrainBlock::layers(), renamed.collect());
        for name in map.features_of(Some(old)) {
            edit.update_some(MapFields::features().entry(name), |it| it.layer = Some(new.as_str().into()));
        }
    })?)
}

/// Of the samples that two layers hold, how many both do, how many of those agree, and how many differ at all.
fn compare((one, id): (&Map, LayerId), (other, other_id): (&Map, LayerId)) -> [usize; 3] {
    let mut names = Vec::new();
    // Each feature counts as a sample.
    let [ours, theirs] = [(one, id), (other, other_id)].map(|(map, id)| {
        let entry = |name| map.document.features.get(name).map(|it| Feature { layer: None, ..it.clone() });
        map.features_of(Some(id)).map(|name| (name, entry(name))).collect::<BTreeMap<_, _>>()
    });
    let shared = ours.keys().filter(|name| theirs.contains_key(*name)).count();
    let agreed = ours.iter().filter(|(name, entry)| theirs.get(*name) == Some(entry)).count();
    let features = [shared, agreed, ours.len() + theirs.len() - shared - agreed];
    let other = if id == other_id { other.clone() } else { other.with_grids_copied(Some(other_id), id) };
    let [one, other] = [one, &other].map(|map| Samples::of(map, &mut names));
    Channel::of_layer(Some(id)).filter(|&channel| channel.leader() == channel).fold(
        features,
        |[shared, agreed, differing], channel| {
            let (grid, apart) = (one.grid(channel), one.differences(&other, channel));
            let (both, _) = grid.touched().split(&other.grid(channel).touched(), grid.size());
            [
                shared + both.count(),
                agreed + both.split(&apart, grid.size()).1.count(),
                differing + apart.count(),
            ]
        },
    )
}

fn hold_the_same(one: (&Map, LayerId), other: (&Map, LayerId)) -> bool {
    compare(one, other)[2] == 0
}

/// Whether what both sides added under one id is the same work, as after a cherry-pick or a squash.
/// Keeping both would then double its heights.
fn is_one_layer(maps: &Sides<Map>, id: LayerId) -> bool {
    let [shared, agreed, differing] = compare((&maps.ours, id), (&maps.theirs, id));
    2 * agreed > shared || (differing == 0 && maps.ours.layer_entry(id) == maps.theirs.layer_entry(id))
}

/// The id that an earlier merge gave a layer on one side, which the other side has since changed under
/// the old one, as each later commit of a rebased branch does.
fn parted_earlier(maps: &Sides<Map>, side: Side, id: LayerId) -> Option<LayerId> {
    let (ancestor, own, other) = (&maps.ancestor, maps.as_ref().take(side), maps.as_ref().take(side.other()));
    let is_new = |new: &LayerId| ancestor.layer(*new).is_none() && other.layer(*new).is_none();
    let mut namesakes =
        ids(own).into_iter().filter(is_new).filter(|new| stem(new.as_str()) == stem(id.as_str()));
    // Parted layers keep their order, where a duplicate gets another.
    let has_its_order =
        |new: LayerId| own.layer(new).zip(ancestor.layer(id)).is_some_and(|(is, was)| is.order == was.order);
    namesakes.find(|&new| {
        has_its_order(new)
            && own.layer(id).is_some()
            && hold_the_same((ancestor, id), (own, new))
            && !hold_the_same((ancestor, id), (own, id))
    })
}

/// A layer that one side removed and the other changed stays or goes whole.
fn resolve_removal(
    maps: &mut Sides<Map>,
    remover: Side,
    id: LayerId,
    keep: Side,
    remarks: &mut Remarks,
) -> Result<(), Problem> {
    let other = maps.as_ref().take(remover.other());
    let (None, Some(layer)) = (maps.as_ref().take(remover).layer(id), other.layer(id)) else { return Ok(()) };
    if other.layer_entry(id) == maps.ancestor.layer_entry(id)
        && hold_the_same((&maps.ancestor, id), (other, id))
    {
        return Ok(());
    }
    let text = format!("{remover} removed {layer}, and {} changed it", remover.other());
    remarks.conflicts.push(Conflict::new(ConflictKind::Field, text));
    // Without it in the ancestor, it is as if the other side had added it.
    let loser = maps.as_mut().take(if keep == remover { remover.other() } else { Side::Ancestor });
    *loser = loser.without_layer(id)?;
    Ok(())
}
