//! What the tests drive the daemon with. These clients are written from the documentation, and share
//! no code with the daemon.

mod daemon;
pub mod draft;
mod game;
mod mirror;
mod regions;
mod reply;
mod socket;
mod surface;

use std::{
    thread,
    time::{Duration, Instant},
};

pub use daemon::{Daemon, SPAWNITED};
pub use game::Game;
pub use mirror::{Mirror, values};
pub use regions::{CORNER, by_name};
pub use reply::Reply;
use serde_json::{Value, json};
pub use socket::Socket;
pub use surface::Surface;

pub const PATIENCE: Duration = Duration::from_secs(60);
pub const MIB: usize = 1 << 20;

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// Hills half under the sea, with rules and all four families. Not a whole number of tiles.
pub const COAST: &str = r#"{
    "seed": 3,
    "size": 80,
    "hills": { "amplitude": 10, "wavelength": 50 },
    "sea": -1,
    "scatter": { "treeRound": 0.8, "bushRound": 0.6, "rockFlat": 0.8, "grassTuft": 0.3 },
    "ground": {
        "rules": [
            { "deeperThan": 0, "material": "shallow-bed" },
            { "shoreWithin": 3, "material": "sand" },
            { "above": 2, "overlay": "dry-grass", "blend": 0.4 }
        ]
    }
}
"#;

/// Adds a metre at one point.
pub fn raise(x: i32, z: i32) -> Value {
    json!({ "tool": "sculpt", "at": [x, z], "radius": 0.5, "height": 1 })
}

/// An object with more fields.
pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// A flat 64 m map. For seas of one digit, the texts are of one length.
pub fn field_with_sea(sea: i32) -> String {
    format!("{{\n    \"size\": 64,\n    \"sea\": {sea}\n}}\n")
}
