//! Conditions that come with the product. They are in metres, and must suit a grid of any cell.

use serde::de::DeserializeOwned;
use serde_json::Value;
use spawnite_protocol::limits;

/// The furthest that any of them looks for water, in metres.
const FURTHEST: f64 = 12.0;
/// This brings that within the limit of the finest grid.
const SHRUNK: f64 = 0.2;

pub struct BuiltIn<T> {
    usual: T,
    fine: T,
}

impl<T: DeserializeOwned> BuiltIn<T> {
    pub fn read(text: &str) -> Self {
        let usual: Value = serde_json::from_str(text).expect("it is JSON");
        let mut fine = usual.clone();
        shrink_shores(&mut fine, false);
        let [usual, fine] = [usual, fine].map(|it| serde_json::from_value(it).expect("it is valid"));
        Self { usual, fine }
    }

    /// `cell` is the map's, in metres.
    pub fn at(&self, cell: f64) -> &T {
        if limits::SHORE_CELLS as f64 * cell < FURTHEST { &self.fine } else { &self.usual }
    }
}

fn shrink_shores(value: &mut Value, is_a_shore: bool) {
    match value {
        Value::Object(keys) => keys.iter_mut().for_each(|(key, it)| shrink_shores(it, key == "shoreWithin")),
        Value::Array(items) => items.iter_mut().for_each(|it| shrink_shores(it, is_a_shore)),
        _ if is_a_shore => *value = value.as_f64().map(|metres| metres * SHRUNK).into(),
        _ => {}
    }
}
