mod briefs;
mod calls;
mod files;
mod guide;
mod install;
mod levels;
mod listing;
mod loose;
mod remedies;
mod requests;
mod seeing;
mod transports;

use serde_json::{Value, json};

use crate::bridge::Bridge;

fn hill() -> Value {
    json!({ "tool": "sculpt", "at": [0, 0], "height": 1 })
}

fn assert_sound(bridge: &mut Bridge) {
    assert_eq!(bridge.answer("map_check", json!({}))["problems"], json!([]));
}

fn ground(bridge: &mut Bridge, at: [i32; 2]) -> Value {
    bridge.answer("map_query", json!({ "at": at }))
}

fn can_walk(bridge: &mut Bridge, question: Value) -> bool {
    bridge.answer("map_route", question)["reachable"] == true
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
