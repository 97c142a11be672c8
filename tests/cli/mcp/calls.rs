use serde_json::{Value, json};

use super::hill;
use crate::{bridge::Bridge, game::Game};

#[test]
fn an_agent_adds_a_map_shapes_it_and_reads_it_back() {
    let game = Game::empty();
    let mut bridge = Bridge::start(&game, "", "agent");
    assert!(bridge.call("edit_terrain", hill()).unwrap_err().contains("set map to"));
    bridge.call("add_map", json!({ "name": "isle", "size": 32, "from": null })).unwrap();
    assert!(
        bridge.call("edit_terrain", json!({ "edits": [hill(), hill()] })).unwrap().contains("revision 1")
    );
    assert!(bridge.call("map_query", json!({ "at": [0, 0] })).unwrap().contains("2 m"));
    assert!(bridge.call("map_list", json!({})).unwrap().contains("isle: 32 m"));
    for (tool, command) in [("map_describe", "map describe"), ("map_check", "map check")] {
        assert_eq!(
            bridge.call(tool, json!({ "map": "isle" })).unwrap().trim(),
            game.run(command).stdout.trim()
        );
    }
}

#[test]
fn a_refusal_is_an_error_result_with_its_sentence() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    for (tool, arguments, sentence) in [
        ("edit_terrain", json!({ "tool": "sculpt", "at": [0, 0], "radious": 3 }), "did you mean \"radius\"?"),
        ("edit_terrain", json!({ "tool": "smooth", "at": [0, 0], "level": 3 }), "\"level\""),
        ("map_describe", json!({ "mapp": "field" }), "did you mean \"map\"?"),
        ("map_describe", json!({ "map": 7 }), "map must be"),
        ("edit_terrain", json!({ "tool": "place", "props": [] }), "call place_props"),
        ("edit_material", json!({ "name": "snad", "tile": 2 }), "did you mean \"sand\"?"),
        ("map_scatter", json!({ "family": "tre" }), "did you mean \"tree\"?"),
        ("map_heights", json!({ "rect": [[0, 0]] }), "rect"),
        ("delete_map", json!({}), "delete_map needs map"),
        ("map_query", json!({}), "give either at"),
        ("map_query", json!({ "at": [1] }), "two numbers"),
    ] {
        let refusal = bridge.call(tool, arguments).unwrap_err();
        assert!(refusal.contains(sentence), "{refusal}");
    }
    assert_eq!(game.json("map describe")["revision"], 0);
}

#[test]
fn the_actor_is_the_flags_or_else_the_clients_name() {
    let game = Game::flat();
    let mut follower = game.follow("field");
    for (flags, client, actor) in
        [("", "agent", "agent"), ("--actor builder", "agent", "builder"), ("", "\n", "mcp")]
    {
        Bridge::start(&game, flags, client).call("edit_terrain", hill()).unwrap();
        assert_eq!(follower.next("delta")["actor"], actor);
    }
}

#[test]
fn the_bridge_outlives_its_daemon() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    bridge.call("edit_terrain", hill()).unwrap();
    game.run("stop").exits(0).prints("stopped");
    bridge.call("edit_terrain", hill()).unwrap();
    assert_eq!(game.height("0,0"), 2.0);
}

#[test]
fn calls_sent_without_waiting_take_effect_in_order() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    for revision in 0..12 {
        let edit = json!({ "tool": "sculpt", "at": [0, 0], "revision": revision });
        bridge.send("tools/call", json!({ "name": "edit_terrain", "arguments": edit }));
    }
    for _ in 0..12 {
        let result = bridge.receive();
        assert_eq!(result["isError"], false, "{result}");
    }
}

#[test]
fn a_batch_takes_materials_and_props_too() {
    let game = Game::flat();
    let edits = json!([
        { "tool": "material", "name": "ash", "from": "dirt" },
        { "tool": "fill", "all": true, "material": "ash" },
        { "tool": "place", "props": [{ "kind": "box", "position": [0, 0] }] },
    ]);
    let told = Bridge::start(&game, "", "agent").call("edit_terrain", json!({ "edits": edits })).unwrap();
    assert!(told.contains("revision 1") && told.ends_with("names: ash, box"), "{told}");
    assert_eq!(game.json("map query --at 0,0")["material"], "ash");
}

