//! A map's edit layers, with their grids.

use spawnite_protocol::{
    Code, Problem, RemedyAction,
    json::ValidationError,
    layers::BOTTOM,
    wording::{then, unknown},
};

use super::Map;
use crate::{
    document::{Channel, DocumentEdit, Layer, LayerId, MapFields, TerrainBlock},
    json::Json,
};

impl Map {
    pub(crate) fn layer(&self, id: LayerId) -> Option<&Layer> {
        self.document.layers.iter().find(|layer| layer.id == id)
    }

    /// The layer that an edit names, which is the bottom one if it names none.
    pub(crate) fn layer_named(&self, name: Option<&str>) -> Result<Option<&Layer>, Problem> {
        let Some(name) = name.filter(|name| *name != BOTTOM) else { return Ok(None) };
        let unknown = || {
            let upper = self.document.layers.iter().map(|layer| &*layer.name);
            let choices = unknown("layer", name, &[BOTTOM].into_iter().chain(upper).collect::<Vec<_>>());
            Problem {
                detail: then(&choices, "Add the layer first, if it is meant to be new"),
                ..Problem::new(Code::UnknownLayer, &choices).remedy_for(RemedyAction::AddLayer, name, "")
            }
        };
        self.document.layers.iter().find(|layer| layer.name == name).map(Some).ok_or_else(unknown)
    }

    /// The bottom layer, then each above it.
    pub(crate) fn layer_ids(&self) -> impl Iterator<Item = Option<LayerId>> {
        [None].into_iter().chain(self.document.layers.iter().map(|layer| Some(layer.id)))
    }

    /// What `terrain.layers` holds for a layer, less its grids.
    pub(crate) fn layer_entry(&self, id: LayerId) -> Option<&Json> {
        self.document.terrain.layers.json().get(id.as_str())
    }

    /// The map with its layers' entries changed. The grids of a layer that goes go with it.
    pub(crate) fn with_layers(
        &self,
        change: impl FnOnce(&mut DocumentEdit),
    ) -> Result<Self, ValidationError> {
        let map = self.edited(|edit| {
            change(edit);
            edit.remove_if_empty(TerrainBlock::layers());
        })?;
        let mut grids = map.grids.clone();
        grids.retain(|channel, _| channel.layer().is_none_or(|id| map.layer(id).is_some()));
        Ok(map.with_grids(grids))
    }

    pub(crate) fn without_layer(&self, id: LayerId) -> Result<Self, ValidationError> {
        self.without_features_of(id)?.with_layers(|edit| edit.set(id.entry(), None))
    }

    /// The names of the features that belong to a layer.
    pub(crate) fn features_of(&self, layer: Option<LayerId>) -> impl Iterator<Item = &str> {
        let own = self.document.features.iter();
        own.filter(move |(_, it)| self.document.layer_of(it).map(|it| it.id) == layer).map(|(name, _)| name)
    }

    pub(crate) fn without_features_of(&self, layer: LayerId) -> Result<Self, ValidationError> {
        self.edited(|edit| {
            self.features_of(Some(layer)).for_each(|name| edit.set(MapFields::features().entry(name), None));
            edit.remove_if_empty(MapFields::features());
        })
    }

    /// The map with one layer's heights and paint in place of another's.
    pub(crate) fn with_grids_copied(&self, from: Option<LayerId>, to: LayerId) -> Self {
        let mut grids = self.grids.clone();
        for channel in Channel::of_layer(None) {
            grids.remove(&channel.on(Some(to)));
            grids.extend(self.grids.get(&channel.on(from)).map(|grid| (channel.on(Some(to)), grid.clone())));
        }
        self.with_grids(grids)
    }
}
