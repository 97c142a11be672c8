//! The terrain block's bookkeeping: its grid, its copy of the base, and when it goes.

use serde_json::{Value, json};
use spawnite_protocol::json::{Object, ValidationError};

use super::{Channel, Map, same_at};
use crate::units::json_number;

/// The map's keys that shape its base.
pub const BASE_KEYS: [&str; 8] =
    ["seed", "generator", "hills", "landscape", "heightmap", "regions", "paths", "rim"];
/// The block's keys that only describe its edits.
pub const HEADER_KEYS: [&str; 3] = ["size", "cell", "base"];
const KEY_ORDER: [&str; 12] = [
    "size", "cell", "base", "palette", "height", "paint", "overlay", "blend", "scatter", "erased", "holes",
    "layers",
];

fn copy_of_base(fields: &Value) -> Value {
    let copy = BASE_KEYS.iter().filter_map(|&key| Some((key, fields.get(key)?.clone())));
    copy.chain(order_of_base(fields).map(|order| ("order", order))).collect()
}

/// The order of what shapes the base, as lists. A program that sorts the file's keys sorts the copy's
/// too, and without these the two would still agree.
fn order_of_base(fields: &Value) -> Option<Value> {
    let names = |table: &'static str| {
        let entries = fields[table].as_object()?.iter();
        let shaping = entries.filter(|(_, entry)| table == "paths" || entry["hills"].is_object());
        let names: Vec<&String> = shaping.map(|(name, _)| name).collect();
        (names.len() > 1).then(|| (table.to_owned(), json!(names)))
    };
    let order: Object = ["regions", "paths"].into_iter().filter_map(names).collect();
    (!order.is_empty()).then(|| order.into())
}

impl Map {
    /// Brings the block into line with the grids after a write to the ground, and records the base
    /// as the one that the edits were made on.
    pub(crate) fn with_block_normalized(mut self) -> Result<Self, ValidationError> {
        self.grids.retain(|_, grid| !grid.tiles.is_empty());
        // A `null` that stood for a missing grid makes way for it.
        if let Some(channel) = self.grids.keys().find(|it| self.fields().pointer(&it.pointer()).is_some()) {
            let mut fields = self.fields().clone();
            remove_grid(&mut fields, *channel);
            return self.with_json(fields)?.with_block_normalized();
        }
        let fields = self.fields();
        let block = fields.get("terrain").and_then(Value::as_object);
        let has_scatter = self.grids.keys().any(|channel| matches!(channel, Channel::Scatter(_)));
        let holds_edits =
            |(key, value): (&String, &Value)| !HEADER_KEYS.contains(&key.as_str()) && !is_hollow(value);
        if self.grids.is_empty() && !block.is_some_and(|block| block.iter().any(holds_edits)) {
            return if block.is_some() {
                self.rewritten(|fields| drop(fields.shift_remove("terrain")))
            } else {
                Ok(self)
            };
        }

        let spec = self.plan.block_spec;
        let mut wanted = vec![("size", json_number(spec.size())), ("cell", json_number(spec.cell()))];
        let recorded = &fields["terrain"]["base"];
        let is_current = BASE_KEYS.iter().all(|&key| same_at(key, recorded.get(key), fields.get(key)))
            && recorded.get("order") == order_of_base(fields).as_ref();
        if !recorded.is_object() || !is_current {
            wanted.push(("base", copy_of_base(fields)));
        }
        if has_scatter && !fields["terrain"]["scatter"].is_object() {
            wanted.push(("scatter", json!({})));
        }
        let has_hollow_scatter = !has_scatter && fields["terrain"]["scatter"] == json!({});
        wanted.retain(|(key, value)| !same_at(key, fields["terrain"].get(key), Some(value)));
        if wanted.is_empty() && !has_hollow_scatter {
            return Ok(self);
        }
        self.with_block(|block| {
            block.extend(wanted.into_iter().map(|(key, value)| (key.to_owned(), value)));
            block.retain(|key, _| key != "scatter" || !has_hollow_scatter);
        })
    }

    /// The map with any grid or base that its block leaves out written in, as the map has them now.
    pub(crate) fn with_block_described(&self) -> Result<Self, ValidationError> {
        let (fields, spec) = (self.fields(), self.plan.block_spec);
        if !fields["terrain"].is_object() || HEADER_KEYS.iter().all(|&key| !fields["terrain"][key].is_null())
        {
            return Ok(self.clone());
        }
        let header = HEADER_KEYS.into_iter().zip([
            json_number(spec.size()),
            json_number(spec.cell()),
            copy_of_base(fields),
        ]);
        self.with_block(|block| {
            block.extend(
                header
                    .filter(|(key, _)| fields["terrain"][key].is_null())
                    .map(|(key, value)| (key.into(), value)),
            )
        })
    }

    /// The header of a block whose edits were made on the map as it is now.
    pub(crate) fn header(&self) -> Value {
        json!({ "size": json_number(self.grid_spec().size()), "cell": json_number(self.grid_spec().cell()), "base": copy_of_base(self.fields()) })
    }

    /// The map with its fields changed.
    pub(crate) fn rewritten(&self, change: impl FnOnce(&mut Object)) -> Result<Self, ValidationError> {
        let mut fields = self.fields().as_object().cloned().unwrap_or_default();
        change(&mut fields);
        self.with_json(fields.into())
    }

    /// The map with its block changed, and made if need be.
    pub(crate) fn with_block(&self, change: impl FnOnce(&mut Object)) -> Result<Self, ValidationError> {
        self.rewritten(|fields| {
            let mut block = fields.get("terrain").and_then(Value::as_object).cloned().unwrap_or_default();
            change(&mut block);
            fields.insert("terrain".into(), in_order(block));
        })
    }

    /// The map with its block on its own grid.
    pub(crate) fn with_block_on_grid(&self) -> Result<Self, ValidationError> {
        let spec = [("size", self.grid_spec().size()), ("cell", self.grid_spec().cell())];
        self.with_block(|block| block.extend(spec.map(|(key, value)| (key.to_owned(), json_number(value)))))
    }
}

/// A map's JSON with an empty list for each grid.
pub fn outline(map: &Map) -> Value {
    let mut outline = map.fields().clone();
    for channel in map.grids.keys() {
        *channel.path().iter().fold(&mut outline, |owner, key| &mut owner[key]) = json!([]);
    }
    if let Some(Value::Object(block)) = outline.get_mut("terrain") {
        outline["terrain"] = in_order(std::mem::take(block));
    }
    outline
}

/// Takes a grid's key out of a map's JSON.
pub fn remove_grid(json: &mut Value, channel: Channel) {
    let path = channel.path();
    let owner = path[..path.len() - 1].iter().try_fold(json, |owner, key| owner.get_mut(key));
    owner.and_then(|owner| owner.as_object_mut()?.shift_remove(channel.key()));
}

fn in_order(block: Object) -> Value {
    let mut entries: Vec<(String, Value)> = block.into_iter().collect();
    entries
        .sort_by_key(|(key, _)| KEY_ORDER.iter().position(|known| known == key).unwrap_or(KEY_ORDER.len()));
    entries.into_iter().collect()
}

fn is_hollow(value: &Value) -> bool {
    match value {
        Value::Object(object) => object.values().all(is_hollow),
        Value::Array(items) => items.is_empty(),
        other => other.is_null(),
    }
}
