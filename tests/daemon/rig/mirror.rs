use serde_json::{Value, json};

/// A client's copy of a map's file, made from snapshots and deltas alone.
#[derive(Clone, Default)]
pub struct Mirror {
    pub map: Value,
    pub revision: u64,
    pub epoch: String,
    /// The last frame said `more`.
    pub is_partial: bool,
}

impl Mirror {
    pub fn apply(&mut self, frame: &Value) {
        let revision = frame["revision"].as_u64().unwrap();
        if frame["type"] == "snapshot" {
            (self.map, self.epoch) = (frame["map"].clone(), frame["epoch"].as_str().unwrap().into());
        } else {
            let is_in_order =
                if self.is_partial { revision == self.revision } else { revision > self.revision };
            assert!(is_in_order, "delta {revision} came at {}", self.revision);
            frame["ops"].as_array().unwrap().iter().for_each(|op| self.apply_op(op));
            frame["patches"].as_array().unwrap().iter().for_each(|patch| self.apply_patch(patch));
        }
        (self.revision, self.is_partial) = (revision, frame["more"] == true);
    }

    /// As strict as RFC 6902: what is replaced or removed must be there.
    fn apply_op(&mut self, op: &Value) {
        let (owner, key) = op["path"].as_str().unwrap().rsplit_once('/').unwrap();
        if let Some(list) = self.map.pointer_mut(owner).and_then(Value::as_array_mut) {
            let index = key.parse().unwrap();
            return match op["op"].as_str().unwrap() {
                "add" => list.insert(index, op["value"].clone()),
                "replace" => list[index] = op["value"].clone(),
                "remove" => drop(list.remove(index)),
                other => panic!("the op {other} is not promised"),
            };
        }
        let (owner, key) = self.owner_of(&op["path"]);
        let was_there = match op["op"].as_str().unwrap() {
            "add" => return drop(owner.insert(key, op["value"].clone())),
            "replace" => owner.insert(key, op["value"].clone()),
            "remove" => owner.shift_remove(&key),
            other => panic!("the op {other} is not promised"),
        };
        assert!(was_there.is_some(), "nothing is at {op}");
    }

    fn apply_patch(&mut self, patch: &Value) {
        let block = &self.map["terrain"];
        let cells = (block["size"].as_f64().unwrap() / block["cell"].as_f64().unwrap()).round() as usize;
        let side = cells + usize::from(patch["grid"].as_str().unwrap().ends_with("/height"));
        let (owner, key) = self.owner_of(&patch["grid"]);
        let grid = owner.entry(key).or_insert_with(|| json!(vec![format!(".*{side}"); side]));
        let [top, left] = ["row", "column"].map(|key| patch[key].as_u64().unwrap() as usize);
        for (down, text) in patch["rows"].as_array().unwrap().iter().enumerate() {
            let (mut row, new) = (samples(&grid[top + down]), samples(text));
            row[left..left + new.len()].copy_from_slice(&new);
            grid[top + down] = row.join(" ").into();
        }
    }

    fn owner_of(&mut self, pointer: &Value) -> (&mut serde_json::Map<String, Value>, String) {
        let (owner, key) = pointer.as_str().unwrap().rsplit_once('/').unwrap();
        let owner = self.map.pointer_mut(owner).and_then(Value::as_object_mut);
        (
            owner.unwrap_or_else(|| panic!("nothing holds {pointer}")),
            key.replace("~1", "/").replace("~0", "~"),
        )
    }
}

/// A map's JSON with no `revision`, and with its runs of untouched samples spelt out.
pub fn values(mut map: Value) -> Value {
    map.as_object_mut().unwrap().shift_remove("revision");
    for grid in
        "height paint overlay blend holes scatter/tree scatter/bush scatter/rock scatter/tuft".split(' ')
    {
        let rows = map.pointer_mut(&format!("/terrain/{grid}")).and_then(Value::as_array_mut);
        rows.into_iter().flatten().for_each(|row| *row = samples(row).join(" ").into());
    }
    for group in ["kinds", "masks", "biomes"] {
        let grids = map.pointer_mut(&format!("/terrain/{group}")).and_then(Value::as_object_mut);
        let rows = grids.into_iter().flatten().filter_map(|(_, grid)| grid.as_array_mut()).flatten();
        rows.for_each(|row| *row = samples(row).join(" ").into());
    }
    let layers = map.pointer_mut("/terrain/layers").and_then(Value::as_object_mut);
    let settings = layers.into_iter().flatten().filter_map(|(_, layer)| layer.as_object_mut()).flatten();
    let rows = settings.filter_map(|(_, value)| value.as_array_mut()).flatten();
    rows.for_each(|row| *row = samples(row).join(" ").into());
    map
}

pub fn samples(row: &Value) -> Vec<&str> {
    let words = row.as_str().unwrap().split_ascii_whitespace();
    let runs =
        words.map(|word| word.strip_prefix(".*").map_or((word, 1), |count| (".", count.parse().unwrap())));
    runs.flat_map(|(word, count)| std::iter::repeat_n(word, count)).collect()
}
