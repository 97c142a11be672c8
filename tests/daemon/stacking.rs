//! A draft's Save names the place where its heights add to another's on a different layer.

use serde_json::{Value, json};

use crate::rig::{
    Game,
    draft::{Draft, by},
};

fn level(layer: &str, x: i32, level: i32) -> Value {
    json!({ "tool": "flatten", "layer": layer, "rect": [[x, 0], [x + 2, 2]], "level": level })
}

#[test]
fn save_names_what_another_moved_since_and_not_what_the_draft_saw_or_what_was_undone() {
    let game = Game::flat();
    let daemon = game.start();
    daemon.edit(json!({ "tool": "flatten", "all": true, "level": 21 })).ok();
    daemon.edit(json!({ "tool": "layer", "action": "add", "name": "a" })).ok();
    let ana = Draft(&daemon, "ana");
    for x in [0, 10, 20] {
        ana.edit(level("a", x, 12));
    }
    for x in [0, 10, 20] {
        daemon.edit(by("bo", level("bottom", x, 12))).ok();
    }
    daemon.post("/maps/field/undo", json!({ "actor": "bo" })).ok();
    ana.edit(level("a", 10, 11));
    daemon.stop();

    let daemon = game.start();
    let saved = Draft(&daemon, "ana").save().ok();
    let [warning] = &saved["warnings"].as_array().unwrap()[..] else { panic!("{saved}") };
    for words in ["9 points from (0, 0) to (2, 2)", "is at 3 m, where one side had 12 m and the other 12 m"] {
        assert!(warning.as_str().unwrap().contains(words), "{warning}");
    }
    assert_eq!([1, 11, 21].map(|x| daemon.height(x, 1)), [3.0, 11.0, 12.0]);
}