#[test]
fn a_long_list_is_cut_short_and_says_how_to_narrow_it() {
    let game = Game::empty();
    let mut bridge = Bridge::start(&game, "", "agent");
    let props: Vec<Value> = (0..120).map(|x| json!({ "kind": "box", "position": [x, 0] })).collect();
    bridge.call("place_props", json!({ "map": "meadow", "props": props })).unwrap();
    for (tool, hint, narrowed, found) in [
        (
            "map_scatter",
            "more: give family or a smaller rect",
            json!({ "rect": [[-40, 0], [-34, 6]] }),
            " at -3",
        ),
        ("map_props", "and 80 more: give a smaller rect", json!({ "rect": [[119, 0], [120, 1]] }), "box-120"),
        (
            "map_heights",
            "give a rect of up to 20 m",
            json!({ "rect": [[0, 0], [20, 20]] }),
            "21 × 21 heights",
        ),
        ("map_fields", "give this as key", json!({ "key": "props.box-120" }), "[119,0]"),
    ] {
        let (whole, part) = (bridge.call(tool, json!({})).unwrap(), bridge.call(tool, narrowed).unwrap());
        assert!(whole.len() < 3500 && whole.contains(hint), "{whole}");
        assert!(part.contains(found) && !part.contains(hint), "{part}");
    }
    assert_eq!(game.run("map heights").exits(0).stdout.lines().count(), 1 + 257);
}

#[test]
fn a_result_holds_the_apis_answer_and_a_refusal_its_code() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    let edited = bridge.answer("edit_terrain", hill());
    assert_eq!([&edited["revision"], &edited["changed"]["points"]], [1, 69]);
    let mut queried = game.json("map query --at 0,0");
    queried.as_object_mut().unwrap().remove("notices").unwrap();
    assert_eq!(bridge.answer("map_query", json!({ "at": [0, 0] })), queried);
    assert_eq!(bridge.answer("map_fields", json!({ "key": "size" })), json!({ "value": 64 }));
    let stale = bridge.result("map_undo", json!({ "revision": 0 }))["structuredContent"].take();
    assert_eq!((&stale["code"], &stale["revision"]), (&json!("stale-revision"), &json!(1)));
}

#[test]
fn a_long_answer_is_shortened_and_carries_the_text_that_says_how_to_get_the_rest() {
    let game = Game::empty();
    let mut bridge = Bridge::start(&game, "", "agent");
    for (tool, list) in [("map_scatter", "instances"), ("map_heights", "heights")] {
        let result = bridge.result(tool, json!({ "map": "meadow" }));
        let answer = &result["structuredContent"];
        assert!(answer.to_string().len() < 5000 && answer[list].is_array(), "{answer}");
        assert_eq!((&answer["shortened"], &answer["text"]), (&json!(true), &result["content"][0]["text"]));
    }
}

#[test]
fn to_is_a_height_for_a_ramp_and_a_spot_for_a_copy_even_inside_a_string() {
    let game = Game::flat();
    let mut bridge = Bridge::start(&game, "", "agent");
    for (to, height) in [(json!(4), 4.0), (json!([5]), 5.0), (json!("6"), 6.0)] {
        bridge.call("edit_terrain", json!({ "tool": "ramp", "along": [[-9, 0], [0, 0]], "to": to })).unwrap();
        assert_eq!(game.height("0,0"), height);
    }
    bridge.call("edit_terrain", json!({ "tool": "copy", "at": [0, 0], "to": "[0, 20]" })).unwrap();
    assert_eq!(game.height("0,20"), 6.0);
}

#[test]
fn an_agent_lists_what_else_the_game_has_and_finds_and_stops_its_daemon() {
    let game = Game::flat();
    game.write(
        "src/models.json",
        r#"{ "hut": { "path": "hut.glb", "bounds": { "min": [-1, 0, -2], "max": [1, 3, 2] } } }"#,
    );
    let (mut bridge, _person) = (Bridge::start(&game, "", "agent"), game.follow("field"));
    bridge.call("edit_terrain", json!({ "tool": "layer", "action": "add", "name": "roads" })).unwrap();
    for (what, found) in [
        ("layers", "roads"),
        ("people", "1 connected"),
        ("stamps", "volcano"),
        ("models", "hut: public/hut.glb, 2 × 3 × 4 m"),
        ("work", "0 requests running"),
    ] {
        let told = bridge.call("map_list", json!({ "what": what })).unwrap();
        assert!(told.contains(found), "{told}");
    }
    assert!(bridge.call("map_list", json!({ "what": "layer" })).unwrap_err().contains("\"layers\"?"));
    let before = bridge.answer("manage_daemon", json!({}));
    assert_eq!(before["url"], game.url());
    assert_eq!(bridge.answer("manage_daemon", json!({ "stop": true }))["stopping"], true);
    while game.run("status").code == Some(0) {}
}

#[test]
fn work_is_listed_and_cancelled_while_its_call_waits() {
    let game = Game::empty();
    game.run("add map field --size 512 --style ridge").exits(0);
    let mut bridge = Bridge::start(&game, "", "agent");
    let arguments = json!({ "tool": "hydro", "all": true, "passes": 1000, "id": "rain" });
    bridge.send("tools/call", json!({ "name": "edit_terrain", "arguments": arguments }));
    while bridge.answer("map_list", json!({ "what": "work" }))["work"][0]["id"] != "rain" {}
    assert_eq!(bridge.answer("manage_daemon", json!({ "cancel": "rain" }))["work"][0]["actor"], "agent");
    assert_eq!(bridge.answer("map_describe", json!({}))["revision"], 0);
}
