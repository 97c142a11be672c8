//! Arguments that come as text, and integers that come as `5.0`.

use serde_json::{Value, json};

use crate::{bridge::Bridge, game::Game};

fn as_text(arguments: &Value) -> Value {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    arguments.as_object().unwrap().iter().map(|(name, value)| (name.clone(), text(value))).collect()
}

#[test]
fn a_call_sent_as_text_does_what_the_typed_one_does() {
    let calls = [
        ("edit_terrain", json!({ "tool": "sculpt", "at": [4, 6], "radius": 5, "height": 2, "dryRun": true })),
        (
            "edit_terrain",
            json!({ "tool": "noise", "all": true, "octaves": 2.0, "seed": 5.0, "ridged": false }),
        ),
        (
            "edit_terrain",
            json!({ "tool": "paint", "all": true, "material": "sand", "where": { "above": 0 } }),
        ),
        ("edit_terrain", json!({ "tool": "scatter", "all": true, "family": ["tree"], "multiplier": 2 })),
        ("edit_terrain", json!({ "tool": "set-heights", "origin": [0, 0], "heights": [[1, null]] })),
        ("edit_terrain", json!({ "tool": "fields", "set": { "sea": -4 }, "revision": 4.0 })),
        ("edit_terrain", json!({ "edits": [{ "tool": "layer", "action": "add", "name": "5" }] })),
        ("edit_terrain", json!({ "tool": "sculpt", "at": [0, 0], "layer": "5" })),
        ("edit_material", json!({ "name": "sand", "tile": 3, "wet": true })),
        ("place_props", json!({ "props": [{ "name": "7", "kind": "box", "position": [1, 2] }] })),
        ("place_props", json!({ "remove": ["7"] })),
        ("map_undo", json!({ "revisions": [10.0] })),
        ("map_query", json!({ "points": [[0, 0], [4, 6]] })),
        ("map_heights", json!({ "rect": [[0, 0], [2, 2]] })),
        ("map_profile", json!({ "along": [[0, 0], [9, 0]], "count": 3.0 })),
        ("add_map", json!({ "name": "12", "size": 16, "seed": 3.0, "dryRun": true })),
    ];
    let games = [Game::flat(), Game::flat()];
    let [mut typed, mut loose] = games.each_ref().map(|game| Bridge::start(game, "", "agent"));
    for (tool, arguments) in calls {
        let expected =
            typed.call(tool, arguments.clone()).unwrap_or_else(|error| panic!("{arguments}: {error}"));
        assert_eq!(loose.call(tool, as_text(&arguments)), Ok(expected), "{arguments}");
    }
    assert_eq!(games[0].read("src/maps/field.json"), games[1].read("src/maps/field.json"));
    assert_eq!(loose.answer("map_history", json!({ "limit": 2.0 }))["commits"].as_array().unwrap().len(), 2);
}

#[test]
fn text_is_read_inside_lists_batches_and_more_and_is_refused_by_name_if_it_does_not_fit() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    let flatten = json!({ "tool": "flatten", "at": ["0", "0"], "level": "3", "where": { "below": "9" } });
    let told = bridge.result("edit_terrain", json!({ "edits": [flatten], "picture": { "size": "256" } }));
    assert_eq!((&told["content"][1]["type"], game.height("0,0")), (&json!("image"), 3.0), "{told}");
    let ramp = json!({ "tool": "ramp", "along": [[-9, 0], [0, 0]], "more": r#"{"to": 7}"# });
    bridge.call("edit_terrain", ramp).unwrap();
    assert_eq!(game.height("0,0"), 7.0);
    for (wrong, sentence) in [
        (json!({ "radius": "wide" }), "radius must be a number"),
        (json!({ "dryRun": "yes" }), "dryRun must be true or false"),
        (json!({ "more": "height=2" }), "more must be a JSON object"),
        (json!({ "more": { "at": [1, 1] } }), "given twice"),
        (json!({ "actor": "someone" }), "unknown argument \"actor\""),
    ] {
        let mut edit = json!({ "tool": "sculpt", "at": [0, 0] });
        edit.as_object_mut().unwrap().extend(wrong.as_object().cloned().unwrap());
        let refusal = bridge.call("edit_terrain", edit).unwrap_err();
        assert!(refusal.contains(sentence), "{refusal}");
    }
}
