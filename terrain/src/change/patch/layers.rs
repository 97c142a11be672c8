//! Edit layers in a patch. One that is added or removed is written whole, with all that it holds. One
//! that is only written in is carried along, so that the work still fits a map that has lost it.

use std::collections::BTreeSet;

use spawnite_protocol::{Code, Problem, RemedyAction, wording::quoted};

use super::{Patch, WriteSet, entries::Path, values::Values};
use crate::{
    Map,
    document::{Channel, LayerId, deduplicate_layer_names},
    json::{Json, Members},
};

/// The layer that a path lies in, and the setting if it is of one.
pub fn layer_at(path: &[String]) -> Option<(LayerId, Option<&str>)> {
    let [terrain, layers, id, setting @ ..] = path else { return None };
    LayerId::new(id)
        .filter(|_| terrain == "terrain" && layers == "layers")
        .map(|id| (id, setting.first().map(String::as_str)))
}

pub fn path_of(id: LayerId) -> Path {
    ["terrain", "layers", id.as_str()].map(Into::into).into()
}

impl WriteSet {
    /// The layers that it added or removed.
    pub(super) fn whole_layers(&self) -> BTreeSet<LayerId> {
        let layers = self.entries.iter().filter_map(|path| layer_at(path));
        layers.filter(|(_, setting)| setting.is_none()).map(|(id, _)| id).collect()
    }

    /// Every grid of those layers.
    pub(super) fn whole_channels(&self) -> BTreeSet<Channel> {
        self.whole_layers().into_iter().flat_map(|id| Channel::of_layer(Some(id))).collect()
    }

    pub(super) fn has_samples_in(&self, id: LayerId) -> bool {
        self.samples.keys().any(|channel| channel.layer() == Some(id))
    }

    /// Its entries that are features of a layer on a map.
    pub(super) fn features_on(&self, id: LayerId, map: &Map) -> impl Iterator<Item = &Path> {
        self.entries.iter().filter(move |path| {
            let feature = path
                .get(1)
                .filter(|_| path[0] == "features")
                .and_then(|name| map.document.features.get(name));
            feature.is_some_and(|feature| feature.layer.as_deref() == Some(id.as_str()))
        })
    }

    fn writes_setting(&self, id: LayerId, setting: &str) -> bool {
        let settings = self.entries.iter().filter_map(|path| layer_at(path));
        settings.into_iter().any(|(layer, own)| layer == id && own.is_none_or(|own| own == setting))
    }
}

/// The entries of a map's layers that a write set wrote in.
pub fn rested_on(map: &Map, write_set: &WriteSet) -> Members {
    let is_written = |id: LayerId| {
        let has_grids = || map.grids.keys().any(|channel| channel.layer() == Some(id));
        let has_entries = || write_set.entries.iter().any(|path| layer_at(path).is_some_and(|it| it.0 == id));
        write_set.has_samples_in(id)
            || write_set.features_on(id, map).next().is_some()
            || has_entries()
            || (write_set.whole && has_grids())
    };
    let written = map.document.layers.iter().map(|layer| layer.id).filter(|&id| is_written(id));
    written.filter_map(|id| Some((id.as_str().into(), map.layer_entry(id)?.clone()))).collect()
}

/// The write set with every sample that a side or a map has in the layers that it writes whole.
pub fn widened(write_set: &WriteSet, values: &Values, map: &Map) -> WriteSet {
    let mut write_set = write_set.clone();
    let on_grid = [Some(&values.grids), (values.spec == map.document.block_spec).then_some(&map.grids)];
    for channel in write_set.whole_channels() {
        let grids = on_grid.iter().flatten().filter_map(|grids| grids.get(&channel));
        grids.for_each(|grid| write_set.mark(channel, &grid.touched()));
    }
    write_set
}

/// Mends a map's `terrain.layers` around `write`, which writes a side's entries: layers that went come
/// back first, and afterwards a name that has since been taken gets a number.
pub fn write_with(values: &Values, write_set: &WriteSet, fields: &mut Json, write: impl FnOnce(&mut Json)) {
    let (whole, mut restored) = (write_set.whole_layers(), BTreeSet::new());
    for (key, entry) in &values.fields.layers {
        let is_whole = LayerId::new(key).is_some_and(|id| whole.contains(&id));
        if !is_whole && fields["terrain"]["layers"].get(key).is_none() {
            fields["terrain"]["layers"][key] = entry.clone();
            restored.insert(&**key);
        }
    }
    write(fields);
    if !fields["terrain"]["layers"].is_object() || (restored.is_empty() && values.fields.entries.is_empty()) {
        return;
    }
    let layers = fields["terrain"]["layers"].make_object();
    deduplicate_layer_names(layers, |key| {
        restored.contains(key) || LayerId::new(key).is_some_and(|id| write_set.writes_setting(id, "name"))
    });
    if layers.is_empty() && !whole.is_empty() {
        fields.remove_at(&["terrain", "layers"]);
    }
}

impl Patch {
    /// Refuses a draft's patches, oldest first, if they write in a layer that the map has since lost or locked.
    pub fn check_layers<'a>(patches: impl Iterator<Item = &'a Self>, map: &Map) -> Result<(), Problem> {
        let (mut own, mut unlocked) = (BTreeSet::new(), BTreeSet::new());
        for Self { write_set, after, .. } in patches {
            own.extend(write_set.whole_layers());
            for (id, entry) in after.fields.layers.iter().filter_map(|(id, it)| Some((LayerId::new(id)?, it)))
            {
                unlocked.extend(write_set.writes_setting(id, "locked").then_some(id));
                let name = quoted(entry["name"].as_str().unwrap_or_default());
                let features =
                    || after.fields.entries.iter().filter_map(|entry| entry.of_table("features")?.1);
                let has_a_feature =
                    || features().any(|feature| feature["layer"].as_str() == Some(id.as_str()));
                let (code, what, advice) = match map.layer(id) {
                    _ if own.contains(&id) => continue,
                    None => (
                        Code::GridMismatch,
                        "is gone from the map",
                        "save with force to bring it back, or reload",
                    ),
                    Some(layer)
                        if layer.locked
                            && (write_set.has_samples_in(id) || has_a_feature())
                            && !unlocked.contains(&id) =>
                    {
                        (Code::LayerLocked, "is now locked", "unlock it, save with force, or reload")
                    }
                    Some(_) => continue,
                };
                let problem = Problem::new(code, format!("the draft's layer {name} {what}"));
                return Err(problem.remedy_for(RemedyAction::SetParameter, "force", advice));
            }
        }
        Ok(())
    }
}
