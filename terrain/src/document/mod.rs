//! A map's fields as typed values, with the JSON that they are written as. It knows nothing that is derived from them.

mod added_keys;
mod channel;
pub mod diff;
mod edit;
mod fields;
mod grids;
mod layers;
mod props;
mod role;
mod section;
mod spots;
mod stray_keys;
mod table;
mod things;

use std::{
    ops::Deref,
    sync::{Arc, LazyLock},
};

pub use added_keys::{OF_THE_MAP as ADDED_KEYS, ignored_value};
pub use channel::{Channel, Group, HOLE, Values as ChannelValues, channels_of};
pub use edit::{At, DocumentEdit};
pub use fields::{MapFields, TerrainBlock};
pub use grids::Grids;
pub use layers::{Alpha, Layer, LayerId, check_room_for, deduplicate_layer_names};
pub use props::{check_form, place_of};
pub use role::{Affects, Key, Role};
use section::{Location, Part};
use serde_json::{Value, json};
use spawnite_protocol::{
    Code, Problem,
    fields::schema_of,
    json::{Object, ValidationError},
    map_file::{Family, Feature, Region},
    wording::{quoted, unknown},
};
pub use spots::{SpotKey, Spots, is_in_order, key_of, position_of, spot_hunks, spot_order};
pub use stray_keys::{misspelling_finding, misspellings, unless_own_kind};
pub use table::Table;
pub use things::Sort;

use crate::{grid::GridSpec, json::Json};

pub static SCHEMA: LazyLock<Object> = LazyLock::new(schema_of::<MapFields>);

/// The JSON Schema of a map's file, for editors and agents.
pub fn map_schema() -> Value {
    let mut schema =
        json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "title": "spawnited map" });
    SCHEMA.iter().for_each(|(key, value)| schema[key] = value.clone());
    schema
}

/// All of a map's file but `revision` and the grids' rows, read and checked. It never changes.
pub struct Document {
    json: Json,
    fields: MapFields,
    pub spec: GridSpec,
    /// The grid that the terrain block was written for.
    pub block_spec: GridSpec,
    /// The layers above the bottom one, lowest first.
    pub layers: Vec<Layer>,
}

impl Deref for Document {
    type Target = MapFields;

    fn deref(&self) -> &MapFields {
        &self.fields
    }
}

impl Document {
    /// Reads only the JSON that it does not share with `earlier`.
    pub fn read(mut json: Json, earlier: Option<&Self>) -> Result<Self, ValidationError> {
        // With the block last, a new key has one place whenever it comes, and is not buried under the rows.
        let keys = json.make_object();
        keys.get_index_of("terrain").into_iter().for_each(|place| keys.move_index(place, keys.len() - 1));
        if json.get("size").is_none() {
            return Err(ValidationError::invalid(&[""; 0], format!("{} is missing: add it", quoted("size"))));
        }
        check_generator(&json, &["generator"])?;
        check_generator(&json, &["terrain", "base", "generator"])?;
        let fields =
            MapFields::parse(&json, &Location::root(&SCHEMA), earlier.map(|it| (&it.json, &it.fields)))?;
        let none = Table::default();
        for (name, prop) in fields.props.changed_from(earlier.map_or(&none, |earlier| &earlier.props)) {
            check_form(prop).map_err(|problem| ValidationError::at(&["props", name], problem))?;
        }
        let none = Table::default();
        for (name, region) in fields.regions.changed_from(earlier.map_or(&none, |earlier| &earlier.regions)) {
            things::check_region(region)
                .map_err(|problem| ValidationError::at(&["regions", name], problem))?;
        }
        let (spec, block_spec) = read_grid_specs(&fields)?;
        Ok(Self { layers: Layer::read_all(&fields)?, json, fields, spec, block_spec })
    }

    pub fn json(&self) -> &Json {
        &self.json
    }

    pub fn has_block(&self) -> bool {
        self.json["terrain"].is_object()
    }

