//! A program that sorts a map's keys, under the daemon.

use serde_json::{Value, json};

use crate::rig::{Game, draft::Draft, raise};

#[test]
fn sorting_is_a_commit_that_can_be_undone_and_conflicts_only_with_drafts_of_a_reordered_table() {
    let region = |amplitude| json!({ "center": [0, 0], "radius": 30, "hills": { "amplitude": amplitude } });
    let props = json!({ "well": { "position": [0, 0], "kind": "box" } });
    let map = json!({ "size": 64, "regions": { "west": region(5), "east": region(19) }, "props": props });
    let game = Game::with_field(&map.to_string());
    let daemon = game.start();
    daemon.edit(json!({ "tool": "flatten", "rect": [[-4, -4], [4, 4]], "level": 2 })).ok();
    let (mut socket, ana, bo) = (daemon.follow(), Draft(&daemon, "ana"), Draft(&daemon, "bo"));
    ana.edit(json!({ "tool": "place", "props": [{ "name": "well", "yaw": 9 }] }));
    bo.edit(json!({ "tool": "fields", "set": { "regions": { "west": { "material": "sand" } } } }));

    game.change(Value::sort_all_objects);
    daemon.edit(raise(20, 20)).refused(409, "base-moved");
    assert_eq!((daemon.revision(), ana.rivals(), bo.rivals()), (2, json!([]), json!(["file"])));

    daemon.post("/maps/field/undo", json!({ "actor": "file" })).ok();
    assert_eq!([daemon.height(-4, -4), daemon.height(4, 3)], [2.0; 2]);
    daemon.edit(raise(20, 20)).ok();
    socket.until(|frame| frame["revision"] == 4);
    socket.assert_mirrors(&daemon, &game);
}
