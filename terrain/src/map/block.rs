//! The terrain block's bookkeeping: its grid, its copy of the base, and when it goes.

use spawnite_protocol::json::ValidationError;

use super::Map;
use crate::{
    document::{
        Document, DocumentEdit, Grids, MapFields, Role, TerrainBlock, base_keys, diff::same, header_keys,
    },
    grid::GridSpec,
    json::Json,
};

/// The header of a block whose edits were made on a document's base, and on a grid.
fn header_of(document: &Document, spec: GridSpec) -> Json {
    let copy = base_keys().filter_map(|key| Some((key, without_properties(key, document.json().get(key)?))));
    let base = copy.chain(order_of_base(document).map(|order| ("order", order))).collect();
    let grid = [
        ("size", Json::of(&spec.size())),
        ("center", Json::of(&spec.center())),
        ("cell", Json::of(&spec.cell())),
    ];
    grid.into_iter().filter(|(_, value)| !value.is_null()).chain([("base", base)]).collect()
}

/// They shape nothing, and a copy would show twice in every diff.
fn without_properties(key: &str, json: &Json) -> Json {
    let mut copy = json.clone();
    for (name, _) in json.members().filter(|_| ["regions", "paths"].contains(&key)) {
        copy.remove_at(&[name, "properties"]);
    }
    copy
}

/// The order of what shapes the base, as lists. A program that sorts the file's keys sorts the copy's
/// too, and without these the two would still agree.
fn order_of_base(document: &Document) -> Option<Json> {
    let regions = document.regions.iter().filter(|(_, region)| region.hills.is_some()).map(|(name, _)| name);
    let lists: [(_, Vec<&str>); 2] =
        [("regions", regions.collect()), ("paths", document.paths.keys().collect())];
    let lists = lists.into_iter().filter(|(_, names)| names.len() > 1);
    let order: Json = lists.map(|(key, names)| (key, names.into_iter().map(Json::from).collect())).collect();
    (!order.is_empty_object()).then_some(order)
}

impl DocumentEdit<'_> {
    /// Writes the keys of a header that the block lacks or has otherwise.
    pub fn set_header(&mut self, header: &Json) {
        if header.get("size").is_some() && header.get("center").is_none() {
            self.set(TerrainBlock::center(), None);
        }
        for (key, value) in header.members() {
            if !same(Role::Header, self.json["terrain"].get(key), Some(value)) {
                self.json["terrain"][key] = value.clone();
            }
        }
    }
}

impl Map {
    /// Brings the block into line with the grids after a write to the ground, and records the base
    /// as the one that the edits were made on.
    pub(crate) fn with_block_normalized(mut self) -> Result<Self, ValidationError> {
        self.grids.retain(|_, grid| !grid.tiles.is_empty());
        let holds_edits = |(key, value)| !header_keys().any(|own| own == key) && !is_hollow(value);
        if self.grids.is_empty() && !self.json()["terrain"].members().any(holds_edits) {
            let has_block = self.document.has_block();
            return if has_block {
                self.edited(|edit| edit.set_json(MapFields::terrain(), Json::Null))
            } else {
                Ok(self)
            };
        }
        self.edited(|edit| {
            edit.set_header(&header_of(&self.document, self.document.block_spec));
            self.make_room_for_grids(edit);
            for key in TerrainBlock::KEYS.iter().filter(|key| matches!(key.role, Role::Grids)) {
                let is_used = self.grids.keys().any(|channel| channel.path()[1] == key.name);
                if !is_used && edit.json["terrain"][key.name].is_empty_object() {
                    edit.json.remove_at(&["terrain", key.name]);
                }
            }
        })
    }

    /// Gives each grid the object that holds it, and takes out any `null` that stood in its place.
    pub(crate) fn make_room_for_grids(&self, edit: &mut DocumentEdit) {
        for channel in self.grids.keys() {
            let path = channel.path();
            let owner = &path[..path.len() - 1];
            edit.json.remove_at(&path);
            if matches!(Role::at(owner), Role::Grids) && edit.json.at(owner).is_none() {
                edit.json.make_at(owner).make_object();
            }
        }
    }

    /// The map with any grid or base that its block leaves out written in, as the map has them now.
    pub(crate) fn with_block_described(&self) -> Result<Self, ValidationError> {
        // A center goes with its size.
        let is_missing = |key: &str| {
            self.document.has_block()
                && self.json()["terrain"][if key == "center" { "size" } else { key }].is_null()
        };
        if !header_keys().any(is_missing) {
            return Ok(self.clone());
        }
        let mut header = header_of(&self.document, self.document.block_spec);
        header.make_object().retain(|key, _| is_missing(key));
        self.edited(|edit| edit.set_header(&header))
    }

    /// The header of a block whose edits were made on the map as it is now.
    pub(crate) fn header(&self) -> Json {
        header_of(&self.document, self.grid_spec())
    }

    /// Its samples on a grid, if that is aligned with its block's.
    pub(crate) fn grids_on(&self, spec: GridSpec) -> Option<Grids> {
        let own = self.document.block_spec;
        own.is_aligned_with(spec).then(|| self.grids.translated(own, spec))
    }

    /// The map with its block on its own grid.
    pub(crate) fn with_block_on_grid(&self) -> Result<Self, ValidationError> {
        self.edited(|edit| edit.set_block_grid(self.grid_spec()))
    }
}

/// A map's JSON with an empty list for each grid, and its block's keys in their usual order.
pub fn outline(map: &Map) -> Json {
    let mut outline = map.json().clone();
    for channel in map.grids.keys() {
        *outline.make_at(&channel.path()) = Json::List(Default::default());
    }
    in_usual_order(outline)
}

pub fn in_usual_order(mut fields: Json) -> Json {
    if fields["terrain"].is_object() {
        let place = |name: &str| TerrainBlock::KEYS.iter().take_while(|key| key.name != name).count();
        fields["terrain"].make_object().sort_by_cached_key(|name, _| place(name));
    }
    fields
}

fn is_hollow(value: &Json) -> bool {
    match value {
        Json::Object(members) => members.values().all(is_hollow),
        Json::List(items) => items.is_empty(),
        other => other.is_null(),
    }
}