    /// Whether all that is derived from one document holds for the other.
    pub fn evaluates_like(&self, other: &Self) -> bool {
        static READ: LazyLock<Vec<(Vec<&str>, Key)>> = LazyLock::new(|| {
            Role::declared().into_iter().filter(|it| it.1.affects != Affects::Nothing).collect()
        });
        let has_other_pads = |one: &Self, other: &Self| {
            one.props.changed_from(&other.props).any(|(_, prop)| prop.pad.is_some())
        };
        READ.iter().all(|(path, key)| diff::same(key.role, self.json.at(path), other.json.at(path)))
            && !has_other_pads(self, other)
            && !has_other_pads(other, self)
            && (self.layers == other.layers
                || self.features.values().all(|it| self.shows(it) == other.shows(it)))
    }

    /// The layer that a feature belongs to. One whose layer has gone is on the bottom one.
    pub fn layer_of(&self, feature: &Feature) -> Option<&Layer> {
        feature.layer.as_ref().and_then(|id| self.layers.iter().find(|layer| layer.id.as_str() == id))
    }

    /// A line beside a road is hidden with it.
    pub fn shows(&self, feature: &Feature) -> bool {
        let is_there =
            |it: &Feature| self.is_shown(&it.group) && self.layer_of(it).is_none_or(|layer| layer.visible);
        is_there(feature)
            && feature.beside.as_ref().and_then(|road| self.features.get(road)).is_none_or(is_there)
    }

    pub fn region(&self, name: &str) -> Result<&Region, Problem> {
        let unknown = || unknown("region", name, &self.regions.keys().collect::<Vec<_>>());
        self.regions.get(name).ok_or_else(|| Problem::new(Code::UnknownRegion, unknown()))
    }

    pub fn erased(&self, family: Family) -> &Arc<Spots> {
        static NONE: LazyLock<Arc<Spots>> = LazyLock::new(Arc::default);
        self.terrain.erased.get_shared(family.name()).unwrap_or(&NONE)
    }

    /// The erased spots that one document has and the other lacks.
    pub fn erased_difference(&self, other: &Self) -> impl Iterator<Item = (Family, SpotKey)> {
        Family::ALL.into_iter().flat_map(|family| {
            self.erased(family).difference(other.erased(family)).into_iter().map(move |key| (family, key))
        })
    }
}

/// Those of the base's keys that hold things placed on it, or hide them.
pub const PLACED_KEYS: [&str; 3] = ["regions", "paths", "groups"];

/// The map's keys that shape its base.
pub fn base_keys() -> impl Iterator<Item = &'static str> {
    MapFields::KEYS.iter().filter(|key| key.affects == Affects::Base).map(|key| key.name)
}

/// The block's keys that say what its edits were made on.
pub fn header_keys() -> impl Iterator<Item = &'static str> {
    TerrainBlock::KEYS.iter().filter(|key| matches!(key.role, Role::Header)).map(|key| key.name)
}

/// The map's grid and its block's.
fn read_grid_specs(fields: &MapFields) -> Result<(GridSpec, GridSpec), ValidationError> {
    let at = |path: &'static [&str]| {
        move |problem: Problem| ValidationError {
            code: problem.code,
            ..ValidationError::invalid(path, problem.detail)
        }
    };
    let spec =
        GridSpec::new(fields.size, fields.cell.unwrap_or(1.0), fields.center).map_err(at(&["size"]))?;
    let TerrainBlock { size, cell, center, .. } = fields.terrain;
    let center = center.or(fields.center.filter(|_| size.is_none()));
    let block_spec = GridSpec::new(size.unwrap_or(spec.size()), cell.unwrap_or(spec.cell()), center);
    Ok((spec, block_spec.map_err(at(&["terrain", "size"]))?))
}

fn check_generator(json: &Json, path: &[&str]) -> Result<(), ValidationError> {
    match json.at(path).and_then(|number| number.to_value().as_u64()) {
        None | Some(1 | 2) => Ok(()),
        Some(other) => Err(ValidationError::invalid(
            path,
            format!(
                "generator is {other}, and this version of spawnited bakes only generators 1 and 2: upgrade spawnited"
            ),
        )),
    }
}
