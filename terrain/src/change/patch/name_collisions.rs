//! The place tool names props `box`, `box-2` and on, so a draft and a commit often give one name to two.
//! Two new edit layers with one id are two as well.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

use super::{
    Patch, WriteSet,
    entries::Path,
    layers::{layer_at, path_of},
    values::Values,
};
use crate::{
    Map,
    document::{Channel, LayerId},
    json::Json,
    names::{free_name, stem},
};

/// New names for the props that a draft added, where the map has since gained others of those names.
pub struct NameCollisions {
    props: BTreeMap<Path, Path>,
    layers: BTreeMap<LayerId, NewLayer>,
}

struct NewLayer {
    id: LayerId,
    /// Its name as it was added, and a free one in its place.
    names: (Json, Json),
}

impl NameCollisions {
    /// `unsaved` are the draft's patches that are applied over the map, oldest first, and `patches` all that it holds.
    pub fn find<'a>(
        unsaved: impl Iterator<Item = &'a Patch> + Clone,
        patches: impl Iterator<Item = &'a Patch> + Clone,
        map: &Map,
    ) -> Option<Self> {
        let props = Self::of_props(unsaved.clone(), patches.clone(), map);
        let layers = Self::of_layers(unsaved, patches, map);
        (!props.is_empty() || !layers.is_empty()).then_some(Self { props, layers })
    }

    /// One that holds just what the map's does is the same layer, and keeping both would double it.
    fn of_layers<'a>(
        unsaved: impl Iterator<Item = &'a Patch>,
        patches: impl Iterator<Item = &'a Patch> + Clone,
        map: &Map,
    ) -> BTreeMap<LayerId, NewLayer> {
        let (mut seen, mut renamed) = (BTreeSet::new(), BTreeMap::<LayerId, NewLayer>::new());
        let held = || patches.clone().flat_map(|patch| &patch.after.fields.layers);
        for Patch { write_set, before, after, .. } in unsaved {
            for old in write_set.whole_layers().into_iter().filter(|&id| seen.insert(id)) {
                let entry = after.fields.layers.get(old.as_str());
                let is_new = !before.fields.layers.contains_key(old.as_str());
                let Some(entry) = entry.filter(|_| is_new && map.layer(old).is_some()) else { continue };
                if write_set.has_samples_in(old) && !after.differences(write_set, map).has_samples_in(old) {
                    continue;
                }
                let id = LayerId::free(old.as_str(), |id| {
                    map.document.layers.iter().any(|layer| layer.id.as_str() == id)
                        || held().any(|(held, _)| **held == *id)
                        || renamed.values().any(|new| new.id.as_str() == id)
                });
                let own = entry["name"].as_str().unwrap_or_default();
                let name = free_name(own, |name| {
                    map.document.layers.iter().any(|layer| layer.name == name)
                        || (name != own && held().any(|(_, held)| held["name"].as_str() == Some(name)))
                        || renamed.values().any(|new| new.names.1.as_str() == Some(name))
                });
                renamed.insert(old, NewLayer { id, names: (own.into(), name.as_str().into()) });
            }
        }
        renamed
    }

    /// A name that someone chose is taken to mean one prop, and stays a conflict.
    fn of_props<'a>(
        layers: impl Iterator<Item = &'a Patch>,
        patches: impl Iterator<Item = &'a Patch>,
        map: &Map,
    ) -> BTreeMap<Path, Path> {
        let standing = &map.json()["props"];
        let mut clashes = BTreeMap::<&str, bool>::new();
        for layer in layers {
            for (name, prop) in props(&layer.after) {
                let Some(theirs) = standing.get(name) else { continue };
                let is_added = || props(&layer.before).any(|old| old == (name, None));
                let clash =
                    clashes.entry(name).or_insert_with(|| is_named_by_the_tool(name, prop) && is_added());
                *clash &= prop != Some(theirs);
            }
        }
        clashes.retain(|_, clash| *clash);
        if clashes.is_empty() {
            return BTreeMap::new();
        }
        let mut taken: BTreeSet<String> =
            patches.flat_map(|patch| props(&patch.after)).map(|(name, _)| name.into()).collect();
        let path = |name: &str| vec!["props".to_owned(), name.to_owned()];
        let renamed = clashes.into_keys().filter_map(|name| {
            let mut candidates = (2_usize..).map(|number| format!("{}-{number}", stem(name)));
            let free = candidates.find(|free| standing.get(free).is_none() && taken.insert(free.clone()))?;
            Some((path(name), path(&free)))
        });
        renamed.collect()
    }

    /// The names that the draft gives up.
    pub fn given_up(&self) -> WriteSet {
        WriteSet::of_entries(
            self.props.keys().cloned().chain(self.layers.keys().copied().map(path_of)).collect(),
        )
    }

    /// Whether a patch with this write set has any of those names.
    pub fn is_in(&self, write_set: &WriteSet) -> bool {
        let may_name_a_layer = write_set.entries.iter().any(|path| path[0] == "features");
        !write_set.meeting(&self.given_up()).is_empty() || (may_name_a_layer && !self.layers.is_empty())
    }

    #[must_use]
    pub fn rename_in(&self, patch: &Patch) -> Patch {
        let renamed = |path: &Path| match path.get(..2).and_then(|prop| self.props.get(prop)) {
            Some(new) => [new, &path[2..]].concat(),
            None => path.clone(),
        };
        let mut patch = patch.clone();
        patch.write_set.entries = patch.write_set.entries.iter().map(renamed).collect();
        for entry in patch.before.fields.entries.iter_mut().chain(&mut patch.after.fields.entries) {
            entry.path = renamed(&entry.path);
        }
        self.layers.iter().for_each(|(&old, new)| new.take_over(old, &mut patch));
        patch
    }
}

impl NewLayer {
    fn take_over(&self, old: LayerId, patch: &mut Patch) {
        let channel =
            |channel: Channel| if channel.layer() == Some(old) { channel.on(Some(self.id)) } else { channel };
        let path = |path: &Path| match layer_at(path) {
            Some((id, _)) if id == old => [&path_of(self.id), &path[3..]].concat(),
            _ => path.clone(),
        };
        let rename = |name: Option<&mut Json>| {
            name.filter(|name| **name == self.names.0)
                .into_iter()
                .for_each(|name| name.clone_from(&self.names.1))
        };
        let write_set = &mut patch.write_set;
        write_set.entries = write_set.entries.iter().map(path).collect();
        write_set.samples =
            take(&mut write_set.samples).into_iter().map(|(it, marks)| (channel(it), marks)).collect();
        for Values { grids, fields, .. } in [&mut patch.before, &mut patch.after] {
            *grids = grids.iter().map(|(&it, grid)| (channel(it), grid.clone())).collect();
            if let Some(mut entry) = fields.layers.shift_remove(old.as_str()) {
                rename(entry.get_mut("name"));
                fields.layers.insert(self.id.as_str().into(), entry);
            }
            for entry in &mut fields.entries {
                match layer_at(&entry.path) {
                    Some((id, None)) if id == old => {
                        rename(entry.value_mut().and_then(|it| it.get_mut("name")))
                    }
                    Some((id, Some("name"))) if id == old => rename(entry.value_mut()),
                    _ if entry.path[0] == "features" => {
                        let layer = entry.value_mut().and_then(|feature| feature.get_mut("layer"));
                        let own = layer.filter(|layer| layer.as_str() == Some(old.as_str()));
                        own.into_iter().for_each(|layer| *layer = self.id.as_str().into());
                    }
                    _ => {}
                }
                entry.path = path(&entry.path);
            }
        }
    }
}

fn props(values: &Values) -> impl Iterator<Item = (&str, Option<&Json>)> {
    values.fields.entries.iter().filter_map(|entry| entry.of_table("props"))
}

fn is_named_by_the_tool(name: &str, prop: Option<&Json>) -> bool {
    let card = prop.and_then(|prop| prop["model"].as_str().or(prop["kind"].as_str()));
    card.is_some_and(|card| card == name || card == stem(name))
}
